"""What the counts say of the words inside values: "of" is often in a title, and "please" never."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from asp.costs.statistics import MARKED, USES
from asp.linking.bonds import constant_of
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry
from grammar.model.usage import ALONE, FRAGMENTS
from grammar.text.tokeniser import bare

_FRESH = "heard values"


@dataclass
class Tally:
    """How often one form stood in a word that filled a role."""

    first: int = 0
    last: int = 0
    in_longer: int = 0
    roles: Counter[str] = field(default_factory=Counter)
    inside: int = 0

    def add(self, roles: Counter[str], at: int, length: int, sign: int) -> None:
        """For a word of this length, which has the form at this place."""
        for role, count in roles.items():
            self.roles[role] += sign * count
            if not self.roles[role]:
                del self.roles[role]
            self.inside += sign * count
            self.first += sign * count * (at == 0)
            self.last += sign * count * (at == length - 1)
            self.in_longer += sign * count * (length > 1)


class HeardValues:
    """Its answers follow the counts, which a learner changes to see a pair as if it were new."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._statistics = repertoire.statistics
        # By form and then by word: where the word has the form, and its length.
        self._holders: dict[str, dict[str, list[tuple[int, int]]]] = defaultdict(dict)
        self._synonyms: dict[str, list[str]] = defaultdict(list)
        for entry in (entries[0] for entries in repertoire.entries.values() if entries):
            if entry.form:
                self._synonyms[entry.means[-1] if entry.means else entry.name].append(entry.name)
            forms = repertoire.spelling(entry.form[0]) if isinstance(entry.form, tuple) else ()
            for at, form in enumerate(forms):
                self._holders[form].setdefault(entry.name, []).append((at, len(forms)))
        self._tallies: dict[str, Tally] = {}
        self._filled: dict[str, Counter[str]] = {}

    def filled_by(self, word: str) -> Counter[str]:
        """How often the word filled each role."""
        statistics = self._statistics
        self._refresh()
        if word not in self._filled:
            roles = self._filled[word] = Counter()
            for table in sorted(statistics.tables_of.get(word, ()), key=str):  # the same order in every run
                if table not in statistics.head_tables and (role := _role(statistics.peers.get(table))):
                    roles[role] += statistics.count(table, word)
        return self._filled[word]

    def filled_by_concept(self, concept: str) -> Counter[str]:
        first, *others = self._synonyms.get(concept, [""])
        return sum(map(self.filled_by, others), self.filled_by(first))

    def roles_of(self, concept: str) -> Counter[str]:
        """How often the concept had each role."""
        statistics, roles = self._statistics, Counter[str]()
        for word in self._synonyms.get(concept, ()):
            for table in statistics.head_tables & statistics.tables_of.get(word, set()):
                for _, peer in cast(Any, statistics.roles[table]):
                    roles[_role(peer)] += statistics.count(table, word)
        return roles

    def roles_by_concept(self) -> dict[str, Counter[str]]:
        return {concept: roles for concept in self._synonyms if (roles := self.roles_of(concept))}

    @cached_property
    def role_uses(self) -> Counter[str]:
        return sum(self.roles_by_concept().values(), Counter())

    @cached_property
    def akin(self) -> dict[str, Counter[str]]:
        """For each role, how often its fillers have filled each role."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for roles in map(self.filled_by_concept, self._synonyms):
            for role in roles:
                found[role].update(roles)
        return found

    def is_spelt_out(self, entry: Entry) -> bool:
        """Whether the word means just what a copy of it would."""
        meant = entry.means[-1] if entry.means else constant_of(entry)
        return isinstance(entry.form, tuple) and bool(meant) and bare(entry.form[0]) == bare(meant or "")

    def times_on_top(self, concept: str) -> int:
        return self._statistics.raw[FRAGMENTS, ("concept", concept)]

    def is_flat(self) -> bool:
        """Whether a concept has roles only where it fills none, as in a sheet of slots."""
        raw = self._statistics.raw
        for concept, roles in self.roles_by_concept().items():
            uses, alone, marked = (raw[event, ("concept", concept)] for event in (USES, ALONE, MARKED))
            with_roles = max(uses - alone - marked, *roles.values())
            if with_roles > self.times_on_top(concept) and self.filled_by_concept(concept):
                return False
        return True

    def tally(self, form: str, without: Collection[str] = ()) -> Tally:
        self._refresh()
        if form not in self._tallies:
            self._tallies[form] = Tally()
            for word, spots in self._holders.get(form, {}).items():
                for at, length in spots:
                    self._tallies[form].add(self.filled_by(word), at, length, 1)
        tally = self._tallies[form]
        for word in without:
            for at, length in self._holders[form].get(word, ()) if tally.inside else ():
                tally = replace(tally, roles=tally.roles.copy())
                tally.add(self.filled_by(word), at, length, -1)
        return tally

    def _refresh(self) -> None:
        if _FRESH not in self._statistics.prices:  # which is emptied whenever a count changes
            self._statistics.prices[_FRESH] = True
            self._tallies.clear()
            self._filled.clear()


def _role(peer: Any) -> str:
    """Of a slot, given its key among the statistics' `peers`."""
    return str((peer and peer[0]) or "")
