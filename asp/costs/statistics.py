"""Sums over a grammar's usage counts, kept up to date as the learner changes them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import product
from math import isqrt
from typing import Any, NamedTuple

from asp.linking.bonds import bonds_of
from grammar.compiling.entries import Entry
from grammar.model.usage import ALONE, OF_TEXT, PASSED, SKIPPED, Table, Usage
from grammar.text.inflections import affixes_of
from grammar.text.tokeniser import fold

# Sums are kept for a word, for its concept, for its class and for all words.
Group = tuple[str, str]
EVERYTHING: Group = ("all", "")
HEADED, USES = "headed", "uses"  # constructions that a word headed; times that it was used at all
MARKED = "marked"  # those of its constructions that only gave it function words
ADDED = "added"  # ... and those that only added to its meaning


class Peers(NamedTuple):
    """The slots that fill the same role from the same side."""

    role: str | None
    is_before: bool
    added_role: str | None  # if it is a role of something that the construction adds


class Sums(dict[tuple[Hashable, Group], int]):
    """By event and group. It is quicker to change than a Counter."""

    def __missing__(self, key: object) -> int:
        return 0


class Descriptions:
    """The groups of each word, and what the table of each slot counts."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.groups: dict[str, tuple[Group, ...]] = {}
        self.peers: dict[Table, Peers] = {}
        self.head_tables: set[Table] = set()
        self.marking_tables: set[Table] = set()
        self._adding_tables: set[Table] = set()
        self.roles: dict[Table, tuple[Hashable, ...]] = {}  # that a head table fills, with their sides
        # A slot's peers, and its sisters: the same slot of constructions that differ only in their types.
        self.pools: dict[Table, tuple[Hashable, Hashable]] = {}
        self.own_tables: dict[str, list[Table]] = {}
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        self.groups[entry.name] = (*groups_of(entry), ending_of(entry))
        if not entry.slots:
            self.own_tables.pop(entry.name, None)
            return
        self.own_tables[entry.name] = [(entry.name, slot.name) for slot in entry.slots]
        roles = {binding.filler: binding.role for binding in entry.bindings}
        bonds = (bonds_of(entry) or {}) if any(rule.block == "evokes" for rule in entry.rules) else {}
        added = {slot: next(bond.added.holders(), None) for slot, bond in bonds.items() if bond.added}
        before_head = True
        shape = " ".join(str(slot.literals or slot.name) for slot in entry.fixed_order) or entry.name
        for slot in entry.fixed_order or entry.slots:
            self.peers[entry.name, slot.name] = Peers(roles.get(slot.name), before_head, added.get(slot))
            self.pools[entry.name, slot.name] = self.peers[entry.name, slot.name], f"{slot.name} of {shape}"
            for tables in (self.head_tables, self.marking_tables, self._adding_tables):
                tables.discard((entry.name, slot.name))
            if slot is entry.head:
                self.head_tables.add((entry.name, slot.name))
                before_head = False
                others = [each for each in entry.slots if each is not slot]
                if others and all(each.literals for each in others):
                    self.marking_tables.add((entry.name, slot.name))
                elif entry.loose and not others:
                    self._adding_tables.add((entry.name, slot.name))
        if entry.head:
            own = (
                self.peers[entry.name, slot.name]
                for slot in entry.slots
                if slot is not entry.head and slot.name in roles
            )
            self.roles[entry.name, entry.head.name] = tuple((HEADED, peer) for peer in own)

    def events(self, table: Table) -> tuple[Hashable, ...]:
        """What the table's counts are summed as."""
        if table in OF_TEXT or table == ALONE:
            return (table,) * (table in (SKIPPED, PASSED, ALONE))
        if table not in self.head_tables:
            return (table, USES, *self.pools.get(table, (None,)))
        lone = (MARKED,) * (table in self.marking_tables) + (ADDED,) * (table in self._adding_tables)
        return (table, HEADED, *self.roles[table], *lone)


class Statistics:
    """`damped` sums grow as the square root of each count. One frequent word then says little about
    its class, and many rare words say much: that is the right guide to a word not yet seen in a slot."""

    _unsummed: dict[tuple[Table, str], int] | None = None  # counts as the sums last saw them

    def __init__(self, usage: Usage, entries: list[Entry]) -> None:
        self.usage = usage
        self.raw, self.damped, self.types = Sums(), Sums(), Sums()
        self.tables_of: dict[str, set[Table]] = defaultdict(set)
        self.prices: dict[Hashable, Any] = {}  # worked out from these sums, and dropped when they change
        self._undescribed = entries
        self._sum_all()

    @cached_property
    def _described(self) -> Descriptions:
        """Analysis under a grammar without tables never asks for these."""
        entries, self._undescribed = self._undescribed, []
        return Descriptions(entries)

    @property
    def groups(self) -> dict[str, tuple[Group, ...]]:
        return self._described.groups

    @property
    def peers(self) -> dict[Table, Peers]:
        return self._described.peers

    @property
    def head_tables(self) -> set[Table]:
        return self._described.head_tables

    @property
    def marking_tables(self) -> set[Table]:
        return self._described.marking_tables

    @property
    def roles(self) -> dict[Table, tuple[Hashable, ...]]:
        return self._described.roles

    @property
    def pools(self) -> dict[Table, tuple[Hashable, Hashable]]:
        return self._described.pools

    def describe(self, entry: Entry) -> None:
        """Note an entry's concept, class and slots. Its counts must not be in the sums at the time."""
        self.prices.clear()
        self._described.add(entry)

    def _sum_all(self) -> None:
        """Each sum is made once, from all of its counts."""
        rows: dict[Hashable, list[tuple[tuple[Group, ...], int]]] = defaultdict(list)
        for table, counts in self.usage.tables.items():
            if events := self._described.events(table):
                own = [(self._seat(table, word, count), count) for word, count in counts.items()]
                for event in events:
                    rows[event] += own
        for event, own in rows.items():
            by_group = defaultdict(list)
            for groups, count in own:
                for group in groups:
                    by_group[group].append(count)
            for group, each in by_group.items():
                key = event, group
                self.raw[key], self.damped[key], self.types[key] = sum(each), sum(map(isqrt, each)), len(each)

    def count(self, table: Table, word: str) -> int:
        return self.usage.tables.get(table, _NONE)[word]

    def add(self, table: Table, word: str, change: int) -> None:
        old = self.count(table, word)
        self.usage.add(table, word, change)
        if self._unsummed is None:
            self._sum(table, word, old, max(old + change, 0))
        else:
            self._unsummed.setdefault((table, word), old)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """The sums wait until the end, since most changes in a row repeat or undo each other."""
        self._unsummed = unsummed = dict[tuple[Table, str], int]()
        yield
        self._unsummed = None
        for (table, word), old in unsummed.items():
            if (new := self.count(table, word)) != old:
                self._sum(table, word, old, new)

    @contextmanager
    def changing(self, name: str) -> Iterator[None]:
        """Take a construction's counts out of the sums while it is described anew."""
        rows = self._rows(name)
        for table, word, count in rows:
            self._sum(table, word, count, 0)
        yield
        for table, word, count in rows:
            self._sum(table, word, 0, count)

    def forget(self, name: str) -> None:
        for table, word, count in self._rows(name):
            self.add(table, word, -count)
        del self.usage.used[name], self.usage.unused[name]

    def _rows(self, name: str) -> set[tuple[Table, str, int]]:
        as_filler = {(table, name, self.count(table, name)) for table in self.tables_of.get(name, ())}
        own = self._described.own_tables.get(name, ())
        return as_filler | {
            (table, *row) for table in own for row in self.usage.tables.get(table, _NONE).items()
        }

    def _seat(self, table: Table, word: str, count: int) -> tuple[Group, ...]:
        """Note whether the table has the word. Returns the groups that its count goes to."""
        if table in (SKIPPED, PASSED):
            return (EVERYTHING,)
        (self.tables_of[word].add if count else self.tables_of[word].discard)(table)
        return self._described.groups.get(word, (EVERYTHING,))

    def _sum(self, table: Table, word: str, old: int, new: int) -> None:
        if not (events := self._described.events(table)):
            return
        self.prices.clear()
        damped, types = isqrt(new) - isqrt(old), bool(new) - bool(old)
        keys = list(product(events, self._seat(table, word, new)))
        for sums, change in ((self.raw, new - old), (self.damped, damped), (self.types, types)):
            for key in keys if change else ():
                sums[key] = sums.get(key, 0) + change


def groups_of(entry: Entry) -> tuple[Group, ...]:
    """From the widest to the narrowest."""
    word_class = entry.classes[0] if entry.classes else ""
    concept = entry.means[-1] if entry.means else entry.name
    return (EVERYTHING, ("class", word_class), ("concept", concept), ("word", entry.name))


def ending_of(entry: Entry, form: str | None = None, guess: str | None = None) -> Group:
    """The words of its class that are inflected as it is, going by how their concepts are spelt."""
    form = form or (fold(entry.form[0]) if isinstance(entry.form, tuple) else "")
    concept = guess or (entry.means[-1] if entry.means else None)
    return ("ending", f"{entry.classes[:1]} {affixes_of(form, concept, 2) if form and concept else None}")


_NONE: Counter[str] = Counter()
