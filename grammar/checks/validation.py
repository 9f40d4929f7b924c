"""The mistakes that make a grammar unusable: unknown names, cycles, impossible orders and clashing types.

One run finds them all. Each is reported where it was made, and not again for what inherits it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import cached_property
from operator import attrgetter
from typing import TypeVar

from grammar.checks.affixes import check_affixes
from grammar.checks.names import CONCEPT, NameChecker, is_blank, require
from grammar.compiling.entries import SELF, Entry
from grammar.compiling.inheritance import Heritages, heritage_of, make_entries
from grammar.errors import BlickError, Mistakes, Place, SeveralErrors
from grammar.model.constraints import SPELLING, Constant, Identify, Order, Path, Restrict, Value
from grammar.model.definitions import Concept, Constituent, Construction, Form, Grammar, OpenClass
from grammar.model.feature_structures import Structure
from grammar.model.hierarchy import Rule, lineage
from grammar.model.ontology import Ontology
from grammar.model.usage import Table
from grammar.notation.cxg import quoting

_Definition = TypeVar("_Definition", Concept, Construction)
_PHRASE = attrgetter(
    *("parents", "abstract", "loose", "classes", "means", "form", "agreement", "meaning"),
    *("inflections", "affixes", "designates"),
)
_CONSTITUENT = attrgetter(
    *(each.name for each in fields(Constituent) if each.name not in ("filler", "place")),
    *("filler.constructions", "filler.meanings", "filler.classes"),
)


class UnusableGrammarError(SeveralErrors):
    """It keeps what was read, so that the rest can still be looked over."""

    grammar: Grammar  # without the parents that are undefined or make a cycle
    faulty: set[str]  # the constructions that have a mistake


def validate(
    grammar: Grammar,
    table_places: Mapping[Table, Place],
    mistakes: Mistakes | None = None,
    earlier: Grammar | None = None,
) -> None:
    """Raise one error with every mistake, and with any that the reader has noted.

    What is just as it was in an `earlier` version, which had no mistake, need not be unified again.
    """
    mistakes = mistakes or Mistakes()
    concepts, doubtful = _hierarchy(grammar.concepts, CONCEPT, mistakes)
    constructions, orphans = _hierarchy(grammar.constructions, "construction", mistakes)
    grammar = replace(grammar, concepts=concepts, constructions=constructions)
    names = NameChecker(grammar, Ontology(grammar), mistakes)
    checker = _Checker(names, doubtful)
    for concept in _parents_first(concepts):
        names.frame(concept)
        with mistakes:
            checker.frame(concept)
    faulty, unchanged = set[str](), set[str]()
    known = earlier.constructions if earlier and _has_same_ontology(grammar, earlier) else {}
    sound: set[object] = set()  # the shapes of phrases that had no mistake
    for construction in _parents_first(constructions):
        name, before = construction.name, mistakes.count
        if not orphans.isdisjoint(construction.parents):
            orphans.add(name)
        if name in known and known[name] == construction and unchanged.issuperset(construction.parents):
            unchanged.add(name)
        if (shape := _shape(construction)) in sound:
            continue
        names.construction(construction)
        if name not in orphans:  # whatever seems to be missing may be the lost parent's
            with mistakes:
                is_usable = name in unchanged or checker.construction(construction)
                if shape and is_usable and mistakes.count == before:
                    sound.add(shape)
        if mistakes.count > before:
            faulty.add(name)
    for alternation in grammar.alternations.values():
        names.alternation(alternation)
    check_affixes(grammar, mistakes)
    if grammar.root:
        names.root(grammar.root)
    for table, counts in grammar.usage.tables.items():
        names.table(table, counts, table_places[table])
    if mistakes.count:
        error = UnusableGrammarError(mistakes.error().errors)
        error.grammar, error.faulty = grammar, faulty | orphans
        raise error


def _has_same_ontology(grammar: Grammar, earlier: Grammar) -> bool:
    """A plain concept may come or go, as a new word's does: whatever names it is checked for that anyway."""
    now, then = grammar.concepts, earlier.concepts
    values = {value for feature in grammar.features.values() for value in feature.values}
    others = (now.get(name) or then[name] for name in now.keys() ^ then.keys())
    settings = attrgetter("roles", "features", "typed_constants")
    return (
        settings(grammar) == settings(earlier)
        and all(now[name] == then[name] for name in now.keys() & then.keys())
        and not any(each.roles or each.parents[1:] or each.name in values for each in others)
    )


def _hierarchy(
    definitions: dict[str, _Definition], kind: str, mistakes: Mistakes
) -> tuple[dict[str, _Definition], set[str]]:
    """The definitions without parents that are undefined or make a cycle, and the names that lost any."""
    usable, orphans = dict(definitions), set()
    for name, definition in definitions.items():
        if definition.parents and not require(
            mistakes, definition.parents, definitions, kind, definition.place
        ):
            usable[name] = replace(definition, parents=tuple(filter(definitions.get, definition.parents)))
            orphans.add(name)
    sound = set()  # parents that some other child has shown to be neither in a cycle nor too deep
    for name in definitions:
        while usable[name].parents and usable[name].parents not in sound:
            try:
                lineage(name, usable)
                sound.add(usable[name].parents)
                break
            except BlickError as error:
                mistakes.add(error)
                blamed = [each for each in usable.values() if each.place == error.place]
                usable |= {each.name: replace(each, parents=()) for each in blamed}
                orphans |= {each.name for each in blamed}
    return usable, orphans


def _parents_first(definitions: dict[str, _Definition]) -> Iterable[_Definition]:
    parents = dict.fromkeys(parent for each in definitions.values() for parent in each.parents)
    names: list[str] = [ancestor for parent in parents for ancestor in lineage(parent, definitions)]
    return (definitions[name] for name in dict.fromkeys([*names, *definitions]))


def _firm_rules(entry: Entry) -> list[Rule]:
    """Those that must always hold. A constraint on an absent constituent does not apply."""
    absent = {slot.name for slot in entry.slots if not slot.required}
    return [rule for rule in entry.rules if not rule.breakable(False) and not rule.mentions & absent]


def _named_by(rules: Iterable[Rule]) -> set[Value]:
    limits = (rule.constraint for rule in rules if isinstance(rule.constraint, Restrict))
    return {value for limit in limits for value in limit.values}


def _shape(phrase: Construction) -> object:
    """The same for phrases that differ only in their names and in the words that they spell out."""
    if phrase.forms:
        return None
    parts = [(_CONSTITUENT(each), *map(is_blank, each.filler.words)) for each in phrase.constituents]
    return _PHRASE(phrase), *parts


def _check_spellings(word: Construction, inflected: list[Form | None]) -> None:
    for form in () if word.is_affix else (*word.forms, *inflected):
        if isinstance(form, tuple) and any(map(is_blank, form)):
            raise BlickError("a word's spelling cannot be empty.", word.place)


class _Checker:
    """That each frame and construction can be used, with all that it inherits."""

    def __init__(self, names: NameChecker, doubtful: set[str]) -> None:
        self.grammar, self.ontology, self.mistakes = names.grammar, names.ontology, names.mistakes
        self._names, self._values = names, names.values
        self._no_frames = not any(each.roles or each.constraints for each in self.grammar.concepts.values())
        self._heritages: Heritages = {}
        self._passed: set[object] = set()  # likenesses of words that had no mistake
        self._clashed = False  # in the construction at hand, even if that was reported for another
        self._doubtful = doubtful  # concepts that have lost a parent
        self._reported: set[frozenset[str]] = set()  # sets of rules that cannot hold together

    def frame(self, concept: Concept) -> None:
        if self.ontology.has_frame_rules and self.ontology.frame_rules(concept.name):
            instance = Rule(concept.name, "means", Restrict(SELF, (concept.name,), place=concept.place))
            used = (Rule(concept.name, "frame", Identify(*[Path((), (role,))] * 2)) for role in concept.roles)
            structure = Structure(self.ontology)
            structure.impose_all([instance, *used])
            self._satisfiable(concept.name, structure)

    def construction(self, construction: Construction) -> bool:
        """Whether it has no mistake, not even one that has been reported for another."""
        likeness = None
        if construction.is_bare_word:
            forms = list(heritage_of(construction, self.grammar, self._heritages).forms(construction))
            _check_spellings(construction, [form for form, _ in forms])
            if not construction.parents or (likeness := self._likeness(construction, forms)) in self._passed:
                return True
        entries = make_entries(construction, self.grammar, self._heritages)
        _check_spellings(construction, [entry.form for entry in entries])
        before, self._clashed = self.mistakes.count, False
        self._entries(construction, entries)
        is_usable = self.mistakes.count == before and not self._clashed
        if likeness and is_usable and self._is_typical(construction, entries):
            self._passed.add(likeness)
        return is_usable

    def _likeness(self, word: Construction, forms: list[tuple[Form | None, list[Rule]]]) -> object:
        """The same for bare words that differ only in spelling, and in which sibling concept they mean."""
        concept = self.grammar.concepts.get(word.means or "")
        if not forms or (word.means and (not concept or concept.constraints)):
            return None
        inflected = [(type(form), *added) for form, added in forms]
        return word.parents, word.abstract, concept.parents if concept else None, *inflected

    def _is_typical(self, word: Construction, entries: list[Entry]) -> bool:
        """Whether its concept fits no better than any sibling would."""
        if not word.means:
            return True
        named = _named_by(rule for entry in entries for rule in entry.rules if rule.owner != word.name)
        is_special = (
            word.means in named
            or word.means in self._named_by_frames
            or self.grammar.concepts[word.means].roles
        )
        return not is_special and len(self.ontology.allowed((word.means,))) == 1

    @cached_property
    def _named_by_frames(self) -> set[Value]:
        frames = (name for name, concept in self.grammar.concepts.items() if concept.constraints)
        return _named_by(
            rule for name in frames for rules in self.ontology.frame_rules(name).values() for rule in rules
        )

    def _entries(self, construction: Construction, entries: list[Entry]) -> None:
        name, place = construction.name, construction.place
        for entry in entries:
            if entry.form and entry.slots and not entry.is_affix:
                raise BlickError(f"{name} is a word, so it cannot have constituents.", place)
            if not entry.form and not entry.slots and not construction.abstract:
                cause = f"{name} has no constituents. Add some, or write `abstract construction` or `word`."
                raise BlickError(cause, place)
            before = self.mistakes.count
            self._local_names(construction, entry)
            if entry.slots and self.mistakes.count == before and not entry.automaton().steps:
                cause = f"no order of the constituents of {name} satisfies its `form` block."
                self._conflict(entry.orders, cause, entry.orders[-1].constraint.place)
        if variants := [rules for rules in map(_firm_rules, entries) if len(rules) > 1]:
            self._usable(name, variants)

    def _usable(self, name: str, variants: list[list[Rule]]) -> None:
        """The forms of a word share most of their rules, so those are unified only once."""
        claims = max(sum(isinstance(rule.constraint, Restrict) for rule in rules) for rules in variants)
        if claims < 2 and self._no_frames:
            return  # it takes two to clash
        shared = set(variants[0]).intersection(*variants)
        base = Structure(self.ontology)
        base.impose_all(rule for rule in variants[0] if rule in shared)
        for rules in variants:
            structure = base.copy() if variants[1:] else base
            structure.impose_all(rule for rule in rules if rule not in shared)
            self._satisfiable(name, structure)

    def _local_names(self, construction: Construction, entry: Entry) -> None:
        mistakes, slots = self.mistakes, [slot.name for slot in entry.slots]
        known = [*slots, *(alias for rule in entry.evoked for alias in rule.mentions)]
        repeated = {slot.name for slot in entry.slots if slot.declared.repeated}
        require(mistakes, filter(None, [construction.designates]), slots, "constituent", construction.place)
        if entry.head and (not entry.head.required or entry.head.name in repeated):
            cause = f"{entry.head.name} is designated, so it must be there exactly once."
            self._fail(cause, entry.head.declared.place)
        if any(slot.declared.conjunct for slot in entry.slots):
            self._coordination(construction, entry)
        for rule in (*entry.orders, *entry.rules):
            constraint, place = rule.constraint, rule.constraint.place
            if isinstance(constraint, Order):
                require(mistakes, constraint.constituents, slots, "constituent", place)
                if len(set(constraint.constituents)) < len(constraint.constituents):
                    self._fail("a constituent cannot come before itself.", place)
            if not rule.mentions.issubset(known):
                features = sorted(rule.mentions.difference(known) & self.grammar.features.keys())
                for feature in features:
                    self._names.misplaced_feature(feature, "self", place)
                require(
                    mistakes, sorted(rule.mentions), [*known, *features], "constituent or evoked frame", place
                )
            if rule in entry.evoked and rule.mentions & set(slots):
                self._fail("an evoked frame cannot have the name of a constituent.", place)
            if len(rule.mentions & repeated) > 1:
                self._fail("one constraint cannot mention two repeated constituents.", place)
            elif repeated and isinstance(constraint, Identify):
                self._repeated_filler(constraint, repeated)
            spelt = isinstance(constraint, Restrict) and SPELLING in constraint.values
            if spelt and not construction.abstract and not isinstance(entry.form, OpenClass):
                self._fail("only a <number>, <identifier> or <unknown> word has a <spelling>.", place)

    def _coordination(self, construction: Construction, entry: Entry) -> None:
        if (
            entry.head
            or entry.loose
            or any(slot.declared.movable or slot.declared.extraposed for slot in entry.slots)
        ):
            cause = "a coordination designates nothing, and has no movable or extraposed constituent."
            self._fail(cause, construction.place)
        if not entry.means and not construction.abstract:
            self._fail(
                "say what this coordination means, as in: construction AND means And.", construction.place
            )
        for rule in entry.rules:
            for path in (path for path in rule.constraint.paths if not path.owner and not path.features):
                if path.roles and self.ontology.bearers(path.roles[0]):
                    cause = f"a coordination is no frame. Declare `role {quoting.name(path.roles[0])}`."
                    self._fail(cause, rule.constraint.place)

    def _repeated_filler(self, constraint: Identify, repeated: set[str]) -> None:
        for filler, slot in (constraint.paths, constraint.paths[::-1]):
            is_repeated = any(filler == Path((name,)) for name in repeated)
            if is_repeated and slot.roles and not self.ontology.takes_many(slot.roles[-1]):
                role = quoting.name(slot.roles[-1])
                cause = f"{filler.owner[0]} is repeated, but {role} takes one filler."
                self._fail(f"{cause} Declare `role many {role}`.", constraint.place)

    def _satisfiable(self, name: str, structure: Structure) -> None:
        for node in structure.clashes():
            self._clashed = True
            firm = {claim: rule for claim, rule in structure.claims[node].items() if not claim.guard}
            is_sure = not any(self._is_doubtful(value) for claim in firm for value in claim.values)
            if firm and is_sure and not structure.certain(node):
                wanted = " and ".join(
                    f"{' | '.join(v.text if isinstance(v, Constant) else v for v in claim.values)}"
                    f" (`{rule.text}`, line {rule.constraint.place.line})"
                    for claim, rule in firm.items()
                )
                cause = f"{name} can never be used: one slot would have to be {wanted}."
                own = max(firm.values(), key=lambda rule: (rule.owner == name, rule.constraint.place.line))
                self._conflict(firm.values(), cause, own.constraint.place)

    def _is_doubtful(self, value: Value) -> bool:
        """Whether a clash with it may only be the echo of a misspelt name."""
        is_undefined = isinstance(value, str) and value not in self._values
        return is_undefined or not self._doubtful.isdisjoint(self.ontology.ancestors(value))

    def _conflict(self, rules: Iterable[Rule], cause: str, place: Place) -> None:
        keys = frozenset(rule.key for rule in rules)
        if not any(reported <= keys for reported in self._reported):
            self._reported.add(keys)
            self._fail(cause, place)

    def _fail(self, cause: str, place: Place) -> None:
        self.mistakes.add(BlickError(cause, place))
