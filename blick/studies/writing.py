"""The files of a study. Each is checked before the work starts."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from blick.studies.figures import FIGURES, Row, draw
from blick.studies.page import report
from blick.studies.store import Store
from grammar.files.access import PathLike, check_output, is_same_file, make_folder
from grammar.files.output_kinds import GRAMMAR, REPORT, as_csv, plot_kind, table_kind
from grammar.files.outputs import Kind, Output
from learner.categories.curves.plot import save_figure
from learner.categories.model import MODEL
from learner.pairs.sheets import inert

__all__ = ["Folder", "Row"]

COLUMNS = ("age", "order", "measure", "item", "value")
_FORMATS = ("png", "svg", "pdf")
_WRITTEN = "written"  # the record of each file's digest


class Folder:
    def __init__(
        self, path: PathLike, ages: list[int], inputs: Sequence[PathLike | None], overwrite: bool
    ) -> None:
        def output(name: str, kind: Kind) -> Output:
            return Output(Path(path) / name, kind, inputs, overwrite)

        make_folder(path)
        self._table, self._page = output("results.csv", table_kind(COLUMNS)), output("report.html", REPORT)
        self.model = output("categories.npz", MODEL)
        self.grammars = {age: output(f"month-{age:02}.cxg", GRAMMAR) for age in ages}
        files = {name: [f"{name}.{ending}" for ending in _FORMATS] for name in FIGURES}
        self._figures = {name: [output(file, plot_kind(file)) for file in own] for name, own in files.items()}
        self.store, self._inputs = Store(Path(path) / "finished"), inputs
        make_folder(self.store.folder)
        check_output(self.store.folder / "record")

    def write(self, title: str, rows: list[Row], shown: dict[int, Any]) -> list[Path]:
        self._table.write(as_csv([COLUMNS, *([inert(row[name]) for name in COLUMNS] for row in rows)]))
        drawn = {}
        for name, outputs in self._figures.items():
            if figure := draw(name, rows):
                save_figure(figure, outputs)
                drawn[name] = outputs[_FORMATS.index("svg")].path.read_bytes()
        self._page.write(report(title, rows, shown, drawn))
        written = [self._table, self._page, *(each for name in drawn for each in self._figures[name])]
        paths = [each.path for each in (*written, *self.grammars.values())]
        self._remove_older(paths)
        return paths

    def _remove_older(self, paths: list[Path]) -> None:
        """Those of an earlier study's grammars and figures that are just as it left them, and no input."""
        digests = self.store.recall(_WRITTEN) or {}
        for file in self._page.path.parent.iterdir():
            is_older = file.name in digests and file not in paths and file.is_file() and not file.is_symlink()
            is_input = is_older and any(each and is_same_file(each, file) for each in self._inputs)
            if is_older and not is_input and _digest(file) == digests[file.name]:
                file.unlink()
        self.store.keep(_WRITTEN, {path.name: _digest(path) for path in paths})


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
