"""What a word that no entry lists probably means, judged by its spelling."""

import json
import re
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
    lambda concept, _: concept.capitalize(),
    lambda concept, _: concept.upper(),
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
    stem = len(list(takewhile(bool, map(eq, form, concept))))
    lost, gained = form[stem:], concept[stem:]
    # Two letters in common are too few to tell "that" from "the", but enough for "cried" and "cry".
    most_gained = 1 if stem > 2 or len(lost) == 3 else 0
    alike = form == concept or (stem >= 2 and len(lost) <= min(4, stem + 1) and len(gained) <= most_gained)
    return (lost, gained) if alike else None


class Speller:
    """Learns from known words how a spelling becomes a concept: `rolled` is `roll`, and `ball` is `Ball`."""

    def __init__(self) -> None:
        self._changes: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        self._cases: dict[bool | None, Counter[int]] = defaultdict(Counter)

    def observe(self, written: str, concept: str, classes: Iterable[str]) -> None:
        form = fold(written)
        change = change_of_ending(form, concept)
        if change is None:
            return
        for word_class in ("", *classes):
            for length in range(len(change[0]), min(len(form), _LONGEST_ENDING) + 1):
                self._changes[word_class, form[len(form) - length :]][change] += 1
        for capital in (None, written != form):
            self._cases[capital].update(
                number for number, case in enumerate(_CASES) if case(fold(concept), written) == concept
            )

    def concept(self, token: Token, word_class: str, known: Container[str]) -> str:
        """Follow the known words that end most like this one, but prefer a concept that is known."""
        form, written = token.form, token.written
        cases = self._cases.get(written != form) or self._cases.get(None)
        case = _CASES[min(cases, key=lambda number: (-cases[number], number))] if cases else _CASES[1]
        peers = word_class if (word_class, "") in self._changes else ""
        scores: dict[str, float] = defaultdict(float)
        for length in range(min(len(form) - 1, _LONGEST_ENDING) + 1):
            changes = self._changes.get((peers, form[len(form) - length :]), Counter())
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
