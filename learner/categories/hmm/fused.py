"""The sweep as two CUDA kernels (forward_backward.cu). On a GPU, the array code spends its time launching."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from grammar.files.access import read_text
from learner.categories.hmm.device import Array, Device
from learner.categories.hmm.forward_backward import ExpectedCounts, ForwardBackward, Tables, grouped
from learner.categories.hmm.trie import Level, Trie

_ROWS, _WARPS = 4, 4
_UNIT = 2**30
_LONGEST_ROW = 1024  # bytes; more states than fit in it would overflow a block's shared memory


def sweep_of(trie: Trie, states: Sequence[slice], device: Device, dtype: Any) -> ForwardBackward:
    """The fastest sweep that the device has for these states."""
    fits = len(states) == 1 and states[0].stop * np.dtype(dtype).itemsize <= _LONGEST_ROW
    return (FusedForwardBackward if device.is_gpu and fits else ForwardBackward)(trie, states, device, dtype)


class FusedForwardBackward(ForwardBackward):
    """For a trie of one kind."""

    def __init__(self, trie: Trie, states: Sequence[slice], device: Device, dtype: Any) -> None:
        super().__init__(trie, states, device, dtype)
        self.children, self.child_bounds = map(device.xp.asarray, grouped(trie.nodes[0].parents))
        self.launches = list(map(_launch_of, trie.levels))

    def tally(self, model: Tables) -> ExpectedCounts:
        xp = self.device.xp
        units = xp.zeros((len(self.vocabulary[0]), len(model.start)), np.uint64)
        beliefs, surprises, posteriors, scales = self._run(model, units)
        first_words = posteriors[self.levels[0].nodes]
        start = xp.ones(len(first_words), self.dtype) @ first_words
        flows = beliefs[1:].T @ surprises[1:]
        return self._tally(start, flows * model.transition, [units / _UNIT], [scales])

    def posteriors(self, model: Tables) -> Array:
        return self._run(model, np.uintp(0))[2]

    def _run(self, model: Tables, word_counts: Any) -> tuple[Array, Array, Array, Array]:
        xp = self.device.xp
        nodes, states = len(self.words[0]), len(model.start)
        down, up = _kernels(xp, states, np.dtype(self.dtype))
        beliefs, predictions = xp.empty((2, self.slots[0], states), self.dtype)
        posteriors, scales = xp.empty((nodes, states), self.dtype), xp.empty(nodes, self.dtype)
        predictions[0] = model.start
        emission, transition, backwards = (
            xp.ascontiguousarray(table, self.dtype)
            for table in (model.emission[self.vocabulary[0]], model.transition, model.transition.T)
        )
        shared = self.words[0], beliefs, predictions, posteriors
        for grid, block, level in self.launches:
            down(
                grid, block, (*level, *shared, self.parents[0], self.weights[0], emission, transition, scales)
            )
        for grid, block, level in reversed(self.launches):
            up(grid, block, (*level, *shared, self.children, self.child_bounds, backwards, word_counts))
        return beliefs, predictions, posteriors, scales


def _launch_of(level: Level) -> tuple[tuple[int], tuple[int], tuple[np.int32, ...]]:
    """Blocks, threads and bounds. A small level is spread thinly, since then only the delay counts."""
    first, end = level.nodes.start, level.nodes.stop
    warps = max(math.ceil((end - first) / _ROWS), min(end - first, 2048))
    first_slot = level.links[0].slots.start if level.links else 0
    bounds = tuple(map(np.int32, (first, level.leaves.start, end, first_slot)))
    return (math.ceil(warps / _WARPS),), (32 * _WARPS,), bounds


@cache
def _kernels(cupy: Any, states: int, dtype: np.dtype[Any]) -> tuple[Any, Any]:
    real = "float" if dtype == np.float32 else "double"
    settings = {"real": real, "STATES": states, "ROWS": _ROWS, "WARPS": _WARPS, "UNIT": _UNIT}
    source = "".join(f"#define {name} {value}\n" for name, value in settings.items())
    source += read_text(Path(__file__).with_name("forward_backward.cu"))
    module = cupy.RawModule(code=source, options=("--prec-div=false",))  # good to two units in the last place
    return module.get_function("down"), module.get_function("up")
