"""The facts for unification: where each layer's nodes lie on the watched paths, and what they must be.

Watching every path would make the program huge, and few paths ever matter. So the solver first watches
those on which cued entries disagree outright. If its answer clashes elsewhere, it is asked again with the
paths to that clash watched too. An answer that does not clash is the best under every constraint.
"""

from collections import defaultdict
from collections.abc import Iterator

from asp.constraints.flow import Node, groups, layer_nodes, port_facts
from asp.facts.conditions import add_conditions, tested_paths
from asp.facts.constraints import breakable, used_layer
from asp.solving.program import Problem, Program, value_term
from grammar.model.feature_structures import Steps
from grammar.model.ontology import Values


def contested_paths(problem: Problem) -> set[Steps]:
    ontology = problem.repertoire.ontology
    claimed: dict[Steps, set[Values]] = defaultdict(set)
    watched = tested_paths(problem)
    for entry in problem.entries:
        for steps, values, is_breakable in problem.repertoire.layering.of(
            entry, problem.relaxed
        ).restrictions:
            if is_breakable:
                watched.add(steps)
            elif len(steps) > 1:
                claimed[steps].add(values)
    watched.update(steps for steps, values in claimed.items() if not ontology.meet(sorted(values, key=str)))
    return {steps for steps in watched if not any(map(ontology.takes_many, steps))}


def add_unification(program: Program, problem: Problem, watched: set[Steps]) -> None:
    if not watched:
        return
    ontology = problem.repertoire.ontology
    add_conditions(program, problem, watched)
    nodes = list(layer_nodes(problem, watched))
    # Only within a group can values clash.
    for number, group in enumerate(groups(problem, nodes, (node for node in nodes if node.claims))):
        witnesses = ontology.witnesses(frozenset(claim.values for node in group for claim in node.claims))
        if len(witnesses) == 1:
            continue
        # A value that allows every witness can clash with nothing.
        telling = frozenset.union(*witnesses.values()) - frozenset.intersection(*witnesses.values())
        program.encodings.add("unification")
        for node in group:
            program.facts += dict.fromkeys(_node_facts(program, node, number, telling))
        program.facts += sorted(
            f"allows({number},{value_term(value)},{value_term((witness,))})."
            for witness, allowing in witnesses.items()
            for value in allowing & telling
        )


def _node_facts(program: Program, node: Node, group: int, telling: frozenset[Values]) -> Iterator[str]:
    said = [claim for claim in node.claims if claim.values in telling]
    if not said and not node.is_junction:
        return
    layer, name = used_layer(program, node.layer), f"({group},{node.number})"
    yield from port_facts(layer, node, group)
    for claim in said:
        guard = f",{breakable(program, claim.guard)}" if claim.guard else ""
        yield f"value({layer},{name},{value_term(claim.values)}{guard})."
    for conjunct in node.conjuncts:
        yield f"distributes({layer},{name},({group},{conjunct.number}))."
