"""The language server: one function for each thing that an editor says or asks."""

import asyncio
import gc
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from blick.editor import completion, hovers, renaming, symbols
from blick.editor.checks import OPENING, BackgroundCheck
from blick.editor.documents import Occurrence
from blick.editor.messages import Json, Page, diagnostics
from blick.editor.project import Project
from blick.editor.styles import TOKEN_TYPES
from blick.hearing import Tagger, as_categories
from grammar.errors import BlickError
from grammar.notation.cxg.parsing import parser

_MOST_OFFERED = 2000  # with more, the editor asks again as the word grows
# Each check leaves a grammar behind, and a full garbage collection stops every thread. It waits for a rest.
_REST, _SELDOM = 5, 2000  # seconds; and smaller collections, after which there is one in any case


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls would count lines in a change at U+2028 too, and editors do not.
        super().__init__("blick", version("blick"), types.TextDocumentSyncKind.Full)
        self.project = Project()
        self.categories: Tagger = None
        self.checks: dict[Path, BackgroundCheck] = {}  # by root
        self.uris: dict[Path, str] = {}  # as the editor spells them
        self._marked: set[Path] = set()
        self._collection: asyncio.TimerHandle | None = None

    def path(self, uri: str) -> Path:
        return Path(self.workspace.get_text_document(uri).path).resolve()

    def uri(self, path: Path) -> str:
        return self.uris.get(path) or path.as_uri()

    def page(self, path: Path) -> Page:
        return Page(self.project.document(path), self.workspace.position_codec)

    def cursor(self, params: "_AtCursor") -> tuple[Page, int, int]:
        page = self.page(self.path(params.text_document.uri))
        return page, *page.cursor(params.position)

    def occurrence(self, params: "_AtCursor") -> Occurrence | None:
        page, line, column = self.cursor(params)
        return page.document.occurrence_at(line, column)

    def symbols(self, path: Path) -> symbols.Symbols:
        return symbols.Symbols(self.project.grammar_of(path))

    def location(self, occurrence: Occurrence) -> types.Location:
        page = Page(occurrence.document, self.workspace.position_codec)
        return types.Location(self.uri(occurrence.document.path), page.range_of(occurrence))

    def look_around(self) -> None:
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri]
        self.project.look_around(Path(path) for uri in uris if uri and (path := to_fs_path(uri)))

    def check(self) -> None:
        """Bring the check of each open file's grammar up to date."""
        if self._collection:
            self._collection.cancel()
        self._collection = asyncio.get_running_loop().call_later(_REST, gc.collect)
        roots = set(map(self.project.root, self.project.buffers))
        if closed := self.checks.keys() - roots:
            for root in closed:
                self.checks.pop(root).stop()
            self._publish()
        for root in roots:
            if root not in self.checks:
                self.checks[root] = BackgroundCheck(root, self.categories, self._publish, self._log)
            self.checks[root].update(list(map(self.project.document, self.project.files(root))))

    def _publish(self) -> None:
        found: dict[Path, dict[str, types.Diagnostic]] = {path: {} for path in self.project.buffers}
        for check in self.checks.values():
            for path, diagnostic in diagnostics(check, self.project, self.workspace.position_codec):
                found.setdefault(path, {})[repr(diagnostic)] = diagnostic  # two grammars may share a file
        for path in self._marked | found.keys():
            marks = list(found.get(path, {}).values())
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(self.uri(path), marks))
        self._marked = set(found)

    def _log(self, message: str) -> None:
        self.window_log_message(types.LogMessageParams(types.MessageType.Info, message))


_AtCursor = (
    types.HoverParams
    | types.CompletionParams
    | types.DefinitionParams
    | types.ReferenceParams
    | types.PrepareRenameParams
    | types.RenameParams
)
server = Server()


def serve(categories: Tagger = None) -> None:
    server.categories = as_categories(categories)
    parser()  # now, while the editor itself is starting
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _SELDOM)
    server.start_io()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params: types.DidOpenTextDocumentParams) -> None:
    path = server.path(params.text_document.uri)
    server.uris[path] = params.text_document.uri
    server.project.buffers[path] = params.text_document.text
    server.look_around()
    server.check()
    # So that the first question finds the names indexed.
    index = server.symbols(path).named
    asyncio.get_running_loop().call_later(OPENING, server.thread_pool.submit, index, "")


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.project.buffers[server.path(uri)] = server.workspace.get_text_document(uri).source
    server.check()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.project.buffers.pop(server.path(params.text_document.uri), None)
    server.check()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(params: types.DidSaveTextDocumentParams) -> None:
    server.check()  # an import may have been waiting for this file


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    if any(change.type != types.FileChangeType.Changed for change in params.changes):
        server.look_around()
    server.check()


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    page, line, column = server.cursor(params)
    path = page.document.path
    server.check()  # an imported file may have changed on disk
    check = server.checks.get(server.project.root(path))
    if not check:
        return None
    if at := page.document.occurrence_at(line, column):
        text = await hovers.about_name(at, server.symbols(path), check)
    else:
        text = await hovers.about_example(page.document, line, column, check)
    return (
        types.Hover(types.MarkupContent(types.MarkupKind.Markdown, hovers.as_markdown(text)))
        if text
        else None
    )


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=list(".@/")))
def complete(params: types.CompletionParams) -> Json:
    page, line, column = server.cursor(params)
    typed = page.document.lines[line][:column]
    start = completion.word_start(typed)
    offers = completion.offers(server.symbols(page.document.path), page.document, line, start)
    is_partial = len(offers) > _MOST_OFFERED
    if is_partial:
        begun = typed[start:].strip("`").casefold()
        offers = [each for each in offers if each.text.strip("`").casefold().startswith(begun)]
    return {"isIncomplete": is_partial, "items": page.items(offers[:_MOST_OFFERED], line, start, column)}


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location]:
    page, line, column = server.cursor(params)
    path = page.document.path
    if imported := server.project.imports(path).get(line):
        return [types.Location(server.uri(imported), server.page(imported).range(0, 0, 0))]
    at = page.document.occurrence_at(line, column)
    return list(map(server.location, server.symbols(path).definitions(at.mention))) if at else []


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(params: types.ReferenceParams) -> list[types.Location]:
    at = server.occurrence(params)
    if not at:
        return []
    names, found = symbols.references(server.project, at.document.path, at.mention)
    wanted = (each for each in found if params.context.include_declaration or not names.defines(each.mention))
    return list(map(server.location, wanted))


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
    at = server.occurrence(params)
    return types.PrepareRenamePlaceholder(server.location(at).range, at.mention.name) if at else None


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (at := server.occurrence(params)):
        return None
    server.look_around()  # a new grammar may import this one
    try:
        renamed = renaming.rename(server.project, at, params.new_name)
    except BlickError as error:
        raise JsonRpcException(f"Cannot rename: {error}", types.LSPErrorCodes.RequestFailed) from None
    changes = defaultdict(list)
    for occurrence, text in renamed:
        location = server.location(occurrence)
        changes[location.uri].append(types.TextEdit(location.range, text))
    return types.WorkspaceEdit(dict(changes))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: types.DocumentSymbolParams) -> list[Json]:
    return server.page(server.path(params.text_document.uri)).outline()


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(TOKEN_TYPES, []))
def highlight(params: types.SemanticTokensParams) -> types.SemanticTokens:
    return server.page(server.path(params.text_document.uri)).tokens()
