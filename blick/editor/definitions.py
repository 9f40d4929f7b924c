"""One definition as an editor sees it: its coloured stretches, and the names that it mentions.

It knows nothing of the rest of the file, so an edit leaves every other definition as it was.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from blick.editor.tokens import INDENT, NAME, Lexeme, lex, pattern
from blick.editor.uses import CONCEPTS, CONSTITUENTS, CONSTRUCTIONS, ROLES, VALUES, NameUse, is_name, uses
from grammar.notation import atoms
from grammar.notation.cxg.parsing import split_definitions
from grammar.notation.cxg.quoting import unquote
from grammar.notation.cxg.usage_lines import ROW

KEYWORD, OPERATOR, STRING, NUMBER, COMMENT = "keyword", "operator", "string", "number", "comment"
PENMAN, SYMBOL, ROWS = "PENMAN", "SYMBOL", "ROWS"  # terminals with names inside them
IMPORT = "import"
UNREAD = NameUse(())  # of a name at or after a mistake in its line

_ATOM, _QUOTED = atoms.SYMBOL.pattern, atoms.STRING.pattern
_IN_PENMAN = re.compile(
    rf"(?P<{STRING}>{_QUOTED})|(?<!\S)(?P<{COMMENT}>#.*)"
    rf"|\(\s*(?P<variable>{_ATOM})"
    rf"|/\s*(?P<{CONCEPTS}>{_ATOM}|{_QUOTED})"
    rf"|:(?P<{ROLES}>{_ATOM}?)(?:{atoms.INVERSE})?(?!{_ATOM})"
    rf"|~{_ATOM}|(?P<{VALUES}>{_ATOM})"
)


class Mention(NamedTuple):
    name: str
    use: NameUse
    terminal: str  # what it stands in, and so how a name is written there
    scope: str | None = None  # the construction whose constituents it can see; None for any


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count from 0, and lines from the definition's first."""

    line: int
    start: int
    end: int
    kind: str  # of name, or else of token
    mention: Mention | None = None


_Stretch = tuple[int, int, str | Mention]  # by offsets in the definition


class DefinitionText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.height = text.count("\n") + 1

    @cached_property
    def spans(self) -> list[Span]:
        starts = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
        spans = []
        for start, end, what in self._stretches():
            line = bisect(starts, start) - 1
            start, end = start - starts[line], end - starts[line]
            if isinstance(what, str):
                spans.append(Span(line, start, end, what))
            else:
                spans.append(Span(line, start, end, next(iter(what.use.kinds), ""), what))
        return spans

    @cached_property
    def mentions(self) -> list[tuple[Span, Mention]]:
        return [(span, span.mention) for span in self.spans if span.mention]

    @cached_property
    def defined(self) -> list[tuple[Span, Mention]]:
        """What it defines. The first is its own name, if it has one."""
        return [(span, mention) for span, mention in self.mentions if mention.use.defines]

    @cached_property
    def parents(self) -> list[str]:
        return [mention.name for _, mention in self.mentions if mention.use.field == "parents"]

    @cached_property
    def variables(self) -> set[str]:
        """Those of its PENMAN graph."""
        graphs = (each.text for each in self._lexemes if each.terminal == PENMAN)
        return {found["variable"] for text in graphs for found in _IN_PENMAN.finditer(text)} - {None}

    @cached_property
    def table(self) -> str:
        """The rows of its counts or cues."""
        return next((each.text for each in self._lexemes if each.terminal == ROWS), "")

    @cached_property
    def _lexemes(self) -> list[Lexeme]:
        return lex(self.text)

    def _stretches(self) -> Iterator[_Stretch]:
        lexemes = self._lexemes
        found = _uses_before_rows(lexemes) if self.table else uses(lexemes)
        owners = (number for number, use in sorted(found.items()) if use.kinds == (CONSTRUCTIONS,))
        owner = next((_name(lexemes[number].text) for number in owners), None)
        end = 0
        for number, lexeme in enumerate(lexemes):
            if lexeme.is_made_up or lexeme.terminal == INDENT:
                continue
            if lexeme.start > end + 1 or self.text[end : lexeme.start].strip():
                yield from self._passed_over(end, lexeme.start)
            end = lexeme.end
            if lexeme.terminal == NAME and lexemes[0].text == IMPORT:
                yield lexeme.start, end, STRING
            elif is_name(lexeme) and (number in found or not self.table):
                use = found.get(number, UNREAD)
                mention = Mention(_name(lexeme.text), use, NAME, owner if use.is_local else None)
                yield lexeme.start, end, mention
            elif lexeme.terminal == SYMBOL:  # the same constant as a feature's value of that name
                yield lexeme.start, end, Mention(_name(lexeme.text), NameUse((VALUES,)), SYMBOL)
            elif lexeme.terminal == PENMAN:
                yield from self._graph(lexeme)
            elif lexeme.terminal == ROWS:
                yield from _rows(lexeme)
            else:
                yield lexeme.start, end, _kind_of_token(lexeme.text)
        yield from self._passed_over(end, len(self.text))

    def _passed_over(self, start: int, end: int) -> Iterator[_Stretch]:
        """Comments, and whatever follows a mistake in its line."""
        anything = f"(?P<comment>#.*)|(?P<string>{pattern('STRING').pattern})|{pattern(NAME).pattern}"
        for found in re.compile(anything).finditer(self.text, start, end):
            yield *found.span(), found.lastgroup or Mention(_name(found[0]), UNREAD, NAME)

    def _graph(self, lexeme: Lexeme) -> Iterator[_Stretch]:
        for found in _IN_PENMAN.finditer(self.text, lexeme.start, lexeme.end):
            kind = found.lastgroup
            if kind in (STRING, COMMENT):
                yield *found.span(kind), kind
            elif kind in (CONCEPTS, ROLES) or (kind == VALUES and found[kind] not in self.variables):
                name = unicodedata.normalize("NFC", atoms.unquoted(found[kind]))
                yield *found.span(kind), Mention(name, NameUse((kind,)), PENMAN)


def coloured(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the kind of each token."""
    starts, first = [0, *accumulate(len(line) + 1 for line in text.split("\n"))], 0
    for definition in map(DefinitionText, split_definitions(text)):
        for span in definition.spans:
            yield starts[first + span.line] + span.start, starts[first + span.line] + span.end, span.kind
        first += definition.height


def _name(written: str) -> str:
    return unicodedata.normalize("NFC", unquote(written))


def _kind_of_token(text: str) -> str:
    if text[0] in '"“':
        return STRING
    return NUMBER if text[-1].isdigit() else KEYWORD if any(map(str.isalpha, text)) else OPERATOR


def _uses_before_rows(lexemes: list[Lexeme]) -> dict[int, NameUse]:
    """A table is one of a construction's constituent, or else its one name is a keyword."""
    names = [number for number, lexeme in enumerate(lexemes) if lexeme.terminal == NAME]
    title = [NameUse((CONSTRUCTIONS,)), NameUse((CONSTITUENTS,), is_local=True)]
    return dict(zip(names, title, strict=True)) if len(names) == len(title) else {}


def _rows(lexeme: Lexeme) -> Iterator[_Stretch]:
    """Rows of text stay plain: a learned grammar has too many cues to colour."""
    counted = NameUse((CONSTRUCTIONS,))
    for row in ROW.finditer(lexeme.text):
        if not row[1].startswith('"'):
            yield lexeme.start + row.start(), lexeme.start + row.end(1), Mention(_name(row[1]), counted, NAME)
