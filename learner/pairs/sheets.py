"""CSV and TSV, as spreadsheets save them."""

import csv
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from grammar.errors import BlickError, Place
from learner.pairs.pair import Row
from learner.pairs.slots import field_name

SHEET_DELIMITERS = {".csv": ",", ".tsv": "\t"}
FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet computes a cell that starts with one of these
_SEPARATORS = ",\t;|"
MOST_TITLE_LINES = 50
_LONGEST_HEADER = 10_000


def find_header(line: str, usual: str = ",") -> tuple[str, list[str]] | None:
    """The separator and the names of the columns, if this line names an utterance column."""
    for separator in (usual, *_SEPARATORS):
        cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True), [])
        if "utterance" in (names := [field_name(cell) for cell in cells]):
            return separator, names
    return None


def read_sheet(lines: Iterator[str], file: str, usual_separator: str) -> Iterator[Row]:
    """The rows below the header. Whatever stands above it is a title."""
    above: list[str] = []
    for line in islice(lines, MOST_TITLE_LINES):
        if header := find_header(line, usual_separator):
            yield from _rows(lines, *header, Place(file, len(above) + 1))
            return
        above.append(line)
    for number, line in enumerate(above, 1):
        if line.strip():
            cause = f"no header names a column `utterance`. This file starts with {line[:80]!r}."
            raise BlickError(cause, Place(file, number))


def _rows(lines: Iterator[str], separator: str, names: list[str], header: Place) -> Iterator[Row]:
    for name in names:
        if name and not name.startswith("#") and names.count(name) > 1:
            raise BlickError(f"two columns are called {name}.", header)
    # The last line is swallowed by a cell whose quote never closes.
    ended = chain((line + "\n" for line in lines), ["\0"])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    while True:
        place = Place(header.file, header.line + reader.line_num + 1)
        try:
            cells = next(reader)
        except csv.Error as error:
            raise BlickError(f"cannot read this row: {error}. Is a quote not closed?", place) from None
        if cells == ["\0"]:
            return
        row = dict(zip_longest(names, map(_unguarded, cells[: len(names)])))
        said = row["utterance"] or ""
        if (cells and cells[-1].endswith("\n\0")) or separator in said.rpartition("\n")[0]:
            raise BlickError("a quote opens a cell in this row, and is not closed.", place)
        if any(cell.strip() for cell in cells[len(names) :]):
            raise BlickError(
                f"this row has more cells than the header. Quote cells that hold {separator!r}.", place
            )
        is_header_again = said.lower() == "utterance" and [*map(field_name, cells)] == names
        if any(row.values()) and not is_header_again:
            yield row, place


def _unguarded(cell: str) -> str | None:
    """An empty cell is a missing value, and a leading apostrophe only keeps a spreadsheet from computing."""
    is_guarded = cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS)
    return (cell[1:] if is_guarded else cell).strip() or None


def inert(cell: object) -> object:
    """For a sheet that blick writes: a spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
