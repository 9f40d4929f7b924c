"""Scenes as people write them: one thing a line, or with semicolons between.

>>> scene = read_scene("child = Child; Throw(thrower: child, throwee: Ball(color: Red))")
>>> scene.concepts
('Child', 'Throw', 'Ball', 'Red')
"""

import unicodedata
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedInput

from grammar.errors import NOWHERE, BlickError, Place, did_you_mean
from grammar.model.graph import Edge, Graph, checked
from grammar.notation.cxg import quoting
from grammar.notation.cxg.parsing import SYNTAX_FOLDER
from grammar.notation.penman import check_text, read_graph

_SYNTAX = r"""
start: _END* (thing _END+)* thing?
?thing: named | NAME roles -> instance
named: NAME "=" instance
instance: NAME roles?
roles: "(" (role ("," role)* ","?)? ")"
role: NAME ":" (instance | named | CONSTANT)
_END.2: /[;\n]/
CONSTANT: STRING | SYMBOL | NUMBER | SIGN
%import syntax (NAME, STRING, SYMBOL, NUMBER, SIGN)
%ignore /\s/
%ignore /#.*/
"""
_SHAPE = "A scene is PENMAN, or lines such as `child = Child` and `Throw(thrower: child)`."


@cache
def _parser() -> Lark:
    return Lark(_SYNTAX, parser="lalr", import_paths=[str(SYNTAX_FOLDER)])


def read_scene(text: str, place: Place = NOWHERE) -> Graph:
    """A scene in either notation. PENMAN starts with a bracket."""
    check_text(text, place)
    text = unicodedata.normalize("NFC", text)
    lines = text.split("\n")
    first = next((line.strip() for line in lines if line.strip() and not line.lstrip().startswith("#")), "(")
    if first.startswith("("):
        return read_graph(text, place)

    def at(line: int | None, column: int | None) -> Place:
        line = max(line or 1, 1)
        return Place(place.file, max(place.line, 1) + line - 1, max(column or 1, 1), lines[line - 1])

    try:
        tree: Any = _parser().parse(text)
    except UnexpectedInput as error:
        raise BlickError(f"this is not a scene. {_SHAPE}", at(error.line, error.column)) from None

    # A bare name refers to the thing of that name. Every other instance is a new thing.
    names: dict[str, Any] = {}
    for named in tree.find_data("named"):
        token, instance = named.children
        if names.setdefault(quoting.unquote(str(token)), instance) is not instance:
            raise BlickError(f"two things are called {token}.", at(token.line, token.column))
    name_of = {id(instance): name for name, instance in names.items()}

    def thing(item: Any) -> Any:
        if item.data == "named":
            return item.children[1]
        word = item.children[0]
        if len(item.children) > 1 or id(item) in name_of:
            return item
        if word not in names and word.islower() and (hint := did_you_mean(word, names, cutoff=0.75)):
            cause = f"nothing is called {word}.{hint} For a new thing, write {word}()."
            raise BlickError(cause, at(word.line, word.column))
        return names.get(quoting.unquote(str(word)), item)

    things = [
        item for item in tree.iter_subtrees_topdown() if item.data == "instance" and thing(item) is item
    ]
    numbers = {id(item): number for number, item in enumerate(things)}
    edges = [
        Edge(
            numbers[id(item)],
            quoting.unquote(str(role)),
            quoting.read_constant(str(filler)).text
            if isinstance(filler, Token)
            else numbers[id(thing(filler))],
        )
        for item in things
        for roles in item.children[1:]
        for role, filler in (binding.children for binding in roles.children)
    ]
    concepts = tuple(quoting.unquote(str(item.children[0])) for item in things)
    called = tuple(name_of.get(id(item), "") for item in things)
    return checked(Graph(concepts, tuple(dict.fromkeys(edges)), called), place)
