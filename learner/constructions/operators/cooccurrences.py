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
_Placed = tuple[int, Piece, Head]  # with its position


class Recipe(NamedTuple):
    pieces: tuple[Piece, ...]  # from left to right
    category: Filler | None  # of the head, where no old construction says what it is


@dataclass(slots=True)
class Cooccurrence:
    """Two constructions on one head, or a skipped word with one construction or with the head alone."""

    episode: Episode
    head: Head
    uses: tuple[Use, ...]
    skipped: int | None
    parts: tuple[Head, ...]  # from left to right
    nests_in: list[Use] | None = None  # the head's uses, as they were when it was last found possible

    def needs(self) -> list[object]:
        """What no other instance of the same recipe can also have."""
        return [self.head] if self.skipped is None else [self.head, (self.episode, self.skipped)]

    def is_possible(self) -> bool:
        """Whether its parts are still free, and the head's other constructions nest in or around them."""
        head = self.head
        if self.skipped is not None and self.skipped not in self.episode.parse.skipped:
            return False
        if self.nests_in is head.uses:
            return True
        others = [use for use in head.uses if use not in self.uses]
        if len(others) + len(self.uses) > len(head.uses):
            return False
        own = [part.start - head.start for part in self.parts]
        for other in (use for use in others if not use.loose):
            offsets = [part.start - head.start for _, part in other.parts]
            if len({abs(each) < abs(mine) for each in offsets for mine in own if each * mine > 0}) > 1:
                return False
        self.nests_in = head.uses
        return True


def find_cooccurrences(knowledge: Knowledge) -> dict[Recipe, list[Cooccurrence]]:
    found: dict[Recipe, list[Cooccurrence]] = defaultdict(list)
    for episode in knowledge.memory.episodes:
        for head in episode.parse.heads:
            uses = [use for use in head.uses if not use.loose]
            markers = episode.parse.skipped.intersection(head.markers)
            if (len(uses) > 1 or markers) and all(map(knowledge.is_plain, uses)):
                for joined, skipped, placed in _around(episode, head, uses, sorted(markers)):
                    if len(placed) < MOST_CONSTITUENTS:
                        _, pieces, parts = zip(*sorted([*placed, (head.start, None, head)]), strict=True)
                        recipe = Recipe(pieces, None if joined else knowledge.category(head.name))
                        found[recipe].append(Cooccurrence(episode, head, joined, skipped, parts))
    return found


def _around(
    episode: Episode, head: Head, uses: list[Use], markers: list[int]
) -> Iterator[tuple[tuple[Use, ...], int | None, list[_Placed]]]:
    """The uses and the skipped word that could be joined, with their parts other than the head."""
    placed: dict[Use, list[_Placed]] = {use: [] for use in uses}
    for use in uses:
        parts = enumerate(part for _, part in use.parts)
        placed[use] += ((part.start, (use.construction, at), part) for at, part in parts if part is not head)
    for one, other in combinations(uses, 2):
        if one.construction != other.construction:
            yield (one, other), None, placed[one] + placed[other]
    # While a link is unexplained, a skipped word may be what says it, and must not be learned as empty.
    for at in () if episode.parse.unexplained else markers:
        word: _Placed = at, episode.utterance.tokens[at].form, Head("", at, at + 1, literal=True)
        yield (), at, [word]
        yield from (((use,), at, [*placed[use], word]) for use in uses)
