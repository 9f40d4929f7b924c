"""One real `blick lsp` serves every test here, through pygls's client."""

import asyncio
import re
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter
from pygls.uris import to_fs_path

PETS = """\
concept Animate, Event
concept Dog, Cat < Animate
feature number: singular | plural
feature case: nominative | accusative
frame Bark < Event
  agent: Animate

abstract construction Noun class noun
  inflection
    singular "*": number <- singular
    plural "*s": number <- plural

word DOG "dog" < Noun means Dog
word CAT "cat" < Noun means Cat
word BARKS "barks" means Bark
  agreement
    number <- singular

abstract construction Predication
  constituents
    subject: Noun  # who does it
    verb: BARKS
  meaning
    verb.agent <-> subject
  designates verb

construction CLAUSE < Predication
  example "cat barks"
  form
    subject before verb
  agreement
    [AGREEMENT] subject.number <-> verb.number

example "dog barks" means (b / Bark :agent (d / Dog))
reject "dogs barks" breaks AGREEMENT
"""
PATIENCE = 60  # seconds, after which a test fails instead of hanging
CONVERTER = default_converter()
LINE_END = re.compile(r"\r\n?|\n")


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Editor:
    """A place is a piece of the file's text, with `^` where the cursor is."""

    def __init__(self, client, runner, folder):
        self.client, self.run, self.folder = client, runner.run, folder
        self.texts = {}

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name(self, uri):
        return Path(to_fs_path(uri)).relative_to(self.folder).as_posix()

    def save(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_text("utf-8-sig")

    def open(self, name, text):
        self.texts[name] = text
        self._tell(
            self.client.text_document_did_open,
            types.DidOpenTextDocumentParams(types.TextDocumentItem(self.uri(name), "cxg", 0, text)),
        )

    def change(self, name, text):
        self.texts[name] = text
        document = types.VersionedTextDocumentIdentifier(1, self.uri(name))
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self._tell(self.client.text_document_did_change, types.DidChangeTextDocumentParams(document, changes))

    def close(self, name):
        del self.texts[name]
        self._tell(
            self.client.text_document_did_close, types.DidCloseTextDocumentParams(self._document(name))
        )

    def _tell(self, notify, params):
        async def tell():
            self.client.checked.clear()
            notify(params)

        self.run(tell())

    def wait(self):
        """Until a check has ended."""
        self.run(asyncio.wait_for(self.client.checked.wait(), PATIENCE))

    def marks(self, name):
        """The text that each diagnostic marks, with its message."""
        self.wait()
        found = self.client.marks.get(self.uri(name), ())
        return [(self.at(name, each.range), each.message) for each in found]

    def ask(self, method, name, place=None, **more):
        async def ask():
            typed = CONVERTER.structure(params, types.METHOD_TO_TYPES[f"textDocument/{method}"][2])
            answer = self.client.protocol.send_request_async(f"textDocument/{method}", typed)
            return await asyncio.wait_for(answer, PATIENCE)

        params = {"textDocument": {"uri": self.uri(name)}, **more}
        if place:
            text = self.text(name)
            lines = LINE_END.split(text[: text.index(place.replace("^", "")) + place.index("^")])
            params["position"] = {"line": len(lines) - 1, "character": units(lines[-1])}
        return self.run(ask())

    def hover(self, name, place):
        found = self.ask("hover", name, place)
        return found and found.contents.value

    def lines(self, locations):
        """The file and the whole line of each."""
        named = ((self.name(each.uri), each.range.start.line) for each in locations)
        return [f"{name}: {LINE_END.split(self.text(name))[line].strip()}" for name, line in named]

    def rename(self, name, place, new):
        """The new text of each file that changes."""
        texts = {}
        for uri, edits in self.ask("rename", name, place, newName=new).changes.items():
            text = self.text(self.name(uri))
            for (start, end), written in sorted(
                ((_offsets(text, each.range), each.new_text) for each in edits), reverse=True
            ):
                text = text[:start] + written + text[end:]
            texts[self.name(uri)] = text
        return texts

    def at(self, name, where):
        return self.text(name)[slice(*_offsets(self.text(name), where))]

    def _document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))


def _offsets(text, where):
    starts = [0, *(end.end() for end in LINE_END.finditer(text))]
    return tuple(
        starts[each.line]
        + len(text[starts[each.line] :].encode("utf-16-le")[: 2 * each.character].decode("utf-16-le"))
        for each in (where.start, where.end)
    )


@pytest.fixture(scope="module")
def connection():
    client = LanguageClient("test", "1")
    client.marks, client.checked = {}, asyncio.Event()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def marked(params):
        client.marks[params.uri] = params.diagnostics

    @client.feature(types.WINDOW_LOG_MESSAGE)
    def checked(params):
        client.checked.set()

    async def start():
        await client.start_io(sys.executable, "-m", "blick", "lsp")
        answer = await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        client.legend = answer.capabilities.semantic_tokens_provider.legend.token_types

    async def stop():
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()

    with asyncio.Runner() as runner:
        runner.run(start())
        yield client, runner
        runner.run(stop())


@pytest.fixture
def editor(connection, tmp_path):
    editor = Editor(*connection, tmp_path.resolve())
    yield editor
    for name in list(editor.texts):
        editor.close(name)
    editor.ask("documentSymbol", "none.cxg")  # whatever was still on its way has now arrived


@pytest.fixture(scope="session")
def pets():
    return PETS
