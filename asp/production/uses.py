"""Cueing by meaning: the uses of words and constructions that could be part of an utterance.

A use is an entry together with one way in which it fits the target. It is to production what a
construction over a span is to analysis. Only what no utterance could contain is left out.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from asp.production.lexicon import Lexicon
from asp.production.patterns import OWN, Match, Pattern
from asp.production.target import Target
from grammar.entries import Entry, Slot
from grammar.errors import BlickError

MAX_USES = 20_000
MOST_NESTED = 4  # times that a construction may be used for one thing: will have been being seen

# Slots look for their fillers by place. What means a thing is at that thing. What says nothing at all,
# such as an auxiliary, has a use beside each thing. What only says something of others is anywhere.
Place = tuple[str, int]
_ANYWHERE: Place = ("anywhere", 0)


@dataclass(eq=False)
class Use:
    entry: Entry
    pattern: Pattern
    match: Match
    options: dict[Pattern, list[Match]]  # for the layers that may not apply
    place: Place
    wants: dict[Slot, list[Place]] = field(default_factory=dict)
    heads: dict[Entry, None] = field(default_factory=dict)  # a set, in a repeatable order
    fillers: dict[Slot, dict["Use", list[Entry]]] = field(default_factory=dict)  # each with its heads
    copy_of: "Use | None" = None

    @property
    def thing(self) -> int | None:
        return self.place[1] if self.place[0] == "at" else None


class Uses:
    def __init__(self, lexicon: Lexicon, target: Target) -> None:
        self.lexicon = lexicon
        self.target = target
        found = (use for entry in lexicon.called_up(target) for use in self._uses(entry))
        self.called_up = list(islice(found, MAX_USES + 1))
        if len(self.called_up) > MAX_USES:
            raise BlickError(f"the grammar fits this meaning in over {MAX_USES:,} ways, which is the limit.")
        self._at: dict[Place, dict[Use, None]] = defaultdict(dict)
        self._grow()
        self._buildable = [each for use in self.called_up if use.heads for each in self._with_copies(use)]
        for use in self._buildable:
            use.fillers = {slot: dict(self._fillers(use, slot)) for slot in use.wants}

    def tops(self, partly: bool) -> dict[Use, list[Entry]]:
        """The uses that could be a whole utterance, each with its heads."""
        lexicon, everything = self.lexicon, set(range(len(self.target.graph.concepts)))
        mentioned = self._mentioned()
        able = (use for use in self._buildable if partly or mentioned[use] >= everything)
        return {use: heads for use in able if (heads := lexicon.taken(lexicon.root, use.entry, use.heads))}

    def _mentioned(self) -> dict[Use, set[int | None]]:
        """The things that each use, or anything that might stand below it, could speak of."""
        mentioned: dict[Use, set[int | None]] = {}
        above: dict[Use, list[Use]] = defaultdict(list)
        for use in self._buildable:
            matches = (use.match, *(match for matches in use.options.values() for match in matches))
            mentioned[use] = {thing for match in matches for thing in match.things.values()}
            for filler in (filler for fillers in use.fillers.values() for filler in fillers):
                above[filler].append(use)
        waiting = dict.fromkeys(mentioned)
        while waiting:
            del waiting[use := next(iter(waiting))]
            for parent in above[use]:
                if not mentioned[use] <= mentioned[parent]:
                    mentioned[parent] |= mentioned[use]
                    waiting[parent] = None
        return mentioned

    def _uses(self, entry: Entry) -> Iterator[Use]:
        pattern, *others = self.lexicon.patterns(entry)
        for match in pattern.matches(self.target):
            own = match.things[pattern.own] if pattern.own else None
            named = next((thing for thing in match.things.values() if thing is not None), None)
            if own is not None:
                places = [(("at", own), own)]
            elif named is not None:
                places = [(_ANYWHERE, named)]
            else:
                places = [(("beside", thing), thing) for thing in self.target.things]
            options = {other: list(other.matches(self.target, match)) for other in others}
            for place, near in places:
                use = Use(entry, pattern, match, options, place)
                use.wants = {slot: self._places(use, slot, near) for slot in entry.slots if not slot.literals}
                yield use

    def _places(self, use: Use, slot: Slot, near: int) -> list[Place]:
        """Where the slot's filler could be, as far as the layers that are sure to apply to it say."""
        meaningless = [("beside", near), _ANYWHERE]
        for pattern, matches in ((use.pattern, [use.match]), *use.options.items()):
            layer, point = pattern.layer, pattern.at[slot, OWN]
            is_sure = not layer.breakable and {*layer.needs, layer.each} <= {slot.name, None}
            if is_sure and all(point in match.things for match in matches):
                things = {match.things[point] for match in matches}
                alike = {other for thing in things if thing is not None for other in self.target.alike(thing)}
                return [*(("at", thing) for thing in sorted(alike)), *meaningless] if things else []
        return [*(("at", thing) for thing in self.target.things), *meaningless]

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

    def _with_copies(self, use: Use) -> Iterator[Use]:
        """A use stands in an utterance once. One that states no relation itself may be needed again."""
        yield use
        lexicon, entry = self.lexicon, use.entry
        slots = (slot for slot, places in use.wants.items() if use.place in places)
        if (
            not use.match.relations
            and not (entry.head and len(use.wants) == 1)
            and any(lexicon.taken(lexicon.demands(entry)[slot], entry, use.heads) for slot in slots)
        ):
            for _ in range(MOST_NESTED - 1):
                use = replace(use, copy_of=use)
                self._at[use.place][use] = None
                yield use

    def _heads(self, use: Use) -> dict[Entry, None]:
        entry = use.entry
        if not all(next(self._fillers(use, slot), None) for slot in use.wants if slot.required):
            return {}
        if entry.head is None:
            return {entry: None}
        return {head: None for _, heads in self._fillers(use, entry.head) for head in heads}

    def _fillers(self, use: Use, slot: Slot) -> Iterator[tuple[Use, list[Entry]]]:
        lexicon = self.lexicon
        # Constructions around one head fill each of its roles once.
        filled = lexicon.head_roles(use.entry) if slot is use.entry.head else None
        for other in (other for place in use.wants[slot] for other in self._at.get(place, ())):
            is_same = other.match is use.match and other.place == use.place
            if is_same and other.copy_of is not use:
                continue
            if filled and not filled.isdisjoint(lexicon.head_roles(other.entry)):
                continue
            if heads := lexicon.taken(lexicon.demands(use.entry)[slot], other.entry, other.heads):
                yield other, heads


def below(tops: list[Use]) -> list[Use]:
    """These uses, and all that could stand in them."""
    found, seen = list(tops), set(tops)
    for use in found:
        new = {filler: None for fillers in use.fillers.values() for filler in fillers if filler not in seen}
        found += new
        seen.update(new)
    return found
