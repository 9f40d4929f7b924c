"""Running a grid: plan its cells, measure those that no earlier run finished, and write the results."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from blick.jobs.workers import as_finished
from blick.sweeps import labelling, learning
from blick.sweeps.cells import Cell, Experiment, Setting, keep, recall, run_cell
from blick.sweeps.grid import read_grid
from blick.sweeps.hmms import Hmms
from grammar.errors import BlickError
from grammar.files.access import PathLike, check_output, make_folder
from grammar.files.output_kinds import as_csv, plot_kind, table_kind
from grammar.files.outputs import Output
from learner.pairs.sheets import inert

COLUMNS = (
    *("experiment", "child", "states", "restart", "method", "seed_count"),
    *("size", "age", "order", "labels", "without", "distractors", "kind", "measure", "value"),
)
_IF_ASKED = ("age", "distractors")  # columns that are left out unless some cell has them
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
    overwrite: bool = False,
    say: Callable[[str], None] = lambda _: None,
) -> Sweep:
    """Run a TOML grid into the folder `output`, by default `NAME-results`. `say=print` shows progress.

    The cells are spread over `workers` processes, by default one a core, or over a Dask `scheduler`.
    Without `overwrite`, the table and plots replace only blick's own.
    """
    tables = read_grid(grid)
    folder = Path(f"{Path(grid).stem}-results" if output is None else output)
    make_folder(folder)
    table = Output(folder / "results.csv", table_kind(COLUMNS, _IF_ASKED), [grid], overwrite)
    plots = {name: _plots(folder / name, overwrite) for name in _EXPERIMENTS if name in tables}
    files = [table.path, *(plot.path for each in plots.values() for plot in each)]
    make_folder(store := folder / "finished")
    check_output(store / "cell.json")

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

    columns = [
        name for name in COLUMNS if name not in _IF_ASKED or any(name in cell.settings for cell in cells)
    ]
    rows = [
        dict.fromkeys(columns) | cell.settings | {"kind": kind, "measure": name, "value": value}
        for cell in cells
        for name, value, kind in results.get(cell.key, ())
    ]
    rows = [{column: None if value == "" else value for column, value in row.items()} for row in rows]
    _write(columns, rows, table, plots)
    failed = [failures[cell.key] for cell in cells if cell.key in failures]
    return Sweep(rows, len(cells) - skipped - len(failed), skipped, failed, files)


def _plots(stem: Path, overwrite: bool) -> list[Output]:
    return [Output(path, plot_kind(path), (), overwrite) for path in map(stem.with_suffix, (".png", ".svg"))]


def _write(
    columns: list[str], rows: list[dict[str, Any]], table: Output, plots: dict[str, list[Output]]
) -> None:
    from blick.sweeps.plots import draw  # matplotlib is slow to import

    table.write(as_csv([columns, *(map(inert, row.values()) for row in rows)]))
    for name, outputs in plots.items():
        draw(name, [row for row in rows if row["experiment"] == name], outputs)
