"""Running a grid: plan its cells, measure those that no earlier run finished, and write the results."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from blick.sweeps import labelling, learning
from blick.sweeps.cells import Cell, Experiment, Setting, keep, recall, run_cell
from blick.sweeps.grid import read_grid
from blick.sweeps.hmms import Hmms
from blick.workers import as_finished
from grammar.errors import BlickError, Place
from grammar.files import PathLike, check_output, make_folder, read_lines, replacing
from learner.pairs import FORMULA_STARTS

COLUMNS = (
    *("experiment", "child", "states", "restart", "method", "seed_count"),
    *("size", "order", "labels", "without", "kind", "measure", "value"),
)
_EXPERIMENTS = {"labelling": labelling.plan, "learning": learning.plan}


@dataclass(frozen=True)
class Sweep:
    rows: list[dict[str, Any]]  # those of the table, with None for a blank
    ran: int  # cells
    skipped: int
    failures: list[BlickError]  # one for each cell that has no rows
    files: list[Path]


def sweep(
    grid: PathLike,
    output: PathLike | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    say: Callable[[str], None] = lambda _: None,
) -> Sweep:
    """Run a TOML grid into the folder `output`, by default `NAME-results`. `say=print` shows progress.

    The cells are spread over `workers` processes, by default one a core, or over a Dask `scheduler`.
    """
    tables = read_grid(grid)
    folder = Path(f"{Path(grid).stem}-results" if output is None else output)
    table, store = folder / "results.csv", folder / "finished"
    plots = {
        name: [folder / f"{name}.png", folder / f"{name}.svg"] for name in _EXPERIMENTS if name in tables
    }
    files = [table, *(path for paths in plots.values() for path in paths)]
    _prepare(table, store, files)

    hmms = Hmms(tables.get("hmm"), say)
    experiments: dict[Setting, Experiment] = {}
    cells: list[Cell] = []
    for name in plots:
        experiments[name], planned = _EXPERIMENTS[name](tables[name], hmms.planned)
        cells += planned
    results = {cell.key: found for cell in cells if (found := recall(cell, store))}
    skipped = sum(cell.key in results for cell in cells)
    say(f"Cells: {len(cells):,}, of which {skipped:,} were finished before.")

    # The largest go first, so that none is left to run alone at the end.
    waiting = list({cell.key: cell for cell in cells if cell.key not in results}.values())
    waiting.sort(key=lambda cell: cell.settings.get("size", 0), reverse=True)
    models = hmms.ready({cell.hmm for cell in waiting}, store, workers, scheduler)
    failures: dict[str, BlickError] = {}
    outcomes = as_finished(partial(run_cell, experiments, models), waiting, workers, scheduler)
    for number, (cell, outcome) in enumerate(outcomes, 1):
        if isinstance(outcome, BlickError):
            failures[cell.key] = outcome
        else:
            keep(cell, outcome, store)
            results[cell.key] = outcome
        say(f"{number} of {len(waiting)}{' failed' if cell.key in failures else ''}: {cell}")

    rows = [
        dict.fromkeys(COLUMNS) | cell.settings | {"kind": kind, "measure": name, "value": value}
        for cell in cells
        for name, value, kind in results.get(cell.key, ())
    ]
    rows = [{column: None if value == "" else value for column, value in row.items()} for row in rows]
    _write(rows, table, plots)
    failed = [failures[cell.key] for cell in cells if cell.key in failures]
    return Sweep(rows, len(cells) - skipped - len(failed), skipped, failed, files)


def _prepare(table: Path, store: Path, files: list[Path]) -> None:
    """The user never names the table, so it replaces only an earlier one."""
    make_folder(table.parent)
    for path in files:
        check_output(path)
    if table.exists() and next(csv.reader(read_lines(table)), None) != list(COLUMNS):
        raise BlickError(
            "the sweep's table would replace this file. Choose another folder.", Place(str(table))
        )
    make_folder(store)
    check_output(store / "cell.json")


def _write(rows: list[dict[str, Any]], table: Path, plots: dict[str, list[Path]]) -> None:
    from blick.sweeps.plots import draw  # matplotlib is slow to import

    with replacing(table) as scratch, scratch.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([COLUMNS, *(map(_inert, row.values()) for row in rows)])
    for name, paths in plots.items():
        draw(name, [row for row in rows if row["experiment"] == name], paths)


def _inert(value: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS) else value
