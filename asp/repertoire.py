"""A grammar made ready for analysis: entries indexed by the forms that cue them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from asp.constraints.layers import Layering
from asp.costs.statistics import Statistics
from grammar.compiling.collector import in_bulk
from grammar.compiling.empty_phrases import EmptyPhrases
from grammar.compiling.entries import Entry, Slot
from grammar.compiling.inheritance import Heritages, make_entries
from grammar.model.definitions import Constituent, Construction, Grammar, OpenClass
from grammar.model.ontology import Ontology
from grammar.model.usage import SKIPPED
from grammar.morphology.building import Morphology
from grammar.text.spelling import Speller
from grammar.text.tokeniser import Tokeniser, bare

Spelling = tuple[str, ...]  # folded tokens
Cue = str | OpenClass | tuple[str, str] | None  # a form, an open class, ("word", name), or always
_Derived = TypeVar("_Derived")
_PUNCTUATED = re.compile(r"[^\W\d][-'.:,/& ]+\w")


class Repertoire:
    """Change the grammar's constructions only through `add` and `remove`, which keep the indexes in step."""

    @in_bulk()
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.ontology = Ontology(grammar)
        self.tokeniser = Tokeniser(grammar.clitics)
        self.spelling = cache(self.tokeniser.forms)
        self.entries: dict[str, list[Entry]] = {}
        self.affixes: dict[str, list[Entry]] = {}  # an affix is no word, and so has no `entries`
        self.mentioned: Counter[str] = Counter()  # forms that some word or literal contains
        self.asked_for: Counter[str] = Counter()  # constructions, concepts and classes that some slot names
        self.in_idioms: Counter[str] = Counter()  # constructions that some idiomatic slot names
        self.abstract_in_class: dict[str, list[str]] = defaultdict(list)
        self.words: dict[Cue, list[Entry]] = defaultdict(list)
        self.punctuated: dict[str, list[Entry]] = defaultdict(list)  # such as "St. Ives", by their letters
        self.phrases: dict[Cue, list[Entry]] = defaultdict(list)
        self.loose: dict[Cue, list[Entry]] = defaultdict(list)
        self.morphology = Morphology(grammar, self.ontology)  # has the stems and affixes, which `words` lacks
        self.layering = Layering(self.ontology)
        self._derived: dict[Callable[[Repertoire], Any], Any] = {}
        self._skipped_words = ((0, 0), 0)
        self._cues: dict[Entry, list[Cue]] = {}
        written = (each for each in grammar.constructions.values() if each.since is None)
        self._parents = Counter(parent for each in written for parent in each.parents)
        heritages: Heritages = {}
        made = [(each, self._entries_of(each, heritages)) for each in grammar.constructions.values()]
        self.empty_phrases = EmptyPhrases(entry for _, entries in made for entry in entries)
        for construction, entries in made:
            self._index(construction, entries)
        self.statistics = Statistics(grammar.usage, list(self._cues))

    @property
    def root(self) -> Slot | None:
        filler = self.grammar.root
        return Slot("root", Constituent("root", filler), (filler,)) if filler else None

    @property
    def speller(self) -> Speller:
        return self.derived(_speller)

    def derived(self, make: Callable[["Repertoire"], _Derived]) -> _Derived:
        """Something that is slow to work out from the grammar, and is kept until the grammar changes."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return cast(_Derived, self._derived[make])

    def outdate(self) -> None:
        self._derived.clear()

    def knows(self, form: str) -> bool:
        """Whether some word or literal has the form, with or without affixes."""
        return bool(self.mentioned[form] or self.morphology.words(form))

    def skipped_words(self) -> int:
        """How many forms have been skipped although they have an entry."""
        skipped = self.grammar.usage.tables.get(SKIPPED) or Counter[str]()
        if self._skipped_words[0] != (sizes := (len(skipped), len(self.entries))):
            self._skipped_words = (sizes, sum(bool(self.words.get(form)) for form in skipped))
        return self._skipped_words[1]

    @property
    def has_links(self) -> bool:
        """Whether it has cues or loose constructions, and so links to weigh."""
        return bool(self.grammar.usage.cues) or any(self.loose.values())

    def is_referred_to(self, name: str) -> bool:
        in_root = self.grammar.root is not None and name in self.grammar.root.constructions
        return bool(self.asked_for[name] or self._parents[name] or in_root)

    def is_learned(self, entry: Entry) -> bool:
        construction = self.grammar.constructions.get(entry.name)
        return construction is not None and construction.since is not None

    def add(self, construction: Construction) -> None:
        """Add a construction, or replace the one of the same name and keep its counts."""
        with self.statistics.changing(construction.name):
            self._unindex(construction.name)
            self.grammar.constructions[construction.name] = construction
            for entry in self._index(construction, self._entries_of(construction)):
                self.statistics.describe(entry)

    def remove(self, name: str) -> None:
        """Remove a construction with all of its counts."""
        self.statistics.forget(name)
        self._unindex(name)
        del self.grammar.constructions[name]

    def _entries_of(self, construction: Construction, heritages: Heritages | None = None) -> list[Entry]:
        entries = [] if construction.abstract else make_entries(construction, self.grammar, heritages)
        return list(map(self.morphology.as_stem, entries))

    def _index(self, construction: Construction, entries: list[Entry]) -> list[Entry]:
        """Returns the entries, with their variants."""
        if not construction.forms:
            entries += [variant for entry in entries for variant in self.empty_phrases.variants(entry)]
        self.entries[construction.name] = [] if construction.is_affix else entries
        if construction.is_affix:
            self.affixes[construction.name] = entries
        for word_class in construction.classes if construction.abstract else ():
            self.abstract_in_class[word_class].append(construction.name)
        for entry in entries:
            if is_morpheme := _is_morpheme(entry):
                self.morphology.add(entry)
            self._cues[entry] = [] if is_morpheme else self._choose_cues(entry)
            for cue in self._cues[entry]:
                self._index_for(entry)[cue].append(entry)
            self._tally(entry, 1)
        return entries

    def _unindex(self, name: str) -> None:
        for entry in (*self.entries.pop(name, ()), *self.affixes.pop(name, ())):
            if _is_morpheme(entry):
                self.morphology.remove(entry)
            for cue in self._cues.pop(entry):
                self._index_for(entry)[cue].remove(entry)
            self._tally(entry, -1)

    def _index_for(self, entry: Entry) -> dict[Cue, list[Entry]]:
        return self.words if entry.form else self.loose if entry.loose else self.phrases

    def _tally(self, entry: Entry, change: int) -> None:
        self.outdate()
        for text in entry.form if isinstance(entry.form, tuple) and not entry.is_affix else ():
            _count(self.mentioned, self.spelling(text), change)
        if (
            isinstance(entry.form, tuple)
            and entry.means
            and not entry.form[1:]
            and not _is_morpheme(entry)
            and _PUNCTUATED.search(entry.form[0])
        ):
            alike = self.punctuated[bare(entry.form[0])]
            (alike.append if change > 0 else alike.remove)(entry)
        for slot in entry.slots:
            for text in slot.literals:
                _count(self.mentioned, self.spelling(text), change)
            for filler in slot.fillers:
                _count(self.asked_for, filler.constructions + filler.meanings + filler.classes, change)
            if slot.declared.idiomatic:
                _count(self.in_idioms, slot.declared.filler.constructions, change)

    def _choose_cues(self, entry: Entry) -> list[Cue]:
        """An entry is looked at only if one of its cues is in the utterance."""
        if entry.form:
            return [entry.form if isinstance(entry.form, OpenClass) else self.spelling(entry.form[0])[0]]
        required = [slot for slot in entry.slots if slot.required]
        for filler in (filler for slot in required for filler in slot.fillers):
            if filler.constructions and all(map(self.is_plain_word, filler.constructions)):
                return [("word", name) for name in set(filler.constructions)]
        for slot in required:
            if slot.literals:
                return list({self.spelling(literal)[0] for literal in slot.literals})
        return [None]

    def is_plain_word(self, name: str) -> bool:
        word = self.grammar.constructions.get(name)
        return bool(word and word.forms and not word.is_affix and not self._parents[name])


def _is_morpheme(entry: Entry) -> bool:
    return entry.is_affix or (bool(entry.affixes) and isinstance(entry.form, tuple))


def _count(counts: Counter[str], names: tuple[str, ...], change: int) -> None:
    for name in names:
        counts[name] = counts.get(name, 0) + change


def _speller(repertoire: Repertoire) -> Speller:
    words = (entry for entries in repertoire.entries.values() for entry in entries)
    return Speller(
        (each.form[0], each.means[-1], each.classes)
        for each in words
        if isinstance(each.form, tuple) and each.means
    )
