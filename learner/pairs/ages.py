"""A child's age, as months or as CHAT writes it.

>>> read_age("2;3"), read_age("27.5"), write_age(27.5), read_ages("2;0-2;6")
(27.0, 27.5, '2;3', Ages(first=24.0, end=31.0))
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from grammar.errors import NOWHERE, BlickError, Place

Row = TypeVar("Row")

DAYS_A_MONTH = 365.25 / 12
_MONTHS = re.compile(r"(\d{1,4}(?:[.,]\d+)?) ?(?:m|mo|months?)?")
_YEARS_MONTHS_DAYS = (
    re.compile(r"(\d{1,3}) ?; ?(\d\d?)?(?:[.;](\d\d?)?)?"),
    re.compile(r"p?(\d{1,3}) ?y ?(?:(\d\d?) ?m)? ?(?:(\d\d?) ?d)?"),
)
_MISSING = ("", "_", "-", "?", "na", "n/a", "nan", "none", "null", "unknown")


class Ages(NamedTuple):
    """From `first` months until just before `end`."""

    first: float
    end: float

    def includes(self, age: float | None) -> bool:
        return age is not None and self.first <= age < self.end


def read_age(written: object, place: Place = NOWHERE) -> float | None:
    """In months. None for an empty cell, and for what statistics programs write in one."""
    text = str(written).strip().lower()
    if text in _MISSING:
        return None
    if months := _MONTHS.fullmatch(text):
        return float(months[1].replace(",", "."))
    for pattern in _YEARS_MONTHS_DAYS:
        if parts := pattern.fullmatch(text):
            years, whole_months, days = (int(part or 0) for part in parts.groups())
            return 12 * years + whole_months + days / DAYS_A_MONTH
    raise BlickError(
        f"{written} is not an age. Write months, as 27.5, or years;months.days, as 2;3.15.", place
    )


def write_age(months: float) -> str:
    """Years and completed months."""
    return "{};{}".format(*divmod(int(months), 12))


def at_age(months: float | None) -> str:
    """To end a line with, where the age is known."""
    return "" if months is None else f", at {write_age(months)}"


def read_ages(text: str) -> Ages:
    """`2;3`, `2;0-2;6`, `24-30`, `-2;6` or `2;0-`. A last age with no days takes in all of its month."""
    youngest, dash, oldest = text.replace("–", "-").replace("..", "-").partition("-")
    oldest = oldest if dash else youngest
    first, last = read_age(youngest), read_age(oldest)
    if (first is None and last is None) or (first or 0) > (math.inf if last is None else last):
        raise BlickError(f"{text} is not a span of ages, such as 2;0-2;6 or 24-30, with the younger first.")
    if last is None:
        return Ages(first or 0, math.inf)
    # Pair files round an age, so a day is found within half a day.
    end = last + 1 if last.is_integer() else last + 0.5 / DAYS_A_MONTH
    return Ages((first or 0) - (0 if (first or 0.0).is_integer() else 0.5 / DAYS_A_MONTH), end)


def within(span: str | None, rows: Iterable[Row], age_of: Callable[[Row], float | None]) -> Iterator[Row]:
    """The rows of these ages. If there are none, the error says which ages there are."""
    return iter(rows) if span is None else _within(read_ages(str(span)), rows, age_of)


def _within(span: Ages, rows: Iterable[Row], age_of: Callable[[Row], float | None]) -> Iterator[Row]:
    ages = set[float]()
    for row in rows:
        if (age := age_of(row)) is not None:
            ages.add(age)
        if span.includes(age):
            yield row
    if not ages:
        raise BlickError("nothing here has an age to be selected by.")
    if not any(map(span.includes, ages)):
        found = f"{write_age(min(ages))} to {write_age(max(ages))}"
        raise BlickError(
            f"nothing here is from those ages. They run from {found}, and a bare number is months."
        )
