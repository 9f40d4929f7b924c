"""The cues for values, in a grammar that has open roles: where one starts and ends, and which role it fills.

They are named once for each value, and count for every link in which it is the dependent.
"""

from collections import Counter
from collections.abc import Iterator
from math import log2

from asp.linking.cues import Cues
from asp.linking.open_slots import OpenSketch, is_cued_as_value
from asp.linking.sketch import NEW, Sense, Sketch
from grammar.model.utterance import Token

_EDGE = "<edge>"
_NEAR, _LONG, _FARTHEST = 4, 5, 30  # in words


class ValueCues(Cues):
    def __init__(self, sketch: OpenSketch) -> None:
        super().__init__(sketch)
        self.sketch = sketch
        places, tallies, edges = sketch.places, sketch.tallies, [_EDGE] * 3
        # Three views of each word: its form, the role that it was mostly in, and how often it was in any.
        self.words = [place.form for place in places] + edges
        self.roles, self.odds = edges.copy(), edges.copy()
        for at, (place, tally) in enumerate(zip(places, tallies, strict=True)):
            is_plain = place.form == place.token.form
            odds = round(log2((tally.inside + 0.5) / (max(place.heard - tally.inside, 0) + 0.5)) / 1.5)
            self.odds.insert(at, str(max(-3, min(odds, 2))) if is_plain else place.form)
            self.roles.insert(
                at, place.form if not is_plain else _usual(tally.roles) if odds >= 0 else "idle"
            )
        for at in reversed(range(self.length)):  # final punctuation tells nothing
            if not places[at].token.is_punctuation:
                break
            self.words[at] = self.roles[at] = self.odds[at] = _EDGE
        self.shapes = [_shape(place.token) for place in places] + edges
        self.as_value = [is_cued_as_value(sense, sketch.is_flat) for sense in self.senses]
        self.known = [
            sense for sense in self.senses if sense.is_value and sense.used and not sense.is_constant
        ]

    def pairs(self) -> list[tuple[int, int]]:
        senses, is_flat = self.senses, self.sketch.is_flat
        fillers = [
            (number, each.word) for number, each in enumerate(senses) if self.as_value[number] or not is_flat
        ]
        return [
            (number, dependent)
            for number, head in enumerate(senses)
            if not head.is_value and not head.is_constant
            for dependent, word in fillers
            if word.start < word.end and (word.end <= head.place or head.word.end <= word.start)
            if abs(word.start - head.place) <= _FARTHEST or head.place == self.length
        ]

    def rows(self, pairs: list[tuple[int, int]]) -> Iterator[list[str]]:
        for sense, is_cued in zip(self.senses, self.as_value, strict=True):
            yield ([] if sense.is_value else self._of_head(sense)) + (
                self._of_value(sense) if is_cued else []
            )
        for one, other in pairs:
            head, dependent = self.senses[one], self.senses[other]
            if self.as_value[other]:
                yield self._of_link(head, dependent)
            else:
                yield (self._of_pair if head.place < self.length else self._under_silence)(head, dependent)

    def particular_to_word(self, sense: Sense) -> str:
        if not sense.is_value:
            return super().particular_to_word(sense)
        return f"value={sense.concept} -1={self.words[sense.place - 1]} +1={self.words[sense.word.end]}"

    def particular_to_pair(self, head: Sense, dependent: Sense) -> str:
        if is_cued_as_value(dependent, self.sketch.is_flat):
            return f"head={head.concept} value={dependent.concept}"
        return super().particular_to_pair(head, dependent)

    def _of_head(self, sense: Sense) -> list[str]:
        own = self._of_word(sense) if sense.place < self.length else self._of_silence(sense)
        topic, words = f"topic={sense.concept}", self.words[: self.length]
        own += (f"{topic} with={word}" for word in dict.fromkeys(words))
        return own + [f"{topic} with~{role}" for role in dict.fromkeys(self.roles[: self.length])]

    def _of_link(self, head: Sense, value: Sense) -> list[str]:
        own, start, end = f"head={head.concept}", value.place, value.word.end
        side = "under" if head.place == self.length else "after" if start > head.place else "before"
        return [
            *(f"{own} value", f"{own} value {side}", f"{own} value={value.concept}"),
            *(f"{own} value-1={self.words[start - 1]}", f"{own} value+1={self.words[end]}"),
        ]

    def _of_value(self, sense: Sense) -> list[str]:
        start, end, words, roles, odds = sense.place, sense.word.end, self.words, self.roles, self.odds
        last, size = end - 1, min(end - start, _LONG)
        own = "value new" if sense.word.is_stretch else "value known"
        cues = [
            *(own, f"{own} words={size}", f"value={sense.concept}"),
            f"value={sense.concept} -1={words[start - 1]} +1={words[end]}",
            # Its edges, and what stands outside them.
            *(f"value -1={words[start - 1]}", f"value +1={words[end]}"),
            *(f"{own} -1={words[start - 1]}", f"{own} +1={words[end]}"),
            *(f"value -2={words[start - 2]}", f"value +2={words[end + 1]}"),
            f"value -2={words[start - 2]} -1={words[start - 1]}",
            f"value +1={words[end]} +2={words[end + 1]}",
            f"value -1={words[start - 1]} +1={words[end]}",
            *(f"value -1~{roles[start - 1]}", f"value +1~{roles[end]}"),
            *(
                f"value -2~{roles[start - 2]} -1={words[start - 1]}",
                f"value +1={words[end]} +2~{roles[end + 1]}",
            ),
            *(f"value opens={odds[start - 1]}|{odds[start]}", f"value closes={odds[last]}|{odds[end]}"),
            f"value shapes={self.shapes[start - 1]}|{self.shapes[start]}",
            f"value shapes={self.shapes[start]}|{self.shapes[last]}|{self.shapes[end]}",
        ]
        cues += (f"value earlier={word}" for word in dict.fromkeys(words[max(start - _NEAR, 0) : start]))
        cues += (f"value later={word}" for word in dict.fromkeys(words[end : min(end + _NEAR, self.length)]))
        if not sense.word.is_stretch:
            filled, place = self.sketch.roles[sense.concept], self.places[start]
            cues += (f"value was={role} times={min(count, 3)}" for role, count in filled.items())
            cues += (
                f"value usually={_usual(filled)}",
                f"value used={min(sense.used, 3)} words={min(size, 2)}",
            )
            if size == 1:
                cues.append(
                    f"value odds={round(log2((sense.used + 0.3) / (place.heard - sense.used + 0.3)))}"
                )
                cues += (
                    f"value={sense.concept} -1={words[start - 1]}",
                    f"value={sense.concept} +1={words[end]}",
                )
            return cues + [f"value has={word}" for word in words[start:end]]
        # What it is made of.
        cues += (f"value first={words[start]}", f"value last={words[last]}")
        cues += (
            f"value -1={words[start - 1]} first={words[start]}",
            f"value last={words[last]} +1={words[end]}",
        )
        cues += (f"value first~{roles[start]}", f"value last~{roles[last]}")
        cues.append(f"value made-of={','.join(odds[start:end]) if size < _LONG else '...'}")
        for at in range(start, end):
            cues += (f"value has={words[at]}", f"value has~{roles[at]}", f"value has-odds={odds[at]}")
            if words[at] == NEW:
                form = self.places[at].token.form
                cues += (
                    f"value ending={form[-2:]}",
                    f"value ending={form[-3:]}",
                    f"value letters={min(len(form), 4)}",
                )
            if at > start:
                cues += (f"value joins={odds[at - 1]}|{odds[at]}", f"value inner={words[at - 1]} {words[at]}")
                cues.append(f"value joins~{self.shapes[at - 1]}|{self.shapes[at]}")
        for other in (each for each in self.known if start <= each.place and each.word.end <= end):
            where = "first" if other.place == start else "last" if other.word.end == end else "inner"
            role = _usual(self.sketch.roles[other.concept])
            cues += (f"value holds={role} {where}", f"value holds used={min(other.used, 3)} {where}")
        return cues


def cues_of(sketch: Sketch) -> Cues:
    return ValueCues(sketch) if isinstance(sketch, OpenSketch) else Cues(sketch)


def _usual(roles: Counter[str]) -> str:
    return max(sorted(roles), key=roles.__getitem__, default="idle")


def _shape(token: Token) -> str:
    written = token.written
    if token.is_punctuation or written[0].isdigit():
        return "." if token.is_punctuation else "0"
    return "a" if written == token.form else "AA" if written[1:].isupper() else "A"
