"""All that the learner knows, and the few ways in which its operators may change that."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from unicodedata import normalize

from asp.analyser import Analyser
from asp.linking.bonds import CONSTANT
from grammar.model.definitions import LABELS, Concept, Construction, Filler, Grammar
from grammar.model.hierarchy import lineage
from learner.constructions.knowledge.memory import Episode, Memory, Parse, Use
from learner.constructions.knowledge.patterns import Pattern, Reach, Shape, pattern_of, unused_name

POOL_SIZE = 500


@dataclass(frozen=True)
class Event:
    """One change to the grammar."""

    heard: int  # pairs so far, with those that the starting grammar was learned from
    operator: str  # word, hypothesis, merge, composition, entrenchment, displacement, forgetting, ...
    name: str
    sources: tuple[str, ...] = ()
    saving: float | None = None  # the fall in description length, in bits
    improvement: int | None = None  # the fall in the cost of the analysis that a hypothesis was made for
    note: str = ""

    def __str__(self) -> str:
        sources = f" from {' + '.join(self.sources)}" if self.sources else ""
        saving = "" if self.saving is None else f", saving {self.saving:.1f} bits"
        improvement = "" if self.improvement is None else f", lowering the cost by {self.improvement}"
        note = self.note and f" {self.note}"
        return f"pair {self.heard}: {self.operator} {self.name}{note}{sources}{saving}{improvement}"


class Knowledge:
    def __init__(self, grammar: Grammar, without: frozenset[str] = frozenset()) -> None:
        self.grammar = grammar
        self.without = without  # the operators that are switched off
        self.analyser = Analyser(grammar)
        self.repertoire = self.analyser.repertoire
        self.statistics = self.repertoire.statistics
        self.memory = Memory(self.statistics)
        self.patterns: dict[str, Pattern] = {}
        self.by_shape: dict[Shape, list[str]] = defaultdict(list)
        self.potential: dict[Pattern, int] = {}  # held back, with the improvement that each has shown so far
        self.forgotten: set[Pattern] = set()  # only a new pair may bring one of these back
        self.entrenched: dict[Pattern, int] = {}  # item-based ones under a general one, with their dates
        self.members: Counter[str] = Counter()  # words in each class
        self.events: list[Event] = []
        self.changes = 0  # to the patterns, so that what was worked out from them can be dropped
        written = [each for each in grammar.constructions.values() if each.since is None]
        # Never forgotten: what a person wrote or named, and whatever that is merged into.
        self.kept = {name for each in written for name in (each.name, *each.parents)}
        self.kept.update(
            name for each in written for slot in each.constituents for name in slot.filler.constructions
        )
        for name, construction in sorted(grammar.constructions.items()):
            self.members.update(construction.classes if construction.forms else ())
            entries = self.repertoire.entries[name]
            is_tied = construction.since is None and construction.parents
            is_named = self.repertoire.is_referred_to(name) or (
                name in self.kept and construction.since is not None
            )
            if len(entries) == 1 and not is_named and not is_tied and (pattern := pattern_of(entries[0])):
                self._file(name, pattern)
        for name, pattern in self.patterns.items():
            construction = grammar.constructions[name]
            if any(
                each in self.patterns and self.patterns[each].shape == pattern.shape
                for each in construction.parents
            ):
                self.entrenched[pattern] = construction.since or 0

    @property
    def heard(self) -> int:
        return self.grammar.usage.utterances

    def log(
        self, operator: str, name: str, sources: tuple[str, ...] = (), saving: float | None = None
    ) -> None:
        self.events.append(Event(self.heard, operator, name, sources, saving))

    def slot_names(self, name: str) -> list[str]:
        """A pattern's constituents, from left to right."""
        (entry,) = self.repertoire.entries[name]
        return [
            slot.name
            for slot in entry.fixed_order or sorted(entry.slots, key=lambda each: each is not entry.head)
        ]

    def tables(self, name: str) -> list[Counter[str]]:
        """A copy of the counts for each of a pattern's constituents."""
        return [Counter(self.grammar.usage.tables.get((name, slot), ())) for slot in self.slot_names(name)]

    def is_plain(self, use: Use) -> bool:
        """Whether it is a phrase with all of its parts in their places."""
        pattern = self.patterns.get(use.construction)
        is_phrase = (
            pattern is not None and pattern.reach is Reach.PHRASE and len(use.parts) == len(pattern.parts)
        )
        return is_phrase and not self.patterns[use.construction].has_filler

    def is_remembered(self, name: str) -> bool:
        """Whether all of a pattern's counts come from analyses that can still be reconsidered."""
        return self.grammar.usage.used[name] <= len(self.memory.uses[name])

    def find(self, pattern: Pattern) -> str | None:
        alike = self.by_shape.get(pattern.shape, ())
        return next((name for name in alike if self.patterns[name] == pattern), None)

    def incorporate(self, pattern: Pattern, example: str | None, since: int | None = None) -> str:
        """The name of the pattern's construction, which is made if it is new."""
        if name := self.find(pattern):
            return name
        for thing in (thing for bond in pattern.bonds if bond.added for thing in bond.added.things()):
            self.declare(thing)
        name = unused_name(pattern.title(), self.grammar.constructions)
        example = example and normalize("NFC", example)
        self.repertoire.add(pattern.to_construction(name, self.heard if since is None else since, example))
        self._file(name, pattern)
        self.potential.pop(pattern, None)
        self.forgotten.discard(pattern)
        return name

    def declare(self, thing: str) -> None:
        if not thing.startswith(CONSTANT):
            self.grammar.concepts.setdefault(thing, Concept(thing))

    def hold_back(self, pattern: Pattern, improvement: int = 0) -> None:
        self.potential[pattern] = self.potential.pop(pattern, 0) + improvement
        if len(self.potential) > POOL_SIZE:
            del self.potential[next(iter(self.potential))]

    def absorb(self, old: str, new: str) -> None:
        """Give all that one pattern was used for to another of the same shape, and drop the first."""
        usage, slots = self.grammar.usage, dict(zip(self.slot_names(old), self.slot_names(new), strict=True))
        for slot, counts in zip(slots.values(), self.tables(old), strict=True):
            for word, count in counts.items():
                self.statistics.add((new, slot), word, count)
        for tally in (usage.used, usage.unused):
            if tally[old]:
                tally[new] += tally[old]
        for use, episode in self.memory.uses[old].items():
            use.construction, use.parts = new, [(slots[slot], part) for slot, part in use.parts]
            self.memory.uses[new][use] = episode
        if old in self.kept:
            self.kept.add(new)
        self.drop(old)

    def drop(self, name: str) -> None:
        if pattern := self.patterns.pop(name, None):
            self.by_shape[pattern.shape].remove(name)
            self.changes += 1
        self.orphan_children(name)
        self.memory.uses.pop(name, None)
        self.kept.discard(name)
        self.members.subtract(self.grammar.constructions[name].classes)
        self.repertoire.remove(name)

    def orphan_children(self, parent: str) -> None:
        """Have each construction that inherits from this one say for itself what it inherited."""
        constructions = self.grammar.constructions
        if constructions[parent].forms:
            return
        meaning = next((each.meaning for each in self._ancestors(parent) if each.meaning), ())
        for child in [each for each in constructions.values() if parent in each.parents]:
            self.repertoire.add(replace(child, parents=(), meaning=child.meaning or meaning))

    def _ancestors(self, name: str) -> list[Construction]:
        return [self.grammar.constructions[each] for each in lineage(name, self.grammar.constructions)]

    def drop_with_analyses(self, names: list[str]) -> list[Episode]:
        """Drop constructions, erase the analyses that used them, and return those episodes."""
        affected = dict.fromkeys(episode for name in names for episode in self.memory.uses[name].values())
        for episode in affected:
            self.memory.record(episode, Parse())
        for name in names:
            self.drop(name)
        return list(affected)

    def set_classes(self, word: str, classes: tuple[str, ...]) -> None:
        construction = self.grammar.constructions[word]
        if construction.classes != classes:
            self.members.subtract(construction.classes)
            self.members.update(classes)
            self.grammar.classes.update(set(classes).difference(LABELS))
            self.repertoire.add(replace(construction, classes=classes))

    def allows(self, filler: Filler, word: str) -> bool:
        entry, ontology = self.repertoire.entries[word][0], self.repertoire.ontology
        return not (
            (filler.constructions and entry.kinds.isdisjoint(filler.constructions))
            or (filler.classes and set(entry.classes).isdisjoint(filler.classes))
            or (filler.meanings and ontology.allowed(filler.meanings).isdisjoint(entry.means))
        )

    def includes(self, general: Pattern, specific: Pattern) -> bool:
        """Whether one pattern applies wherever another of its shape does."""
        return all(map(self._includes, general.fillers, specific.fillers))

    def _includes(self, wide: Filler, narrow: Filler) -> bool:
        if wide in (narrow, Filler()):
            return True
        if narrow.constructions:
            return all(
                self.repertoire.entries[each] and self.allows(wide, each) for each in narrow.constructions
            )
        allowed = self.repertoire.ontology.allowed(wide.meanings)
        return (
            bool(narrow.meanings)
            and wide == Filler(meanings=wide.meanings)
            and allowed >= set(narrow.meanings)
        )

    def category(self, word: str) -> Filler:
        """The smallest group that a word is known to belong to."""
        entry = self.repertoire.entries[word][0]
        concept = self.grammar.concepts.get(entry.means[-1]) if entry.means else None
        if concept and concept.parents:
            return Filler(meanings=concept.parents[:1])
        return Filler(classes=entry.classes[:1]) if entry.classes else Filler(constructions=(word,))

    def options(self, filler: Filler) -> int:
        """Roughly how many words the filler allows."""
        if filler.constructions or filler.words:
            return len(filler.constructions or filler.words)
        if filler.meanings:
            return len(self.repertoire.ontology.allowed(filler.meanings))
        return sum(self.members[name] for name in filler.classes) or len(self.grammar.constructions)

    def _file(self, name: str, pattern: Pattern) -> None:
        self.patterns[name] = pattern
        self.by_shape[pattern.shape].append(name)
        self.changes += 1
