"""Which concepts go together in which roles (selectional preferences), by `counts bindings`.

Cues have weights for only a few pairs of words, and none for two that never met. These counts know them all,
and the things that no word names too: a river runs through a state, and is never one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from asp import tuning
from asp.linking.arcs import Arc, Indices, Numbers
from asp.linking.bonds import bonds_of
from asp.linking.factor_graph import Layout
from asp.linking.word_lattice import Sense
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry
from grammar.model.usage import BINDINGS, FULL_TRUST


def binding(holder: str, role: str, filler: str) -> str:
    """As the table spells it."""
    return " ".join(map(_unspaced, (holder, role, filler)))


def _unspaced(name: str) -> str:
    return name.replace(" ", "_")


class Associations:
    """Concepts and roles go by numbers here. 0 is for all that were never counted."""

    def __init__(self, repertoire: Repertoire) -> None:
        table = repertoire.grammar.usage.tables.get(BINDINGS, Counter())
        rows = {(*row.split(" "),): count for row, count in table.items() if row.count(" ") == 2}
        self._concepts = _numbered(concept for row in rows for concept in row[::2])
        self._roles = _numbered(role for _, role, _ in rows)
        numbers = self._numbers(rows)
        beyond = np.iinfo(int).max  # so that every search ends inside
        self._keys = np.sort(np.append(self._key(*numbers), beyond))
        self._together = np.zeros(len(self._keys))
        self._held, self._filled = np.zeros((2, len(self._concepts) + 1, len(self._roles) + 1))
        self._uses = np.zeros(len(self._roles) + 1)
        self._add(*numbers, counts := np.array(list(rows.values()), float))
        # If bindings recur no more often than chance would have it, anything goes with anything.
        repeats = counts @ ((counts - 1) / self._expected(*numbers)) / (counts.sum() + 1)
        self._choosiness = min(tuning.CHOOSINESS * max(repeats - 1, 0), tuning.CHOOSIEST)

    def __bool__(self) -> bool:
        return bool(self._choosiness)

    def concepts(self, names: Iterable[str]) -> Indices:
        return np.array([self._concepts.get(_unspaced(name), 0) for name in names], int)

    def roles(self, names: Iterable[str]) -> Indices:
        return np.array([self._roles.get(_unspaced(name), 0) for name in names], int)

    def between(self, holders: Indices, roles: Indices, fillers: Indices) -> Numbers:
        """In nats, how much more often each was heard than chance would have it. Near 0 for rare ones."""
        keys = self._key(holders, roles, fillers)
        found = np.searchsorted(self._keys, keys)
        heard = self._together[found] * (self._keys[found] == keys)
        expected = self._expected(holders, roles, fillers)
        return np.asarray(np.log1p(self._choosiness * heard) - np.log1p(self._choosiness * expected))

    def _expected(self, holders: Indices, roles: Indices, fillers: Indices) -> Numbers:
        return np.asarray(self._held[holders, roles] * self._filled[fillers, roles] / (self._uses[roles] + 1))

    @contextmanager
    def without(self, bindings: Iterable[str]) -> Iterator[None]:
        """As if these, which were counted, had never been heard."""
        numbers = self._numbers([each.split(" ") for each in bindings] if self else [])
        self._add(*numbers, -1)
        yield
        self._add(*numbers, 1)

    def _numbers(self, rows: Iterable[Iterable[str]]) -> tuple[Indices, Indices, Indices]:
        holders, roles, fillers = list(zip(*rows, strict=True)) or ((), (), ())
        return self.concepts(holders), self.roles(roles), self.concepts(fillers)

    def _key(self, holders: Indices, roles: Indices, fillers: Indices) -> Indices:
        return np.asarray((holders * (len(self._roles) + 1) + roles) * (len(self._concepts) + 1) + fillers)

    def _add(self, holders: Indices, roles: Indices, fillers: Indices, counts: int | Numbers) -> None:
        np.add.at(self._together, np.searchsorted(self._keys, self._key(holders, roles, fillers)), counts)
        np.add.at(self._held, (holders, roles), counts)
        np.add.at(self._filled, (fillers, roles), counts)
        np.add.at(self._uses, roles, counts)


class ArcAssociations:
    """What they say of a link: of the head with what it gets, and of the dependent with what holds it."""

    def __init__(self, repertoire: Repertoire, arcs: Sequence[Arc], makers: Iterable[Entry]) -> None:
        self._counts = counts = repertoire.derived(Associations)
        # Like the cues, they have the say that the counts of constructions have lost.
        self.say = 1 - repertoire.grammar.usage.trust / FULL_TRUST if counts else 0
        seats = {}
        for bond in (bond for entry in makers if counts for bond in (bonds_of(entry) or {}).values()):
            for seat in bond.added.holders() if bond.added else ():
                seats[Arc.of(bond, None)] = seat
        below = [seats.get(arc._replace(side=None, shared=False), "").rpartition(".") for arc in arcs]
        self._roles = counts.roles(arc.role or "" for arc in arcs)
        self._adds = np.array([bool(arc.added) for arc in arcs], bool)
        self._first_added = counts.concepts("".join(arc.added[:1]) for arc in arcs)
        self._holders = counts.concepts(holder for holder, _, _ in below)
        self._holders_roles = counts.roles(role for _, _, role in below)

    def scores(self, senses: Sequence[Sense], layout: Layout) -> Numbers:
        """For each choice that the layout allows."""
        concepts, between = self._counts.concepts(each.concept for each in senses), self._counts.between
        rows, arcs = layout.allowed.nonzero()
        heads = np.append(concepts, concepts[layout.heads])[rows]
        dependents = np.append(np.zeros_like(concepts), concepts[layout.dependents])[rows]
        above = between(
            heads, self._roles[arcs], np.where(self._adds[arcs], self._first_added[arcs], dependents)
        )
        below = between(self._holders[arcs], self._holders_roles[arcs], dependents)
        return np.asarray(self.say * (above + below))


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names), 1)}
