"""Which faulty copies of constructions would let the words hang together.

Given every copy at once, the grounder could join any words in countless ways. So this chart, which knows
nothing of unification, builds the least faulty phrases first and stops as soon as it may. The solver then
tries each diagnosis by itself.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from asp.cueing.constructions import Cued, Source, is_kind_for
from asp.diagnosis.faults import Fault, Faulty
from grammar.compiling.entries import Entry, Slot
from grammar.compiling.order import Transition

MAX_ITEMS = 50_000  # rather than seconds, so that a run repeats
_FAULT, _RANK, _MISPLACED_WORD = 10_000, 1000, 50  # and 1 for each word of a faulty phrase
_MOST_PRICE = 20  # of a construction's own, which only decides between faults of one rank
_MOST_GAPS = 2
_MOST_ALIKE = 4  # sets of faults kept for one item


class _Item(NamedTuple):
    """A phrase, or with a `state`, a construction so far."""

    entry: Entry
    state: int | None
    head: Source | None
    start: int
    end: int
    gaps: int
    has_forced: bool


class _Found(NamedTuple):
    item: _Item
    blame: int
    faults: frozenset[Faulty]


class FaultSearch:
    """The sets of faults under which one phrase covers the words, least blame first. Some come twice."""

    def __init__(self, cued: Cued, passable: set[int], forced: Collection[str], most_faults: int) -> None:
        self.most_faults = most_faults  # may be lowered on the way
        self.gave_up = False
        self._cued, self._passable, self._forced = cued, passable, forced
        self._numbers = count()
        self._slots_for = cache(self._fitting)
        self._steps: dict[tuple[Entry, int], list[tuple[Slot, Transition]]] = defaultdict(list)
        self._has_optional_gaps = any(s.declared.movable and s.declared.optional for s in cued.seats)
        for entry in cued.entries:
            slots = {slot.name: slot for slot in entry.slots}
            for step in entry.automaton().steps:
                self._steps[entry, step.source].append((slots[step.constituent], step))

    def __iter__(self) -> Iterator[frozenset[Faulty]]:
        # Most of the work would go on phrases with more faults than prove to be needed.
        for faults in range(1, self.most_faults + 1):
            if faults <= self.most_faults and not self.gave_up:
                yield from self._with_at_most(faults)

    def _with_at_most(self, most_faults: int) -> Iterator[frozenset[Faulty]]:
        self._too_much = (most_faults + 1) * _FAULT
        self._agenda: list[tuple[int, int, _Found]] = []
        self._parts: dict[tuple[Slot, int], list[_Found]] = defaultdict(list)  # least blame first
        self._waiting: dict[tuple[Slot, int], list[tuple[_Found, Transition]]] = defaultdict(list)
        alike: dict[_Item, list[frozenset[Faulty]]] = defaultdict(list)
        for word in (*self._cued.words, *self._cued.literals.values()):
            item = _Item(word.entry, None, word, word.start, word.end, 0, self._is_forced(word.entry))
            self._add(item, min(word.entry.price, _MOST_PRICE), frozenset())
        for entry in self._cued.entries:
            faults = frozenset([entry] if isinstance(entry, Faulty) else [])
            blame = sum(_FAULT + _RANK * each.fault for each in faults) + min(entry.price, _MOST_PRICE)
            for start in range(len(self._cued.tokens)):
                self._add(_Item(entry, 0, None, start, start, 0, self._is_forced(entry)), blame, faults)
        while self._agenda:
            if next(self._numbers) > MAX_ITEMS:
                self.gave_up = True
                return
            item, blame, faults = found = heappop(self._agenda)[2]
            if blame // _FAULT > self.most_faults:
                return
            if faults in (kept := alike[item]) or len(kept) >= _MOST_ALIKE:
                continue
            kept.append(faults)
            if item.state is not None:
                self._wait(found, item.state)
                continue
            self._seat(found)
            if self._is_whole(item):
                yield faults

    def _is_forced(self, entry: Entry) -> bool:
        return bool(self._forced) and any(name in self._forced for name in entry.names)

    def _add(self, item: _Item, blame: int, faults: frozenset[Faulty]) -> None:
        if blame < self._too_much:
            heappush(self._agenda, (blame, next(self._numbers), _Found(item, blame, faults)))

    def _wait(self, found: _Found, state: int) -> None:
        item = found.item
        if state in item.entry.automaton().finals:
            width = item.end - item.start if isinstance(item.entry, Faulty) else 0
            phrase = item._replace(state=None, head=item.head or item.entry)
            # The constituents that are there took their gaps off the count, and so did the fillers.
            gaps = item.gaps + sum(map(_needs_filler, item.entry.slots))
            if gaps <= _MOST_GAPS and (gaps >= 0 or self._has_optional_gaps):
                self._add(phrase._replace(gaps=max(gaps, 0)), found.blame + width, found.faults)
        for slot, step in self._steps[item.entry, state]:
            position = item.end
            while True:
                self._waiting[slot, position].append((found, step))
                for part in self._parts[slot, position]:
                    if found.blame + part.blame >= self._too_much:
                        break
                    self._join(found, step, slot, part)
                if step.tight or not state or position not in self._passable:
                    break
                position += 1

    def _seat(self, part: _Found) -> None:
        for slot in self._slots_for(part.item.entry, part.item.head):
            self._parts[slot, part.item.start].append(part)
            for found, step in self._waiting.get((slot, part.item.start), ()):
                if found.blame + part.blame >= self._too_much:
                    break
                self._join(found, step, slot, part)

    def _fitting(self, around: Entry, head: Source) -> list[Slot]:
        seats = ((slot, own[head]) for slot, own in self._cued.seats.items() if head in own)
        return [slot for slot, seat in seats if seat.by_head or is_kind_for(around, slot)]

    def _join(self, found: _Found, step: Transition, slot: Slot, part: _Found) -> None:
        left, right, blame = found.item, part.item, found.blame + part.blame
        entry = left.entry
        blame += min(slot.declared.price, _MOST_PRICE)
        if isinstance(entry, Faulty) and entry.fault is Fault.WRONG_KIND and entry.unchecked == slot.name:
            blame += _MISPLACED_WORD * (right.end - right.start)
        head = right.head if slot is entry.head else left.head
        gaps = left.gaps + right.gaps - _needs_filler(slot) - slot.declared.extraposed
        if slot.declared.conjunct:
            gaps = max(left.gaps, right.gaps)
        item = _Item(
            entry, step.target, head, left.start, right.end, gaps, left.has_forced or right.has_forced
        )
        self._add(item, blame, found.faults | part.faults)

    def _is_whole(self, phrase: _Item) -> bool:
        outside = (*range(phrase.start), *range(phrase.end, len(self._cued.tokens)))
        return (
            not phrase.gaps
            and self._passable.issuperset(outside)
            and (phrase.has_forced or not self._forced)
            and (self._cued.root is None or self._cued.root in self._slots_for(phrase.entry, phrase.head))
        )


def _needs_filler(slot: Slot) -> bool:
    return slot.declared.movable and not slot.declared.optional
