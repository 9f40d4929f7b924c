"""Reading and writing grammars."""

from collections.abc import Iterable
from pathlib import Path

from grammar.compiling.collector import in_bulk
from grammar.files.access import PathLike, is_same_file
from grammar.files.checksums import NOTICE, signed
from grammar.files.output_kinds import GRAMMAR
from grammar.files.outputs import Output
from grammar.model.definitions import Grammar
from grammar.notation.cxg.reader import load_grammar, read_grammar
from grammar.notation.cxg.writer import write_grammar


def load(path: PathLike) -> Grammar:
    """The grammar in a `.cxg` file, with all that it imports, or the ECG grammar of a `.prefs` file."""
    if Path(path).suffix.lower() != ".prefs":
        return load_grammar(path)
    from grammar.notation.ecg.reader import load_ecg  # most runs need not wait for this

    with in_bulk():
        return load_ecg(path)


def loads(text: str) -> Grammar:
    return read_grammar(text)


def dumps(grammar: Grammar) -> str:
    """Text that reads back as an equal grammar. It holds what was imported, and none of the comments."""
    return signed(f"{write_grammar(grammar)}\n# {NOTICE}\n", GRAMMAR.name)


def save(grammar: Grammar, path: PathLike, *, overwrite: bool = False) -> None:
    """Write the grammar. Without `overwrite`, it replaces only an unedited grammar that blick wrote."""
    grammar_output(path, grammar, overwrite=overwrite).write(dumps(grammar))


def grammar_output(
    path: PathLike,
    start: Grammar | None,
    start_file: PathLike | None = None,
    inputs: Iterable[PathLike | None] = (),
    overwrite: bool | None = False,
) -> Output:
    """For a grammar that holds all of `start`. It may replace that, but none of its imports."""
    files = files_of(start) if start else set()
    is_alone = len(files) == 1 and (start_file is None or is_same_file(start_file, *files))
    return Output(path, GRAMMAR, [*inputs, *(() if is_alone else files)], overwrite)


def files_of(grammar: Grammar) -> set[str]:
    tables = grammar.constructions, grammar.concepts, grammar.roles, grammar.features
    files = {definition.place.file for table in tables for definition in table.values()}
    return (files | {example.place.file for example in grammar.examples}) - {""}


def as_grammar(grammar: Grammar | PathLike) -> Grammar:
    return grammar if isinstance(grammar, Grammar) else load(grammar)
