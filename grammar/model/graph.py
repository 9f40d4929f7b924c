"""Meanings and scenes: graphs of concepts, with any number of roots, shared nodes and cycles."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grammar.errors import BlickError, Place
from grammar.notation.atoms import plain_constant, uninverted, unquoted

# Of one scene or meaning that is read from text.
MAX_THINGS, MAX_BINDINGS, MAX_NESTING, MAX_CHARACTERS = 2000, 10_000, 200, 200_000


class Edge(NamedTuple):
    """A role binding. The target is a node's number, or a constant as PENMAN spells it."""

    source: int
    role: str
    target: int | str


@dataclass(frozen=True, slots=True)
class Graph:
    """Node `n` is an instance of `concepts[n]`. It may have a name, which tells two balls apart.

    `tops` are what the parts are about: the outermost nodes in PENMAN, or the heads of an analysis.
    """

    concepts: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()
    names: tuple[str, ...] = field(default=(), compare=False)
    tops: tuple[int, ...] = field(default=(), compare=False)
    inverted: tuple[Edge, ...] = field(default=(), compare=False, repr=False)  # those written with -of

    def name(self, node: int) -> str:
        return self.names[node] if self.names else ""

    def bindings(self) -> Counter[tuple[str, str, str]]:
        """Each edge as (concept, role, concept or constant)."""
        return Counter(
            (self.concepts[source], role, self.concepts[target] if isinstance(target, int) else target)
            for source, role, target in self.edges
        )

    def roots(self) -> list[int]:
        """The top of each connected part. Where none is stated, it is a node that fills no role."""
        links = ((source, target) for source, _, target in self.edges if isinstance(target, int))
        part_of, fillers = parts_of(len(self.concepts), links), {edge.target for edge in self.edges}
        roots: dict[int, int] = {}
        for top in (*self.tops, *sorted(range(len(self.concepts)), key=fillers.__contains__)):
            roots.setdefault(part_of[top], top)
        return list(roots.values())

    def normalised(self) -> "Graph":
        """With one spelling for what PENMAN can say in two, such as `"dog"` and `dog`, or an inverse role."""
        concepts, edges = tuple(map(unquoted, self.concepts)), tuple(map(_normalised, self.edges))
        if concepts == self.concepts and edges == self.edges:
            return self
        return replace(self, concepts=concepts, edges=tuple(dict.fromkeys(edges)), tops=tuple(self.roots()))

    def same_as(self, other: "Graph", *, with_tops: bool = False) -> bool:
        """Whether the two differ only in the names and order of their nodes and edges, or in their tops."""
        if len(self.concepts) != len(other.concepts):
            return False
        left, right = self.normalised(), other.normalised()
        if sorted(left.concepts) != sorted(right.concepts) or left.bindings() != right.bindings():
            return False
        return _matches(left, _colours(left, with_tops), right, _colours(right, with_tops))

    def is_met_by(self, found: "Graph") -> bool:
        """As an expected meaning. Whoever inverted a role has chosen a top, which must then be the same."""
        return self.same_as(found, with_tops=bool(self.inverted))


def parts_of(size: int, links: Iterable[tuple[int, int]]) -> list[int]:
    """For each of so many nodes, the first node that links connect it with."""
    around: list[list[int]] = [[] for _ in range(size)]
    for one, other in links:
        around[one].append(other)
        around[other].append(one)
    part_of = [-1] * size
    for first in range(size):
        waiting = [first]
        while waiting:
            if part_of[node := waiting.pop()] < 0:
                part_of[node] = first
                waiting += around[node]
    return part_of


def check_limit(amount: int, limit: int, of_what: str, place: Place) -> None:
    if amount > limit:
        raise BlickError(
            f"this scene or meaning has {amount:,} {of_what}, and the limit is {limit:,}.", place
        )


def checked(graph: Graph, place: Place) -> Graph:
    check_limit(len(graph.concepts), MAX_THINGS, "things", place)
    check_limit(len(graph.edges), MAX_BINDINGS, "bindings", place)
    return graph


def _normalised(edge: Edge) -> Edge:
    source, role, target = edge
    name, is_opposite = uninverted(role)
    if isinstance(target, str):
        return Edge(source, role if is_opposite else name, plain_constant(target))
    if is_opposite:
        return Edge(target, name, source)
    return edge if name == role else Edge(source, name, target)


def _colours(graph: Graph, with_tops: bool) -> list[int]:
    tops = set(graph.roots() if with_tops else ())
    return [hash((concept, node in tops)) for node, concept in enumerate(graph.concepts)]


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
