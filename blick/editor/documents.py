"""One file's definitions, and where they stand in the text that the editor has."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from blick.editor.definitions import DefinitionText, Mention, Span
from grammar.notation.cxg.parsing import split_definitions

_BOM = "\ufeff"


def as_read(text: str) -> str:
    """An editor's text as it would come from the saved file."""
    return text.removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")


class Document:
    """Lines and columns count from 0. Columns count letters after NFC, as the reader's do."""

    def __init__(self, path: Path, text: str | None, earlier: "Document | None" = None) -> None:
        self.path, self.text, self.is_readable = path, text or "", text is not None
        self.clean = unicodedata.normalize("NFC", as_read(self.text))
        known = {each.text: each for each in earlier.definitions} if earlier else {}
        texts = split_definitions(self.clean)
        self.definitions: list[DefinitionText] = [known.get(each) or DefinitionText(each) for each in texts]
        self.first_lines = [0, *accumulate(each.height for each in self.definitions)][:-1]

    @cached_property
    def lines(self) -> list[str]:
        return self.clean.split("\n")

    @cached_property
    def _written_lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.text)

    def placed(self) -> Iterator[tuple[int, DefinitionText]]:
        return zip(self.first_lines, self.definitions, strict=True)

    def definition_at(self, line: int) -> tuple[int, DefinitionText]:
        number = bisect(self.first_lines, line) - 1
        return self.first_lines[number], self.definitions[number]

    def spans_at(self, line: int, column: int) -> list[Span]:
        """The one that holds the column, and then the one that ends there."""
        first, definition = self.definition_at(line)
        on_line = (span for span in reversed(definition.spans) if first + span.line == line)
        return [span for span in on_line if span.start <= column <= span.end]

    def occurrence_at(self, line: int, column: int) -> "Occurrence | None":
        first, definition = self.definition_at(line)
        named = ((span, span.mention) for span in self.spans_at(line, column) if span.mention)
        return next((Occurrence(self, first, definition, *each) for each in named), None)

    def written_before(self, line: int, column: int) -> str:
        """The editor's own text up to a column. It may have accents apart, or a byte order mark."""
        written = self._written_lines[line]
        if written == self.lines[line]:
            return written[:column]
        ends = range(1, len(written) + 1)
        return written[: bisect(ends, column, key=lambda end: self.column_after(written[:end]))]

    def written_line(self, line: int) -> str:
        return self._written_lines[line]

    @staticmethod
    def column_after(written: str) -> int:
        return len(unicodedata.normalize("NFC", written.removeprefix(_BOM)))


class Occurrence(NamedTuple):
    """A mention in its place."""

    document: Document
    first_line: int
    definition: DefinitionText
    span: Span
    mention: Mention

    @property
    def line(self) -> int:
        return self.first_line + self.span.line

    @property
    def where(self) -> str:
        return f"{self.document.path.name}:{self.line + 1}"
