"""How a word's form differs from the spelling of its concept: `rolled` is `roll` with -ed."""

import re
from functools import lru_cache
from itertools import product, takewhile
from operator import eq
from typing import NamedTuple

from grammar.text.tokeniser import fold

_KEPT = "_"  # stands for a letter of the stem
_LONGEST_PREFIX, _LONGEST_INSIDE, _LONGEST_SUFFIX = 5, 2, 5  # letters, where a stem's start changes
_LONGEST_WORD = 20
_ROW = re.compile(r"(.+?) -(\S*)(?: for -(\S+)|( doubling))?(?: with (\S+)-(?: for (\S+)-)?)?")


def change_of_ending(form: str, concept: str) -> tuple[str, str] | None:
    """What to take off the form and put on to get the concept, if the two are spelt alike."""
    concept = fold(concept)
    if form == concept:
        return "", ""
    stem = len(list(takewhile(bool, map(eq, form, concept))))
    lost, gained = form[stem:], concept[stem:]
    if stem > 2:  # one word may carry a chain of endings, as "evlerimizden" does
        alike = len(gained) <= 2 and (len(lost) <= 4 or (len(lost) <= 3 * stem and lost.isalpha()))
    else:  # two letters in common are too few to tell "that" from "the", but enough for "cried" and "cry"
        alike = stem == 2 and len(lost) <= 3 and len(gained) <= (len(lost) == 3)
    return (lost, gained) if alike else None


class Affixation(NamedTuple):
    """From a stem to a form. `katab` becomes `yaktubu` with -u, and with `ya__u` for `_a_a` at its start."""

    added: str = ""
    dropped: str = ""
    doubles: bool = False  # the stem's last letter
    start: str = ""  # a prefix, with any change inside the stem
    own_start: str = ""  # that it replaces

    @property
    def joint(self) -> tuple[str, bool]:
        return self.dropped, self.doubles

    @property
    def family(self) -> tuple[str, str]:
        """Allomorphs have the same: -s, -es and -ies."""
        return self.start, self.added[-1:]

    def stem_of(self, form: str) -> str | None:
        rest = _restarted(form.removesuffix(self.added), self.start, self.own_start)
        if not form.endswith(self.added) or len(rest) < 2 or (self.doubles and rest[-1] != rest[-2]):
            return None
        return (rest[:-1] if self.doubles else rest) + self.dropped

    def form_of(self, stem: str) -> str | None:
        rest = _restarted(stem.removesuffix(self.dropped), self.own_start, self.start)
        form = rest + stem[-1:] * self.doubles + self.added
        return form if self.stem_of(form) == stem else None

    def row(self, word_class: str) -> str:
        """As it stands in `counts endings`."""
        end = f" for -{self.dropped}" if self.dropped else " doubling" * self.doubles
        start = f" with {self.start}-" * bool(self.start) + f" for {self.own_start}-" * bool(self.own_start)
        return f"{word_class} -{self.added}{end}{start}"


def read_row(row: str) -> tuple[str, Affixation] | None:
    if not (found := _ROW.fullmatch(row)):
        return None
    word_class, added, dropped, doubles, start, own_start = found.groups("")
    is_sound = start.count(_KEPT) == own_start.count(_KEPT)
    return (word_class, Affixation(added, dropped, bool(doubles), start, own_start)) if is_sound else None


@lru_cache(maxsize=1 << 16)
def inflection_of(form: str, concept: str) -> Affixation | None:
    stem = fold(concept)
    if change := change_of_ending(form, stem):
        added, dropped = change
        doubles = not dropped and len(added) > 1 and added[0] == stem[-1]
        return Affixation(added[doubles:], dropped, doubles)
    if max(len(form), len(stem)) > _LONGEST_WORD or not (form + stem).isalpha():
        return None
    starts = (at for at, letter in enumerate(form[: _LONGEST_PREFIX + 1]) if letter == stem[:1])
    ways = ([("", form[:at]), *_differences(stem[1:], form[at + 1 :])] for at in starts)
    shared = max(reversed(list(ways)), key=len, default=[])
    own_start, start = (_KEPT.join(each[side] for each in shared) for side in (0, 1))
    dropped, added = stem[len(own_start) + 1 :], form[len(start) + 1 :]
    if len(shared) < 3 or len(dropped) > 2 or len(added) > _LONGEST_SUFFIX:
        return None
    while own_start[-1:] == start[-1:] == _KEPT:
        own_start, start = own_start[:-1], start[:-1]
    return Affixation(added, dropped, False, start, own_start)


def affixes_of(form: str, concept: str, letters: int) -> tuple[str, str] | None:
    """Its prefix and the last letters of its ending. A form such as "gave" has neither."""
    if not (found := inflection_of(form, concept)):
        return None
    prefix = found.start.partition(_KEPT)[0]
    return (prefix, found.added[-letters:]) if prefix or found.added or not found.start else None


def _differences(stem: str, form: str) -> list[tuple[str, str]]:
    """What each has before every letter that they share."""
    near = product(range(min(len(stem), _LONGEST_INSIDE + 1)), range(min(len(form), _LONGEST_INSIDE + 1)))
    places = [(0, 0)] if stem[:1] == form[:1] != "" else [(i, j) for i, j in near if stem[i] == form[j]]
    ways = ([(stem[:i], form[:j]), *_differences(stem[i + 1 :], form[j + 1 :])] for i, j in places)
    return max(ways, key=len, default=[])


def _restarted(word: str, old: str, new: str) -> str:
    """Nothing, if it does not start with the old letters."""
    if not old and not new:
        return word
    if len(word) <= len(old) or any(
        each not in (_KEPT, letter) for each, letter in zip(old, word, strict=False)
    ):
        return ""
    kept = (letter for each, letter in zip(old, word, strict=False) if each == _KEPT)
    return "".join(next(kept) if each == _KEPT else each for each in new) + word[len(old) :]
