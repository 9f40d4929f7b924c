"""The facts about prices: those that a grammar states, and those that come from its counts."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache

from asp import tuning
from asp.costs.learned import MOST_CONSTRUCTIONS, LearnedPrices
from asp.costs.prices import Prices, price
from asp.cueing.constructions import Source
from asp.cueing.words import Word
from asp.solving.program import Problem, Program, quote
from grammar.compiling.entries import Entry

_SHORT = 7  # words


def add_prices(program: Program, problem: Problem, prices: Prices, skippable: Collection[int] = ()) -> None:
    program.facts += _basic_prices(problem, prices, skippable)
    if in_fragments := "fragments" in program.encodings:
        more = prices.surcharge(tuning.EXTRA_FRAGMENT)
        program.facts.append(f"extra_fragment_price({prices.extra_fragment() + more}).")
        program.facts.append(f"no_fragment_price({prices.no_fragment() + more}).")
    for entry in problem.cued.entries:
        if not entry.loose and (amount := prices.construction(entry) + entry.price):
            program.encodings.add("frequency")
            program.facts.append(f"construction_price({quote(entry.key)},{amount}).")
        for slot in entry.slots:
            if amount := slot.declared.price - prices.reward(entry, slot):
                program.encodings.add("frequency")
                program.facts.append(f"slot_price({quote(slot.key)},{amount}).")
    if isinstance(prices, LearnedPrices):
        program.encodings.add("usage")
        # With few choices to make, the ladder costs more to ground than it saves.
        if in_fragments and len(problem.cued.tokens) > _SHORT and not problem.trusting:
            program.encodings.add("ladder")
        program.facts += _usage_prices(problem, prices)


def _basic_prices(problem: Problem, prices: Prices, skippable: Collection[int]) -> Iterator[str]:
    new = {word.start for word in problem.words if word.guess and not word.is_stretch}
    new -= {word.start for word in problem.words if not word.guess}
    for position in sorted(skippable):
        token = problem.cued.tokens[position]
        outside, inside = prices.passing(token)
        amount = prices.skip(token) + prices.context(position, False) + outside
        amount += prices.surcharge(tuning.SKIPPED_NEW_WORD) if position in new else 0
        yield f"skip_price({position},{amount})."
        if inside != outside and 0 < position < len(problem.cued.tokens) - 1:
            yield f"passing_price({position},{inside - outside})."
    for word in problem.words:
        amount = prices.surcharge(tuning.FIXED_WORD) if word.literal else prices.word(word) + word.entry.price
        if amount := amount + prices.context(word.start, not word.literal):
            criterion = "guessed" if word.guess and not word.is_stretch else "words"
            yield f"word_price({problem.term(word)},{criterion},{amount})."
        if word.label:
            yield f"word_price({problem.term(word)},labels,{price(dict(word.token.labels)[word.label])})."
    for slot, seats in problem.cued.seats.items():
        for source, label in ((each, label) for each, seat in seats.items() for label in seat.labels):
            assert isinstance(source, Word)
            amount = price(dict(source.token.labels)[label])
            yield f"label_price({quote(slot.key)},{problem.term(source)},{quote(label)},{amount})."


def _usage_prices(problem: Problem, prices: LearnedPrices) -> Iterator[str]:
    cued = problem.cued
    headable: Counter[Source] = Counter()
    for entry in cued.entries:
        headable.update(iter(cued.seats[entry.head]) if entry.head else ())
        yield from _distant_prices(problem, entry, prices.weigh(tuning.DISTANT))
        for slot in (slot for slot in entry.slots if not slot.literals):
            for source in cued.seats[slot]:
                amount = prices.seat(entry, slot, source)
                yield f"seat_price({quote(slot.key)},{problem.term(source)},{amount})."
    for source in problem.sources:
        term = problem.term(source)
        alone, first, further = prices.valence(source)
        yield f"fragment_price({term},{prices.fragment(source)})."
        yield f"alone_price({term},{alone})."
        for count in range(1, min(headable[source], MOST_CONSTRUCTIONS) + 1):
            yield f"headed_price({term},{count},{first if count == 1 else further})."


def _distant_prices(problem: Problem, entry: Entry, amount: int) -> Iterator[str]:
    """For each head, with the nearest word that could be the head in its place."""
    if entry.head and not entry.loose and problem.cued.tokens and (side := _nesting_side(entry)):
        heads = [word for word in problem.cued.seats[entry.head] if isinstance(word, Word)]
        for head in heads:
            if beyond := [side * each.start for each in heads if side * each.start > side * head.start]:
                where = f"{quote(entry.head.key)},{problem.term(head)},{side * min(beyond)}"
                yield f"distant_price({where},{amount})."


@lru_cache(maxsize=1 << 14)
def _nesting_side(entry: Entry) -> int:
    """1 or -1 if the last or the first constituent is of the head's own type, and otherwise 0."""
    head, order = entry.head, entry.fixed_order
    ends = ((-1, order[0]), (1, order[-1])) if head and order else ()
    return next((side for side, end in ends if head and end is not head and end.fillers == head.fillers), 0)
