"""The rules that a construction states itself, before it inherits any."""

from collections.abc import Iterator

from grammar.model.constraints import Assign, Evoke, Path, Restrict
from grammar.model.definitions import Construction
from grammar.model.hierarchy import Rule


def means_rule(construction: Construction, concept: str) -> Rule:
    meaning = Assign(Path(), (concept,), place=construction.place)
    return Rule(construction.name, "means", meaning, defining=True)


def own_rules(construction: Construction) -> Iterator[Rule]:
    name = construction.name
    if construction.means:
        yield means_rule(construction, construction.means)
    for constituent in construction.constituents:
        if wanted := constituent.filler.meanings:
            typed = Restrict(
                Path((constituent.name,)), wanted, weight=constituent.weight, place=constituent.place
            )
            yield Rule(name, "constituents", typed)
    for block in ("form", "agreement", "meaning"):
        for constraint in getattr(construction, block):
            if isinstance(constraint, Evoke):
                kind = Restrict if constraint.given else Assign
                evoked = kind(Path((constraint.alias,)), (constraint.concept,), place=constraint.place)
                yield Rule(name, "evokes", evoked, defining=True)
            else:
                yield Rule(name, block, constraint)
