"""The boundary with clingo: a program goes in, and answer sets come out, cheapest first."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import clingo

from asp.solving.control import Control, Shown
from asp.solving.program import Program, unquote
from asp.solving.rules import text_of
from grammar.errors import BlickError

# Search is bounded by conflicts rather than seconds, so that a run repeats on any machine.
MAX_CONFLICTS = 20_000
MAX_GROUND_RULES = 200_000  # ... and grounding by rules
METERED = "\nmetered."  # as a program's last fact, it asks for that bound
_RULES_PER_ITEM = 150  # a generous figure, for each construction begun in a chart that skips no word
_AS_LARGE_AS_THE_CHART = {"chart", "analysis", "costs", "whole", "usage", "frequency"}
# Unification is full of loops, and learning a rule for each costs more than it saves.
_OPTIONS = ["--opt-heuristic=sign", "--loops=no", "--warn=none"]
# A value that only a loop supports can cause a clash, but never mend one. So the solver need not look for
# such loops, which can take half its time, unless one of these encodings could gain by them.
_GAIN_BY_LOOPS = {"conditions", "scene", "generator"}
# It settles each part alone, where branch and bound tries their combinations. For one part it is the slower.
_CORE_GUIDED = "usc,oll,disjoint,stratify"
_OF_A_TREE = {"fragment": 1, "displaced": 3}
_CHOICES = {**_OF_A_TREE, "piece_at": 4, "broken": 2, "refers": 2, "taken": 1}
# A number, a string, or a tuple of a name and its arguments. clingo's own symbols are slow to read.
Term = Any


@lru_cache(maxsize=1 << 16)
def _term(handle: int) -> Term:
    """clingo keeps every symbol for good, so that a handle always means the same."""
    symbol = clingo.Symbol(handle)  # type: ignore[no-untyped-call]
    if (kind := symbol.type) is clingo.SymbolType.Function:
        return (symbol.name, *[_term(each._rep) for each in symbol.arguments])
    return symbol.number if kind is clingo.SymbolType.Number else unquote(symbol.string)


@dataclass(frozen=True)
class Answer:
    atoms: dict[str, list[tuple[Term, ...]]]  # the arguments of the shown atoms, by predicate
    optimal: bool

    @classmethod
    def of(cls, shown: Shown, optimal: bool) -> "Answer":
        atoms = defaultdict(list)
        for symbol in shown:
            atom = _term(symbol._rep)
            atoms[atom[0]].append(atom[1:])
        return cls(atoms, optimal)


class GaveUp(BlickError):
    """A search, or the grounding of a metered program, has reached its bound."""


class _Meter(clingo.Observer):
    """Seeing each rule slows grounding by half. A chart of few items is spared that, and they are counted."""

    COUNT = "found(C,S,H,Start,End) :- found(C,S,H,Start,End), Start = @item(Start)."  # derives nothing new

    def __init__(self, control: Control) -> None:
        self._left, self._interrupts = MAX_GROUND_RULES, control.held

    def rule(self, *_: Any) -> None:
        self._left -= 1
        if self._left < 0 or self._interrupts:
            raise GaveUp("the program is too large.")

    def item(self, _: clingo.Symbol) -> list[clingo.Symbol]:
        self._left -= _RULES_PER_ITEM
        self.rule()
        return []


def solve(
    program: Program, max_conflicts: int = MAX_CONFLICTS, in_parts: bool = False, only_trees: bool = False
) -> Iterator[Answer]:
    """`in_parts` says that many choices hardly bear on each other. `only_trees` gives each tree once."""
    options = [f"--opt-strategy={_CORE_GUIDED if in_parts else 'bb'}"]
    if "unification" in program.encodings and program.encodings.isdisjoint(_GAIN_BY_LOOPS):
        options.append("--no-ufs-check")
    control = _ground(program, max_conflicts, *options)
    settings: Any = control.configuration.solve
    is_optimising = True
    while True:
        shown, result = control.search()
        if result.unknown and is_optimising:
            # The limit came before any answer did, so settle for the first ones.
            is_optimising = False
            settings.opt_mode, settings.models, settings.solve_limit = "ignore", "1", str(MAX_CONFLICTS)
        elif result.unknown:
            raise GaveUp("the search reached its limit of conflicts.")
        elif shown is None:
            return
        else:
            yield Answer.of(shown, result.exhausted and is_optimising)
            _exclude(control, set(shown), _OF_A_TREE if only_trees else _CHOICES)


def all_answers(program: Program, most: int, max_conflicts: int) -> list[Answer] | None:
    """Every answer set, whatever its cost. None if there are more than `most`."""
    control = _ground(program, max_conflicts, "--opt-mode=ignore", f"--models={most + 1}")
    answers: list[Shown] = []
    _, result = control.search(every=answers)
    return [Answer.of(each, True) for each in answers] if result.exhausted and len(answers) <= most else None


def _ground(program: Program, max_conflicts: int, *more: str) -> Control:
    text, options = text_of(program), [*_OPTIONS, f"--solve-limit={max_conflicts}", *more]
    is_metered = text.endswith(METERED)
    if is_metered and program.encodings <= _AS_LARGE_AS_THE_CHART:
        with suppress(GaveUp):  # if it may be too large, its rules decide
            control = Control(options)
            control.add(text + _Meter.COUNT)
            control.ground(context=_Meter(control))
            return control
    control = Control(options)
    if is_metered:
        control.register_observer(_Meter(control))
    control.add(text)
    control.ground()
    return control


def _exclude(control: Control, shown: set[clingo.Symbol], kinds: dict[str, int]) -> None:
    """Rule out this very combination of choices. An item that is built one way is built in no other."""
    atoms: Any = control.symbolic_atoms
    choices = (atom for signature in kinds.items() for atom in atoms.by_signature(*signature))
    body = [atom.literal if atom.symbol in shown else -atom.literal for atom in choices if atom.literal]
    control.forbid(body + sorted(atoms[each].literal for each in shown if each.name == "chosen"))
