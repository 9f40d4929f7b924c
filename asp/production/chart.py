"""The uses that are given to the solver, and which of them could fill which slot."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from asp.constraints.layers import Demand
from asp.production.uses import Application, Place, Uses
from grammar.compiling.entries import Entry, Slot

Offers = dict[Application, list[Entry]]  # uses, each with its heads
Step = tuple[Entry, Application | None, Application | None]  # a word, its use, and any next one out


class Chart:
    """If `steps` are given, no other constructions are stacked on a word."""

    def __init__(self, uses: Uses, partly: bool = False, steps: set[Step] | None = None) -> None:
        self.uses, self.partly, self._steps = uses, partly, steps
        stacked = {use for _, use, _ in steps or ()}
        kept = [use for use in uses.buildable if not steps or use in stacked or not use.is_on_words]
        self._at: dict[Place, list[Application]] = defaultdict(list)
        for use in kept:
            self._at[use.place].append(use)
        self._offers = cache(lambda place, *asked: self._taken(self._at[place], *asked))
        self.tops = self._taken(kept, uses.lexicon.root, None)
        self.fillers: dict[Application, dict[Slot, Offers]] = {}
        for use in (waiting := list(self.tops)):
            if use not in self.fillers:
                self.fillers[use] = {slot: self._fillers(use, slot) for slot in use.wants}
                waiting += (each for own in self.fillers[use].values() for each in own)
        self.size = len(waiting)

    def _taken(self, uses: Iterable[Application], demand: Demand | None, outer: Application | None) -> Offers:
        steps, taken = self._steps, self.uses.lexicon.taken
        heads = {
            use: [each for each in use.heads if not steps or not each.form or (each, use, outer) in steps]
            for use in uses
        }
        return {use: own for use in heads if (own := taken(demand, use.entry, heads[use]))}

    def _fillers(self, use: Application, slot: Slot) -> Offers:
        demand, is_head = self.uses.lexicon.demands(use.entry)[slot], slot is use.entry.head
        return {
            other: heads
            for place in use.wants[slot]
            for other, heads in self._offers(place, demand, use if is_head and self._steps else None).items()
            if other.match is not use.match or other.copy_of is use
            if not is_head or self.uses.nests(other, use, heads[0])
        }
