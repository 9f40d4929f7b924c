"""Which letters are vowels, and what stems look like."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

_END, _START = "\n", "\t"  # of a stem
_ROUNDS = 20
_WIDTH = 3  # letters that are looked at together
_KIND_PRIOR, _LETTER_PRIOR = 4, 20  # what the estimate from fewer letters is worth, in stems
_NEW_LETTER = 0.02  # its chance, if no known word has it


def vowels_of(words: Iterable[str]) -> set[str]:
    """Vowels and consonants alternate, so each letter moves, round by round, away from its neighbours."""
    beside: dict[str, Counter[str]] = defaultdict(Counter)
    for (one, other), count in Counter(pair for word in words for pair in pairwise(word)).items():
        if one != other and (one + other).isalpha():
            beside[one][other] += count
            beside[other][one] += count
    totals = {letter: own.total() for letter, own in beside.items()}
    sides = {letter: float(total == max(totals.values())) for letter, total in totals.items()}
    for _ in range(_ROUNDS):
        sides = {
            letter: side - sum(sides[each] * count for each, count in beside[letter].items()) / totals[letter]
            for letter, side in sides.items()
        }
    return min(({letter for letter in sides if sign * sides[letter] > 0} for sign in (1, -1)), key=len)


def as_text(stems: Iterable[str]) -> str:
    """Each stem backwards on a line. Searching such a text is quicker than tabulating all that it has."""
    return "".join(f"{_END}{stem[::-1]}{_START}" for stem in stems)


class Likeness:
    """Judges a stem by those that end as it does: first in vowels and consonants, then letter for letter."""

    def __init__(self, stems: Iterable[str]) -> None:
        distinct = sorted(set(stems))
        self._vowels = "".join(sorted(vowels_of(distinct)))
        self._count = cache(lambda pattern, text: len(re.findall(pattern, text)))
        letters = as_text(distinct)
        kinds = list(map(cache(self._kind), letters))
        self._runs = Counter[tuple[str, ...]]({(): len(letters)})
        for size in range(_WIDTH + 1):
            for met, this in ((kinds, kinds), (letters, letters), (letters, kinds))[: 3 if size else 2]:
                self._runs.update(zip(*(met[at:] for at in range(size)), this[size:], strict=False))

    def share(self, stem: str, some: str, among: str, chance: float, prior: float) -> float:
        """Of the stems that are like this one, starting from a chance that is worth `prior` stems."""
        last = as_text([stem])[1 : _WIDTH + 1]
        kinds = list(map(self._kind, last))
        spelt = (re.escape(last[:size]) + "".join(kinds[size:]) for size in range(_WIDTH + 1))
        for like in ("", "".join(kinds[:2]), *spelt):
            seen, tried = (self._count(_END + like, each) for each in (some, among))
            chance = (seen + prior * chance) / (tried + prior)
        return chance

    def chance(self, stem: str) -> float:
        """Of its letters from the last: that each is a vowel, a consonant or none, and then which it is."""
        letters, runs = tuple(as_text([stem])), self._runs
        kinds, total = tuple(map(self._kind, letters)), 1.0
        for at in range(1, len(letters)):
            starts = range(at, max(at - _WIDTH, 0) - 1, -1)
            shapes, spellings = ([each[start:at] for start in starts] for each in (kinds, letters))
            kind, letter = 1 / 3, 1.0 if letters[at] == _START else _NEW_LETTER
            for met in (*shapes, *spellings[2:]):
                seen, tried = runs[*met, kinds[at]], runs[met]
                kind = (seen + _KIND_PRIOR * kind) / (tried + _KIND_PRIOR)
            for met in spellings:
                seen, tried = runs[*met, letters[at]], runs[*met, kinds[at]]
                letter = (seen + _LETTER_PRIOR * letter) / (tried + _LETTER_PRIOR)
            total *= kind * letter
        return total

    def _kind(self, letter: str) -> str:
        """As a regular expression."""
        if letter in (_END, _START):
            return f"[{letter}]"
        return f"[{self._vowels}]" if letter in self._vowels else f"[^{self._vowels}{_START}]"
