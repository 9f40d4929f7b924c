"""A short utterance has few complete analyses, so the solver lists them all, once for each pattern.

Sentences of one pattern differ only in their prices, and the list is made with a name in place of each.
The encodings thus still say what is paid for, and all that is left to do for another sentence is to add up.
"""

from collections import defaultdict
from functools import lru_cache

from asp.solving.program import Program
from asp.solving.solver import Answer, all_answers

MOST_ANSWERS = 32  # among more, a search for the best is quicker
# The facts whose last argument is a price that depends on the words.
_PRICED = tuple(f"{of}_price(" for of in ("seat", "fragment", "alone", "headed", "word", "displaced"))


def listed(program: Program, max_conflicts: int) -> list[Answer] | None:
    """Cheapest first, for a program that minimises nothing but its cost. None if there are too many."""
    facts: list[str] = []
    prices: list[int] = []
    for fact in program.facts:
        if fact.startswith(_PRICED):
            start, _, amount = fact[:-2].rpartition(",")
            facts.append(f"{start},price({len(prices)})).")
            prices.append(int(amount))
        else:
            facts.append(fact.partition("%")[0] if fact.startswith("word(") else fact)
    answers = _of_pattern("\n".join(facts), frozenset(program.encodings - {"ladder"}), max_conflicts)
    return answers and sorted((_priced(answer, prices) for answer in answers), key=_rank)


@lru_cache(maxsize=2048)
def _of_pattern(facts: str, encodings: frozenset[str], max_conflicts: int) -> list[Answer] | None:
    return all_answers(Program([facts], set(encodings)), MOST_ANSWERS, max_conflicts)


def _priced(answer: Answer, prices: list[int]) -> Answer:
    costs = {
        (criterion, price if isinstance(price, int) else prices[price[1]], key)
        for criterion, price, key in answer.atoms["cost"]
    }
    return Answer(defaultdict(list, answer.atoms, cost=list(costs)), optimal=True)


def _rank(answer: Answer) -> tuple[int, int, int]:
    """Of those that cost the same, the one with fewer phrases, and then the one that attaches them lower."""
    starts = [item[3] for item, _, _ in answer.atoms["chosen"] if item[0] == "phrase"]
    return sum(amount for _, amount, _ in answer.atoms["cost"]), len(starts), -sum(starts)
