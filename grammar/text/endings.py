"""Which stems take which endings and prefixes, and so which a new one would take."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from math import prod

from grammar.text.inflections import Affixation, inflection_of
from grammar.text.letters import Likeness, as_text

ANY_CLASS = ""
_PLAIN = ("", False)  # no change at the joint
_UNHEARD = 0.05  # the chance of an ending that no known word has
_PRIOR = 4  # what the estimate from less alike stems is worth, in stems
_CLASS_PRIOR = 60  # more, since spelling says little of whether a word is heard in the plural or the past
_PRODUCTIVE = 3  # stems


class Endings:
    """A stem inflects as those with its last letters do."""

    def __init__(self, words: Sequence[tuple[str, Affixation, Iterable[str]]]) -> None:
        """Each stem with one of its endings, and its classes."""
        self._stems: dict[str, dict[Affixation, list[str]]] = defaultdict(lambda: defaultdict(list))
        starts = Counter(ending.start for _, ending, _ in words)
        # A change that few stems have, as "gave" does, would lead new words astray.
        usual = {"", *(start for start, count in starts.items() if count >= _PRODUCTIVE)}
        for stem, ending, classes in words:
            for word_class in (ANY_CLASS, *classes) if ending.start in usual else ():
                self._stems[word_class][ending].append(stem)
        self._families: dict[tuple[str, str], tuple[Affixation, ...]] = defaultdict(tuple)
        for ending in self._stems[ANY_CLASS]:
            self._families[ending.family] += (ending,)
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
        for ending in dict.fromkeys((Affixation(), *fitting, *doubling)):
            if stem := ending.stem_of(form):
                yield stem, self.chance(ending, stem, word_class)

    def is_form_of(self, stem: str, form: str) -> bool:
        """By an inflection that several stems have."""
        found = inflection_of(form, stem)
        return found is not None and len(self._stems[ANY_CLASS].get(found, ())) >= _PRODUCTIVE

    def forms_of(self, stem: str, word_class: str, endings: Iterable[Affixation]) -> dict[str, float]:
        """With their chances. Of allomorphs, which end alike and never share a stem, only the likeliest."""
        chances = {each: self.chance(each, stem, word_class) for each in endings if each.form_of(stem)}
        stems, forms = self._stems[ANY_CLASS], {}
        for ending, chance in chances.items():
            own = set(stems.get(ending, ()))
            likelier = (each for each in chances if chances[each] > chance and each.family == ending.family)
            if not any(own.isdisjoint(stems.get(each, ())) for each in likelier):
                forms[ending.form_of(stem) or stem] = chance
        return forms

    def chance(self, ending: Affixation, stem: str, word_class: str) -> float:
        """That the stem takes an ending with this last letter, changes so at the joint, and gains just it."""
        word_class = word_class if word_class in self._stems else ANY_CLASS
        family, share, text = self._families[ending.family], self.likeness.share, self._text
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

    def _changes(self, stem: str, joint: tuple[str, bool], family: tuple[Affixation, ...]) -> float:
        """A change at the joint is learned from all the endings that bring it: -ed and -ing double alike."""
        heard = self._stems[ANY_CLASS]
        bringing = (each for each in heard if each.joint == joint and len(heard[each]) >= _PRODUCTIVE)
        kin = {self._families[each.family] for each in bringing}
        among = tuple(sorted(chain(*kin))) if family in kin else family
        changing = tuple(each for each in among if each.joint == joint)
        some, others = (self._text(ANY_CLASS, each, joint[0]) for each in (changing, among))
        return self.likeness.share(stem, some, others, _UNHEARD, _PRIOR)

    def _with_endings(self, word_class: str, endings: tuple[Affixation, ...], tail: str = "") -> str:
        stems = (stem for each in endings for stem in self._stems[word_class].get(each, ()))
        return as_text(stem for stem in stems if stem.endswith(tail))
