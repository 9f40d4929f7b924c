"""From an alignment to links between words: the scene's bindings, seen from the words that name their ends.

A thing that no word names becomes part of the link that passes through it: meaning that a construction adds.
"""

from collections import defaultdict
from collections.abc import Callable, Container
from itertools import combinations
from math import inf
from typing import NamedTuple

from asp.linking.bonds import CONSTANT, Added, Bond
from learner.constructions.alignment.aligner import Alignment
from learner.constructions.alignment.matching import Situation
from learner.constructions.knowledge.memory import Link

_MOST_ADDED = 8  # wordless things in one link


class Aligned(NamedTuple):
    """A reading in which words have places, and no entries yet."""

    senses: dict[int, str]  # by place. The silent word's is past the end.
    links: list[Link]
    mentions: list[tuple[str, int]]  # each thing with a word, and how many it has


def read(
    situation: Situation,
    alignment: Alignment,
    usual_senses: Container[tuple[str, str]],
    suits: Callable[[str, int], float],
) -> Aligned:
    """`suits` says how usual a distance is for a role."""
    forms, things, _ = situation
    scene = _Scene(situation, alignment)
    places, silence = scene.places, len(forms)

    # A thing that is named twice has each of its roles from the word that stands best for it.
    mentions = {thing: [place] for thing, place in places.items()}
    free = [place for place in range(silence) if place not in places.values()]
    for thing, place in places.items():
        if place < silence and not scene.roles[thing] and not things[thing].startswith(CONSTANT):
            again = [
                at for at in free if forms[at] == forms[place] or (forms[at], things[thing]) in usual_senses
            ]
            mentions[thing] += again
            free = [at for at in free if at not in again]

    senses = {
        places[thing]: things[thing] for thing in places if scene.roles[thing] or thing not in scene.fillers
    }
    links, found = [], []
    for holder, head in places.items():
        for role, filler in scene.roles[holder]:
            below = scene.named_below(filler)
            if not scene.is_small(filler):
                continue
            if not below:
                links.append(Link(head, Bond(role, scene.added(filler)), None))
            elif len(below) == 1 and below[0] != holder and places[below[0]] < silence:
                place = max(mentions[below[0]], key=lambda at: (suits(role, at - head), -abs(at - head)))
                senses[place] = things[below[0]]
                found.append(Link(head, Bond(role, scene.added(filler)), place))
    for thing, own in mentions.items():
        if senses.keys().isdisjoint(own):
            senses[own[0]] = things[thing]
    counts = [(things[thing], len(senses.keys() & own)) for thing, own in mentions.items()]
    return Aligned(senses, links + _with_one_head_each(found), counts)


def _with_one_head_each(links: list[Link]) -> list[Link]:
    """A word's highest head is its own, or of those the nearest. Any other shares it."""
    depths = dict.fromkeys({link.head for link in links} - {link.dependent for link in links}, 0)
    for depth in range(len(links)):
        depths = {link.dependent or 0: depth + 1 for link in links if depths.get(link.head) == depth} | depths
    heads: dict[int | None, int] = {}
    result = []
    for link in sorted(
        links,
        key=lambda link: (depths.get(link.head, inf), abs(link.head - (link.dependent or 0)), link.head),
    ):
        top = link.head
        while top in heads and top != link.dependent:
            top = heads[top]
        if link.dependent in heads or top == link.dependent:
            link = link._replace(shared=True)
        else:
            heads[link.dependent] = link.head
        result.append(link)
    return result


def _untangled(situation: Situation, places: dict[int, int]) -> dict[int, int]:
    """Like things trade their words for as long as that brings related words nearer."""
    things, places = situation.things, dict(places)
    twins = [(one, other) for one, other in combinations(sorted(places), 2) if things[one] == things[other]]

    def length(at: dict[int, int]) -> int:
        return sum(
            abs(at[one] - at[other]) for one, _, other in situation.relations if one in at and other in at
        )

    while twins:
        traded = min((places | {one: places[other], other: places[one]} for one, other in twins), key=length)
        if length(traded) >= length(places):
            break
        places = traded
    return places


class _Scene:
    """The things that are spoken of. Each wordless one that no single link can carry is given a place."""

    def __init__(self, situation: Situation, alignment: Alignment) -> None:
        self.things, self.places = situation.things, _untangled(situation, alignment.places)
        self.roles: dict[int, list[tuple[str, int]]] = defaultdict(list)
        for holder, role, filler in situation.relations:
            self.roles[holder].append((role, filler))
        self.fillers = {filler for _, _, filler in situation.relations}
        wordless = sorted(alignment.spoken_of - self.places.keys())
        silence = len(situation.forms)
        for top in [thing for thing in wordless if thing not in self.fillers][:1]:
            self.places[top] = silence
        for thing in sorted(wordless, key=lambda thing: len(self.named_below(thing))):
            if thing not in self.places and len(self.named_below(thing)) > 1:
                # Rather than find it a place, let a construction add what it often adds anyway.
                for each in alignment.often_unsaid.intersection(self.named_below(thing)):
                    if not self.roles[each]:
                        del self.places[each]
            below = [self.places[each] for each in self.named_below(thing)]
            free = [place for place in range(silence) if place not in self.places.values()]
            if thing not in self.places and free and len(below) > (thing in self.fillers):
                middle = sum(below) / len(below)
                self.places[thing] = min(free, key=lambda place: abs(place - middle))

    def named_below(self, thing: int) -> list[int]:
        """The first things with a word on the paths down from this one."""
        return [each for each in self._reach(thing) if each in self.places]

    def _reach(self, thing: int) -> list[int]:
        reached = [thing]
        for each in reached:
            if each not in self.places and len(reached) <= _MOST_ADDED:
                reached += dict.fromkeys(filler for _, filler in self.roles[each] if filler not in reached)
        return reached

    def is_small(self, thing: int) -> bool:
        """Whether one link could add all that is wordless from here down. More is only scenery."""
        return len(self._reach(thing)) <= _MOST_ADDED

    def added(self, thing: int, above: tuple[int, ...] = ()) -> Added | None:
        if thing in self.places:
            return None
        below = ((role, filler) for role, filler in self.roles[thing] if filler not in above)
        roles = ((role, self.added(filler, (*above, thing))) for role, filler in below)
        return Added(self.things[thing], tuple(sorted(roles, key=str)))
