"""Where values flow: the nodes of the cued layers that lie on watched paths, and which of them are joined."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, product

from asp.constraints.layers import Layer
from asp.cueing.constructions import entry_of
from asp.solving.program import Problem, quote
from grammar.compiling.entries import Entry, Slot
from grammar.model.feature_structures import CONSTANT, FEATURES, MEANING, PART, Claim, Steps, Structure
from grammar.model.hierarchy import Rule

Anchor = Entry | Slot  # a path starts at a phrase of this entry, or at the filler of this slot


@dataclass(eq=False)
class Node:
    number: int
    entry: Entry
    layer: Layer
    structure: Structure  # the layer's
    place: int  # in that structure
    ports: list[tuple[Anchor, Steps]]
    is_given: bool  # a thing fills this role, and some coordination might share it
    conjuncts: list["Node"] = field(default_factory=list)  # whatever is said of this node is said of them
    wholes: list["Node"] = field(default_factory=list)  # those that it is a conjunct of
    shares: list[tuple["Node", "Node"]] = field(default_factory=list)  # (role, node): one with it, if given

    @property
    def claims(self) -> dict[Claim, Rule]:
        return self.structure.claims[self.place]

    @property
    def is_junction(self) -> bool:
        return len(self.ports) > 1 or bool(self.conjuncts or self.wholes or self.shares or self.is_given)


def layer_nodes(problem: Problem, watched: set[Steps], even_idle: bool = False) -> Iterator[Node]:
    """Those that say something of a path, or join two. Any other is idle."""
    numbers, paths = count(), sorted(watched)
    is_coordinated = any(slot.declared.conjunct for entry in problem.entries for slot in entry.slots)
    for entry in problem.entries:
        layered = problem.repertoire.layering.of(entry, problem.relaxed)
        ports: dict[tuple[Layer, int], list[tuple[Anchor, Steps]]] = defaultdict(list)
        for path in paths:
            for layer, slot, place in layered.ports(path):
                ports[layer, place].append((slot or entry, path))
        nodes = {}
        for (layer, place), own in ports.items():
            structure = layered.structure(layer)[0]
            is_given = is_coordinated and place in structure.given
            if even_idle or structure.claims[place] or len(own) > 1 or structure.conjuncts or is_given:
                nodes[layer, place] = Node(next(numbers), entry, layer, structure, place, own, is_given)
        for layer in {node.layer: None for node in nodes.values() if node.structure.conjuncts}:
            own_nodes = {node.place: node for node in nodes.values() if node.layer is layer}
            _join_conjuncts(layered.structure(layer)[0], own_nodes, paths)
        yield from nodes.values()


def _join_conjuncts(structure: Structure, nodes: dict[int, Node], paths: list[Steps]) -> None:
    for (whole, part), (pole, *roles) in product(structure.conjuncts, paths):
        if pole != MEANING:
            continue
        above, below = (nodes[structure.walk(each, roles)] for each in (whole, part))
        if not roles:
            above.conjuncts.append(below)
            below.wholes.append(above)
        elif structure.ontology.passes_to_conjuncts(roles[0]) and (
            role := nodes.get(structure.walk(whole, roles[:1]))
        ):
            above.shares.append((role, below))
            below.shares.append((role, above))


def groups(problem: Problem, nodes: list[Node], starts: Iterable[Node]) -> Iterator[list[Node]]:
    """For the starts, the nodes that a value could flow to or from in some analysis."""
    at: dict[tuple[Anchor, Steps], list[Node]] = defaultdict(list)
    for node in nodes:
        for port in node.ports:
            at[port].append(node)
    neighbours: dict[Anchor, set[Anchor]] = defaultdict(set)
    for slot, seats in problem.cued.seats.items():
        for entry in map(entry_of, seats):
            neighbours[slot].add(entry)
            neighbours[entry].add(slot)
    # Seats name only the head, but a path into constituents starts at the phrase around it.
    around = {*(entry for entry in problem.cued.entries if entry.head)}
    everything: set[Anchor] = {*around, *problem.cued.seats} if around else set()

    grouped: set[Node] = set()
    visited: dict[Steps, set[Anchor]] = defaultdict(set)
    for start in (start for start in starts if start not in grouped):
        grouped.add(start)
        group = [start]
        for member in group:
            joined, waiting = [*member.conjuncts, *member.wholes], list(member.ports)
            joined += (node for pair in member.shares for node in pair)
            while waiting:
                anchor, path = waiting.pop()
                onward = neighbours[anchor] | everything if path[0].startswith(PART) else neighbours[anchor]
                for other in onward - visited[path]:
                    visited[path].add(other)
                    waiting.append((other, path))
                joined += at.pop((anchor, path), ())
            for node in joined:
                if node not in grouped:
                    grouped.add(node)
                    group.append(node)
        yield sorted(group, key=lambda node: node.number)


def port_facts(layer: str, node: Node, group: int | str, channel: str = "path") -> Iterator[str]:
    """How the node is joined to others. Only ports of one channel are joined to each other."""
    name = f"({group},{node.number})"
    for role, other in node.shares:
        yield f"shares({layer},({group},{role.number}),{name},({group},{other.number}))."
    if node.is_given:
        yield f"value({layer},{name},given)."
    for anchor, path in node.ports:
        is_slot = isinstance(anchor, Slot)
        start = "self" if not is_slot else "each" if anchor.name == node.layer.each else quote(anchor.key)
        yield f"port({layer},{start},{channel}({_path_term(path)}),{name})."


@lru_cache(maxsize=1 << 12)
def _path_term(path: Steps) -> str:
    names = {MEANING: "meaning", FEATURES: "features", CONSTANT: "constant"}
    steps = (
        names.get(step) or (f"part({quote(step[len(PART) :])})" if step.startswith(PART) else quote(step))
        for step in path
    )
    return ",".join(steps)
