"""Cueing by cues: which words and links stand a fair chance in an utterance, and what each of them costs."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property, reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asp import tuning
from asp.costs.prices import EXTRA_FRAGMENT, HARD_RULE, PER_NAT, SKIP
from asp.cueing.words import Word
from asp.linking.arcs import Arc, Weights, dependent_of, loose_arc
from asp.linking.associations import ArcAssociations
from asp.linking.bonds import Bond, bonds_of, side_of
from asp.linking.factor_graph import FIRST_ARC, MEANT_COLUMN, TOP_COLUMN, FactorGraph, FlatFactorGraph, Layout
from asp.linking.open_slots import OpenSenseFinder, goes_by_values
from asp.linking.value_cues import cues_of
from asp.linking.word_lattice import NEW, Sense, SenseFinder, WordLattice
from asp.repertoire import Cue, Repertoire
from grammar.compiling.entries import Entry, Slot
from grammar.model.definitions import Filler, OpenClass

# A link that a construction makes, with the slots of its head and its dependent.
_Made = tuple[Cue, Entry, Arc, Slot | None, Slot | None]
Names = tuple[str, ...]


class Option(NamedTuple):
    """One use of a loose construction."""

    entry: Entry
    head: Word
    dependent: Word | None
    arc: Arc  # for either side
    price: int

    @property
    def placed(self) -> Word | None:
        """The word that has its one place through this option."""
        slot = dependent_of(self.entry)
        return None if slot and slot.declared.shared else self.dependent

    @property
    def fillers(self) -> list[tuple[Slot, Word]]:
        """The head first."""
        filled = zip((self.entry.head, dependent_of(self.entry)), (self.head, self.dependent), strict=True)
        return [(slot, word) for slot, word in filled if slot and word]


class _Makers(NamedTuple):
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
        self._by_cue: dict[Cue, dict[tuple[int, ...], _Makers]] = defaultdict(dict)
        for cue, entry, arc, *slots in made:
            head, dependent = (demands.setdefault(_required(slot), len(demands)) for slot in slots)
            new = _Makers(head, dependent, np.zeros(len(arcs), np.float32), [])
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

    def cued(self, lattice: WordLattice) -> list[_Makers]:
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


class Links:
    """What the cues make of one utterance. A choice is likely if it has at least `least_chance`."""

    def __init__(self, linker: Linker, lattice: WordLattice, least_chance: float) -> None:
        self.linker, self.lattice, self.least_chance = linker, lattice, least_chance
        senses, cues = lattice.senses, cues_of(lattice)
        self._pairs = cues.pairs()
        self._pair_rows = {pair: row for row, pair in enumerate(self._pairs, len(senses))}
        self.rows = {word: row for row, sense in enumerate(senses) for word in sense.words}
        scores = linker.weights.scores(cues.rows(self._pairs))
        layout = linker.lay_out(lattice, self._pairs)
        scores[len(senses) + layout.borrowers] += scores[layout.dependents[layout.borrowers]]
        if linker.associations.say:
            scores[:, FIRST_ARC:][layout.allowed] += linker.associations.scores(senses, layout)
        by_cues = scores.copy()
        for row, sense in enumerate(senses):
            # A word that somebody wrote has the usual prices too.
            if not (sense.used or sense.word.guess or sense.word.is_stretch):
                scores[row, [MEANT_COLUMN, TOP_COLUMN]] += (SKIP / PER_NAT, -EXTRA_FRAGMENT / PER_NAT)
        graph = linker.factor_graph(layout)
        self._meant, chances = graph.beliefs(scores)
        # Without counts, the solver charges the usual prices itself.
        self._prices = np.rint(-PER_NAT * (scores if linker.has_counts else by_cues)).astype(int)
        self._choices = graph.rows, graph.columns, chances
        self._factors = graph.factors if isinstance(graph, FlatFactorGraph) else chances
        # By head, dependent and arc, whichever side the arc is for.
        self._likely = {
            (head, dependent, arc._replace(side=0)): chance
            for head, arc, dependent, chance, _ in self._at_least(least_chance)
            if arc and dependent is not None
        }
        self._likely_arcs = {
            arc._replace(side=side)
            for head, dependent, arc in self._likely
            for side in (0, 1 if senses[dependent].place > senses[head].place else -1)
        }

    def _at_least(self, least: float) -> Iterator[tuple[int, Arc | None, int | None, float, int]]:
        """As `beliefs`, but with the numbers of the senses, and with each choice's price."""
        count, kept = len(self.lattice.senses), self._choices[2] >= least
        for row, column, chance in zip(*(each[kept].tolist() for each in self._choices), strict=True):
            head, dependent = self._pairs[row - count] if row >= count else (row, None)
            arc = self.linker.weights.arcs[column - FIRST_ARC] if column >= FIRST_ARC else None
            yield head, arc, dependent, chance, self._prices.item(row, column)

    def beliefs(self, least: float) -> Iterator[tuple[Sense, Arc | None, Sense | None, float]]:
        """Each choice that has at least this chance: a head, its arc unless it is a top, and a dependent."""
        senses = self.lattice.senses
        for head, arc, dependent, chance, _ in self._at_least(least):
            yield senses[head], arc, None if dependent is None else senses[dependent], chance

    def factors(self, least: float) -> list[float]:
        """For each of the `beliefs` of a flat grammar, its factor in the chance of a whole meaning."""
        return list(self._factors[self._choices[2] >= least].tolist())

    def is_likely_word(self, word: Word) -> bool:
        return word in self.rows and bool(self._meant[self.rows[word]] >= self.least_chance)

    def outermost_heads(self) -> dict[int, tuple[int, int]]:
        """By position, the first and the last head that a word may have its place under. A top has -1."""
        above: dict[int, list[int]] = defaultdict(list)
        for head, arc, dependent, _ in self.beliefs(self.least_chance):
            if not arc:
                above[head.word.start].append(-1)
            elif dependent and not arc.shared:
                above[dependent.word.start].append(head.word.start)
        return {position: (min(heads), max(heads)) for position, heads in above.items()}

    def has_one_top(self) -> bool:
        """Whether an analysis in several fragments, or in none, has no fair chance."""
        _, columns, chances = self._choices
        tops = chances[columns == TOP_COLUMN]
        surest = tops.max(initial=0)
        return bool(max(1 - surest, tops.sum() - surest) < self.least_chance)

    @cached_property
    def surely_meant(self) -> set[int]:
        """The positions of the words that have no fair chance of meaning nothing."""
        chances = np.bincount([sense.word.start for sense in self.lattice.senses], self._meant)
        return set(np.flatnonzero(chances > 1 - self.least_chance).tolist() if self.least_chance else ())

    def hopeless_stretches(self) -> set[Word]:
        linked = {self.lattice.senses[dependent].word for _, dependent, _ in self._likely}
        return {word for word in self.rows if word.is_stretch and word not in linked}

    def has_chance(self, entry: Entry) -> bool:
        """Whether each link that it makes is likely between some two words. Most constructions fail this."""
        return not self.least_chance or self._likely_arcs.issuperset(self.linker.needs.get(entry, ()))

    def is_likely(self, head: Word, slot: Slot, dependent: Word) -> bool:
        """A word that is sure to be meant is no construction's function word."""
        if not self.least_chance or slot not in self.linker.bonds:
            return not (dependent.literal and dependent.start in self.surely_meant)
        return all(map(self._likely.__contains__, self._links(head, slot, dependent)))

    def word_price(self, word: Word) -> int:
        inside = self.lattice.places[word.start : word.end] if word.is_stretch else []
        reward = tuning.NEW_WORD_REWARD * sum(place.form == NEW for place in inside)
        return int(self._prices[self.rows[word], MEANT_COLUMN]) - reward

    def top_price(self, word: Word) -> int:
        row = self.rows[word]
        if self.lattice.senses[row].is_value:  # cues.lp forbids it
            return 0
        return HARD_RULE if self.lattice.senses[row].is_constant else int(self._prices[row, TOP_COLUMN])

    def seat_price(self, head: Word, slot: Slot, dependent: Word) -> int:
        """Of all the links that a phrase makes by having this dependent in this slot."""
        found = ((self._pair_rows.get(link[:2]), link[2]) for link in self._links(head, slot, dependent))
        return sum(int(self._prices[row, self.linker.columns[arc]]) for row, arc in found if row)

    def _links(self, head: Word, slot: Slot, dependent: Word) -> Iterator[tuple[int, int, Arc]]:
        bond, above, below = self.linker.bonds[slot], self.rows.get(head, -1), self.rows.get(dependent, -1)
        yield above, below, self.linker.arcs[slot]
        for role, via in bond.back:
            # The filler of the head's role is chosen elsewhere, so the likeliest one stands in for it.
            fillers = {key[1]: p for key, p in self._likely.items() if (key[0], key[2].role) == (above, via)}
            shared = max(fillers, key=fillers.__getitem__, default=-1) if via else above
            yield below, shared, Arc(0, role, True)

    def options(self, forced: Container[str]) -> list[Option]:
        """The likely uses of loose constructions, and all uses of those that are `forced`."""
        linker, senses = self.linker, self.lattice.senses
        found: list[Option] = []
        loose: dict[Arc | None, list[tuple[Entry, _Makers, Arc]]] = defaultdict(list)
        for makers in linker.cued(self.lattice):
            for arc, entry in makers.loose:
                loose[arc].append((entry, makers, arc._replace(side=0)))
        for head, own, dependent, chance, price in self._at_least(0 if forced else self.least_chance):
            for entry, makers, arc in loose[own]:
                if chance >= self.least_chance or entry.name in forced:
                    below = (
                        [None] if dependent is None else linker.fitting(senses[dependent], makers.dependent)
                    )
                    words = product(linker.fitting(senses[head], makers.head), below)
                    found += (Option(entry, *each, arc, price) for each in words)
        return list(dict.fromkeys(found))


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
