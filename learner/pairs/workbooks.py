"""Excel workbooks, as the lines that Excel would save as CSV."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice
from typing import Any

import openpyxl

from grammar.errors import BlickError, Place
from learner.pairs.sheets import MOST_TITLE_LINES, find_header


def read_workbook(file: str) -> Iterator[str]:
    """The one visible sheet that has an utterance column, or else the first."""
    sheets = {name: rows for name, rows in _sheets(file, values=True).items() if rows}
    headed = [name for name, rows in sheets.items() if any(map(find_header, _lines(rows[:MOST_TITLE_LINES])))]
    if len(headed) > 1:
        cause = (
            f"the sheets {', '.join(headed)} each have an utterance column. Save the one to use by itself."
        )
        raise BlickError(cause, Place(file))
    for name in islice(headed or sheets, 1):
        _check_computed(sheets[name], _sheets(file, values=False)[name], file)
        yield from _lines(sheets[name])


def _sheets(file: str, values: bool) -> dict[str, list[tuple[Any, ...]]]:
    """The cells of each, with either the formulas or what they came to."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and drawings that it passes over
            book = openpyxl.load_workbook(file, data_only=values)
    except Exception as error:  # whatever zipfile, an XML parser or openpyxl makes of a damaged file
        cause = getattr(error, "strerror", None) or error
        raise BlickError(f"cannot read this workbook: {cause}.", Place(file)) from None
    return {sheet.title: [*sheet.iter_rows()] for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _check_computed(rows: list[tuple[Any, ...]], formulas: list[tuple[Any, ...]], file: str) -> None:
    for row, written in zip(rows, formulas, strict=True):
        for cell, formula in zip(row, written, strict=True):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                cause = f"the formula in {cell.coordinate} has no value yet. Open the workbook and save it."
                raise BlickError(cause, Place(file, cell.row))


def _lines(rows: list[tuple[Any, ...]]) -> Iterator[str]:
    for row in rows:
        csv.writer(line := io.StringIO(), lineterminator="").writerow(map(_as_shown, row))
        yield line.getvalue()


def _as_shown(cell: Any) -> str:
    value, style = cell.value, cell.number_format
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).upper()
    if isinstance(value, int | float):
        if "%" in style:
            return f"{100 * value:.15g}%"
        return f"{value:.15g}".zfill(len(style) if re.fullmatch("0+", style) else 0)  # 007
    if isinstance(value, time):
        hour = f"{value.hour:02}" if style.lower().startswith("hh") else value.hour
        return f"{hour}:{value.minute:02}" + (f":{value.second:02}" if value.second else "")
    if isinstance(value, datetime) and value.time() == time():
        return date.isoformat(value)
    return " ".join(str(value).splitlines())  # so that a line's number is its row's
