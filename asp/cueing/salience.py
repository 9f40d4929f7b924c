"""Cueing by usage: a word calls up only the places that its counts and cues give it a fair chance of taking.

A learned grammar has some way to join almost any two words. Once words may also be skipped, the chart of
all those ways is far too large, and nearly all of it is hopeless.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple, cast

from asp import tuning
from asp.costs.learned import LearnedPrices
from asp.cueing.constructions import narrow
from asp.cueing.hearing import is_untried
from asp.cueing.words import Word
from asp.solving.program import Problem
from grammar.compiling.collector import in_bulk
from grammar.compiling.entries import Entry, Slot
from grammar.model.usage import FULL_TRUST

if TYPE_CHECKING:  # it needs numpy, which is slow to import
    from asp.linking.options import Links, Option


class _Seating(NamedTuple):
    """A word in a slot of a construction, with the heads that the construction could then have."""

    slot: Slot
    word: Word
    heads: list[Word]


def likely(problem: Problem) -> Problem:
    """A copy without the seats and words that the cues rule out, and with the links that they allow."""
    links, cued = problem.links, problem.cued
    if links is None:
        return problem
    if links.least_chance:
        problem = _keeping(problem, {entry: list(_seatings(problem, entry)) for entry in _thinnable(problem)})
    problem = replace(problem, options=list(_needed(problem, links)))
    wanted = {word for seats in problem.cued.seats.values() for word in seats}
    wanted.update(word for option in problem.options for _, word in option.fillers)
    wanted.update(
        word
        for word in cued.words
        if word.entry.name in problem.forced or is_untried(problem.repertoire, word)
    )
    words = [word for word in cued.words if word in wanted or links.is_likely_word(word)]
    return replace(problem, cued=replace(problem.cued, words=words))


def _needed(problem: Problem, links: "Links") -> Iterator["Option"]:
    """A loose construction is the last resort. Where it would cross nothing, a phrase will do."""
    if not (options := links.options(problem.forced)):
        return
    pairs = (entry for entry in _thinnable(problem) if len(entry.slots) == 2)
    seatings = (seating for entry in pairs for seating in _seatings(problem, entry))
    phrasal = {(head, word, links.linker.arcs.get(slot)) for slot, word, heads in seatings for head in heads}
    above = links.outermost_heads()
    for option in options:
        start, end = sorted((option.head.start, (option.placed or option.head).start))
        if (
            (option.head, option.placed, option.arc) not in phrasal
            or option.entry.name in problem.forced
            or any(not start <= head <= end for at in range(start + 1, end) for head in above.get(at, ()))
        ):
            yield option


@in_bulk()
def salient(problem: Problem, prices: LearnedPrices) -> Problem:
    """A copy without the seats and links that the counts make far dearer than another use of the word."""
    cued, trust = problem.cued, problem.repertoire.grammar.usage.trust
    narrowed = tuning.WIDEST_MARGIN - tuning.NARROWING * max(len(cued.tokens) - tuning.NARROWED_FROM, 0)
    # The less the counts are trusted, the less they may rule out.
    margin = max(narrowed, tuning.NARROWEST_MARGIN) * FULL_TRUST / trust if trust else inf
    if margin >= tuning.IDLE_MARGIN:
        return problem
    doubt = [prices.context(at, True) - prices.context(at, False) for at in range(len(cued.tokens))]
    valence = {word: min(prices.valence(word)[:2]) for word in cued.words}

    @cache
    def share(entry: Entry, head: Word) -> float:
        """Each dependent has an equal one in the price of the construction."""
        assert entry.head is not None
        return (prices.construction(entry) + prices.seat(entry, entry.head, head)) / (len(entry.slots) - 1)

    def own(entry: Entry, slot: Slot, word: Word) -> int:
        amount = prices.seat(entry, slot, word) + (0 if slot.literals else doubt[word.start])
        return max(amount, 0) + valence.get(word, 0)

    seatings = {
        entry: [(each, own(entry, each.slot, each.word)) for each in _seatings(problem, entry)]
        for entry in _thinnable(problem)
    }
    links = {
        option: share(option.entry, option.head) + own(option.entry, *option.fillers[1])
        for option in problem.options
        if option.dependent and option.entry.name not in problem.forced
    }
    placings = [(option.placed, amount) for option, amount in links.items() if option.placed]
    for entry, priced in seatings.items():
        placings += (
            (each.word, amount + min(map(partial(share, entry), each.heads))) for each, amount in priced
        )
    # Skipping a word loses all that it heads, which its price does not show. So it gets a handicap.
    cheapest: list[float] = [prices.skip(token) + tuning.WIDEST_MARGIN for token in cued.tokens]
    for word, amount in placings:
        cheapest[word.start] = min(cheapest[word.start], amount)
    most = [amount + margin for amount in cheapest]
    options = [
        each for each in problem.options if each not in links or links[each] <= most[each.fillers[1][1].start]
    ]
    fair = {
        entry: [
            _Seating(slot, word, [head for head in heads if share(entry, head) + amount <= most[word.start]])
            for (slot, word, heads), amount in priced
        ]
        for entry, priced in seatings.items()
    }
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
    """Those that word order and the cues allow."""
    assert entry.head is not None
    order, seats, links = entry.fixed_order, cast(dict[Slot, list[Word]], problem.cued.seats), problem.links
    for side, slot in enumerate(order, -order.index(entry.head)):
        for word in seats[slot] if side else ():
            heads = [head for head in seats[entry.head] if side * (word.start - head.start) > 0]
            if links and links.least_chance:
                heads = [head for head in heads if links.is_likely(head, slot, word)]
            if heads:
                yield _Seating(slot, word, heads)


def _keeping(problem: Problem, fair: dict[Entry, list[_Seating]]) -> Problem:
    """A copy in which these constructions have only these seatings, and heads that can fill every slot."""
    seats = dict(problem.cued.seats)
    for entry, seatings in fair.items():
        served: dict[Slot, set[Word]] = {slot: set() for slot in entry.slots if slot is not entry.head}
        for slot, _, own in seatings:
            served[slot].update(own)
        heads = set.intersection(*served.values())
        kept = {(slot, word) for slot, word, own in seatings if not heads.isdisjoint(own)}
        kept.update((entry.head, head) for head in heads if entry.head)
        for slot in entry.slots:
            seats[slot] = {source: seat for source, seat in seats[slot].items() if (slot, source) in kept}
    narrowed = replace(problem.cued, seats=seats)
    narrow(narrowed)
    return replace(problem, cued=narrowed)
