"""Most definitions of a large grammar differ only in their names, strings and numbers.

The parser reads one definition of each pattern. Its tree is then a stencil for the others, which is several
times quicker than parsing them, and leaves syntax.lark the only statement of the syntax.
"""

import re
from bisect import bisect
from collections.abc import Callable, Container, Hashable
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from lark import Token, Tree

_BLANK = re.compile(r'("[^"\\\n]*"|[^\W\d][\w-]*|[0-9]+)')
_KINDS = {'"': "STRING", **dict.fromkeys("0123456789", "NUMBER")}  # by first letter; any other is a NAME
_LONGEST = 2000  # letters. A longer definition is a table, and has no like.


class Stencils:
    def __init__(self, parse: Callable[[str], Tree[Token]], keywords: Container[str]) -> None:
        self._parse = parse
        self._keywords = keywords
        self._known: dict[Hashable, _Stencil] = {}

    def trees(self, definition: str, lines_above: int) -> list[Any]:
        """What the parser would make of the definition, in its place in the file."""
        pieces = _BLANK.split(definition) if len(definition) < _LONGEST else [definition]
        kinds = [each if each in self._keywords else _KINDS.get(each[0], "NAME") for each in pieces[1::2]]
        pattern = (*pieces[::2], *kinds)
        stencil = self._known.get(pattern)
        if stencil and stencil.is_sound:
            return stencil.filled(definition, pieces, lines_above)
        tree = self._parse(definition)
        for token in _tokens(tree):
            token.line += lines_above
        self._known[pattern] = stencil or _Stencil(tree, pieces, kinds, lines_above)
        return tree.children


class _Stencil:
    def __init__(self, tree: Tree[Token], pieces: list[str], kinds: list[str], lines_above: int) -> None:
        """Every second piece is a blank to fill in, whose kind is in capitals, or else a keyword."""
        self._tree, self._pieces, self._kinds, self._lines_above = tree, pieces, kinds, lines_above
        self._starts = [0, *accumulate(map(len, pieces))]

    @cached_property
    def is_sound(self) -> bool:
        """Whether the parser took each blank for one token, and not for part of a comment or a graph."""
        tokens = {(token.start_pos, token.type, str(token)) for token in _tokens(self._tree)}
        blanks = zip(self._starts[1::2], self._kinds, self._pieces[1::2], strict=False)
        return all((start, kind, text) in tokens for start, kind, text in blanks if kind.isupper())

    @cached_property
    def _plan(self) -> list[Any]:
        return [self._planned(node) for node in self._tree.children]

    def _planned(self, node: Any) -> Any:
        if isinstance(node, Token):
            piece = bisect(self._starts, node.start_pos or 0) - 1
            text = None if node == self._pieces[piece] else node.value
            line, offset = (node.line or 0) - self._lines_above, (node.start_pos or 0) - self._starts[piece]
            return _Leaf(node.type, text, piece, offset, line)
        if node and node.children:
            return _Branch(node.data, [self._planned(child) for child in node.children])
        return node

    def filled(self, definition: str, pieces: list[str], lines_above: int) -> list[Any]:
        return _grown(self._plan, definition, pieces, [0, *accumulate(map(len, pieces))], lines_above)


class _Leaf(NamedTuple):
    kind: str
    text: str | None  # None if it is the whole of its piece
    piece: int
    offset: int  # in the piece
    line: int  # in the definition


class _Branch(NamedTuple):
    kind: str
    below: list[Any]


def _grown(plan: list[Any], definition: str, pieces: list[str], starts: list[int], above: int) -> list[Any]:
    nodes = plan.copy()
    for place, node in enumerate(plan):
        if type(node) is _Leaf:
            kind, text, piece, offset, line = node
            start = starts[piece] + offset
            column = start - definition.rfind("\n", 0, start)
            nodes[place] = Token(kind, text or pieces[piece], start, above + line, column)
        elif type(node) is _Branch:
            nodes[place] = Tree(node.kind, _grown(node.below, definition, pieces, starts, above))
    return nodes


def _tokens(tree: Tree[Token]) -> list[Any]:
    return list(tree.scan_values(bool))
