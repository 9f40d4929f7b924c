"""Utterances as numbers in a few arrays, so that no work is done token by token in Python."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise
from typing import Any, TypeVar

import numpy as np

from learner.categories.hmm.device import Array

Key = TypeVar("Key", bound=Hashable)


def numbered(keys: Iterable[Key]) -> tuple[dict[Key, int], Array]:
    """A number for each distinct key, and the keys as those numbers."""
    numbers = defaultdict[Key, int](count().__next__)
    coded = np.fromiter(map(numbers.__getitem__, keys), np.intp)
    numbers.default_factory = None
    return numbers, coded


@dataclass(frozen=True)
class Coded:
    tokens: Array  # of all the utterances, end to end
    lengths: Array
    counts: Array | None = None  # how often each was said, for training

    @classmethod
    def of(cls, utterances: Collection[Sequence[int]]) -> "Coded":
        """A mapping gives the counts too."""
        tokens = np.fromiter(chain.from_iterable(utterances), np.intp)
        counts = np.fromiter(utterances.values(), np.intp) if isinstance(utterances, Mapping) else None
        return cls(tokens, np.fromiter(map(len, utterances), np.intp), counts)

    @cached_property
    def firsts(self) -> Array:
        """Where each utterance starts among the tokens."""
        firsts: Array = self.lengths.cumsum() - self.lengths
        return firsts

    @cached_property
    def spans(self) -> tuple[Array, Array]:
        """The firsts and lengths of the utterances that have tokens."""
        (said,) = self.lengths.nonzero()
        return self.firsts[said], self.lengths[said]

    def __getitem__(self, chosen: Array) -> "Coded":
        counts = None if self.counts is None else self.counts[chosen]
        return Coded(self.tokens[self.positions(chosen)], self.lengths[chosen], counts)

    def positions(self, chosen: Array) -> Array:
        """Those of the tokens of these utterances."""
        lengths = self.lengths[chosen]
        positions: Array = (self.firsts[chosen] + lengths - lengths.cumsum()).repeat(lengths)
        positions += np.arange(len(positions))
        return positions

    def utterances_at(self, positions: Array) -> Array:
        """The utterance that each of these tokens is in."""
        return self.firsts.searchsorted(positions, "right") - 1

    def split(self, values: Sequence[Any], width: int = 1) -> Iterator[Any]:
        """Each utterance's part of a sequence that has `width` values for every token."""
        bounds = [0, *(width * self.lengths.cumsum()).tolist()]
        return (values[first:end] for first, end in pairwise(bounds))

    def spelt(self, names: Sequence[str], numbers: Array) -> Iterator[tuple[str, ...]]:
        """Given a number for every token, each utterance as the names of its numbers."""
        return self.split(tuple(np.array(names, object)[numbers].tolist()))

    def keys(self) -> list[bytes]:
        """They compare and sort as the utterances do."""
        return list(self.split(self.tokens.astype(">u4").tobytes(), 4))

    def in_groups(self, order: Array, most_tokens: int) -> Iterator[Array]:
        """`order` in parts, each with at most so many tokens unless it is one utterance."""
        ends, first = self.lengths[order].cumsum(), 0
        while first < len(order):
            room = most_tokens + (ends[first - 1] if first else 0)
            last = max(int(ends.searchsorted(room, "right")), first + 1)
            yield order[first:last]
            first = last

    def greatest(self, values: Array) -> Array:
        """In each utterance that has tokens, the position of the first with the greatest value."""
        firsts, lengths = self.spans
        (best,) = (values == np.maximum.reduceat(values, firsts).repeat(lengths)).nonzero()
        positions: Array = best[best.searchsorted(firsts)]
        return positions
