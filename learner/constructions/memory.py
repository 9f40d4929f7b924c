"""Remembered analyses, from which the grammar's counts come and against which changes to it are scored."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from asp.analysis import Analysis
from asp.constructs import Construct
from asp.contexts import contexts
from asp.statistics import Statistics
from grammar.graph import Graph
from grammar.usage import ALONE, FRAGMENTS, MEANT, SKIPPED, UNMEANT
from grammar.utterance import Utterance

CAPACITY = 30_000  # older episodes keep their counts, but can no longer be reconsidered

# A Head's fields as plain values. Among the parts of its constructions, the head itself is None.
Tree = tuple[str, int, int, bool, tuple[tuple[str, tuple[tuple[str, "Tree | None"], ...]], ...]]


class Parse(NamedTuple):
    """All that the learner keeps of an analysis."""

    trees: tuple[Tree, ...]
    heard: int
    used_positions: frozenset[int]
    open_bindings: int
    named: frozenset[int]
    saw_scene: bool

    @classmethod
    def of(cls, analysis: Analysis) -> "Parse":
        trees, unexplained = tuple(map(_tree, analysis.fragments)), len(analysis.remaining_bindings)
        return cls(
            trees, analysis.heard, analysis.used_positions, unexplained, analysis.named, bool(analysis.scene)
        )


@dataclass(eq=False, slots=True)
class Head:
    """A word with the constructions that it heads. A phrase that designates nothing is a head too."""

    name: str
    start: int
    end: int
    literal: bool = False
    uses: list["Use"] = field(default_factory=list)

    def extent(self) -> tuple[int, int]:
        spans = [(self.start, self.end)]
        spans += (part.extent() for use in self.uses for _, part in use.parts if part is not self)
        return min(start for start, _ in spans), max(end for _, end in spans)


@dataclass(eq=False, slots=True)
class Use:
    construction: str
    parts: list[tuple[str, Head]]  # by constituent, from left to right, with the head itself among them


@dataclass(eq=False, slots=True)
class Episode:
    utterance: Utterance
    scene: Graph
    tops: list[Head] = field(default_factory=list)
    heads: list[Head] = field(default_factory=list)  # all but literals
    skipped: set[int] = field(default_factory=set)
    heard: int = 0  # tokens, without final punctuation
    analysed_at: int = 0  # how many pairs had been heard
    open_bindings: int = 0  # between named things, and not explained
    unnamed: int = 0  # things in the scene that no word named
    wordless: int = 0  # ... and are related to one that was named

    def uses(self) -> Iterator[Use]:
        return (use for head in self.heads for use in head.uses)


class Memory:
    def __init__(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self.episodes: deque[Episode] = deque()
        self.uses: dict[str, dict[Use, Episode]] = defaultdict(dict)  # by construction

    def add(self, episode: Episode) -> Episode | None:
        """Keep the episode, and return the one that makes room for it."""
        self.episodes.append(episode)
        if len(self.episodes) <= CAPACITY:
            return None
        oldest = self.episodes.popleft()
        for use in oldest.uses():
            del self.uses[use.construction][use]
        return oldest

    def record(self, episode: Episode, parse: Parse, words: Mapping[int, str] | None = None) -> None:
        """Make this the episode's analysis, and reward its constructions in place of the earlier one's.

        For an analysis of another utterance, `words` says which entries stand at its positions here.
        """
        self.erase(episode)
        episode.tops = [_head(tree, episode) for tree in parse.trees]
        for head in episode.heads:
            if words and all(use.construction != head.name for use in head.uses):
                head.name = words[head.start]
        episode.heard = parse.heard
        episode.skipped = set(range(parse.heard)) - parse.used_positions
        self._count(episode, 1)

    def erase(self, episode: Episode) -> None:
        self._count(episode, -1)
        episode.tops, episode.heads, episode.skipped, episode.heard = [], [], set(), 0

    def _count(self, episode: Episode, change: int) -> None:
        for top in episode.tops:
            self.statistics.add(FRAGMENTS, top.name, change)
        for position in episode.skipped:
            self.statistics.add(SKIPPED, episode.utterance.tokens[position].form, change)
        tokens, usage = episode.utterance.tokens[: episode.heard], self.statistics.usage
        meant = {head.start for head in episode.heads}
        for position in range(len(tokens)):
            for context in contexts(tokens, position):
                usage.add(MEANT if position in meant else UNMEANT, context, change)
        for head in episode.heads:
            if all(use.construction != head.name for use in head.uses):
                self._reward(head.name, change)
            self.count_uses(head, episode, change)

    def count_uses(self, head: Head, episode: Episode, change: int) -> None:
        """Call with -1 before changing a head's uses, and with 1 after."""
        if all(use.construction == head.name for use in head.uses):
            self.statistics.add(ALONE, head.name, change)
        for use in head.uses:
            self._reward(use.construction, change)
            if change > 0:
                self.uses[use.construction][use] = episode
            else:
                del self.uses[use.construction][use]
            for slot, part in use.parts:
                if not part.literal:
                    self.statistics.add((use.construction, slot), part.name, change)

    def _reward(self, name: str, change: int) -> None:
        used = self.statistics.usage.used
        used[name] += change
        if used[name] <= 0:
            del used[name]


def _tree(construct: Construct) -> Tree:
    bottom, layers = construct.head, []
    layer: Construct | None = construct
    while layer is not None and layer.parts:
        designated = layer.entry.head
        parts = tuple((slot.name, None if slot is designated else _tree(part)) for slot, part in layer.parts)
        layers.append((layer.name, parts))
        layer = next((part for slot, part in layer.parts if slot is designated), None)
    return bottom.name, bottom.start, bottom.end, bool(bottom.word and bottom.word.literal), tuple(layers)


def _head(tree: Tree, episode: Episode) -> Head:
    name, start, end, literal, layers = tree
    head = Head(name, start, end, literal)
    if not literal:
        episode.heads.append(head)
    for construction, parts in layers:
        filled = [(slot, _head(part, episode) if part else head) for slot, part in parts]
        head.uses.append(Use(construction, filled))
    return head
