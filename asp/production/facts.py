"""The program for one meaning. Slots, orders, prices and constraints are written just as for analysis."""

from collections.abc import Iterator
from itertools import accumulate

from asp.costs.prices import Prices
from asp.costs.sequences import EDGE, Sequences
from asp.cueing.constructions import Cued, Seat, Source, entry_of, is_kind_for
from asp.facts.chart import add_chart
from asp.facts.constraints import add_constraints
from asp.facts.gaps import displaced_prices, possible_gaps
from asp.facts.prices import add_prices
from asp.facts.unification import add_unification, contested_paths
from asp.production.chart import Chart, Offers
from asp.production.lexicon import NO_TOKENS, as_word
from asp.production.prices import Fluent
from asp.production.saying_facts import Saying
from asp.production.uses import Application
from asp.repertoire import Repertoire
from asp.solving.program import Problem, Program, quote
from asp.solving.solver import GaveUp
from grammar.compiling.entries import Entry, Slot

MAX_CANDIDATES = 10_000


class Request:
    """What is asked of the solver: to say the whole meaning, or else `partly`, as much of it as can be."""

    def __init__(self, chart: Chart, prices: Prices) -> None:
        uses, self.prices, self.chart = chart.uses, prices, chart
        self.target, self.fillers = uses.target, chart.fillers
        sizes = (2 + _most_repeats(use, own) for use, own in self.fillers.items())
        self.numbers = dict(zip(self.fillers, accumulate(sizes, initial=1), strict=False))
        if chart.size > MAX_CANDIDATES:
            raise GaveUp(
                f"the grammar has over {MAX_CANDIDATES:,} ways to fill slots for this meaning, the limit."
            )
        root = uses.lexicon.root
        self.problem = Problem(uses.lexicon.repertoire, self._cued(root.slot if root else None))

    def _cued(self, root: Slot | None) -> Cued:
        entries = dict.fromkeys(use.entry for use in self.numbers)
        words = {entry: as_word(entry) for entry in entries if entry.form}
        cued = Cued(NO_TOKENS, list(words.values()), [entry for entry in entries if entry.slots], {}, root)
        cued.seats = {slot: {} for entry in entries for slot in entry.slots}
        texts = dict.fromkeys(text for slot in cued.seats for text in slot.literals)
        literals = {text: as_word(Entry(f'"{text}"', f'"{text}"', form=(text,)), True) for text in texts}
        cued.literals = {(number, number): word for number, word in enumerate(literals.values())}
        for slot, seats in cued.seats.items():
            seats |= {literals[text]: Seat(True) for text in slot.literals}
        filled = [each for fillers in self.fillers.values() for each in fillers.items()]
        for slot, fillers in [*filled, (root, self.chart.tops)] if root else filled:
            heads = {head: None for own in fillers.values() for head in own if head in entries}
            seats = cued.seats.setdefault(slot, {})
            seats |= {words.get(head, head): Seat(is_kind_for(head, slot)) for head in heads}
        return cued

    def program(self) -> Program:
        problem, program = self.problem, Program(encodings={"generator", "saying", "analysis", "costs"})
        gaps = possible_gaps(problem.cued, unfilled=False)
        add_chart(program, problem, set(), gaps)
        if gaps.slots:
            program.encodings.add("generator_gaps")
        program.encodings.discard("unary")  # a use has one parent, so it cannot be its own ancestor
        if not self.chart.partly:
            add_prices(program, problem, self.prices)
            if isinstance(self.prices, Fluent):
                program.facts += displaced_prices(problem, gaps, self.prices)
                if self.prices.sequences:
                    program.encodings.add("sequences")
                    program.facts += self._tokens(self.prices, self.prices.sequences)
            else:
                program.encodings.add("preferences")
                program.facts += self._ranks()
        add_unification(program, problem, contested_paths(problem))
        program.facts += self._uses()
        program.facts += Saying(self.target, self.numbers).facts(program, self.chart.partly)
        add_constraints(program, problem)
        return program

    def _uses(self) -> Iterator[str]:
        problem, numbers = self.problem, self.numbers
        terms = {word.entry: problem.term(word) for word in problem.cued.words}
        for use, number in numbers.items():
            yield f"use({number},{terms.get(use.entry) or quote(use.entry.key)})."
            if use.entry.slots:
                yield f"room({number},{number + 1}..{number + 1 + _most_repeats(use, self.fillers[use])})."
            for slot, fillers in self.fillers[use].items():
                yield from (f"candidate({number},{quote(slot.key)},{numbers[each]})." for each in fillers)
            if use.copy_of in numbers:
                yield f"copy({number},{numbers[use.copy_of]})."
        yield from (f"top({numbers[use]})." for use in self.chart.tops)
        for slot, seats in problem.cued.seats.items():
            yield f"width({quote(slot.key)},{int(slot.declared.repeated)})."
            yield from (f"spells({quote(slot.key)},{problem.term(word)})." for word in seats if slot.literals)

    def _tokens(self, prices: Fluent, sequences: Sequences) -> Iterator[str]:
        """Rival uses share their places, which keeps the ground program small."""
        problem, symbols, places = self.problem, {EDGE: 0}, dict[object, int]()

        def token(where: object, word: Source, place: object) -> Iterator[str]:
            for symbol in sequences.symbols(entry_of(word)):
                numbers = places.setdefault(place, len(places)), symbols.setdefault(symbol, len(symbols))
                yield f"token({where},{problem.term(word)},{numbers})."

        for use, number in self.numbers.items():
            yield f"setting_price({number},{prices.setting(use, self.target)})."
            yield from token(number, as_word(use.entry), use.place)
            for index, slot in enumerate(use.entry.slots):
                is_late = use.entry.head in use.entry.slots[:index]
                for word in problem.cued.seats[slot] if slot.literals else ():
                    yield from token(f"({number},{quote(slot.key)})", word, (use.place, word, is_late))
        yield from sequences.facts(symbols)

    def _ranks(self) -> Iterator[str]:
        problem, depths = self.problem, self.target.depths
        for use, number in self.numbers.items():
            rank = _rank(use.entry, problem.repertoire)
            # Where two words must agree, the form of the one that fills a role is settled first.
            yield f"listed({number},{rank * (1 + depths.get(use.thing or 0, 0))})."
            if use.thing is not None:
                yield f"about({number},{use.thing})."
            if isinstance(use.entry.form, tuple):
                yield f"letters({number},{sum(map(len, use.entry.form))})."
        for entry in problem.cued.entries:
            yield from (f"declared({quote(slot.key)},{rank})." for rank, slot in enumerate(entry.slots))
            if not entry.fixed_order:
                yield f"free_order({quote(entry.key)})."
        for slot, seats in problem.cued.seats.items():
            for rank, word in enumerate(seats if slot.literals else ()):
                yield f"listed({quote(slot.key)},{problem.term(word)},{rank})."


def _rank(entry: Entry, repertoire: Repertoire) -> int:
    """Its place among the forms of its construction. Each affix that is heard puts a word further back."""
    if entry.morphemes:
        stem, affixes, segments = entry.morphemes
        return sum(_rank(each, repertoire) for each in (stem, *affixes)) + len(segments) - 1
    entries = repertoire.affixes.get(entry.name) or repertoire.entries[entry.name]
    return entries.index(entry) if entry in entries else 0


def _most_repeats(use: Application, fillers: dict[Slot, Offers]) -> int:
    """One filler for each thing. Fillers that mean nothing could go on without end, and count as one."""
    repeated = (slot for slot in use.entry.slots if slot.declared.repeated)
    return sum(len({each.place for each in fillers.get(slot, ())}) or 1 for slot in repeated)
