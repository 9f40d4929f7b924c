"""Questions about concepts: what is a kind of what, and which values can meet on one slot."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from grammar.model.constraints import (
    CONJUNCTION,
    Assign,
    Constant,
    Evoke,
    Identify,
    Ignore,
    Path,
    Restrict,
    Value,
)
from grammar.model.definitions import Construction, Grammar
from grammar.model.hierarchy import Rule, inherit, lineage

Values = tuple[Value, ...]  # alternatives


class Ontology:
    """A concept that the grammar does not declare, or declares later, is simply a kind of itself."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self._feature_values = {value for feature in grammar.features.values() for value in feature.values}
        self._subtypes: dict[Value, set[Value]] = defaultdict(set)
        self._frames_with: dict[str, list[str]] = defaultdict(list)
        constraints = [each for concept in grammar.concepts.values() for each in concept.constraints]
        self.has_frame_rules = bool(constraints)
        self.weights = {constraint.weight for constraint in constraints if constraint.weight}
        self.joins: set[Value] = {name for name, each in grammar.concepts.items() if len(each.parents) > 1}
        self.ancestors = cache(self._ancestors)
        self.allowed = cache(self._allowed)
        self.frame_rules = cache(self._frame_rules)
        self.resolve = cache(self._resolve)
        self._own_rules = cache(self._declared_rules)
        self.witnesses = lru_cache(maxsize=1 << 12)(self._witnesses)
        self._meet = lru_cache(maxsize=1 << 14)(self._most_general)
        # What a function works out from the ontology and its arguments, kept no longer than the ontology.
        self.derived = lru_cache(maxsize=1 << 12)(lambda make, *arguments: make(self, *arguments))
        for name, concept in sorted(
            item for item in grammar.concepts.items() if item[1].parents or item[1].roles
        ):
            for parent in concept.parents:
                for ancestor in self.ancestors(parent):
                    self._subtypes[ancestor].add(name)
            for role in concept.roles:
                self._frames_with[role].append(name)

    @cached_property
    def conjunctions(self) -> frozenset[str]:
        """The concepts that coordinations mean."""
        return frozenset(each.means for family in self._coordinations for each in family if each.means)

    @cached_property
    def conjunct_roles(self) -> frozenset[str]:
        """The roles that coordinations fill with their conjuncts."""
        roles = set[str]()
        for family in self._coordinations:
            conjuncts = {Path((part.name,)) for each in family for part in each.constituents if part.conjunct}
            for constraint in (constraint for each in family for constraint in each.meaning):
                if not conjuncts.isdisjoint(constraint.paths):
                    roles.update(role for path in constraint.paths for role in path.roles)
        return frozenset(roles)

    def passes_to_conjuncts(self, role: str) -> bool:
        """Whether a thing that fills this role of a coordination fills it in each conjunct."""
        return role != CONJUNCTION and role not in self.conjunct_roles and not self.takes_many(role)

    @cached_property
    def _coordinations(self) -> list[list[Construction]]:
        """Each with its ancestors."""
        known = self.grammar.constructions
        families = (
            [known[up] for up in lineage(name, known)] for name, each in known.items() if not each.forms
        )
        return [own for own in families if any(part.conjunct for each in own for part in each.constituents)]

    def _ancestors(self, value: Value) -> frozenset[Value]:
        """Everything that the value is a kind of, itself included."""
        return frozenset(lineage(value, self.grammar.concepts) if isinstance(value, str) else [value])

    def _allowed(self, values: Values) -> frozenset[Value]:
        """Everything that is one of the values. Unification is the intersection of these sets."""
        return frozenset(values).union(*(self._subtypes.get(value, ()) for value in values))

    def compatible(self, left: Values, right: Values) -> bool:
        return not self.allowed(left).isdisjoint(self.allowed(right))

    def meet(self, claims: Iterable[Values]) -> Values:
        """The most general values that satisfy every claim. Empty if the claims clash."""
        return self._meet(*claims)

    def _most_general(self, first: Values, *others: Values) -> Values:
        if len(first) == 1 and all(other == first for other in others):
            return first
        common = self.allowed(first).intersection(*map(self.allowed, others))
        return tuple(sorted((value for value in common if len(self.ancestors(value) & common) == 1), key=str))

    def _witnesses(self, claims: frozenset[Values]) -> dict[Value, frozenset[Values]]:
        """One type or constant for each largest set of the claims that can hold together."""
        # Claims first meet at a value that one of them names, or at a concept with several parents.
        candidates = self.joins.union(*claims)
        allowing: dict[Value, set[Values]] = defaultdict(set)
        for values in claims:
            for witness in self.allowed(values) & candidates:
                allowing[witness].add(values)
        distinct = {frozenset(allowing[witness]): witness for witness in sorted(allowing, key=str)}
        return {
            witness: together
            for together, witness in distinct.items()
            if not any(together < other for other in distinct)
        }

    def generalise(self, concepts: Iterable[str]) -> str | None:
        """The most specific concept that all of these are kinds of."""
        common = frozenset.intersection(*map(self.ancestors, concepts))
        best = min(common, key=lambda ancestor: (len(self.allowed((ancestor,))), str(ancestor)), default=None)
        return best if isinstance(best, str) else None

    def _resolve(self, values: Values) -> Values:
        """A feature's value is written like a concept, but is a constant."""
        symbols, concepts = self._feature_values, self.grammar.concepts
        return tuple(
            Constant(value)
            if isinstance(value, str) and value in symbols and value not in concepts
            else value
            for value in values
        )

    def keeps_apart(self, values: Values) -> bool:
        """Whether these are constants that sit beside a slot's type, instead of clashing with it."""
        return self.grammar.typed_constants and all(isinstance(value, Constant) for value in values)

    def bearers(self, role: str) -> Values:
        """The frames that have the role. Empty if anything may have it."""
        return () if role in self.grammar.roles else tuple(self._frames_with.get(role, ()))

    def knows_role(self, role: str) -> bool:
        return role in self.grammar.roles or role in self._frames_with

    def role_names(self) -> list[str]:
        return [*self.grammar.roles, *self._frames_with]

    def takes_many(self, role: str) -> bool:
        return role in self.grammar.roles and self.grammar.roles[role].many

    def _frame_rules(self, concept: Value) -> dict[str | None, list[Rule]]:
        """What an instance must satisfy: under a role, once that role is in use; under None, always."""
        concepts = self.grammar.concepts
        if not isinstance(concept, str) or concept not in concepts:
            return {}
        rules: dict[str | None, list[Rule]] = defaultdict(list)
        declared = (rule for owner in lineage(concept, concepts) for rule in self._own_rules(owner))
        for rule in inherit(declared, concepts):
            match rule.constraint:
                case Ignore():
                    pass
                case Restrict(Path(roles=(role,))) if not isinstance(rule.constraint, Assign):
                    rules[role].append(rule)
                case _:
                    rules[None].append(rule)
        return dict(rules)

    def _declared_rules(self, frame: str) -> list[Rule]:
        rules = []
        for constraint in self.grammar.concepts[frame].constraints:
            defining = isinstance(constraint, Identify | Evoke)
            if isinstance(constraint, Evoke):
                constraint = Assign(
                    Path((), (constraint.alias,)), (constraint.concept,), place=constraint.place
                )
            rules.append(Rule(frame, "frame", constraint, defining))
        return rules
