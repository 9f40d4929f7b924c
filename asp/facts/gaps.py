"""Which slots can be gaps in one utterance, and the order automata that leave no others empty."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from asp.costs.learned import LearnedPrices
from asp.costs.prices import GAP
from asp.cueing.constructions import Cued
from asp.solving.program import Problem, Program, quote
from grammar.compiling.entries import Entry, Slot

MOST_UNFILLED = 3  # gaps in one fragment


class GapSlots(NamedTuple):
    slots: frozenset[Slot]  # the movable ones that may be empty
    most: int  # in one phrase


class GapFacts(NamedTuple):
    facts: str
    is_unary: bool  # one part can make a phrase with no more gaps than it has, and so make itself


def possible_gaps(cued: Cued, unfilled: bool) -> GapSlots:
    """Unless gaps may stay `unfilled`, only a slot that some filler at hand could fill may be one."""
    movable = [slot for entry in cued.entries for slot in entry.slots if slot.declared.movable]
    if not movable:
        return GapSlots(frozenset(), 0)
    extraposed = [[slot for slot in entry.slots if slot.declared.extraposed] for entry in cued.entries]
    most = max(map(len, extraposed))
    if unfilled:
        return GapSlots(frozenset(movable), max(most, MOST_UNFILLED))
    fillers = {source for slots in extraposed for slot in slots for source in cued.seats[slot]}
    return GapSlots(frozenset(slot for slot in movable if not fillers.isdisjoint(cued.seats[slot])), most)


def add_gaps(program: Program, problem: Problem, gaps: GapSlots) -> None:
    if not gaps.slots:
        return
    program.encodings.add("gaps")
    program.facts.append(f"most_gaps({gaps.most}). gap_price({GAP}).")
    for entry in problem.cued.entries:
        for slot in entry.slots:
            name = quote(slot.key)
            if slot in gaps.slots:
                optional = f" optional({name})." * slot.declared.optional
                program.facts.append(f"movable({quote(entry.key)},{name}).{optional}")
            if slot.declared.extraposed:
                program.facts.append(f"extraposed({name}).")


def displaced_prices(problem: Problem, gaps: GapSlots, prices: LearnedPrices) -> Iterator[str]:
    """A filler has paid for its word where it stands. Here it pays for suiting one gap less than another."""
    cued = problem.cued
    slots = [(entry, slot) for entry in cued.entries for slot in entry.slots]
    fillers = (source for _, slot in slots if slot.declared.extraposed for source in cued.seats[slot])
    for source in dict.fromkeys(fillers):
        seats = {
            (entry, slot): prices.seat(entry, slot, source)
            for entry, slot in slots
            if slot in gaps.slots and source in cued.seats[slot]
        }
        for (entry, slot), amount in seats.items():
            amount += prices.gap(entry, slot) - min(seats.values())
            yield f"displaced_price({quote(slot.key)},{problem.term(source)},{amount})."


def shape(entry: Entry, cued: Cued, gaps: GapSlots) -> GapFacts:
    seated, movable = tuple(filter(cued.seats.get, entry.slots)), gaps.slots.intersection(entry.slots)
    return _shape(entry, cued.any_order, seated, movable, gaps.most if gaps.slots else 0)


@lru_cache(maxsize=1 << 14)
def _shape(
    entry: Entry, any_order: bool, seated: tuple[Slot, ...], movable: frozenset[Slot], most: int
) -> GapFacts:
    automaton, name = entry.automaton(any_order), quote(entry.key)
    slots = {slot.name: slot for slot in seated}
    found: dict[int, frozenset[Slot]] = {0: frozenset()}
    steps = []
    for step in automaton.steps:
        if step.source in found and step.constituent in slots:
            found[step.target] = found[step.source] | {slots[step.constituent]}
            steps.append(step)

    facts = [f"designated({quote(entry.head.key)})."] if entry.head else [f"headless({name})."]
    closed = set()
    for state in sorted(automaton.finals & found.keys()):
        absent = set(entry.slots) - found[state]
        lacking = {slot for slot in absent if not slot.declared.optional}
        fillers = sum(slot.declared.extraposed for slot in found[state])
        if not lacking <= movable or fillers > most:
            continue
        for gaps in range(len(lacking), min(len(absent & movable), most) + 1):
            facts.append(
                f"ends({name},{state},{gaps},{fillers})." if gaps or fillers else f"final({name},{state})."
            )
            if fillers or not gaps:
                closed.add(state)

    for step in steps:
        slot, spacing = quote(slots[step.constituent].key), "tight" if step.tight else "loose"
        facts.append(f"step({name},{step.source},{slot},{step.target},{spacing}).")
    return GapFacts("\n".join(facts), any(step.source == 0 and step.target in closed for step in steps))
