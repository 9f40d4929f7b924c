"""Numbers in cells. A spreadsheet may save 2500 as 2500.0, 2,500, 2.500 or 2.5E+03."""

import re
from decimal import Decimal

from grammar.errors import BlickError, Place
from grammar.tokeniser import tidy

_SAID = re.compile(r"(?<!\w)-?\d+(?:[.,]\d+)*")
_UNGROUPED = re.compile(r"[-+]?(\d+|\d*[.,]\d+)([eE][-+]\d\d?)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([., '])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_BOOKKEEPING = re.compile(r"\(\d[\d.,]*\)|\d[\d.,]*-")


def read_number(cell: str, utterance: str, place: Place) -> str | None:
    """The cell's number as the utterance spells it, or else in its plainest form. None if it is no number."""
    if _BOOKKEEPING.fullmatch(cell):
        raise BlickError(f"if {cell} is a negative number, write it with a minus sign in front.", place)
    if not (values := _values(cell)):
        return None
    said: list[str] = _SAID.findall(tidy(utterance))
    if cell in said or re.fullmatch(r"0\d+", cell):  # 007 is a code, and keeps its zeros
        return cell
    for number in said:
        if set(_values(number)) & set(values):
            return number
    if len(values) > 1 and "," in cell:
        raise BlickError(f"the comma in {cell} may mark thousands or decimals. Write it without one.", place)
    plain = f"{values[0]:f}"
    return plain.rstrip("0").removesuffix(".") if "." in plain else plain


def _values(text: str) -> list[Decimal]:
    """Each number that the text could be: with a decimal mark, and then with its thousands grouped."""
    readings = [text] if _UNGROUPED.fullmatch(text) else []
    if grouped := _GROUPED.fullmatch(text):
        readings.append(text.replace(grouped[1], ""))
    return [Decimal(reading.replace(",", ".")) for reading in readings]
