"""An entry's rules, grouped into layers that apply or are waived together, and unified within each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from weakref import WeakKeyDictionary

from grammar.compiling.entries import Entry, Slot
from grammar.model.constraints import Constant, Restrict
from grammar.model.feature_structures import CONSTANT, FEATURES, MEANING, Steps, Structure, parts
from grammar.model.hierarchy import Rule
from grammar.model.ontology import Ontology, Values

_OUTLINE_DEPTH = 3  # steps; what lies deeper seldom rules a filler out


@dataclass(frozen=True, eq=False)
class Layer:
    key: str
    rules: tuple[Rule, ...]
    needs: tuple[str, ...] = ()  # constituents that may be absent, or elsewhere
    each: str | None = None  # a repeated constituent
    breakable: Rule | None = None  # the layer's only rule, if that can be waived

    @property
    def is_firm(self) -> bool:
        return not (self.needs or self.each or self.breakable)


class Outline:
    """What is certain of a construct or of a slot's filler, by path. Equal outlines are one object."""

    def __init__(self, values: dict[Steps, Values], ontology: Ontology) -> None:
        self.values = values
        self._ontology = ontology
        self._fits: dict[Outline, bool] = {}

    def fits(self, other: "Outline", any_details: bool) -> bool:
        """Whether the two could be one. With `any_details`, only the types of their meanings count."""
        if any_details:
            return self._agrees(other, (MEANING,))
        if other not in self._fits:
            self._fits[other] = all(
                self._agrees(other, path) for path in self.values.keys() & other.values.keys()
            )
        return self._fits[other]

    def _agrees(self, other: "Outline", path: Steps) -> bool:
        own, others = self.values.get(path), other.values.get(path)
        return not own or not others or self._ontology.compatible(own, others)


class Demand:
    """What a slot asks of its filler. Slots that ask for the same have one Demand."""

    def __init__(self, slot: Slot, outline: Outline, participant: bool) -> None:
        self.slot = slot
        self.outline = outline
        self.participant = participant  # rather than a frame whose roles get filled
        self.by_meaning = any(filler.meanings for filler in slot.fillers)
        self.by_form = any(filler.classes or filler.constructions for filler in slot.fillers)


class Layered:
    """One entry's layers, the firm one first, with what follows from unifying each of them."""

    def __init__(self, entry: Entry, layering: "Layering", relaxed: bool) -> None:
        self.layers = _layers(entry, relaxed)
        self._slots = entry.slots  # and not the entry, which must be free to go
        self._bindings = entry.bindings
        self._layering = layering
        self._relaxed = relaxed
        self.structure, self.ports = cache(self._structure), cache(self._ports)

    @cached_property
    def outlines(self) -> dict[str | None, Outline]:
        """The entry's own under None, and each constituent's."""
        firm, *others = self.layers
        outlines = self._outlines(firm.rules, [None, *(slot.name for slot in self._slots)])
        for layer in others:
            if not layer.breakable and len(names := {*layer.needs, *filter(None, [layer.each])}) == 1:
                outlines |= self._outlines(firm.rules + layer.rules, [*names])
        return outlines

    @property
    def type(self) -> Values | None:
        """What the entry's own meaning must be, if that is certain."""
        return self.outlines[None].values.get((MEANING,))

    @cached_property
    def demands(self) -> dict[Slot, Demand]:
        """For each slot that does not spell out its word."""
        layering = self._layering
        frames = {each.holder for each in self._bindings if layering.ontology.bearers(each.role)}
        slots = (slot for slot in self._slots if not slot.literals)
        return {
            slot: layering.demand(slot, self.outlines[slot.name], slot.name not in frames) for slot in slots
        }

    @cached_property
    def restrictions(self) -> list[tuple[Steps, Values, bool]]:
        """The paths where a clash is likely, each with a rule's value and whether it can be broken."""
        ontology, found = self._layering.ontology, []
        for rule in (rule for layer in self.layers for rule in layer.rules):
            if isinstance(rule.constraint, Restrict):
                path, values = rule.constraint.path, ontology.resolve(rule.constraint.values)
                steps = (FEATURES if path.features else MEANING, *path.roles)
                apart = (CONSTANT,) if ontology.keeps_apart(values) else ()
                # Two words seldom give one role different constants, as "did" and "will" would.
                is_marking = not path.features and not apart and isinstance(values[0], Constant)
                if not is_marking or rule.breakable(self._relaxed):
                    found.append((steps + apart, values, rule.breakable(self._relaxed)))
        return found

    def _structure(self, layer: Layer) -> tuple[Structure, int]:
        structure = Structure(self._layering.ontology, self._relaxed)
        return structure, structure.impose_all(layer.rules)

    def _ports(self, path: Steps) -> list[tuple[Layer, Slot | None, int]]:
        """The node that the path leads to in each layer, from the phrase (None) and from each slot."""
        found: list[tuple[Layer, Slot | None, int]] = []
        once = {slot.name for slot in self._slots if not slot.declared.repeated}
        for layer in self.layers:
            structure, root = self.structure(layer)
            found.append((layer, None, structure.walk(root, path)))
            # The firm layer joins every constituent to the phrase, for paths that go through it.
            joined = once if layer.is_firm else {name for rule in layer.rules for name in rule.mentions}
            slots = (slot for slot in self._slots if slot.name in joined)
            found += ((layer, slot, structure.walk(root, parts((slot.name,)) + path)) for slot in slots)
        return found

    def _outlines(self, rules: tuple[Rule, ...], names: list[str | None]) -> dict[str | None, Outline]:
        structure = Structure(self._layering.ontology, self._relaxed)
        root = structure.impose_all(rules)
        nodes = {name: structure.walk(root, parts((name,) if name else ())) for name in names}
        return {name: self._layering.outline(dict(_certain(structure, node))) for name, node in nodes.items()}


class Layering:
    """Works each entry out once, on first use, so that a large lexicon costs nothing until it is heard."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self._entries: dict[bool, WeakKeyDictionary[Entry, Layered]] = defaultdict(WeakKeyDictionary)
        self._outlines: dict[object, Outline] = {}
        self._demands: dict[object, Demand] = {}

    def of(self, entry: Entry, relaxed: bool) -> Layered:
        if (layered := self._entries[relaxed].get(entry)) is None:
            layered = self._entries[relaxed][entry] = Layered(entry, self, relaxed)
        return layered

    def layers(self, entry: Entry, relaxed: bool) -> tuple[Layer, ...]:
        return self.of(entry, relaxed).layers

    def outline(self, values: dict[Steps, Values]) -> Outline:
        return self._outlines.setdefault(frozenset(values.items()), Outline(values, self.ontology))

    def demand(self, slot: Slot, outline: Outline, participant: bool) -> Demand:
        return self._demands.setdefault(
            (slot.fillers, outline, participant), Demand(slot, outline, participant)
        )

    def root_demand(self, root: Slot) -> Demand:
        meanings = root.fillers[0].meanings
        return self.demand(root, self.outline({(MEANING,): meanings} if meanings else {}), participant=True)


def _certain(structure: Structure, start: int) -> Iterator[tuple[Steps, Values]]:
    """Only meaning and features count: they are all that a phrase shares with the word that heads it."""
    poles = structure.steps[start]
    waiting: list[tuple[Steps, int]] = [
        ((step,), poles[step]) for step in (MEANING, FEATURES) if step in poles
    ]
    for path, node in waiting:
        if values := structure.certain(node):
            yield path, values
        for step, child in structure.steps[structure.find(node)].items():
            if len(path) < _OUTLINE_DEPTH or step == CONSTANT:
                waiting.append(((*path, step), child))


def _layers(entry: Entry, relaxed: bool) -> tuple[Layer, ...]:
    unsure = {slot.name for slot in entry.slots if not slot.required}
    repeated = {slot.name for slot in entry.slots if slot.declared.repeated}
    grouped: dict[tuple[tuple[str, ...], str | None, Rule | None], list[Rule]] = {((), None, None): []}
    for rule in entry.rules:
        needs = tuple(sorted(rule.mentions & unsure - repeated))
        each = min(rule.mentions & repeated, default=None)
        grouped.setdefault((needs, each, rule if rule.breakable(relaxed) else None), []).append(rule)
    return tuple(
        Layer(f"{entry.key}/{number}", tuple(rules), *conditions)
        for number, (conditions, rules) in enumerate(grouped.items())
    )
