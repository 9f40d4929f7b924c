"""The links that a grammar can make, and which words each of them takes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asp.cueing.words import Word
from asp.linking.arcs import Arc, Weights, dependent_of, loose_arc
from asp.linking.associations import ArcAssociations
from asp.linking.bonds import Bond, bonds_of, side_of
from asp.linking.factor_graph import FIRST_ARC, FactorGraph, FlatFactorGraph, Layout
from asp.linking.open_slots import OpenSenseFinder, goes_by_values
from asp.linking.word_lattice import Sense, SenseFinder, WordLattice
from asp.repertoire import Cue, Repertoire
from grammar.compiling.entries import Entry, Slot
from grammar.model.definitions import Filler, OpenClass

# A link that a construction makes, with the slots of its head and its dependent.
_Made = tuple[Cue, Entry, Arc, Slot | None, Slot | None]
Names = tuple[str, ...]


class Makers(NamedTuple):
    """The constructions that ask the same of a head and of a dependent, by the numbers of those demands."""

    head: int
    dependent: int
    arcs: NDArray[np.float32]  # 1 for each that they make
    loose: list[tuple[Arc, Entry]]


class Linker:
    """The links that a grammar's constructions make and the weights of its cues, ready for use."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._ontology = repertoire.ontology
        self.finder = (OpenSenseFinder if goes_by_values(repertoire.grammar) else SenseFinder)(repertoire)
        self.has_counts = bool(repertoire.grammar.usage.tables)
        self.bonds: dict[Slot, Bond] = {}  # of learned phrases. Cues have no say in what a person wrote.
        self.needs: dict[Entry, list[Arc]] = defaultdict(list)
        made: list[_Made] = []
        for cue, entries in repertoire.loose.items():
            made += ((cue, each, loose_arc(each), each.head, dependent_of(each)) for each in entries)
        for cue, entries in repertoire.phrases.items():
            for entry in (each for each in entries if repertoire.is_learned(each)):
                for slot, bond in (bonds_of(entry) or {}).items():
                    if slot and bond.role:
                        self.bonds[slot] = bond
                        self.needs[entry].append(Arc.of(bond, side_of(entry, slot)))
                        if not _is_item_based(repertoire, entry):
                            made += _made_by(cue if isinstance(cue, tuple) else None, entry, slot, bond)
        without_values = _roles_without_values(repertoire, made)
        if self.finder.is_flat:
            made = _on_either_side(repertoire, made)
        arcs = sorted({arc for _, _, arc, _, _ in made}, key=str)
        self.arcs = {slot: Arc.of(bond, 0) for slot, bond in self.bonds.items()}
        self.weights = Weights(repertoire.grammar.usage.cues, arcs)
        self.associations = ArcAssociations(repertoire, arcs, dict.fromkeys(each[1] for each in made))
        self.numbers = {arc: number for number, arc in enumerate(arcs)}
        # Its side is among a link's cues, so arcs that differ in nothing else have the same scores.
        self.columns = {
            arc._replace(side=0): FIRST_ARC + n for n, arc in enumerate(arcs) if arc.side is not None
        }
        demands: dict[tuple[Filler, ...], int] = {}
        self._by_cue: dict[Cue, dict[tuple[int, ...], Makers]] = defaultdict(dict)
        for cue, entry, arc, *slots in made:
            head, dependent = (demands.setdefault(_required(slot), len(demands)) for slot in slots)
            new = Makers(head, dependent, np.zeros(len(arcs), np.float32), [])
            makers = self._by_cue[cue].setdefault((head, dependent), new)
            makers.arcs[self.numbers[arc]] = 1
            makers.loose.extend([(arc, entry)] * entry.loose)
        self._demands = list(demands)
        self._demands_met: dict[object, NDArray[np.bool_]] = {}
        self._named = {name for demand in demands for filler in demand for name in filler.constructions}
        self._asks_for_meanings = any(filler.meanings for demand in demands for filler in demand)
        self.many = {arc.role for arc in arcs if not arc.role or repertoire.ontology.takes_many(arc.role)}
        self._refuse_values = np.array([arc.role in without_values for arc in arcs], bool)

    def lay_out(self, lattice: WordLattice, pairs: list[tuple[int, int]]) -> Layout:
        senses = lattice.senses
        places = np.array([sense.place for sense in senses], np.int32)
        heads, dependents = np.array(pairs, np.int32).reshape(-1, 2).T
        sides = np.sign(places[dependents] - places[heads]) * (places[heads] < len(lattice.places))
        cued = self.cued(lattice)
        fits = np.array([reduce(np.logical_or, map(self._met, sense.words)) for sense in senses])
        as_head = fits[:, [makers.head for makers in cued]]
        as_dependent = fits[:, [makers.dependent for makers in cued]]
        arcs = np.reshape([makers.arcs for makers in cued], (len(cued), len(self.numbers)))
        allowed = np.concatenate([as_head, as_head[heads] & as_dependent[dependents]]) @ arcs > 0
        is_value = np.array([sense.is_constant for sense in senses])
        allowed[len(senses) :] &= ~(is_value[dependents, None] & self._refuse_values)
        layout = Layout(places, ~is_value, heads, dependents, sides, allowed)
        return (
            self.finder.opened(layout, lattice, self.weights.arcs)
            if isinstance(self.finder, OpenSenseFinder)
            else layout
        )

    def factor_graph(self, layout: Layout) -> FactorGraph | FlatFactorGraph:
        arcs = self.weights.arcs
        return FlatFactorGraph(layout, arcs) if self.finder.is_flat else FactorGraph(layout, arcs, self.many)

    def cued(self, lattice: WordLattice) -> list[Makers]:
        names = dict.fromkeys(("word", sense.word.entry.name) for sense in lattice.senses)
        return [each for cue in (None, *names) for each in self._by_cue.get(cue, {}).values()]

    def fitting(self, sense: Sense, demand: int) -> list[Word]:
        return [word for word in sense.words if self._met(word)[demand]]

    def _met(self, word: Word) -> NDArray[np.bool_]:
        """For each demand, whether the word meets it. Most words are alike in this."""
        entry, labels = word.entry, word.token.labels
        classes, kinds = (*entry.classes, *(labels[0][:1] if labels else ())), entry.kinds & self._named
        means = entry.means[-1:] if self._asks_for_meanings and not word.guess else ()
        if (key := (classes, kinds, means)) not in self._demands_met:
            met = [all(self._fits(each, *key) for each in demand) for demand in self._demands]
            self._demands_met[key] = np.array(met, bool)
        return self._demands_met[key]

    def _fits(self, filler: Filler, classes: Names, kinds: frozenset[str], means: Names) -> bool:
        if filler.classes and set(classes).isdisjoint(filler.classes):
            return False
        if filler.constructions and kinds.isdisjoint(filler.constructions):
            return False
        return not (filler.meanings and means) or self._ontology.compatible(means, filler.meanings)


def _made_by(cue: Cue, entry: Entry, slot: Slot, bond: Bond) -> Iterator[_Made]:
    side = side_of(entry, slot)
    yield cue, entry, Arc.of(bond, side), entry.head, slot
    for role, _ in bond.back:
        yield cue, entry, Arc(-side, role, True), slot, None


def _on_either_side(repertoire: Repertoire, made: list[_Made]) -> list[_Made]:
    """A learned loose construction that fills a role from either side stands for all others that fill it."""
    learned = [(entry, arc) for _, entry, arc, _, _ in made if repertoire.is_learned(entry)]
    free = {arc for entry, arc in learned if entry.loose and arc.side == 0}
    sided = {(entry, arc) for entry, arc in learned if arc.side and arc._replace(side=0) in free}
    return [each for each in made if each[1:3] not in sided]


def _is_item_based(repertoire: Repertoire, entry: Entry) -> bool:
    """Whether its parent makes the same links, with more words."""
    parents = repertoire.grammar.constructions[entry.name].parents
    return any(len(each.slots) == len(entry.slots) for name in parents for each in repertoire.entries[name])


def _required(slot: Slot | None) -> tuple[Filler, ...]:
    """A meaning that may be wrong at a price is left to the solver."""
    if not slot:
        return ()
    return tuple(replace(each, meanings=()) if slot.declared.weight else each for each in slot.fillers)


def _roles_without_values(repertoire: Repertoire, made: list[_Made]) -> set[str | None]:
    """Those that have had fillers, but never a word for a number or other constant."""
    tables, takes_values = repertoire.grammar.usage.tables, dict[str | None, bool]()
    for _, entry, arc, _, slot in made:
        for name in tables.get((entry.name, slot.name), ()) if slot else ():
            is_value = any(
                not each.means and each.form is not OpenClass.UNKNOWN for each in repertoire.entries[name]
            )
            takes_values[arc.role] = is_value or takes_values.get(arc.role, False)
    return {role for role, takes in takes_values.items() if not takes}
