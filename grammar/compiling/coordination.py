"""What follows from a construction's having conjuncts: they are alike, and so is the whole."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grammar.model.constraints import CONJUNCTION, Assign, Distribute, Identify, Path
from grammar.model.definitions import Construction, Filler, Grammar
from grammar.model.hierarchy import Rule


def likenesses(fillers: tuple[Filler, ...], grammar: Grammar) -> list[Filler]:
    """What the conjuncts may all be, given what one of them must be."""
    for filler in reversed(fillers):
        if filler.constructions:
            return [Filler(constructions=(name,)) for name in filler.constructions]
        if filler.classes:
            return [Filler(classes=(name,)) for name in filler.classes]
    if any(filler.meanings for filler in fillers):
        return [Filler()]
    # Of `any`, only the kinds that something asks for could make a difference.
    asked = [
        each.filler for construction in grammar.constructions.values() for each in construction.constituents
    ]
    asked += filter(None, [grammar.root])
    kinds = sorted({name for filler in asked for name in filler.constructions} & grammar.constructions.keys())
    classes = sorted({name for filler in asked for name in filler.classes})
    alike = [
        *(Filler(constructions=(name,)) for name in kinds),
        *(Filler(classes=(name,)) for name in classes),
    ]
    return alike or [Filler()]


def coordinated(
    owner: Construction, rules: tuple[Rule, ...], conjuncts: Iterable[str], features: Iterable[str]
) -> Iterator[Rule]:
    """The rules, with those that join the whole to its conjuncts.

    What it `means` is kept apart from its type, so that "the dog and the cat" can be asked to be animate.
    """
    for rule in rules:
        if rule.block == "means" and isinstance(rule.constraint, Assign):
            rule = replace(rule, constraint=replace(rule.constraint, path=Path(roles=(CONJUNCTION,))))
        yield rule
    paths = (path for rule in rules for path in rule.constraint.paths)
    resolved = {path.roles[0] for path in paths if path.features and path.roles and not path.owner}
    shared = [feature for feature in features if feature not in resolved]
    for conjunct in conjuncts:
        yield Rule(owner.name, "meaning", Distribute(conjunct), defining=True)
        for feature in shared:
            ends = (Path(each, (feature,), features=True) for each in ((), (conjunct,)))
            yield Rule(owner.name, "agreement", Identify(*ends, place=owner.place))
