"""Choosing a reader for a pair file: by the end of its name, or else by how it starts."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, read_lines
from learner.pairs.amr import is_metadata, read_amr
from learner.pairs.json_rows import read_json_array, read_json_lines
from learner.pairs.pair import Pair, Row, as_pair
from learner.pairs.sheets import SHEET_DELIMITERS, find_header, read_sheet
from learner.pairs.slots import Slots

_JSON = (".jsonl", ".json", ".ndjson")
_PENMAN = (".amr", ".penman")
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")


def read_pairs(path: PathLike) -> Iterator[Pair]:
    """The rows of a sheet, a JSON Lines file, a JSON array, or a PENMAN file with `# ::snt` lines."""
    return _pairs(path, may_be_text=False)


def read_utterances(path: PathLike) -> Iterator[Pair]:
    """The rows of a pair file, or else the lines of a text file."""
    return _pairs(path, may_be_text=True)


def _pairs(path: PathLike, may_be_text: bool) -> Iterator[Pair]:
    slots = Slots(is_quiet=may_be_text)  # whoever takes plain text too reads no meanings
    return (as_pair(*row, slots) for row in _rows(path, may_be_text))


def _rows(path: PathLike, may_be_text: bool) -> Iterator[Row]:
    file, suffix = str(path), Path(str(path).lower().removesuffix(".gz")).suffix
    if suffix in _WORKBOOKS:
        from learner.pairs.workbooks import read_workbook  # openpyxl is slow to import

        return read_sheet(read_workbook(file), file, ",")
    if suffix in _OTHER_WORKBOOKS:
        raise BlickError(
            "blick does not read this kind of workbook. Save it as .xlsx or CSV UTF-8.", Place(file)
        )
    rest, opening = read_lines(path), []
    for line in rest:  # no further than need be, since the file may be a pipe
        opening.append(line)
        if line.strip() and not line.lstrip().startswith("#"):
            break
    lines, first = chain(opening, rest), "".join(opening[-1:]).strip()
    if suffix in SHEET_DELIMITERS:
        return read_sheet(lines, file, SHEET_DELIMITERS[suffix])
    if suffix in _PENMAN or any(map(is_metadata, opening)):
        return read_amr(lines, file)
    if may_be_text and suffix not in _JSON and not _starts_pairs(first):
        numbered = enumerate(map(str.strip, lines), 1)
        return (({"utterance": line}, Place(file, number)) for number, line in numbered if line)
    if first.startswith("["):
        return read_json_array(lines, file)
    if first.startswith("{") or suffix in _JSON:
        return read_json_lines(lines, file)
    return read_amr(lines, file) if first.startswith("(") else read_sheet(lines, file, ",")


def _starts_pairs(line: str) -> bool:
    header, tight = find_header(line), "".join(line[:100].split())
    return tight == "[" or tight.startswith(('{"', '[{"')) or bool(header and len(header[1]) > 1)
