"""Words made of a stem and affixes. No paradigm is ever listed: a word is built when it is heard or wanted.

To take a word apart, find the stems and affixes that its letters might stand for, and keep the
combinations that are spelt just as it is.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import islice, product
from operator import ne

from grammar.compiling.entries import Entry, Morphemes, Slot
from grammar.compiling.inheritance import make_entries
from grammar.model.definitions import Constituent, Filler, Grammar, Inflection
from grammar.model.feature_structures import Structure
from grammar.model.hierarchy import Rule, as_rules, lineage
from grammar.model.ontology import Ontology
from grammar.morphology.alternations import Alternations
from grammar.morphology.derivation import derived
from grammar.morphology.inflection import affix_sides, inflect

LONGEST_WORD = 100  # letters; a longer token is not taken apart
SHORTEST_GUESS = 2  # letters of an unknown stem
_MOST_COMPARED = 2000  # forms of one stem, in looking for the one that was meant

Affixes = tuple[Entry, ...]  # from the stem outwards

_NOTHING = Filler(constructions=("",))
_NO_PLACE = Slot("", Constituent("", _NOTHING, optional=True), (_NOTHING,))


class Morphology:
    def __init__(self, grammar: Grammar, ontology: Ontology) -> None:
        self._ontology = ontology
        self._alternations = Alternations(grammar)
        # By underlying form. An irregular form is filed as a stem, since further affixes may follow it.
        self._stems: dict[str, list[Entry]] = defaultdict(list)
        self._affixes: dict[Entry, tuple[str, str]] = {}  # each with its prefix and its suffix
        self._beginnings = {""}  # of all those forms
        self._is_stale = False
        known = grammar.constructions
        families = (known[up] for name, each in known.items() if each.is_affix for up in lineage(name, known))
        self._derived_from = {
            name for each in families for stem in each.constituents for name in stem.filler.constructions
        }
        self._deriving: list[Entry] = []
        self._fillers = cache(self._fitting)
        self._join = lru_cache(maxsize=1 << 14)(self._joined)
        self._words = lru_cache(maxsize=1 << 14)(self._analyse)

    def as_stem(self, entry: Entry) -> Entry:
        """A word that has no inflection is still a stem, if some affix derives words from it."""
        is_word = isinstance(entry.form, tuple) and not entry.is_affix and not entry.affixes
        is_base = is_word and not self._derived_from.isdisjoint(entry.kinds)
        return replace(entry, affixes=(_NO_PLACE,)) if is_base else entry

    def add(self, entry: Entry) -> None:
        """A stem or an affix."""
        self._is_stale = True
        forms: Iterable[str]
        if entry.is_affix:
            prefix, suffix = map(self._alternations.underlying, affix_sides(entry.form))
            forms = self._affixes[entry] = (prefix, suffix)
            self._deriving += [entry] * bool(entry.slots)
        else:
            for form in (forms := self._bases(entry)):
                self._stems[form].append(entry)
        self._beginnings.update(form[:end] for form in forms for end in range(1, len(form) + 1))

    def remove(self, entry: Entry) -> None:
        self._is_stale = True
        if entry.is_affix:
            del self._affixes[entry]
            self._deriving = [each for each in self._deriving if each is not entry]
        else:
            for form in self._bases(entry):
                self._stems[form].remove(entry)

    def words(self, heard: str) -> list[Entry]:
        """Those that end in this folded token. Only the last token of "ice cream" takes affixes."""
        self._refresh()
        return self._words(heard) if self._stems else []

    def paradigm(self, stem: Entry, is_wanted: Callable[[Entry], bool] = bool) -> Iterator[Entry]:
        """The words that the stem makes with the wanted affixes."""
        self._refresh()
        return filter(None, (self._join(stem, affixes) for affixes in self._combinations(stem, is_wanted)))

    def guesses(self, heard: str, pattern: Entry) -> Iterator[Entry]:
        """The words that it could be, with a new stem that takes the affixes which the pattern does."""
        self._refresh()
        token = self._token(heard)
        for start, end in product(self._starts(heard), range(len(heard) + 1)):
            for affixes in self._around(token, pattern.affixes, start, end):
                for text in sorted(self._alternations.undo_ending(heard[start:end])):
                    stem = replace(pattern, form=(text,))
                    is_right = len(text) >= SHORTEST_GUESS and self._spelling(stem, affixes) == heard
                    if is_right and (word := self._joined(stem, affixes)):
                        yield word

    def meant(self, heard: str) -> Entry | None:
        """For a token that is no word: one with the same stem and affixes, or with one other letter."""
        self._refresh()
        candidates = list(self._candidates(heard))
        for stem in dict.fromkeys(stem for stem, _, _ in self._stems_in(self._token(heard))):
            for affixes in islice(self._combinations(stem, bool), _MOST_COMPARED):
                spelt = self._spelling(stem, affixes)
                if len(spelt) == len(heard) and sum(map(ne, spelt, heard)) == 1:
                    candidates.append((stem, affixes))
        candidates.sort(key=lambda each: _distance(self._spelling(*each), heard))
        return next(filter(None, (self._join(*each) for each in candidates)), None)

    def _refresh(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self._fillers.cache_clear()
            self._words.cache_clear()

    def _bases(self, stem: Entry) -> set[str]:
        text = _text(stem)
        forms = (text, *filter(None, (inflect(text, each) for each in stem.irregular)))
        return {self._alternations.underlying(form.rpartition(" ")[2]) for form in forms}

    def _fitting(self, slot: Slot) -> list[Entry]:
        return [affix for affix in self._affixes if slot.takes(affix.kinds) and not affix.slots]

    def _derivations(self, stem: Entry, used: Affixes) -> list[Entry]:
        """Each applies once in a word, or two that are not heard could go round for ever."""
        return [each for each in self._deriving if each.slots[0].takes(stem.kinds) and each not in used]

    def _combinations(
        self, stem: Entry, is_wanted: Callable[[Entry], bool], used: Affixes = ()
    ) -> Iterator[Affixes]:
        choices = (
            [*[None] * slot.declared.optional, *filter(is_wanted, self._fillers(slot))]
            for slot in stem.affixes
        )
        yield from ((*used, *filter(None, chosen)) for chosen in product(*choices))
        for affix in filter(is_wanted, self._derivations(stem, used)):
            yield from self._combinations(derived(stem, affix), is_wanted, (*used, affix))

    def _analyse(self, heard: str) -> list[Entry]:
        right = (each for each in self._candidates(heard) if self._spelling(*each) == heard)
        return [word for each in right if (word := self._join(*each))]

    def _token(self, heard: str) -> "_Segmenter":
        return _Segmenter(heard, self._alternations, self._beginnings)

    def _starts(self, heard: str) -> range:
        has_prefixes = any(prefix for prefix, _ in self._affixes.values())
        return range(0 if len(heard) > LONGEST_WORD else len(heard) if has_prefixes else 1)

    def _stems_in(self, token: "_Segmenter") -> Iterator[tuple[Entry, int, int]]:
        for start in self._starts(token.heard):
            for form, ends in sorted(token.forms_at(start).items()):
                yield from ((stem, start, end) for stem in self._stems.get(form, ()) for end in ends)

    def _candidates(self, heard: str) -> Iterable[tuple[Entry, Affixes]]:
        token = self._token(heard)
        return dict.fromkeys(
            (stem, affixes)
            for stem, start, end in self._stems_in(token)
            for affixes in self._outside(token, stem, start, end)
        )

    def _outside(
        self, token: "_Segmenter", stem: Entry, start: int, end: int, used: Affixes = ()
    ) -> Iterator[Affixes]:
        """Those that derive a new stem come first, and then the last stem's own."""
        yield from ((*used, *rest) for rest in self._around(token, stem.affixes, start, end, stem))
        for affix in self._derivations(stem, used):
            for span in self._spans(token, affix, start, end, stem):
                yield from self._outside(token, derived(stem, affix), *span, (*used, affix))

    def _spans(
        self, token: "_Segmenter", affix: Entry, start: int, end: int, stem: Entry | None
    ) -> list[tuple[int, int]]:
        """How far the word might reach with one more affix, which may be part of an irregular `stem`."""
        prefix, suffix = self._affixes[affix]
        spans = set(product(token.starts(prefix, start), token.forms_at(end).get(suffix, ())))
        return sorted(spans | {(start, end)} if stem and _irregular(stem, affix) else spans)

    def _around(
        self, token: "_Segmenter", slots: tuple[Slot, ...], start: int, end: int, stem: Entry | None = None
    ) -> Iterator[Affixes]:
        """The affixes that might make up the rest of the token."""
        if not slots:
            yield from [()] * (start == 0 and end == len(token.heard))
            return
        if slots[0].declared.optional:
            yield from self._around(token, slots[1:], start, end, stem)
        for affix in self._fillers(slots[0]):
            for span in self._spans(token, affix, start, end, stem):
                yield from ((affix, *rest) for rest in self._around(token, slots[1:], *span, stem))

    def _layout(self, stem: Entry, affixes: Affixes) -> tuple[list[str], str, list[str], list[Rule]]:
        """The prefixes, the stem as it is written, the suffixes, and what an irregular form adds."""
        prefixes: list[str] = []
        suffixes: list[str] = []
        base, added, is_bare = _text(stem), [], True
        for affix in affixes:
            prefix, suffix = self._affixes[affix]
            irregular = _irregular(stem, affix) if is_bare else None
            if irregular and (respelt := inflect(base, irregular)) is not None:
                base, is_bare = respelt, False
                added = as_rules(stem.name, "inflection", irregular.constraints)
            elif prefix or suffix or affix.slots:
                prefixes, suffixes = [prefix, *prefixes], [*suffixes, suffix]
                is_bare &= bool(
                    affix.head and not suffix
                )  # a prefix that keeps the class keeps its irregular forms
        return list(filter(None, prefixes)), base, list(filter(None, suffixes)), added

    def _segments(self, stem: Entry, affixes: Affixes) -> list[str]:
        """None at all, if the stem lacks this form."""
        prefixes, base, suffixes, _ = self._layout(stem, affixes)
        morphemes = [*prefixes, self._alternations.underlying(base.rpartition(" ")[2]), *suffixes]
        kinds = stem.kinds.union(*(affix.kinds for affix in affixes))
        return self._alternations.spell(morphemes, kinds) if base else []

    def _spelling(self, stem: Entry, affixes: Affixes) -> str:
        return "".join(self._segments(stem, affixes))

    def _joined(self, stem: Entry, affixes: Affixes) -> Entry | None:
        """None if there is no such form, or if what its parts say cannot hold together."""
        assert isinstance(stem.form, tuple)
        _, base, _, added = self._layout(stem, affixes)
        last = reduce(derived, (affix for affix in affixes if affix.slots), stem)
        endings = [affix for affix in affixes if not affix.slots]
        rules = (*last.rules, *(rule for affix in endings for rule in affix.rules), *added)
        structure = Structure(self._ontology)
        structure.impose_all(rule for rule in rules if not rule.breakable(False))
        segments = list(filter(None, self._segments(stem, affixes)))
        if not segments or not all(map(structure.certain, structure.clashes())):
            return None
        before, space, written = base.rpartition(" ")
        segments[0] = before + space + _with_capitals(segments[0], written)
        return replace(
            last,
            key="+".join([stem.key, *(affix.key for affix in affixes)]),
            kinds=last.kinds.union(*(affix.kinds for affix in endings)),
            classes=tuple(dict.fromkeys(name for each in (last, *endings) for name in each.classes)),
            form=("".join(segments), *stem.form[1:]),
            rules=rules,
            price=stem.price + sum(affix.price for affix in affixes),
            affixes=(),
            morphemes=Morphemes(stem, affixes, tuple(segments)),
        )


def affixes_of(grammar: Grammar) -> Morphology:
    """Enough to build the words of any stem."""
    morphology = Morphology(grammar, Ontology(grammar))
    for affix in (each for each in grammar.constructions.values() if each.is_affix):
        for entry in make_entries(affix, grammar):
            morphology.add(entry)
    return morphology


class _Segmenter:
    """The stems and affixes that its letters might stand for, found once for each position."""

    def __init__(self, heard: str, alternations: Alternations, beginnings: set[str]) -> None:
        self.heard = heard
        self._alternations, self._beginnings = alternations, beginnings
        self._found: dict[int, dict[str, list[int]]] = {}

    def forms_at(self, start: int) -> dict[str, list[int]]:
        """Each with the places where it might end."""
        if start not in self._found:
            found = self._found[start] = defaultdict(list)
            for form, end in sorted(
                self._alternations.undo(self.heard, start, self._beginnings.__contains__)
            ):
                found[form].append(end)
        return self._found[start]

    def starts(self, form: str, end: int) -> list[int]:
        earlier = range(end + 1) if form else [end]
        return [start for start in earlier if not form or end in self.forms_at(start).get(form, ())]


def _text(stem: Entry) -> str:
    assert isinstance(stem.form, tuple)
    return stem.form[0].strip()


def _irregular(stem: Entry, affix: Entry) -> Inflection | None:
    """The word's own line comes last, after those that it inherits."""
    return next((each for each in reversed(stem.irregular) if each.name in affix.kinds), None)


def _with_capitals(spelt: str, written: str) -> str:
    if spelt == written.lower():
        return written
    return spelt[:1].upper() + spelt[1:] if written[:1].isupper() else spelt


def _distance(spelt: str, heard: str) -> int:
    return sum(map(ne, spelt, heard)) + abs(len(spelt) - len(heard))
