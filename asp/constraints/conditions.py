"""Conditions: the constraints that test a finished analysis, and add nothing to it."""

from collections.abc import Iterator

from asp.results.constructs import Construct
from asp.results.meaning import Unified
from grammar.errors import BlickError
from grammar.model.constraints import Check, Constant, Path
from grammar.model.feature_structures import CONSTANT, FEATURES, MEANING, Steps
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Ontology

MAX_PATH = 12


def faulty_nodes(unified: Unified) -> list[int]:
    """Where values clash or a condition fails, with the coordinations that may pass values to there."""
    structure = unified.structure
    nodes = structure.clashes()
    for construct in unified.roots:
        for rule in construct.entry.conditions:
            if rule not in construct.broken:
                nodes += (node for ends in failures(rule, construct, unified) for node in ends)
    if nodes:
        nodes += (role for whole, _ in structure.conjuncts for role in structure.shared_roles(whole).values())
    for node in nodes if structure.conjuncts else ():
        above = (structure.find(whole) for whole, part in structure.conjuncts if structure.find(part) == node)
        nodes += set(above).difference(nodes)
    return nodes


def unwatched_paths(unified: Unified, watched: set[Steps]) -> set[Steps]:
    """The shortest paths from any construct to its faulty nodes that the solver has yet to watch."""
    roots, nodes = unified.roots.values(), faulty_nodes(unified)
    for longest in range(3, MAX_PATH + 1):
        if paths := unified.structure.paths_to(roots, nodes, longest) - watched:
            return paths
    raise BlickError(f"two constraints clash deeper than the limit of {MAX_PATH} roles.")


def failures(rule: Rule, construct: Construct, unified: Unified) -> Iterator[list[int]]:
    """The slots that the condition tests, for each time that it applies and fails."""
    structure, condition = unified.structure, rule.constraint
    for owner in unified.owners(construct, rule):
        ends = [
            structure.walk(owner(path.owner), tested_steps(rule, path, structure.ontology))
            for path in condition.paths
        ]
        values = [structure.values(node) if is_filled(node, unified) else None for node in ends]
        if isinstance(condition, Check):
            wanted = structure.ontology.allowed(structure.ontology.resolve(condition.values))
            is_so = values[0] is not None and (
                not wanted or (bool(values[0]) and wanted.issuperset(values[0]))
            )
            fails = is_so == condition.negated
        else:
            is_constant = len(values[0] or ()) == 1 and all(isinstance(v, Constant) for v in values[0] or ())
            fails = ends[0] == ends[1] or (is_constant and values[0] == values[1])
        if fails:
            yield ends


def is_filled(node: int, unified: Unified) -> bool:
    structure = unified.structure
    guesses = (root for construct, root in unified.roots.items() if construct.word and construct.word.guess)
    return structure.is_filled(node) or any(structure.walk(root, (MEANING,)) == node for root in guesses)


def tested_steps(rule: Rule, path: Path, ontology: Ontology) -> Steps:
    """From the path's owner to the slot."""
    values = ontology.resolve(rule.constraint.values) if isinstance(rule.constraint, Check) else ()
    apart = (CONSTANT,) if values and ontology.keeps_apart(values) else ()
    return (FEATURES if path.features else MEANING, *path.roles, *apart)
