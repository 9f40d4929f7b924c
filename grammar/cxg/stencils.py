"""Most definitions of a large grammar differ only in their names, strings and numbers.

The parser reads one definition of each pattern. Its tree is then a stencil for the others, which is several
times quicker than parsing them, and leaves syntax.lark the only statement of the syntax.
"""

import re
from bisect import bisect
from collections.abc import Callable, Container, Hashable
from functools import cached_property
from itertools import accumulate
from typing import Any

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
    def _homes(self) -> dict[int, tuple[int, int, bool]]:
        """By where each token starts: its piece, its offset in that, and whether it is the whole piece."""
        homes = {}
        for token in _tokens(self._tree):
            piece = bisect(self._starts, token.start_pos) - 1
            homes[token.start_pos] = (
                piece,
                token.start_pos - self._starts[piece],
                token == self._pieces[piece],
            )
        return homes

    def filled(self, definition: str, pieces: list[str], lines_above: int) -> list[Any]:
        starts, homes = [0, *accumulate(map(len, pieces))], self._homes
        return _copies(
            self._tree.children, (definition, pieces, starts, homes, lines_above - self._lines_above)
        )


def _copies(nodes: list[Any], filling: tuple[str, list[str], list[int], Any, int]) -> list[Any]:
    definition, pieces, starts, homes, lines_further = filling
    copies = []
    for node in nodes:
        if type(node) is Token:
            piece, offset, is_whole = homes[node.start_pos]
            start = starts[piece] + offset
            column = start - definition.rfind("\n", 0, start)
            text = pieces[piece] if is_whole else node.value
            node = Token(node.type, text, start, (node.line or 0) + lines_further, column)
        elif node and node.children:
            node = Tree(node.data, _copies(node.children, filling))
        copies.append(node)
    return copies


def _tokens(tree: Tree[Token]) -> list[Any]:
    return list(tree.scan_values(bool))
