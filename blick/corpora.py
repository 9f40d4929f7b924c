"""Reading corpora, and making pair files from them."""

import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from blick.selection import with_distractors
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, as_paths, check_output
from grammar.files.outputs import Output
from grammar.text.tokeniser import Tokeniser, read_clitics
from learner import corpora
from learner.corpora import Sentence
from learner.corpora.meanings import DEFAULT_ROLE_MAP, RoleMap
from learner.corpora.pair_writing import (
    PAIR_FILE,
    PairCounts,
    derive_rows,
    sheet_kind,
    with_checksum,
    write_rows,
)
from learner.pairs import SHEET_DELIMITERS, Pair

__all__ = ["PairCounts", "Sentence", "read_corpus", "write_pairs"]


def read_corpus(
    corpus: PathLike | Sequence[PathLike],
    *,
    speakers: str | Sequence[str] | None = None,
    age: str | None = None,
    clitics: PathLike | None = None,
    tag_map: PathLike | None = None,
    gold: bool = True,
) -> Iterator[Sentence]:
    """The sentences of plain text, CoNLL-U or CHAT files, folders and zips.

    CHAT recordings come in age order. `speakers` are codes, roles or "all"; the default is the adults.
    `age` is a span such as "2;0-2;6". `clitics` and `tag_map` name files that replace the built-in ones.
    `gold=False` skips `%mor` and `%gra`.
    """
    tokeniser = Tokeniser(read_clitics(clitics)) if clitics else Tokeniser()
    chosen = [speakers] if isinstance(speakers, str) else speakers
    return corpora.read_corpus(as_paths(corpus), tokeniser, chosen, age=age, gold=gold, tag_map=tag_map)


def write_pairs(
    corpus: PathLike | Sequence[PathLike],
    output: PathLike | None = None,
    *,
    speakers: str | Sequence[str] | None = None,
    age: str | None = None,
    distractors: int = 0,
    tag_map: PathLike | None = None,
    role_map: PathLike | None = None,
    overwrite: bool = False,
) -> PairCounts:
    """Derive a meaning for each utterance that has dependencies, and write them to `output`.

    A .jsonl file gets the utterances that have a meaning. A .csv or .tsv sheet gets them all, with
    blanks to fill in. With no `output`, standard output gets pairs, or a sheet if there are none.
    With `distractors`, each meaning is one of its row's `candidates`, among that many of its neighbours'.
    Without `overwrite`, no file is replaced that may hold what a person typed.
    """
    roles = RoleMap(role_map or DEFAULT_ROLE_MAP)
    sentences = read_corpus(corpus, speakers=speakers, age=age, tag_map=tag_map)

    def rows() -> list[Pair]:
        return with_distractors(derive_rows(sentences, roles), distractors)

    if output is None:
        return write_rows(rows(), sys.stdout, None)
    suffix = Path(output).suffix.lower()
    if suffix != ".jsonl" and suffix not in SHEET_DELIMITERS:
        raise BlickError(
            "end this name in .jsonl for pairs, or .csv or .tsv for a sheet.", Place(str(output))
        )
    inputs, text = [*as_paths(corpus), tag_map, role_map], io.StringIO()
    if suffix == ".jsonl":
        file = Output(output, PAIR_FILE, inputs, overwrite)
        counts = write_rows(rows(), text, suffix)
        file.write(with_checksum(text.getvalue()))
    else:
        check_output(output)
        counts = write_rows(rows(), text, suffix)
        # Excel reads a sheet as UTF-8 only if it starts with a byte order mark.
        Output(output, sheet_kind(text.getvalue()), inputs, overwrite).write("\ufeff" + text.getvalue())
    return counts
