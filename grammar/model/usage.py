"""How often each construction was used, and with which words."""

from collections import Counter
from dataclasses import dataclass, field

# A table is named by (construction, constituent), or is one of these.
Table = tuple[str, str]
FRAGMENTS: Table = ("", "fragments")  # words that headed an utterance or a fragment of one
ALONE: Table = ("", "alone")  # words that headed no construction
SKIPPED: Table = ("", "skipped")  # forms that no construction used
PASSED: Table = ("", "passed")  # ... and that stood inside a phrase
MEANT: Table = ("", "meant")  # contexts in which a word meant something
UNMEANT: Table = ("", "unmeant")  # ... and in which it was skipped, or was only a literal
PREEMPTED: Table = ("", "preempted")  # orders that the learner would have said, where another was heard
LAST: Table = ("", "last")  # forms that ended an utterance, and meant nothing
SEQUENCES: Table = ("", "sequences")  # up to three words or classes that were heard in a row
BETWEEN: Table = ("", "between")  # skipped words that usually stood between two that were not
SETTINGS: Table = ("", "settings")  # uses of a construction in an embedded phrase, or beside another's role
ENDINGS: Table = ("", "endings")  # the stems of each class that were heard with each ending
BINDINGS: Table = ("", "bindings")  # a concept, one of its roles, and the concept that filled it
OF_WORDS = (FRAGMENTS, ALONE)
OF_TEXT = (SKIPPED, PASSED, MEANT, UNMEANT, PREEMPTED, LAST, SEQUENCES, BETWEEN, SETTINGS, ENDINGS, BINDINGS)
FULL_TRUST = 100


@dataclass
class Usage:
    used: Counter[str] = field(default_factory=Counter)  # rewards
    unused: Counter[str] = field(default_factory=Counter)  # penalties: cued, but not used
    utterances: int = 0
    tables: dict[Table, Counter[str]] = field(default_factory=dict)
    cues: dict[str, dict[str, int]] = field(default_factory=dict)  # by outcome, the weight of each cue for it
    trust: int = FULL_TRUST  # how much prices from counts weigh beside the cues, in per cent
    confidence: dict[str, int] = field(
        default_factory=dict
    )  # the weight of each sign that a meaning is right
    heard: list[tuple[str, str]] = field(default_factory=list)  # remembered utterances, with scenes in PENMAN
    ages: dict[int, float] = field(
        default_factory=dict
    )  # the child's, in months, from each of these pairs on

    def age_at(self, pair: int) -> float | None:
        return max((age for first, age in self.ages.items() if first <= pair), default=None)

    def reach(self, age: float | None) -> None:
        """Note the age at which the next pair is heard. A pair from an earlier one makes nobody younger."""
        if age is not None and round(age, 2) > next(reversed(self.ages.values()), -1):
            self.ages[self.utterances + 1] = round(age, 2)

    def add(self, table: Table, word: str, count: int) -> None:
        """Change a count. Rows and tables vanish at zero, so equal counts mean equal objects."""
        row = self.tables.get(table) or self.tables.setdefault(table, Counter())
        row[word] += count
        if row[word] <= 0:
            del row[word]
            if not row:
                del self.tables[table]
