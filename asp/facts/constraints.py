"""The facts about constraints: their layers, and what breaking them costs."""

from asp.constraints.layers import Layer
from asp.costs.prices import HARD_RULE
from asp.diagnosis.faults import AcrossTheBoard
from asp.solving.program import Problem, Program, quote
from grammar.compiling.entries import Entry
from grammar.model.constraints import Constraint, Identify, Restrict
from grammar.model.hierarchy import Rule

_UNNAMED = 4  # above any trust: a constraint that its author named is the one that they expect to hear of


def add_constraints(program: Program, problem: Problem) -> None:
    """Call this last: layers are left out unless some encoding reads them."""
    layering, relaxed = problem.repertoire.layering, problem.relaxed
    layers = {entry: layering.layers(entry, relaxed) for entry in problem.entries}
    heads_are_shared = any(entry.head for entry in problem.cued.entries)
    for entry in problem.cued.entries:
        _add_orders(program, entry, problem.cued.any_order)
        if "gaps" in program.encodings:
            _add_conjuncts(program, entry)
        if heads_are_shared:
            _add_fills(program, problem, entry, layers[entry])
    if not relaxed and not program.rules and program.encodings.isdisjoint(("layers", "gaps", "scene")):
        return
    program.encodings.add("layers")

    facts = program.facts
    described: set[Entry] = set()
    for entry, own_layers in layers.items():
        slots = {slot.name: quote(slot.key) for slot in entry.slots}
        for layer in (each for each in own_layers if problem.scene is not None or each.key in program.layers):
            described.add(entry)
            name = quote(layer.key)
            facts.append(f"layer({quote(entry.key)},{name}).")
            facts += (f"needs({name},{slots[needed]})." for needed in layer.needs)
            if layer.each:
                facts.append(f"each({name},{slots[layer.each]}).")
            if layer.breakable:
                facts.append(f"holds_unless({name},{breakable(program, layer.breakable)}).")
    words = (word for word in problem.cued.words if word.entry in described)
    facts += (f"entry({problem.term(word)},{quote(word.entry.key)})." for word in words)
    facts += map(rule_facts, program.rules.values())
    if relaxed or program.rules:
        program.encodings.add("violations")
    if relaxed:
        facts.append("relaxed.")


def breakable(program: Program, rule: Rule) -> str:
    """The rule's name in the facts. Asking for it is what gets the rule a price."""
    program.rules[rule.key] = rule
    return quote(rule.key)


def used_layer(program: Program, layer: Layer) -> str:
    """The layer's name in the facts. Asking for it is what gets the layer described."""
    program.encodings.add("layers")
    program.layers.add(layer.key)
    return quote(layer.key)


def rule_facts(rule: Rule) -> str:
    name, constraint = quote(rule.key), rule.constraint
    cost = (
        f"weight({name},{constraint.weight})."
        if constraint.weight
        else f"hard({name},{HARD_RULE + _trust(constraint) + _UNNAMED * (not constraint.name)})."
    )
    return cost + (f" frame_rule({name})." if rule.block == "frame" else "")


def _trust(constraint: Constraint) -> int:
    """Of several ways to explain one clash, blame a limit, then what a phrase asks of its constituents,
    then what it passes up from them, and last what a word is."""
    if isinstance(constraint, Restrict):
        about_a_filler = len(constraint.path.roles) > 1 and not constraint.path.features
        if type(constraint) is Restrict or about_a_filler:
            return 0
    if all(path.owner for path in constraint.paths):
        return 1
    return 2 if isinstance(constraint, Identify) else 3


def _add_orders(program: Program, entry: Entry, relaxed: bool) -> None:
    if not any(rule.breakable(relaxed) for rule in entry.orders):
        return
    slots = {slot.name: quote(slot.key) for slot in entry.slots}
    for step in entry.automaton(relaxed).steps:
        where = f"{quote(entry.key)},{step.source},{slots[step.constituent]}"
        for predicate, numbers in (("breaks", step.broken), ("breaks_if_apart", step.broken_if_apart)):
            rules = (breakable(program, entry.orders[number]) for number in sorted(numbers))
            program.facts += (f"{predicate}({where},{rule})." for rule in rules)


def _add_conjuncts(program: Program, entry: Entry) -> None:
    for slot in (slot for slot in entry.slots if slot.declared.conjunct):
        program.encodings.add("conjuncts")
        rule = AcrossTheBoard(
            entry.name, "constituents", Constraint(name="ACROSS-THE-BOARD", place=slot.declared.place)
        )
        program.facts.append(f"conjunct({quote(slot.key)},{breakable(program, rule)}).")


def _add_fills(program: Program, problem: Problem, entry: Entry, layers: tuple[Layer, ...]) -> None:
    slots = {slot.name: quote(slot.key) for slot in entry.slots}
    if entry.head and all(slot.literals for slot in entry.slots if slot is not entry.head):
        # Saying the same words around the same head again adds nothing, so it counts as filling a role.
        program.facts.append(f"fills({slots[entry.head.name]},marked({quote(entry.name)})).")
    for holder, role, _, rule in entry.bindings:
        if problem.repertoire.ontology.takes_many(role):
            continue
        layer = next(layer for layer in layers if rule in layer.rules)
        condition = "" if layer.is_firm else f"{used_layer(program, layer)},"
        program.facts.append(f"fills({condition}{slots[holder]},{quote(role)}).")
