"""Cueing for loose constructions: the links that stand a fair chance in an utterance, and their prices."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asp.linking.cues import Cues
from asp.linking.lattice import FIRST_TIE, MEANT_COLUMN, TOP_COLUMN, Lattice, Layout
from asp.linking.sketch import Sketch, Sketcher
from asp.linking.ties import PER_NAT, Weights, dependent_of, tie_of
from asp.prices import EXTRA_FRAGMENT, SKIP
from asp.repertoire import Cue, Repertoire
from asp.words import Word
from grammar.entries import Entry, Slot
from grammar.model import Filler

_ANY: tuple[Filler, ...] = (Filler(),)
# By what they ask of the head and of the dependent, and then by the number of their tie.
_Entries = dict[tuple[tuple[Filler, ...], tuple[Filler, ...]], dict[int, list[Entry]]]


class Option(NamedTuple):
    entry: Entry | None  # None for a word at the top
    head: Word | None
    dependent: Word | None
    role: str | None  # None if it takes any number of fillers
    price: int

    @property
    def placed(self) -> Word | None:
        """The word that has its one place through this option."""
        slot = self.entry and dependent_of(self.entry)
        return None if slot and slot.declared.shared else self.dependent

    @property
    def fillers(self) -> list[tuple[Slot, Word]]:
        """The head first."""
        slots = (self.entry.head, dependent_of(self.entry)) if self.entry else (None, None)
        return [
            (slot, word)
            for slot, word in zip(slots, (self.head, self.dependent), strict=True)
            if slot and word
        ]


class Linker:
    """A grammar's loose constructions and cue weights, made ready for use."""

    def __init__(self, repertoire: Repertoire) -> None:
        self._ontology = repertoire.ontology
        self.sketcher = Sketcher(repertoire)
        ties = {entry: tie_of(entry) for entries in repertoire.loose.values() for entry in entries}
        self.weights = Weights(repertoire.grammar.usage.cues, sorted(ties.values(), key=str))
        self._by_cue: dict[Cue, _Entries] = defaultdict(lambda: defaultdict(dict))
        for cue, entries in repertoire.loose.items():
            for entry in entries:
                head, dependent = _required(entry.head), _required(dependent_of(entry))
                number = self.weights.ties.index(ties[entry])
                self._by_cue[cue][head, dependent].setdefault(number, []).append(entry)
        self.many = {
            tie.role for tie in ties.values() if not tie.role or repertoire.ontology.takes_many(tie.role)
        }

    def lay_out(self, sketch: Sketch, pairs: list[tuple[int, int]]) -> Layout:
        senses = sketch.senses
        places = np.array([sense.place for sense in senses], np.int32)
        heads, dependents = np.array(pairs, np.int32).reshape(-1, 2).T
        sides = np.sign(places[dependents] - places[heads]) * (places[heads] < len(sketch.places))
        allowed = np.zeros((len(senses) + len(pairs), len(self.weights.ties)), bool)
        fitting: dict[tuple[Filler, ...], NDArray[np.bool_]] = {_ANY: np.ones(len(senses), bool)}
        for fillers, ties in self._cued(sketch).items():
            for wanted in set(fillers) - fitting.keys():
                fitting[wanted] = np.array([self._fits(sense.word, wanted) for sense in senses])
            as_head, as_dependent = (fitting[wanted] for wanted in fillers)
            rows = np.concatenate([as_head, as_head[heads] & as_dependent[dependents]])
            allowed[:, list(ties)] |= rows[:, None]
        can_be_top = np.array([not sense.is_constant for sense in senses])
        return Layout(places, can_be_top, heads, dependents, sides, allowed)

    def options(self, sketch: Sketch, least_chance: float) -> list[Option]:
        if not sketch.senses:
            return []
        cues, words, ties = Cues(sketch), [sense.word for sense in sketch.senses], self.weights.ties
        pairs = cues.pairs()
        scores = self.weights.scores(cues.rows(pairs))
        for row, sense in enumerate(sketch.senses):
            if not sense.used and not sense.word.guess:  # somebody wrote it, so it has the usual prices too
                scores[row, [MEANT_COLUMN, TOP_COLUMN]] += (SKIP / PER_NAT, -EXTRA_FRAGMENT / PER_NAT)
        lattice = Lattice(self.lay_out(sketch, pairs), ties, self.many)
        meant, chances = lattice.beliefs(scores)

        # A likely word can always stand alone, so that losing its head never loses all that it heads.
        is_top = lattice.columns == TOP_COLUMN
        chances[is_top] = meant[lattice.rows[is_top]]
        likely = chances >= least_chance
        rows, columns, cued = lattice.rows[likely], lattice.columns[likely], self._cued(sketch)
        prices = np.rint(-PER_NAT * scores[rows, columns]).astype(int).tolist()
        own = np.rint(-PER_NAT * scores[: len(words), MEANT_COLUMN]).astype(int).tolist()
        own = [price + word.entry.price for price, word in zip(own, words, strict=True)]
        options = []
        for row, column, price in zip(rows.tolist(), columns.tolist(), prices, strict=True):
            if column == TOP_COLUMN:
                options.append(Option(None, None, words[row], None, price + own[row]))
                continue
            tie, head, dependent = ties[column - FIRST_TIE], row, None
            if row >= len(words):
                head, number = pairs[row - len(words)]
                dependent, price = words[number], price + (0 if tie.shared else own[number])
            role = None if tie.role in self.many else tie.role
            options += (
                Option(entry, words[head], dependent, role, price + entry.price)
                for (as_head, as_dependent), entries in cued.items()
                for entry in entries.get(column - FIRST_TIE, ())
                if self._fits(words[head], as_head) and (not dependent or self._fits(dependent, as_dependent))
            )
        return options

    def _cued(self, sketch: Sketch) -> _Entries:
        own = (self._by_cue.get(("word", sense.word.entry.name), {}) for sense in sketch.senses)
        return {fillers: ties for each in (self._by_cue[None], *own) for fillers, ties in each.items()}

    def _fits(self, word: Word, fillers: tuple[Filler, ...]) -> bool:
        entry = word.entry
        classes = {*entry.classes, *(label for label, _ in word.token.labels[:1])}
        return fillers == _ANY or all(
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


def _required(slot: Slot | None) -> tuple[Filler, ...]:
    """A meaning that may be wrong at a price is left to the solver."""
    if not slot:
        return _ANY
    return tuple(replace(each, meanings=()) if slot.declared.weight else each for each in slot.fillers)
