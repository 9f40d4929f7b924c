"""blick's places and findings as the protocol writes them."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from blick.editor.checks import BackgroundCheck
from blick.editor.completion import Offer
from blick.editor.definitions import COMMENT, STRING, DefinitionText, Span
from blick.editor.documents import Document, Occurrence
from blick.editor.project import Project
from blick.editor.styles import TOKEN_TYPES, style
from grammar.errors import BlickError, Place

Json = dict[str, object]  # for answers as long as a lexicon, where lsprotocol's classes are too slow
_ERROR, _WARNING = types.DiagnosticSeverity.Error, types.DiagnosticSeverity.Warning


class Page:
    """A document in the client's units, which are usually those of UTF-16."""

    def __init__(self, document: Document, codec: PositionCodec) -> None:
        self.document, self._codec = document, codec

    def cursor(self, position: types.Position) -> tuple[int, int]:
        line = min(position.line, len(self.document.lines) - 1)
        written = self.document.written_line(line)
        within = types.Position(0, min(position.character, self._codec.client_num_units(written)))
        letters = self._codec.position_from_client_units([written], within).character
        return line, self.document.column_after(written[:letters])

    def range(self, line: int, start: int, end: int) -> types.Range:
        return types.Range(*(types.Position(line, self._units(line, column)) for column in (start, end)))

    def range_of(self, occurrence: Occurrence) -> types.Range:
        return self.range(occurrence.line, occurrence.span.start, occurrence.span.end)

    def tokens(self) -> types.SemanticTokens:
        """Five numbers for each, whose line and start count from the one before."""
        numbers = {token: number for number, token in enumerate(TOKEN_TYPES)}
        data, last_line, last_start = list[int](), 0, 0
        for first, definition in self.document.placed():
            for span in definition.spans:
                line = first + span.line
                start, end = self._units(line, span.start), self._units(line, span.end)
                step = start - last_start if line == last_line else start
                data += (line - last_line, step, end - start, numbers[style(span.kind).token], 0)
                last_line, last_start = line, start
        return types.SemanticTokens(data)

    def outline(self) -> list[Json]:
        return [each for placed in self.document.placed() for each in self._entries(*placed)]

    def items(self, offers: list[Offer], line: int, start: int, end: int) -> list[Json]:
        """Completions, each of which replaces that stretch."""
        where = {"start": self._point(line, start), "end": self._point(line, end)}
        return [
            {
                "label": text,
                "kind": types.CompletionItemKind[style(kind).icon],
                "textEdit": {"range": where, "newText": text},
            }
            for text, kind in offers
        ]

    def diagnostic(self, error: BlickError, severity: types.DiagnosticSeverity) -> types.Diagnostic:
        """It marks the token that `check` puts its caret under, or else the rest of the line."""
        line = min(max(error.place.line, 1), len(self.document.lines)) - 1
        length = len(self.document.lines[line])
        start = min(max(error.place.column - 1, 0), max(length - 1, 0))
        ends = [span.end for span in self.document.spans_at(line, start) if span.end > start]
        where = self.range(line, start, ends[0] if ends and error.place.column else length)
        return types.Diagnostic(where, error.cause.removeprefix("warning: "), severity, source="blick")

    def _entries(self, first: int, definition: DefinitionText) -> Iterator[Json]:
        """One for each name of the definition's own kind, with the others below it."""
        if not definition.defined:
            return
        title = definition.defined[0][0]
        names = [(span, mention.name) for span, mention in definition.defined if span.kind == title.kind]
        parts = [(span, mention.name) for span, mention in definition.defined if span.kind != title.kind]
        if names[1:]:
            yield from (self._entry(first, *each) for each in names)
            return
        last = next(span for span in reversed(definition.spans) if span.kind != COMMENT)
        forms = (span for span in definition.spans if span.kind == STRING and not span.line)
        yield self._entry(first, *names[0]) | {
            "range": {"start": self._point(first, 0), "end": self._point(first + last.line, last.end)},
            "detail": " ".join(self.document.lines[first][span.start : span.end] for span in forms),
            "children": [self._entry(first, *part) for part in parts],
        }

    def _entry(self, first: int, span: Span, name: str) -> Json:
        line = first + span.line
        where = {"start": self._point(line, span.start), "end": self._point(line, span.end)}
        label = name if name.strip() else repr(name)  # the protocol forbids a blank one
        kind = types.SymbolKind[style(span.kind).icon]
        return {"name": label, "kind": kind, "range": where, "selectionRange": where}

    def _point(self, line: int, column: int) -> Json:
        return {"line": line, "character": self._units(line, column)}

    def _units(self, line: int, column: int) -> int:
        if self.document.written_line(line).isascii():
            return column
        return int(self._codec.client_num_units(self.document.written_before(line, column)))


def diagnostics(
    check: BackgroundCheck, project: Project, codec: PositionCodec
) -> Iterator[tuple[Path, types.Diagnostic]]:
    def file_of(error: BlickError) -> Path:
        return Path(error.place.file).resolve() if error.place.file else check.root

    found = [(each, _ERROR) for each in (*check.errors, *check.failures)]
    for error, severity in found + [(each, _WARNING) for each in check.warnings]:
        yield file_of(error), Page(project.document(file_of(error)), codec).diagnostic(error, severity)
    # An error in a file that is out of sight stops the examples of this one, so its import is marked too.
    for path in project.files(check.root) if check.errors else ():
        for line, target in project.imports(path).items():
            below = set(project.files(target)) - {path}
            if first := next((each for each in check.errors if file_of(each) in below), None):
                error = BlickError(f"{first.place}: {first.cause}", Place(str(path), line + 1))
                yield path, Page(project.document(path), codec).diagnostic(error, _ERROR)
