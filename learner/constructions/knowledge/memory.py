"""Remembered analyses, from which the grammar's counts come and against which changes to it are scored."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from asp.costs.contexts import contexts
from asp.costs.statistics import Statistics
from asp.linking.bonds import Bond
from asp.results.analysis import Analysis
from asp.results.constructs import Construct
from grammar.model.graph import Graph
from grammar.model.usage import ALONE, FRAGMENTS, MEANT, PASSED, SKIPPED, UNMEANT
from grammar.model.utterance import Utterance

CAPACITY = 30_000  # older episodes keep their counts, but can no longer be reconsidered


class Link(NamedTuple):
    """One of a scene's bindings, between the words that start at two positions."""

    head: int
    bond: Bond
    dependent: int | None  # None if the bond holds only wordless things
    shared: bool = False  # the dependent's own place is under another head


class Reading(NamedTuple):
    """What a pair shows of its words, whatever constructions there are. A silent word stands past the end."""

    words: tuple[tuple[str, int, int], ...]  # each entry, with its start and end, from left to right
    links: tuple[Link, ...]
    spoken_of: frozenset[int]  # the things of the scene
    length: int  # in tokens, without final punctuation


@dataclass(eq=False, slots=True)
class Head:
    """A word with the constructions that it heads. A phrase that designates nothing is a head too."""

    name: str
    start: int
    end: int
    literal: bool = False
    uses: list["Use"] = field(default_factory=list)
    markers: tuple[int, ...] = ()  # the positions of the function words that may be its constituents


@dataclass(eq=False, slots=True)
class Use:
    construction: str
    parts: list[tuple[str, Head]]  # by constituent, from left to right, with the head itself among them
    loose: bool = False
    shared: bool = False  # the dependent is counted in its own place


@dataclass(eq=False, slots=True)
class Parse:
    """All that the learner keeps of an analysis."""

    heads: list[Head] = field(default_factory=list)  # all but literals
    tops: list[Head] = field(default_factory=list)
    skipped: set[int] = field(default_factory=set)
    length: int = 0
    unexplained: int = 0  # links

    @classmethod
    def of(cls, analysis: Analysis) -> "Parse":
        skipped = set(range(analysis.heard)) - analysis.used_positions
        parse = cls([], [], skipped, analysis.heard, len(analysis.remaining_bindings))
        parse.tops = [parse._head(fragment) for fragment in analysis.fragments]
        return parse

    def _head(self, construct: Construct) -> Head:
        bottom = construct.head
        head = Head(bottom.name, bottom.start, bottom.end, bool(bottom.word and bottom.word.literal))
        self.heads += [] if head.literal else [head]
        layer: Construct | None = construct
        while layer is not None and layer.parts:
            own = layer.entry.head
            parts = [(slot.name, head if slot is own else self._head(part)) for slot, part in layer.parts]
            head.uses.append(Use(layer.name, parts))
            layer = next((part for slot, part in layer.parts if slot is own), None)
        return head

    def uses(self) -> Iterator[Use]:
        return (use for head in self.heads for use in head.uses)

    def discard(self) -> None:
        """A head and its uses refer to each other, and so would have to wait for the garbage collector."""
        for head in self.heads:
            head.uses = []

    def outline(self) -> object:
        """Equal for parses that would add the same counts."""
        uses = {(use.construction, *(part.start for _, part in use.parts)) for use in self.uses()}
        return [(head.name, head.start, head.markers) for head in self.heads], uses, self.skipped


@dataclass(eq=False, slots=True)
class Episode:
    utterance: Utterance
    scene: Graph
    reading: Reading | None = (
        None  # None if it took constructions that the learner can only leave as they are
    )
    parse: Parse = field(default_factory=Parse)


class Memory:
    def __init__(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self.episodes: deque[Episode] = deque()
        self.uses: dict[str, dict[Use, Episode]] = defaultdict(dict)  # by construction

    def add(self, episode: Episode) -> None:
        self.episodes.append(episode)
        if len(self.episodes) > CAPACITY:
            for use in self.episodes.popleft().parse.uses():
                del self.uses[use.construction][use]

    def record(self, episode: Episode, parse: Parse) -> None:
        """Make this the episode's analysis, and reward its constructions in place of the earlier one's."""
        old = episode.parse
        if old.heads and old.outline() == parse.outline():
            old.unexplained = parse.unexplained
            parse.discard()
            return
        meant = [(each.length, {head.start for head in each.heads}) for each in (old, parse)]
        if meant[0] != meant[1]:
            self._count_contexts(episode.utterance, *meant[0], -1)
            self._count_contexts(episode.utterance, *meant[1], 1)
        with self.statistics.at_once():
            self.count(episode, -1)
            episode.parse = parse
            self.count(episode, 1)
        old.discard()

    def count(self, episode: Episode, change: int) -> None:
        for top in episode.parse.tops:
            self.statistics.add(FRAGMENTS, top.name, change)
        self.count_skips(episode, change)
        for head in episode.parse.heads:
            if all(use.construction != head.name for use in head.uses):
                self._reward(head.name, change)
            self.count_uses(head, episode, change)

    @contextmanager
    def without(self, episodes: list[Episode]) -> Iterator[None]:
        """The counts as if these pairs had never been heard."""
        self._count_all(episodes, -1)
        yield
        self._count_all(episodes, 1)

    def _count_all(self, episodes: list[Episode], change: int) -> None:
        with self.statistics.at_once():
            for episode in episodes:
                self.count(episode, change)

    def count_skips(self, episode: Episode, change: int) -> None:
        parse = episode.parse
        spans = (
            [(use.parts[0][1].start, use.parts[-1][1].start) for use in parse.uses() if not use.loose]
            if parse.skipped
            else []
        )
        for position in parse.skipped:
            form = episode.utterance.tokens[position].form
            self.statistics.add(SKIPPED, form, change)
            if any(start < position < end for start, end in spans):
                self.statistics.add(PASSED, form, change)

    def count_uses(self, head: Head, episode: Episode, change: int) -> None:
        """Call with -1 before changing a head's uses, and with 1 after."""
        if all(use.construction == head.name for use in head.uses):
            self.statistics.add(ALONE, head.name, change)
        for use in head.uses:
            self.count_use(use, head, episode, change)

    def count_use(self, use: Use, head: Head, episode: Episode, change: int) -> None:
        self._reward(use.construction, change)
        if change > 0:
            self.uses[use.construction][use] = episode
        else:
            del self.uses[use.construction][use]
        for slot, part in use.parts:
            if not part.literal and (part is head or not use.shared):
                self.statistics.add((use.construction, slot), part.name, change)

    def _count_contexts(self, utterance: Utterance, length: int, meant: set[int], change: int) -> None:
        tokens, usage = utterance.tokens[:length], self.statistics.usage
        for position in range(length):
            for context in contexts(tokens, position):
                usage.add(MEANT if position in meant else UNMEANT, context, change)

    def _reward(self, name: str, change: int) -> None:
        used = self.statistics.usage.used
        used[name] += change
        if used[name] <= 0:
            del used[name]
