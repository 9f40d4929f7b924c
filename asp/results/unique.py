"""Two mentions of a unique concept, such as the speaker, are one thing."""

from collections.abc import Set

from grammar.model.graph import Edge, Graph


def merged(meaning: Graph, referents: dict[int, int], unique: Set[str]) -> tuple[Graph, dict[int, int]]:
    """The meaning with one node for each unique concept, and the scene's things by the new numbers."""
    if unique.isdisjoint(meaning.concepts):
        return meaning, referents
    keys = [concept if concept in unique else node for node, concept in enumerate(meaning.concepts)]
    kept = [keys.index(key) for key in dict.fromkeys(keys)]
    numbers = [kept.index(keys.index(key)) for key in keys]
    edges = (
        Edge(numbers[source], role, numbers[target] if isinstance(target, int) else target)
        for source, role, target in meaning.edges
    )
    concepts, names = (tuple(each[node] for node in kept) for each in (meaning.concepts, meaning.names))
    referents = {numbers[node]: thing for node, thing in referents.items()}
    tops = tuple(numbers[top] for top in meaning.tops)
    return Graph(concepts, tuple(dict.fromkeys(edges)), names, tops), referents
