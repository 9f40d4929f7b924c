"""Forward-backward over a trie, in array code that numpy and cupy both run.

Going down, a node's belief is P(state | its prefix), and it predicts its children's states.
Coming up, the belief becomes the posterior summed over all the utterances through the node,
and the prediction becomes a surprise: how much likelier each state proved than predicted.
So both sweeps visit a shared prefix once.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from learner.categories.hmm.device import Array, Device
from learner.categories.hmm.trie import Trie


class Tables(NamedTuple):
    """One number for each event of the HMM: its weight, or how often it happened."""

    start: Array  # [state]
    transition: Array  # [state, next state]
    emission: Array  # [word, state]


class ExpectedCounts(NamedTuple):
    """The expected counts of one trie."""

    start: Array
    transition: Array
    emission: list[tuple[Array, slice, Array]]  # words, their states, and counts
    log_weight: Any


class ForwardBackward:
    """One trie on one device. `states` gives the states of each kind of word."""

    def __init__(self, trie: Trie, states: Sequence[slice], device: Device, dtype: Any) -> None:
        xp = device.xp
        self.device, self.dtype, self.levels = device, dtype, trie.levels
        self.states = states[: len(trie.nodes)]
        self.slots = [nodes.slots for nodes in trie.nodes]
        self.parents = [xp.asarray(nodes.parents) for nodes in trie.nodes]
        self.weights = [xp.asarray(nodes.weights, dtype) for nodes in trie.nodes]
        words = [_renumbered(nodes.words) for nodes in trie.nodes]
        self.vocabulary = [xp.asarray(vocabulary) for vocabulary, _ in words]
        self.words = [xp.asarray(rows, np.int32) for _, rows in words]

    def tally(self, model: Tables) -> ExpectedCounts:
        beliefs, predictions, scales = self._down(model)
        flows = self.device.xp.zeros_like(model.transition)
        self._up(model, beliefs, predictions, flows)
        emission = [summing @ own for summing, own in zip(self._nodes_of_word, beliefs, strict=True)]
        start = self.device.xp.zeros_like(model.start)
        for kind in {level.kind for level in self.levels if level.parent_slots.start == 0}:
            start[self.states[kind]] = predictions[kind][0]
        return self._tally(start * model.start, flows * model.transition, emission, scales)

    def posteriors(self, model: Tables) -> Array:
        """[node, state], for a trie of one kind."""
        beliefs, predictions, _ = self._down(model)
        self._up(model, beliefs, predictions, None)
        return beliefs[0]

    def _down(self, model: Tables) -> tuple[list[Array], list[Array], list[Array]]:
        xp = self.device.xp
        ones, beliefs, scales, predictions = [], [], [], []
        for kind, states in enumerate(self.states):
            size, width = len(self.words[kind]), states.stop - states.start
            ones.append(xp.ones(width, self.dtype))
            emission = xp.asarray(model.emission[self.vocabulary[kind], states], self.dtype)
            beliefs.append(emission.take(self.words[kind], axis=0))
            scales.append(xp.empty(size, self.dtype))
            predictions.append(xp.empty((self.slots[kind], width), self.dtype))
            predictions[kind][0] = model.start[states]

        for kind, nodes, slots, links, _, in_order in self.levels:
            belief = beliefs[kind][nodes]
            belief *= predictions[kind][slots if in_order else self.parents[kind][nodes]]
            scales[kind][nodes] = scale = belief @ ones[kind]
            belief /= scale[:, None]
            for own, next_kind, slots in links:
                moves = model.transition[self.states[kind], self.states[next_kind]]
                xp.matmul(beliefs[kind][own], moves, out=predictions[next_kind][slots])
        return beliefs, predictions, scales

    def _up(self, model: Tables, beliefs: list[Array], predictions: list[Array], flows: Array | None) -> None:
        """Leave posteriors and surprises in place. `flows` gets each transition's count over its weight."""
        xp = self.device.xp
        for level, children in zip(self.levels[::-1], self._children[::-1], strict=True):
            kind, nodes, parent_slots, links, leaves, _ = level
            if leaves.stop > leaves.start:
                beliefs[kind][leaves] *= self.weights[kind][leaves, None]
            for own, next_kind, slots in links:
                block = self.states[kind], self.states[next_kind]
                belief, surprise = beliefs[kind][own], predictions[next_kind][slots]
                if flows is not None:
                    flows[block] += belief.T @ surprise
                belief *= surprise @ model.transition[block].T
            predicted = predictions[kind][parent_slots]
            proved = beliefs[kind][nodes] if children is None else children @ beliefs[kind][nodes]
            xp.divide(proved, predicted, out=predicted)

    def _tally(
        self, start: Array, transition: Array, emission: list[Array], scales: list[Array]
    ) -> ExpectedCounts:
        logs = (
            self.device.xp.log(scale) * weights for scale, weights in zip(scales, self.weights, strict=True)
        )
        by_word = list(zip(self.vocabulary, self.states, emission, strict=True))
        return ExpectedCounts(start, transition, by_word, sum(log.sum(dtype=np.float64) for log in logs))

    @cached_property
    def _children(self) -> list[Any]:
        """For each level, the matrix that sums by parent, or None where there is nothing to sum."""
        return [
            None if in_order else self._summing(self.parents[kind][nodes] - slots.start)
            for kind, nodes, slots, _, _, in_order in self.levels
        ]

    @cached_property
    def _nodes_of_word(self) -> list[Any]:
        return [self._summing(words) for words in self.words]

    def _summing(self, groups: Array) -> Any:
        """A sparse matrix that adds up the rows of each group."""
        xp = self.device.xp
        members, bounds = grouped(self.device.fetch(groups))
        parts = xp.ones(len(groups), self.dtype), xp.asarray(members), xp.asarray(bounds)
        return self.device.scipy("sparse").csr_matrix(parts, shape=(len(bounds) - 1, len(groups)))


def _renumbered(words: Array) -> tuple[Array, Array]:
    """The different words in order, and each word's place among them."""
    occurs = np.bincount(words) > 0
    return occurs.nonzero()[0], (occurs.cumsum() - 1)[words]


def grouped(groups: Array) -> tuple[Array, Array]:
    """Positions in order of their group, and where each group starts among them."""
    bounds = np.concatenate([[0], np.bincount(groups).cumsum()], dtype=np.int32)
    return np.argsort(groups, kind="stable").astype(np.int32), bounds
