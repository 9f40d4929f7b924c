"""The definitions in `.grm` and `.ont` files, still in ECG's own terms."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedInput

from grammar.errors import BlickError, Place
from grammar.files.access import read_text
from grammar.notation.cxg.lines import Node, SourceText

Chain = tuple[str, ...]


@dataclass(frozen=True)
class Statement:
    """A constraint. `right` is a slot chain, a schema, an @type or a "string", as it was written."""

    left: Chain
    operator: str  # a terminal of syntax.lark, such as ASSIGN
    right: str
    place: Place = field(compare=False)
    ignored: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Member:
    """A role, a constituent or an evoked schema."""

    name: str
    type: str | None
    place: Place
    modifier: str = ""
    chances: tuple[float, ...] = ()  # of being expressed, and then of being local


@dataclass(eq=False)
class Definition:
    """A schema or a construction. Its blocks are merged, since a chain means the same in each."""

    kind: str
    name: str
    parents: tuple[str, ...]
    place: Place
    package: str | None = None
    general: bool = False
    poles: dict[str, Member] = field(
        default_factory=dict
    )  # the types of `constructional`, `form` and `meaning`
    members: list[Member] = field(default_factory=list)
    evoked: list[Member] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)

    @property
    def slots(self) -> list[Member]:
        return [*self.members, *self.evoked]


@dataclass
class GrammarFile:
    definitions: list[Definition] = field(default_factory=list)
    imports: dict[str | None, list[str]] = field(default_factory=dict)  # for each package in the file


def chain(text: str) -> Chain:
    """`self.m.speed` and `m.speed` are the same slot."""
    first, *rest = text.split(".")
    return tuple(rest) if first.lower() == "self" else (first, *rest)


def read_grammar_file(path: Path) -> GrammarFile:
    source, nodes = _parse(path, "grammar_file")
    file = GrammarFile()
    package = None
    for node in nodes:
        if node.data == "package":
            package = str(node.children[0])
            file.imports.setdefault(package, [])
        elif node.data == "import_":
            file.imports.setdefault(package, []).append(str(node.children[0]))
        else:
            file.definitions.append(_definition(node, source, package))
    return file


def read_ontology_file(path: Path) -> Iterator[Definition]:
    source, nodes = _parse(path, "ontology_file")
    for form in (node for node in nodes if not isinstance(node, Token)):
        place = source.place(form)
        words = [str(word) for word in form.scan_values(bool)]
        keyword, *names = words
        if keyword.lower() == "type" and len(names) > 1:
            keyword = names.pop(1)
        extras = [word for word in names[1:] if word.lower() in ("rel", "eq")]
        if keyword.lower() not in ("type", "sub") or extras or not names or len(words) != len(form.children):
            cause = f"`{[*extras, keyword][0]}` is not supported here. Write (type NAME sub PARENT ...)."
            raise BlickError(cause, place)
        yield Definition("type", names[0], tuple(names[1:]), place)


@cache
def _parser() -> Lark:
    syntax = Path(__file__).with_name("syntax.lark").read_text(encoding="utf-8")
    return Lark(syntax, parser="lalr", start=["grammar_file", "ontology_file"])


def _parse(path: Path, start: str) -> tuple[SourceText, list[Any]]:
    text = unicodedata.normalize("NFC", read_text(path))
    source = SourceText(text, str(path))
    try:
        return source, _parser().parse(text, start).children
    except UnexpectedInput as error:
        line = source.lines[error.line - 1]
        ended = getattr(error, "token", None) == ""
        cause = (
            "the file ends too soon"
            if ended
            else f"{line[error.column - 1 :].split()[0]} is not expected here"
        )
        raise BlickError(f"{cause}.", Place(str(path), error.line, error.column, line)) from None


def _definition(node: Node, source: SourceText, package: str | None) -> Definition:
    children: list[Node] = [None, *node.children] if node.data == "schema" else node.children
    keyword, name, parents, *blocks = children
    kind = keyword.lower() if node.data == "unsupported" else str(node.data)
    names = tuple(map(str, parents.children))
    definition = Definition(kind, str(name), names, source.place(name), package, general=bool(keyword))
    for block in filter(None, blocks):
        pole, items = (None, block) if block.data == "items" else block.children
        if pole:
            definition.poles[str(block.data)] = Member(str(block.data), str(pole), source.place(pole))
        for item in items.children:
            _add_item(definition, item, source.place(item))
    return definition


def _add_item(definition: Definition, item: Node, place: Place) -> None:
    if item.data == "evokes":
        evoked, alias = map(str, item.children)
        definition.evoked.append(Member(alias, evoked, place))
    elif item.data == "role":
        modifier, name, filler, chances = item.children
        numbers = tuple(map(float, chances.children)) if chances else ()
        definition.members.append(
            Member(str(name), filler and str(filler), place, (modifier or "").lower(), numbers)
        )
    else:
        ignore, left, operator, right = item.children
        definition.statements.append(
            Statement(chain(str(left)), operator.type, str(right), place, bool(ignore))
        )
