"""Typed feature structures and their unification.

A node has steps to other nodes, and claims about what it is. The node of a construction has a step to
its meaning, one to its features, and one to each constituent and evoked frame.
Unification never stops at a clash: `clashes` lists them afterwards.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from grammar.errors import BlickError
from grammar.model.constraints import CONJUNCTION, Assign, Check, Differ, Distribute, Identify, Restrict
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Ontology, Values

MEANING, FEATURES, PART = "\0meaning", "\0features", "\0/"  # no role can be spelt like these
CONSTANT = "\0constant"  # under `typed constants`, a node's constant is kept apart from its type
MAX_EXPANSIONS = 20_000

Steps = tuple[str, ...]


class Claim(NamedTuple):
    """That a node is one of `values`."""

    values: Values
    fills: bool  # an instance, rather than a limit on whatever comes to fill the node
    guard: Rule | None  # the frame's breakable rule that this claim falls with
    waived: frozenset[str]  # keys or names of the rules that do not bind this instance


_STATED = Claim((), True, None, frozenset())  # the cause of what a construction says outright


class Structure:
    def __init__(self, ontology: Ontology, relaxed: bool = False) -> None:
        self.ontology = ontology
        self.relaxed = relaxed
        self.steps: list[dict[str, int]] = []
        self.claims: list[dict[Claim, Rule]] = []  # each with the first rule that made it
        self.extra_fillers: list[tuple[int, str, int]] = []  # of roles that take many
        self.conjuncts: list[tuple[int, int]] = []  # each after its coordination
        self.given: set[int] = set()  # roles that a construction has filled with a thing
        self._parents: list[int] = []
        # Frames may mention each other, so their rules wait in a queue rather than recurse.
        self._agenda: list[tuple[int, Rule, Claim]] = []
        self._expanded: set[object] = set()

    def copy(self) -> "Structure":
        twin = Structure(self.ontology, self.relaxed)
        twin.steps, twin.claims = [each.copy() for each in self.steps], [each.copy() for each in self.claims]
        twin.extra_fillers, twin._parents = self.extra_fillers.copy(), self._parents.copy()
        twin._expanded, twin.conjuncts = self._expanded.copy(), self.conjuncts.copy()
        twin.given = self.given.copy()
        return twin

    def add(self, other: "Structure") -> int:
        """Take in a copy of the other's nodes. Returns the number by which theirs are raised."""
        first = len(self._parents)
        self._parents += [first + node for node in other._parents]
        self.steps += [
            {step: first + node for step, node in own.items()} if own else {} for own in other.steps
        ]
        self.claims += map(dict.copy, other.claims)
        self.extra_fillers += [
            (first + node, role, first + filler) for node, role, filler in other.extra_fillers
        ]
        self.conjuncts += [(first + whole, first + part) for whole, part in other.conjuncts]
        self.given.update([first + node for node in other.given])
        return first

    def new(self) -> int:
        self._parents.append(len(self._parents))
        self.steps.append({})
        self.claims.append({})
        return len(self._parents) - 1

    def find(self, node: int) -> int:
        while self._parents[node] != node:
            node = self._parents[node]
        return node

    def nodes(self) -> list[int]:
        return [node for node, parent in enumerate(self._parents) if node == parent]

    def walk(self, node: int, steps: Iterable[str]) -> int:
        """The node at the end of the steps, which are made if they do not exist."""
        for step in steps:
            node = self._step(node, step)
        return self._settle(node) if self._agenda else self.find(node)

    def unify(self, left: int, right: int) -> None:
        self._unify(left, right)
        self._settle(left)

    def impose(self, rule: Rule, owner: Callable[[Steps], int], waived: frozenset[str] = frozenset()) -> None:
        """Apply a construction's rule. `owner` gives the node of `self`, a constituent or an evoked frame."""
        if isinstance(rule.constraint, Check | Differ):
            return
        waived = waived | rule.waives if rule.waives else waived
        ends = []
        for path in rule.constraint.paths:
            node = self._step(owner(path.owner), FEATURES if path.features else MEANING)
            for role in path.roles:
                if not path.features and (frames := self.ontology.bearers(role)):
                    self._claim(node, Claim(frames, False, None, waived), rule)
                node = self._step(node, role)
            ends.append(node)
            if path.roles and not path.features and self._gives_a_thing(rule):
                self.given.add(self.find(node))
        self._apply(rule, ends, Claim((), True, None, waived) if waived else _STATED)
        if self._agenda or self.conjuncts:
            self._settle(ends[0])

    def impose_all(self, rules: Iterable[Rule]) -> int:
        """Apply the rules of one construction, with nothing in its constituents. Its node is the first."""
        root = 0 if self._parents else self.new()
        for rule in rules:
            self.impose(rule, lambda owner: self.walk(root, parts(owner)) if owner else root)
        return root

    def values(self, node: int) -> Values:
        """What the node can be. Empty if nothing is claimed of it, or the claims clash."""
        claims = self.claims[self.find(node)]
        return self.ontology.meet([claim.values for claim in claims]) if claims else ()

    def certain(self, node: int) -> Values:
        """The same, whichever of the frames' rules are broken."""
        firm = [claim.values for claim in self.claims[self.find(node)] if not claim.guard]
        return self.ontology.meet(firm) if firm else ()

    def clashes(self) -> list[int]:
        return [node for node in self.nodes() if len(self.claims[node]) > 1 and not self.values(node)]

    def is_filled(self, node: int, surely: bool = False) -> bool:
        """Whether there is an instance or a value, and if `surely`, whichever rules of frames are broken."""
        claims = self.claims[node := self.find(node)]
        return CONJUNCTION in self.steps[node] or any(
            each.fills and not (surely and each.guard) for each in claims
        )

    def paths_to(self, starts: Iterable[int], targets: Iterable[int], longest: int) -> set[Steps]:
        into: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for node in self.nodes():
            for step, child in self.steps[node].items():
                into[self.find(child)].append((node, step))
        roots = set(map(self.find, starts))
        paths: set[Steps] = set()
        frontier: set[tuple[int, Steps]] = {(self.find(target), ()) for target in targets}
        for _ in range(longest):
            frontier = {(source, (step, *rest)) for node, rest in frontier for source, step in into[node]}
            paths |= {path for node, path in frontier if node in roots}
        return paths

    def shared_roles(self, whole: int) -> dict[str, int]:
        """Those of a coordination's roles that are its conjuncts', with their fillers."""
        steps = self.steps[self.find(whole)]
        return {
            role: self.find(filler)
            for role, filler in (steps.items() if CONJUNCTION in steps else ())
            if self.find(filler) in self.given and self.ontology.passes_to_conjuncts(role)
        }

    def _gives_a_thing(self, rule: Rule) -> bool:
        """A constant, such as a tense or a negation, has a whole coordination in its scope."""
        if isinstance(rule.constraint, Assign):
            return isinstance(self.ontology.resolve(rule.constraint.values)[0], str)
        return isinstance(rule.constraint, Identify)

    def _settle(self, node: int) -> int:
        while self._agenda or (self.conjuncts and self._distribute()):
            if self._agenda:
                self._expand(*self._agenda.pop())
        return self.find(node)

    def _distribute(self) -> bool:
        """Give each conjunct its coordination's restrictions and shared roles. False if it had them all."""
        for whole, part in self.conjuncts:
            for role, filler in self.shared_roles(whole).items():
                if self.find(own := self._step(part, role)) != filler:
                    self._unify(own, filler)
                    return True
        news = [
            (part, limit, source)
            for whole, part in self.conjuncts
            for claim, source in self.claims[self.find(whole)].items()
            if (limit := claim._replace(fills=False)) not in self.claims[self.find(part)]
        ]
        for each in news:
            self._claim(*each)
        return bool(news)

    def _apply(self, rule: Rule, ends: list[int], cause: Claim) -> None:
        constraint = rule.constraint
        if isinstance(constraint, Identify):
            self._unify(*ends)
        elif isinstance(constraint, Distribute):
            self.conjuncts.append((ends[0], ends[1]))
        elif isinstance(constraint, Restrict):
            fills = cause.fills and isinstance(constraint, Assign)
            guard = cause.guard or (rule if rule.block == "frame" and rule.breakable(self.relaxed) else None)
            values = self.ontology.resolve(constraint.values)
            node = self._step(ends[0], CONSTANT) if self.ontology.keeps_apart(values) else ends[0]
            self._claim(node, Claim(values, fills, guard, cause.waived), rule)

    def _step(self, node: int, step: str) -> int:
        node = self.find(node)
        if step in self.steps[node]:
            return self.steps[node][step]
        child = self.new()
        if self.ontology.takes_many(step):
            self.extra_fillers.append((node, step, child))
        else:
            self.steps[node][step] = child
            self._queue_frame_rules(node, self.claims[node], (step,))
        return child

    def _claim(self, node: int, claim: Claim, source: Rule) -> None:
        node = self.find(node)
        if claim not in self.claims[node]:
            self.claims[node][claim] = source
            self._queue_frame_rules(node, (claim,), (None, *self.steps[node]))

    def _unify(self, left: int, right: int) -> None:
        pairs = [(left, right)]
        while pairs:
            kept, lost = map(self.find, pairs.pop())
            if kept == lost:
                continue
            if kept > lost:
                kept, lost = lost, kept
            self._parents[lost] = kept
            if lost in self.given:
                self.given.add(kept)
            for one, other in ((kept, lost), (lost, kept)):
                if self.ontology.has_frame_rules and self.claims[one] and self.steps[other]:
                    new_steps = [step for step in self.steps[other] if step not in self.steps[one]]
                    self._queue_frame_rules(kept, self.claims[one], new_steps)
            self.claims[kept] |= self.claims[lost]
            for step, child in self.steps[lost].items():
                pairs.append((self.steps[kept].setdefault(step, child), child))

    def _queue_frame_rules(self, node: int, claims: Iterable[Claim], roles: Iterable[str | None]) -> None:
        for claim in claims if self.ontology.has_frame_rules else ():
            if len(claim.values) == 1 and (rules := self.ontology.frame_rules(claim.values[0])):
                for role in roles:
                    for rule in rules.get(role, ()):
                        self._agenda.append((node, rule, claim))

    def _expand(self, node: int, rule: Rule, cause: Claim) -> None:
        # An instance pays a frame's weights. A slot that only asks for the frame does not pay again.
        if rule.constraint.weight and not cause.fills:
            return
        if cause.waived and (rule.key in cause.waived or rule.name in cause.waived):
            return
        # A node is often claimed to be several frames of one lineage, which share most of their rules.
        fills = cause.fills and isinstance(rule.constraint, Assign)
        expansion = (self.find(node), rule, fills, cause.guard, cause.waived)
        if expansion in self._expanded:
            return
        self._expanded.add(expansion)
        if len(self._expanded) > MAX_EXPANSIONS:
            cause_text = (
                f"the frame {rule.owner} never stops unfolding: it constrains a role of its own type."
            )
            raise BlickError(cause_text, rule.constraint.place)
        ends = [reduce(self._step, path.roles, node) for path in rule.constraint.paths]
        self._apply(rule, ends, cause)


def parts(owner: Steps) -> Steps:
    """The steps from a construction's node to that of one of its constituents or evoked frames."""
    return tuple(PART + name for name in owner)
