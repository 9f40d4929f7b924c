"""What a frame or construction says about order, features and meaning."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from grammar.errors import NOWHERE, Place


@dataclass(frozen=True, slots=True, order=True)
class Constant:
    """A value that is not an instance of anything, as PENMAN spells it: `+`, `3`, `"text"`."""

    text: str


SPELLING = Constant("<spelling>")  # stands for the token that an open-class word matched

CONJUNCTION = "(conjunction)"  # the role that holds what a coordination `means`

Value = str | Constant  # a string names a concept, a frame or a feature's value


@dataclass(frozen=True, slots=True)
class Path:
    """A way to a slot, such as `verb.thrower`.

    `owner` leads to a constituent or an evoked frame, and is empty for `self`.
    `roles` go on from its meaning, or from its agreement features.
    """

    owner: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    features: bool = False


@dataclass(frozen=True, kw_only=True)
class Constraint:
    """Hard, or with a weight that an analysis pays to break it."""

    name: str = ""
    weight: int | None = None
    place: Place = field(default=NOWHERE, compare=False)

    @property
    def paths(self) -> tuple[Path, ...]:
        return ()


@dataclass(frozen=True)
class Order(Constraint):
    """A chain such as `a before b meets c`. `links[n]` joins constituents `n` and `n + 1`."""

    constituents: tuple[str, ...]
    links: tuple[Literal["before", "meets"], ...]


@dataclass(frozen=True)
class Identify(Constraint):
    """`left <-> right`: the two slots are one."""

    left: Path
    right: Path

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.left, self.right)


@dataclass(frozen=True)
class Restrict(Constraint):
    """`path: A | B`: whatever fills the slot is one of these."""

    path: Path
    values: tuple[Value, ...]

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.path,)


@dataclass(frozen=True)
class Assign(Restrict):
    """`path <- A | B`: a restriction that also fills the slot."""


@dataclass(frozen=True)
class Check(Constraint):
    """`path is A | B`, or with no values `path is filled`. Something else must have filled the slot."""

    path: Path
    values: tuple[Value, ...]
    negated: bool = False

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.path,)


@dataclass(frozen=True)
class Differ(Constraint):
    """`left differs from right`: the two slots are not one, and do not hold the same constant."""

    left: Path
    right: Path

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.left, self.right)


@dataclass(frozen=True)
class Distribute(Constraint):
    """Whatever a coordination must be, this conjunct must be. Nobody writes this: `conjunct` implies it."""

    conjunct: str

    @property
    def paths(self) -> tuple[Path, ...]:
        return (Path(), Path((self.conjunct,)))


@dataclass(frozen=True)
class Evoke(Constraint):
    """`evokes Frame as alias`. A `given` frame is looked for in the scene, but is no part of the meaning."""

    alias: str
    concept: str
    given: bool = False


@dataclass(frozen=True)
class Ignore(Constraint):
    """`ignore NAME`: the constraint of that name does not apply, be it an ancestor's or a frame's."""


@dataclass(frozen=True)
class Either(Constraint):
    """Groups of constraints, of which one must hold: for values that vary together."""

    options: tuple[tuple[Constraint, ...], ...]


def with_paths(constraint: Constraint, change: Callable[[Path], Path]) -> Constraint:
    paths: dict[str, Any] = {
        name: change(each) for name, each in vars(constraint).items() if isinstance(each, Path)
    }
    return replace(constraint, **paths)
