"""Smatch (Cai and Knight 2013), by its authors' library."""

import random
import sys
import threading
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from grammar.model.graph import Graph
from grammar.notation.atoms import text_of

_Triples = list[tuple[str, str, str]]
_one_at_a_time = threading.Lock()  # the library keeps its state in globals


class _Repeatable(random.Random):
    """The library seeds its restarts from the clock, so that one pair of graphs could get two scores."""

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(self.random() if a is None else a)


def count_triples(graph: Graph) -> int:
    return len(graph.concepts) + len(graph.edges) + len(graph.roots())


def shared_triples(gold: Graph, predicted: Graph) -> int:
    """How many triples the best mapping of nodes that the library finds gives to both graphs."""
    with _one_at_a_time:
        smatch = _library()
        usual, smatch.random = smatch.random, _Repeatable(0)
        try:
            return int(smatch.get_best_match(*_triples(predicted, "a"), *_triples(gold, "b"), "a", "b")[1])
        finally:
            smatch.random = usual
            smatch.match_triple_dict.clear()


@cache
def _library() -> Any:
    """It imports a module `amr` of its own, and must not run a user's script of that name instead."""
    spec, users = find_spec("smatch"), sys.modules.pop("amr", None)
    assert spec and spec.origin
    sys.path.insert(0, str(Path(spec.origin).parent))
    try:
        return import_module("smatch")
    finally:
        del sys.path[0]
        sys.modules.pop("amr", None)
        sys.modules.update({"amr": users} if users else {})


def _triples(graph: Graph, prefix: str) -> tuple[_Triples, _Triples, _Triples]:
    """Instances, attributes and relations. The library's own parser reads neither escapes nor two graphs."""
    instances = [("instance", f"{prefix}{node}", concept) for node, concept in enumerate(graph.concepts)]
    attributes = [("TOP", f"{prefix}{top}", "top") for top in graph.roots()]
    relations = []
    for source, role, target in graph.edges:
        if isinstance(target, int):
            relations.append((role, f"{prefix}{source}", f"{prefix}{target}"))
        else:
            attributes.append((role, f"{prefix}{source}", text_of(target)))
    return instances, attributes, relations
