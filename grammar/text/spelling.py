"""What a word that no entry lists probably means, judged by its spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from functools import cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from grammar.model.utterance import Token
from grammar.text.tokeniser import fold

_LETTERS = 3  # that the next letter depends on
_LETTER_PRIOR, _PRIOR = 20, 5  # what the estimate from fewer letters is worth, in stems
_NEW_LETTER, _NEW_ALLOMORPH = 0.02, 0.05  # their chances, if no known word has them
_KNOWN = 1e-3  # what a concept adds to its chance by being known already
# Ways to write a concept, given the word as it was written. The first is for names such as McCoy.
_CASES: tuple[Callable[[str, str], str], ...] = (
    lambda concept, written: written if fold(written) == concept else concept,
    lambda concept, _: concept.lower(),
    lambda concept, written: ("İ" + concept[1:] if written[0] == "İ" else concept).capitalize(),
    lambda concept, written: (concept.replace("i", "İ") if "İ" in written else concept).upper(),
)


def change_of_ending(form: str, concept: str) -> tuple[str, str] | None:
    """What to take off the form and put on to get the concept, if the two are spelt alike."""
    concept = fold(concept)
    if form == concept:
        return "", ""
    stem = len(list(takewhile(bool, map(eq, form, concept))))
    lost, gained = form[stem:], concept[stem:]
    # Two letters in common are too few to tell "that" from "the", but enough for "cried" and "cry".
    most_gained = 1 if stem > 2 or len(lost) == 3 else 0
    alike = stem >= 2 and len(lost) <= min(4, stem + 1) and len(gained) <= most_gained
    return (lost, gained) if alike else None


class _Inflection(NamedTuple):
    """From a stem to a form."""

    dropped: str
    doubles: bool  # the stem's last letter
    ending: str

    def stem_of(self, form: str) -> str | None:
        rest = form.removesuffix(self.ending)
        if not form.endswith(self.ending) or len(rest) < 2 or (self.doubles and rest[-1] != rest[-2]):
            return None
        return (rest[:-1] if self.doubles else rest) + self.dropped

    def allomorphs(self, stems: dict["_Inflection", str]) -> list[str]:
        """The stems of the inflections that end in its letter, and so are probably one, as -s and -es are."""
        return [some for other, some in stems.items() if other.ending[-1:] == self.ending[-1:]]


class Speller:
    """Learns from known words how a spelling becomes a concept: `rolled` is `roll`, and `ball` is `Ball`.

    It is a noisy channel: a stem must look like other stems, and inflect as those with its last letters do.
    """

    def __init__(self, words: Iterable[tuple[str, str, Iterable[str]]]) -> None:
        """Each word as it is written, with its concept and its classes."""
        stems: dict[str, dict[_Inflection, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._cases: dict[bool | None, Counter[int]] = defaultdict(Counter)
        for written, concept, classes in words:
            form, stem = fold(written), fold(concept)
            if (change := change_of_ending(form, concept)) is None:
                continue
            ending, dropped = change
            doubles = not dropped and len(ending) > 1 and ending[0] == stem[-1]
            for word_class in ("", *classes):
                stems[word_class][_Inflection(dropped, doubles, ending[doubles:])].append(stem)
            for number in (number for number, case in enumerate(_CASES) if case(stem, written) == concept):
                self._cases[None][number] += 1
                self._cases[written != form][number] += 1
        # Texts with a stem on each line, since searching those is quicker than tabulating all that they have.
        self._all = _lines(sorted({stem for some in stems[""].values() for stem in some}))
        self._stems = {name: {how: _lines(some) for how, some in own.items()} for name, own in stems.items()}
        self._count = cache(lambda pattern, text: len(re.findall(pattern, text)))

    def concept(self, token: Token, word_class: str, known: Container[str]) -> str:
        """The likeliest one. One that is `known` is preferred."""
        form, written = token.form, token.written
        cases = self._cases.get(written != form) or self._cases.get(None)
        case = _CASES[min(cases, key=lambda number: (-cases[number], number))] if cases else _CASES[1]
        peers = self._stems.get(word_class) or self._stems[""]
        scores: dict[str, float] = defaultdict(float)
        doubling = (each._replace(doubles=True) for each in peers if each.ending and not each.dropped)
        for inflection in dict.fromkeys((_Inflection("", False, ""), *peers, *doubling)):
            if stem := inflection.stem_of(form):
                usual = sum(self._count("\n", each) for each in inflection.allomorphs(peers))
                chance = (usual + (not inflection.ending)) * self._allomorph_chance(inflection, stem)
                scores[stem] += chance * (self._stem_chance(stem) + _KNOWN * (case(stem, written) in known))
        return case(max(sorted(scores), key=scores.__getitem__, default=form), written)

    def _stem_chance(self, stem: str) -> float:
        """Of its letters, each given those before it."""
        total, text = 1.0, f"\n{stem}\n"
        for at in range(1, len(text)):
            chance = _NEW_LETTER
            for before in (text[start:at] for start in range(at, max(at - _LETTERS - 1, -1), -1)):
                seen, tried = (
                    self._count(re.escape(each), self._all) for each in (before + text[at], before)
                )
                chance = (seen + _LETTER_PRIOR * chance) / (tried + _LETTER_PRIOR)
            total *= chance
        return total

    def _allomorph_chance(self, inflection: _Inflection, stem: str) -> float:
        own, rivals = self._stems[""].get(inflection, ""), inflection.allomorphs(self._stems[""])
        one, two, inner, three = map(re.escape, (stem[-1:], stem[-2:], stem[-3:-1], stem[-3:]))
        chance = 1 / (len(rivals) + 1) if own else _NEW_ALLOMORPH
        # The inner letters tell too: "look" shows that the last letter of "loop" is not doubled.
        for last in (each + "\n" for each in ("", one, two, inner + ".", three)):
            tried = sum(self._count(last, each) for each in rivals)
            chance = (self._count(last, own) + _PRIOR * chance) / (tried + _PRIOR)
        return chance


def _lines(stems: list[str]) -> str:
    return "".join(stem + "\n" for stem in stems)
