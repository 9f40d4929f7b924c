"""Production's way to run clingo.

The choices for different parts of a meaning hardly bear on each other. Branch and bound tries their
combinations, which is quickest for a small meaning with one level of cost, and hopeless past 25 nodes.
Core-guided search settles each part alone.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import clingo

from asp.program import Program, encoding
from asp.solver import MAX_CONFLICTS, Answer
from grammar.errors import BlickError

_OPTIONS = [f"--solve-limit={MAX_CONFLICTS}", "--opt-heuristic=sign", "--warn=none"]
_SMALL = 7  # nodes
_TREE = ("fragment", "chosen", "displaced")


def solve_for_trees(program: Program, nodes: int) -> Iterator[Answer]:
    """The cheapest answer for each tree, cheapest first."""
    strategy = "bb" if nodes <= _SMALL and "ties" not in program.encodings else "usc,oll,disjoint,stratify"
    control = clingo.Control([*_OPTIONS, f"--opt-strategy={strategy}"])
    control.add("".join(map(_rules, program.needed())) + "\n".join(program.facts))
    control.ground()
    found: list[Sequence[clingo.Symbol]] = []
    is_optimising = True
    while True:
        result = control.solve(on_last=lambda model: found.append(model.symbols(shown=True)))
        if result.unknown and is_optimising:
            # The limit came before any answer did, so settle for the first ones.
            settings: Any = control.configuration.solve
            settings.opt_mode, settings.models, is_optimising = "ignore", "1", False
            continue
        if result.unknown:
            raise GaveUp(f"the search for an utterance reached its limit of {MAX_CONFLICTS:,} conflicts.")
        if not found:
            return
        atoms: dict[str, list[Sequence[clingo.Symbol]]] = defaultdict(list)
        tree = []
        for symbol in found.pop():
            atoms[name := symbol.name].append(symbol.arguments)
            if name in _TREE:
                tree.append(symbol)
        yield Answer(atoms, result.exhausted and is_optimising)
        with control.backend() as backend:
            backend.add_rule([], [backend.add_atom(symbol) for symbol in tree])


class GaveUp(BlickError):
    pass


@cache
def _rules(name: str) -> str:
    return re.sub(r"%.*", "", encoding(name))
