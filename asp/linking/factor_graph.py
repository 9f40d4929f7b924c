"""Every way to link the words of one or more utterances, and how likely each is, given its rivals.

A word has at most one sense. A sense that is meant has one place, as a top or under a head, and each of its
roles has at most one filler. Belief propagation estimates the chances under those rules: the analyser uses
them to leave hopeless links out, and the learner to correct its weights.
"""

from collections.abc import Container, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asp.linking.arcs import Arc, Indices, Numbers

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from asp.linking.overlaps import Overlaps

MEANT_COLUMN, TOP_COLUMN, FIRST_ARC = 0, 1, 2
_ROUNDS, _SETTLED = 15, 0.01
_STRONGEST = 60  # nats. Links past it look alike, so it lies beyond what many cues together come to.
_NONE = np.zeros(0, np.int32)


class Layout(NamedTuple):
    """Scores have a row for each sense, and then one for each pair."""

    places: Indices  # of each sense
    can_be_top: NDArray[np.bool_]
    heads: Indices  # of each pair
    dependents: Indices
    sides: Indices  # -1 or 1, or 0 under a silent word
    allowed: NDArray[np.bool_]  # by row and arc: whether some construction takes those words
    # These are empty unless the grammar has open roles.
    ends: Indices = _NONE  # the place after each sense, which may cover several
    utterances: Indices = _NONE  # where each sense's utterance starts, if the grammar is flat
    borrowers: Indices = _NONE  # the pairs whose cues include their dependent's

    def moved(self, places: int, senses: int, pairs: int) -> "Layout":
        """As it stands in a batch, after so many others."""
        return self._replace(
            places=self.places + places,
            heads=self.heads + senses,
            dependents=self.dependents + senses,
            ends=self.ends + places,
            utterances=self.utterances + places,
            borrowers=self.borrowers + pairs,
        )

    def borrowing(self) -> "csr_array":
        """Turns what each row's own cues say into what all of its cues say."""
        from scipy.sparse import csr_array  # slow to import

        own = np.arange(size := len(self.allowed))
        rows = np.concatenate([own, len(self.places) + self.borrowers])
        columns = np.concatenate([own, self.dependents[self.borrowers]])
        return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(size, size))


class _Ends(NamedTuple):
    """One end of some options. Each end takes up a slot of a sense, and a slot holds at most one."""

    options: slice
    slots: Indices
    owners: Indices  # of each slot
    may_be_empty: Numbers  # 1 or nearly 0, for each slot


class Choices:
    """The options are the tops, then the links, and then the arcs that need no dependent."""

    def __init__(self, layout: Layout, arcs: Sequence[Arc]) -> None:
        count = len(layout.places)
        alone = np.array([arc.side is None for arc in arcs], bool)
        sides = np.array([arc.side or 0 for arc in arcs], int)
        fits = ~alone & ((sides == 0) | (sides == layout.sides[:, None]))
        pairs, linking = np.nonzero(fits & layout.allowed[count:])
        senses, adding = np.nonzero(layout.can_be_top[:, None] & alone & layout.allowed[:count])
        (self.tops,), self.pairs = np.nonzero(layout.can_be_top), pairs
        self.rows = np.concatenate([self.tops, pairs + count, senses])
        self.arc_numbers, self.heads = (
            np.concatenate([linking, adding]),
            np.append(layout.heads[pairs], senses),
        )
        self.columns = np.concatenate([np.full(len(self.tops), TOP_COLUMN), self.arc_numbers + FIRST_ARC])

    def odds(self, scores: Numbers) -> Numbers:
        return np.asarray(np.exp(scores[self.rows, self.columns].clip(-_STRONGEST, _STRONGEST), dtype=float))


class FactorGraph(Choices):
    def __init__(self, layout: Layout, arcs: Sequence[Arc], many: Container[str | None]) -> None:
        """`many` holds the roles that take any number of fillers."""
        super().__init__(layout, arcs)
        count, tops, heads, arc_numbers = len(layout.places), self.tops, self.heads, self.arc_numbers
        dependents = np.concatenate([tops, layout.dependents[self.pairs]])
        self._count = count
        in_place = partial(_rivals_in_place, layout.places)
        self._rivals = _overlaps(layout.places, layout.ends).rivals if len(layout.ends) else in_place

        # A sense has a slot for its own place, which it must fill, and one for each link that shares it.
        shared = np.array([False, False, *(arc.shared for arc in arcs)])[self.columns[: len(dependents)]]
        senses, slots = np.arange(count), np.where(shared, count - 1 + shared.cumsum(), dependents)
        owners = np.concatenate([senses, dependents[shared]])
        below = _Ends(slice(len(dependents)), slots, owners, np.repeat([1e-20, 1], [count, shared.sum()]))
        roles = list(dict.fromkeys(arc.role for arc in arcs))
        slots = heads * len(roles) + np.array([roles.index(arc.role) for arc in arcs], int)[arc_numbers]
        (unlimited,) = np.nonzero(np.array([arc.role in many for arc in arcs], bool)[arc_numbers])
        slots[unlimited] = count * len(roles) + np.arange(len(unlimited))
        owners = np.concatenate([senses.repeat(len(roles)), heads[unlimited]])
        self._ends = (below, _Ends(slice(len(tops), None), slots, owners, np.ones(len(owners))))

    def beliefs(self, scores: Numbers) -> tuple[Numbers, Numbers]:
        """The chance of each sense, and of each option."""
        count = self._count
        own = scores[:count, MEANT_COLUMN].astype(float)
        odds = self.odds(scores)
        messages, support = np.ones((2, len(odds))), np.zeros((2, count))
        meant: Numbers = np.zeros(count)
        for finished in range(_ROUNDS):
            for end, (options, slots, owners, may_be_empty) in enumerate(self._ends):
                offers = odds[options] * messages[1 - end, options]
                totals = may_be_empty + np.bincount(slots, offers, len(owners))
                support[end] = np.bincount(owners, np.log(totals), count)
                worth = np.exp((own + support[0] + support[1]).clip(-200, 200))
                rivals = self._rivals(worth)
                whole = (totals * (1 + rivals / worth)[owners])[slots]
                message = 1 / np.maximum(whole - offers, whole * 1e-9)
                # Halving each step keeps the messages from swinging.
                messages[end, options] = np.sqrt(messages[end, options] * message) if finished else message
            earlier, meant = meant, worth / (worth + rivals)
            if finished > 1 and np.abs(meant - earlier).max() < _SETTLED:
                break
        odds *= messages[0] * messages[1]
        return meant, odds / (1 + odds)


class FlatFactorGraph(Choices):
    """For a meaning that is one head with its values. Each head has its own copy of the utterance.

    The chances are exact, but for the rule that a role has one filler, which is left to the solver.
    """

    def __init__(self, layout: Layout, arcs: Sequence[Arc]) -> None:
        super().__init__(layout, arcs)
        self._layout, origins = layout, layout.utterances[layout.dependents]
        starts, ends = (each[layout.dependents] - origins for each in (layout.places, layout.ends))
        widths = np.zeros(len(layout.places), int)
        np.maximum.at(widths, layout.heads, ends)
        self._owners, offsets = (
            np.arange(len(widths)).repeat(widths),
            (widths.cumsum() - widths)[layout.heads],
        )
        self._overlaps = _overlaps(offsets + starts, offsets + ends)

    def beliefs(self, scores: Numbers) -> tuple[Numbers, Numbers]:
        """The chance of each sense, and of each option."""
        layout, tops, count = self._layout, self.tops, len(self._layout.places)
        own = scores[:count, MEANT_COLUMN].astype(float)
        as_top, links, added = np.split(self.odds(scores), [len(tops), len(tops) + len(self.pairs)])
        links *= np.exp(own.clip(-200, 200))[layout.dependents][self.pairs]
        whole, logs = self._overlaps.weigh(np.bincount(self.pairs, links, len(layout.heads)))
        support = np.bincount(self._owners, logs[: len(self._owners)], count) + own
        support += np.bincount(self.heads[len(links) :], np.log1p(added), count)
        worth, totals = support[tops] + np.log(as_top), np.zeros(layout.utterances[-1] + 1)
        np.logaddexp.at(totals, layout.utterances[tops], worth)
        meant = np.zeros(count)
        meant[tops] = as_top = np.exp(worth - totals[layout.utterances[tops]])
        chances = np.append(links / whole[self.pairs], added / (1 + added)) * meant[self.heads]
        # The chance of a whole meaning is the product of these, for its top and its other options.
        self.factors = np.concatenate([as_top * np.exp(own - support)[tops], links, added])
        meant += np.bincount(layout.dependents[self.pairs], chances[: len(links)], count)
        return meant, np.append(as_top, chances)


def _overlaps(starts: Indices, ends: Indices) -> "Overlaps":
    from asp.linking.overlaps import Overlaps  # needs scipy, which is slow to import

    return Overlaps(starts, ends)


def _rivals_in_place(places: Indices, worth: Numbers) -> Numbers:
    """No method, since a factor graph that referred to itself would be slow to free its large arrays."""
    return 1 + np.maximum(np.bincount(places, worth)[places] - worth, 0)
