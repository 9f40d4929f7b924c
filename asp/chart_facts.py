"""The facts that every analysis needs: words, slots, order automata and prices."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from asp.cueing import Source, is_kind_for
from asp.gap_facts import Gaps, add_gaps, shape
from asp.prices import DISTANT, MOST_CONSTRUCTIONS, LearnedPrices, Prices, price
from asp.program import Problem, Program, quote
from asp.words import Word
from grammar.entries import Entry

_WORD, _LEFTWARD, _OTHER = "word", "leftward", "other"
_SHORT = 14  # words


def add_chart(program: Program, problem: Problem, passable: set[int], gaps: Gaps) -> None:
    cued, facts = problem.cued, program.facts
    facts.append(f"length({len(cued.tokens)}).")
    facts += (f"passable({position})." for position in sorted(passable))
    for number, word in enumerate(problem.words):
        facts.append(f"word({number},{word.start},{word.end}). % {quote(word.entry.key)}")
        if word.literal:
            facts.append(f"literal({number}).")
        if word.entry.idiomatic:
            facts.append(f"idiomatic({number}).")
        for index, spans in enumerate(word.later_pieces):
            program.encodings.add("pieces")
            facts += (f"piece({number},{index},{start},{end})." for start, end in spans)

    add_gaps(program, problem, gaps)
    shapes = {entry: shape(entry, cued.any_order, gaps) for entry in cued.entries}
    kinds = {entry: _kind(problem, entry, shapes[entry].is_unary) for entry in cued.entries}
    for entry, kind in kinds.items():
        facts.append(f"kind({quote(entry.key)},{kind}).")
        facts.append(shapes[entry].facts)
        if shapes[entry].is_unary:
            program.encodings.add("unary")

    everything = (_WORD, *dict.fromkeys(kinds.values()))
    # Left then right or right then left gives the same phrase, so only one of the two is built.
    inner_heads = {entry.head for entry in cued.entries if kinds[entry] == _OTHER and _side(entry) == "right"}
    not_leftward = tuple(kind for kind in everything if kind != _LEFTWARD)
    groups: dict[tuple[str, ...], int] = {}
    for slot, seats in cued.seats.items():
        around_head = not_leftward if slot in inner_heads else everything
        fact = "root_seat(" if slot is cued.root else f"seat({quote(slot.key)},"
        for source, seat in seats.items():
            allowed = (
                around_head
                if seat.by_head
                else tuple(kinds[each] for each in kinds if is_kind_for(each, slot))
            )
            facts.append(f"{fact}{problem.term(source)},{groups.setdefault(allowed, len(groups))}).")
    facts += (f"in_group({kind},{number})." for group, number in groups.items() for kind in group)
    if cued.root:
        facts.append("root_named.")


def _kind(problem: Problem, entry: Entry, is_unary: bool) -> str:
    """Constructions that nothing asks for by name share their chart items."""
    root = problem.cued.root
    named = any(
        problem.repertoire.asked_for[kind] or (root and kind in root.fillers[0].constructions)
        for kind in entry.kinds
    )
    if named or not entry.head or problem.cued.any_order or is_unary:
        return quote(entry.key)
    return _LEFTWARD if _side(entry) == "left" else _OTHER


@lru_cache(maxsize=1 << 14)
def _side(entry: Entry) -> str | None:
    """The side of the head that all the other constituents are sure to be on."""
    if any(slot.declared.extraposed for slot in entry.slots) or not entry.fixed_order:
        return None
    if entry.head is entry.fixed_order[0]:
        return "right"
    return "left" if entry.head is entry.fixed_order[-1] else None


@lru_cache(maxsize=1 << 14)
def _nesting_side(entry: Entry) -> int:
    """1 or -1 if the last or the first constituent is of the head's own type, and otherwise 0."""
    ends = zip((-1, 1), (*entry.fixed_order[:1], *entry.fixed_order[-1:]), strict=False)
    head = entry.head
    return next(
        (side for side, slot in ends if head and slot is not head and slot.fillers == head.fillers), 0
    )


def add_prices(program: Program, problem: Problem, prices: Prices) -> None:
    program.facts += _basic_prices(problem, prices)
    for entry in problem.cued.entries:
        if amount := prices.construction(entry) + entry.price + problem.surcharges.get(entry, 0):
            program.encodings.add("frequency")
            program.facts.append(f"construction_price({quote(entry.key)},{amount}).")
        for slot in (slot for slot in entry.slots if slot.declared.price):
            program.encodings.add("frequency")
            program.facts.append(f"slot_price({quote(slot.key)},{slot.declared.price}).")
    if isinstance(prices, LearnedPrices):
        program.encodings.add("usage")
        # With few choices to make, the ladder costs more to ground than it saves.
        if not problem.trusting and ("fragments" in program.encodings or len(problem.cued.tokens) > _SHORT):
            program.encodings.add("ladder")
        program.facts += _usage_prices(problem, prices)


def add_labels(program: Program, problem: Problem) -> None:
    leaning = {word.start: word.token for word in problem.words if word.label}
    program.facts += (
        f"guessed({problem.term(word)},{quote(word.label)})." for word in problem.words if word.label
    )
    for slot, seats in problem.cued.seats.items():
        for word, seat in seats.items():
            if seat.labels and isinstance(word, Word):
                leaning[word.start] = word.token
                program.facts += (
                    f"needs_label({quote(slot.key)},{problem.term(word)},{quote(label)})."
                    for label in seat.labels
                )
    for position, token in leaning.items():
        program.encodings.add("labels")
        program.facts += (
            f"label({position},{quote(label)},{price(chance)})." for label, chance in token.labels if chance
        )


def _basic_prices(problem: Problem, prices: Prices) -> Iterator[str]:
    yield f"extra_fragment_price({prices.extra_fragment()})."
    for position, token in enumerate(problem.cued.tokens):
        yield f"skip_price({position},{prices.skip(token)})."
    for word in problem.cued.words:
        if amount := prices.word(word) + word.entry.price:
            yield f"word_price({problem.term(word)},{'guessed' if word.guess else 'words'},{amount})."


def _usage_prices(problem: Problem, prices: LearnedPrices) -> Iterator[str]:
    cued = problem.cued
    headable: Counter[Source] = Counter()
    for entry in cued.entries:
        headable.update(iter(cued.seats[entry.head]) if entry.head else ())
        if entry.head and (side := _nesting_side(entry)):
            yield f"distant_price({quote(entry.head.key)},{side},{DISTANT})."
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
