"""What is legal but probably not meant: unreachable or duplicate constructions, needless parents."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from grammar.checks.reachability import unreachable
from grammar.errors import BlickError, Place
from grammar.model.constraints import Constraint, Either, Identify, Order, Path, with_paths
from grammar.model.definitions import Concept, Construction, Grammar
from grammar.model.hierarchy import lineage
from grammar.text.tokeniser import fold


def doubts(grammar: Grammar, faulty: Collection[str] = ()) -> list[BlickError]:
    """In the order of the file. The `faulty` constructions have had their say as mistakes."""
    found = [
        *_redundant_parents(grammar.concepts),
        *_redundant_parents(grammar.constructions),
        *_duplicates(grammar, faulty),
        *unreachable(grammar, faulty),
    ]
    found.sort(key=lambda doubt: (doubt[1].file, doubt[1].line))
    return [BlickError(f"warning: {cause}", place) for cause, place in found]


def _redundant_parents(definitions: Mapping[str, Concept | Construction]) -> Iterator[tuple[str, Place]]:
    for name, each in definitions.items():
        for parent in dict.fromkeys(each.parents if each.parents[1:] else ()):
            others = (other for other in each.parents if other != parent)
            if each.parents.count(parent) > 1:
                yield f"{name} names the parent {parent} twice.", each.place.at(parent)
            elif through := next((other for other in others if parent in lineage(other, definitions)), None):
                yield (
                    f"the parent {parent} is redundant: {name} has it through {through}.",
                    each.place.at(parent),
                )


def _duplicates(grammar: Grammar, faulty: Collection[str]) -> Iterator[tuple[str, Place]]:
    """Two that are each asked for by name do different work, however alike they are."""
    constructions = grammar.constructions.values()
    fillers = [each.filler for construction in constructions for each in construction.constituents]
    named = {name for filler in (*fillers, grammar.root) if filler for name in filler.constructions}
    named.update(parent for construction in constructions for parent in construction.parents)
    first: dict[object, Construction] = {}
    for each in sorted(constructions, key=lambda each: each.name not in named):
        if not each.abstract and each.name not in faulty:
            twin = first.setdefault(_content(each), each)
            if twin is not each and each.name not in named:
                yield (
                    f"{each.name} is a duplicate of {twin.name} ({twin.place.file}:{twin.place.line}).",
                    each.place,
                )


def _content(construction: Construction) -> object:
    """What it says, without the names that it gives to things or the order in which it says them."""
    constituents = sorted(
        construction.constituents, key=lambda each: repr(replace(each.filler, place=Place()))
    )
    # With parents, a constituent's name says which inherited one it is.
    names = {} if construction.parents else {each.name: str(n) for n, each in enumerate(constituents)}
    constraints = (*construction.form, *construction.agreement, *construction.meaning)
    return (
        frozenset(construction.parents),
        frozenset(tuple(map(fold, form)) if isinstance(form, tuple) else form for form in construction.forms),
        frozenset(construction.classes),
        construction.means,
        frozenset(replace(each, name=names.get(each.name, each.name)) for each in constituents),
        frozenset(
            _renamed(each if construction.parents else replace(each, name=""), names) for each in constraints
        ),
        construction.inflections,
        construction.affixes,
        names.get(construction.designates or "", construction.designates),
    )


def _renamed(constraint: Constraint, names: dict[str, str]) -> Constraint:
    def path(old: Path) -> Path:
        return replace(old, owner=(*(names.get(name, name) for name in old.owner[:1]), *old.owner[1:]))

    match constraint:
        case Order(constituents):
            return replace(constraint, constituents=tuple(names.get(name, name) for name in constituents))
        case Identify():
            left, right = sorted(map(path, constraint.paths), key=repr)
            return replace(constraint, left=left, right=right)
        case Either(options):
            renamed = tuple(tuple(_renamed(each, names) for each in option) for option in options)
            return replace(constraint, options=renamed)
    return with_paths(constraint, path)
