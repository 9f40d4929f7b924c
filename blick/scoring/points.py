"""The points of a learning curve, and reading them back from its table."""

import csv
from pathlib import Path
from typing import NamedTuple

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, read_lines
from learner.pairs.ages import read_age


class Point(NamedTuple):
    """The grammar that learning would give if it stopped after `pairs` pairs."""

    pairs: int
    scored: int  # utterances behind the next two figures, which are None if there were none
    exact: float | None
    binding_f1: float | None
    words: int
    constructions: int  # other than words
    bits: float  # description length
    age: float | None = None  # of the child, in months

    @property
    def bits_per_pair(self) -> float:
        return self.bits / max(self.pairs, 1)


def read_curve(path: PathLike) -> list[Point]:
    """The points in a curve's table, given its name or that of the plot."""
    table = Path(path).with_suffix(".csv")
    rows = csv.DictReader(read_lines(table))
    try:
        points = [
            _point(*(row[name] for name in Point._fields[:-1]))._replace(age=read_age(row.get("age")))
            for row in rows
        ]
    except (KeyError, TypeError, ValueError, csv.Error):
        points = []
    if not points:
        raise BlickError("this is not a table from `blick learn --curve`.", Place(str(table), rows.line_num))
    return points


def _point(pairs: str, scored: str, exact: str, f1: str, words: str, others: str, bits: str) -> Point:
    matched, bound = (float(score) if score else None for score in (exact, f1))
    return Point(int(pairs), int(scored), matched, bound, int(words), int(others), float(bits))
