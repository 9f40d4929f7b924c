"""A meaning that no one tree can have, as several that are said in turn.

A thing with roles in two events is named in both if it is `unique`, as "you" is. Any other is named in the
first, and a loose construction shares it with the second.
"""

from collections.abc import Container

from grammar.model.graph import Edge, Graph, parts_of


def clauses(meaning: Graph, unique: Container[str], shared_roles: Container[str | None]) -> list[Graph]:
    """The connected parts that are left once no thing fills two roles, in the order to say them."""
    concepts, edges, named = list(meaning.concepts), [], set[int]()
    fillers = {edge.target for edge in meaning.edges}
    order = [node for node in range(len(concepts)) if node not in fillers]
    for node in order:  # from the tops down, so that a thing is named in its highest role
        for edge in (edge for edge in meaning.edges if edge.source == node):
            if isinstance(edge.target, str) or edge.target not in named:
                edges.append(edge)
                if isinstance(edge.target, int):
                    named.add(edge.target)
                    order.append(edge.target)
            elif concepts[edge.target] in unique:
                edges.append(edge._replace(target=len(concepts)))
                concepts.append(concepts[edge.target])
            elif edge.role not in shared_roles:
                edges.append(edge)
    if len(order) < len(meaning.concepts):  # a cycle with nothing above it
        return [meaning]
    part_of = parts_of(
        len(concepts), ((edge.source, edge.target) for edge in edges if isinstance(edge.target, int))
    )
    whole = Graph(tuple(concepts), tuple(edges))
    if len(set(part_of)) == 1 and len(edges) == len(meaning.edges) and len(concepts) == len(meaning.concepts):
        return [meaning]
    parts = dict.fromkeys(part_of[node] for node in order)
    return [_part(whole, [node for node, own in enumerate(part_of) if own == part]) for part in parts]


def _part(graph: Graph, nodes: list[int]) -> Graph:
    edges = (
        Edge(nodes.index(source), role, nodes.index(target) if isinstance(target, int) else target)
        for source, role, target in graph.edges
        if source in nodes
    )
    return Graph(tuple(graph.concepts[node] for node in nodes), tuple(edges))
