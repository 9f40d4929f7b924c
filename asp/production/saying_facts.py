"""The facts about the meaning, and about what each use says of it."""

from collections.abc import Iterator
from itertools import count, product

from asp.facts.constraints import used_layer
from asp.production.patterns import Match, MeaningPattern, PatternNode, admits
from asp.production.target import Target
from asp.production.uses import Application
from asp.solving.program import Program, quote
from grammar.model.feature_structures import Claim, Steps


class Saying:
    """Writes the input of saying.lp and matches.lp."""

    def __init__(self, target: Target, numbers: dict[Application, int]) -> None:
        self.target = target
        self.numbers = numbers
        patterns = {pattern for use in numbers for pattern in (use.pattern, *use.options)}
        claims = {claim for pattern in patterns for point in pattern.points for claim in point.claims}
        self.rivals = [target.rivals(thing, claims) for thing in target.things]
        self.paths: dict[Steps, int] = {}

    def facts(self, program: Program, partly: bool) -> Iterator[str]:
        yield from self._target(partly)
        further = count(max(self.numbers.values()) + 1)
        for use, number in self.numbers.items():
            yield from self._match(number, use.pattern, use.match, set())
            if use.options:
                yield from (_joint(number, point, point) for point in use.pattern.points)
            firm_relations = {relation for relation, _ in use.match.relations}
            for pattern, matches in use.options.items():
                program.encodings.add("matches")
                layer = used_layer(program, pattern.layer)
                yield f"conditional({layer})."
                for match, option in zip(matches, further, strict=False):
                    yield f"may_match({number},{layer},{option})."
                    yield from self._match(option, pattern, match, firm_relations)
                    yield from (_joint(option, point, firm) for firm, point in pattern.inherited.items())

    def never_named(self) -> set[int]:
        """The things with a concept or a value of which no use says all that is needed."""
        met = {
            (thing, need)
            for use in self.numbers
            for pattern, matches in ((use.pattern, [use.match]), *use.options.items())
            for match, point in product(matches, pattern.points)
            for thing in self._things(point, match)
            for need in (() if thing is None else self._needs(thing, point.claims))
        }
        named = (thing for thing, own in enumerate(self.target.values) if own)
        return {thing for thing in named for need in self._needs(thing, None) if (thing, need) not in met}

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
        """Those that the claims meet, or all. A node shows once it, or a role of it, is filled."""
        target = self.target
        if not target.values[thing]:
            yield "present"
        elif claims is None or any(claim.fills or thing in target.holders for claim in claims):
            yield "typed"
        for number, rival in enumerate(self.rivals[thing]):
            if claims is None or any(rival not in target.ontology.allowed(claim.values) for claim in claims):
                yield f"unlike({number})"

    def _match(self, number: int, pattern: MeaningPattern, match: Match, known: set[int]) -> Iterator[str]:
        for relation, point in match.relations:
            if relation not in known:
                yield f"filled_by(r({relation}),{number},{point.number})."
        for point in pattern.points:
            where, things = f"{number},{point.number}", self._things(point, match)
            for thing in (thing for thing in things if thing is not None):
                yield from (f"meets({where},{thing},{need})." for need in self._needs(thing, point.claims))
            yield from self._ports(where, pattern, point)
            yield from (f"may_be({where},{'none' if each is None else each})." for each in things)
            yield from _standing(where, point, match)

    def _things(self, point: PatternNode, match: Match) -> list[int | None]:
        """What the point could be. One that the match leaves open is limited only by its claims."""
        target = self.target
        if point not in match.things:
            return [each for each in (*target.things, None) if point.claims and admits(point, each, target)]
        thing = match.things[point]
        return [None] if thing is None else [*target.alike(thing)]

    def _ports(self, where: str, pattern: MeaningPattern, point: PatternNode) -> Iterator[str]:
        for slot, path in point.ports:
            anchor = "self" if not slot else "each" if slot.name == pattern.layer.each else quote(slot.key)
            yield f"opens({where},{anchor},{self.paths.setdefault(path, len(self.paths))})."


def _standing(where: str, point: PatternNode, match: Match) -> Iterator[str]:
    if point not in match.things:
        if not point.claims:
            yield f"free({where})."
    elif match.things[point] is None:
        yield f"empty({where})."
    elif all(point is not end for _, end in match.relations):
        yield f"starts({where},{match.things[point]})."


def _joint(match: int, point: PatternNode, firm: PatternNode) -> str:
    """The layers of one use meet at the points of its firm layer."""
    return f"opens({match},{point.number},self,firm({firm.number}))."
