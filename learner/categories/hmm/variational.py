"""A variational Bayes hidden Markov model (Beal 2003), on either device.

The model is its expected counts: with the prior added, they are the Dirichlet posteriors.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from grammar.errors import BlickError
from learner.categories.hmm.coded import Coded
from learner.categories.hmm.device import Array, Device, one_blas_thread
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.fused import sweep_of
from learner.categories.hmm.trie import shared_tries
from learner.categories.hmm.tuning import PRIOR, STATES_PER_FUNCTION_CLASS
from learner.categories.wordlists import FunctionWords

MAX_STATES = 1000
MAX_EMISSIONS = 200_000_000  # words times states; training holds several such tables


def reserved_states(function_words: FunctionWords) -> int:
    """The function words' states come first, class by class."""
    return STATES_PER_FUNCTION_CLASS * len(function_words)


def check_states(states: int, function_words: FunctionWords, words: int = 0) -> None:
    reserved = reserved_states(function_words)
    if states < reserved + 3:
        what = f"with {reserved} reserved for function words, the number of states"
        raise BlickError(f"{what} must be at least {reserved + 3}, not {states}.")
    if states > MAX_STATES:
        raise BlickError(f"this model would have {states:,} states, and the limit is {MAX_STATES:,}.")
    if words * states > MAX_EMISSIONS:
        size = f"{words:,} different words times {states:,} states"
        raise BlickError(f"{size} is past the limit of {MAX_EMISSIONS:,}. Use fewer states.")


def allowed_states(words: Mapping[str, int], function_words: FunctionWords, states: int) -> Array:
    """[word, state]: in training a function word stays in its classes' states, and no other word enters."""
    check_states(states, function_words, len(words))
    allowed = np.zeros((len(words), states), bool)
    for index, listed in enumerate(function_words.values()):
        first = STATES_PER_FUNCTION_CLASS * index
        allowed[
            [words[word] for word in listed if word in words], first : first + STATES_PER_FUNCTION_CLASS
        ] = True
    allowed[~allowed.any(axis=1), reserved_states(function_words) :] = True
    return allowed


def random_counts(frequencies: Array, allowed: Array, random: np.random.Generator) -> Tables:
    """A start that deals each word's occurrences out among its states, and favours no order."""
    states = allowed.shape[1]
    emission = random.standard_exponential(allowed.shape) * allowed
    emission *= frequencies[:, None] / emission.sum(axis=1, keepdims=True)
    even = np.full((states, states), 100.0)
    return Tables(*(table.astype(np.float32) for table in (even[0], even, emission)))


class Passes:
    """A corpus made ready for passes of variational EM."""

    def __init__(self, corpus: Coded, allowed: Array, device: Device, dtype: Any = np.float32) -> None:
        self.device = device
        self.allowed = device.xp.asarray(allowed)
        states = allowed.shape[1]
        # A GPU gains more from few launches than from small blocks.
        kind_of_word, blocks = (None, [slice(0, states)]) if device.is_gpu else _kinds(allowed)
        tries = shared_tries(corpus, device.tokens_at_once(states, dtype), kind_of_word)
        self.sweeps = [sweep_of(trie, blocks, device, dtype) for trie in tries]

    @one_blas_thread()
    def step(self, counts: Tables) -> tuple[Tables, float]:
        """The next counts, and the lower bound on the log evidence under the counts given."""
        device = self.device
        weights = expected_weights(counts, device)
        total, bound = self.expected_counts(weights._replace(emission=weights.emission * self.allowed))
        for seen, expected in zip(_dirichlets(counts, device), _dirichlets(weights, device), strict=True):
            bound -= _divergence(seen, expected, device)
        return total, float(bound)

    def expected_counts(self, weights: Tables) -> tuple[Tables, Any]:
        start, transition, emission = total = Tables(*map(self.device.xp.zeros_like, weights))
        log_weight: Any = 0.0
        for tally in self.device.map(lambda sweep: sweep.tally(weights), self.sweeps):
            start += tally.start
            transition += tally.transition
            for words, states, counts in tally.emission:
                emission[words, states] += counts
            log_weight += tally.log_weight
        return total, log_weight


def _kinds(allowed: Array) -> tuple[Array, list[slice]]:
    """Content words, which may be in the last state, are kind 0, and function words kind 1."""
    is_content = allowed[:, -1]
    used = (np.flatnonzero(allowed[words].any(axis=0)).tolist() or [0] for words in (is_content, ~is_content))
    return ~is_content, [slice(states[0], states[-1] + 1) for states in used]


def expected_weights(counts: Tables, device: Device) -> Tables:
    """exp E[log p] of every event."""
    moves, emission = (dirichlet_weights(table, device) for table in _dirichlets(counts, device))
    moves = device.xp.ascontiguousarray(moves.T)
    return Tables(moves[0], moves[1:], emission)


def dirichlet_weights(counts: Array, device: Device) -> Array:
    """exp E[log p] under one Dirichlet for each column."""
    xp, digamma = device.xp, device.scipy("special").digamma
    log_totals = digamma(_column_sums(counts, device) + PRIOR * len(counts))
    weights: Array = xp.empty(counts.shape, counts.dtype)

    def fill(rows: slice) -> None:
        weights[rows] = xp.exp(digamma(counts[rows].astype(np.float64) + PRIOR) - log_totals)

    list(device.map(fill, device.blocks(len(counts))))
    return weights


def _divergence(counts: Array, weights: Array, device: Device) -> Any:
    """KL(posterior || prior) of one Dirichlet for each column."""
    xp, gammaln = device.xp, device.scipy("special").gammaln

    def of_rows(rows: slice) -> Any:
        seen = counts[rows].astype(np.float64)
        return (seen * xp.log(weights[rows]) - gammaln(seen + PRIOR)).sum()

    events, columns = counts.shape
    prior = columns * (events * math.lgamma(PRIOR) - math.lgamma(events * PRIOR))
    totals = gammaln(_column_sums(counts, device) + PRIOR * events).sum()
    return sum(device.map(of_rows, device.blocks(events))) + totals + prior


def _dirichlets(tables: Tables, device: Device) -> tuple[Array, Array]:
    """The tables with one distribution in each column. The start is one more state to move from."""
    return device.xp.concatenate([tables.start[None], tables.transition]).T, tables.emission


def _column_sums(table: Array, device: Device) -> Array:
    """In float64, and as a product: cupy's own sum down columns is six times slower."""
    sums: Array = device.xp.ones(len(table)) @ table.astype(np.float64)
    return sums
