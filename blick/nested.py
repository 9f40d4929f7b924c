"""Meanings as plain nested JSON, for programs that do not read PENMAN.

>>> from grammar.notation.penman import read_graph
>>> as_nested(read_graph("(m / move :object (b / box) :amount 3)"))
{'action': 'move', 'object': 'box', 'amount': 3}
"""

import json
import re
from collections import Counter, defaultdict
from typing import TypeAlias

from grammar.model.graph import Edge, Graph
from grammar.notation.atoms import text_of
from learner.pairs.slots import HEAD

Json: TypeAlias = "str | int | float | list[Json] | dict[str, Json] | None"

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,15})?")  # what any JSON reader keeps as a number


def as_nested(meaning: Graph | None, head: str = HEAD) -> Json:
    """An object for the top node, with its concept under `head`, or a list of them if there are several.

    A filler is its concept's name, or an object with a `concept` if it has roles. A role with several
    fillers is a list. A node that is reached twice has an `@id`, and is `{"@ref": id}` from then on.
    """
    if meaning is None or not meaning.concepts:
        return None
    below: dict[int, list[Edge]] = defaultdict(list)
    for edge in meaning.edges:
        below[edge.source].append(edge)
    tops = _tops(meaning, below)
    mentions = Counter([*tops, *(edge.target for edge in meaning.edges)])
    ids: dict[int, int] = {}

    def describe(node: int, key: str) -> dict[str, Json]:
        if node in ids:
            return {"@ref": ids[node]}
        while any(edge.role == key for edge in below[node]):
            key = "@" + key
        described: dict[str, Json] = {key: text_of(meaning.concepts[node])}
        if mentions[node] > 1:
            described["@id"] = ids[node] = len(ids) + 1
        fillers: dict[str, list[Json]] = defaultdict(list)
        for _, role, target in below[node]:
            fillers[role].append(filler(target))
        return described | {role: each[0] if len(each) == 1 else each for role, each in fillers.items()}

    def filler(target: int | str) -> Json:
        if isinstance(target, str):
            return json.loads(target) if _NUMBER.fullmatch(target) else text_of(target)
        is_plain = not below[target] and mentions[target] == 1
        return text_of(meaning.concepts[target]) if is_plain else describe(target, "concept")

    trees: list[Json] = [describe(top, head) for top in tops]
    return trees[0] if len(trees) == 1 else trees


def _tops(meaning: Graph, below: dict[int, list[Edge]]) -> list[int]:
    """The nodes that fill no role, and the first node of each cycle that those do not reach."""
    fillers = {edge.target for edge in meaning.edges}
    tops, reached = [], set()
    for top in sorted((*meaning.tops, *range(len(meaning.concepts))), key=lambda node: node in fillers):
        if top not in reached:
            tops.append(top)
        waiting = [top]
        while waiting:
            if (node := waiting.pop()) not in reached:
                reached.add(node)
                waiting += (edge.target for edge in below[node] if isinstance(edge.target, int))
    return tops
