"""Production's way to run clingo.

The choices for different parts of a meaning hardly bear on each other. Branch and bound tries their
combinations, which is quickest for a small meaning with one level of cost, and hopeless past 25 nodes.
Core-guided search settles each part alone.
"""

from collections.abc import Iterator
from typing import Any

from asp.control import Control
from asp.program import Program
from asp.solver import MAX_CONFLICTS, Answer, text_of
from grammar.errors import BlickError

_OPTIONS = [f"--solve-limit={MAX_CONFLICTS}", "--opt-heuristic=sign", "--warn=none"]
_SMALL = 7  # nodes
_TREE = ("fragment", "chosen", "displaced")


def solve_for_trees(program: Program, nodes: int) -> Iterator[Answer]:
    """The cheapest answer for each tree, cheapest first."""
    strategy = "bb" if nodes <= _SMALL and "ties" not in program.encodings else "usc,oll,disjoint,stratify"
    control = Control([*_OPTIONS, f"--opt-strategy={strategy}"])
    control.add(text_of(program))
    control.ground()
    is_optimising = True
    while True:
        shown, result = control.search()
        if result.unknown and is_optimising:
            # The limit came before any answer did, so settle for the first ones.
            settings: Any = control.configuration.solve
            settings.opt_mode, settings.models, is_optimising = "ignore", "1", False
            continue
        if result.unknown:
            raise GaveUp(f"the search for an utterance reached its limit of {MAX_CONFLICTS:,} conflicts.")
        if shown is None:
            return
        yield Answer.of(shown, result.exhausted and is_optimising)
        with control.backend() as backend:
            backend.add_rule([], [backend.add_atom(symbol) for symbol in shown if symbol.name in _TREE])


class GaveUp(BlickError):
    pass
