"""What a word that no entry lists probably means, judged by its spelling."""

import json
import re
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from itertools import takewhile
from operator import eq

from grammar.constraints import Constant
from grammar.model import OpenClass
from grammar.tokeniser import fold
from grammar.utterance import Token

_NUMBER = re.compile(r"\d+([.,]\d+)*")
_IDENTIFIER = re.compile(r"(?=.*[\d_])(?=.*[^\W\d_]).*")  # letters with digits or underscores: b12, R2-D2
_LONGEST_ENDING = 5
_KNOWN = 8  # how much likelier a concept is for being known already
# Ways to write a concept, given the word as it was written. The first is for names such as McCoy.
_CASES: tuple[Callable[[str, str], str], ...] = (
    lambda concept, written: written if fold(written) == concept else concept,
    lambda concept, _: concept.lower(),
    lambda concept, written: ("İ" + concept[1:] if written[0] == "İ" else concept).capitalize(),
    lambda concept, written: (concept.replace("i", "İ") if "İ" in written else concept).upper(),
)


def open_class(token: Token) -> OpenClass | None:
    if token.form.isalpha():
        return None
    if _NUMBER.fullmatch(token.form):
        return OpenClass.NUMBER
    return OpenClass.IDENTIFIER if _IDENTIFIER.fullmatch(token.form) else None


def as_constant(token: Token) -> Constant:
    is_number = open_class(token) is OpenClass.NUMBER
    return Constant(token.written if is_number else json.dumps(token.written, ensure_ascii=False))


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


class Speller:
    """Learns from known words how a spelling becomes a concept: `rolled` is `roll`, and `ball` is `Ball`."""

    def __init__(self) -> None:
        # By class and change, the words spelt backwards: once sorted, those with one ending stand together.
        self._words: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
        self._counted: dict[tuple[str, str], Counter[tuple[str, str]]] = {}
        self._is_settled = True
        self._cases: dict[bool | None, Counter[int]] = defaultdict(Counter)

    def observe(self, written: str, concept: str, classes: Iterable[str]) -> None:
        form = fold(written)
        change = change_of_ending(form, concept)
        if change is None:
            return
        lost, gained = change
        if lost and not gained and form.endswith(lost[0] + lost):  # only a doubled letter is halved
            change = lost[0] + lost, lost[0]
        self._is_settled = False
        backwards, folded = form[::-1], fold(concept)
        for word_class in ("", *classes):
            self._words[word_class][change].append(backwards)
        for number, case in enumerate(_CASES):
            if case(folded, written) == concept:
                self._cases[None][number] += 1
                self._cases[written != form][number] += 1

    def settle(self) -> None:
        """Get ready to guess. The first guess does so if need be."""
        if not self._is_settled:
            self._is_settled, self._counted = True, {}
            for words in (words for by_change in self._words.values() for words in by_change.values()):
                words.sort()

    def _changes(self, word_class: str, ending: str) -> Counter[tuple[str, str]]:
        """How often each change is made to the words of a class that have this ending."""
        self.settle()
        if (word_class, ending) not in self._counted:
            first, last = ending[::-1], ending[::-1] + chr(sys.maxunicode)
            counts = {
                change: bisect_left(words, last) - bisect_left(words, first)
                for change, words in self._words.get(word_class, {}).items()
                if ending.endswith(change[0])
            }
            self._counted[word_class, ending] = +Counter(counts)
        return self._counted[word_class, ending]

    def concept(self, token: Token, word_class: str, known: Container[str]) -> str:
        """Follow the known words that end most like this one, but prefer a concept that is known."""
        form, written = token.form, token.written
        cases = self._cases.get(written != form) or self._cases.get(None)
        case = _CASES[min(cases, key=lambda number: (-cases[number], number))] if cases else _CASES[1]
        peers = word_class if self._changes(word_class, "") else ""
        scores: dict[str, float] = defaultdict(float)
        for length in range(min(len(form) - 1, _LONGEST_ENDING) + 1):
            changes = self._changes(peers, form[len(form) - length :])
            # The empty ending counts only unchanged words, so it is given less say than any other.
            say = changes.total() / (changes.total() + 2) if length else 0.1
            for concept in scores:
                scores[concept] *= 1 - say
            for (lost, gained), count in changes.items():
                stem = form.removesuffix(lost) + gained
                # An ending may double the letter before it.
                if lost and stem[-1:] == stem[-2:-1] and case(stem, written) not in known:
                    stem = stem[:-1] if case(stem[:-1], written) in known else stem
                scores[case(stem, written)] += say * count / changes.total()
        weighed = {concept: score * (_KNOWN if concept in known else 1) for concept, score in scores.items()}
        return max(sorted(weighed), key=weighed.__getitem__, default=case(form, written))
