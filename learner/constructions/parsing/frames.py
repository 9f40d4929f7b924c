"""From a reading to frames: each head with its dependents, in the order heard."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from asp.linking.bonds import Bond
from learner.constructions.knowledge.memory import Head, Link, Reading
from learner.constructions.knowledge.patterns import Part, Reach

Item = tuple[Part, Head]


@dataclass
class Frames:
    heads: dict[int, Head]  # by position
    items: dict[Head, list[Item]]  # the head itself among them
    loose: list[tuple[Reach, Link]]  # the links that no phrase could make
    above: dict[Head, tuple[Head, Bond]] = field(default_factory=dict)


def find_frames(reading: Reading, may_cross: bool) -> Frames:
    heads = {start: Head(name, start, end) for name, start, end in reading.words}
    frames = Frames(heads, {head: [(None, head)] for head in heads.values()}, [])
    owners = {link.dependent: link.head for link in reading.links if not link.shared}
    in_place: dict[int, Link] = {}
    for link in reading.links:
        if link.dependent is None or link.head == reading.length:
            frames.loose.append((Reach.ABSENT if link.dependent is None else Reach.FREE, link))
        elif not link.shared and not _crosses(link.head, link.dependent, heads, owners):
            in_place[link.dependent] = link
        elif not link.shared and may_cross:
            frames.loose.append((Reach.CROSSING, link))
    for link in (link for link in reading.links if link.shared):
        if joined := _with_back_link(in_place.get(link.head), link, reading):
            in_place[link.head] = joined
        elif may_cross and link.head < reading.length:
            frames.loose.append((Reach.SHARED, link))
    for start, link in in_place.items():
        frames.items[heads[link.head]].append((link.bond, heads[start]))
        frames.above[heads[start]] = heads[link.head], link.bond
    for items in frames.items.values():
        items.sort(key=position)
    return frames


def _crosses(head: int, dependent: int, words: Iterable[int], owners: dict[int | None, int]) -> bool:
    """Whether the link passes over a word that is not under its head."""
    for position in words:
        if head < position < dependent or dependent < position < head:
            while position in owners and position != head:
                position = owners[position]
            if position != head:
                return True
    return False


def _with_back_link(above: Link | None, shared: Link, reading: Reading) -> Link | None:
    """A head's own link, if the word that it shares is the head above it or fills a role of that."""
    if not above or shared.bond.added or above.bond.added:
        return None
    sisters = (each for each in reading.links if each.head == above.head and not each.bond.added)
    vias = [None] * (shared.dependent == above.head)
    for via in (*vias, *(each.bond.role for each in sisters if each.dependent == shared.dependent)):
        back = tuple(sorted((*above.bond.back, (str(shared.bond.role), via)), key=str))
        return above._replace(bond=above.bond._replace(back=back))
    return None


def position(item: Item) -> int:
    return item[1].start
