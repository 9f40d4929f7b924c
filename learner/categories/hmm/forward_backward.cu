// The two loops of forward_backward.py, with each level fused into one launch. fused.py defines
// real, STATES, ROWS, WARPS and UNIT.
//
// A warp takes ROWS nodes, and each of its lanes every 32nd state. The nodes are far apart,
// because the few with very many children are neighbours. Nodes before `leaves` have a slot,
// which holds their belief and their prediction.
//
// Reads overlap only if no branch lies between them. So a lane past the last state repeats
// that state, and a row past the last node reads that node; IS_STATE keeps repeats out of sums.

constexpr int COLUMNS = (STATES + 31) / 32, CHILDREN_AT_ONCE = 8;
typedef real Registers[ROWS][COLUMNS];

#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < count; index++)
#define LANE (int)(threadIdx.x % 32)
#define NODE(row) (first + (int)(((row) * gridDim.x + blockIdx.x) * WARPS + threadIdx.x / 32))
#define SLOT(node) ((node) - first + first_slot)
#define IS_STATE(column) (LANE + 32 * (column) < STATES)
#define STATE(column) (IS_STATE(column) ? LANE + 32 * (column) : STATES - 1)
#define CELL(index, column) ((size_t)(index) * STATES + STATE(column))

// rows = rows @ matrix
__device__ void multiply(Registers &rows, const real *__restrict__ matrix) {
    __shared__ __align__(16) real tiles[WARPS][ROWS][32 * COLUMNS];
    auto &tile = tiles[threadIdx.x / 32];
    EACH(row, ROWS) EACH(column, COLUMNS) {
        tile[row][LANE + 32 * column] = rows[row][column];
        rows[row][column] = 0;
    }
    __syncwarp();
#pragma unroll 80
    for (int state = 0; state < STATES; state++)
        EACH(column, COLUMNS) {
            real factor = matrix[CELL(state, column)];
            EACH(row, ROWS) rows[row][column] += tile[row][state] * factor;
        }
}

__device__ void add_children(real (&sum)[COLUMNS], const real *posteriors, const int *children, int count) {
    int listed = 0;  // each lane holds one of the next 32 children
#pragma unroll 1
    for (int done = 0; done < count; done += CHILDREN_AT_ONCE) {
        if (done % 32 == 0) listed = children[min(done + LANE, count - 1)];
        real read[CHILDREN_AT_ONCE][COLUMNS];
        EACH(next, CHILDREN_AT_ONCE) {
            int child = __shfl_sync(~0u, listed, (done + next) % 32);
            EACH(column, COLUMNS) read[next][column] = posteriors[CELL(child, column)];
        }
        EACH(next, CHILDREN_AT_ONCE) EACH(column, COLUMNS)
            sum[column] += read[next][column] * (done + next < count);
    }
}

extern "C" __global__ void down(
    int first, int leaves, int end, int first_slot,
    const int *__restrict__ words, real *beliefs, real *predictions, real *posteriors,
    const int *__restrict__ parents, const real *__restrict__ weights, const real *__restrict__ emission,
    const real *__restrict__ transition, real *scales
) {
    if (NODE(0) >= end) return;
    Registers values;
    real weight[ROWS];
    EACH(row, ROWS) {
        int node = min(NODE(row), end - 1), word = words[node], parent = parents[node];
        weight[row] = weights[node];
        EACH(column, COLUMNS)
            values[row][column] = emission[CELL(word, column)] * predictions[CELL(parent, column)];
    }
    EACH(row, ROWS) {
        int node = NODE(row);
        real scale = 0;
        EACH(column, COLUMNS) scale += values[row][column] * IS_STATE(column);
        EACH(step, 5) scale += __shfl_xor_sync(~0u, scale, 1 << step);
        if (node < end) scales[node] = scale;
        EACH(column, COLUMNS) {
            real belief = values[row][column] *= 1 / scale;
            if (node < leaves) beliefs[CELL(SLOT(node), column)] = belief;
            else if (node < end) posteriors[CELL(node, column)] = belief * weight[row];
        }
    }
    multiply(values, transition);
    EACH(row, ROWS) EACH(column, COLUMNS)
        if (NODE(row) < leaves) predictions[CELL(SLOT(NODE(row)), column)] = values[row][column];
}

// Word counts are whole numbers of 1 / UNIT. Unlike floats, they add up to the same total
// in any order, so a run repeats exactly.
extern "C" __global__ void up(
    int first, int leaves, int end, int first_slot,
    const int *__restrict__ words, const real *__restrict__ beliefs, real *predictions, real *posteriors,
    const int *__restrict__ children, const int *__restrict__ child_bounds,
    const real *__restrict__ backwards, unsigned long long *word_counts
) {
    if (NODE(0) >= end) return;
    // Nearly every node has one child. A leaf goes through the motions on the start's slot.
    Registers values, predicted;
    int eldest[ROWS], others[ROWS];
    EACH(row, ROWS) {
        int slot = NODE(row) < leaves ? SLOT(NODE(row)) : 0;
        eldest[row] = child_bounds[slot];
        others[row] = (child_bounds[slot + 1] - eldest[row] - 1) * (slot > 0);
        int child = children[eldest[row]];
        EACH(column, COLUMNS) {
            values[row][column] = posteriors[CELL(child, column)];
            predicted[row][column] = predictions[CELL(slot, column)];
        }
    }
    EACH(row, ROWS) add_children(values[row], posteriors, children + eldest[row] + 1, others[row]);
    __syncwarp();
    EACH(row, ROWS) EACH(column, COLUMNS) {
        real surprise = values[row][column] /= predicted[row][column];
        if (NODE(row) < leaves) predictions[CELL(SLOT(NODE(row)), column)] = surprise;
    }
    multiply(values, backwards);
    int word[ROWS];
    EACH(row, ROWS) {
        int node = min(NODE(row), end - 1);
        word[row] = words[node];
        const real *own = node < leaves ? beliefs + (size_t)SLOT(node) * STATES : posteriors + (size_t)node * STATES;
        EACH(column, COLUMNS) values[row][column] = own[STATE(column)] * (node < leaves ? values[row][column] : 1);
    }
    EACH(row, ROWS) EACH(column, COLUMNS) {
        if (NODE(row) < leaves) posteriors[CELL(NODE(row), column)] = values[row][column];
        unsigned long long units = values[row][column] * (real)UNIT + (real)0.5;
        if (units && word_counts && NODE(row) < end && IS_STATE(column))
            atomicAdd(&word_counts[CELL(word[row], column)], units);
    }
}
