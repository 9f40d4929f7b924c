"""What the counts say of the words inside values: "of" is often in a title, and "please" never."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, cast

from asp.linking.bonds import constant_of
from asp.repertoire import Repertoire
from grammar.entries import Entry
from grammar.tokeniser import bare

_FRESH = "heard values"


@dataclass
class Tally:
    """How often one form stood in a word that filled a role."""

    first: int = 0
    last: int = 0
    in_longer: int = 0
    roles: Counter[str] = field(default_factory=Counter)
    inside: int = 0


class HeardValues:
    """Its answers follow the counts, which a learner changes to see a pair as if it were new."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._statistics = repertoire.statistics
        self._holders: dict[str, list[tuple[str, int, int]]] = defaultdict(list)  # a word, where, its length
        self._synonyms: dict[str, list[str]] = defaultdict(list)
        for entry in (entries[0] for entries in repertoire.entries.values() if entries):
            if entry.form:
                self._synonyms[entry.means[-1] if entry.means else entry.name].append(entry.name)
            forms = repertoire.spelling(entry.form[0]) if isinstance(entry.form, tuple) else ()
            for at, form in enumerate(forms):
                self._holders[form].append((entry.name, at, len(forms)))
        self._tallies: dict[str, Tally] = {}

    def filled_by(self, word: str) -> Counter[str]:
        """How often the word filled each role."""
        statistics, roles = self._statistics, Counter[str]()
        for table in statistics.tables_of.get(word, ()):
            if table not in statistics.head_tables and (role := _role(statistics.peers.get(table))):
                roles[role] += statistics.count(table, word)
        return roles

    def filled_by_concept(self, concept: str) -> Counter[str]:
        return sum(map(self.filled_by, self._synonyms.get(concept, ())), Counter())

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

    def is_spelt_out(self, entry: Entry) -> bool:
        """Whether the word means just what a copy of it would."""
        meant = entry.means[-1] if entry.means else constant_of(entry)
        return isinstance(entry.form, tuple) and bool(meant) and bare(entry.form[0]) == bare(meant or "")

    def is_flat(self) -> bool:
        """Whether no concept both has roles and fills them, as in a sheet of slots."""
        return not any(map(self.filled_by_concept, self.roles_by_concept()))

    def tally(self, form: str, without: Collection[str] = ()) -> Tally:
        if _FRESH not in self._statistics.prices:  # which is emptied whenever a count changes
            self._statistics.prices[_FRESH] = True
            self._tallies.clear()
        if without:
            return self._count(form, without)
        if form not in self._tallies:
            self._tallies[form] = self._count(form, ())
        return self._tallies[form]

    def _count(self, form: str, without: Collection[str]) -> Tally:
        tally = Tally()
        for word, at, length in self._holders.get(form, ()):
            roles = self.filled_by(word) if word not in without else Counter()
            uses = roles.total()
            tally.roles.update(roles)
            tally.inside += uses
            tally.first += uses * (at == 0)
            tally.last += uses * (at == length - 1)
            tally.in_longer += uses * (length > 1)
        return tally


def _role(peer: Any) -> str:
    """Of a slot, given its key among the statistics' `peers`."""
    return str((peer and peer[0]) or "")
