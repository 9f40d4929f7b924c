"""That every name which a grammar uses is defined, and used for what it is."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property

from grammar.compiling.rules import own_rules
from grammar.errors import BlickError, Mistakes, Place, did_you_mean
from grammar.model.constraints import Check, Constraint, Differ, Either, Evoke, Identify, Ignore, Restrict
from grammar.model.definitions import LABELS, Alternation, Concept, Construction, Filler, Grammar, Sound
from grammar.model.hierarchy import Rule, lineage
from grammar.model.ontology import Ontology
from grammar.model.usage import OF_TEXT, Table
from grammar.text.tokeniser import fold

CONCEPT = "concept or frame"
_DECLARE_CLASS = " Declare it with `class`."


def require(
    mistakes: Mistakes,
    names: Iterable[str],
    known: Collection[str],
    kind: str,
    place: Place,
    advice: str = "",
) -> bool:
    """Whether all the names are known. Each that is not is a mistake."""
    unknown = [name for name in names if name not in known]
    for name in unknown:
        hint = did_you_mean(name, known) or advice
        mistakes.add(BlickError(f"there is no {kind} called {name}.{hint}", place.at(name)))
    return not unknown


def is_blank(spelling: str) -> bool:
    """Control codes and zero-width marks are no more a word than spaces are."""
    return not spelling.isalnum() and not fold(spelling).strip()


def declare_meanings(grammar: Grammar) -> None:
    """Where nothing else says what a word's concept is, it is a kind of what the word's ancestors mean."""
    known = grammar.constructions

    @cache
    def inherited(parents: tuple[str, ...]) -> tuple[str, ...]:
        above = (known[name].means for parent in parents for name in lineage(parent, known) if name in known)
        return tuple(filter(None, above))[-1:]

    new: dict[str, Concept] = {}
    for word in known.values():
        if not word.forms or not (name := word.means):
            continue
        declared = grammar.concepts.get(name) or Concept(name, place=word.place)
        if not (declared.parents or declared.roles or declared.constraints):
            wider = (each for each in inherited(word.parents) if name not in lineage(each, grammar.concepts))
            parents = {*new.get(name, declared).parents, *wider}
            new[name] = Concept(name, tuple(sorted(parents)), place=declared.place)
    grammar.concepts.update(new)


def constraint_names(grammar: Grammar) -> set[str]:
    """A constraint is known by its name, and by its owner and its text."""
    frames = grammar.concepts.items()
    rules = [Rule(name, "frame", each) for name, frame in frames for each in frame.constraints]
    rules += (rule for construction in grammar.constructions.values() for rule in own_rules(construction))
    kept = (rule for rule in rules if not isinstance(rule.constraint, Ignore))
    names = {name for rule in kept for name in (rule.name, rule.key)}
    parts = (part for construction in grammar.constructions.values() for part in construction.constituents)
    # A coordination shares each feature with its conjuncts, unless it ignores that feature.
    return names.union(grammar.features if any(part.conjunct for part in parts) else ())


class NameChecker:
    def __init__(self, grammar: Grammar, ontology: Ontology, mistakes: Mistakes) -> None:
        self.grammar = grammar
        self.ontology = ontology
        self.mistakes = mistakes
        self.classes = {*grammar.classes, *LABELS}
        self.values = {*grammar.concepts, *(v for each in grammar.features.values() for v in each.values)}
        self.parts = set()  # every name that a path may reach with a slash
        for construction in (
            each for each in grammar.constructions.values() if each.constituents or each.meaning
        ):
            self.parts |= {constituent.name for constituent in construction.constituents}
            self.parts |= {each.alias for each in construction.meaning if isinstance(each, Evoke)}

    @cached_property
    def rule_names(self) -> set[str]:
        return constraint_names(self.grammar)

    def frame(self, concept: Concept) -> None:
        for constraint in concept.constraints:
            self.constraint(constraint)
            if isinstance(constraint, Identify) and constraint.weight is not None:
                self._fail("a frame's `<->` says what the frame is, and has no weight.", constraint.place)
            if isinstance(constraint, Check | Differ):
                self._fail("only a word or a construction can test a slot.", constraint.place)
            if isinstance(constraint, Evoke) and constraint.given:
                self._fail("only a word or a construction can have a `given` line.", constraint.place)

    def construction(self, construction: Construction) -> None:
        place, mistakes = construction.place, self.mistakes
        require(mistakes, filter(None, [construction.means]), self.grammar.concepts, CONCEPT, place)
        require(mistakes, construction.classes, self.classes, "word class", place, _DECLARE_CLASS)
        seen = set()
        for constituent in construction.constituents:
            self.filler(constituent.filler)
            if constituent.name in seen:
                self._fail(f"there are two constituents called {constituent.name}.", constituent.place)
            if constituent.weight is not None and not constituent.filler.meanings:
                self._fail("only a constituent's `meaning` can have a weight.", constituent.place)
            if constituent.idiomatic and not constituent.filler.constructions:
                self._fail(
                    "an idiomatic constituent names its word, as in: idiomatic verb: KICK.", constituent.place
                )
            seen.add(constituent.name)
        for slot in construction.affixes:
            self.filler(slot.filler)
        inflected = (each for inflection in construction.inflections for each in inflection.constraints)
        for constraint in (*construction.form, *construction.agreement, *construction.meaning, *inflected):
            self.constraint(constraint)

    def alternation(self, alternation: Alternation) -> None:
        grammar, mistakes = self.grammar, self.mistakes
        named = (*alternation.only, *alternation.unless)
        require(mistakes, named, grammar.constructions, "construction", alternation.place)
        for change in alternation.changes:
            items = (change.old, *change.before, *change.after)
            classes = [each.text for each in items if isinstance(each, Sound) and each.is_class]
            advice = " Declare it with `sounds`, or put letters in quotes."
            require(mistakes, classes, grammar.sounds, "class of sounds", change.place, advice)

    def root(self, filler: Filler) -> None:
        self.filler(filler)
        if filler.words:
            self._fail("the root cannot be a literal word. Give the word an entry.", filler.place)

    def filler(self, filler: Filler) -> None:
        grammar, place, mistakes = self.grammar, filler.place, self.mistakes
        for name in filler.constructions:
            if name not in grammar.constructions and name in grammar.concepts:
                cause = f"{name} is a concept, not a construction. Did you mean `meaning {name}`?"
                self._fail(cause, place.at(name))
            else:
                require(mistakes, [name], grammar.constructions, "construction", place)
        require(mistakes, filler.meanings, grammar.concepts, CONCEPT, place)
        require(mistakes, filler.classes, self.classes, "word class", place, _DECLARE_CLASS)
        if any(map(is_blank, filler.words)):
            self._fail("a literal word cannot be empty.", place)

    def constraint(self, constraint: Constraint) -> None:
        place, mistakes, features = constraint.place, self.mistakes, self.grammar.features
        for path in constraint.paths:
            if path.features:
                require(mistakes, path.roles[:1], features, "feature", place, " Declare it with `feature`.")
            elif path.roles and path.roles[0] in features and not self.ontology.knows_role(path.roles[0]):
                self.misplaced_feature(path.roles[0], "/".join(path.owner) or "self", place)
            elif not all(map(self.ontology.knows_role, path.roles)):
                require(
                    mistakes, path.roles, self.ontology.role_names(), "role", place, " Add it to a frame."
                )
            if isinstance(constraint, Check | Differ) and (
                many := [*filter(self.ontology.takes_many, path.roles)]
            ):
                self._fail(f"{many[0]} takes many fillers, and a test is about one slot.", place)
            require(mistakes, path.owner[1:], self.parts, "constituent or evoked frame", place)
        match constraint:
            case Either(options):
                for each in (each for option in options for each in option):
                    self.constraint(each)
            case Ignore(name=name):
                require(mistakes, [name], self.rule_names, "constraint", place)
            case Evoke(concept=concept):
                require(mistakes, [concept], self.grammar.concepts, CONCEPT, place)
            case Restrict(path, values) | Check(path, values):
                names = [value for value in values if isinstance(value, str)]
                feature = features.get(path.roles[-1]) if path.features and path.roles else None
                if feature and feature.values:
                    require(mistakes, names, feature.values, f"value of {feature.name}", place)
                else:
                    require(mistakes, names, self.values, CONCEPT, place)

    def misplaced_feature(self, name: str, owner: str, place: Place) -> None:
        advice = f"Move this line to an `agreement` block, or write {owner}@{name}."
        self._fail(f"{name} is a feature, and this line is about meaning. {advice}", place.at(name))

    def table(self, table: Table, words: Iterable[str], place: Place) -> None:
        constructions, mistakes = self.grammar.constructions, self.mistakes
        if (owner := table[0]) and require(mistakes, [owner], constructions, "construction", place):
            family = (constructions[name] for name in lineage(owner, constructions))
            slots = [each.name for member in family for each in member.constituents]
            require(mistakes, [table[1]], slots, "constituent", place)
        if table not in OF_TEXT:
            require(mistakes, words, constructions, "construction", place, " Remove it from these counts.")

    def _fail(self, cause: str, place: Place) -> None:
        self.mistakes.add(BlickError(cause, place))
