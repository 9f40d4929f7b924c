"""Production's way to run clingo.

The choices for different parts of a meaning hardly bear on each other. Branch and bound tries their
combinations, which is hopeless past 25 nodes. Core-guided search settles each part alone. But prices for
sequences of words tie the parts together, and then it is by far the slower.
"""

from collections.abc import Iterator
from typing import Any

from asp.solving.control import Control
from asp.solving.program import Program
from asp.solving.rules import text_of
from asp.solving.solver import MAX_CONFLICTS, Answer
from grammar.errors import BlickError

_BOUNDED = ["--opt-strategy=bb", "--solve-limit=2000"]  # more conflicts go mostly on the proof
_CORE_GUIDED = ["--opt-strategy=usc,oll,disjoint,stratify", f"--solve-limit={MAX_CONFLICTS}"]
_TREE = ("fragment", "chosen", "displaced")


def solve_for_trees(program: Program) -> Iterator[Answer]:
    """The cheapest answer for each tree, cheapest first."""
    strategy = _BOUNDED if "sequences" in program.encodings else _CORE_GUIDED
    control = Control([*strategy, "--opt-heuristic=sign", "--warn=none"])
    control.add(text_of(program))
    control.ground()
    settings: Any = control.configuration.solve
    while True:
        shown, result = control.search()
        if result.unknown and settings.opt_mode != "ignore":
            # The limit came before any answer did, so settle for the first ones.
            settings.opt_mode, settings.models = "ignore", "1"
            continue
        if result.unknown:
            raise GaveUp("the search for an utterance reached its limit of conflicts.")
        if shown is None:
            return
        yield Answer.of(shown, result.exhausted and settings.opt_mode != "ignore")
        with control.backend() as backend:
            backend.add_rule([], [backend.add_atom(symbol) for symbol in shown if symbol.name in _TREE])


class GaveUp(BlickError):
    pass
