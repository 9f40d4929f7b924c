"""Where training starts. Where words are seldom repeated, the commonest are first sorted by their neighbours.

From a random start, a state of such a corpus often keeps two kinds of word that no later pass can part.
Plentiful speech gains nothing by sorting, and the paper's method does better with its less sharp states.
"""

import numpy as np
from scipy import sparse

from learner.categories.hmm.coded import Coded
from learner.categories.hmm.device import Array, one_blas_thread
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.tuning import (
    ELSEWHERE,
    K_MEANS_ROUNDS,
    MOST_NEIGHBOURS,
    MOST_SORTED,
    PLENTIFUL,
    RARE,
)
from learner.categories.hmm.variational import random_counts


@one_blas_thread()
def first_counts(
    utterances: Coded, frequencies: Array, allowed: Array, random: np.random.Generator
) -> Tables:
    counts = random_counts(frequencies, allowed, random)
    ranked = np.argsort(-frequencies, kind="stable")
    words = ranked[allowed[ranked, -1]][:MOST_SORTED]  # a content word may be in the last state
    if len(words) and frequencies.mean() < PLENTIFUL:
        states = np.flatnonzero(allowed[words[0]])
        contexts = _contexts(utterances, words, ranked)
        chosen = states[_clusters(contexts, frequencies[words], len(states), random)]
        counts.emission[words] *= ELSEWHERE
        counts.emission[words, chosen] += (1 - ELSEWHERE) * frequencies[words]
    return counts


def _contexts(utterances: Coded, words: Array, ranked: Array) -> Array:
    """For each word, the square roots of the shares of its neighbours before it, and of those after it."""
    edge = len(ranked)
    tokens = np.append(np.insert(utterances.tokens, utterances.firsts, edge), edge)
    columns = np.append(np.minimum(np.argsort(ranked), MOST_NEIGHBOURS), MOST_NEIGHBOURS + 1)
    sides = (
        sparse.csr_array((np.ones(len(own)), (own, columns[beside])))[words].toarray()
        for own, beside in ((tokens[1:], tokens[:-1]), (tokens[:-1], tokens[1:]))
    )
    return np.hstack([np.sqrt(side / side.sum(axis=1, keepdims=True)) for side in sides])


def _clusters(points: Array, frequencies: Array, count: int, random: np.random.Generator) -> Array:
    """Spherical k-means, weighted by the root of each word's frequency, from centres that lie far apart."""
    weights, distances, centres = np.sqrt(frequencies), np.full(len(points), 4.0), []
    for _ in range(count):
        chances = weights * distances**2 * (frequencies >= RARE) + 1e-9
        centres.append(points[random.choice(len(points), p=chances / chances.sum())])
        distances = np.minimum(distances, ((points - centres[-1]) ** 2).sum(axis=1))
    nearest: Array = (points @ np.transpose(centres)).argmax(axis=1)
    for _ in range(K_MEANS_ROUNDS):
        sums = (np.eye(count)[nearest].T * weights) @ points
        nearest = (points @ sums.T / (np.linalg.norm(sums, axis=1) + 1e-9)).argmax(axis=1)
    return nearest
