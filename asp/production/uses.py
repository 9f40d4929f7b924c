"""Cueing by meaning: the uses of words and constructions that could be part of an utterance.

A use is an entry together with one way in which it fits the target. It is to production what a
construction over a span is to analysis. Only what no utterance could contain is left out.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

from asp.constraints.layers import Demand
from asp.production.lexicon import Vocabulary
from asp.production.patterns import OWN, Match, MeaningPattern
from asp.production.target import Target
from grammar.compiling.entries import Entry, Slot
from grammar.errors import BlickError

MAX_USES = 20_000
MOST_NESTED = 4  # times that a construction may be used for one thing: will have been being seen

# Slots look for their fillers by place. What means a thing is at that thing. What says nothing at all,
# such as an auxiliary, has a use beside each thing. What only says something of others is anywhere.
Place = tuple[str, int]
_ANYWHERE: Place = ("anywhere", 0)


@dataclass(eq=False)
class Application:
    entry: Entry
    pattern: MeaningPattern
    match: Match
    options: dict[MeaningPattern, list[Match]]  # for the layers that may not apply
    place: Place
    thing: int | None  # that it means
    wants: dict[Slot, list[Place]] = field(default_factory=dict)
    seated: dict[Slot, dict[Entry, None]] = field(default_factory=dict)  # the heads that each slot can have
    heads: dict[Entry, None] = field(default_factory=dict)  # a set, in a repeatable order
    copy_of: "Application | None" = None

    @property
    def is_on_words(self) -> bool:
        """Whether it is a word, or only words can head it."""
        return all(head.form for head in self.heads)

    @cached_property
    def says(self) -> frozenset[int]:
        """The relations, by their numbers."""
        matches = chain([self.match], *self.options.values())
        return frozenset(number for match in matches for number, _ in match.relations)


class Uses:
    def __init__(self, lexicon: Vocabulary, target: Target, avoided: Container[str] = ()) -> None:
        self.lexicon = lexicon
        self.target = target
        entries = (each for each in lexicon.called_up(target) if each.name not in avoided)
        found = (use for entry in entries for use in self._uses(entry))
        self.called_up = list(islice(found, MAX_USES + 1))
        if len(self.called_up) > MAX_USES:
            raise BlickError(f"the grammar fits this meaning in over {MAX_USES:,} ways, which is the limit.")
        self._grow()
        self.buildable = [each for use in self.called_up if use.heads for each in self._with_copies(use)]

    def nests(self, inner: Application, outer: Application, word: Entry) -> bool:
        """Whether both can be around the word. Between them they fill each of its roles once."""
        lexicon, slot = self.lexicon, outer.entry.head
        is_taken = slot and lexicon.taken(lexicon.demands(outer.entry)[slot], inner.entry, [word])
        return bool(is_taken) and lexicon.head_roles(outer.entry).isdisjoint(lexicon.head_roles(inner.entry))

    def _uses(self, entry: Entry) -> Iterator[Application]:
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
                use = Application(entry, pattern, match, options, place, own)
                use.wants = {slot: self._places(use, slot, near) for slot in entry.slots if not slot.literals}
                yield use

    def _places(self, use: Application, slot: Slot, near: int) -> list[Place]:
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
        lexicon = self.lexicon
        seekers: dict[Place, dict[Demand, list[Application]]] = defaultdict(lambda: defaultdict(list))
        for use in self.called_up:
            for slot, demand in lexicon.demands(use.entry).items():
                for place in use.wants[slot]:
                    seekers[place][demand].append(use)
        found: dict[tuple[Place, Demand], dict[Entry, None]] = defaultdict(dict)
        waiting = {use: None for use in self.called_up if not any(slot.required for slot in use.wants)}
        while waiting:
            del waiting[use := next(iter(waiting))]
            entry, heads = use.entry, use.seated
            for slot, demand in lexicon.demands(entry).items():
                heads[slot] = {head: None for place in use.wants[slot] for head in found[place, demand]}
            if not all(own for slot, own in heads.items() if slot.required):
                continue
            use.heads = heads[entry.head] if entry.head else {entry: None}
            for demand, others in seekers[use.place].items():
                known = found[use.place, demand]
                if new := [head for head in lexicon.taken(demand, entry, use.heads) if head not in known]:
                    known |= dict.fromkeys(new)
                    waiting |= dict.fromkeys(others)

    def _with_copies(self, use: Application) -> Iterator[Application]:
        """A use stands in an utterance once. One that leaves all the saying to its parts may be nested."""
        yield use
        lexicon, entry = self.lexicon, use.entry
        only_marks = entry.head and len(use.wants) == 1  # a second time would fill the same role
        if only_marks or not {use.thing, None}.issuperset(use.match.things.values()):
            return
        demands = (demand for slot, demand in lexicon.demands(entry).items() if use.place in use.wants[slot])
        if any(lexicon.taken(demand, entry, use.heads) for demand in demands):
            for _ in range(MOST_NESTED - 1):
                yield (use := replace(use, copy_of=use))
