"""Reading and writing grammars."""

from pathlib import Path

from grammar.collector import in_bulk
from grammar.cxg.reader import load_grammar, read_grammar
from grammar.cxg.writer import write_grammar
from grammar.ecg.reader import load_ecg
from grammar.files import PathLike, replacing
from grammar.model import Grammar


def load(path: PathLike) -> Grammar:
    """The grammar in a `.cxg` file, with all that it imports, or the ECG grammar of a `.prefs` file."""
    with in_bulk():
        return load_ecg(path) if Path(path).suffix.lower() == ".prefs" else load_grammar(path)


def loads(text: str) -> Grammar:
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
