"""The baseline speaker. It has a word for each concept, and puts those words in their likeliest order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from grammar.model.graph import Graph
from grammar.text.tokeniser import Tokeniser, fold
from learner.constructions.alignment.aligner import is_spelt_like

_EDGE = ""  # of an utterance
_NAMING = 0.6  # of a form's utterances have the thing, if it is a word for that
_BEAM = 200  # orders, which is all of them for five words


class Said(NamedTuple):
    """An utterance without its punctuation, and the concepts and constants of its meaning."""

    forms: tuple[str, ...]
    things: tuple[str, ...]


def forms_of(text: str, tokeniser: Tokeniser) -> tuple[str, ...]:
    return tuple(token.form for token in tokeniser.tokenise(text).tokens if not token.is_punctuation)


def things_of(meaning: Graph) -> tuple[str, ...]:
    return (*meaning.concepts, *(edge.target for edge in meaning.edges if isinstance(edge.target, str)))


class Bigrams:
    def __init__(self, heard: Iterable[Said]) -> None:
        self.after: dict[str, Counter[str]] = defaultdict(Counter)
        self._met: dict[str, Counter[str]] = defaultdict(Counter)  # the forms that each thing came with
        self._forms, self._things = Counter[str](), Counter[str]()  # in how many utterances
        for forms, things in heard:
            for left, right in pairwise((_EDGE, *forms, _EDGE)):
                self.after[left][right] += 1
            self._forms.update(distinct := list(dict.fromkeys(forms)))
            for thing in set(things):
                self._things[thing] += 1
                self._met[thing].update(distinct)
        self._totals = Counter({form: following.total() for form, following in self.after.items()})
        self._tokens = self._totals.total()

    def names(self, form: str, thing: str) -> bool:
        return is_spelt_like(form, thing) or self._met[thing][form] > _NAMING * self._forms[form]

    def in_order(self, forms: Sequence[str], things: Sequence[str]) -> list[str]:
        """The things that these words name, in the order of their first mentions."""
        named = ([thing for thing in things if self.names(form, thing)] for form in forms)
        best = (
            max((self._dice(form, thing), thing) for thing in some)[1]
            for form, some in zip(forms, named, strict=True)
            if some
        )
        return list(dict.fromkeys(best))

    def say(self, things: Sequence[str]) -> tuple[str, ...]:
        words = sorted(map(self._word, things))
        beam: list[tuple[float, tuple[str, ...]]] = [(0, (_EDGE,))]
        for _ in words:
            longer = (
                (bits + self._surprise(said[-1], word), (*said, word))
                for bits, said in beam
                for word in Counter(words) - Counter(said)
            )
            beam = sorted(longer)[:_BEAM]
        return min((bits + self._surprise(said[-1], _EDGE), said) for bits, said in beam)[1][1:]

    def _word(self, thing: str) -> str:
        """As blick does, it coins one for a concept that it has not met."""
        return max(self._met[thing], key=lambda form: self._dice(form, thing), default=fold(thing))

    def _dice(self, form: str, thing: str) -> float:
        return self._met[thing][form] / (self._forms[form] + self._things[thing] + 1)

    def _surprise(self, left: str, right: str) -> float:
        """With Witten and Bell's smoothing."""
        alone = (self._totals[right] + 1) / (self._tokens + len(self._totals) + 1)
        kinds = len(self.after[left]) or 1
        return -log((self.after[left][right] + kinds * alone) / (self._totals[left] + kinds))
