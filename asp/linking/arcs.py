"""Links as the cues see them, and the cues' weights as a matrix."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asp.costs.prices import PER_NAT
from asp.linking.bonds import CONSTANT, Bond, side_of
from grammar.compiling.entries import Entry, Slot
from grammar.model.constraints import Restrict

Numbers = NDArray[Any]  # of floats
Indices = NDArray[Any]  # of integers

MEANT, TOP = "meant", "top"  # outcomes for a word: that it is meant, and that it depends on no other


class Arc(NamedTuple):
    """A kind of link (a labelled arc), whichever construction makes it and whichever words it joins."""

    side: int | None  # of the dependent: -1 before the head, 1 after it, 0 either. None if there is none.
    role: str | None  # of the head, that it fills
    shared: bool = False  # the dependent has its own place elsewhere
    added: tuple[str, ...] = ()  # what it means besides its words

    @property
    def outcomes(self) -> tuple[str, ...]:
        """Its weight is the sum of the weights for these."""
        role, added = self.role, self.added
        kinds = ("shared", f"shared {role}") if self.shared else () if self.side is None else ("link",)
        adds = (*(f"adds {each}" for each in dict.fromkeys(added)), f"{role} {' '.join(added)}")
        return (f"role {role}", *kinds, *(adds if added else ()))

    @classmethod
    def of(cls, bond: Bond, side: int | None, shared: bool = False) -> "Arc":
        added = (each.removeprefix(CONSTANT) for each in bond.added.things()) if bond.added else ()
        return cls(side, bond.role, shared, tuple(added))


def dependent_of(entry: Entry) -> Slot | None:
    return next((slot for slot in entry.slots if slot is not entry.head), None)


def loose_arc(entry: Entry) -> Arc:
    """A loose construction that somebody wrote may say more than a bond can."""
    assert entry.head is not None
    dependent = dependent_of(entry)
    role = next((binding.role for binding in entry.bindings if binding.holder == entry.head.name), None)
    stated = [rule.constraint for rule in entry.rules if isinstance(rule.constraint, Restrict)]
    added = [value if isinstance(value, str) else value.text for each in stated for value in each.values]
    side = side_of(entry, dependent) if dependent else None
    return Arc(side, role, bool(dependent and dependent.declared.shared), tuple(added))


class Weights:
    """A row for each cue, and a column for each outcome, in nats. Row 0 is for every cue without a weight."""

    def __init__(self, table: dict[str, dict[str, int]], arcs: Iterable[Arc]) -> None:
        self.arcs = list(dict.fromkeys(arcs))
        choices = [(MEANT,), (TOP,), *(arc.outcomes for arc in self.arcs)]
        self.outcomes = list(dict.fromkeys(outcome for outcomes in choices for outcome in outcomes))
        # From outcomes to choices: that the word is meant, that it is a top, and then each arc.
        self.sums = np.array([[outcome in each for each in choices] for outcome in self.outcomes], np.float32)
        self.rows: dict[str, int] = {"": 0}
        columns = [table.get(outcome, {}) for outcome in self.outcomes]
        rows = [[self.rows.setdefault(cue, len(self.rows)) for cue in column] for column in columns]
        self.matrix: Numbers = np.zeros((len(self.rows), len(columns)), np.float32)
        for number, column in enumerate(columns):
            self.matrix[rows[number], number] = np.fromiter(column.values(), np.float32) / PER_NAT

    def scores(self, cues: Iterable[list[str]]) -> Numbers:
        """A row for each list of cues, and a column for each choice."""
        row_of, found, starts = self.rows.get, [0], []
        for some in cues:
            starts.append(len(found) - 1)
            found += filter(None, map(row_of, some))
            found.append(0)
        scores: Numbers = np.add.reduceat(self.matrix[found], starts) @ self.sums
        return scores
