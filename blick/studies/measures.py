"""One number of a study."""

from collections.abc import Iterable
from statistics import mean
from typing import NamedTuple


class Measure(NamedTuple):
    name: str
    value: float | None  # None where there was nothing to count
    item: str = ""  # the construction or probe that it is about, if any


def average(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(mean(listed), 2) if listed else None


def percentage(outcomes: Iterable[float]) -> float | None:
    return average(100 * outcome for outcome in outcomes)
