"""The facts for conditions.lp: the slots that are tested, and what could come to fill them.

As with unification, only watched paths are followed. A slot that something could fill by another path gets
the benefit of the doubt, and if the answer then fails its test, that path is watched too.
"""

from collections.abc import Iterator

from asp.constraints.conditions import tested_steps
from asp.constraints.flow import Node, groups, layer_nodes, port_facts
from asp.facts.constraints import breakable, used_layer
from asp.solving.program import Problem, Program, value_term
from grammar.model.constraints import Check, Constant, Constraint, Value
from grammar.model.feature_structures import MEANING, PART, Steps, parts
from grammar.model.ontology import Ontology, Values

_LONGEST_PATH = 6  # steps, by which a value may reach a slot that is tested
_OTHER = Constant("<other>")  # stands for every value that nothing here names

_Test = tuple[Constraint, list[Node]]  # a condition, and the slots that it is about


def tested_paths(problem: Problem) -> set[Steps]:
    """Each from the filler that a condition speaks of, or else from the phrase."""
    paths = set()
    for entry in problem.entries:
        for rule, path in ((each, path) for each in entry.conditions for path in each.constraint.paths):
            is_slot = any(path.owner[:1] == (slot.name,) for slot in entry.slots)
            paths.add(parts(path.owner[is_slot:]) + tested_steps(rule, path, problem.repertoire.ontology))
    # A rule further up may reach into a constituent, as in `x/name.role`.
    rules = (rule for entry in problem.entries for rule in entry.rules) if paths else ()
    inner = {parts(path.owner[1:]) for rule in rules for path in rule.constraint.paths}
    return paths | {start + path for start in inner for path in paths}


def add_conditions(program: Program, problem: Problem, watched: set[Steps]) -> None:
    if not any(entry.conditions for entry in problem.entries):
        return
    program.encodings |= {"unification", "conditions"}
    ontology, nodes = problem.repertoire.ontology, list(layer_nodes(problem, watched, even_idle=True))
    tests = list(_tests(problem, nodes))
    tested = [node for _, ends in tests for node in ends]
    near = [node for group in groups(problem, nodes, tested) for node in group]
    witnesses = _add_tests(program, tests, near, ontology)

    guesses = {(word.entry, (MEANING,)) for word in problem.cued.words if word.guess}
    is_doubted = any(isinstance(condition, Check) and not condition.negated for condition, _ in tests)
    for node in near:
        marks = list(_marks(program, node, witnesses, ontology))
        if node.structure.is_filled(node.place, surely=True) or not guesses.isdisjoint(node.ports):
            marks.append("filled")
        if is_doubted and not watched.issuperset(_paths_to(node)):
            marks.append("unwatched")
        if marks or node.is_junction or node in tested:
            layer = used_layer(program, node.layer)
            program.facts += port_facts(layer, node, "tested", "tested")
            program.facts += (f"value({layer},{_name(node)},{mark})." for mark in marks)
            program.facts += (f"narrows({layer},{_name(node)},{_name(each)})." for each in node.conjuncts)


def _tests(problem: Problem, nodes: list[Node]) -> Iterator[_Test]:
    ontology, at = problem.repertoire.ontology, {(node.layer, node.place): node for node in nodes}
    for entry in (entry for entry in problem.entries if entry.conditions):
        layered = problem.repertoire.layering.of(entry, problem.relaxed)
        for layer in layered.layers:
            structure, root = layered.structure(layer)
            for rule in (rule for rule in layer.rules if rule in entry.conditions):
                ends = (
                    parts(path.owner) + tested_steps(rule, path, ontology) for path in rule.constraint.paths
                )
                yield rule.constraint, [at[layer, structure.walk(root, end)] for end in ends]


def _add_tests(program: Program, tests: list[_Test], near: list[Node], ontology: Ontology) -> set[Value]:
    """Returns the witnesses: what a slot must be shown not to be, before it counts as what is asked."""
    facts, named = program.facts, {value for node in near for claim in node.claims for value in claim.values}
    asked: set[Values] = set()
    for condition, ends in tests:
        where = ",".join([used_layer(program, ends[0].layer), *map(_name, ends)])
        if isinstance(condition, Check):
            asked.add(values := ontology.resolve(condition.values))
            facts.append(f"{'forbids' if condition.negated else 'requires'}({where},{value_term(values)}).")
        else:
            asked.update(constants := [(value,) for value in named if isinstance(value, Constant)])
            facts += [f"differ({where}).", *sorted(f"one_value({value_term(each)})." for each in constants)]
    # Claims first meet at a value that one of them names, or at a concept with several parents.
    possible = {_OTHER, *named, *(ontology.joins & ontology.allowed(tuple(named)))}
    outside = {(values, each) for values in asked if values for each in possible - ontology.allowed(values)}
    facts += sorted(f"asked({value_term(values)})." for values in asked)
    facts += sorted(f"outside({value_term(values)},{value_term((each,))})." for values, each in outside)
    return {each for _, each in outside}


def _name(node: Node) -> str:
    return f"(tested,{node.number})"


def _marks(program: Program, node: Node, witnesses: set[Value], ontology: Ontology) -> Iterator[str]:
    """What the node's claims rule out. A frame's breakable rule is named after its marks."""
    for claim in node.claims:
        guard = f",{breakable(program, claim.guard)}" if claim.guard else ""
        ruled_out = witnesses - ontology.allowed(claim.values)
        yield from sorted(f"unlike({value_term((each,))}){guard}" for each in ruled_out)
        if claim.fills and guard:
            yield f"filled{guard}"


def _paths_to(node: Node) -> set[Steps]:
    """From the phrase or from a filler, within the node's own layer."""
    structure, slots = node.structure, [PART + slot.name for slot in node.entry.slots]
    anchors = [0, *(child for step, child in structure.steps[0].items() if step in slots)]
    return {path for path in structure.paths_to(anchors, [node.place], _LONGEST_PATH) if path[0] not in slots}
