"""The facts about loose constructions, and the prices that cues set."""

from collections.abc import Container, Iterator
from itertools import product
from typing import TYPE_CHECKING

from asp.cueing.words import Word
from asp.linking.bonds import side_of
from asp.solving.program import Problem, Program, quote
from grammar.compiling.entries import Slot

if TYPE_CHECKING:  # it needs numpy, which is slow to import
    from asp.linking.options import Links


def add_links(program: Program, problem: Problem, skippable: Container[int]) -> None:
    if problem.links:
        program.encodings.add("cues")
        _add_cue_prices(program, problem, problem.links, skippable)
    if problem.options or any(word.start == word.end for word in problem.words):
        program.encodings.add("links")
    term, facts = problem.term, program.facts
    for number, option in enumerate(problem.options):
        facts.append(f"option({number},{quote(option.entry.key)},{term(option.head)}).")
        facts += (f"holds_word({number},{quote(slot.key)},{term(word)})." for slot, word in option.fillers)
        if option.placed:
            facts.append(f"joins({number},{term(option.head)},{term(option.placed)}).")
        if (role := option.arc.role) and not problem.repertoire.ontology.takes_many(role):
            facts.append(f"takes_role({number},{quote(role)}).")


def _add_cue_prices(program: Program, problem: Problem, links: "Links", skippable: Container[int]) -> None:
    """A word that is meant has exactly one place, so its cheapest is made free, and likewise the cheapest
    sense at each position. No price is then negative, which the solver needs for a short proof."""
    term, facts, options = problem.term, program.facts, problem.options
    words = [word for word in problem.cued.words if word in links.rows]
    offered = list(_seat_prices(problem, links))
    seats = [(head, slot, word, price) for head, slot, word, price in offered if price is not None]
    best_place = {word: links.top_price(word) for word in words}
    placings = ((option.placed, option.price) for option in options if option.placed)
    for word, price in (*placings, *((word, price) for _, _, word, price in seats)):
        best_place[word] = min(best_place[word], price)
    meant = {word: links.word_price(word) + best_place[word] for word in words}
    best_sense: dict[int, int] = {}
    for word in words:
        best_sense[word.start] = min(best_sense.get(word.start, 0), meant[word])

    values = (word for word in words if links.lattice.senses[links.rows[word]].is_value)
    facts += (f"only_filler({term(word)})." for word in values)
    facts += ["one_top."] * links.linker.finder.is_flat
    otherwise = {
        position for word in problem.words for position in range(word.start + (word in links.rows), word.end)
    }
    facts += (
        f"idle_price({start},{-price})."
        for start, price in best_sense.items()
        if price and (start in skippable or start in otherwise or start == len(problem.cued.tokens))
    )
    for word in words:
        if price := meant[word] - best_sense[word.start]:
            facts.append(f"word_price({term(word)},cues,{price}).")
        facts.append(f"top_price({term(word)},{links.top_price(word) - best_place[word]}).")
    choosy = dict.fromkeys(slot for _, slot, _, price in offered if price is None)
    facts += (f"cued({quote(slot.key)})." for slot in choosy)
    facts += (
        f"link_price({term(head)},{quote(slot.key)},{term(word)},{price - best_place[word]})."
        for head, slot, word, price in seats
        if slot in choosy or price > best_place[word]
    )
    has_written_phrase = any(not problem.repertoire.is_learned(each) for each in problem.cued.entries)
    for number, option in enumerate(options):
        # A phrase that somebody wrote wins a tie.
        price = (
            option.price - best_place[option.placed] + has_written_phrase if option.placed else option.price
        )
        facts.append(f"option_price({number},{price + option.entry.price}).")


def _seat_prices(problem: Problem, links: "Links") -> Iterator[tuple[Word, Slot, Word, int | None]]:
    """For each link that the chart could make. An unlikely one has no price."""
    seats = problem.cued.seats
    for entry in problem.cued.entries:
        if not entry.head:
            continue
        for slot in (slot for slot in entry.slots if slot in links.linker.bonds):
            heads, words = (
                [word for word in seats[each] if word in links.rows] for each in (entry.head, slot)
            )
            side = 0 if problem.cued.any_order else side_of(entry, slot)
            for head, word in product(heads, words):
                if head.start != word.start and side * (word.start - head.start) >= 0:
                    is_likely = links.is_likely(head, slot, word)
                    yield head, slot, word, links.seat_price(head, slot, word) if is_likely else None
