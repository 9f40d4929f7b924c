"""Which endings words take, going by how each is spelt beside its concept: `rolled` is `roll` with -ed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain, takewhile
from math import prod
from operator import eq
from typing import NamedTuple

from grammar.text.letters import Likeness, as_text
from grammar.text.tokeniser import fold

ANY_CLASS = ""
_PLAIN = ("", False)  # no change at the joint
_UNHEARD = 0.05  # the chance of an ending that no known word has
_PRIOR = 4  # what the estimate from less alike stems is worth, in stems
_CLASS_PRIOR = 20  # more, since spelling says little of whether a word is heard in the plural or the past
_PRODUCTIVE = 3  # stems
_ROW = re.compile(r"(.+?) -(\S*)(?: for -(\S+)|( doubling))?")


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


class Ending(NamedTuple):
    """From a stem to a form."""

    added: str = ""
    dropped: str = ""
    doubles: bool = False  # the stem's last letter

    @classmethod
    def between(cls, stem: str, form: str) -> "Ending | None":
        if (change := change_of_ending(form, stem)) is None:
            return None
        added, dropped = change
        doubles = not dropped and len(added) > 1 and added[0] == stem[-1]
        return cls(added[doubles:], dropped, doubles)

    @property
    def joint(self) -> tuple[str, bool]:
        return self.dropped, self.doubles

    def stem_of(self, form: str) -> str | None:
        rest = form.removesuffix(self.added)
        if not form.endswith(self.added) or len(rest) < 2 or (self.doubles and rest[-1] != rest[-2]):
            return None
        return (rest[:-1] if self.doubles else rest) + self.dropped

    def form_of(self, stem: str) -> str | None:
        form = stem.removesuffix(self.dropped) + stem[-1:] * self.doubles + self.added
        return form if self.stem_of(form) == stem else None

    def row(self, word_class: str) -> str:
        """As it stands in `counts endings`."""
        change = f" for -{self.dropped}" if self.dropped else " doubling" * self.doubles
        return f"{word_class} -{self.added}{change}"


def read_row(row: str) -> tuple[str, Ending] | None:
    found = _ROW.fullmatch(row)
    return (found[1], Ending(found[2], found[3] or "", bool(found[4]))) if found else None


class Endings:
    """A stem inflects as those with its last letters do."""

    def __init__(self, words: Iterable[tuple[str, Ending, Iterable[str]]]) -> None:
        """Each stem with one of its endings, and its classes."""
        self._stems: dict[str, dict[Ending, list[str]]] = defaultdict(lambda: defaultdict(list))
        for stem, ending, classes in words:
            for word_class in (ANY_CLASS, *classes):
                self._stems[word_class][ending].append(stem)
        self._families: dict[str, tuple[Ending, ...]] = defaultdict(tuple)  # by their last letter
        for ending in self._stems[ANY_CLASS]:
            self._families[ending.added[-1:]] += (ending,)
        self._text = cache(self._with_endings)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(stem for own in self._stems[ANY_CLASS].values() for stem in own)

    def productive(self) -> Counter[str]:
        """The rows of `counts endings`: with how many stems of a class each ending was heard."""
        counts = {
            ending.row(word_class): len(stems)
            for word_class, own in self._stems.items()
            for ending, stems in own.items()
            if word_class != ANY_CLASS and all(map(str.isalpha, ending.added + ending.dropped))
        }
        return Counter({row: count for row, count in counts.items() if count >= _PRODUCTIVE})

    def stems_of(self, form: str, word_class: str) -> Iterator[tuple[str, float]]:
        """Each stem that the form could have, with the chance that it would be inflected so."""
        heard = self._stems.get(word_class) or self._stems[ANY_CLASS]
        fitting = [each for each in heard if form.endswith(each.added)]
        doubling = (each._replace(doubles=True) for each in fitting if each.added and not each.dropped)
        for ending in dict.fromkeys((Ending(), *fitting, *doubling)):
            if stem := ending.stem_of(form):
                yield stem, self.chance(ending, stem, word_class)

    def forms_of(self, stem: str, word_class: str, endings: Iterable[Ending]) -> dict[str, float]:
        """With their chances. Of allomorphs, which end alike and never share a stem, only the likeliest."""
        chances = {each: self.chance(each, stem, word_class) for each in endings if each.form_of(stem)}
        stems, forms = self._stems[ANY_CLASS], {}
        for ending, chance in chances.items():
            own = set(stems.get(ending, ()))
            likelier = (each for each in chances if chances[each] > chance and _end_alike(each, ending))
            if not any(own.isdisjoint(stems.get(each, ())) for each in likelier):
                forms[ending.form_of(stem) or stem] = chance
        return forms

    def chance(self, ending: Ending, stem: str, word_class: str) -> float:
        """That the stem takes an ending with this last letter, changes so at the joint, and gains just it."""
        word_class = word_class if word_class in self._stems else ANY_CLASS
        family, share, text = self._families[ending.added[-1:]], self.likeness.share, self._text
        some, among = (text(word_class, each) for each in (family, tuple(self._stems[word_class])))
        chance = share(stem, some, among, _UNHEARD, _CLASS_PRIOR)
        if ending.joint == _PLAIN:
            joints = {each.joint for each in family if stem.endswith(each.dropped)} - {_PLAIN}
            chance *= prod(1 - self._changes(stem, each, family) for each in sorted(joints))
        else:
            chance *= self._changes(stem, ending.joint, family)
        own = self._stems[ANY_CLASS].get(ending, ())
        if own and stem[-1] not in (lasts := {each[-1] for each in own}):  # -d has only ever followed an e
            chance *= len(lasts) / len(own)
        alike = tuple(each for each in family if each.joint == ending.joint)
        start = 0.5 if own else _UNHEARD
        return chance * share(stem, text(ANY_CLASS, (ending,)), text(ANY_CLASS, alike), start, _PRIOR)

    def _changes(self, stem: str, joint: tuple[str, bool], family: tuple[Ending, ...]) -> float:
        """A change at the joint is learned from all the endings that bring it: -ed and -ing double alike."""
        heard = self._stems[ANY_CLASS]
        bringing = (each for each in heard if each.joint == joint and len(heard[each]) >= _PRODUCTIVE)
        kin = {self._families[each.added[-1:]] for each in bringing}
        among = tuple(sorted(chain(*kin))) if family in kin else family
        changing = tuple(each for each in among if each.joint == joint)
        some, others = (self._text(ANY_CLASS, each, joint[0]) for each in (changing, among))
        return self.likeness.share(stem, some, others, _UNHEARD, _PRIOR)

    def _with_endings(self, word_class: str, endings: tuple[Ending, ...], tail: str = "") -> str:
        stems = (stem for each in endings for stem in self._stems[word_class].get(each, ()))
        return as_text(stem for stem in stems if stem.endswith(tail))


def _end_alike(one: Ending, other: Ending) -> bool:
    return one.added[-1:] == other.added[-1:]
