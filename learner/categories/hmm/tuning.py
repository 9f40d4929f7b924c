"""The HMM's tuned numbers. Limits on size stay beside the code that enforces them."""

# The model
PRIOR = 0.1  # Dirichlet. Below 1, it favours states that say few words and have few successors.
STATES_PER_FUNCTION_CLASS = 2  # a class may do two jobs
FEWEST_CONTENT_STATES, MOST_CONTENT_STATES = 10, 66  # a small corpus cannot fill many

# Where training starts (start.py)
PLENTIFUL = 70  # tokens for each different word, beyond which sorting the words first gains nothing
MOST_SORTED, MOST_NEIGHBOURS = 2500, 300  # words, the commonest: the contexts of others are too sparse
RARE = 20  # occurrences: too few to found a state
K_MEANS_ROUNDS = 15
ELSEWHERE = 0.05  # of a word's occurrences, which are dealt out at random so that it can still move

# Where it stops (training.py)
TOLERANCE = 1e-4  # converged: a pass gains less than this, in nats a token
FEWEST_PASSES = 20  # a start may sit on a plateau at first
MOST_PASSES = 500

# Learning from a stream (online.py)
STEP_DECAY = 0.6  # of stepwise EM. 1 would weigh all that was heard equally; less lets early mistakes fade.
FIRST_PASSES = 10  # over the first batch, which has only random counts to go by
SMALLEST_BATCH, LARGEST_BATCH = (
    100,
    2000,
)  # utterances. Early batches are small, so that learning starts soon.

# Rare and new words (tagger.py)
LAST_LETTERS = (1, 2, 3)  # the lengths of the endings by which a word's state is guessed
LETTER_SMOOTHING = 5.0  # an ending needs about this many rare words to outweigh the shorter ending
GUESS_WEIGHT = 0.5  # what the guess from spelling is worth, in occurrences of the word
