"""What each name in a definition is used for.

The names are replaced by numbered marks, and the grammar's own reader reads that. A name is then known by the
field of the model in which its mark lands. So new notation needs nothing here: a `name` defines something of
the kind that its table is called, and a field that is called after no kind may hold a name of any.
"""

import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import NamedTuple

from blick.editor.tokens import INDENT, NAME, Lexeme, spelling
from grammar.errors import BlickError, SeveralErrors
from grammar.model.constraints import Constraint, Ignore, Path, Restrict
from grammar.model.definitions import Constituent, Grammar, Inflection
from grammar.notation.cxg.reader import read_unchecked

# A kind is called after the field of the model that holds its definitions.
CONSTRUCTIONS, CONCEPTS, CLASSES, ROLES = "constructions", "concepts", "classes", "roles"
FEATURES, VALUES, CONSTITUENTS, CONSTRAINTS = "features", "values", "constituents", "constraints"
INFLECTIONS = "inflections"
KINDS = (CONSTRUCTIONS, CONCEPTS, CLASSES, ROLES, FEATURES, VALUES, CONSTITUENTS, CONSTRAINTS, INFLECTIONS)
SELF = "self"
FRAME_OF_FEATURES = "frame of features"  # the field of the frame in `agreement`'s `self: Frame`

_HELD = {  # by the fields that are not called after what they hold
    **dict.fromkeys(["means", "meanings", "concept", "unique"], (CONCEPTS,)),
    **dict.fromkeys(["owner", "designates", "alias"], (CONSTITUENTS,)),
    "open_roles": (ROLES,),
    "values": (VALUES, CONCEPTS),
    "breaks": (CONSTRAINTS, CONSTRUCTIONS, CONCEPTS),
}
_MARK = "§"
_MOST_FAULTY_LINES = 20


class NameUse(NamedTuple):
    kinds: tuple[str, ...]
    field: str = ""
    defines: bool = False
    is_local: bool = False  # to the construction in which it stands, and that one's descendants


def is_name(lexeme: Lexeme) -> bool:
    return lexeme.terminal == NAME and lexeme.text != SELF


def uses(lexemes: list[Lexeme]) -> dict[int, NameUse]:
    """By the name's number among the lexemes. Those on a line that the reader refuses have none."""
    marks = {number: number for number, lexeme in enumerate(lexemes) if is_name(lexeme)}
    found = _traced(_marked(lexemes, marks))
    # The reader may have refused a line only because two of its names had to be the same.
    first: dict[str, int] = {}
    alike = {
        number: first.setdefault(lexemes[number].text, number) for number in marks if number not in found
    }
    if len(first) == len(alike):
        return found
    again = _traced(_marked(lexemes, marks | alike))
    return found | {number: again[mark] for number, mark in alike.items() if mark in again}


def _marked(lexemes: list[Lexeme], marks: dict[int, int]) -> str:
    pieces, end = list[str](), 0
    for number, lexeme in enumerate(lexemes):
        is_apart = lexeme.start > end or lexeme.is_made_up or lexeme.text.startswith("`")
        pieces += (" " * is_apart, f"{_MARK}{marks[number]}" if number in marks else _typical(lexeme))
        end = lexeme.end
    return "".join(pieces)


def _typical(lexeme: Lexeme) -> str:
    """Definitions that differ only in their spellings and meanings are read once."""
    if lexeme.terminal == INDENT:
        return "\n "
    if lexeme.terminal == "STRING":
        return re.sub(rf"(?<!\\)[\w {_MARK}]+", "x", lexeme.text)
    return spelling(lexeme.terminal) if lexeme.terminal in ("PENMAN", "SYMBOL", "NUMBER") else lexeme.text


@lru_cache(maxsize=1 << 12)
def _traced(marked: str) -> dict[int, NameUse]:
    lines = marked.split("\n")
    for _ in range(_MOST_FAULTY_LINES):
        try:
            grammar = read_unchecked("\n".join(lines))
        except BlickError as error:
            faulty = (error.errors[0] if isinstance(error, SeveralErrors) else error).place.line
            if faulty <= 1:
                break
            del lines[faulty - 1]
        else:
            return dict(reversed(list(_landings(grammar, "", in_construction=False))))  # the first wins
    return {}


def _landings(holder: object, table: str, in_construction: bool) -> Iterator[tuple[int, NameUse]]:
    """The marks in a part of the model, which itself stands in the field `table`."""
    assert is_dataclass(holder)
    for field in (each.name for each in fields(holder) if each.compare):
        for position, item in enumerate(_items(getattr(holder, field))):
            if is_dataclass(item):
                yield from _landings(item, field, in_construction or table == CONSTRUCTIONS)
            elif isinstance(item, str) and (mark := re.fullmatch(rf"{_MARK}(\d+)", item)):
                use = _use(holder, table, field, position)
                # In `x/name`, the name is a part of whatever fills x.
                is_near = use.kinds[0] not in (CONSTRAINTS, CONCEPTS) and not (field == "owner" and position)
                is_inside = in_construction or (table == CONSTRUCTIONS and not use.defines)
                yield int(mark[1]), use._replace(is_local=is_near and is_inside)


def _items(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from [each] if is_dataclass(each) else _items((key, each))
    elif isinstance(value, tuple | list | set | frozenset):
        for each in value:
            yield from _items(each)
    else:
        yield value


def _use(holder: object, table: str, field: str, position: int) -> NameUse:
    if field == "name" and isinstance(holder, Constraint):
        return NameUse((CONSTRAINTS,), field, defines=not isinstance(holder, Ignore))
    if field == "name" and isinstance(holder, Inflection):  # it may respell the affix of that name
        return NameUse((INFLECTIONS, CONSTRUCTIONS), field, defines=True)
    if field in ("name", "parents"):
        kind = CONSTITUENTS if isinstance(holder, Constituent) else table
        return NameUse((kind,), field, defines=field == "name")
    if isinstance(holder, Path) and holder.features and field == ROLES:
        return NameUse((FEATURES, ROLES) if position else (FEATURES,), field)
    if isinstance(holder, Restrict) and holder.path == Path(holder.path.owner, features=True):
        return NameUse((CONCEPTS,), FRAME_OF_FEATURES)
    declares = (table, field) in ((CONCEPTS, ROLES), (FEATURES, VALUES)) or field == "alias"
    is_listed = isinstance(holder, Grammar) and field not in _HELD
    return NameUse(_HELD.get(field, (field,)), field, defines=declares or is_listed)
