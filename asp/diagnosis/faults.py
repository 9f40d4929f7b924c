"""Faulty copies of a construction, each with one thing wrong with its form.

The solver can waive a rule about meaning or agreement by itself. What a construction's constituents are,
and their order, is built into the chart, so to ask about those the chart is given a copy that lacks one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any

from asp.cueing.constructions import Cued, Source, entry_of, is_kind_for
from grammar.compiling.entries import Entry, Slot
from grammar.model.constraints import Constraint
from grammar.model.definitions import Filler
from grammar.model.hierarchy import Rule
from grammar.text.tokeniser import fold


class Fault(IntEnum):
    """From the likeliest explanation of a failure to the least likely."""

    ORDER = 0
    MISSING = 1
    WRONG_KIND = 2


@dataclass(frozen=True, eq=False, kw_only=True)
class Requirement(Rule):
    """A constituent's declaration, as a rule that an analysis can break."""

    slot: Slot

    @cached_property
    def text(self) -> str:
        return f"{self.slot.name}: {wanted(self.slot)}"


class AcrossTheBoard(Rule):
    """What every coordination requires."""

    @cached_property
    def text(self) -> str:
        return "a gap must be in all conjuncts or in none"


@dataclass(frozen=True, eq=False, kw_only=True)
class Faulty(Entry):
    fault: Fault
    broken: Rule
    unchecked: str = ""  # the constituent that may be anything


def wanted(slot: Slot) -> str:
    """What must fill the slot, as the grammar writes it."""
    if slot.literals:
        return " | ".join(f'"{literal}"' for literal in slot.literals)
    kinds = (
        keyword + " | ".join(names)
        for filler in slot.fillers
        for keyword, names in (
            ("", filler.constructions),
            ("meaning ", filler.meanings),
            ("class ", filler.classes),
        )
        if names
    )
    return ", ".join(dict.fromkeys(kinds)) or "any"


def faulty_copies(entry: Entry, forms: tuple[str, ...]) -> Iterator[Faulty]:
    """`forms` are the utterance's words, any of which may stand where another was spelt out."""
    yield from _copies(entry)
    for slot in (slot for slot in entry.slots if slot.literals):
        yield _loosened(entry, slot, Filler(words=forms))


def keep_misfits(cued: Cued) -> Cued:
    """A slot that may be anything loses its constraints, which must not be a way out for the right kind."""
    for entry in cued.entries:
        if isinstance(entry, Faulty) and entry.unchecked and isinstance(entry.broken, Requirement):
            loose = next(slot for slot in entry.slots if slot.name == entry.unchecked)
            seats = cued.seats[loose].items()
            cued.seats[loose] = {each: seat for each, seat in seats if not _is_right(each, entry.broken.slot)}
    return cued


def _is_right(source: Source, slot: Slot) -> bool:
    entry = entry_of(source)
    if slot.literals:
        return entry.name.strip('"') in map(fold, slot.literals)
    classes = (filler.classes for filler in slot.fillers if filler.classes)
    return is_kind_for(entry, slot) and not any(set(each).isdisjoint(entry.classes) for each in classes)


@lru_cache(maxsize=1 << 10)
def _copies(entry: Entry) -> list[Faulty]:
    """Kept, since the layers of each are worked out on first use."""
    copies = [
        _copy(entry, Fault.ORDER, rule, orders=tuple(other for other in entry.orders if other is not rule))
        for rule in entry.orders
        if not rule.breakable(False)
    ]
    for slot in entry.slots:
        if not slot.declared.optional and len(entry.slots) > 1:
            copies.append(_without(entry, slot))
        if not slot.literals and any(filler.constructions or filler.classes for filler in slot.fillers):
            copies.append(_loosened(entry, slot, Filler()))
    return copies


def _without(entry: Entry, slot: Slot) -> Faulty:
    """The slot stays, for the orders that mention it, but nothing can fill it."""
    declared = replace(slot.declared, optional=True, movable=False, extraposed=False)
    return _with_slot(entry, Fault.MISSING, slot, Slot(slot.key, declared, (Filler(classes=("",)),)))


def _loosened(entry: Entry, slot: Slot, filler: Filler) -> Faulty:
    declared = replace(slot.declared, optional=False, movable=False, repeated=False)
    return _with_slot(entry, Fault.WRONG_KIND, slot, Slot(slot.key, declared, (filler,)), unchecked=slot.name)


def _with_slot(entry: Entry, fault: Fault, old: Slot, new: Slot, **changes: Any) -> Faulty:
    """What the construction says about the slot goes too: it is the same fault, and not a further one."""
    return _copy(
        entry,
        fault,
        Requirement(entry.name, "constituents", Constraint(place=old.declared.place), slot=old),
        slots=tuple(new if slot is old else slot for slot in entry.slots),
        head=None if entry.head is old else entry.head,
        rules=tuple(rule for rule in entry.rules if old.name not in rule.mentions),
        **changes,
    )


def _copy(entry: Entry, fault: Fault, broken: Rule, **changes: Any) -> Faulty:
    parts = {field.name: getattr(entry, field.name) for field in fields(Entry)} | changes
    key = f"{entry.key} ({fault.name}: {broken.text})"
    slots = {slot: replace(slot, key=f"{key}.{slot.name}") for slot in parts["slots"]}
    parts |= {"key": key, "slots": tuple(slots.values()), "head": slots.get(parts["head"])}
    return Faulty(**parts, fault=fault, broken=broken)
