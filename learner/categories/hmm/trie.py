"""Utterances laid out for the HMM: one node for each distinct prefix, one level for each position.

Two things save work. Speech is repetitive, so a trie has about half as many nodes as the corpus
has tokens. And in training a word can only be in the states of its kind (function or content),
so nodes are kept by kind, and a step needs just one block of the transition table.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from learner.categories.hmm.coded import Coded
from learner.categories.hmm.device import Array

_LONG = 16


class Branch(NamedTuple):
    """Nodes whose children are all of one kind, and the slots for their predictions of those children."""

    nodes: slice
    next_kind: int
    slots: slice


class Level(NamedTuple):
    """The nodes of one kind at one position: first the links, then the leaves."""

    kind: int
    nodes: slice
    parent_slots: slice
    links: list[Branch]
    leaves: slice
    in_order: bool = False  # the first node is the first parent's only child, and so on


class Nodes(NamedTuple):
    """All the nodes of one kind."""

    words: Array
    parents: Array  # the slot that holds the parent's prediction; slot 0 is the utterance's start
    weights: Array  # how many utterances pass through the node
    slots: int


@dataclass(frozen=True)
class Trie:
    nodes: list[Nodes]  # by kind
    levels: list[Level]  # parents before children
    node_of_token: Array

    @classmethod
    def of(cls, utterances: Coded, kind_of_word: Array | None = None) -> "Trie":
        """For training. Utterances share their prefixes, and weigh as much as their counts."""
        tokens, (firsts, lengths) = utterances.tokens, utterances.spans
        kinds = np.zeros_like(tokens) if kind_of_word is None else kind_of_word[tokens].astype(np.int64)
        leaf = int(kinds.max()) + 1  # stands for the kind after an utterance's last word
        next_kinds = np.roll(kinds, -1)
        next_kinds[firsts + lengths - 1] = leaf

        node_of_token, parent_of_token = np.empty((2, len(tokens)), np.int64)
        layout = _Numbering(leaf)
        here = firsts  # the tokens at this position
        parent_of_token[here] = 0
        while len(here):
            groups = kinds[here] * (leaf + 1) + next_kinds[here]
            keys = groups << 58 | parent_of_token[here] << 29 | tokens[here]
            distinct, rank = np.unique(keys, return_inverse=True)
            sizes = np.bincount(distinct >> 58, minlength=leaf * (leaf + 1)).reshape(leaf, -1)
            nodes, slots = _numbers(layout.add(sizes.tolist()))
            node_of_token[here] = nodes[rank]
            going = next_kinds[here] != leaf
            here = here[going] + 1
            parent_of_token[here] = slots[rank[going]]

        weights = np.repeat(np.asarray(utterances.counts), utterances.lengths)
        by_kind = []
        for kind in range(leaf):
            own = kinds == kind
            words, parents = np.empty((2, layout.nodes[kind]), np.int32)
            nodes = node_of_token[own]
            words[nodes], parents[nodes] = tokens[own], parent_of_token[own]
            by_kind.append(Nodes(words, parents, np.bincount(nodes, weights[own]), layout.slots[kind]))
        levels = [level._replace(in_order=_is_in_order(level, by_kind)) for level in layout.levels]
        return cls(by_kind, levels, node_of_token)

    @classmethod
    def apart(cls, utterances: Coded) -> "Trie":
        """For tagging: every token has a node of its own. The longest utterance must be first, and so on."""
        tokens, lengths = utterances.tokens, utterances.lengths
        positions = np.arange(len(tokens)) - utterances.firsts.repeat(lengths)
        sizes = np.bincount(positions)
        node_of_token = (sizes.cumsum() - sizes)[positions] + np.arange(len(lengths)).repeat(lengths)
        words = np.empty(len(tokens), np.int32)
        words[node_of_token] = tokens
        levels, first, above = [], 0, slice(0, 1)
        for size, going in pairwise([*sizes.tolist(), 0]):
            slots, leaves = slice(above.stop, above.stop + going), slice(first + going, first + size)
            links = [Branch(slice(first, leaves.start), 0, slots)] if going else []
            levels.append(Level(0, slice(first, leaves.stop), above, links, leaves, first > 0 or size == 1))
            first, above = leaves.stop, slots
        # After the first words, which share the start, each node has the next slot for its parent.
        parents = np.maximum(np.arange(1 - len(lengths), above.stop, dtype=np.int32), 0)
        return cls([Nodes(words, parents, np.ones(len(tokens)), above.stop)], levels, node_of_token)


class _Numbering:
    """Hands out node and slot numbers, one position after another."""

    def __init__(self, kinds: int) -> None:
        self.levels: list[Level] = []
        self.nodes, self.slots = [0] * kinds, [1] * kinds  # how many are taken
        self._first_slots = [0] * kinds

    def add(self, sizes: list[list[int]]) -> list[Level]:
        """The next position's levels, given how many nodes of each kind go on to each kind, or end."""
        above, done = list(map(slice, self._first_slots, self.slots)), len(self.levels)
        self._first_slots = self.slots.copy()
        for kind, (*linked, leaves) in enumerate(sizes):
            first = self.nodes[kind]
            links = [
                Branch(_take(self.nodes, kind, size), next_kind, _take(self.slots, next_kind, size))
                for next_kind, size in enumerate(linked)
                if size
            ]
            last = _take(self.nodes, kind, leaves)
            if last.stop > first:
                self.levels.append(Level(kind, slice(first, last.stop), above[kind], links, last))
        return self.levels[done:]


def _is_in_order(level: Level, nodes: list[Nodes]) -> bool:
    slots = np.arange(level.parent_slots.start, level.parent_slots.stop)
    return np.array_equal(nodes[level.kind].parents[level.nodes], slots)


def _numbers(levels: list[Level]) -> tuple[Array, Array]:
    """The number and the slot of each node. A leaf's slot means nothing."""
    slots = (part for level in levels for part in (*(link.slots for link in level.links), level.leaves))
    parts = (level.nodes for level in levels), slots
    nodes, slots_of_nodes = (
        np.concatenate([np.arange(each.start, each.stop) for each in own]) for own in parts
    )
    return nodes, slots_of_nodes


def _take(taken: list[int], kind: int, size: int) -> slice:
    taken[kind] += size
    return slice(taken[kind] - size, taken[kind])


def shared_tries(corpus: Coded, most_tokens: int, kind_of_word: Array | None) -> Iterator[Trie]:
    """The corpus in tries of bounded size.

    Long utterances go together, so that few tries have a long tail of nearly empty levels.
    They go first, so that no core is left with them at the end.
    """
    if len(corpus.tokens) <= most_tokens:
        yield Trie.of(corpus, kind_of_word)
        return
    keys = corpus.keys()
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__))
    order = order[np.argsort(corpus.lengths[order] <= _LONG, kind="stable")]
    for group in corpus.in_groups(order, most_tokens):
        yield Trie.of(corpus[group], kind_of_word)
