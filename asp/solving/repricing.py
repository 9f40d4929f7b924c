"""Sentences of one pattern differ only in their prices, so the solver need list their analyses only once.

The list is made with a name in place of each price. The encodings thus still say what is paid for, and
all that is left to do for another sentence is to add up.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice, takewhile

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
        priced = [_priced(option, prices) for option in options]
        totals = [sum(amount for _, amount, _ in each.atoms["cost"]) for each in priced]
        # A tie goes to the solver, so that no result depends on what was analysed before.
        clear = list(takewhile(lambda total: totals.count(total) == 1, sorted(totals)))
        yield from (priced[totals.index(total)] for total in clear)
        if len(clear) < len(options):
            yield from islice(solve(program, max_conflicts), len(clear), None)


def _priced(answer: Answer, prices: list[int]) -> Answer:
    costs = {
        (criterion, price if isinstance(price, int) else prices[price[1]], key)
        for criterion, price, key in answer.atoms["cost"]
    }
    return Answer(defaultdict(list, answer.atoms, cost=list(costs)), optimal=True)


class _Pattern:
    def __init__(self, facts: str, encodings: frozenset[str], max_conflicts: int) -> None:
        self.is_familiar = False  # as a rule, listing pays only for a pattern that comes again
        self._program = Program([facts], set(encodings))
        self._max_conflicts = max_conflicts

    @cached_property
    def options(self) -> list[Answer] | None:
        return all_answers(self._program, MOST_ANSWERS, self._max_conflicts)


_pattern = lru_cache(maxsize=_MOST_PATTERNS)(_Pattern)
