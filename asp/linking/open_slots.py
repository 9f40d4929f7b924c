"""The word lattice of an utterance under a grammar with open roles, which any stretch of words may fill.

Each token is then a place of its own. Senses may cover several and overlap, and the search chooses.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import log
from zlib import crc32

import numpy as np

from asp import tuning
from asp.cueing.heard_values import HeardValues, Tally
from asp.cueing.misspellings import misspelt
from asp.cueing.stretches import possible_stretches, stretch_word
from asp.cueing.words import Span, Word
from asp.linking.arcs import Arc
from asp.linking.factor_graph import Layout
from asp.linking.word_lattice import LEAF, NEW, UNTRIED, Segment, Sense, SenseFinder, WordLattice
from asp.repertoire import Repertoire
from grammar.model.definitions import Grammar, OpenClass
from grammar.model.utterance import Token


@dataclass
class OpenWordLattice(WordLattice):
    tallies: list[Tally]  # for each place
    roles: dict[str, Counter[str]]  # that the concept of each known value has filled
    as_value: list[bool]  # for each sense, whether it has the cues of a value
    is_flat: bool


class OpenSenseFinder(SenseFinder):
    def __init__(self, repertoire: Repertoire) -> None:
        super().__init__(repertoire)
        self.guesses = True
        self.values = repertoire.derived(HeardValues)
        self.is_flat = self.values.is_flat()
        if self.is_flat:  # no cue asks for a word's usual roles
            self._roles.clear()
        self._open = repertoire.grammar.open_roles
        self._entries = list(filter(repertoire.is_learned, repertoire.words.get(OpenClass.TEXT, ())))
        had = self.values.roles_by_concept()
        counted = {role for own in had.values() for role in own}
        self._closed = counted - self._open
        # In a flat grammar, a head has only the roles that it has had. One that came once promises more.
        settled = (head for head in had if self.is_flat and 1 not in had[head].values())
        self._lacked = {head: counted - had[head].keys() for head in settled}

    def find(self, tokens: tuple[Token, ...], listed: list[Word], learning: bool = False) -> OpenWordLattice:
        listed = [word for word in listed if word.entry.has_meaning]
        hidden = {word.entry.name for word in listed if learning and self._passes_for_new(word, tokens)}
        spans = {(word.start, word.end) for word in listed if word.entry.name in hidden}
        listed = [word for word in listed if word.entry.name not in hidden]
        plain = super().find(tokens, [word for word in listed if word.end == word.start + 1], learning)
        tallies = [self.values.tally(token.form, hidden) for token in tokens]
        places = [_with_values(*each) for each in zip(plain.places, tallies, strict=True)]
        others = [word for word in listed if word.end > word.start + 1]
        if self.is_flat:  # the cues will judge a slip, so it needs no price
            slips = misspelt(self.repertoire, tokens, listed)
            others += (replace(word, entry=replace(word.entry, price=0)) for word in slips)
        senses = [*plain.senses, *(self._sense(word, word.start) for word in others)]
        roles = {sense.concept: self.values.filled_by_concept(sense.concept) for sense in senses}
        # A value in an open role is copied, and never taken for one that looks like it.
        senses = [one for one in senses if not one.word.guess or self._open.isdisjoint(roles[one.concept])]
        senses = [sense._replace(is_value=self._is_only_value(sense)) for sense in senses]
        known = {(word.start, word.end) for word in listed if self.values.is_spelt_out(word.entry)}
        most = min(len(tokens) * tuning.STRETCHES_PER_WORD, tuning.MOST_STRETCHES)
        spans.update(_likeliest(tokens, places, tallies)[:most])
        for start, end in sorted(spans - known):
            for word in (stretch_word(entry, tokens, start, end) for entry in self._entries):
                senses.append(Sense(word, start, f"<{word.entry.name}>", 0, LEAF, False, is_value=True))
        senses.sort(key=lambda sense: sense.place)
        as_value = [sense.is_value or self._may_be_value(sense, roles[sense.concept]) for sense in senses]
        return OpenWordLattice(places, senses, tallies, roles, as_value, self.is_flat)

    def _is_only_value(self, sense: Sense) -> bool:
        is_action = self.values.times_on_top(sense.concept) > max(1, sense.used / 10)
        return self.is_flat and (sense.is_constant or (sense.habit == LEAF and not is_action))

    def _may_be_value(self, sense: Sense, filled: Counter[str]) -> bool:
        """An action may also be one, as "open" is, and so may a word that somebody added."""
        is_added = sense.habit == UNTRIED and not sense.used
        return self.is_flat and sense.word.start < sense.word.end and (is_added or bool(filled))

    def _passes_for_new(self, word: Word, tokens: tuple[Token, ...]) -> bool:
        """One that only this pair has taught does. So does another now and then, in case all are old."""
        if not self.values.is_spelt_out(word.entry) or not self.repertoire.is_learned(word.entry):
            return False
        roles = self.values.filled_by(word.entry.name)
        if not (used := self.repertoire.grammar.usage.used[word.entry.name]):
            return True
        lot = crc32(" ".join([word.entry.name, *(token.form for token in tokens)]).encode()) / 2**32
        share = min(used * tuning.DISGUISED_PER_USE, tuning.MOST_DISGUISED)
        is_action = any(map(self.values.times_on_top, word.entry.means[-1:]))
        return lot < share and bool(roles) and roles.keys() <= self._open and not is_action

    def _guesses(
        self, token: Token, form: str, start: int, end: int, listed: list[Sense]
    ) -> Iterator[tuple[tuple[Word, ...], int]]:
        """In a flat grammar, a new word is a value or a slip."""
        return iter(()) if self.is_flat else super()._guesses(token, form, start, end, listed)

    def opened(self, layout: Layout, lattice: WordLattice, arcs: list[Arc]) -> Layout:
        """A stretch fills only open roles, and a value is no top."""
        assert isinstance(lattice, OpenWordLattice)
        senses = lattice.senses
        as_heads, as_dependents = np.ones((2, len(senses), len(arcs)), bool)
        as_dependents[[sense.word.is_stretch for sense in senses]] = [arc.role in self._open for arc in arcs]
        for row, sense in enumerate(senses):
            if self.is_flat and (filled := lattice.roles.get(sense.concept)):
                # A known value fills a closed role only if that has shared a value with one of its own.
                unlike = self._closed.difference(*(self.values.akin[role] for role in filled))
                as_dependents[row] = [arc.role not in unlike for arc in arcs]
            if lacked := self._lacked.get(sense.concept):
                as_heads[row] = [arc.role not in lacked for arc in arcs]
        layout.allowed[len(senses) :] &= as_heads[layout.heads] & as_dependents[layout.dependents]
        return layout._replace(
            can_be_top=layout.can_be_top & [not sense.is_value for sense in senses],
            ends=np.array([max(sense.word.end, sense.place + 1) for sense in senses], np.int32),
            utterances=np.zeros(len(senses) * self.is_flat, np.int32),
            borrowers=np.flatnonzero(np.array(lattice.as_value)[layout.dependents]),
        )


def goes_by_values(grammar: Grammar) -> bool:
    """Cues must meet the lattice that they were learned with, even if no role is open."""
    cues = (cue for role in grammar.roles for cue in grammar.usage.cues.get(f"role {role}", ()))
    return bool(grammar.open_roles) or any(cue.startswith("value ") for cue in cues)


def _with_values(place: Segment, tally: Tally) -> Segment:
    form = place.token.form if place.form == NEW and tally.in_longer else place.form
    return place._replace(form=form, heard=place.heard + tally.in_longer)


def _likeliest(tokens: tuple[Token, ...], places: list[Segment], tallies: list[Tally]) -> list[Span]:
    """The stretches whose words have most often stood so in values, and whose neighbours have not."""
    opens, closes, goes_on, follows, precedes = [], [], [0.0], [], []
    for place, tally in zip(places, tallies, strict=True):
        is_number = place.form not in (NEW, place.token.form)
        heard = (tally.inside if is_number else place.heard) + 1
        inside = tally.inside + tuning.NEW_IN_A_VALUE
        later, earlier = (inside - tally.first) / heard, (inside - tally.last) / heard
        opens.append(log((tally.first + tuning.NEW_IN_A_VALUE) / heard))
        closes.append(log((tally.last + 0.5) / (tally.inside + 1)))
        goes_on.append(goes_on[-1] + log(later))
        follows.append(log(max(1 - later, 0.05)))
        precedes.append(log(max(1 - earlier, 0.05)))
    precedes, follows = [0, *precedes], [*follows, 0]

    def merit(span: Span) -> float:
        """Titles are long and full of common words, so the inside counts for less than the neighbours."""
        start, end = span
        inside, outside = goes_on[end] - goes_on[start + 1], precedes[start] + follows[end]
        return opens[start] + inside / 2 + closes[end - 1] + 2 * outside

    return sorted(possible_stretches(tokens), key=merit, reverse=True)
