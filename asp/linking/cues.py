"""The cues in an utterance: whatever might tell whether a word is meant, or how two words are linked.

A cue is a line of text, such as `head=put after dep-1=in`. Grammars store weights under these very texts,
so a wording must never change. docs/cues.md is their glossary.
"""

from collections.abc import Iterator
from itertools import islice
from math import log2

from asp.linking.word_lattice import HEAD, IDLE, LEAF, MIXED, NEW, UNTRIED, Segment, Sense, WordLattice
from grammar.text.inflections import affixes_of, inflection_of

_EDGE = ["<edge>"] * 3  # past either end, since a list's index wraps around
_COMMON = 30  # a function word heard this often is told apart from others of its kind
_FAMILIAR, _SURELY_LEAF = 12, 20  # uses
_NEAR, _LONGEST_PATH, _FAR, _FARTHEST = 6, 5, 12, 30  # in words
_NOMINALS = {"N", "*"}  # in an outline: a likely leaf, and the dependent itself


class Cues:
    def __init__(self, lattice: WordLattice) -> None:
        places = self.places = lattice.places
        self.senses, self._frames_new_heads = lattice.senses, lattice.frames_new_heads
        self.length = len(places)
        # Five views of each word, from the particular to the general.
        self.forms = [place.form for place in places] + _EDGE
        self.gists = [
            place.usual.concept if place.usual and 2 * place.meant > place.heard else place.form
            for place in places
        ] + _EDGE
        self.kinds = [_kind(place) for place in places] + _EDGE
        self.marks = [
            place.form if place.heard >= _COMMON and 2 * place.meant <= place.heard else kind
            for place, kind in zip(places, self.kinds, strict=False)
        ] + _EDGE
        first = {sense.place: sense for sense in reversed(lattice.senses)}
        self.states = [
            place.token.state if place.label else _ending(place, place.usual or first.get(at))
            for at, place in enumerate(places)
        ] + _EDGE
        self.heads = [_is_likely(place, (HEAD, MIXED), "verb") for place in places]
        self.leaves = [_is_likely(place, (LEAF,), "noun") for place in places]
        self.outline = list(map(self._outlined, range(self.length)))
        heads = [index for index, is_head in enumerate(self.heads) if is_head]
        self.head_before = [
            max((at for at in heads if at < index), default=-1) for index in range(self.length)
        ]
        self.head_after = [
            min((at for at in heads if at > index), default=self.length) for index in range(self.length)
        ]

    def _outlined(self, at: int) -> str:
        """The outline of "the girl is giving a bone to the dog" is N, is, V, N, to, N."""
        place = self.places[at]
        if self.marks[at] != place.form:
            # In meanings with adjectives and prepositions, nouns are heads and prepositions are leaves.
            if self.heads[at]:
                return "N" if place.label == "noun" else "V"
            if not self.leaves[at]:
                return ""
            return place.form if place.heard >= _COMMON and place.label in ("function", "") else "N"
        if not place.is_determiner:
            return place.form
        has_noun = any(self.leaves[at + 1 : at + 2]) and self.marks[at + 1] != self.forms[at + 1]
        return "N" if self.leaves[at] and not has_noun else ""  # as "that" is, with no noun

    def _frame(self, head: int, step: int, dependent: int) -> Iterator[str]:
        """The outline from a head outward, as far as the next. A + marks a leaf that touches the last."""
        last = ""
        for at in range(head + step, self.length if step > 0 else -1, step):
            if sign := "*" if at == dependent else self.outline[at]:
                yield sign + "+" * ({sign, last} <= _NOMINALS)
            if (last := sign) == "V":
                return

    def _frames(self, h: int, d: int) -> tuple[str, list[str]]:
        """The frame on the dependent's side of the head, if it reaches so far, and that on the other."""
        step = 1 if d > h else -1
        own = ",".join(islice(self._frame(h, step, d), 4))
        return own if "*" in own else "", [*islice(self._frame(h, -step, d), 3)]

    def pairs(self) -> list[tuple[int, int]]:
        """The senses that could be a head and its dependent, by their numbers."""
        heard = [
            (number, sense.place) for number, sense in enumerate(self.senses) if sense.place < self.length
        ]
        return [
            (number, dependent)
            for number, head in enumerate(self.senses)
            if not head.is_constant and (head.habit != LEAF or head.used < _SURELY_LEAF)
            for dependent, place in heard
            if place != head.place and (abs(place - head.place) <= _FARTHEST or head.place == self.length)
        ]

    def rows(self, pairs: list[tuple[int, int]]) -> Iterator[list[str]]:
        """The cues of each sense, and then of each pair."""
        for sense in self.senses:
            yield self._of_word(sense) if sense.place < self.length else self._of_silence(sense)
        for head, dependent in ((self.senses[one], self.senses[other]) for one, other in pairs):
            if head.place == self.length:
                yield self._under_silence(head, dependent)
            elif head.concept == NEW and self._frames_new_heads:
                yield self._under_new_head(head.place, dependent)
            else:
                yield self._of_pair(head, dependent)

    def particular_to_word(self, sense: Sense) -> str:
        """Of its cues, the one that fewest other utterances have."""
        if sense.place == self.length:
            return f"silent={sense.concept} first={self.forms[0]}"
        at, side = sense.place, 1 if sense.place + 1 < self.length else -1
        return f"word={self.forms[at]}:{sense.concept} {side:+d}={self.forms[at + side]}"

    def particular_to_pair(self, head: Sense, dependent: Sense) -> str:
        if head.place == self.length:
            return f"silent={head.concept} dep={self.forms[dependent.place]}:{dependent.concept}"
        side = "after" if dependent.place > head.place else "before"
        return f"head={head.concept} dep={dependent.concept} {side}"

    def _kind_of(self, sense: Sense) -> str:
        return f"{sense.habit}/{self.places[sense.place].label}"

    def _of_word(self, sense: Sense) -> list[str]:
        at, forms, kinds, marks, gists = sense.place, self.forms, self.kinds, self.marks, self.gists
        place, kind, concept = self.places[at], self._kind_of(sense), sense.concept
        if sense.word.guess:
            guess = NEW if concept == NEW else "known"
            odds = f"guess={guess} like={sense.likeness} heard={min(place.heard, 3)}"
        else:
            odds = f"odds={round(log2((sense.used + 0.3) / (place.heard - sense.used + 0.3)))}"
        word, spelling = f"word={forms[at]}:{concept}", place.token.form
        before, after = self.head_before[at], self.head_after[at]
        cues = [
            *("any word", word, f"sense={concept}", f"sense={concept} label={place.label}"),
            *(f"{odds} used={min(sense.used, 3)}", f"{odds} kind={kind}", odds),
            *(f"ending={spelling[-size:]} habit={sense.habit}" for size in (1, 2, 3)),
            f"kind={kind} capital={place.token.written != spelling} heard={min(place.heard, 3)}",
            f"kind={kind} content={_rough(sum(self.heads) + sum(self.leaves))}",
        ]
        for own in (word, f"kind={kind}", f"sense={concept}"):
            cues += (f"{own} -1={forms[at - 1]}", f"{own} +1={forms[at + 1]}")
            cues += (f"{own} -1~{kinds[at - 1]}", f"{own} +1~{kinds[at + 1]}")
            cues.append(f"{own} heads={before >= 0:d}|{after < self.length:d}")
        for own in (word, f"kind={kind}"):
            cues += (
                f"{own} -1={marks[at - 1]} +1={marks[at + 1]}",
                f"{own} +1={marks[at + 1]} +2={marks[at + 2]}",
                f"{own} -2={marks[at - 2]} -1={marks[at - 1]}",
                f"{own} +1~{kinds[at + 1]} +2~{kinds[at + 2]}",
                f"{own} last-head={gists[before]}",
                f"{own} next-head={gists[after]}",
            )
        if (states := self.states)[at]:
            state, around = f"state={states[at]}", f"-1^{states[at - 1]} +1^{states[at + 1]}"
            cues += (state, f"{state} kind={kind}", f"{word} {state}", f"{state} {odds}")
            cues += (f"{state} -1={marks[at - 1]}", f"{state} +1={marks[at + 1]}", f"kind={kind} {around}")
            for own in (word, state):
                cues += (f"{own} -1^{states[at - 1]}", f"{own} +1^{states[at + 1]}")
                cues.append(f"{own} +1^{states[at + 1]} +2^{states[at + 2]}")
        cues += (f"sense={concept} earlier={gist}" for gist in gists[max(at - _NEAR, 0) : at])
        cues += (f"sense={concept} later={gist}" for gist in gists[at + 1 : min(at + 1 + _NEAR, self.length)])
        return cues

    def _of_silence(self, sense: Sense) -> list[str]:
        own = f"silent={sense.concept}"
        heard = dict.fromkeys(self.gists[: self.length])
        return [own, f"{own} first={self.forms[0]}", *(f"{own} with={gist}" for gist in heard)]

    def _under_silence(self, head: Sense, dependent: Sense) -> list[str]:
        at, forms = dependent.place, self.forms
        own, dep = f"silent={head.concept}", f"silent dep={dependent.concept}"
        content = [is_head or is_leaf for is_head, is_leaf in zip(self.heads, self.leaves, strict=True)]
        return [
            *(f"{own} any", f"dep={dependent.concept}", f"{own} dep={dependent.concept}"),
            *(f"{own} dep~{self._kind_of(dependent)}", f"{own} dep={forms[at]}:{dependent.concept}"),
            f"{own} content-earlier={_rough(sum(content[:at]))}",
            f"{own} content-later={_rough(sum(content[at + 1 :]))}",
            *(f"{each} dep-1={forms[at - 1]}" for each in (own, dep)),
            *(f"{each} dep+1={forms[at + 1]}" for each in (own, dep)),
            *(f"{own} dep-2={forms[at - 2]} dep-1={forms[at - 1]}", f"{dep} first={forms[0]}"),
            *(f"{dep} with={gist}" for index, gist in enumerate(self.gists[: self.length]) if index != at),
        ]

    def _under_new_head(self, h: int, dependent: Sense) -> list[str]:
        """A new verb has only its frame to go by. Cues learned for other verbs would drown that out."""
        d, (own, other) = dependent.place, self._frames(h, dependent.place)
        side, start, end = ("new after", h + 1, d) if d > h else ("new before", d + 1, h)
        between = [sign for sign in self.outline[start:end] if sign]
        frame, opposite = f"{side} frame={own}", f"opposite={min(sum(each[0] == 'N' for each in other), 2)}"
        past = f"{side} past={min(between.count('V'), 2)}|{min(between.count('N'), 2)}"
        path = f"{side} via={','.join(between) if len(between) < _LONGEST_PATH else '...'}"
        following = (
            f"next={next(filter(None, self.outline[d + 1 :]), '')}{'+' * any(self.outline[d + 1 : d + 2])}"
        )
        kind = f"dep~{self._kind_of(dependent)}"
        fills = f"fills={dependent.roles} {kind}"  # an adverb and a noun may fill the same role
        cues = [side, past, path, frame, f"{path} {opposite}", f"{path} {following}"]
        cues += (f"{frame} {each}" for each in (opposite, kind, fills))
        cues += (f"{past} {each}" for each in (opposite, kind, following, f"dep={dependent.concept}"))
        cues += (f"{past} {opposite} {fills}", f"{past} {following} {fills}")
        cues += (f"{past} {opposite} head-1={self.marks[h - 1]}", f"{past} {kind} dep+1={self.marks[d + 1]}")
        if between:  # with an auxiliary, an ending tells the voice
            cues.append(f"{past} {opposite} ending={self.places[h].token.form[-2:]}")
        if end - start < _FAR:
            cues += (f"{side} over={sign}" for sign in dict.fromkeys(between))
            cues += self._over_heads(past, start, end)
        return cues

    def _over_heads(self, past: str, start: int, end: int) -> Iterator[str]:
        for at in (at for at in range(start, end) if self.heads[at]):
            over = f"{past} over-head={self.gists[at]}"
            yield from (over, f"{over} then={self.marks[at + 1]}")

    def _of_pair(self, head_sense: Sense, dependent: Sense) -> list[str]:
        """`h` and `d` are the places of the head and the dependent."""
        h, d, forms, kinds, marks = head_sense.place, dependent.place, self.forms, self.kinds, self.marks
        head, dep = f"head={head_sense.concept}", f"dep={dependent.concept}"
        head_kind, dep_kind = f"head~{self._kind_of(head_sense)}", f"dep~{self._kind_of(dependent)}"
        side, start, end = ("after", h + 1, d) if d > h else ("before", d + 1, h)
        distance = f"{side} by={_rough(end - start + 1)}"
        past = f"{side} past={min(sum(self.heads[start:end]), 2)}|{min(sum(self.leaves[start:end]), 2)}"
        is_short = end - start < _LONGEST_PATH
        path = f"{side} via={','.join(marks[start:end]) if is_short else '...'}"
        kind_path = f"{side} via~{','.join(kinds[start:end]) if is_short else '...'}"
        beyond, opposite = f"beyond={self._leaves_past(d, d > h)}", f"opposite={self._leaves_past(h, d < h)}"
        cues = [
            *(side, distance, past, head, dep, dep_kind, f"{head} {dep}", f"{head} {dep_kind}"),
            *(f"{head_kind} {dep_kind} {distance}", f"{head_kind} {dep_kind} {past}"),
            *(f"{head} {side}", f"{head} {past}", f"{head} {distance}", f"{head} {path}"),
            *(f"{dep} {side}", f"{dep} {past}", f"{dep} {distance}", f"{dep} {path}"),
            *(f"{head} as={forms[h]} {side}", f"{dep} as={forms[d]} {side}"),
            *(f"{head} {dep} {side}", f"{head} {dep_kind} {past}"),
            *(f"{dep_kind} {path}", f"{head_kind} {dep_kind} {kind_path}"),
            # The neighbours of the dependent.
            *(f"{dep_kind} {past} dep-1={forms[d - 1]}", f"{dep_kind} {past} dep+1={forms[d + 1]}"),
            f"{dep_kind} {side} dep+1~{kinds[d + 1]}",
            f"{dep_kind} {side} dep-1={marks[d - 1]} dep+1={marks[d + 1]}",
            f"{dep_kind} {side} dep+1={marks[d + 1]} dep+2~{kinds[d + 2]}",
            f"{dep_kind} {side} dep-2={marks[d - 2]} dep-1={marks[d - 1]}",
            *(f"{dep} {side} dep-1={marks[d - 1]}", f"{dep} {side} dep+1={marks[d + 1]}"),
            *(f"{head} {side} dep-1={marks[d - 1]}", f"{head} {side} dep+1={marks[d + 1]}"),
            # The neighbours of the head, and of both.
            f"{past} head-1={forms[h - 1]} ending={self.places[h].token.form[-2:]}",
            *(f"{past} head+1={forms[h + 1]}", f"{head} {past} head+1~{kinds[h + 1]}"),
            *(f"{head} {side} head-1={marks[h - 1]}", f"{head} {side} head+1={marks[h + 1]}"),
            *(f"{dep} {side} head-1={marks[h - 1]}", f"{dep} {side} head+1={marks[h + 1]}"),
            f"{dep_kind} {side} head-1~{kinds[h - 1]} dep-1~{kinds[d - 1]}",
            f"{dep_kind} {side} head-1~{kinds[h - 1]} dep+1~{kinds[d + 1]}",
            f"{dep_kind} {side} head+1~{kinds[h + 1]} dep-1~{kinds[d - 1]}",
            f"{dep_kind} {side} head+1~{kinds[h + 1]} dep+1~{kinds[d + 1]}",
            # What else could take the role.
            *(f"{head} {past} {beyond}", f"{head} {past} {opposite}"),
            *(f"{dep_kind} {past} {beyond} {opposite}", f"{dep} {past} {beyond} {opposite}"),
            *(f"{head} {side} first={forms[0]}", f"{past} {opposite} first={forms[0]}"),
        ]
        if dependent.roles:
            fills, rivals = f"fills={dependent.roles}", f"{past} {beyond} {opposite}"
            cues += (f"{fills} {rivals}", f"{fills} {head_kind} {rivals}", f"{fills} {head} {side}")
            cues += (f"{fills} {past} dep+1={marks[d + 1]}", f"{fills} {path}")
            cues += (f"fills={role}" for role in dependent.roles.rstrip("?").split("+"))
        if (states := self.states)[h]:
            above, below = f"head^{states[h]}", f"dep^{states[d]}"
            before, after = f"dep-1^{states[d - 1]}", f"dep+1^{states[d + 1]}"
            cues += (f"{above} {past}", f"{below} {past}", f"{above} {path}", f"{below} {path}")
            cues += (f"{above} {below} {side}", f"{head} {below} {side}", f"{above} {dep} {side}")
            cues += (f"{below} {side} {before}", f"{below} {side} {after}", f"{head} {side} {before}")
            cues += (f"{above} {side} dep-1={marks[d - 1]}", f"{past} {after} dep+2^{states[d + 2]}")
            cues += (f"{above} {past} head-1^{states[h - 1]}", f"{above} {past} head+1^{states[h + 1]}")
            cues.append(f"{below} {past} head-1^{states[h - 1]}")
        if end - start < _FAR:
            for mark in dict.fromkeys(marks[start:end]):
                cues += (
                    f"{dep_kind} {side} over={mark}",
                    f"{head} {side} over={mark}",
                    f"{dep} {side} over={mark}",
                )
            cues += self._over_heads(past, start, end)
        own, other = self._frames(h, d)
        if own:
            frame = f"{side} frame={own}"
            cues += (f"{each} {frame}" for each in (head, dep, dep_kind, f"head^{states[h]}"))
            cues += (f"{head_kind} {frame} {opposite}", f"{head} {frame} other={','.join(other[:2])}")
            cues.append(f"{frame} {opposite} ending={self.places[h].token.form[-2:]}")
        return cues

    def _leaves_past(self, at: int, rightward: bool) -> int:
        """How many likely dependents stand between a word and the next likely head."""
        start, end = (at + 1, self.head_after[at]) if rightward else (self.head_before[at] + 1, at)
        return min(sum(self.leaves[start:end]), 2)


def _kind(place: Segment) -> str:
    if not place.usual:
        return f"{IDLE if place.heard >= 3 else UNTRIED}/{place.label}"
    doubt = "" if 2 * place.meant > place.heard else "?" if 10 * place.meant > place.heard else "??"
    return f"{place.usual.habit}{doubt}/{place.label}"


def _ending(place: Segment, sense: Sense | None) -> str:
    """With no tagger, this stands in for a word's state. A familiar word is all ending."""
    if place.heard >= _FAMILIAR:
        return f"-{place.form}"
    form, concept = place.token.form, (sense.word.guess or sense.concept) if sense else ""
    affixes, found = affixes_of(form, concept, 2), inflection_of(form, concept)
    return f"{'-'.join(affixes)}/{found.dropped[-1:]}" if affixes and found else "-?"


def _is_likely(place: Segment, habits: tuple[str, ...], label: str) -> bool:
    if place.usual and place.usual.habit != UNTRIED:
        return place.usual.habit in habits and 10 * place.meant > place.heard
    return place.label == label and (place.usual is not None or place.heard < 3)


def _rough(count: int) -> int:
    return count if count < 4 else 4 if count < 6 else 6 if count < 9 else 9
