"""The facts about prices: those that a grammar states, and those that come from its counts."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from asp.costs.prices import DISTANT, MOST_CONSTRUCTIONS, LearnedPrices, Prices
from asp.cueing.constructions import Source
from asp.solving.program import Problem, Program, quote
from grammar.compiling.entries import Entry

_SHORT, _SHORT_IF_CUED = 14, 7  # words


def add_prices(program: Program, problem: Problem, prices: Prices) -> None:
    program.facts += _basic_prices(problem, prices, skipping="fragments" in program.encodings)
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
        short = _SHORT if "fragments" not in program.encodings else _SHORT_IF_CUED if problem.links else 0
        if not problem.trusting and len(problem.cued.tokens) > short:
            program.encodings.add("ladder")
        program.facts += _usage_prices(problem, prices, skipping="fragments" in program.encodings)


def _basic_prices(problem: Problem, prices: Prices, skipping: bool) -> Iterator[str]:
    if skipping:
        yield f"extra_fragment_price({prices.extra_fragment()}). no_fragment_price({prices.no_fragment()})."
    for position, token in enumerate(problem.cued.tokens if skipping else ()):
        yield f"skip_price({position},{prices.skip(token) + prices.context(position, False)})."
    for word in problem.words:
        amount = 0 if word.literal else prices.word(word) + word.entry.price
        if amount := amount + prices.context(word.start, not word.literal):
            criterion = "guessed" if word.guess and not word.is_stretch else "words"
            yield f"word_price({problem.term(word)},{criterion},{amount})."


def _usage_prices(problem: Problem, prices: LearnedPrices, skipping: bool) -> Iterator[str]:
    cued = problem.cued
    headable: Counter[Source] = Counter()
    for position, token in enumerate(cued.tokens if skipping else ()):
        if any(amounts := prices.passing(token)):
            yield f"passing_price({position},{amounts[0]},{amounts[1]})."
    for entry in cued.entries:
        headable.update(iter(cued.seats[entry.head]) if entry.head else ())
        if entry.head and not entry.loose and (side := _nesting_side(entry)):
            yield f"distant_price({quote(entry.head.key)},{side},{prices.weigh(DISTANT)})."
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


@lru_cache(maxsize=1 << 14)
def _nesting_side(entry: Entry) -> int:
    """1 or -1 if the last or the first constituent is of the head's own type, and otherwise 0."""
    ends = zip((-1, 1), (*entry.fixed_order[:1], *entry.fixed_order[-1:]), strict=False)
    head = entry.head
    return next(
        (side for side, slot in ends if head and slot is not head and slot.fillers == head.fillers), 0
    )
