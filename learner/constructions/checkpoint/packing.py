"""Objects as JSON and back, keeping their order and what they share.

Unlike pickle, it makes only instances of the classes that it is given, and calls nothing that the data names.
A list's first item says what the others are the contents of. A dict's are its keys and values in turn.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import chain
from typing import Any

_ATOMS = frozenset((str, int, float, bool, type(None)))
_VALUES = (tuple, frozenset)
_CONTAINERS = (list, set, dict, Counter)
_AGAIN, _DEFAULTING = "=", "defaultdict "


def pack(root: object, classes: Iterable[type], known: Sequence[object]) -> Any:
    """`known` objects are only referred to, and `unpack` must be given their like."""
    names = {kind: kind.__name__ for kind in (*_VALUES, *_CONTAINERS, *classes)}
    numbers = {id(each): number for number, each in enumerate(known)}

    def each_of(items: Iterable[object]) -> list[Any]:
        return [item if type(item) in _ATOMS else packed(item) for item in items]

    def packed(item: Any) -> list[Any]:
        kind = type(item)
        name = _DEFAULTING + names[item.default_factory] if kind is defaultdict else names.get(kind)
        if name and isinstance(item, _VALUES):
            return [name, *each_of(item)]
        if id(item) in numbers:
            return [_AGAIN, numbers[id(item)]]
        if name is None:
            raise TypeError(f"{kind} is not among the classes that may be packed")
        if isinstance(item, Enum):
            return [name, item.value]
        numbers[id(item)] = len(numbers)
        if isinstance(item, list | set):
            return [name, *each_of(item)]
        contents = item if isinstance(item, dict) else _attributes(item)
        return [name, *each_of(chain.from_iterable(contents.items()))]

    return packed(root)


def unpack(data: Any, classes: Iterable[type], known: Sequence[object]) -> Any:
    kinds: dict[str, Any] = {kind.__name__: kind for kind in (*_VALUES, *_CONTAINERS, *classes)}
    made = list(known)

    def unpacked(item: list[Any]) -> Any:
        name, *rest = item
        if name == _AGAIN:
            return made[rest[0]]
        kind = kinds[name.removeprefix(_DEFAULTING)]
        contents = (unpacked(each) if type(each) is list else each for each in rest)
        if issubclass(kind, _VALUES):
            return kind(contents) if kind in _VALUES else kind(*contents)
        if issubclass(kind, Enum):
            return kind(*rest)
        # It is numbered before it is filled, since its contents may lead back to it.
        made.append(new := defaultdict(kind) if name.startswith(_DEFAULTING) else kind.__new__(kind))
        if isinstance(new, list):
            new.extend(contents)
        elif isinstance(new, set):
            new.update(contents)
        elif isinstance(new, dict):
            dict.update(new, zip(contents, contents, strict=True))
        else:
            for attribute, value in zip(contents, contents, strict=True):
                object.__setattr__(new, attribute, value)
        return new

    return unpacked(data)


def _attributes(item: Any) -> dict[str, object]:
    """A dataclass's cached properties are left to be worked out again."""
    return (
        {each.name: getattr(item, each.name) for each in fields(item)} if is_dataclass(item) else vars(item)
    )
