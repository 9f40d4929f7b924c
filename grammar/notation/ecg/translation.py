"""From ECG's schemas and constructions to frames and constructions of the same names."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from grammar.errors import BlickError, Place
from grammar.model.constraints import Assign, Constraint, Evoke, Identify, Ignore, Order, Path, Restrict
from grammar.model.definitions import Concept, Construction, Form, OpenClass
from grammar.model.hierarchy import Rule
from grammar.notation.cxg.quoting import unquote
from grammar.notation.ecg.constituents import Constituents
from grammar.notation.ecg.lattices import Lattices, TypeLattice
from grammar.notation.ecg.orders import LINKS, chains
from grammar.notation.ecg.parsing import Definition, Member, Statement, chain

_SPELLING = ("f", "orth")
_log = logging.getLogger(__name__)


class Translator:
    """`tokens` are definitions below the lattice's constructions, which may replace what those say."""

    def __init__(self, lattices: Lattices, tokens: list[Definition]) -> None:
        self.lattices = lattices
        self._labels: dict[Definition, dict[Statement, str]] = defaultdict(dict)
        self._constructions = [*lattices.constructions.definitions.values(), *tokens]
        self._constituents = Constituents(lattices.constructions)
        for schema in lattices.schemas.definitions.values():
            self._label_replacements(schema, lattices.schemas)
        for construction in self._constructions:
            self._label_replacements(construction, lattices.constructions)

    def concepts(self) -> dict[str, Concept]:
        lattices = self.lattices
        concepts = {name: self._frame(schema) for name, schema in lattices.schemas.definitions.items()}
        for each in lattices.types.definitions.values():
            name, *parents = (lattices.concept("@" + name, each.place) for name in (each.name, *each.parents))
            concepts[name] = Concept(name, tuple(parents), place=each.place)
        for name, wanted, place in self._misfits():
            if wanted not in concepts[name].parents:
                _log.warning(
                    "%s: %s fills a role of type %s, so it is made a kind of that.", place, name, wanted
                )
                concepts[name] = replace(concepts[name], parents=(*concepts[name].parents, wanted))
        return concepts

    def construction(self, definition: Definition) -> Construction:
        """A type construction, whose spelling is `*`, is abstract: its tokens are the words."""
        agreement, meaning = list(self._typed_features(definition)), list(self._evoked(definition))
        for constraint in self._constraints(definition):
            (agreement if _block(constraint) == "agreement" else meaning).append(constraint)
        family = self.lattices.constructions.family(definition)
        is_phrase = any(each.members for each in family)
        forms = () if definition.general or is_phrase else _forms(family)
        means = definition.poles.get("meaning")
        return Construction(
            definition.name,
            definition.parents,
            abstract=definition.general or not (is_phrase or forms),
            forms=forms,
            means=self._type(means) if means else None,
            constituents=tuple(map(self._constituents.translate, definition.members)),
            form=self._orders(definition),
            agreement=tuple(agreement),
            meaning=tuple(meaning),
            price=0 if definition.general else self._constituents.price(family),
            place=definition.place,
        )

    def constraint(self, definition: Definition, statement: Statement) -> Constraint:
        place = statement.place
        left = self.lattices.path(definition, statement.left, place)
        if statement.operator == "IDENTIFY":
            return Identify(left, self.lattices.path(definition, chain(statement.right), place), place=place)
        if statement.operator == "ASSIGN":
            return Assign(left, (self.lattices.value(statement.right, place),), place=place)
        if statement.operator == "REQUIRE":
            _log.warning("%s: `<=` is read as a type limit, which a more general filler also passes.", place)
            return Restrict(left, (self.lattices.value(statement.right, place),), place=place)
        written = LINKS.get(statement.operator, "#")
        raise BlickError(f"`{written}` is not supported in the {definition.kind} {definition.name}.", place)

    def _misfits(self) -> Iterator[tuple[str, str, Place]]:
        """ECG's `<--` puts a type in a role whatever the role's own type is. Here the two must unify."""
        lattices = self.lattices
        for definition in self._constructions:
            for each in definition.statements:
                if each.operator == "ASSIGN" and each.right.startswith("@"):
                    wanted = lattices.role_type(definition, each.left, each.place) or each.right
                    pair = lattices.concept(each.right, each.place), lattices.concept(wanted, each.place)
                    if not lattices.implies(each.right, wanted) and not lattices.implies(wanted, each.right):
                        yield *pair, each.place

    def _label_replacements(self, definition: Definition, lattice: TypeLattice) -> None:
        """ECG's `<--` replaces an inherited one on the same slot. We replace only by name, so name both,
        unless the new value is a kind of the old and keeping both comes to the same."""
        for new in (each for each in definition.statements if each.operator == "ASSIGN" and not each.ignored):
            rivals = [
                (owner, old)
                for owner in lattice.family(definition)[:-1]
                for old in owner.statements
                if old.left == new.left and old.operator == "ASSIGN"
            ]
            if not all(self.lattices.implies(new.right, old.right) for _, old in rivals):
                for owner, statement in (*rivals, (definition, new)):
                    self._labels[owner][statement] = "-".join(new.left)

    def _constraints(self, definition: Definition) -> Iterator[Constraint]:
        """All but those about form."""
        for statement in definition.statements:
            is_form = statement.operator in LINKS or (
                statement.left == _SPELLING and statement.right[0] == '"'
            )
            if statement.ignored:
                yield from self._ignored(definition, statement)
            elif definition.kind == "schema" or not is_form:
                label = self._labels[definition].get(statement, "")
                yield replace(self.constraint(definition, statement), name=label)

    def _ignored(self, definition: Definition, statement: Statement) -> Iterator[Constraint]:
        is_schema = definition.kind == "schema"
        if statement.operator in LINKS:
            raise BlickError("`ignore` is not supported for order.", statement.place)
        for owner in (self.lattices.schemas if is_schema else self.lattices.constructions).family(definition):
            for old in (
                old for old in owner.statements if not old.ignored and _sides(old) == _sides(statement)
            ):
                constraint = self.constraint(owner, old)
                rule = Rule(owner.name, "frame" if is_schema else _block(constraint), constraint)
                yield Ignore(name=rule.key, place=statement.place)

    def _frame(self, schema: Definition) -> Concept:
        typed = (
            Restrict(Path((), (role.name,)), (self._type(role),), place=role.place)
            for role in schema.members
            if role.type
        )
        roles = sorted({member.name for member in schema.slots})
        constraints = (*typed, *self._evoked(schema), *self._constraints(schema))
        return Concept(schema.name, schema.parents, tuple(roles), constraints, schema.place)

    def _type(self, member: Member) -> str:
        return self.lattices.concept(member.type or "", member.place)

    def _evoked(self, definition: Definition) -> Iterator[Constraint]:
        return (Evoke(member.name, self._type(member), place=member.place) for member in definition.evoked)

    def _typed_features(self, definition: Definition) -> Iterator[Constraint]:
        if pole := definition.poles.get("constructional"):
            yield Restrict(Path(features=True), (self._type(pole),), place=pole.place)

    def _orders(self, definition: Definition) -> tuple[Order, ...]:
        """The chains that it does not already inherit whole."""
        lattice = self.lattices.constructions

        def all_chains(each: Definition) -> list[Order]:
            return chains(statement for member in lattice.family(each) for statement in member.statements)

        inherited = {
            order for parent in definition.parents for order in all_chains(lattice.definitions[parent])
        }
        return tuple(order for order in all_chains(definition) if order not in inherited)


def _block(constraint: Constraint) -> str:
    return "agreement" if {path.features for path in constraint.paths} == {True} else "meaning"


def _sides(statement: Statement) -> tuple[str, set[tuple[str, ...]]]:
    return statement.operator, {statement.left, chain(statement.right)}


def _forms(family: list[Definition]) -> tuple[Form, ...]:
    spellings = [
        unquote(each.right) for member in family for each in member.statements if each.left == _SPELLING
    ]
    if not spellings:
        _log.warning(
            "%s: %s has no spelling and no constituents, so it is abstract.",
            family[-1].place,
            family[-1].name,
        )
    if not spellings or spellings[-1] == "*":
        return ()
    return (OpenClass.UNKNOWN,) if spellings[-1] == "UNKNOWN-ITEM" else ((spellings[-1],),)
