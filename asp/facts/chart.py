"""The facts that every analysis needs: words, slots, order automata and labels."""

from functools import lru_cache

from asp.cueing.constructions import is_kind_for
from asp.facts.gaps import GapSlots, add_gaps, shape
from asp.solving.program import Problem, Program, quote
from grammar.compiling.entries import Entry

_WORD, _LEFTWARD, _OTHER = "word", "leftward", "other"


def add_chart(program: Program, problem: Problem, passable: set[int], gaps: GapSlots) -> None:
    cued, facts = problem.cued, program.facts
    facts.append(f"length({len(cued.tokens)}).")
    facts += (f"passable({position})." for position in sorted(passable))
    for number, word in enumerate(problem.words):
        facts.append(f"word({number},{word.start},{word.end}). % {quote(word.entry.key)}")
        if word.literal or (word.is_stretch and not problem.repertoire.is_learned(word.entry)):
            facts.append(f"literal({number}).")
        if word.entry.idiomatic:
            facts.append(f"idiomatic({number}).")
        for index, spans in enumerate(word.later_pieces):
            program.encodings.add("pieces")
            facts += (f"piece({number},{index},{start},{end})." for start, end in spans)

    add_gaps(program, problem, gaps)
    shapes = {entry: shape(entry, cued, gaps) for entry in cued.entries}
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
    """Constructions that nothing asks for by name share their chart items. A word's name is its head's."""
    root, repertoire = problem.cued.root, problem.repertoire
    named = any(
        (repertoire.asked_for[kind] or (root and kind in root.fillers[0].constructions))
        and not repertoire.is_plain_word(kind)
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
