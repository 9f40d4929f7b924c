"""Cueing by cues: which words and links stand a fair chance in an utterance, and what each of them costs."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asp.costs.prices import EXTRA_FRAGMENT, HARD_RULE, SKIP
from asp.cueing.words import Word
from asp.linking.bonds import Bond, bonds_of
from asp.linking.lattice import FIRST_TIE, MEANT_COLUMN, TOP_COLUMN, FlatLattice, Lattice, Layout
from asp.linking.open_slots import OpenSketcher
from asp.linking.sketch import NEW, Sense, Sketch, Sketcher
from asp.linking.ties import PER_NAT, Tie, Weights, dependent_of, loose_tie, side_of
from asp.linking.value_cues import cues_of
from asp.repertoire import Cue, Repertoire
from asp.tuning import NEW_WORD_REWARD
from grammar.compiling.entries import Entry, Slot
from grammar.model.definitions import Filler, OpenClass

_ANY: tuple[Filler, ...] = (Filler(),)
# By what they ask of the head and of the dependent, and then by the number of their tie: the loose ones.
_Entries = dict[tuple[tuple[Filler, ...], tuple[Filler, ...]], dict[int, list[Entry]]]
# A link that a construction makes, with the slots of its head and its dependent.
_Made = tuple[Cue, Entry, Tie, Slot | None, Slot | None]


class Option(NamedTuple):
    """One use of a loose construction."""

    entry: Entry
    head: Word
    dependent: Word | None
    tie: Tie  # for either side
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


class Linker:
    """The links that a grammar's constructions make and the weights of its cues, ready for use."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._ontology = repertoire.ontology
        self.sketcher = (OpenSketcher if repertoire.grammar.open_roles else Sketcher)(repertoire)
        self.has_counts = bool(repertoire.grammar.usage.tables)
        self.bonds: dict[Slot, Bond] = {}  # of learned phrases. Cues have no say in what a person wrote.
        self.needs: dict[Entry, list[Tie]] = defaultdict(list)
        made: list[_Made] = []
        for cue, entries in repertoire.loose.items():
            made += ((cue, each, loose_tie(each), each.head, dependent_of(each)) for each in entries)
        for cue, entries in repertoire.phrases.items():
            for entry in (each for each in entries if repertoire.is_learned(each)):
                for slot, bond in (bonds_of(entry) or {}).items():
                    if slot and bond.role:
                        self.bonds[slot] = bond
                        self.needs[entry].append(Tie.of(bond, side_of(entry, slot)))
                        if not _is_item_based(repertoire, entry):
                            made += _made_by(cue if isinstance(cue, tuple) else None, entry, slot, bond)
        if self.sketcher.is_flat:
            made = _on_either_side(repertoire, made)
        ties = sorted({tie for _, _, tie, _, _ in made}, key=str)
        self.ties = {slot: Tie.of(bond, 0) for slot, bond in self.bonds.items()}
        self.weights = Weights(repertoire.grammar.usage.cues, ties)
        self.numbers = {tie: number for number, tie in enumerate(ties)}
        # Its side is among a link's cues, so ties that differ in nothing else have the same scores.
        self.columns = {
            tie._replace(side=0): FIRST_TIE + n for n, tie in enumerate(ties) if tie.side is not None
        }
        self._by_cue: dict[Cue, _Entries] = defaultdict(lambda: defaultdict(dict))
        for cue, entry, tie, head, dependent in made:
            makers = self._by_cue[cue][_required(head), _required(dependent)].setdefault(
                self.numbers[tie], []
            )
            makers += [entry] * entry.loose
        self.many = {tie.role for tie in ties if not tie.role or repertoire.ontology.takes_many(tie.role)}
        self._refuse_values = _roles_without_values(repertoire, made, ties)

    def lay_out(self, sketch: Sketch, pairs: list[tuple[int, int]]) -> Layout:
        senses = sketch.senses
        places = np.array([sense.place for sense in senses], np.int32)
        heads, dependents = np.array(pairs, np.int32).reshape(-1, 2).T
        sides = np.sign(places[dependents] - places[heads]) * (places[heads] < len(sketch.places))
        allowed = np.zeros((len(senses) + len(pairs), len(self.numbers)), bool)
        fitting: dict[tuple[Filler, ...], NDArray[np.bool_]] = {_ANY: np.ones(len(senses), bool)}
        free = self._by_cue[None][_ANY, _ANY].keys()
        allowed[:, list(free)] = True
        for fillers, ties in (each for each in self.cued(sketch) if not each[1].keys() <= free):
            for wanted in set(fillers) - fitting.keys():
                fitting[wanted] = np.array([any(self.fitting(sense, wanted)) for sense in senses])
            as_head, as_dependent = (fitting[wanted] for wanted in fillers)
            rows = np.concatenate([as_head, as_head[heads] & as_dependent[dependents]])
            allowed[:, list(ties)] |= rows[:, None]
        is_value = np.array([sense.is_constant for sense in senses])
        allowed[len(senses) :] &= ~(is_value[dependents, None] & self._refuse_values)
        layout = Layout(places, ~is_value, heads, dependents, sides, allowed)
        return (
            self.sketcher.opened(layout, senses, self.weights.ties)
            if isinstance(self.sketcher, OpenSketcher)
            else layout
        )

    def lattice(self, layout: Layout) -> Lattice | FlatLattice:
        ties = self.weights.ties
        return FlatLattice(layout, ties) if self.sketcher.is_flat else Lattice(layout, ties, self.many)

    def cued(self, sketch: Sketch) -> list[tuple[tuple[tuple[Filler, ...], ...], dict[int, list[Entry]]]]:
        names = dict.fromkeys(("word", sense.word.entry.name) for sense in sketch.senses)
        return [each for cue in (None, *names) for each in self._by_cue.get(cue, {}).items()]

    def fitting(self, sense: Sense, fillers: tuple[Filler, ...]) -> Iterator[Word]:
        return (word for word in sense.words if fillers == _ANY or self._fits(word, fillers))

    def _fits(self, word: Word, fillers: tuple[Filler, ...]) -> bool:
        entry = word.entry
        classes = {*entry.classes, *(label for label, _ in word.token.labels[:1])}
        return all(
            (not filler.classes or not classes.isdisjoint(filler.classes))
            and (not filler.constructions or not entry.kinds.isdisjoint(filler.constructions))
            and (
                not filler.meanings
                or word.guess
                or not entry.means
                or self._ontology.compatible(entry.means[-1:], filler.meanings)
            )
            for filler in fillers
        )


class Links:
    """What the cues make of one utterance. A choice is likely if it has at least `least_chance`."""

    def __init__(self, linker: Linker, sketch: Sketch, least_chance: float) -> None:
        self.linker, self.sketch, self._least_chance = linker, sketch, least_chance
        senses, cues = sketch.senses, cues_of(sketch)
        self._pairs = cues.pairs()
        self._pair_rows = {pair: row for row, pair in enumerate(self._pairs, len(senses))}
        self.rows = {word: row for row, sense in enumerate(senses) for word in sense.words}
        scores = linker.weights.scores(cues.rows(self._pairs))
        layout = linker.lay_out(sketch, self._pairs)
        scores[len(senses) + layout.borrowers] += scores[layout.dependents[layout.borrowers]]
        by_cues = scores.copy()
        for row, sense in enumerate(senses):
            if not (
                sense.used or sense.word.guess or sense.word.is_stretch
            ):  # somebody wrote it, so it has the usual prices too
                scores[row, [MEANT_COLUMN, TOP_COLUMN]] += (SKIP / PER_NAT, -EXTRA_FRAGMENT / PER_NAT)
        lattice = linker.lattice(layout)
        self._meant, chances = lattice.beliefs(scores)
        # Without counts, the solver charges the usual prices itself.
        self._prices = np.rint(-PER_NAT * (scores if linker.has_counts else by_cues)).astype(int)
        self._choices = lattice.rows, lattice.columns, chances
        # By head, dependent and tie, whichever side the tie is for.
        self._likely: dict[tuple[int, int, Tie], float] = {}
        for row, column, chance in self._at_least(least_chance):
            if row >= len(senses):
                tie = linker.weights.ties[column - FIRST_TIE]._replace(side=0)
                self._likely[*self._pairs[row - len(senses)], tie] = chance
        self._likely_ties = {
            tie._replace(side=side)
            for head, dependent, tie in self._likely
            for side in (0, 1 if senses[dependent].place > senses[head].place else -1)
        }

    def _at_least(self, chance: float) -> Iterator[tuple[int, int, float]]:
        rows, columns, chances = self._choices
        kept = (chances >= chance) & (columns >= FIRST_TIE)
        return zip(rows[kept].tolist(), columns[kept].tolist(), chances[kept].tolist(), strict=True)

    def beliefs(self, least: float) -> Iterator[tuple[Sense, Tie | None, Sense | None, float]]:
        """Each choice that has at least this chance: a head, its tie unless it is a top, and a dependent."""
        senses, kept = self.sketch.senses, self._choices[2] >= least
        for row, column, chance in zip(*(each[kept].tolist() for each in self._choices), strict=True):
            head, dependent = self._pairs[row - len(senses)] if row >= len(senses) else (row, None)
            tie = self.linker.weights.ties[column - FIRST_TIE] if column >= FIRST_TIE else None
            yield senses[head], tie, None if dependent is None else senses[dependent], chance

    def is_likely_word(self, word: Word) -> bool:
        return word in self.rows and bool(self._meant[self.rows[word]] >= self._least_chance)

    def likely_heads(self) -> set[tuple[int, int]]:
        """Where each word stands, and each head that it may have its place under. A top has -1 for that."""
        return {
            (dependent.word.start, head.word.start) if dependent else (head.word.start, -1)
            for head, tie, dependent, _ in self.beliefs(self._least_chance)
            if not tie or (dependent and not tie.shared)
        }

    def surely_meant(self) -> set[int]:
        """The positions of the words that have no fair chance of meaning nothing."""
        chances = np.bincount([sense.word.start for sense in self.sketch.senses], self._meant)
        return set(np.flatnonzero(chances > 1 - self._least_chance).tolist() if self._least_chance else ())

    def hopeless_stretches(self) -> set[Word]:
        linked = {self.sketch.senses[dependent].word for _, dependent, _ in self._likely}
        return {word for word in self.rows if word.is_stretch and word not in linked}

    def has_chance(self, entry: Entry) -> bool:
        """Whether each link that it makes is likely between some two words. Most constructions fail this."""
        return not self._least_chance or self._likely_ties.issuperset(self.linker.needs.get(entry, ()))

    def is_likely(self, head: Word, slot: Slot, dependent: Word) -> bool:
        if not self._least_chance or slot not in self.linker.bonds:
            return True
        return all(link in self._likely for link in self._links(head, slot, dependent))

    def word_price(self, word: Word) -> int:
        inside = self.sketch.places[word.start : word.end] if word.is_stretch else []
        reward = NEW_WORD_REWARD * sum(place.form == NEW for place in inside)
        return int(self._prices[self.rows[word], MEANT_COLUMN]) - reward

    def top_price(self, word: Word) -> int:
        row = self.rows[word]
        if self.sketch.senses[row].is_value:  # cues.lp forbids it
            return 0
        return HARD_RULE if self.sketch.senses[row].is_constant else int(self._prices[row, TOP_COLUMN])

    def seat_price(self, head: Word, slot: Slot, dependent: Word) -> int:
        """Of all the links that a phrase makes by having this dependent in this slot."""
        found = (
            (self._pair_rows.get((one, other)), tie) for one, other, tie in self._links(head, slot, dependent)
        )
        return sum(int(self._prices[row, self.linker.columns[tie]]) for row, tie in found if row)

    def _links(self, head: Word, slot: Slot, dependent: Word) -> Iterator[tuple[int, int, Tie]]:
        bond, above, below = self.linker.bonds[slot], self.rows.get(head, -1), self.rows.get(dependent, -1)
        yield above, below, self.linker.ties[slot]
        for role, via in bond.back:
            # The filler of the head's role is chosen elsewhere, so the likeliest one stands in for it.
            fillers = {key[1]: p for key, p in self._likely.items() if (key[0], key[2].role) == (above, via)}
            yield (
                below,
                max(fillers, key=fillers.__getitem__, default=-1) if via else above,
                Tie(0, role, True),
            )

    def options(self, forced: Container[str]) -> list[Option]:
        """The likely uses of loose constructions, and all uses of those that are `forced`."""
        linker, senses = self.linker, self.sketch.senses
        found: list[Option] = []
        makers: dict[int, list[tuple[Entry, tuple[Filler, ...], tuple[Filler, ...]]]] = defaultdict(list)
        for (as_head, as_dependent), ties in linker.cued(self.sketch):
            for number, entries in ties.items():
                makers[FIRST_TIE + number] += ((entry, as_head, as_dependent) for entry in entries)
        for row, column, chance in self._at_least(0 if forced else self._least_chance):
            head, dependent = self._pairs[row - len(senses)] if row >= len(senses) else (row, None)
            tie = linker.weights.ties[column - FIRST_TIE]._replace(side=0)
            price = int(self._prices[row, column])
            for entry, as_head, as_dependent in makers[column]:
                if chance >= self._least_chance or entry.name in forced:
                    found += (
                        Option(entry, above, below, tie, price)
                        for above in linker.fitting(senses[head], as_head)
                        for below in (
                            [None] if dependent is None else linker.fitting(senses[dependent], as_dependent)
                        )
                    )
        return list(dict.fromkeys(found))


def _made_by(cue: Cue, entry: Entry, slot: Slot, bond: Bond) -> Iterator[_Made]:
    side = side_of(entry, slot)
    yield cue, entry, Tie.of(bond, side), entry.head, slot
    for role, _ in bond.back:
        yield cue, entry, Tie(-side, role, True), slot, None


def _on_either_side(repertoire: Repertoire, made: list[_Made]) -> list[_Made]:
    """Where a loose construction fills a role from either side, one choice stands for all that fill it."""
    free = {tie for _, entry, tie, _, _ in made if entry.loose and tie.side == 0}
    kept = []
    for cue, entry, tie, head, dependent in made:
        is_free = tie.side and tie._replace(side=0) in free and repertoire.is_learned(entry)
        if not (is_free and entry.loose):
            kept.append((cue, entry, tie._replace(side=0) if is_free else tie, head, dependent))
    return kept


def _is_item_based(repertoire: Repertoire, entry: Entry) -> bool:
    """Whether its parent makes the same links, with more words."""
    parents = repertoire.grammar.constructions[entry.name].parents
    return any(len(each.slots) == len(entry.slots) for name in parents for each in repertoire.entries[name])


def _required(slot: Slot | None) -> tuple[Filler, ...]:
    """A meaning that may be wrong at a price is left to the solver."""
    if not slot:
        return _ANY
    return tuple(replace(each, meanings=()) if slot.declared.weight else each for each in slot.fillers)


def _roles_without_values(repertoire: Repertoire, made: list[_Made], ties: list[Tie]) -> NDArray[np.bool_]:
    """For each tie, whether its role has had fillers, but never a word for a number or other constant."""
    tables, takes_values = repertoire.grammar.usage.tables, dict[str | None, bool]()
    for _, entry, tie, _, slot in made:
        for name in tables.get((entry.name, slot.name), ()) if slot else ():
            is_value = any(
                not each.means and each.form is not OpenClass.UNKNOWN for each in repertoire.entries[name]
            )
            takes_values[tie.role] = is_value or takes_values.get(tie.role, False)
    return np.array([not takes_values.get(tie.role, True) for tie in ties], bool)
