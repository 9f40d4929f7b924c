"""The cues for values, in a grammar that has open roles: where one starts and ends, and which role it fills.

They are named once for each value, and count for every link in which it is the dependent.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, takewhile
from math import log2

from asp.cueing.heard_values import HeardValues, Tally
from asp.linking.cues import Cues
from asp.linking.open_slots import OpenWordLattice
from asp.linking.word_lattice import IDLE, Segment, Sense, WordLattice
from asp.tuning import SAME_ROLE
from grammar.model.utterance import Token

_EDGE = "<edge>"
_FARTHEST = 30  # words


class ValueCues(Cues):
    def __init__(self, lattice: OpenWordLattice) -> None:
        super().__init__(lattice)
        self.lattice, self.as_value = lattice, lattice.as_value
        places, edges = lattice.places, [_EDGE] * 3
        # Views of each word: its form, its letters, its capitals, its odds of being in a value, and its role.
        self.words = [place.form for place in places] + edges
        self.letters = [place.token.form for place in places] + edges
        self.shapes = [_shape(place.token) for place in places] + edges
        views = [*map(_in_values, places, lattice.tallies), *zip(edges, edges, strict=True)]
        self.odds, self.roles = [odds for odds, _ in views], [role for _, role in views]
        for at in takewhile(lambda at: places[at].token.is_punctuation, reversed(range(self.length))):
            for view in (self.words, self.letters, self.shapes, self.odds, self.roles):
                view[at] = _EDGE  # final punctuation tells nothing
        self.inside = [self._inside(at) for at in range(self.length)]
        self.before = [self._outside(at - 1, -1) for at in range(self.length)]
        self.after = [self._outside(at + 1, 1) for at in range(self.length)]
        topic = [f"with={word}" for word in self.words[: self.length]]
        topic += (f"start={form[:4]}" for place in places if len(form := place.token.form) > 3)
        self.topic = list(dict.fromkeys(topic))
        known = (each for each in self.senses if each.is_value and each.used and not each.is_constant)
        self.known = [(each.word, _usual(lattice.roles[each.concept])) for each in known]

    def pairs(self) -> list[tuple[int, int]]:
        is_free = not self.lattice.is_flat
        fillers = [(row, each.word) for row, each in enumerate(self.senses) if is_free or self.as_value[row]]
        return [
            (number, dependent)
            for number, head in enumerate(self.senses)
            if not head.is_value and not head.is_constant
            for dependent, word in fillers
            if word.start < word.end and (word.end <= head.place or head.word.end <= word.start)
            if abs(word.start - head.place) <= _FARTHEST or head.place == self.length
        ]

    def rows(self, pairs: list[tuple[int, int]]) -> Iterator[list[str]]:
        for sense, is_cued in zip(self.senses, self.as_value, strict=True):
            own = [] if sense.is_value else self._of_head(sense)
            yield own + self._of_value(sense) if is_cued else own
        tails = {
            row: self._tails(self.senses[row]) for row in {row for _, row in pairs} if self.as_value[row]
        }
        for one, other in pairs:
            head, dependent = self.senses[one], self.senses[other]
            if other in tails:
                yield self._of_link(head, dependent, tails[other])
            else:
                yield (self._of_pair if head.place < self.length else self._under_silence)(head, dependent)

    def particular_to_word(self, sense: Sense) -> str:
        if not sense.is_value:
            return super().particular_to_word(sense)
        return f"value={sense.concept} -1={self.words[sense.place - 1]} +1={self.words[sense.word.end]}"

    def particular_to_pair(self, head: Sense, dependent: Sense) -> str:
        if self.as_value[self.senses.index(dependent)]:
            return f"head={head.concept} value={dependent.concept}"
        return super().particular_to_pair(head, dependent)

    def _of_head(self, sense: Sense) -> list[str]:
        if self.lattice.is_flat:  # the topic then says all that its neighbours could
            own = [f"word={self.words[sense.place]}:{sense.concept}", self.particular_to_word(sense)]
        else:
            own = self._of_word(sense) if sense.place < self.length else self._of_silence(sense)
        return own + [f"topic={sense.concept} {each}" for each in self.topic]

    def _of_link(self, head: Sense, value: Sense, tails: list[str]) -> list[str]:
        own, offset = f"head={head.concept} value", value.place - head.place
        side = "under" if head.place == self.length else "after" if offset > 0 else "before"
        distance = min(abs(offset), 4) * (side != "under")
        return [f"{own} {side}", f"value {side} by={distance}", *[own + tail for tail in tails]]

    def _tails(self, value: Sense) -> list[str]:
        """What is said of a value under each head."""
        start, end = value.place, value.word.end
        beside = f"-1={self.words[start - 1]}", f"+1={self.words[end]}"
        return [f"={value.concept}", f" {_size(value)}", f"~{self.roles[end - 1]}", *beside]

    def _of_value(self, sense: Sense) -> list[str]:
        start, end, shapes = sense.place, sense.word.end, self.shapes
        around, name = f"-1={self.words[start - 1]} +1={self.words[end]}", f"value={sense.concept}"
        return [
            *("value new" if sense.word.is_stretch else "value known", f"value {_size(sense)}"),
            *(name, f"{name} {around}", f"value {around}", *self.before[start], *self.after[end - 1]),
            f"value shapes={shapes[start - 1]}|{shapes[start]}",
            f"value shapes={shapes[start]}|{shapes[end - 1]}|{shapes[end]}",
            *(f"value beside={role}" for word, role in self.known if word.end <= start or end <= word.start),
            *(self._of_stretch(start, end) if sense.word.is_stretch else self._of_known(sense)),
        ]

    def _of_stretch(self, start: int, end: int) -> list[str]:
        letters, is_lone = sum(map(len, self.letters[start:end])), end == start + 1
        size = (
            f"letters={min(letters, 6)} odds={self.odds[start]}"
            if is_lone
            else f"length={min(letters // 3, 8)}"
        )
        edges = f"value first={self.words[start]}", f"value last={self.words[end - 1]}"
        return [f"value {size}", *edges, *chain(*self.inside[start:end])]

    def _of_known(self, sense: Sense) -> list[str]:
        filled = self.lattice.roles[sense.concept]
        cues = [f"value was={role} times={min(count, 3)}" for role, count in filled.items()]
        cues += (f"value has={word}" for word in self.words[sense.place : sense.word.end])
        return cues + [f"value figure={_figure(self.letters[sense.place])}"] * sense.is_constant

    def _inside(self, at: int) -> list[str]:
        """What one word says of any stretch that it is in."""
        form = self.letters[at]
        cues = [f"has={self.words[at]}", f"has~{self.roles[at]}", f"has-odds={self.odds[at]}"]
        cues += (
            f"has-shape={self.shapes[at]}",
            *(f"has-was={role}" for role in self.lattice.tallies[at].roles),
        )
        if not form.isalpha():
            cues.append(f"has-figure={_figure(form)}")
        elif self.places[at].heard < 3:
            cues += (f"start={form[:3]}", f"start={form[:4]}", f"has-letters={min(len(form), 9)}")
            cues += (f"ending={form[-size:]}" for size in (1, 2, 3, 4))
        return [f"value {cue}" for cue in cues]

    def _outside(self, at: int, side: int) -> list[str]:
        """What the words from here outward say of any value that they stand beside."""
        near, words = f"value {side:+d}", self.words
        cues = [f"{near}={words[at]}", f"{near}~{self.roles[at]}", f"{near} ending={self.letters[at][-2:]}"]
        # In "arriving on Monday morning", the words that tell the role stand past another value.
        outward = range(at, self.length if side > 0 else -1, side)
        idle = [f"{near} idle={words[each]}" for each in outward if self.roles[each] == IDLE]
        return [*cues, f"value {2 * side:+d}={words[at + side]}", *idle[:2]]


def first_cues(values: HeardValues) -> dict[str, dict[str, int]]:
    """A known value tends to keep its role, or to take one with the same values, as an origin may be a goal.

    Cues start from this, since a rare role has too few pairs to show it.
    """
    return {
        f"role {role}": {
            f"value was={other} times={times}": round(SAME_ROLE * values.akin[other][role] / own[role])
            for other in sorted(own)
            for times in (1, 2, 3)
        }
        for role, own in sorted(values.akin.items())
    }


def cues_of(lattice: WordLattice) -> Cues:
    return ValueCues(lattice) if isinstance(lattice, OpenWordLattice) else Cues(lattice)


def _in_values(place: Segment, tally: Tally) -> tuple[str, str]:
    if place.form != place.token.form:  # a new word, a number or the like
        return place.form, place.form
    odds = round(log2((tally.inside + 0.5) / (max(place.heard - tally.inside, 0) + 0.5)) / 1.5)
    return str(max(-3, min(odds, 2))), _usual(tally.roles) if odds >= 0 else IDLE


def _usual(roles: Counter[str]) -> str:
    return max(sorted(roles), key=roles.__getitem__, default=IDLE)


def _size(value: Sense) -> str:
    return f"{'new' if value.word.is_stretch else 'known'} words={min(value.word.end - value.place, 5)}"


def _figure(form: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "0", form))


def _shape(token: Token) -> str:
    written = token.written
    if token.is_punctuation or written[0].isdigit():
        return "." if token.is_punctuation else "0"
    return "a" if written == token.form else "AA" if written[1:].isupper() else "A"
