"""Constituents that are not heard: a `<silent>` word, or a phrase that may lack all of its parts.

They have no place in the chart. A construction with such a constituent gets a further entry without it,
which says what the empty phrase would have said, as if of an evoked frame.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product
from math import prod

from grammar.compiling.either import MAX_ALTERNATIVES
from grammar.compiling.entries import Entry, Slot
from grammar.errors import BlickError
from grammar.model.constraints import Path, with_paths
from grammar.model.definitions import OpenClass
from grammar.model.hierarchy import Rule


class EmptyPhrases:
    def __init__(self, entries: Iterable[Entry]) -> None:
        entries = [
            each for each in entries if each.form is OpenClass.SILENT or (each.slots and not each.loose)
        ]
        self._empty = [entry for entry in entries if entry.form]
        waiting = [entry for entry in entries if entry.slots]
        while ready := [entry for entry in waiting if all(map(self._fillers, _needed(entry)))]:
            self._empty += [empty for entry in ready for empty in self._emptied(entry)]
            waiting = [entry for entry in waiting if entry not in ready]

    def variants(self, entry: Entry) -> Iterator[Entry]:
        """The entry with some of its constituents empty, and at least one left to be heard."""
        if self._empty and entry.slots and not entry.loose:
            choices = {slot: [None, *self._fillers(slot)] for slot in entry.slots}
            yield from (each for each in islice(_filled(entry, choices), 1, None) if each.slots)

    def _emptied(self, entry: Entry) -> Iterator[Entry]:
        absent = {slot.name for slot in entry.slots if slot.declared.optional}
        bare = replace(entry, rules=tuple(rule for rule in entry.rules if not rule.mentions & absent))
        choices: dict[Slot, list[Entry | None]] = {slot: [*self._fillers(slot)] for slot in _needed(entry)}
        return _filled(bare, choices)

    def _fillers(self, slot: Slot) -> list[Entry]:
        """Only a slot that names its kind takes an empty phrase. Where it is optional, one that says nothing
        would be the same as none."""
        declared = slot.declared
        if declared.extraposed or declared.conjunct or not any(each.constructions for each in slot.fillers):
            return []
        return [
            each for each in self._empty if slot.takes(each.kinds) and (each.rules or not declared.optional)
        ]


def _needed(entry: Entry) -> list[Slot]:
    return [slot for slot in entry.slots if not slot.declared.optional]


def _filled(entry: Entry, choices: dict[Slot, list[Entry | None]]) -> Iterator[Entry]:
    if prod(map(len, choices.values())) > MAX_ALTERNATIVES:
        cause = f"the empty constituents of {entry.name} combine in more than {MAX_ALTERNATIVES} ways."
        raise BlickError(cause, entry.slots[0].declared.place)
    for chosen in product(*choices.values()):
        empty = {slot: filler for slot, filler in zip(choices, chosen, strict=True) if filler}
        key = entry.key + "".join(f" ({slot.name}: {filler.key})" for slot, filler in empty.items())
        slots = {slot: replace(slot, key=f"{key}.{slot.name}") for slot in entry.slots if slot not in empty}
        yield replace(
            entry,
            key=key,
            slots=tuple(slots.values()),
            head=entry.head and slots.get(entry.head),
            rules=(
                *entry.rules,
                *(_within(slot.name, rule) for slot, filler in empty.items() for rule in filler.rules),
            ),
            price=entry.price + sum(slot.declared.price + filler.price for slot, filler in empty.items()),
            unspoken=tuple((slot.name, filler) for slot, filler in empty.items()),
        )


def _within(name: str, rule: Rule) -> Rule:
    """A rule of the empty phrase, as the construction around it would say it."""

    def moved(path: Path) -> Path:
        return replace(path, owner=("/".join((name, *path.owner[:1])), *path.owner[1:]))

    block = "evokes" if rule.block == "means" else rule.block
    return replace(rule, block=block, constraint=with_paths(rule.constraint, moved))
