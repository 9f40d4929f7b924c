"""The meaning that is to be said, as numbered things and the relations between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

from asp.results.meaning import UNNAMED
from grammar.model.constraints import CONJUNCTION, Constant, Restrict, Value
from grammar.model.feature_structures import CONSTANT, Claim
from grammar.model.graph import Graph
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Ontology, Values
from grammar.notation.atoms import atom


class Relation(NamedTuple):
    holder: int
    role: str
    filler: int


class Target:
    """The first things are the graph's nodes. Then comes one for each place where a constant stands."""

    def __init__(self, graph: Graph, ontology: Ontology) -> None:
        self.graph = graph
        self.ontology = ontology
        self.values: list[Values | None] = [self._read(concept) for concept in graph.concepts]
        self.relations: list[Relation] = []
        for holder, role, filler in graph.edges:
            if isinstance(filler, int):
                self.relations.append(Relation(holder, role, filler))
            else:
                self._add_constant(holder, role, Constant(filler))
        # A coordination is of whatever type its conjuncts are. Its concept hangs from a role of its own.
        self.coordinations = {
            node for node, each in enumerate(graph.concepts) if each in ontology.conjunctions
        }
        for node in sorted(self.coordinations):
            self.relations.append(Relation(node, CONJUNCTION, len(self.values)))
            self.values.append(self.values[node])
            self.values[node] = ()
        self.things = range(len(self.values))
        self.outgoing: dict[tuple[int, str], list[int]] = defaultdict(list)  # numbers of relations
        for number, (holder, role, _) in enumerate(self.relations):
            self.outgoing[holder, role].append(number)
        self.implied: dict[int, list[Values]] = defaultdict(list)  # by the frames that a thing has a role in
        for relation in self.relations:
            self.implied[relation.filler] += (values for _, values in self.restrictions(relation))
        self.having: dict[str, dict[int, None]] = defaultdict(dict)  # the holders of each role
        for holder, role, _ in self.relations:
            self.having[role][holder] = None
        self.fillers = {relation.filler for relation in self.relations}
        self.holders = {relation.holder for relation in self.relations}
        for _, whole in product(self.coordinations, sorted(self.coordinations)):  # they may nest
            self._share(whole)

    def _share(self, whole: int) -> None:
        """A role that one thing fills in all the conjuncts can be said once, of the whole."""
        roles = self.ontology.conjunct_roles
        conjuncts = [each.filler for each in self.relations if each.holder == whole and each.role in roles]
        for role in filter(self.ontology.passes_to_conjuncts, self.having):
            own = [self.outgoing.get((conjunct, role), []) for conjunct in conjuncts]
            numbers = sorted(set(chain(*own)))
            if all(own) and len({self.relations[number].filler for number in numbers}) == 1:
                self.outgoing[whole, role], self.having[role][whole] = numbers, None

    def _read(self, concept: str) -> Values:
        """Analysis writes `_` for a node with no type, and `A|B` for one that may be either."""
        if concept in self.ontology.grammar.concepts:
            return (concept,)
        return () if concept == UNNAMED else self.ontology.resolve(tuple(concept.split("|")))

    def _add_constant(self, holder: int, role: str, constant: Constant) -> None:
        if self.ontology.keeps_apart((constant,)):
            # The constant hangs from a slot of its own, whose type the meaning does not show.
            if role != "constant":
                self.relations.append(Relation(holder, role, holder := len(self.values)))
                self.values.append(None)
            role = CONSTANT
        self.relations.append(Relation(holder, role, len(self.values)))
        self.values.append((constant,))

    def restrictions(self, relation: Relation) -> Iterator[tuple[Rule, Values]]:
        """What the holder's frame asks of the filler."""
        for frame in self.values[relation.holder] or ():
            for rule in self.ontology.frame_rules(frame).get(relation.role, ()):
                if isinstance(rule.constraint, Restrict):
                    yield rule, self.ontology.resolve(rule.constraint.values)

    @cached_property
    def depths(self) -> dict[int, int]:
        """How many roles lead from the top to each thing that any do."""
        depths, found = {0: 0}, [0]
        for thing in found:
            for holder, _, filler in self.relations:
                if holder == thing and filler not in depths:
                    depths[filler] = depths[holder] + 1
                    found.append(filler)
        return depths

    def is_node(self, thing: int) -> bool:
        return thing < len(self.graph.concepts)

    def alike(self, thing: int) -> list[int]:
        """A node is only itself, but nothing shows whether two equal constants are one slot."""
        if self.is_node(thing):
            return [thing]
        others = self.things[len(self.graph.concepts) :]
        return [other for other in others if self.values[other] == self.values[thing]]

    def fits(self, thing: int, values: Values) -> bool:
        """Whether claiming one of the values would say no more than the meaning does."""
        own = self.values[thing]
        if thing in self.coordinations:
            return True
        return own is None or (bool(own) and self.ontology.allowed(values).issuperset(own))

    def rivals(self, thing: int, claims: Iterable[Claim]) -> list[Value]:
        """What the thing might be taken for. Each must be ruled out by something that is said of it."""
        own, concepts = self.values[thing] or (), self.ontology.grammar.concepts
        wider = {parent for value in own if value in concepts for parent in concepts[str(value)].parents}
        listed = (
            claim.values for claim in claims if len(claim.values) > 1 and self.fits(thing, claim.values)
        )
        others = {value for values in listed for value in values} - self.ontology.allowed(own)
        rivals = (wider | others).intersection(*map(self.ontology.allowed, self.implied[thing]))
        return sorted(rivals, key=str) if own else []

    def describe(self, part: int | Relation) -> str:
        """A node or a relation, in PENMAN."""
        if isinstance(part, int):
            return f"({self._label(part)})"
        filler = self.describe(part.filler) if self.is_node(part.filler) else self._text(part.filler)
        return f"({self._label(part.holder)} :{'constant' if part.role == CONSTANT else part.role} {filler})"

    def _label(self, node: int) -> str:
        return f"{self.graph.name(node) or f'x{node}'} / {atom(self.graph.concepts[node])}"

    def _text(self, thing: int) -> str:
        (constant,) = self.values[self.constant(thing)] or ()
        return constant.text if isinstance(constant, Constant) else constant

    def constant(self, thing: int) -> int:
        """The constant itself, given it or the slot that it hangs from."""
        return thing if self.values[thing] else thing + 1
