"""The files that the editor has open, those around them, and which imports which."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from blick.editor.definitions import IMPORT
from blick.editor.documents import Document, as_read
from grammar.errors import BlickError
from grammar.files.access import read_text
from grammar.notation.cxg.reader import read_unchecked

_IMPORT = re.compile(rf"\n({IMPORT}\b.*)")


class Project:
    """Every path here is resolved, so that a file has one name however it was reached."""

    def __init__(self) -> None:
        self.buffers: dict[Path, str] = {}
        self._nearby: set[Path] = set()
        self._documents: dict[Path, tuple[object, Document]] = {}
        self._import_lines: dict[Path, tuple[object, list[tuple[int, str]]]] = {}
        self._imported: dict[tuple[Path, str], Path] = {}

    def look_around(self, folders: Iterable[Path]) -> None:
        """Find the grammars that might import an open file: beside it, just above it, or in the folders."""
        beside = {folder for path in self.buffers for folder in (path.parent, path.parent.parent)}
        found = [path for folder in beside for path in folder.glob("*.cxg")]
        for folder, below, names in (each for top in folders for each in os.walk(top)):
            below[:] = [name for name in below if not name.startswith(".")]
            found += (Path(folder, name) for name in names if name.endswith(".cxg"))
        self._nearby = {path.resolve() for path in found if os.path.isfile(path)}
        self._imported.clear()  # a new file may take the place of a shipped grammar

    def document(self, path: Path) -> Document:
        version, (known, document) = self._version(path), self._documents.get(path, (None, None))
        if document is None or version != known:
            document = Document(path, self._text(path), document)
            self._documents[path] = version, document
        return document

    def imports(self, path: Path) -> dict[int, Path]:
        """By line, the files that it imports itself."""
        version = self._version(path)
        if path not in self._import_lines or self._import_lines[path][0] != version:
            text = "\n" + as_read(self._text(path) or "")
            lines = [(text.count("\n", 0, found.start()), found[1]) for found in _IMPORT.finditer(text)]
            self._import_lines[path] = version, lines
        targets = {number: self._target(path, line) for number, line in self._import_lines[path][1]}
        return {number: target for number, target in targets.items() if target}

    def files(self, root: Path) -> list[Path]:
        """The file and all that it imports, directly or not."""
        found = [root]
        for path in found:
            found += (each for each in self.imports(path).values() if each not in found)
        return found

    def importers(self, paths: Iterable[Path]) -> set[Path]:
        """The files and all that import one of them, directly or not."""
        imported = {path: set(self.imports(path).values()) for path in {*self._nearby, *self.buffers}}
        for path in {path for each in set().union(*imported.values()) for path in self.files(each)}:
            imported.setdefault(path, set(self.imports(path).values()))
        found = set(paths)
        while more := {path for path, targets in imported.items() if targets & found} - found:
            found |= more
        return found

    def root(self, path: Path) -> Path:
        """The grammar that a file is a part of, since alone it may lack what its importer defines."""
        files = {each: set(self.files(each)) for each in self.importers([path])}
        whole = [each for each in files if not any(files[each] < other for other in files.values())]
        return min(whole, key=lambda each: (each not in self.buffers, each))

    def grammar_of(self, path: Path) -> list[Document]:
        return list(map(self.document, self.files(self.root(path))))

    def _target(self, path: Path, line: str) -> Path | None:
        """The reader knows where an import leads."""

        def note(target: Path) -> str:
            self._imported[path, line] = target.resolve()
            return ""

        if (path, line) not in self._imported or not self._imported[path, line].exists():
            self._imported.pop((path, line), None)
            with suppress(BlickError):
                read_unchecked(line, str(path), note)
        return self._imported.get((path, line))

    def _version(self, path: Path) -> object:
        if path in self.buffers:
            return self.buffers[path]
        with suppress(OSError):
            status = path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _text(self, path: Path) -> str | None:
        """The check reports a file that cannot be read."""
        with suppress(BlickError):
            return self.buffers[path] if path in self.buffers else read_text(path)
        return None
