"""Reading and writing grammars."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grammar.cxg.reader import load_grammar, read_grammar
from grammar.cxg.writer import write_grammar
from grammar.ecg.reader import load_ecg
from grammar.files import PathLike, replacing
from grammar.model import Grammar


def load(path: PathLike) -> Grammar:
    """The grammar in a `.cxg` file, with all that it imports, or the ECG grammar of a `.prefs` file."""
    with collector_paused():
        return load_ecg(path) if Path(path).suffix.lower() == ".prefs" else load_grammar(path)


def loads(text: str) -> Grammar:
    with collector_paused():
        return read_grammar(text)


def dumps(grammar: Grammar) -> str:
    """Text that reads back as an equal grammar. It holds what was imported, and no comments."""
    return write_grammar(grammar)


def save(grammar: Grammar, path: PathLike) -> None:
    """Write the grammar. If that fails, a file already there is left whole."""
    with replacing(path) as scratch:
        scratch.write_text(dumps(grammar), encoding="utf-8")


def as_grammar(grammar: Grammar | PathLike) -> Grammar:
    return grammar if isinstance(grammar, Grammar) else load(grammar)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Looking for garbage among millions of live objects is two fifths of loading a large grammar."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
