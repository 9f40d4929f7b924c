"""What a layer of constraints says about meaning, as a small graph, and the ways that it fits a target."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from asp.constraints.layers import Layer
from asp.production.target import Target
from grammar.compiling.entries import Entry, Slot
from grammar.model.constraints import Assign, Identify
from grammar.model.feature_structures import FEATURES, MEANING, PART, Claim, Steps, Structure, parts
from grammar.model.ontology import Ontology

OWN: Steps = (MEANING,)
_LONGEST_FEATURE_PATH = 4


@dataclass(eq=False)
class PatternNode:
    """A node of a pattern."""

    number: int
    claims: list[Claim]
    roles: list[tuple[str, "PatternNode"]] = field(default_factory=list)
    ports: list[tuple[Slot | None, Steps]] = field(default_factory=list)  # from the phrase, or from a filler
    filled: bool = False  # the constraints themselves put something here
    expected: bool = False  # a constituent is sure to


class Match(NamedTuple):
    things: dict[PatternNode, int | None]  # None: nothing is there. A node left out may be anything.
    relations: tuple[tuple[int, PatternNode], ...]  # each by its number, with the point at its end


def meaningful_paths(entries: Iterable[Entry]) -> list[Steps]:
    """The paths by which meaning can pass between a phrase and its parts. Mostly there is only one."""
    rules = {rule for entry in entries for rule in entry.rules}
    pairs = [
        pair
        for rule in rules
        if isinstance(rule.constraint, Identify)
        for pair in permutations(rule.constraint.paths)
    ]
    # A feature carries meaning if it is identified with a role, or with a feature that does.
    features = {path.roles for path, other in pairs if path.features and not other.features}
    renamed = {(path.roles, other.roles) for path, other in pairs if path.features and other.features}
    for _ in range(_LONGEST_FEATURE_PATH):
        features |= {
            new + each[len(old) :] for old, new in renamed for each in features if each[: len(old)] == old
        }
    ends = {OWN, *((FEATURES, *roles) for roles in features if len(roles) <= _LONGEST_FEATURE_PATH)}
    inner = {
        path.owner[start:]
        for rule in rules
        for path in rule.constraint.paths
        for start in range(1, len(path.owner))
    }
    return sorted(parts(owner) + end for owner in {(), *inner} for end in ends)


class MeaningPattern:
    """The pattern of a layer that may not apply includes the firm layer's, which is its `base`."""

    def __init__(
        self,
        entry: Entry,
        layer: Layer,
        paths: list[Steps],
        ontology: Ontology,
        base: "MeaningPattern | None" = None,
    ) -> None:
        self.layer = layer
        self._structure: Structure = base._structure.copy() if base else Structure(ontology)
        structure = self._structure
        root = structure.impose_all(layer.rules)
        self._points: dict[int, PatternNode] = {}
        slots = [slot for slot in entry.slots if not slot.literals]
        ends = {
            (slot, path): structure.walk(root, (parts((slot.name,)) if slot else ()) + path)
            for slot in (None, *slots)
            for path in paths
        }
        given = {
            PART + min(rule.mentions) for rule in entry.evoked if not isinstance(rule.constraint, Assign)
        }
        tops = [self._point(node, deep=True) for node in self._meanings(root, given)]
        for port, node in ends.items():
            self._point(node, deep=False).ports.append(port)
        self.at = {port: self._point(node, deep=False) for port, node in ends.items()}
        self.own = self.at[None, OWN] if entry.has_meaning else None
        self.inherited = (
            {point: self._point(point.number, deep=False) for point in base.points} if base else {}
        )
        # Where a point only passes on what others say, there is no need to try each thing in it.
        starts = [top for top in dict.fromkeys(tops) if top.roles or top.filled or top is self.own]
        self._starts = sorted(starts, key=lambda point: -len(_below(point)))
        below = {point for start in starts for point in _below(start)}
        self.points: list[PatternNode] = [
            point
            for point in self._points.values()
            if point in below or point.claims or len(point.ports) > 1 or point in self.inherited.values()
        ]

    def _meanings(self, node: int, given: set[str]) -> Iterator[int]:
        for step, child in self._structure.steps[self._structure.find(node)].items():
            if step == MEANING:
                yield child
            elif step.startswith(PART) and step not in given:
                yield from self._meanings(child, set())

    def _point(self, node: int, deep: bool) -> PatternNode:
        structure = self._structure
        node = structure.find(node)
        if node not in self._points:
            claims = [claim for claim in structure.claims[node] if not claim.guard]
            point = self._points[node] = PatternNode(
                node, claims, filled=any(claim.fills for claim in claims)
            )
            many = (
                (role, filler)
                for holder, role, filler in structure.extra_fillers
                if structure.find(holder) == node
            )
            steps = [*structure.steps[node].items(), *many] if deep else []
            point.roles = [(role, self._point(child, deep)) for role, child in steps]
        return self._points[node]

    def matches(self, target: Target, base: Match | None = None) -> Iterator[Match]:
        pinned = base.things.items() if base else ()
        return self._extend(target, {}, (), [(self.inherited[point], thing, None) for point, thing in pinned])

    def _extend(
        self,
        target: Target,
        things: dict[PatternNode, int | None],
        relations: tuple[tuple[int, PatternNode], ...],
        waiting: list[tuple[PatternNode, int | None, str | None]],
    ) -> Iterator[Match]:
        """Each waiting point is a thing or, if a role is given, whatever fills that role of the thing."""
        while waiting:
            point, thing, role = waiting.pop()
            if role is not None:
                found = target.outgoing.get((thing, role), ()) if thing is not None else ()
                if target.ontology.takes_many(role):
                    for number in found:
                        filler = (point, target.relations[number].filler, None)
                        yield from self._extend(
                            target, {**things}, (*relations, (number, point)), [*waiting, filler]
                        )
                    found = ()
                relations += tuple((number, point) for number in found)
                thing = target.relations[found[0]].filler if found else None
            if point in things:
                if things[point] != thing and (thing is None or things[point] not in target.alike(thing)):
                    return
            elif admits(point, thing, target):
                things[point] = thing
                waiting += ((filler, thing, role) for role, filler in point.roles)
            else:
                return
        start = next((point for point in self._starts if point not in things), None)
        if start is None:
            yield Match(things, relations)
            return
        needed = (role for role, filler in start.roles if filler.filled or filler.expected)
        for thing in min((target.having[role] for role in needed), key=len, default=(*target.things, None)):
            if admits(start, thing, target):
                yield from self._extend(target, {**things}, relations, [(start, thing, None)])


def admits(point: PatternNode, thing: int | None, target: Target) -> bool:
    if thing is None:
        return not point.filled and not point.expected
    if point.filled and thing in target.coordinations:
        return False
    return all(target.fits(thing, claim.values) for claim in point.claims)


def _below(start: PatternNode) -> list[PatternNode]:
    found = [start]
    for point in found:
        found += {filler: None for _, filler in point.roles if filler not in found}
    return found
