"""ECG's three hierarchies, and what a name or a slot chain in them is in our model."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from grammar.errors import BlickError, Place, did_you_mean
from grammar.model.constraints import Constant, Path, Value
from grammar.model.definitions import Concept
from grammar.model.hierarchy import lineage
from grammar.notation.ecg.parsing import Chain, Definition, Member

_log = logging.getLogger(__name__)


class TypeLattice:
    def __init__(self, kind: str, definitions: Iterable[Definition]) -> None:
        self.kind = kind
        self.definitions: dict[str, Definition] = {}
        for definition in definitions:
            if (earlier := self.definitions.setdefault(definition.name, definition)) is not definition:
                raise BlickError(
                    f"{definition.name} is already defined at {earlier.place}.", definition.place
                )
        for definition in self.definitions.values():
            for parent in definition.parents:
                self.require(parent, definition.place)
        self._links = {
            name: Concept(name, each.parents, place=each.place) for name, each in self.definitions.items()
        }
        self.names = cache(self._names)

    def _names(self, name: str) -> list[str]:
        """The name and its ancestors, each after its own parents."""
        return lineage(name, self._links)

    def family(self, definition: Definition) -> list[Definition]:
        """The same for a definition, which need not be in the lattice."""
        above = dict.fromkeys(name for parent in definition.parents for name in self.names(parent))
        return [*(self.definitions[name] for name in above), definition]

    def require(self, name: str, place: Place) -> Definition:
        if name not in self.definitions:
            hint = did_you_mean(name, self.definitions, cutoff=0.8)
            raise BlickError(f"there is no {self.kind} called {name} in this grammar.{hint}", place.at(name))
        return self.definitions[name]


class Lattices:
    def __init__(self, definitions: list[Definition], types: Iterable[Definition]) -> None:
        for each in definitions:
            if each.kind not in ("schema", "construction"):
                raise BlickError(f"{each.name} is a {each.kind}, which is not supported.", each.place)
        self.schemas = TypeLattice("schema", (each for each in definitions if each.kind == "schema"))
        self.constructions = TypeLattice(
            "construction", (each for each in definitions if each.kind == "construction")
        )
        self.types = TypeLattice("ontology type", _merged(types))

    def concept(self, written: str, place: Place) -> str:
        """Schemas and ontology types are all concepts. A type keeps its @ only if a schema has its name."""
        if not written.startswith("@"):
            return self.schemas.require(written, place).name
        name = self.types.require(written[1:], place).name
        return written if name in self.schemas.definitions else name

    def value(self, written: str, place: Place) -> Value:
        return Constant(written) if written.startswith('"') else self.concept(written, place)

    def implies(self, narrow: str, wide: str) -> bool:
        """Whether a slot that has one value thereby has the other."""
        if narrow[0] == wide[0] == "@":
            return wide[1:] in self.types.names(narrow[1:])
        return wide in self.schemas.names(narrow)

    def path(self, definition: Definition, steps: Chain, place: Place) -> Path:
        return self._follow(definition, steps, place)[0]

    def role_type(self, definition: Definition, steps: Chain, place: Place) -> str | None:
        """The type, as written, that some schema declares for the role at the end of a chain."""
        path, holders = self._follow(definition, steps, place)
        for role in path.roles:
            schemas = (self.schemas.definitions[name] for name in holders if name in self.schemas.definitions)
            members = (
                member for each in schemas for above in self.schemas.family(each) for member in above.slots
            )
            holders = [member.type for member in members if member.name == role and member.type]
        return holders[-1] if holders and path.roles else None

    def _follow(self, definition: Definition, steps: Chain, place: Place) -> tuple[Path, list[str]]:
        """A chain goes through constituents, and then into a meaning, an evoked schema or the features.
        The types are those declared for where its roles start."""
        if definition.kind == "schema":
            return Path((), steps), [definition.name]
        for depth, step in enumerate(steps):
            owner, rest = steps[:depth], steps[depth + 1 :]
            family = self.constructions.family(definition)
            if step == "m":
                return Path(owner, rest), _pole_types(family, "meaning")
            if step == "f":
                raise BlickError('of a form, only `self.f.orth <-- "..."` and order are supported.', place)
            if constituent := _last(step, (member for each in family for member in each.members)):
                definition = self.constructions.require(constituent.type or step, constituent.place)
            elif evoked := _last(step, (member for each in family for member in each.evoked)):
                return Path((*owner, step), rest), [evoked.type or ""]
            elif step in (features := list(self.features(family))):
                return Path(owner, (step, *rest), features=True), _pole_types(family, "constructional")
            else:
                known = [*features, *(member.name for each in family for member in each.slots)]
                cause = f"{definition.name} has no constituent, feature or evoked schema called {step}."
                raise BlickError(cause + did_you_mean(step, known), place.at(step))
        raise BlickError(
            "a constraint on a whole constituent is not supported. Name its meaning, `.m`.", place
        )

    def features(self, constructions: Iterable[Definition]) -> Iterator[str]:
        """The roles of their constructional poles."""
        for pole in filter(None, (each.poles.get("constructional") for each in constructions)):
            for schema in self.schemas.family(self.schemas.require(pole.type or "", pole.place)):
                yield from (member.name for member in schema.slots)


def _pole_types(family: list[Definition], pole: str) -> list[str]:
    return [each.poles[pole].type or "" for each in family if pole in each.poles]


def _last(name: str, members: Iterable[Member]) -> Member | None:
    return {member.name: member for member in members}.get(name)


def _merged(types: Iterable[Definition]) -> Iterable[Definition]:
    """A later line may give a type more parents. Where lines make a cycle, the later ones hold."""
    lines = list(types)
    parents: dict[str, set[str]] = defaultdict(set)
    for line in reversed(lines):
        for parent in line.parents:
            above = [parent]
            for name in above:
                above += parents[name].difference(above)
            if line.name in above:
                _log.warning("%s: `%s sub %s` is left out: it makes a cycle.", line.place, line.name, parent)
            else:
                parents[line.name].add(parent)
    return {line.name: replace(line, parents=tuple(sorted(parents[line.name]))) for line in lines}.values()
