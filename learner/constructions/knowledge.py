"""All that the learner knows, and the few ways in which its operators may change that."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from asp.analyser import Analyser
from grammar.constraints import Order
from grammar.model import Construction, Filler, Grammar
from learner.constructions.memory import Episode, Memory, Use
from learner.constructions.patterns import Pattern, pattern_of

POOL_SIZE = 500


@dataclass(frozen=True)
class Event:
    """One change to the grammar."""

    heard: int  # pairs so far
    operator: str  # word, hypothesis, merge, composition, class, forgetting, loosening or renaming
    name: str
    sources: tuple[str, ...] = ()
    saving: float | None = None  # the fall in description length, in bits
    improvement: int | None = None  # the fall in the cost of the analysis that a hypothesis was made for

    def __str__(self) -> str:
        sources = f" from {' + '.join(self.sources)}" if self.sources else ""
        saving = "" if self.saving is None else f", saving {self.saving:.1f} bits"
        improvement = "" if self.improvement is None else f", lowering the cost by {self.improvement}"
        return f"pair {self.heard}: {self.operator} {self.name}{sources}{saving}{improvement}"


class Knowledge:
    def __init__(self, grammar: Grammar, without: frozenset[str] = frozenset()) -> None:
        self.grammar = grammar
        self.without = without  # the operators that are switched off
        self.analyser = Analyser(grammar)
        self.repertoire = self.analyser.repertoire
        self.statistics = self.repertoire.statistics
        self.memory = Memory(self.statistics)
        self.given = frozenset(grammar.constructions)
        self.kept = set(grammar.constructions)  # never forgotten, although they may be merged
        self.patterns: dict[str, Pattern] = {}
        self.by_shape: dict[object, list[str]] = defaultdict(list)
        self.potential: dict[Pattern, int] = {}  # held back, with the improvement that each has shown so far
        self.members: Counter[str] = Counter()  # words in each class
        self.induced: set[str] = set()  # the classes that this learner founded, and so may change
        self.unsettled: set[str] = set()  # new words whose class is not yet known
        self.events: list[Event] = []
        self.heard = 0
        for name, construction in sorted(grammar.constructions.items()):
            self.members.update(construction.classes if construction.forms else ())
            if not self.repertoire.is_referred_to(name) and (pattern := pattern_of(construction)):
                self._file(name, pattern)

    def log(
        self, operator: str, name: str, sources: tuple[str, ...] = (), saving: float | None = None
    ) -> None:
        self.events.append(Event(self.heard, operator, name, sources, saving))

    def slot_names(self, name: str) -> tuple[str, ...]:
        """A pattern's constituents, from left to right."""
        order = self.grammar.constructions[name].form[0]
        assert isinstance(order, Order)
        return order.constituents

    def tables(self, name: str) -> list[Counter[str]]:
        """A copy of the counts for each of a pattern's constituents."""
        return [Counter(self.grammar.usage.tables.get((name, slot), ())) for slot in self.slot_names(name)]

    def is_plain(self, use: Use) -> bool:
        """Whether it is a pattern with all of its parts in their places."""
        pattern = self.patterns.get(use.construction)
        return pattern is not None and not pattern.extraposed and len(use.parts) == len(pattern.fillers)

    def find(self, pattern: Pattern) -> str | None:
        alike = self.by_shape.get(pattern.shape, ())
        return next((name for name in alike if self.patterns[name] == pattern), None)

    def incorporate(self, pattern: Pattern, example: str | None) -> str:
        """The name of the pattern's construction, which is made if it is new."""
        return self.find(pattern) or self.adopt(
            pattern, pattern.to_construction(self.grammar.constructions, example)
        )

    def adopt(self, pattern: Pattern, construction: Construction) -> str:
        self.repertoire.add(construction)
        self._file(construction.name, pattern)
        self.potential.pop(pattern, None)
        return construction.name

    def let_move(self, name: str, indexes: set[int]) -> None:
        pattern, construction = self.patterns[name], self.grammar.constructions[name]
        if not indexes <= pattern.movable:
            slots = {self.slot_names(name)[index] for index in indexes}
            parts = (
                replace(each, movable=each.movable or each.name in slots)
                for each in construction.constituents
            )
            self.repertoire.add(replace(construction, constituents=tuple(parts)))
            self.patterns[name] = replace(pattern, movable=pattern.movable | indexes)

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
        self.memory.uses.pop(name, None)
        self.kept.discard(name)
        self.repertoire.remove(name)

    def drop_with_analyses(self, names: list[str]) -> list[Episode]:
        """Drop constructions, erase the analyses that used them, and return those episodes."""
        affected = dict.fromkeys(episode for name in names for episode in self.memory.uses[name].values())
        for episode in affected:
            self.memory.erase(episode)
        for name in names:
            self.drop(name)
        return list(affected)

    def start_again(self) -> None:
        """Drop all that was learned."""
        while self.memory.episodes:
            self.memory.erase(self.memory.episodes.pop())
        for name in [name for name in reversed(self.grammar.constructions) if name not in self.given]:
            self.drop(name)
        for word in self.given:
            classes = self.grammar.constructions[word].classes
            self.set_classes(word, tuple(name for name in classes if name not in self.induced))
        self.grammar.classes -= self.induced
        self.grammar.usage.unused.clear()
        self.potential.clear()

    def tidy_names(self) -> None:
        """Drop the numbers from names whose rivals are gone."""
        used = self.grammar.usage.used
        for name in sorted(self.patterns.keys() - self.given, key=lambda name: (-used[name], name)):
            pattern, example = self.patterns[name], self.grammar.constructions[name].example
            renamed = pattern.to_construction(self.grammar.constructions.keys() - {name}, example)
            if renamed.name != name:
                self.absorb(name, self.adopt(pattern, renamed))
                self.log("renaming", renamed.name, (name,))

    def set_classes(self, word: str, classes: tuple[str, ...]) -> None:
        construction = self.grammar.constructions[word]
        if construction.classes != classes:
            self.members.subtract(construction.classes)
            self.members.update(classes)
            self.repertoire.add(replace(construction, classes=classes))

    def category(self, word: str) -> Filler:
        """The smallest group that a word is known to belong to."""
        entry = self.repertoire.entries[word][0]
        concept = self.grammar.concepts.get(entry.means[-1]) if entry.means else None
        if concept and concept.parents:
            return Filler(meanings=concept.parents[:1])
        return Filler(classes=entry.classes[:1]) if entry.classes else Filler(constructions=(word,))

    def _file(self, name: str, pattern: Pattern) -> None:
        self.patterns[name] = pattern
        self.by_shape[pattern.shape].append(name)
