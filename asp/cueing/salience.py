"""Cueing by usage: a word calls up only the places that its counts and cues give it a fair chance of taking.

A learned grammar has some way to join almost any two words. Once words may also be skipped, the chart of
all those ways is far too large, and nearly all of it is hopeless.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from asp import tuning
from asp.costs.prices import LearnedPrices
from asp.cueing.constructions import Source, narrow
from asp.cueing.hearing import is_untried
from asp.cueing.words import Word
from asp.solving.program import Problem
from grammar.compiling.entries import Entry, Slot
from grammar.model.usage import FULL_TRUST

if TYPE_CHECKING:  # it needs numpy, which is slow to import
    from asp.linking.options import Option


_Seating = tuple[Word, Slot, Word]  # a head, a slot of a construction around it, and a word in that slot


def likely(problem: Problem) -> Problem:
    """A copy without the seats and words that the cues rule out, and with the links that they allow."""
    links, cued = problem.links, problem.cued
    if links is None:
        return problem
    fair = {entry: list(_seatings(problem, entry)) for entry in _thinnable(problem)}
    problem = _keeping(replace(problem, options=links.options(problem.forced)), fair)
    problem = replace(problem, options=list(_needed(problem, fair)))
    wanted = {word for seats in problem.cued.seats.values() for word in seats}
    wanted.update(word for option in problem.options for _, word in option.fillers)
    wanted.update(
        word
        for word in cued.words
        if word.entry.name in problem.forced or is_untried(problem.repertoire, word)
    )
    words = [word for word in cued.words if word in wanted or links.is_likely_word(word)]
    return replace(problem, cued=replace(problem.cued, words=words))


def _needed(problem: Problem, fair: dict[Entry, list[_Seating]]) -> Iterator["Option"]:
    """A loose construction is the last resort. Where it would cross nothing, a phrase will do."""
    assert problem.links is not None
    arcs, above = problem.links.linker.arcs, problem.links.likely_heads()
    pairs = (
        seating for entry in problem.cued.entries if len(entry.slots) == 2 for seating in fair.get(entry, ())
    )
    phrasal = {(head, word, arcs.get(slot)) for head, slot, word in pairs}
    for option in problem.options:
        start, end = sorted((option.head.start, (option.placed or option.head).start))
        crosses = any(start < at < end and not start <= head <= end for at, head in above)
        if (
            crosses
            or (option.head, option.placed, option.arc) not in phrasal
            or option.entry.name in problem.forced
        ):
            yield option


def salient(problem: Problem, prices: LearnedPrices) -> Problem:
    """A copy without the seats and links that the counts make far dearer than another use of the word."""
    cued = problem.cued
    margin = max(
        tuning.WIDEST_MARGIN - tuning.NARROWING * max(len(cued.tokens) - tuning.NARROWED_FROM, 0),
        tuning.NARROWEST_MARGIN,
    )
    doubt = [prices.context(at, True) - prices.context(at, False) for at in range(len(cued.tokens))]
    valence = {word: min(prices.valence(word)[:2]) for word in cued.words}

    def price(entry: Entry, head: Word, slot: Slot, word: Word) -> float:
        """Of the word in the slot, with an equal share of the price of the construction."""
        assert entry.head is not None
        shared = prices.construction(entry) + prices.seat(entry, entry.head, head)
        own = prices.seat(entry, slot, word) + (0 if slot.literals else doubt[word.start])
        return shared / (len(entry.slots) - 1) + max(own, 0) + valence.get(word, 0)

    seatings = {
        entry: {each: price(entry, *each) for each in _seatings(problem, entry)}
        for entry in _thinnable(problem)
    }
    links = {
        option: price(option.entry, option.head, *option.fillers[1])
        for option in problem.options
        if option.dependent and option.entry.name not in problem.forced
    }
    # Skipping a word loses all that it heads, which its price does not show. So it gets a handicap.
    cheapest: dict[int, float] = {
        at: prices.skip(each) + tuning.WIDEST_MARGIN for at, each in enumerate(cued.tokens)
    }
    placings = ((word, amount) for each in seatings.values() for (_, _, word), amount in each.items())
    for word, amount in (*placings, *((each.placed, links[each]) for each in links if each.placed)):
        cheapest[word.start] = min(cheapest[word.start], amount)

    def is_fair(word: Word, amount: float) -> bool:
        """The less the counts are trusted, the less they may rule out."""
        return (amount - cheapest[word.start]) * problem.repertoire.grammar.usage.trust <= margin * FULL_TRUST

    options = [
        each for each in problem.options if each not in links or is_fair(each.fillers[1][1], links[each])
    ]
    fair = {entry: [each for each in own if is_fair(each[2], own[each])] for entry, own in seatings.items()}
    return _keeping(replace(problem, options=options), fair)


def _thinnable(problem: Problem) -> Iterator[Entry]:
    """The learned constructions with required words in one order, around a head."""
    for entry in problem.cued.entries:
        sources = (source for slot in entry.slots for source in problem.cued.seats[slot])
        is_fixed = entry.head and len(entry.fixed_order) > 1 and len(entry.required) == len(entry.slots)
        is_spared = entry.name in problem.forced or not problem.repertoire.is_learned(entry)
        if is_fixed and not is_spared and all(isinstance(source, Word) for source in sources):
            yield entry


def _seatings(problem: Problem, entry: Entry) -> Iterator[_Seating]:
    assert entry.head is not None
    order, seats, links = entry.fixed_order, problem.cued.seats, problem.links
    for side, slot in enumerate(order, -order.index(entry.head)):
        for head in seats[entry.head] if side else ():
            for word in seats[slot]:
                assert isinstance(head, Word) and isinstance(word, Word)
                if side * (word.start - head.start) > 0 and (not links or links.is_likely(head, slot, word)):
                    yield head, slot, word


def _keeping(problem: Problem, fair: dict[Entry, list[_Seating]]) -> Problem:
    """A copy in which these constructions have only these seatings."""
    seats = dict(problem.cued.seats)
    for entry, seatings in fair.items():
        by_head: dict[Word, dict[Slot, set[Source]]] = defaultdict(lambda: defaultdict(set))
        for head, slot, word in seatings:
            by_head[head][slot].add(word)
        heads = {head: slots for head, slots in by_head.items() if len(slots) == len(entry.slots) - 1}
        for slot in entry.slots:
            kept: Iterable[Source] = (
                heads if slot is entry.head else {word for slots in heads.values() for word in slots[slot]}
            )
            seats[slot] = {source: seat for source, seat in seats[slot].items() if source in kept}
    narrowed = replace(problem.cued, seats=seats)
    narrow(narrowed, narrowed.any_order)
    return replace(problem, cued=narrowed)
