"""Most uses of a learned grammar are too dear to be in a good utterance.

Each thing needs a word, which costs at least its cheapest place and the cheapest constructions that say all
its roles. Their sum is a floor under every utterance. A use's regret is how far it is sure to raise it.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from math import inf

from asp.prices import LearnedPrices, Prices
from asp.production.lexicon import as_word
from asp.production.uses import Use, Uses, below
from grammar.entries import Entry

_MOST_ROLES = 6  # of one thing, that the floor takes account of
_MARGIN, _MARGIN_PER_NODE = 10, 3  # what an utterance costs above the floor grows with its length
_WIDER = 1.5
_CANDIDATES_PER_NODE = 100  # more are not worth solving only to prove that an utterance is the best

Head = tuple[int | None, Entry]  # a word for a thing


class Thinning:
    """Leaves out the uses whose regret is over a margin. Without tables of counts, no use has any."""

    def __init__(self, uses: Uses, prices: Prices) -> None:
        tops, nodes = uses.tops(partly=False), len(uses.target.graph.concepts)
        self._tops = list(tops)
        self._floor: float = 0
        self._regrets: dict[Use, float] = {}
        if isinstance(prices, LearnedPrices):
            self._floor, self._regrets = _regrets(tops, prices)
        self.is_hopeless = self._floor == inf
        self._most_candidates = _CANDIDATES_PER_NODE * nodes
        self._margin: float = _MARGIN + _MARGIN_PER_NODE * nodes
        while self._regrets and self._margin > 1 and not self._is_small(self._margin):
            self._margin /= _WIDER

    def dear(self, margin: float | None = None) -> set[Use]:
        return {use for use, regret in self._regrets.items() if (margin or self._margin) < regret}

    def ceiling(self) -> float:
        """No utterance that costs less than this has a use that is left out."""
        return self._floor + min((self._regrets[use] for use in self.dear()), default=inf)

    def widen(self) -> None:
        self._margin = max(_WIDER * self._margin, self.ceiling() - self._floor)

    def widen_to(self, cost: int) -> bool:
        """Let in every use that an utterance of this cost could have, unless those are too many."""
        margin = max(_WIDER * self._margin, cost - self._floor)
        if affordable := self._is_small(margin):
            self._margin = margin
        return affordable

    def _is_small(self, margin: float) -> bool:
        dear = self.dear(margin)
        kept = set(below([use for use in self._tops if use not in dear], dear))
        return (
            sum(len(kept.intersection(own)) for use in kept for own in use.fillers.values())
            <= self._most_candidates
        )


def _regrets(tops: dict[Use, list[Entry]], prices: LearnedPrices) -> tuple[float, dict[Use, float]]:
    """The floor, and the regret of each use that has one."""
    uses = below(list(tops))
    least = _least_costs(uses, _least_for_place(uses, tops, prices), prices)
    floors: dict[int | None, float] = {}
    for use in (use for use in uses if use.entry.form and use.thing is not None):
        floors[use.thing] = min(floors.get(use.thing, inf), least[use])
    # Nothing is sure of a thing that something other than a word of its own could bring in.
    for use in uses:
        for match in use.matches:
            for point, thing in match.things.items():
                if point.filled and not (use.entry.form and thing == use.thing):
                    floors.pop(thing, None)
    # A mere dependent keeps all its words, since which is best ("they", "them") turns on the slot.
    holders = {use.thing for use in uses if any(match.relations for match in use.matches)}
    return sum(floors.values()), {
        use: cost - floors[use.thing]
        for use, cost in least.items()
        if use.thing in floors and (use.thing in holders or not use.entry.form)
    }


def _dearer_places(use: Use, for_place: dict[Head, float], prices: LearnedPrices) -> float:
    """What its dependents are sure to pay in its slots, over their cheapest places anywhere."""
    total = 0.0
    for slot, fillers in use.fillers.items():
        heads = {(each.thing, head) for each, own in fillers.items() for head in own}
        if slot.required and slot is not use.entry.head and all(head.form for _, head in heads):
            total += min(
                (prices.seat(use.entry, slot, as_word(each[1])) - for_place[each] for each in heads),
                default=0,
            )
    return total


def _least_for_place(
    uses: list[Use], tops: dict[Use, list[Entry]], prices: LearnedPrices
) -> dict[Head, float]:
    least: dict[Head, float] = defaultdict(lambda: inf)
    for head in {(use.thing, head) for use, heads in tops.items() for head in heads if head.form}:
        least[head] = prices.fragment(as_word(head[1]))
    for use in uses:
        for slot, fillers in use.fillers.items():
            if slot is not use.entry.head:
                for head in {(each.thing, head) for each, heads in fillers.items() for head in heads}:
                    if head[1].form:
                        least[head] = min(least[head], prices.seat(use.entry, slot, as_word(head[1])))
    return least


def _least_costs(uses: list[Use], for_place: dict[Head, float], prices: LearnedPrices) -> dict[Use, float]:
    """What is sure to be paid for the word that heads each use, if the use is in the utterance."""
    says = {use: frozenset(number for match in use.matches for number, _ in match.relations) for use in uses}
    around: dict[Head, dict[Use, float]] = {(use.thing, use.entry): {} for use in uses if use.entry.form}
    least: dict[Use, float] = {}
    for use in (use for use in uses if use.entry.head):
        heads, own = [(use.thing, head) for head in use.heads], _dearer_places(use, for_place, prices)
        least[use] = inf if all(head in around for head in heads) else 0
        for head in (head for head in heads if head in around):
            assert use.entry.head is not None
            around[head][use] = own + prices.seat(use.entry, use.entry.head, as_word(head[1]))
    # The things whose constructions could say each relation.
    sayers: dict[int, set[int | None]] = defaultdict(set)
    for use, relations in says.items():
        for number in relations:
            sayers[number].add(use.thing if least.get(use) else None)

    of_word = {}
    for head, costs in around.items():
        needed = frozenset(
            sorted(number for number, things in sayers.items() if things == {head[0]} != {None})[:_MOST_ROLES]
        )
        alone, first, _ = prices.valence(as_word(head[1]))
        to_say = _cheapest_cover(
            {says[use] & needed: cost for use, cost in sorted(costs.items(), key=lambda each: -each[1])}
        )
        totals = {
            use: for_place[head] + first + cost + to_say(needed - says[use]) for use, cost in costs.items()
        }
        least |= {use: min(least[use], total) for use, total in totals.items()}
        of_word[head] = min([inf if needed else for_place[head] + alone, *totals.values()])
    return least | {use: of_word[use.thing, use.entry] for use in uses if use.entry.form}


def _cheapest_cover(costs: dict[frozenset[int], float]) -> Callable[[frozenset[int]], float]:
    @cache
    def to_say(relations: frozenset[int]) -> float:
        ways = (cost + to_say(relations - own) for own, cost in costs.items() if min(relations) in own)
        return min(ways, default=inf) if relations else 0

    return to_say
