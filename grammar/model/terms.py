"""A graph in one grammar's own terms.

Text alone cannot say whether `:part-of` is a role or the inverse of `:part`, or whether a sheet's `Box`
is the concept `box`. The grammar that the graph is meant for can.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from grammar.model.constraints import Constant, Constraint, Either, Restrict
from grammar.model.definitions import Grammar, Numerals
from grammar.model.graph import Edge, Graph
from grammar.notation.atoms import INVERSE, atom, role_name
from grammar.text.capitals import ConceptNames
from grammar.text.values import plain_number


class Terms:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._names = 0, ConceptNames()  # with the number of concepts, since a learner adds more

    def adopt(self, graph: Graph, any_case: bool = False) -> Graph:
        """The same nodes, with the grammar's names for concepts, roles and constants."""
        concepts = tuple([self._concept(concept, any_case) for concept in graph.concepts])
        edges = graph.edges
        if self._odd_roles:
            edges = tuple(dict.fromkeys(self._edge(edge, edge in graph.inverted) for edge in edges))
        if any(isinstance(edge.target, str) and edge.target.startswith('"') for edge in edges):
            edges = tuple(edge._replace(target=self._symbols.get(edge.target, edge.target)) for edge in edges)
        is_same = concepts == graph.concepts and edges == graph.edges
        return graph if is_same else replace(graph, concepts=concepts, edges=edges)

    @cached_property
    def _roles(self) -> set[str]:
        frames = self._grammar.concepts.values()
        return {*self._grammar.roles, *(role for frame in frames for role in frame.roles)}

    @cached_property
    def _odd_roles(self) -> dict[str, str]:
        """Those that PENMAN would misread or cannot spell, by the way that it writes them."""
        odd = (role for role in self._roles if role.endswith(INVERSE) or role_name(role) not in self._roles)
        return {role_name(role): role for role in sorted(odd)}

    @cached_property
    def _symbols(self) -> dict[int | str, str]:
        """Constants such as 'st. louis', which PENMAN can hold only as strings."""
        rules = [rule for frame in self._grammar.concepts.values() for rule in frame.constraints]
        for each in self._grammar.constructions.values():
            rules += (*each.meaning, *(rule for form in each.inflections for rule in form.constraints))
        constants = set(_constants(rules))
        return {atom(text): text for text in constants if atom(text) not in constants}

    def _edge(self, edge: Edge, was_inverted: bool) -> Edge:
        source, role, target = edge
        own = self._odd_roles.get(role + INVERSE)
        if own and isinstance(target, int) and (was_inverted or role not in self._roles):
            return Edge(target, own, source)
        return Edge(source, self._odd_roles.get(role, role), target)

    def _concept(self, concept: str, any_case: bool) -> str:
        known = self._grammar.concepts
        if concept in known:
            return concept
        if atom(concept) in known:  # the quotes are part of the name in grammars of format 2
            return atom(concept)
        if not any_case:
            return concept
        if self._names[0] != len(known):
            self._names = len(known), ConceptNames(known)
        return self._names[1].find(concept) or concept


def _constants(constraints: Iterable[Constraint]) -> Iterator[str]:
    for constraint in constraints:
        if isinstance(constraint, Restrict):
            yield from (value.text for value in constraint.values if isinstance(value, Constant))
        elif isinstance(constraint, Either):
            yield from _constants(each for option in constraint.options for each in option)


def with_plain_numbers(graph: Graph, numerals: Numerals) -> Graph:
    """With `2,5` spelt as the analyser gives it."""
    edges = (
        edge._replace(target=plain_number(edge.target, numerals)) if isinstance(edge.target, str) else edge
        for edge in graph.edges
    )
    return replace(graph, edges=tuple(edges))


def in_case_of(concepts: Iterable[str], graph: Graph) -> Graph:
    """The graph, with each concept spelt as one of these if only letter case sets the two apart."""
    names = ConceptNames(concepts)
    return replace(graph, concepts=tuple(names.find(concept) or concept for concept in graph.concepts))
