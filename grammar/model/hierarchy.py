"""Inheritance with several parents, the same for concepts and for constructions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from grammar.errors import BlickError
from grammar.model.constraints import Constraint
from grammar.model.definitions import Concept, Construction
from grammar.notation.cxg.writer import write_constraint

MAX_DEPTH = 200


@dataclass(frozen=True, eq=False)
class Rule:
    """A constraint together with where it was declared."""

    owner: str
    block: str
    constraint: Constraint
    defining: bool = False  # says what a construction is, such as `means`, and so cannot be broken
    waives: frozenset[str] = frozenset()  # names of constraints that do not bind the frames it brings in

    @cached_property
    def text(self) -> str:
        return write_constraint(self.constraint, self.block)

    @cached_property
    def key(self) -> str:
        return f"{self.owner}: {self.text}"

    @property
    def name(self) -> str:
        return self.constraint.name or self.key

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The constituents and evoked frames that it speaks of."""
        return frozenset(path.owner[0] for path in self.constraint.paths if path.owner)

    def breakable(self, relaxed: bool) -> bool:
        return not self.defining and (relaxed or self.constraint.weight is not None)


def lineage(name: str, definitions: Mapping[str, Concept | Construction]) -> list[str]:
    """The name and its ancestors, each after all of its own parents."""
    found: dict[str, None] = {}

    def visit(current: str, trail: tuple[str, ...]) -> None:
        if current in trail:
            cycle = " < ".join((*trail[trail.index(current) :], current))
            raise BlickError(f"{current} inherits from itself: {cycle}.", definitions[current].place)
        if len(trail) > MAX_DEPTH:
            raise BlickError(f"a hierarchy may be at most {MAX_DEPTH} deep.", definitions[name].place)
        if current not in found:
            for parent in definitions[current].parents if current in definitions else ():
                visit(parent, (*trail, current))
            found[current] = None

    visit(name, ())
    return list(found)


def inherit(rules: Iterable[Rule], definitions: Mapping[str, Concept | Construction]) -> list[Rule]:
    """The rules of a lineage, without those that a descendant replaces by using the same name."""
    kept: list[Rule] = []
    for rule in rules:
        if name := rule.constraint.name:
            above = lineage(rule.owner, definitions)[:-1]
            kept = [
                old for old in kept if old.owner not in above or name not in (old.constraint.name, old.key)
            ]
        kept.append(rule)
    return kept


def as_rules(owner: str, block: str, constraints: Iterable[Constraint]) -> list[Rule]:
    return [Rule(owner, block, constraint) for constraint in constraints]
