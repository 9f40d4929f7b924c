"""Numbers, times, dates and identifiers as people write them, and the constants that they stand for.

>>> [number_in(text, Numerals()) for text in (".5", "–3", "2,5", "1 500", "1 1/2", "1,500", "6:20")]
['0.5', '-3', '2.5', '1500', '1.5', '1,500', None]
>>> number_in("1,500", Numerals(decimal_mark=".")), number_in("minus twenty one", Numerals("en"))
('1500', '-21')
"""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from text_to_num import alpha2digit

from grammar.files.access import read_lines
from grammar.model.constraints import Constant
from grammar.model.definitions import Numerals, OpenClass
from grammar.model.utterance import Token
from grammar.notation.atoms import atom, text_of
from grammar.text.tokeniser import as_written

_ROWS = (line.partition("#")[0].split() for line in read_lines(Path(__file__).parent / "data" / "signs.txt"))
_MINUS = {row[0]: row[1:] for row in _ROWS if row}
LANGUAGES = tuple(_MINUS)  # those whose number words can be read
MINUS_WORDS = frozenset(word for words in _MINUS.values() for word in words)
HALF_DAYS = ("am", "pm")
_LONGEST = 12  # tokens in one number

_SIGNS = {"+": "", "-": "-", "–": "-", "—": "-"}
_PLAIN = re.compile(r"(\d*)(?:[.,](\d+))?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:(?!\2)[.,](\d+))?")
_FRACTION = re.compile(r"(?:(\d{1,9}) )?(\d{1,3})/([1-9]\d{0,2})")
_CLOCK = r"(?:[01]?\d|2[0-4])"
_TIME = re.compile(rf"{_CLOCK}(?::[0-5]\d){{1,2}}(?:[ap]m)?|{_CLOCK}(?:[ap]m|h[0-5]\d)")
_DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}|\d\d?/\d\d?")
_IDENTIFIER = re.compile(r"(?=.*[\d_])(?=.*[^\W\d_]).*")  # letters with digits or underscores: b12, R2-D2
_WITH_UNIT = re.compile(r"(.*[\d¼-¾⅐-⅞])-?([^\W\d_]+(?:/[^\W\d_]+)?)")


class ValueReading(NamedTuple):
    """Some tokens as a member of an open class."""

    length: int
    kind: OpenClass
    constant: Constant


def open_class(token: Token) -> OpenClass | None:
    """What the token is by its shape alone."""
    return None if token.form.isalpha() else next(iter(_classes(token.form)), None)


@lru_cache(maxsize=1 << 12)
def _classes(form: str) -> tuple[OpenClass, ...]:
    """`1/2` may be a number or a date, and `3pm` a time or an identifier."""
    shapes = (OpenClass.TIME, _TIME), (OpenClass.DATE, _DATE), (OpenClass.IDENTIFIER, _IDENTIFIER)
    number = (OpenClass.NUMBER,) if _in_figures(form, None) else ()
    return (*number, *(kind for kind, shape in shapes if shape.fullmatch(form)))


def as_constant(token: Token) -> Constant:
    """A number in its plain form, and anything else as a string."""
    number = _in_figures(token.form, None)
    return Constant(number or json.dumps(token.written, ensure_ascii=False))


def readings(tokens: Sequence[Token], at: int, numerals: Numerals) -> Iterator[ValueReading]:
    """Each value that starts at this token. A number may take several, as `1 500` and `twenty one` do."""
    token = tokens[at]
    if token.form.isalpha() and not numerals.language and token.form not in MINUS_WORDS:
        return
    for kind in (each for each in _classes(token.form) if each is not OpenClass.NUMBER):
        yield ValueReading(1, kind, Constant(json.dumps(token.written, ensure_ascii=False)))
    if (two := tokens[at : at + 2])[-1].form in HALF_DAYS and _TIME.fullmatch(token.form + two[-1].form):
        yield ValueReading(2, OpenClass.TIME, Constant(json.dumps(as_written(two), ensure_ascii=False)))
    numbers = list(_numbers(tokens, at, numerals))
    if numbers and not any(map(str.isnumeric, tokens[at + numbers[-1][0] - 1].form)):
        # A piece of a number in words is no number: "twenty one" holds neither 20 nor 1.
        earlier = (start + size for start in range(at) for size, _ in _numbers(tokens, start, numerals))
        numbers = [] if any(end > at for end in earlier) else numbers[-1:]
    yield from (ValueReading(size, OpenClass.NUMBER, Constant(number)) for size, number in numbers)


def _numbers(tokens: Sequence[Token], at: int, numerals: Numerals) -> Iterator[tuple[int, str]]:
    """With their lengths. One token that is no number may lead on to more: "one hundred and five"."""
    misses = 0
    for size in range(1, min(_LONGEST, len(tokens) - at) + 1):
        if number := number_in(as_written(tokens[at : at + size]).lower(), numerals):
            yield size, number
        misses = 0 if number else misses + 1
        if misses > 1:
            return


@lru_cache(maxsize=1 << 14)
def number_in(text: str, numerals: Numerals) -> str | None:
    """The number that all of this folded text stands for, as a constant."""
    first, _, rest = text.partition(" ")
    if first in MINUS_WORDS:
        number = number_in(rest, numerals)
        return f"-{number}" if number and number[0].isdigit() else None
    if number := _in_figures(text, numerals.decimal_mark):
        return number
    if not numerals.language or any(map(str.isdigit, text)):
        return None
    figures = alpha2digit(text, numerals.language, 0)
    return figures.replace(",", ".") if figures and _PLAIN.fullmatch(figures) else None


def plain_number(constant: str, numerals: Numerals) -> str:
    """A meaning's `2,5` as the analyser would give it. Any other constant stays as it is."""
    return ("/" not in constant and _in_figures(constant, numerals.decimal_mark)) or constant


def as_said(constant: Constant, numerals: Numerals) -> str:
    """A string without its quotes, or a number with the grammar's decimal mark."""
    text = text_of(constant.text)
    is_number = text == constant.text and _PLAIN.fullmatch(text.removeprefix("-"))
    return text.replace(".", ",") if is_number and numerals.decimal_mark == "," else text


def _in_figures(text: str, decimal_mark: str | None) -> str | None:
    sign, text = (_SIGNS[text[0]], text[1:]) if text[:1] in _SIGNS else ("", text)
    if not text.isascii():
        text = "".join(map(_in_ascii, text)).strip()
    if fraction := _FRACTION.fullmatch(text):
        whole, above, below = (Decimal(each or 0) for each in fraction.groups())
        is_exact = not 10**9 * above % below
        number = f"{whole + above / below:f}" if is_exact else text  # no decimals say 1/3
        return atom(sign + number) if above < below else None
    found = [sign + each for each in candidates(text)]
    if len(found) < 2:
        return next(iter(found), None)
    return sign + text if not decimal_mark else found[decimal_mark not in text]


def candidates(figures: str) -> list[str]:
    """Each number that unsigned figures could be: with a decimal mark, and then with grouped thousands."""
    plain, grouped = figures and _PLAIN.fullmatch(figures), _GROUPED.fullmatch(figures)
    found = [(plain[1] or "0", plain[2])] if plain else []
    found += [(re.sub(r"\D", "", grouped[1]), grouped[3])] if grouped else []
    return [f"{whole}.{decimals}" if decimals else whole for whole, decimals in found]


def _in_ascii(letter: str) -> str:
    if unicodedata.decomposition(letter).startswith("<fraction>"):
        return " " + unicodedata.normalize("NFKC", letter).replace("⁄", "/")
    return str(unicodedata.decimal(letter, letter))


def split_unit(token: Token) -> tuple[Token, Token] | None:
    """`5cm` as `5` and `cm`."""
    found = None if token.form.isalpha() else _WITH_UNIT.fullmatch(token.written)
    if not found or not _in_figures(found[1], None):
        return None
    return Token(found[1], found[1], joined=token.joined), Token(found[2], found[2].lower(), joined=True)
