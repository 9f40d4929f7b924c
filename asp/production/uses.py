"""Cueing by meaning: the uses of words and constructions that could be part of an utterance.

A use is an entry together with one way in which it fits the target. It has a place, where slots look for
their fillers. That is what a span is in analysis.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from asp.layers import Demand
from asp.production.lexicon import Lexicon
from asp.production.patterns import OWN, Match, Pattern
from asp.production.target import Target
from grammar.entries import Entry, Slot
from grammar.errors import BlickError

MAX_USES = 20_000

# A thing's number for what means that thing. What says nothing at all, such as an auxiliary, has a use
# beside each thing. What says something, but has no meaning of its own, is anywhere.
Place = str
ANYWHERE: Place = "anywhere"


@dataclass(eq=False)
class Use:
    entry: Entry
    pattern: Pattern
    match: Match
    place: Place
    beside: int  # the thing that its meaningless parts stand beside
    options: dict[Pattern, list[Match]] = field(default_factory=dict)  # for the layers that may not apply
    wants: dict[Slot, list[Place]] = field(default_factory=dict)
    heads: dict[Entry, None] = field(default_factory=dict)  # a set, in a repeatable order


class Uses:
    """`called_up` are all that fit the target. `live` are those that some whole utterance might contain."""

    def __init__(self, lexicon: Lexicon, target: Target) -> None:
        self.lexicon = lexicon
        self.target = target
        found = (use for entry in lexicon.called_up(target) for use in self._uses(entry))
        self.called_up = list(islice(found, MAX_USES + 1))
        if len(self.called_up) > MAX_USES:
            raise BlickError(
                f"the grammar fits this meaning in more than {MAX_USES:,} ways, which is the limit."
            )
        self._at: dict[Place, dict[Use, None]] = defaultdict(dict)
        self._grow()
        self.seats: dict[Slot, dict[Entry, None]] = defaultdict(dict)  # the heads that each slot may get
        self.tops = [use for uses in self._at.values() for use in uses if self._can_be_top(use)]
        self.live = self._reachable()

    def _uses(self, entry: Entry) -> Iterator[Use]:
        pattern, *others = self.lexicon.patterns(entry)
        for match in pattern.matches(self.target):
            own = match.things[pattern.own] if pattern.own else None
            named = next((thing for thing in match.things.values() if thing is not None), None)
            if own is not None:
                places = [(str(own), own)]
            elif named is not None:
                places = [(ANYWHERE, named)]
            else:
                places = [(f"beside({thing})", thing) for thing in self.target.things]
            options = {other: list(other.matches(self.target, match)) for other in others}
            for place, beside in places:
                use = Use(entry, pattern, match, place, beside, options)
                use.wants = {slot: self._places(use, slot) for slot in self.lexicon.demands(entry)}
                yield use

    def _places(self, use: Use, slot: Slot) -> list[Place]:
        """Where the slot's filler could be, as far as the layers that are sure to apply to it say."""
        meaningless = [f"beside({use.beside})", ANYWHERE]
        for pattern, matches in ((use.pattern, [use.match]), *use.options.items()):
            layer, point = pattern.layer, pattern.at[slot, OWN]
            is_sure = not layer.breakable and {*layer.needs, layer.each} <= {slot.name, None}
            if is_sure and all(point in match.things for match in matches):
                things = {match.things[point] for match in matches}
                alike = {other for thing in things if thing is not None for other in self.target.alike(thing)}
                return [*map(str, sorted(alike)), *meaningless] if things else []
        return [*map(str, self.target.things), *meaningless]

    def _grow(self) -> None:
        """From the words up, find the heads that each use can have. One that gets none cannot be built."""
        seekers: dict[Place, dict[Use, None]] = defaultdict(dict)
        for use in self.called_up:
            for place in (place for places in use.wants.values() for place in places):
                seekers[place][use] = None
        waiting = {use: None for use in self.called_up if not any(slot.required for slot in use.wants)}
        while waiting:
            del waiting[use := next(iter(waiting))]
            if len(heads := self._heads(use)) > len(use.heads):
                use.heads = heads
                self._at[use.place][use] = None
                waiting |= seekers[use.place]

    def _heads(self, use: Use) -> dict[Entry, None]:
        entry = use.entry
        if not all(next(self._fillers(use, slot), None) for slot in use.wants if slot.required):
            return {}
        return {head: None for _, head in self._fillers(use, entry.head)} if entry.head else {entry: None}

    def _fillers(self, use: Use, slot: Slot) -> Iterator[tuple[Use, Entry]]:
        demand = self.lexicon.demands(use.entry)[slot]
        for place in use.wants[slot]:
            for other in self._at.get(place, ()):
                if other is not use:
                    yield from ((other, head) for head in self._taken(demand, other))

    def _taken(self, demand: Demand, use: Use) -> list[Entry]:
        return [head for head in use.heads if self.lexicon.takes(demand, head, use.entry)]

    def _can_be_top(self, use: Use) -> bool:
        root = self.lexicon.root
        if root is None:
            return True
        heads = self._taken(self.lexicon.repertoire.layering.root_demand(root), use)
        self.seats[root] |= dict.fromkeys(heads)
        return bool(heads)

    def _reachable(self) -> list[Use]:
        found = dict.fromkeys(self.tops)
        waiting = list(found)
        for use in waiting:
            for slot in use.wants:
                for other, head in self._fillers(use, slot):
                    self.seats[slot][head] = None
                    if other not in found:
                        found[other] = None
                        waiting.append(other)
        return waiting
