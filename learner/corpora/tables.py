"""The editable tables that say what a corpus's labels mean. Each line is `LABEL: entry entry ...`."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, read_lines
from grammar.text.tokeniser import fold

DATA = Path(__file__).parent / "data"


def read_table(path: PathLike) -> dict[str, tuple[str, Place]]:
    """Each entry, folded, with its label and the place where that is written."""
    table: dict[str, tuple[str, Place]] = {}
    for number, line in enumerate(read_lines(path), 1):
        place = Place(str(path), number)
        label, colon, entries = line.partition("#")[0].strip().removeprefix(":").partition(":")
        label = " ".join(label.split())
        if (label or colon) and not (label and colon):
            raise BlickError("write a label, a colon, and the entries that get this label.", place)
        for entry in re.findall(r"[^\s,;]+", fold(entries)):
            earlier, earlier_place = table.setdefault(entry, (label, place))
            if earlier != label:
                raise BlickError(f"{entry} is already under {earlier}, on line {earlier_place.line}.", place)
    if not table:
        raise BlickError("this table has no entries.", Place(str(path)))
    return table


def ever_broader(name: str) -> Iterator[str]:
    """`pro:poss:det`, then `pro:poss`, then `pro`."""
    while name:
        yield name
        name = name.rpartition(":")[0]


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.most_common())
