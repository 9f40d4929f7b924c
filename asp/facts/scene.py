"""The facts about a scene and what the cued entries say of it."""

from collections.abc import Iterator

from asp.constraints.layers import Layer
from asp.cueing.constructions import Cued, Source, entry_of, narrow
from asp.cueing.words import Word
from asp.repertoire import Repertoire
from asp.results.constructs import Thing
from asp.solving.program import Problem, Program, quote, value_term
from grammar.compiling.entries import Entry
from grammar.model.constraints import Assign, Constant, Identify, Path, Restrict, Value
from grammar.model.graph import Graph
from grammar.model.ontology import Values

# Dearer than most preferences between readings, and a false relation is cheaper than a missing thing.
_PRICES = {"unnamed": 300, "false": 200, "named_again": 1}
# For a learner, explaining comes before any preference, and naming a thing twice explains nothing.
_TRUSTING_PRICES = {"unnamed": 1200, "unexplained": 800, "named_again": 1300}


def things(scene: Graph) -> dict[Thing, Value]:
    constants = {edge.target: Constant(edge.target) for edge in scene.edges if isinstance(edge.target, str)}
    return {**dict(enumerate(scene.concepts)), **constants}  # type: ignore[dict-item]


def add_scene(program: Program, problem: Problem, scene: Graph) -> None:
    ontology, layering, facts = problem.repertoire.ontology, problem.repertoire.layering, program.facts
    program.encodings |= {"scene", "scene_costs"}
    prices = _TRUSTING_PRICES if problem.trusting else _PRICES
    facts += (f"scene_price({reason},{amount})." for reason, amount in prices.items())
    if problem.trusting:
        program.encodings.add("trust")
    present = things(scene)
    facts += (f"thing({_thing(thing)},{value_term((concept,))})." for thing, concept in present.items())
    facts += (f"relation({holder},{quote(role)},{_thing(filler)})." for holder, role, filler in scene.edges)

    terms = _StatementWriter(problem)
    for source in problem.sources:
        entry = entry_of(source)
        if own := layering.of(entry, problem.relaxed).type:
            facts.append(f"denotes({problem.term(source)},{terms.value(own)}).")
        elif isinstance(source, Word) and entry.has_meaning:
            program.encodings.add("reference")
            facts.append(f"denotes({problem.term(source)},anything).")
        elif entry.has_meaning:
            facts.append(f"inherits_referent({problem.term(source)}).")
    for entry in problem.entries:
        for rule in entry.evoked:
            assert isinstance(rule.constraint, Restrict)
            alias, value = quote(*rule.mentions), terms.value(rule.constraint.values)
            facts.append(f"evokes({quote(entry.key)},{alias},{value}).")
            if not isinstance(rule.constraint, Assign):
                program.encodings.add("reference")
                facts.append(f"given({quote(entry.key)},{alias}).")
        for layer in layering.layers(entry, problem.relaxed):
            facts += (
                f"says({quote(layer.key)},{statement})." for statement in terms.statements(entry, layer)
            )
    facts += terms.facts
    facts += sorted(
        f"is_a({value_term((concept,))},{value_term((ancestor,))})."
        for concept in set(present.values())
        for ancestor in ontology.ancestors(concept) & terms.mentioned
    )


def _thing(thing: Thing) -> str:
    return str(thing) if isinstance(thing, int) else quote(thing)


class _StatementWriter:
    """Writes statements, and collects the facts that their values and routes need."""

    def __init__(self, problem: Problem) -> None:
        self.ontology = problem.repertoire.ontology
        self.facts: dict[str, None] = {}
        self.mentioned: set[Value] = set()

    def value(self, values: Values) -> str:
        values = self.ontology.resolve(values)
        self.mentioned.update(values)
        term = value_term(values)
        self.facts |= dict.fromkeys(f"may_be({term},{value_term((each,))})." for each in values)
        return term

    def statements(self, entry: Entry, layer: Layer) -> Iterator[str]:
        for rule in layer.rules:
            constraint = rule.constraint
            # A scene shows neither agreement features nor the insides of a constituent.
            hidden = any(path.features or len(path.owner) > 1 for path in constraint.paths)
            if hidden or rule.block in ("designates", "evokes") or (rule.block == "means" and not entry.head):
                continue
            places = [self._place(entry, layer, path) for path in constraint.paths]
            if isinstance(constraint, Identify):
                yield f"same({','.join(places)})"
            elif isinstance(constraint, Assign) or (
                isinstance(constraint, Restrict) and not constraint.path.roles
            ):
                yield f"is({places[0]},{self.value(constraint.values)})"

    def _place(self, entry: Entry, layer: Layer, path: Path) -> str:
        anchor = "self"
        for name in path.owner:
            slot = next((quote(slot.key) for slot in entry.slots if slot.name == name), None)
            anchor = "each" if name == layer.each else slot or f"evoked({quote(name)})"
        route = "here"
        for role in path.roles:
            route = f"({route},{quote(role)})"
            self.facts[f"route({route})."] = None
        return f"{anchor},{route}"


def keep_what_is_true(repertoire: Repertoire, cued: Cued, scene: Graph) -> None:
    """Drop the words and seats that a trusted scene rules out anyway, before they swell the chart."""
    ontology, present = repertoire.ontology, things(scene)
    referents: dict[Source, set[Thing]] = {}
    for word in cued.words:
        if own := repertoire.layering.of(word.entry, False).type:
            allowed = ontology.allowed(own)
            referents[word] = {thing for thing, concept in present.items() if concept in allowed}
    cued.words = [word for word in cued.words if referents.get(word, True)]

    everything = set(present)
    for entry in cued.entries:
        seats = {slot.name: cued.seats[slot] for slot in entry.slots if slot.required}
        for holder, role, filler, rule in entry.bindings:
            shares_a_role = isinstance(rule.constraint, Identify) and not filler
            if shares_a_role or rule.breakable(False) or not rule.mentions <= seats.keys():
                continue
            ends = {holder: 0} | ({filler: 2} if filler else {})
            edges = [edge for edge in scene.edges if edge.role == role]
            for name, end in ends.items():
                able = {thing for source in seats[name] for thing in referents.get(source, everything)}
                edges = [edge for edge in edges if edge[end] in able]
            for name, end in ends.items():
                able = {edge[end] for edge in edges}
                for source in [
                    each for each in seats[name] if each in referents and able.isdisjoint(referents[each])
                ]:
                    del seats[name][source]
    narrow(cued)
