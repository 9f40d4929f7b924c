"""Cueing by cues: which words and links stand a fair chance in an utterance, and what each of them costs."""

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from asp import tuning
from asp.costs.prices import EXTRA_FRAGMENT, HARD_RULE, PER_NAT, SKIP
from asp.cueing.words import Word
from asp.linking.arcs import Arc, dependent_of
from asp.linking.factor_graph import FIRST_ARC, MEANT_COLUMN, TOP_COLUMN, FlatFactorGraph
from asp.linking.linker import Linker, Makers
from asp.linking.value_cues import cues_of
from asp.linking.word_lattice import NEW, Sense, WordLattice
from grammar.compiling.entries import Entry, Slot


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
        loose: dict[Arc | None, list[tuple[Entry, Makers, Arc]]] = defaultdict(list)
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
