"""Constructions ready for use: an entry has one form or alternative, with all that it inherits."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from grammar.compiling.order import MAX_STATES, Automaton, ConstituentShape, TooManyOrdersError, compile_order
from grammar.errors import BlickError
from grammar.model.constraints import SPELLING, Assign, Check, Differ, Identify, Order, Path, Restrict
from grammar.model.definitions import Constituent, Filler, Form, Inflection, OpenClass
from grammar.model.hierarchy import Rule

SELF = Path()


@dataclass(eq=False, slots=True)  # nothing changes one, but a frozen one is much slower to make
class Slot:
    """A constituent. Its filler must satisfy every one of `fillers`: its own and those it inherits."""

    key: str
    declared: Constituent
    fillers: tuple[Filler, ...]
    name: str = field(init=False)
    required: bool = field(init=False)
    literals: tuple[str, ...] = field(init=False)  # those of the last filler that has any

    def __post_init__(self) -> None:
        self.name = self.declared.name
        self.required = not self.declared.optional and not self.declared.movable
        self.literals = ()
        for filler in self.fillers:
            self.literals = filler.words or self.literals

    def takes(self, kinds: frozenset[str]) -> bool:
        """Whether something that counts as these constructions is what the slot names."""
        return all(
            not each.constructions or not kinds.isdisjoint(each.constructions) for each in self.fillers
        )


class Binding(NamedTuple):
    """A constituent's role that a rule fills. `filler` is None unless another constituent fills it."""

    holder: str
    role: str
    filler: str | None
    rule: Rule


class Morphemes(NamedTuple):
    """What a word was made of."""

    stem: "Entry"
    affixes: tuple["Entry", ...]  # from the stem outwards
    segments: tuple[str, ...]  # as they are spelt, from left to right


@dataclass(frozen=True, eq=False)
class Entry:
    key: str  # unique in the grammar
    name: str  # shared by the entries of one construction
    kinds: frozenset[str] = frozenset()  # the constructions that it counts as
    classes: tuple[str, ...] = ()
    means: tuple[str, ...] = ()
    form: Form | None = None
    slots: tuple[Slot, ...] = ()
    head: Slot | None = None  # the designated constituent, whose identity the phrase keeps
    orders: tuple[Rule, ...] = ()
    rules: tuple[Rule, ...] = ()  # about meaning and agreement
    price: int = 0
    loose: bool = False
    is_affix: bool = False
    affixes: tuple[Slot, ...] = ()  # those of a stem, which is not yet a word
    irregular: tuple[Inflection, ...] = ()  # the stem's own spellings with some of them
    morphemes: Morphemes | None = None
    unspoken: tuple[tuple[str, "Entry"], ...] = ()  # constituents that an empty phrase fills
    idiomatic: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        """The constructions that are used with it: its own, its affixes and its empty constituents."""
        others = self.morphemes.affixes if self.morphemes else (empty for _, empty in self.unspoken)
        return (self.name, *(name for other in others for name in other.names))

    @cached_property
    def in_idiom(self) -> "Entry":
        """The same word without what it `means`."""
        rules = tuple(rule for rule in self.rules if rule.block != "means")
        return replace(self, key=f"{self.key} (idiomatic)", means=(), rules=rules, idiomatic=True)

    @cached_property
    def conditions(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if isinstance(rule.constraint, Check | Differ))

    @property
    def gloss(self) -> str:
        """Its name, with those of the affixes that can be heard."""
        affixes = self.morphemes.affixes if self.morphemes else ()
        return " + ".join([self.name, *(affix.name for affix in affixes if affix.form != ("",))])

    @cached_property
    def has_meaning(self) -> bool:
        paths = (path for rule in self.rules for path in rule.constraint.paths)
        is_open = isinstance(self.form, OpenClass) or self.idiomatic
        return is_open or any(not path.owner and not path.features for path in paths)

    @cached_property
    def copies_spelling(self) -> bool:
        return any(
            isinstance(rule.constraint, Restrict) and SPELLING in rule.constraint.values
            for rule in self.rules
        )

    @cached_property
    def reached(self) -> frozenset[str]:
        """The constituents of its constituents that its rules speak of."""
        return frozenset(
            name for rule in self.rules for path in rule.constraint.paths for name in path.owner[1:]
        )

    @cached_property
    def evoked(self) -> tuple[Rule, ...]:
        """The rules that say what each evoked or given frame is."""
        return tuple(rule for rule in self.rules if rule.block == "evokes")

    @cached_property
    def required(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.slots if slot.required)

    @cached_property
    def hard_chains(self) -> tuple[tuple[Slot, ...], ...]:
        """The required slots of each order that cannot be broken, from left to right."""
        slots = {slot.name: slot for slot in self.required}
        hard = (rule.constraint for rule in self.orders if not rule.breakable(False))
        chains = (order.constituents for order in hard if isinstance(order, Order))
        return tuple(tuple(slots[name] for name in chain if name in slots) for chain in chains)

    @cached_property
    def fixed_order(self) -> tuple[Slot, ...]:
        """The slots from left to right, if one hard chain orders them all."""
        slots = {slot.name: slot for slot in self.slots}
        for order in (rule.constraint for rule in self.orders):
            if isinstance(order, Order) and order.weight is None and slots.keys() <= set(order.constituents):
                return tuple(slots[name] for name in order.constituents if name in slots)
        return ()

    @cached_property
    def bindings(self) -> tuple[Binding, ...]:
        return tuple(binding for rule in self.rules for binding in self._bindings(rule))

    def _bindings(self, rule: Rule) -> Iterator[Binding]:
        slots: dict[tuple[str, ...], str] = {(slot.name,): slot.name for slot in self.slots}
        if self.head:
            slots[()] = self.head.name
        paths = rule.constraint.paths
        if not isinstance(rule.constraint, Identify | Assign) or any(path.features for path in paths):
            return
        # Of two roles that are identified, the head's is the source and the other is being filled.
        holders = [path for path in paths if len(path.roles) == 1 and path.owner in slots]
        holders.sort(key=lambda path: self.head is not None and slots[path.owner] == self.head.name)
        for holder in holders[:1]:
            filler = next((slots.get(path.owner) for path in paths if not path.roles), None)
            yield Binding(slots[holder.owner], holder.roles[0], filler, rule)

    def automaton(self, relaxed: bool = False) -> Automaton:
        return self._compiled(relaxed) if relaxed else self._strict_automaton

    @cached_property
    def _strict_automaton(self) -> Automaton:
        return self._compiled(False)

    def _compiled(self, relaxed: bool) -> Automaton:
        shapes = tuple(
            ConstituentShape(slot.name, slot.required, slot.declared.repeated) for slot in self.slots
        )
        orders = tuple(rule.constraint for rule in self.orders if isinstance(rule.constraint, Order))
        breakable = frozenset(number for number, rule in enumerate(self.orders) if rule.breakable(relaxed))
        try:
            return compile_order(shapes, orders, breakable)
        except TooManyOrdersError:
            cause = f"{self.name} allows too many orders (over {MAX_STATES} states). Order more constituents."
            raise BlickError(cause, self.slots[0].declared.place) from None
