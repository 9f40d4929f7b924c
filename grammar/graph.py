"""Meanings and scenes: graphs of concepts, with any number of roots, shared nodes and cycles."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from grammar.errors import BlickError, Place

# Of one scene or meaning that is read from text.
MAX_THINGS, MAX_BINDINGS, MAX_NESTING, MAX_CHARACTERS = 2000, 10_000, 200, 200_000


class Edge(NamedTuple):
    """A role binding. The target is a node's number, or a constant as PENMAN spells it."""

    source: int
    role: str
    target: int | str


@dataclass(frozen=True, slots=True)
class Graph:
    """Node `n` is an instance of `concepts[n]`. It may have a name, which tells two balls apart."""

    concepts: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()
    names: tuple[str, ...] = field(default=(), compare=False)

    def name(self, node: int) -> str:
        return self.names[node] if self.names else ""

    def bindings(self) -> Counter[tuple[str, str, str]]:
        """Each edge as (concept, role, concept or constant)."""
        return Counter(
            (self.concepts[source], role, self.concepts[target] if isinstance(target, int) else target)
            for source, role, target in self.edges
        )

    def same_as(self, other: "Graph") -> bool:
        """Whether the two differ only in the names and order of their nodes and edges."""
        if sorted(self.concepts) != sorted(other.concepts) or self.bindings() != other.bindings():
            return False
        return _matches(self, list(map(hash, self.concepts)), other, list(map(hash, other.concepts)))


def check_limit(amount: int, limit: int, of_what: str, place: Place) -> None:
    if amount > limit:
        raise BlickError(
            f"this scene or meaning has {amount:,} {of_what}, and the limit is {limit:,}.", place
        )


def checked(graph: Graph, place: Place) -> Graph:
    check_limit(len(graph.concepts), MAX_THINGS, "things", place)
    check_limit(len(graph.edges), MAX_BINDINGS, "bindings", place)
    return graph


def _matches(left: Graph, left_colours: list[int], right: Graph, right_colours: list[int]) -> bool:
    """Refine the colours; where nodes still look alike, try each way of pairing one of them."""
    left_colours, right_colours = _refine(left, left_colours), _refine(right, right_colours)
    sizes = Counter(left_colours)
    if sizes != Counter(right_colours):
        return False
    node = next((node for node, colour in enumerate(left_colours) if sizes[colour] > 1), None)
    if node is None:
        return True
    return any(
        _matches(left, _singled_out(left_colours, node), right, _singled_out(right_colours, partner))
        for partner, colour in enumerate(right_colours)
        if colour == left_colours[node]
    )


def _refine(graph: Graph, colours: list[int]) -> list[int]:
    while True:
        around: list[list[int]] = [[] for _ in colours]
        for source, role, target in graph.edges:
            if isinstance(target, int):
                around[source].append(hash(("out", role, colours[target])))
                around[target].append(hash(("in", role, colours[source])))
            else:
                around[source].append(hash(("constant", role, target)))
        refined = [hash((own, *sorted(seen))) for own, seen in zip(colours, around, strict=True)]
        if len(set(refined)) == len(set(colours)):
            return refined
        colours = refined


def _singled_out(colours: list[int], node: int) -> list[int]:
    return [hash((colour, position == node)) for position, colour in enumerate(colours)]
