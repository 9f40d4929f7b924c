"""Loose constructions as the cues see them, and the cues' weights as a matrix."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grammar.constraints import Restrict
from grammar.entries import Entry, Slot

Numbers = NDArray[Any]  # of floats
Indices = NDArray[Any]  # of integers

MEANT, TOP = "meant", "top"  # outcomes for a word: that it is meant, and that it depends on no other
PER_NAT = 10 / log(2)  # weights, like all prices, are in tenths of a bit


@dataclass(frozen=True)
class Tie:
    """What a loose construction does, whichever words it asks for."""

    side: int | None  # of the dependent: -1 before the head, 1 after it, 0 either. None if there is none.
    role: str | None  # of the head, that it fills
    shared: bool
    outcomes: tuple[str, ...]  # its weight is the sum of the weights for these


def dependent_of(entry: Entry) -> Slot | None:
    return next((slot for slot in entry.slots if slot is not entry.head), None)


def tie_of(entry: Entry) -> Tie:
    assert entry.head is not None
    dependent, order = dependent_of(entry), entry.fixed_order
    side = None if not dependent else 0 if not order else 1 if order[0] is entry.head else -1
    role = next((binding.role for binding in entry.bindings if binding.holder == entry.head.name), None)
    shared = bool(dependent and dependent.declared.shared)
    stated = [rule.constraint for rule in entry.rules if isinstance(rule.constraint, Restrict)]
    added = [value if isinstance(value, str) else value.text for each in stated for value in each.values]
    outcomes = [f"role {role}", *(("shared", f"shared {role}") if shared else ("link",) if dependent else ())]
    if added:
        outcomes += (*(f"adds {concept}" for concept in dict.fromkeys(added)), f"{role} {' '.join(added)}")
    return Tie(side, role, shared, tuple(outcomes))


class Weights:
    """A row for each cue, and a column for each outcome, in nats. Row 0 is for every cue without a weight."""

    def __init__(self, table: dict[str, dict[str, int]], ties: Iterable[Tie]) -> None:
        self.ties = list(dict.fromkeys(ties))
        choices = [(MEANT,), (TOP,), *(tie.outcomes for tie in self.ties)]
        self.outcomes = list(dict.fromkeys(outcome for outcomes in choices for outcome in outcomes))
        # From outcomes to choices: that the word is meant, that it is a top, and then each tie.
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
