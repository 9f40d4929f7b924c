"""The shape of construction that the learner makes and changes: constituents in one order, around a head."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, NamedTuple
from unicodedata import normalize

from grammar.constraints import Assign, Constant, Constraint, Identify, Order, Path
from grammar.model import Constituent, Construction, Filler


class Link(NamedTuple):
    """A role of one constituent, filled by a constant, by another constituent, or by a role of another."""

    holder: int
    role: str
    filler: int | Constant
    filler_role: str | None = None

    def renumbered(self, numbers: dict[int, int]) -> "Link":
        filler = numbers[self.filler] if isinstance(self.filler, int) else self.filler
        return self._replace(holder=numbers[self.holder], filler=filler)


@dataclass(frozen=True)
class Pattern:
    fillers: tuple[Filler, ...]  # from left to right
    head: int
    links: frozenset[Link]
    extraposed: frozenset[int] = frozenset()
    movable: frozenset[int] = field(
        default=frozenset(), compare=False
    )  # added to a pattern, which stays itself

    @property
    def shape(self) -> object:
        """What two patterns must share to be merged: all but the types of their constituents."""
        return tuple(filler.words for filler in self.fillers), self.head, self.links, self.extraposed

    @property
    def dependents(self) -> list[int]:
        return [index for index, filler in enumerate(self.fillers) if index != self.head and not filler.words]

    def with_fillers(self, fillers: list[Filler]) -> "Pattern":
        return replace(self, fillers=tuple(fillers))

    def without(self, index: int) -> "Pattern":
        """The same, less one constituent and its links."""
        kept = [other for other in range(len(self.fillers)) if other != index]
        numbers = {old: new for new, old in enumerate(kept)}
        links = (link.renumbered(numbers) for link in self.links if index not in (link.holder, link.filler))
        extraposed = frozenset(numbers[other] for other in self.extraposed - {index})
        return Pattern(
            tuple(self.fillers[other] for other in kept), numbers[self.head], frozenset(links), extraposed
        )

    def to_construction(self, taken: Container[str], example: str | None = None) -> Construction:
        links = sorted(self.links, key=lambda link: (link.holder, link.role, str(link)))
        roles = {link.filler: link.role for link in links if link.filler_role is None}
        roles |= dict.fromkeys(self.extraposed, "filler")
        names: list[str] = []
        for index, filler in enumerate(self.fillers):
            wanted = "head" if index == self.head else "word" if filler.words else roles.get(index, "other")
            names.append(unused_name(wanted, names, separator=""))

        def constraint(link: Link) -> Constraint:
            slot = Path((names[link.holder],), (link.role,))
            if isinstance(link.filler, Constant):
                return Assign(slot, (link.filler,))
            return Identify(
                slot, Path((names[link.filler],), (link.filler_role,) if link.filler_role else ())
            )

        def title(index: int, filler: Filler) -> str:
            if filler.classes:
                return (
                    filler.classes[0].upper() if index == self.head else roles.get(index, filler.classes[0])
                )
            return next(iter((*filler.words, *filler.constructions, *filler.meanings)), "any")

        before: tuple[Literal["before"]] = ("before",)
        return Construction(
            unused_name("-".join(title(*each) for each in enumerate(self.fillers)), taken),
            constituents=tuple(
                Constituent(name, filler, movable=index in self.movable, extraposed=index in self.extraposed)
                for index, (name, filler) in enumerate(zip(names, self.fillers, strict=True))
            ),
            form=(Order(tuple(names), before * (len(names) - 1)),),
            meaning=tuple(map(constraint, links)),
            designates=names[self.head],
            example=example and normalize("NFC", example),
        )


def pattern_of(construction: Construction) -> Pattern | None:
    """None if the construction says anything that a pattern cannot. The learner then leaves it as it is."""
    order = construction.form[0] if len(construction.form) == 1 else None
    constituents = {each.name: each for each in construction.constituents}
    if not isinstance(order, Order) or "meets" in order.links or set(order.constituents) != set(constituents):
        return None
    plain = Construction(
        construction.name,
        constituents=tuple(
            Constituent(each.name, each.filler, movable=each.movable, extraposed=each.extraposed)
            for each in construction.constituents
        ),
        form=(Order(order.constituents, order.links),),
        meaning=tuple(replace(each, name="", weight=None) for each in construction.meaning),
        designates=construction.designates,
        example=construction.example,
    )
    if plain != construction or not construction.designates:
        return None
    numbers: dict[tuple[str, ...], int] = {(name,): index for index, name in enumerate(order.constituents)}
    links = [_link(constraint, numbers) for constraint in construction.meaning]
    if None in links:
        return None
    ordered = [constituents[name] for name in order.constituents]
    return Pattern(
        tuple(each.filler for each in ordered),
        numbers[construction.designates,],
        frozenset(filter(None, links)),
        frozenset(index for index, each in enumerate(ordered) if each.extraposed),
        frozenset(index for index, each in enumerate(ordered) if each.movable),
    )


def _link(constraint: Constraint, numbers: dict[tuple[str, ...], int]) -> Link | None:
    if not all(path.owner in numbers and not path.features for path in constraint.paths):
        return None
    match constraint:
        case Assign(Path(owner, (role,)), (Constant() as value,)):
            return Link(numbers[owner], role, value)
        case Identify(Path(owner, (role,)), Path(other, ())) | Identify(
            Path(other, ()), Path(owner, (role,))
        ):
            return Link(numbers[owner], role, numbers[other])
        case Identify(Path(owner, (role,)), Path(other, (other_role,))):
            return Link(numbers[owner], role, numbers[other], other_role)
    return None


def unused_name(wanted: str, taken: Container[str], separator: str = "-") -> str:
    numbered = (f"{wanted}{separator}{number}" for number in count(2))
    return wanted if wanted not in taken else next(name for name in numbered if name not in taken)
