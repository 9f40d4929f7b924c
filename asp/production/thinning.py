"""Most uses of a learned grammar are too dear to be in a good utterance.

Each thing needs a word, which costs at least its cheapest place and its cheapest construction. The sum of
those is a floor under every utterance. A use's regret is how far it is sure to raise that floor.
"""

from collections import defaultdict
from math import inf

from asp.prices import LearnedPrices, Prices
from asp.production.lexicon import as_word
from asp.production.uses import Use, Uses, below
from grammar.entries import Entry

_MARGIN, _MARGIN_PER_NODE = 40, 10  # what an utterance costs above the floor grows with its length
_WIDER = 1.5
_CANDIDATES_PER_NODE = 300  # more are not worth solving only to prove that an utterance is the best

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
        self._most_candidates = _CANDIDATES_PER_NODE * nodes
        self._margin: float = _MARGIN + _MARGIN_PER_NODE * nodes
        while self._regrets and self._margin > 1 and not self._is_small(self._margin):
            self._margin /= _WIDER

    def dear(self, margin: float | None = None) -> set[Use]:
        return {use for use, regret in self._regrets.items() if (margin or self._margin) < regret < inf}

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
    return sum(floors.values()), {
        use: cost - floors[use.thing] for use, cost in least.items() if use.thing in floors
    }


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
    words = {(use.thing, use.entry): use for use in uses if use.entry.form}
    valences = {head: prices.valence(as_word(head[1])) for head in words}
    of_word = {head: for_place[head] + valences[head][0] for head in words}
    least: dict[Use, float] = {}
    for use in uses:
        entry, heads = use.entry, [(use.thing, head) for head in use.heads]
        if entry.head:
            costs = {
                head: for_place[head] + valences[head][1] + prices.seat(entry, entry.head, as_word(head[1]))
                for head in heads
                if head in words
            }
            of_word |= {head: min(of_word[head], cost) for head, cost in costs.items()}
            least[use] = min(costs.values()) if len(costs) == len(heads) else 0
    return least | {use: of_word[use.thing, use.entry] for use in uses if use.entry.form}
