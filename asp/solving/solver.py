"""The boundary with clingo: a program goes in, and answer sets come out, cheapest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import clingo

from asp.solving.control import Control, Shown
from asp.solving.program import Program, unquote
from asp.solving.rules import text_of

# Search is bounded by conflicts rather than seconds, so that a run repeats on any machine.
MAX_CONFLICTS = 20_000
MAX_GROUND_RULES = 200_000  # ... and grounding by rules
METERED = "\nmetered."  # as a program's last fact, it asks for that bound
_RULES_PER_ITEM = 150  # a generous figure, for each construction begun in a chart that skips no word
_AS_LARGE_AS_THE_CHART = {"chart", "analysis", "costs", "whole", "usage", "ladder", "frequency", "labels"}
# Unification is full of loops, and learning a rule for each costs more than it saves.
_OPTIONS = ["--opt-heuristic=sign", "--loops=no", "--warn=none"]
# It settles each part alone, where branch and bound tries their combinations. For one part it is the slower.
_CORE_GUIDED = "usc,oll,disjoint,stratify"
_CHOICES = {"fragment": 1, "piece_at": 4, "broken": 2, "displaced": 3, "refers": 2, "taken": 1}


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


class TooLargeError(Exception):
    """A metered program grounds to more than MAX_GROUND_RULES."""


class _Meter(clingo.Observer):
    def __init__(self, control: Control) -> None:
        self._left, self._interrupts = MAX_GROUND_RULES, control.held

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._left -= 1
        if self._left < 0 or self._interrupts:
            raise TooLargeError


class _Gauge:
    """The meter trebles the time to ground. A chart of few items cannot reach the bound, and is spared it."""

    RULE = "found(C,S,H,Start,End) :- found(C,S,H,Start,End), Start = @count(Start)."  # derives nothing new

    def __init__(self) -> None:
        self._left = MAX_GROUND_RULES // _RULES_PER_ITEM

    def count(self, _: clingo.Symbol) -> list[clingo.Symbol]:
        self._left -= 1
        if self._left < 0:
            raise TooLargeError
        return []


def solve(program: Program, max_conflicts: int = MAX_CONFLICTS, in_parts: bool = False) -> Iterator[Answer]:
    """`in_parts` says that many of the choices hardly bear on each other."""
    strategy = _CORE_GUIDED if in_parts else "bb"
    control = _ground(program, [f"--solve-limit={max_conflicts}", f"--opt-strategy={strategy}"])
    control.may_search_long = max_conflicts > MAX_CONFLICTS
    while True:
        shown, result = control.search()
        if shown is None and not result.exhausted:
            # The limit came before any answer did, so settle for the first, however long that takes.
            limits: Any = control.configuration.solve
            limits.solve_limit, limits.models = "umax", "1"
            control.may_search_long = True
            shown, result = control.search()
        if shown is None:
            return
        yield Answer.of(shown, result.exhausted)
        _exclude(control, set(shown))


def all_answers(program: Program, most: int, max_conflicts: int) -> list[Answer] | None:
    """Every answer set, whatever its cost. None if there are more than `most`."""
    control = _ground(
        program, [f"--solve-limit={max_conflicts}", "--opt-mode=ignore", f"--models={most + 1}"]
    )
    answers: list[Shown] = []
    _, result = control.search(every=answers)
    return [Answer.of(each, True) for each in answers] if result.exhausted and len(answers) <= most else None


def _ground(program: Program, options: list[str]) -> Control:
    text, options = text_of(program), [*_OPTIONS, *options]
    is_metered = text.endswith(METERED)
    if is_metered and program.encodings <= _AS_LARGE_AS_THE_CHART:
        with suppress(TooLargeError):  # if it may be, the meter decides
            control = Control(options)
            control.add(text + _Gauge.RULE)
            control.ground(context=_Gauge())
            return control
    control = Control(options)
    if is_metered:
        control.register_observer(_Meter(control))
    control.add(text)
    control.ground()
    return control


def _exclude(control: Control, shown: set[clingo.Symbol]) -> None:
    """Rule out this very combination of choices. An item that is built one way is built in no other."""
    atoms: Any = control.symbolic_atoms
    choices = (atom for signature in _CHOICES.items() for atom in atoms.by_signature(*signature))
    body = [atom.literal if atom.symbol in shown else -atom.literal for atom in choices if atom.literal]
    control.forbid(body + sorted(atoms[each].literal for each in shown if each.name == "chosen"))
