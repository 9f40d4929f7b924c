"""The program for one meaning. Slots, orders, prices and constraints are written just as for analysis."""

from collections.abc import Iterator
from itertools import count

from asp.chart_facts import add_chart, add_prices
from asp.constraint_facts import add_constraints, used_layer
from asp.cueing import Cued, Seat, Source, is_kind_for
from asp.prices import Prices
from asp.production.patterns import Match, Pattern, Point, admits
from asp.production.target import Target
from asp.production.uses import Use, Uses
from asp.program import Problem, Program, quote
from asp.unification_facts import add_unification
from asp.words import Word
from grammar.entries import Entry
from grammar.structure import Claim, Steps
from grammar.tokeniser import fold
from grammar.utterance import Token

# No word has a position yet. All stand at this one, so that no price depends on a word's neighbours.
NO_TOKENS = (Token("", ""),)


def as_problem(uses: Uses) -> Problem:
    entries = list(dict.fromkeys(use.entry for use in uses.live))
    sources: dict[Entry, Source] = {
        entry: _word(entry, entry.form[0]) if isinstance(entry.form, tuple) else entry for entry in entries
    }
    words = [source for source in sources.values() if isinstance(source, Word)]
    cued = Cued(NO_TOKENS, words, [entry for entry in entries if entry.slots], {}, uses.lexicon.root)
    literals: dict[str, Word] = {}
    for slot in (*(slot for entry in cued.entries for slot in entry.slots), *filter(None, [cued.root])):
        cued.seats[slot] = {sources[head]: Seat(is_kind_for(head, slot)) for head in uses.seats[slot]}
        for text in slot.literals:
            name = f'"{text}"'
            cued.seats[slot][
                literals.setdefault(text, _word(Entry(name, name, form=(text,)), text, True))
            ] = Seat(True)
    cued.literals = {(number, number): word for number, word in enumerate(literals.values())}
    return Problem(uses.lexicon.repertoire, cued)


def _word(entry: Entry, text: str, literal: bool = False) -> Word:
    return Word(entry, 0, 0, Token(text, fold(text)), literal=literal)


def write_program(uses: Uses, problem: Problem, prices: Prices, watched: set[Steps], partly: bool) -> Program:
    program = Program(encodings={"generator", "saying", "analysis", "costs"})
    add_chart(program, problem, set())
    program.encodings.discard("unary")  # a use has one parent, so it cannot be its own ancestor
    if not partly:
        add_prices(program, problem, prices)
    add_unification(program, problem, watched)
    numbers = {use: number for number, use in enumerate(uses.live, 1)}
    program.facts += _use_facts(uses, problem, numbers)
    program.facts += _Saying(uses, program, numbers).facts(partly)
    add_constraints(program, problem)
    return program


def _use_facts(uses: Uses, problem: Problem, numbers: dict[Use, int]) -> Iterator[str]:
    terms = {word.entry: problem.term(word) for word in problem.cued.words}
    taken = {use.place for use in uses.live}
    for use, number in numbers.items():
        yield f"use({number},{terms.get(use.entry) or quote(use.entry.key)},{use.place})."
        wants = [(slot, place) for slot, places in use.wants.items() for place in places if place in taken]
        yield from (f"wants({number},{quote(slot.key)},{place})." for slot, place in wants)
        if repeated := [slot for slot in use.entry.slots if slot.declared.repeated]:
            most = sum(slot in repeated for slot, _ in wants) + sum(bool(slot.literals) for slot in repeated)
            yield f"most_repeats({number},{most})."
    yield from (f"top({numbers[use]})." for use in uses.tops)
    for slot, seats in problem.cued.seats.items():
        yield from (f"spells({quote(slot.key)},{problem.term(word)})." for word in seats if slot.literals)
        if slot.declared.repeated:
            yield f"repeated({quote(slot.key)})."


class _Saying:
    """Writes the input of saying.lp."""

    def __init__(self, uses: Uses, program: Program, numbers: dict[Use, int]) -> None:
        self.target: Target = uses.target
        self.program = program
        self.numbers = numbers
        patterns = {pattern for use in numbers for pattern in (use.pattern, *use.options)}
        claims = {claim for pattern in patterns for point in pattern.points for claim in point.claims}
        self.rivals = [self.target.rivals(thing, claims) for thing in self.target.things]
        self.paths: dict[Steps, int] = {}

    def facts(self, partly: bool) -> Iterator[str]:
        yield from self._target(partly)
        further = count(len(self.numbers) + 1)
        for use, number in self.numbers.items():
            yield from self._match(number, use.pattern, use.match, set())
            if use.options:
                yield from (_joint(number, point, point) for point in use.pattern.points)
            said = {relation for relation, _ in use.match.relations}
            for pattern, matches in use.options.items():
                layer = used_layer(self.program, pattern.layer)
                yield f"conditional({layer})."
                for match, option in zip(matches, further, strict=False):
                    yield f"option({number},{layer},{option})."
                    yield from self._match(option, pattern, match, said)
                    yield from (_joint(option, point, firm) for firm, point in pattern.inherited.items())

    def _target(self, partly: bool) -> Iterator[str]:
        target, entrances = self.target, {}
        for number, (_, role, filler) in enumerate(target.relations):
            yield f"relation(r({number}),{filler})."
            if target.ontology.takes_many(role):
                yield f"single(r({number}))."
            if not partly or not target.is_node(filler):
                entrances[filler] = f"entrance({filler},r({number}))."
        yield from entrances.values()
        for thing in target.things:
            yield from (f"need({thing},{need})." for need in self._needs(thing, None))
        if partly:
            yield "partly."

    def _needs(self, thing: int, claims: list[Claim] | None) -> Iterator[str]:
        """Those that the claims meet, or all of them."""
        target = self.target
        if not target.values[thing]:
            yield "mentioned"
        elif thing in target.holders:
            yield from ["typed"] * (claims is None or bool(claims))
        elif claims is None or any(claim.fills for claim in claims):
            yield "filled"
        for number, (rival,) in enumerate(self.rivals[thing]):
            if claims is None or any(rival not in target.ontology.allowed(claim.values) for claim in claims):
                yield f"unlike({number})"

    def _match(self, number: int, pattern: Pattern, match: Match, said: set[int]) -> Iterator[str]:
        target = self.target
        ends = {point for _, point in match.relations}
        for relation, point in match.relations:
            if relation not in said:
                yield f"ends({number},{point.number},r({relation}))."
        for point in pattern.points:
            where = f"{number},{point.number}"
            for slot, path in point.ports:
                anchor = (
                    "self" if not slot else "each" if slot.name == pattern.layer.each else quote(slot.key)
                )
                yield f"opens({where},{anchor},{self.paths.setdefault(path, len(self.paths))})."
            things: list[int | None]
            if point not in match.things:
                things = [thing for thing in (*target.things, None) if admits(point, thing, target)]
            elif (own := match.things[point]) is None:
                things = [None]
                yield f"empty({where})."
            else:
                things = [*target.alike(own)]
                if point not in ends:
                    yield f"starts({where},{own})."
            if point not in match.things and not point.claims:
                yield f"free({where})."
                continue
            for thing in things:
                yield f"may_be({where},{'none' if thing is None else thing})."
                if thing is not None:
                    yield from (
                        f"meets({where},{thing},{need})." for need in self._needs(thing, point.claims)
                    )


def _joint(match: int, point: Point, firm: Point) -> str:
    """The layers of one use meet at the points of its firm layer."""
    return f"opens({match},{point.number},self,firm({firm.number}))."
