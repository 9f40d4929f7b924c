"""The constructions that the learner makes: a head, with dependents and function words in one order."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count
from typing import Literal

from asp.linking.bonds import CONSTANT, Added, Bond, bonds_of
from grammar.compiling.entries import Entry
from grammar.model.constraints import Assign, Constant, Constraint, Evoke, Identify, Order, Path
from grammar.model.definitions import Constituent, Construction, Filler

Part = None | str | Bond  # the head, a function word, or a dependent
HEAD, MARKER, ADDED = "head", "word", "added"  # the names of constituents and evoked things
ENTITY, PREDICATE, VALUE = "entity", "predicate", "value"  # word classes, where no tagger names them
_USUAL_DEPENDENTS = ("noun", ENTITY, VALUE)


class Reach(StrEnum):
    """Where the dependent may stand. All but a phrase are loose constructions."""

    PHRASE = "phrase"
    CROSSING = "crossing"  # on its side of the head, past any other words
    SHARED = "shared"  # the same, and it has its own place elsewhere
    FREE = "free"  # on either side, as under a silent word
    ABSENT = "absent"  # there is none: the construction adds wordless things to its head


Shape = tuple[Reach, tuple[Part, ...]]


@dataclass(frozen=True)
class Pattern:
    parts: tuple[Part, ...]  # from left to right
    fillers: tuple[Filler, ...]  # one for each constituent
    reach: Reach = Reach.PHRASE
    movable: frozenset[int] = field(default=frozenset(), compare=False)  # with it, a pattern stays itself

    @property
    def shape(self) -> Shape:
        """What two patterns must share to be merged: all but the types of their constituents."""
        return self.reach, self.parts

    @property
    def head(self) -> int:
        return self.parts.index(None)

    @property
    def bonds(self) -> list[Bond]:
        return [part for part in self.parts if isinstance(part, Bond)]

    @property
    def dependents(self) -> list[int]:
        return [index for index in range(len(self.fillers)) if isinstance(self.parts[index], Bond)]

    @property
    def has_filler(self) -> bool:
        """Whether a constituent fills a gap."""
        return any(bond.gapped or not bond.role for bond in self.bonds)

    def with_filler(self, index: int, filler: Filler) -> "Pattern":
        return replace(self, fillers=(*self.fillers[:index], filler, *self.fillers[index + 1 :]))

    def keeping(self, indexes: list[int]) -> "Pattern":
        return Pattern(tuple(self.parts[at] for at in indexes), tuple(self.fillers[at] for at in indexes))

    def blanked(self) -> Iterator["Pattern"]:
        """Once for each function word, with that left open. Sisters in a paradigm have one in common."""
        for at in (at for at, part in enumerate(self.parts) if isinstance(part, str)):
            yield replace(self.with_filler(at, Filler()), parts=(*self.parts[:at], "", *self.parts[at + 1 :]))

    def title(self) -> str:
        """It reads from left to right, as in ARG0-do-VERB-ARG1."""
        prefix = [] if self.reach in (Reach.PHRASE, Reach.FREE, Reach.ABSENT) else [self.reach.value]
        return "-".join([*prefix, *map(self._title, range(len(self.parts)))])

    def _title(self, index: int) -> str:
        part, filler = self.parts[index], self.fillers[min(index, len(self.fillers) - 1)]
        named = "_".join((*filler.words[:3], *filler.constructions[:3], *filler.meanings))
        if not isinstance(part, Bond):
            return named or next(iter(filler.classes), HEAD).upper()
        added = [each.removeprefix(CONSTANT) for each in part.added.things()] if part.added else []
        shared = [f"sharing_{via or role}" for role, via in part.back] + ["with_gap"] * part.gapped
        if named and self.reach is not Reach.ABSENT:
            return "_".join([*added, named, *shared])
        unusual = [
            each for each in filler.classes if each not in _USUAL_DEPENDENTS and index in self.dependents
        ]
        return "_".join([part.role or "filler", *added, *unusual, *shared])

    def to_construction(self, name: str, since: int | None, example: str | None) -> Construction:
        names: list[str] = []
        for part in self.parts:
            wanted = HEAD if part is None else MARKER if isinstance(part, str) else part.role or "filler"
            names.append(wanted if part is None else unused_name(wanted, [HEAD, *names], separator=""))
        meaning: list[Constraint] = []
        taken = names.copy()
        for own, part in zip(names, self.parts, strict=True):
            if isinstance(part, Bond) and part.role:
                meaning += _bind(HEAD, part.role, part.added, own, taken)
                meaning += (
                    Identify(Path((own,), (role,)), Path((HEAD,), (via,) if via else ()))
                    for role, via in part.back
                )
        head_fills = any(bond.gapped for bond in self.bonds)
        constituents = tuple(
            Constituent(
                own,
                filler,
                movable=index in self.movable,
                extraposed=head_fills if part is None else part == Bond(None),
                shared=self.reach is Reach.SHARED and part is not None,
            )
            for index, (own, part, filler) in enumerate(zip(names, self.parts, self.fillers, strict=False))
        )
        before: tuple[Literal["before"]] = ("before",)
        is_ordered = self.reach not in (Reach.FREE, Reach.ABSENT)
        return Construction(
            name,
            loose=self.reach is not Reach.PHRASE,
            constituents=constituents,
            form=(Order(tuple(names), before * (len(names) - 1)),) if is_ordered else (),
            meaning=tuple(meaning),
            designates=HEAD,
            example=example,
            since=since,
        )


def _bind(
    holder: str, role: str, added: Added | None, dependent: str, taken: list[str]
) -> Iterator[Constraint]:
    slot = Path((holder,), (role,))
    if added is None:
        yield Identify(slot, Path((dependent,)))
    elif added.thing.startswith(CONSTANT):
        yield Assign(slot, (Constant(added.thing.removeprefix(CONSTANT)),))
    else:
        taken.append(alias := unused_name(ADDED, taken, separator=""))
        yield from (Evoke(alias, added.thing), Identify(slot, Path((alias,))))
        for own_role, below in added.roles:
            yield from _bind(alias, own_role, below, dependent, taken)


def pattern_of(entry: Entry) -> Pattern | None:
    """None if the entry says anything that a pattern cannot. The learner then leaves it as it is."""
    bonds, order = bonds_of(entry), entry.fixed_order
    declared = [slot.declared for slot in entry.slots]
    is_rich = any(each.optional or each.repeated or each.weight or each.price for each in declared)
    orders = [rule.constraint for rule in entry.orders if isinstance(rule.constraint, Order)]
    if (
        bonds is None
        or is_rich
        or entry.price
        or any("meets" in each.links or each.weight for each in orders)
    ):
        return None
    if entry.loose and not order and entry.head and len(bonds) == 1:
        ((slot, bond),) = bonds.items()
        fillers = tuple(each.declared.filler for each in (entry.head, slot) if each)
        is_shared = slot and slot.declared.shared
        return None if is_shared else Pattern((None, bond), fillers, Reach.FREE if slot else Reach.ABSENT)
    markers = [slot for slot in order if slot.literals]
    if not order or None in bonds or any(slot.literals[1:] or slot.declared.extraposed for slot in markers):
        return None
    is_shared = any(each.shared for each in declared)
    return Pattern(
        tuple(slot.literals[0] if slot.literals else bonds.get(slot) for slot in order),
        tuple(slot.declared.filler for slot in order),
        Reach.SHARED if is_shared else Reach.CROSSING if entry.loose else Reach.PHRASE,
        frozenset(index for index, slot in enumerate(order) if slot.declared.movable),
    )


def unused_name(wanted: str, taken: Container[str], separator: str = "-") -> str:
    numbered = (f"{wanted}{separator}{number}" for number in count(2))
    return wanted if wanted not in taken else next(name for name in numbered if name not in taken)
