"""A cell is one point of a grid. Its key covers all that its result depends on, and nothing else."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from grammar.errors import BlickError
from grammar.files.access import read_text, replacing
from learner.categories import Categories

FORMAT = 1
Setting = str | int | bool


class CellMeasure(NamedTuple):
    name: str
    value: float | None  # None where there was nothing to count
    kind: str = ""  # of the test pairs; empty for all of them


@dataclass(frozen=True)
class Cell:
    key: str
    settings: dict[str, Setting]  # its columns in the table, `experiment` first
    hmm: str | None  # the key of the model that it needs

    def __str__(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.settings.items() if value != "")


# What measures a cell. It holds its inputs, already read, since a worker may not see the user's files.
Experiment = Callable[[dict[str, Any], Categories | None], list[CellMeasure]]


def run_cell(
    experiments: Mapping[Setting, Experiment], models: Mapping[str, Categories], cell: Cell
) -> list[CellMeasure] | BlickError:
    try:
        return experiments[cell.settings["experiment"]](cell.settings, models[cell.hmm] if cell.hmm else None)
    except BlickError as error:
        return BlickError(f"{cell}: {error.cause}", error.place)


def keep(cell: Cell, measures: list[CellMeasure], folder: Path) -> None:
    record = {"format": FORMAT, "settings": cell.settings, "measures": measures}
    with replacing(folder / f"{cell.key}.json") as scratch:
        scratch.write_text(json.dumps(record), encoding="utf-8")


def recall(cell: Cell, folder: Path) -> list[CellMeasure] | None:
    """What an earlier run measured. A record that is damaged, or of another format, is as good as none."""
    try:
        record = json.loads(read_text(folder / f"{cell.key}.json"))
        return [CellMeasure(*each) for each in record["measures"]] if record["format"] == FORMAT else None
    except (BlickError, KeyError, TypeError, ValueError):
        return None
