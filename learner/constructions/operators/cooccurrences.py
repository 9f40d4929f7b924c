"""Finding, in the remembered analyses, the things that a composition could join."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from grammar.model.definitions import Filler
from learner.constructions.knowledge.memory import Episode, Head, Use
from learner.constructions.knowledge.store import Knowledge

MOST_CONSTITUENTS = 8

# One constituent of a new construction: the head, a skipped form, or (construction, index) of an old one's.
Piece = None | str | tuple[str, int]


class Recipe(NamedTuple):
    pieces: tuple[Piece, ...]  # from left to right
    category: Filler | None  # of the head, where no old construction says what it is


@dataclass(slots=True)
class Cooccurrence:
    """Two constructions on one head, or a skipped word with one construction or with the head alone."""

    episode: Episode
    head: Head
    uses: tuple[Use, ...]
    skipped: int | None = None

    def parts(self) -> list[Head]:
        parts = [self.head, *(part for use in self.uses for _, part in use.parts if part is not self.head)]
        if self.skipped is not None:
            parts.append(Head("", self.skipped, self.skipped + 1, literal=True))
        return sorted(parts, key=lambda part: part.start)

    def needs(self) -> list[object]:
        """What no other instance of the same recipe can also have."""
        return [self.head] if self.skipped is None else [self.head, (self.episode, self.skipped)]

    def is_possible(self) -> bool:
        """Whether its parts are still free, and the head's other constructions nest in or around them."""
        head = self.head
        if any(use not in head.uses for use in self.uses):
            return False
        if self.skipped is not None and self.skipped not in self.episode.parse.skipped:
            return False
        own = [part.start - head.start for part in self.parts() if part is not head]
        for other in (use for use in head.uses if use not in self.uses and not use.loose):
            offsets = (part.start - head.start for _, part in other.parts)
            nearer = {abs(offset) < abs(mine) for offset in offsets for mine in own if offset * mine > 0}
            if len(nearer) > 1:
                return False
        return True

    def pieces(self) -> tuple[Piece, ...]:
        by_position: dict[int, Piece] = {}
        for use in self.uses:
            for index, (_, part) in enumerate(use.parts):
                by_position[part.start] = (use.construction, index)
        if self.skipped is not None:
            by_position[self.skipped] = self.episode.utterance.tokens[self.skipped].form
        by_position[self.head.start] = None
        return tuple(by_position[position] for position in sorted(by_position))


def find_cooccurrences(knowledge: Knowledge) -> dict[Recipe, list[Cooccurrence]]:
    found: dict[Recipe, list[Cooccurrence]] = defaultdict(list)
    for episode in knowledge.memory.episodes:
        for head in episode.parse.heads:
            uses = [use for use in head.uses if not use.loose]
            markers = episode.parse.skipped.intersection(head.markers)
            if (len(uses) > 1 or markers) and all(map(knowledge.is_plain, uses)):
                for instance in _around(episode, head, uses, sorted(markers)):
                    if len(pieces := instance.pieces()) <= MOST_CONSTITUENTS:
                        category = None if instance.uses else knowledge.category(head.name)
                        found[Recipe(pieces, category)].append(instance)
    return found


def _around(episode: Episode, head: Head, uses: list[Use], markers: list[int]) -> Iterator[Cooccurrence]:
    for one, other in combinations(uses, 2):
        if one.construction != other.construction:
            yield Cooccurrence(episode, head, (one, other))
    # While a link is unexplained, a skipped word may be what says it, and must not be learned as empty.
    for position in () if episode.parse.unexplained else markers:
        yield Cooccurrence(episode, head, (), position)
        yield from (Cooccurrence(episode, head, (use,), position) for use in uses)
