"""How a construction joins each of its other constituents to its head."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grammar.compiling.entries import SELF, Entry, Slot
from grammar.model.constraints import Assign, Constant, Identify, Path

CONSTANT = "\0"  # in front of a thing that is a constant, and never of a concept


class Added(NamedTuple):
    """A thing that no word names, with its roles. None stands for the dependent word."""

    thing: str
    roles: tuple[tuple[str, "Added | None"], ...] = ()

    def things(self) -> Iterator[str]:
        yield self.thing
        for _, below in self.roles:
            yield from below.things() if below else ()

    def holders(self) -> Iterator[str]:
        """The thing and role that the dependent word fills, if there is one."""
        for role, below in self.roles:
            yield from below.holders() if below else [f"{self.thing}.{role}"]


class Bond(NamedTuple):
    """The head's role that a dependent fills, directly or through what the construction adds."""

    role: str | None  # None if the dependent only fills a gap
    added: Added | None = None
    # The dependent's own roles that the head fills: by itself (None), or with the filler of one of its roles.
    back: tuple[tuple[str, str | None], ...] = ()
    gapped: bool = False  # the head fills a gap in the dependent


def bonds_of(entry: Entry) -> dict[Slot | None, Bond] | None:
    """By dependent, and under None for what a lone head gains. None if the entry says anything more."""
    if not entry.head:
        return None
    head, slots = entry.head.name, {slot.name: slot for slot in entry.slots}
    evoked: dict[str, str] = {}
    roles: dict[str, list[tuple[str, str | Constant]]] = defaultdict(list)
    back: dict[str, list[tuple[str, str | None]]] = defaultdict(list)
    for rule in (rule for rule in entry.rules if rule.block not in ("designates", "constituents")):
        if rule.constraint.weight or any(path.features for path in rule.constraint.paths):
            return None
        match rule.constraint:
            case Assign(Path((alias,), ()), (str(concept),)) if rule.block == "evokes":
                evoked[alias] = concept
            case Assign(Path((holder,), (role,)), (Constant() as value,)):
                roles[holder].append((role, value))
            case Identify(Path((holder,), (role,)), Path((filler,), via)) if filler == head and not via[1:]:
                back[holder].append((role, via[0] if via else None))
            case Identify(Path((holder,), (role,)), Path((filler,), ())):
                roles[holder].append((role, filler))
            case _:
                return None

    reached: list[Slot] = []

    def added(filler: str | Constant) -> Added | None:
        if isinstance(filler, Constant):
            return Added(CONSTANT + filler.text)
        if filler in evoked:
            return Added(
                evoked.pop(filler), tuple((role, added(each)) for role, each in roles.pop(filler, ()))
            )
        reached.append(slots.get(filler) or slots[head])
        return None

    bonds: dict[Slot | None, Bond] = {}
    for role, thing in roles.pop(head, ()):
        reached.clear()
        between, slot = added(thing), next(iter(reached), None)
        if reached[1:] or slot in bonds or slot is entry.head:
            return None
        own = tuple(sorted(back.pop(slot.name, ()), key=str)) if slot else ()
        bonds[slot] = Bond(role, between, own, entry.head.declared.extraposed)
    fillers = (slot for slot in entry.slots if slot.declared.extraposed and slot is not entry.head)
    bonds |= {slot: Bond(None) for slot in fillers if not slot.literals}
    unbound = any(slot not in bonds and slot is not entry.head and not slot.literals for slot in entry.slots)
    return None if roles or back or evoked or unbound else bonds


def side_of(entry: Entry, slot: Slot) -> int:
    order = entry.fixed_order
    if not order or slot.declared.movable:
        return 0
    return 1 if order.index(slot) > order.index(entry.head) else -1


def constant_of(entry: Entry) -> str | None:
    """The constant that a word means, if it means one."""
    assigned = (rule.constraint for rule in entry.rules if isinstance(rule.constraint, Assign))
    values = (each.values[0] for each in assigned if each.path == SELF)
    return next((value.text for value in values if isinstance(value, Constant)), None)
