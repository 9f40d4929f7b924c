"""Most uses of a learned grammar are too dear to be in a good utterance.

Each thing needs a word, and a stack of constructions around it that say all its roles. The solver is given
only the stacks that are cheapest by their own counts, since it takes long to weigh them against each other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from asp import tuning
from asp.costs.prices import Prices
from asp.production.chart import Chart
from asp.production.lexicon import as_word
from asp.production.prices import Fluent
from asp.production.uses import Application, Uses
from grammar.compiling.entries import Entry

_WIDER = (1, 4)  # times, before nothing is left out
_AFFORDABLE = 300  # ways to fill a slot, for each node
_TALLEST = 8  # constructions in a stack


class _Stack(NamedTuple):
    cost: float
    uses: tuple[Application, ...]  # from the word outwards
    says: frozenset[int]  # relations


def ever_wider(uses: Uses, prices: Prices) -> Iterator[Chart]:
    """Charts that leave out less and less. Without tables of counts there is one, with every use."""
    nodes = len(uses.target.graph.concepts)
    if isinstance(prices, Fluent):
        stacking, kept = _Stacking(uses, prices), max(tuning.STACKS // nodes, tuning.LEAST_STACKS)
        for times in _WIDER:
            best = [
                stacking.best(thing, times * kept, times * tuning.STACK_MARGIN) for thing in stacking.words
            ]
            if not all(best):
                return
            stacks = [stack.uses for own in best for stack in own]
            steps = {(own[0].entry, *step) for own in stacks for step in pairwise((*own, None))}
            yield Chart(uses, steps=steps)
    if (whole := Chart(uses)).size <= _AFFORDABLE * nodes or not isinstance(prices, Fluent):
        yield whole


class _Stacking:
    def __init__(self, uses: Uses, prices: Fluent) -> None:
        self._uses, self._prices = uses, prices
        self.words: dict[int | None, list[Application]] = defaultdict(list)
        self._sayers: dict[int, set[int | None]] = defaultdict(set)  # whose stacks can say each relation
        self._around: dict[tuple[int | None, Entry], dict[Application, float]] = defaultdict(dict)
        # What a word pays at the least as a dependent, and a construction's dependents pay over that.
        seats = {use: self._seats(use) for use in uses.buildable}
        self._least: dict[Entry, int] = {}
        for word, amount in (each for own in seats.values() for slot in own for each in slot.items()):
            self._least[word] = min(self._least.get(word, amount), amount)
        for use in uses.buildable:
            entry = use.entry
            if entry.form:
                self.words[use.thing].append(use)
            for number in use.says:
                self._sayers[number].add(use.thing if entry.head and use.is_on_words else None)
            # Sequences will give back part of what its function words cost.
            own = (
                prices.construction(entry)
                + prices.setting(use, uses.target)
                - prices.for_function_words(entry) // 2
            )
            own += sum(min(slot[word] - self._least[word] for word in slot) for slot in seats[use] if slot)
            for word in use.heads:
                if entry.head and word.form:
                    self._around[use.thing, word][use] = own + prices.seat(entry, entry.head, as_word(word))

    def _seats(self, use: Application) -> list[dict[Entry, int]]:
        return [
            {word: self._prices.seat(use.entry, slot, as_word(word)) for word in heads if word.form}
            for slot, heads in use.seated.items()
            if slot.required and slot is not use.entry.head
        ]

    def best(self, thing: int | None, kept: int, margin: int) -> list[_Stack]:
        """The cheapest that say what only this thing's stack can. A bare word's worth turns on its slot."""
        needed = {number for number, things in self._sayers.items() if things == {thing} != {None}}
        is_top = thing not in self._uses.target.fillers
        layer, whole = [], []
        for use in self.words[thing]:
            word = as_word(use.entry)
            place = self._prices.fragment(word) if is_top else self._least.get(use.entry, 0)
            alone, first, further = self._prices.valence(word)
            layer.append(_Stack(place + first - further, (use,), use.says))
            whole += [_Stack(place + alone, (use,), use.says)] * (needed <= use.says)
        bare = list(whole)
        for _ in range(_TALLEST):
            ceiling = min((each.cost for each in whole), default=inf) + margin
            layer = _cheapest([each for stack in layer for each in self._taller(stack, ceiling)], kept)
            whole += (each for each in layer if needed <= each.says)
        return bare + _cheapest([each for each in whole if each.cost <= ceiling], kept)

    def _taller(self, stack: _Stack, ceiling: float) -> Iterator[_Stack]:
        word, inner = stack.uses[0], stack.uses[-1]
        so_far = stack.cost + self._prices.valence(as_word(word.entry))[2]
        for use, cost in self._around[word.thing, word.entry].items():
            is_open = so_far + cost <= ceiling and use not in stack.uses
            if is_open and self._uses.nests(inner, use, word.entry):
                yield _Stack(so_far + cost, (*stack.uses, use), stack.says | use.says)


def _cheapest(stacks: list[_Stack], kept: int) -> list[_Stack]:
    """So many for each set of relations, and one for each word: only sequences can tell which form agrees."""
    places = Counter[object]()
    found = []
    for stack in sorted(stacks, key=attrgetter("cost")):
        if places[stack.says] < kept or not places[stack.says, stack.uses[0]]:
            found.append(stack)
        places.update((stack.says, (stack.says, stack.uses[0])))
    return found
