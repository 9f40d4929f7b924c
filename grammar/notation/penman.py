"""Graphs in PENMAN notation.

>>> write_graph(read_graph("(t / throw :theme (b / ball))"))
'(t / throw :theme (b / ball))'
"""

import re
import unicodedata
from itertools import accumulate, count
from typing import Any

import penman

from grammar.errors import NOWHERE, BlickError, Place, check_unicode
from grammar.model.graph import MAX_CHARACTERS, MAX_NESTING, Edge, Graph, check_limit, checked
from grammar.notation.atoms import INVERSE, STRING, SYMBOL, atom, is_inversion, role_name, unquoted

_BRACKET = re.compile(rf"{STRING.pattern}|(?<!\S)#.*|([()])")  # outside strings and comments
_DEEPER = {"(": 1, ")": -1, "": 0}
# The library stops quietly at text that is not a graph, so a last graph proves that it read everything.
_END = "\0end"
_TOO_DEEP = f"this meaning is nested too deeply: the limit is {MAX_NESTING} levels."
_SHAPE = "such as (t / throw :theme (b / ball))"


def read_graph(text: str, place: Place = NOWHERE) -> Graph:
    """One or more PENMAN graphs as one Graph. Each graph has its own variables."""
    check_text(text, place)
    text = unicodedata.normalize("NFC", text)  # as grammars are, so that their concepts match
    try:
        trees = list(penman.iterparse(f"{text}\n({_END})"))
    except penman.DecodeError:
        raise BlickError(f"this is not PENMAN: {_fault(text)}: {_excerpt(text)}", place) from None
    except RecursionError:
        raise BlickError(_TOO_DEEP, place) from None
    if len(trees) < 2 or trees.pop().node[0] != _END:
        raise BlickError(f"this is not PENMAN, {_SHAPE}: {_excerpt(text)}", place)

    concepts: list[str] = []
    names: list[str] = []
    tops: list[int] = []
    edges: list[Edge] = []
    inverted: list[Edge] = []
    for tree in trees:
        nodes = tree.nodes()
        if not nodes:
            raise BlickError(f"a graph is empty. Write one {_SHAPE}.", place)
        tops.append(len(concepts))
        numbers = {variable: len(concepts) + offset for offset, (variable, _) in enumerate(nodes)}
        if len(numbers) < len(nodes):
            raise BlickError(f"one variable stands for two nodes in {_excerpt(text)}", place)
        for variable, branches in nodes:
            concept = next((target for role, target in branches if role == "/"), None)
            if concept is None:
                raise BlickError(f"the node {variable} has no concept. Write ({variable} / concept).", place)
            concepts.append(unquoted(_without_alignment(concept)))
            names.append(variable)
            for role, target in (branch for branch in branches if branch[0] != "/"):
                edge = _edge(variable, role, target, numbers, place)
                if isinstance(edge.target, int) and is_inversion(edge.role):
                    inverted.append(edge := Edge(edge.target, edge.role.removesuffix(INVERSE), edge.source))
                edges.append(edge)
    graph = Graph(tuple(concepts), tuple(dict.fromkeys(edges)), tuple(names), tuple(tops), tuple(inverted))
    return checked(graph, place)


def check_text(text: str, place: Place) -> None:
    """Refuse a graph, in either notation, that is too long or too deep to be worth parsing."""
    check_limit(len(text), MAX_CHARACTERS, "characters", place)
    check_unicode(text, place)
    if text.count("(") > MAX_NESTING and max(_depths(text)) > MAX_NESTING:
        raise BlickError(_TOO_DEEP, place)


def open_brackets(text: str) -> int:
    return _depths(text)[-1]


def _depths(text: str) -> list[int]:
    return list(accumulate((_DEEPER[bracket] for bracket in _BRACKET.findall(text)), initial=0))


def _edge(variable: str, role: str, target: Any, numbers: dict[str, int], place: Place) -> Edge:
    role = _without_alignment(role)[1:]
    target = target[0] if isinstance(target, tuple) else target
    if target is None or not role:
        raise BlickError(f"the role :{role} of {variable} needs a name and a value.", place)
    target = _without_alignment(target)
    return Edge(numbers[variable], role, numbers.get(target, target))


def _without_alignment(atom: str) -> str:
    """AMR corpora mark the word behind a concept, as in `boy~e.2`."""
    return atom[: atom.rindex('"') + 1] if atom.startswith('"') else atom.partition("~")[0]


def _fault(text: str) -> str:
    if "“" in text or "”" in text:
        return 'write its strings between straight quotes, "like this"'
    if open_brackets(text):
        return "its brackets do not pair up"
    return "a node is (variable / concept :role value ...)"


def _excerpt(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")


def write_graph(graph: Graph) -> str:
    """One line, with one PENMAN graph for each connected part."""
    variables = _variables(graph)
    touching: list[list[Edge]] = [[] for _ in graph.concepts]
    for edge in graph.edges:
        touching[edge.source].append(edge)
    for edge in graph.edges:
        if isinstance(edge.target, int):
            touching[edge.target].append(edge)
    written_nodes: set[int] = set()
    written_edges: set[Edge] = set()

    def reachable(top: int) -> set[int]:
        found, waiting = {top}, [top]
        while waiting:
            targets = {edge.target for edge in touching[waiting.pop()] if isinstance(edge.target, int)}
            waiting += targets - found
            found |= targets
        return found

    def branch(node: int, below_top: set[int]) -> Any:
        if node in written_nodes:
            return variables[node]
        written_nodes.add(node)
        branches = [("/", atom(graph.concepts[node]))]
        for edge in touching[node]:
            role = ":" + role_name(edge.role)
            # A role is inverted only to reach a node that no forward path reaches.
            if edge in written_edges or (edge.source != node and edge.source in below_top):
                continue
            written_edges.add(edge)
            if isinstance(edge.target, str):
                branches.append((role, atom(edge.target)))
            elif edge.source == node:
                branches.append((role, branch(edge.target, below_top)))
            else:
                branches.append((role + INVERSE, branch(edge.source, below_top | reachable(edge.source))))
        return variables[node], branches

    trees = (penman.Tree(branch(top, reachable(top))) for top in graph.roots())
    try:
        return " ".join(penman.format(tree, indent=None) for tree in trees)
    except RecursionError:  # a long chain, which the scene notation writes without nesting
        raise BlickError(_TOO_DEEP) from None


def _variables(graph: Graph) -> list[str]:
    """Nodes keep their names where those are usable, and never take a constant's spelling."""
    taken = {edge.target for edge in graph.edges if isinstance(edge.target, str)}
    fresh = (name for number in count() if (name := f"x{number}") not in taken and name not in graph.names)
    variables = []
    for node in range(len(graph.concepts)):
        name = graph.name(node)
        variables.append(name if SYMBOL.fullmatch(name) and name not in taken else next(fresh))
        taken.add(variables[-1])
    return variables
