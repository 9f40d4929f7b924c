"""A pair's analysis by the grammar so far, given its reading. An unexplained link leads to a hypothesis."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from asp.linking.bonds import Bond
from learner.constructions.knowledge.memory import Episode, Head, Link, Parse, Use
from learner.constructions.knowledge.patterns import Part, Reach, Shape
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.operators.displacement import GapFinder, use_gap
from learner.constructions.operators.forgetting import least_telling
from learner.constructions.operators.hypothesis import hypothesise
from learner.constructions.operators.merging import merge
from learner.constructions.parsing.cover import Cover
from learner.constructions.parsing.frames import Frames, find_frames
from learner.constructions.parsing.markers import Markers


class Evidence(Enum):
    """Which unexplained links of a pair lead to hypotheses."""

    REMEMBERED = auto()  # those of a kind that is met often enough
    NEW = auto()  # those between two words, since a thing that has none may only lack one so far
    TAUGHT = auto()  # all


class Parser:
    def __init__(self, knowledge: Knowledge, min_improvement: int) -> None:
        self.knowledge = knowledge
        self.min_improvement = min_improvement
        self.markers = Markers(knowledge)
        self.cover, self.gaps = Cover(knowledge), GapFinder(knowledge)
        self.met: Counter[tuple[Shape, tuple[str, ...]]] = Counter()  # kinds of link in the remembered pairs

    def frames(self, episode: Episode) -> Frames:
        frames = self._bare_frames(episode)
        self.markers.attach(episode, frames)
        return frames

    def survey(self, episodes: list[Episode]) -> None:
        """Find whose the function words are, and how common each kind of link is."""
        framed = [(episode, self._bare_frames(episode)) for episode in episodes]
        self.markers.learn(framed)
        self.cover = Cover(self.knowledge)
        self.met = Counter(self._kind(*link) for _, frames in framed for link in _links(frames))

    def parse(self, episode: Episode, evidence: Evidence = Evidence.REMEMBERED) -> None:
        """Record the episode's analysis."""
        assert episode.reading is not None
        frames, made = self.frames(episode), list[str]()
        self._use_gaps(frames)
        parse = Parse(list(frames.heads.values()), length=episode.reading.length)

        def explain(reach: Reach, parts: Sequence[tuple[Part, Head | None]]) -> str | None:
            shape, heads = (reach, tuple(part for part, _ in parts)), [head for _, head in parts if head]
            words = [head.name for head in heads]
            name = self.cover.best(shape, words)
            if not name and self._is_telling(shape, heads, evidence):
                text, is_new = episode.utterance.text, evidence is not Evidence.REMEMBERED
                name = hypothesise(self.knowledge, shape, words, text, self.min_improvement, is_new)
                made.extend(filter(None, [name]))
            if not name and reach is Reach.PHRASE:
                name = self.cover.best((Reach.CROSSING, shape[1]), words)
            return name

        def use(name: str | None, head: Head, parts: list[Head], shared: bool = False) -> None:
            if name:
                slots, reach = self.knowledge.slot_names(name), self.knowledge.patterns[name].reach
                head.uses.append(
                    Use(name, list(zip(slots, parts, strict=True)), reach is not Reach.PHRASE, shared)
                )
            parse.unexplained += not name

        for head, items in frames.items.items():
            for name, taken in self.cover.layers(items):
                parts = [items[index] for index in taken]
                use(name or explain(Reach.PHRASE, parts), head, [each for _, each in parts])
        for reach, link in frames.loose:
            ends = _ends(frames, reach, link)
            heard = [each for _, each in ends if each]
            use(explain(reach, ends), frames.heads[link.head], heard, link.shared)

        placed = {
            part
            for head in parse.heads
            for each in head.uses
            if not each.shared
            for _, part in each.parts
            if part is not head
        }
        parse.tops = [head for head in parse.heads if head not in placed]
        taken_up = (position for head in (*parse.heads, *placed) for position in range(head.start, head.end))
        parse.skipped = set(range(parse.length)).difference(taken_up)
        self.knowledge.memory.record(episode, parse)
        for name in made:
            merge(self.knowledge, name)

    def _bare_frames(self, episode: Episode) -> Frames:
        assert episode.reading is not None
        return find_frames(episode.reading, may_cross="loosening" not in self.knowledge.without)

    def _use_gaps(self, frames: Frames) -> None:
        self.gaps.update()
        for ways in self.gaps.cases(frames) if self.gaps.has_fillers else ():
            for case in ways:
                shape = Reach.PHRASE, tuple(part for part, _ in case.joined)
                if self.cover.best(shape, [head.name for _, head in case.joined]):
                    use_gap(self.knowledge, frames, case)
                    break

    def _is_telling(self, shape: Shape, heads: list[Head], evidence: Evidence) -> bool:
        if evidence is not Evidence.REMEMBERED:
            return evidence is Evidence.TAUGHT or not any(
                isinstance(part, Bond) and part.added for part in shape[1]
            )
        return self.met[self._kind(shape, heads)] >= least_telling(len(self.knowledge.memory.episodes))

    def _kind(self, shape: Shape, heads: list[Head]) -> tuple[Shape, tuple[str, ...]]:
        groups = self.knowledge.statistics.groups
        return shape, tuple(groups[head.name][1][1] for head in heads if shape[0] is Reach.PHRASE)


def _links(frames: Frames) -> Iterable[tuple[Shape, list[Head]]]:
    for dependent, (head, bond) in frames.above.items():
        is_after = dependent.start > head.start
        yield (
            (Reach.PHRASE, (None, bond) if is_after else (bond, None)),
            [head, dependent][:: 1 if is_after else -1],
        )
    for reach, link in frames.loose:
        parts = _ends(frames, reach, link)
        yield (reach, tuple(part for part, _ in parts)), [head for _, head in parts if head]


def _ends(frames: Frames, reach: Reach, link: Link) -> list[tuple[Part, Head | None]]:
    dependent = None if link.dependent is None else frames.heads[link.dependent]
    parts: list[tuple[Part, Head | None]] = [(None, frames.heads[link.head]), (link.bond, dependent)]
    return parts[::-1] if dependent and dependent.start < link.head and reach is not Reach.FREE else parts
