"""Most lines of a large grammar differ only in their names, strings and numbers.

The parser reads one line of each pattern. Its tree is then a stencil for the others, which is several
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


class Subtree(Tree[Token]):
    """A tree that equals only itself, so that what is read from it is quick to look up again."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__


class Stencils:
    def __init__(self, parse: Callable[[str], list[Any]], keywords: Container[str]) -> None:
        self._parse = parse
        self._keywords = keywords
        self._known: dict[Hashable, _Stencil] = {}

    def trees(self, line: str) -> list[Any]:
        """What the parser would make of the line."""
        pieces, keywords = _BLANK.split(line), self._keywords
        kinds = [each if each in keywords else _KINDS.get(each[0], "NAME") for each in pieces[1::2]]
        pattern = (*pieces[::2], *kinds)
        stencil = self._known.get(pattern)
        if stencil and stencil.is_sound:
            return _grown(stencil.plan, pieces, _columns(pieces))
        trees = self._parse(line)
        self._known[pattern] = stencil or _Stencil(trees, pieces, kinds)
        return trees


class _Stencil:
    def __init__(self, trees: list[Any], pieces: list[str], kinds: list[str]) -> None:
        """Every second piece is a blank to fill in, whose kind is in capitals, or else a keyword."""
        self._trees, self._pieces, self._kinds, self._columns = trees, pieces, kinds, _columns(pieces)

    @cached_property
    def is_sound(self) -> bool:
        """Whether the parser took each blank for one token, and not for part of a comment or a graph."""
        tokens = {
            (each.column, each.type, each.value) for tree in self._trees for each in tree.scan_values(bool)
        }
        blanks = zip(self._columns[1::2], self._kinds, self._pieces[1::2], strict=False)
        return all((column, kind, text) in tokens for column, kind, text in blanks if kind.isupper())

    @cached_property
    def plan(self) -> list[Any]:
        return list(map(self._planned, self._trees))

    def _planned(self, node: Any) -> Any:
        if isinstance(node, Token):
            piece = bisect(self._columns, node.column or 0) - 1
            text = None if node == self._pieces[piece] else node.value
            return _Leaf(node.type, text, piece, (node.column or 0) - self._columns[piece], node.line)
        if node and node.children:
            return _Fork(node.data, list(map(self._planned, node.children)))
        return node


class _Leaf(NamedTuple):
    kind: str
    text: str | None  # None if it is the whole of its piece
    piece: int
    offset: int  # in the piece
    line: int | None


class _Fork(NamedTuple):
    kind: str
    below: list[Any]


def _columns(pieces: list[str]) -> list[int]:
    return list(accumulate(map(len, pieces), initial=1))


def _grown(plan: list[Any], pieces: list[str], columns: list[int]) -> list[Any]:
    nodes = plan.copy()
    for place, node in enumerate(plan):
        if type(node) is _Leaf:
            kind, text, piece, offset, line = node
            nodes[place] = Token(kind, text or pieces[piece], None, line, columns[piece] + offset)
        elif type(node) is _Fork:
            nodes[place] = Subtree(node.kind, _grown(node.below, pieces, columns))
    return nodes
