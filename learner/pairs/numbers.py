"""Numbers in cells. A spreadsheet may save 2500 as 2500.0, 2,500, 2.500 or 2.5E+03."""

import re
from decimal import Decimal

from grammar.errors import BlickError, Place
from grammar.text.tokeniser import tidy
from grammar.text.values import candidates

_SAID = re.compile(r"(?:(?<!\w)[-–—])?(?:\d+|(?<![\w.,])(?=[.,]\d))(?:[.,]\d+)*")
_SCIENTIFIC = re.compile(r"(\d+|\d*[.,]\d+)[eE][-+]\d\d?")
_BOOKKEEPING = re.compile(r"\(\d[\d.,]*\)|\d[\d.,]*-")


def read_number(cell: str, utterance: str, place: Place) -> str | None:
    """The cell's number in its plain form, with as many decimals as the utterance has. None if it is none."""
    if _BOOKKEEPING.fullmatch(cell):
        raise BlickError(f"if {cell} is a negative number, write it with a minus sign in front.", place)
    if not (numbers := _numbers(cell)):
        return None
    said: list[str] = _SAID.findall(tidy(utterance))
    if (cell in said and numbers[1:]) or re.fullmatch(r"0\d+", cell):  # 007 is a code, and keeps its zeros
        return cell
    values = list(map(Decimal, numbers))
    for number in (number for each in sorted(said, key=cell.__ne__) for number in _numbers(each)):
        if Decimal(number) in values:
            return number
    if len(values) > 1 and "," in cell:
        raise BlickError(f"the comma in {cell} may mark thousands or decimals. Write it without one.", place)
    plain = f"{values[0]:f}"
    return plain.rstrip("0").removesuffix(".") if "." in plain else plain


def _numbers(text: str) -> list[str]:
    sign, figures = ("-", text[1:]) if text[0] in "-–—" else ("", text.removeprefix("+"))
    if _SCIENTIFIC.fullmatch(figures):
        return [f"{Decimal(sign + figures.replace(',', '.')):f}"]
    return [sign + each for each in candidates(figures)]
