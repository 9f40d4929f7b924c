"""The meaning of chosen constructs: everything that their rules say, unified into one graph."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator

from asp.results.constructs import Construct
from grammar.compiling.entries import Entry, Slot
from grammar.model.constraints import CONJUNCTION, Assign, Constant
from grammar.model.feature_structures import CONSTANT, FEATURES, MEANING, Steps, Structure, parts
from grammar.model.graph import Edge, Graph
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Ontology, Values

UNNAMED = "_"  # the concept of a node that has roles but no type
_CONSTANT_ROLE = "constant"  # of a node that has both a constant and roles

_Fillers = dict[str, list[int]]  # their nodes, by constituent


def spelt(values: Values, between: str = " | ") -> str:
    return between.join(value.text if isinstance(value, Constant) else value for value in values)


def _alone(
    ontology: Ontology, entry: Entry, waived: frozenset[str], *filled: Slot
) -> tuple[Structure, _Fillers]:
    """The entry's own rules unified, with a blank node for each filler. Like uses of it share this."""
    structure = Structure(ontology)
    root = structure.new()
    fillers = {slot.name: [structure.new() for _ in range(filled.count(slot))] for slot in entry.slots}
    for rule in (rule for rule in entry.rules if not waived or rule.key not in waived):
        for owner in _owners(structure, root, fillers, rule):
            structure.impose(rule, owner, waived)
    return structure, fillers


def _owners(
    structure: Structure, root: int, fillers: _Fillers, rule: Rule
) -> Iterator[Callable[[Steps], int]]:
    """For each time that the rule applies, the node of `self`, a constituent or an evoked frame."""
    counts = [len(fillers[name]) for name in rule.mentions if name in fillers]
    for occurrence in range(max(counts, default=1) if all(counts) else 0):

        def owner(names: Steps, occurrence: int = occurrence) -> int:
            node = root
            if names and (nodes := fillers.get(names[0])):
                node, names = nodes[occurrence % len(nodes)], names[1:]
            return structure.walk(node, parts(names) if names else ())

        yield owner


class Unified:
    def __init__(self, fragments: list[Construct], ontology: Ontology) -> None:
        self.structure = Structure(ontology)
        self._fragments = fragments
        self.roots: dict[Construct, int] = {}
        self._fillers: dict[Construct, _Fillers] = {}
        for each in (construct for fragment in fragments for construct in fragment.walk()):
            filled = [slot for slot, _ in (*each.parts, *each.displaced)]
            waived = frozenset([rule.key for rule in each.broken])
            own, fillers = ontology.derived(_alone, each.entry, waived, *filled)
            self.roots[each] = root = self.structure.add(own)
            self._fillers[each] = {name: [root + node for node in nodes] for name, nodes in fillers.items()}
        structure, reached = self.structure, {name for each in self.roots for name in each.entry.reached}
        for construct, root in self.roots.items():
            blanks = {name: iter(own) for name, own in self._fillers[construct].items()}
            for slot, part in (*construct.parts, *construct.displaced):
                structure.unify(next(blanks[slot.name]), self.roots[part])
                if slot.name in reached and not slot.declared.repeated:
                    structure.unify(structure.walk(root, parts((slot.name,))), self.roots[part])

    def owners(self, construct: Construct, rule: Rule) -> Iterator[Callable[[Steps], int]]:
        return _owners(self.structure, self.roots[construct], self._fillers[construct], rule)

    def graph(self, scene: Graph | None, unique: Container[str] = ()) -> tuple[Graph, dict[int, int]]:
        """The meaning, and the scene node behind each meaning node that has one."""
        structure = self.structure
        self._note_features()
        tops, guesses, referents = [], {}, {}
        for construct, alias, node in list(self._sites()):
            tops.append(node := self._shown(node))
            if construct.word and construct.word.guess and alias is None:
                guesses[node] = construct.word.guess
            if conjunction := structure.steps[node].get(CONJUNCTION):
                guesses[node] = spelt(structure.values(conjunction), "|")
            thing = construct.referents.get(alias)
            if scene and isinstance(thing, int) and self._can_be(node, scene.concepts[thing]):
                referents[node] = thing

        edges = self._edges_below(tops)
        nodes = list(dict.fromkeys([*tops, *(target for _, _, target in edges)]))
        # A node is worth stating if something fills it, or fills one of its roles.
        stated = {
            node for node in nodes if node in guesses or any(claim.fills for claim in structure.claims[node])
        }
        while more := {source for source, _, target in edges if target in stated} - stated:
            stated |= more
        edges = [edge for edge in edges if edge[2] in stated]

        values = {node: structure.values(node) for node in stated}
        labels = {node: spelt(values[node], "|") for node in stated}
        holders, fillers = {edge[0] for edge in edges}, {edge[2] for edge in edges}
        constants = {
            n for n in fillers - holders if values[n] and all(isinstance(v, Constant) for v in values[n])
        }
        concepts = {node: guesses.get(node) or labels[node] or UNNAMED for node in stated - constants}
        names = dict.fromkeys(concepts, "")
        for node, thing in referents.items():
            if scene and node in concepts:
                names[node], concepts[node] = scene.name(thing), guesses.get(node) or scene.concepts[thing]
        # Two mentions of one thing are one node, and so are two of a unique concept, such as the speaker.
        identity = {
            node: concepts[node] if concepts[node] in unique else referents.get(node, (node,))
            for node in nodes
            if node in concepts
        }
        kept = {key: node for node, key in identity.items()}
        order = {key: number for number, key in enumerate(kept)}
        numbers = {node: order[key] for node, key in identity.items()}
        bindings = dict.fromkeys(
            Edge(numbers[source], role, labels[target] if target in constants else numbers[target])
            for source, role, target in edges
        )
        heads = (
            self._shown(structure.walk(self.roots[construct], (MEANING,)))
            for fragment in self._fragments
            for construct in (fragment, fragment.head)
        )
        about = dict.fromkeys(numbers[node] for node in heads if node in numbers)
        shown, named = (tuple(each[node] for node in kept.values()) for each in (concepts, names))
        meaning = Graph(shown, tuple(bindings), named, tuple(about))
        return meaning, {numbers[node]: thing for node, thing in referents.items() if node in numbers}

    def _note_features(self) -> None:
        """Tell each construct its values. A feature that only passes a meaning on has none to show."""
        structure = self.structure
        for construct, root in self.roots.items() if structure.ontology.grammar.features else ():
            nodes = sorted(structure.steps[structure.walk(root, (FEATURES,))].items())
            values = ((name, structure.values(self._shown(node))) for name, node in nodes)
            construct.features = {
                name: spelt(own) for name, own in values if own and isinstance(own[0], Constant)
            }

    def _can_be(self, node: int, concept: str) -> bool:
        """The solver maps a site by its own type, but unification may have made its node more specific."""
        values = self.structure.values(node)
        return not values or concept in self.structure.ontology.allowed(values)

    def _sites(self) -> Iterator[tuple[Construct, str | None, int]]:
        """The meaning of each construct, and each frame that it evokes."""
        for construct, root in self.roots.items():
            yield construct, None, self.structure.walk(root, (MEANING,))
            for rule in construct.entry.evoked:
                if isinstance(rule.constraint, Assign):
                    (alias,) = rule.mentions
                    yield construct, alias, self.structure.walk(root, (*parts((alias,)), MEANING))

    def _shown(self, node: int) -> int:
        """Under `typed constants`, a slot that holds a constant and has no roles is shown as the constant."""
        steps = self.structure.steps[self.structure.find(node)]
        return self.structure.find(steps[CONSTANT] if steps.keys() == {CONSTANT} else node)

    def _edges_below(self, tops: list[int]) -> list[tuple[int, str, int]]:
        structure = self.structure
        extra: dict[int, list[tuple[str, int]]] = defaultdict(list)
        for holder, role, filler in structure.extra_fillers:
            extra[structure.find(holder)].append((role, filler))
        edges = []
        waiting = list(dict.fromkeys(tops))
        seen = set(waiting)
        for node in waiting:
            hidden = {CONJUNCTION, *structure.shared_roles(node)}
            for role, child in (*sorted(structure.steps[node].items()), *extra[node]):
                if role in hidden:
                    continue
                role = _CONSTANT_ROLE if role == CONSTANT else role
                edges.append((node, role, child := self._shown(child)))
                if child not in seen:
                    seen.add(child)
                    waiting.append(child)
        return edges
