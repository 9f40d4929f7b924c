"""Sentences of one pattern differ only in their prices, so the solver need list their analyses only once.

The list is made with a name in place of each price. The encodings thus still say what is paid for, and
all that is left to do for another sentence is to add up.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import Any, NamedTuple

from clingo import Symbol, SymbolType

from asp.solving.program import Program
from asp.solving.solver import Answer, all_answers, solve

MOST_ANSWERS = 24  # a pattern with more is left to the solver
_MOST_PATTERNS = 2048
# A short sentence under a learned grammar. Listing its few analyses takes no longer than solving.
_SIMPLE = {"chart", "analysis", "costs", "whole", "usage"}
# The facts whose last argument is a price that depends on the words.
_PRICED = tuple(f"{of}_price(" for of in ("seat", "fragment", "alone", "headed", "word", "skip", "displaced"))


def solve_by_pattern(program: Program, max_conflicts: int) -> Iterator[Answer]:
    """The same answers as `solve`, for a program that minimises nothing but its cost."""
    facts: list[str] = []
    prices: list[int] = []
    for fact in program.facts:
        if fact.startswith(_PRICED):
            start, _, amount = fact[:-2].rpartition(",")
            facts.append(f"{start},price({len(prices)})).")
            prices.append(int(amount))
        else:
            facts.append(fact.partition("%")[0] if fact.startswith("word(") else fact)
    pattern = _pattern("\n".join(facts), frozenset(program.encodings - {"ladder"}), max_conflicts)
    is_simple = program.encodings == _SIMPLE and "root_named." in facts  # a learner's patterns do not last
    options = pattern.options if pattern.is_familiar or is_simple else None
    pattern.is_familiar = True
    if options is None:
        yield from solve(program, max_conflicts)
    elif options:
        totals = [sum(cost.number for cost in option.costs(prices)) for option in options]
        # A tie goes to the solver, so that no result depends on what was analysed before.
        clear = list(takewhile(lambda total: totals.count(total) == 1, sorted(totals)))
        yield from (options[totals.index(total)].answer(prices) for total in clear)
        if len(clear) < len(options):
            yield from islice(solve(program, max_conflicts), len(clear), None)


class _Cost(NamedTuple):
    """Reads as the criterion's symbol and as the price's."""

    name: str
    number: int
    key: int


class _Term:
    """A copy of a clingo symbol, which is far quicker to read again and again. Equal terms are one object."""

    __slots__ = ("arguments", "number", "string", "type")

    def __init__(self, symbol: Symbol, copies: "_Copies") -> None:
        self.type = kind = symbol.type
        self.number = symbol.number if kind is SymbolType.Number else None
        self.string = symbol.string if kind is SymbolType.String else None
        self.arguments = [copies[each] for each in symbol.arguments] if kind is SymbolType.Function else ()


class _Copies(dict[Symbol, _Term]):
    def __missing__(self, symbol: Symbol) -> _Term:
        return self.setdefault(symbol, _Term(symbol, self))


class _Option:
    """One analysis of a pattern."""

    def __init__(self, shown: Sequence[Symbol]) -> None:
        self._choices: list[Symbol] = []
        self._fixed: list[_Cost] = []
        self._named: list[_Cost] = []  # each with the place of its price, for a number
        for symbol in shown:
            if symbol.name != "cost":
                self._choices.append(symbol)
                continue
            criterion, price, key = symbol.arguments
            if price.type is SymbolType.Number:
                self._fixed.append(_Cost(criterion.name, price.number, hash(key)))
            else:
                self._named.append(_Cost(criterion.name, price.arguments[0].number, hash(key)))

    def costs(self, prices: list[int]) -> set[_Cost]:
        return {*self._fixed, *(_Cost(name, prices[place], key) for name, place, key in self._named)}

    def answer(self, prices: list[int]) -> Answer:
        costs: list[Any] = [(cost, cost, cost) for cost in self.costs(prices)]
        return Answer(defaultdict(list, self._atoms, cost=costs), optimal=True)

    @cached_property
    def _atoms(self) -> dict[str, list[Any]]:
        atoms, copies = defaultdict(list), _Copies()
        for symbol in self._choices:
            atoms[symbol.name].append([copies[each] for each in symbol.arguments])
        return atoms


class _Pattern:
    def __init__(self, facts: str, encodings: frozenset[str], max_conflicts: int) -> None:
        self.is_familiar = False  # as a rule, listing pays only for a pattern that comes again
        self._program = Program([facts], set(encodings))
        self._max_conflicts = max_conflicts

    @cached_property
    def options(self) -> list[_Option] | None:
        answers = all_answers(self._program, MOST_ANSWERS, self._max_conflicts)
        return None if answers is None else list(map(_Option, answers))


_pattern = lru_cache(maxsize=_MOST_PATTERNS)(_Pattern)
