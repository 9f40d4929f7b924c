"""The TOML file that describes a sweep. Each value is checked as it is taken."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from grammar.errors import BlickError, Place, did_you_mean
from grammar.files.access import PathLike, read_text

Value = TypeVar("Value")

MAX_CELLS = 100_000
_SETTINGS = {
    "hmm": ("corpus", "states", "restarts", "iterations", "seeds", "function_words", "clitics", "models"),
    "labelling": ("children", "seed_counts", "methods", "speakers", "age", "tag_map"),
    "learning": ("train", "test", "grammar", "sizes", "ages", "orders", "labels", "without", "distractors"),
}


@dataclass(frozen=True)
class Table:
    """One `[table]` of the file. Where a list is wanted, one value stands for a list of one."""

    name: str
    values: dict[str, Any]
    path: Path
    lines: list[str] = field(repr=False)

    def place(self, key: str = "") -> Place:
        """The line of the setting, or else of the table. TOML's reader keeps no positions."""
        line = 0
        for pattern in (rf"\[?\s*{re.escape(self.name)}\b", rf"{re.escape(key)}\s*="):
            after = enumerate(self.lines[line:], line + 1)
            line = next((number for number, text in after if re.match(pattern, text.lstrip())), line)
        return Place(str(self.path), line)

    def error(self, key: str, cause: str) -> BlickError:
        return BlickError(cause, self.place(key))

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except BlickError as error:
            raise (error if str(error.place) else self.error(key, error.cause)) from None

    def each(
        self, key: str, default: Sequence[Value], fits: Callable[[Any], bool], wanted: str
    ) -> list[Value]:
        if key not in self.values:
            return list(default)
        listed = self.values[key] if isinstance(self.values[key], list) else [self.values[key]]
        if not listed or not all(map(fits, listed)):
            raise self.error(key, f"{key} takes {wanted}.")
        return list({repr(value): value for value in listed}.values())

    def numbers(self, key: str, default: Sequence[int]) -> list[int]:
        return self.each(key, default, _is_count, "whole numbers above 0, as [5, 15]")

    def number(self, key: str) -> int | None:
        value: int | None = self.values.get(key)
        if value is not None and not (_is_count(value) and value <= MAX_CELLS):
            raise self.error(key, f"{key} takes one whole number from 1 to {MAX_CELLS:,}.")
        return value

    def texts(self, key: str, default: Sequence[str] = ()) -> list[str]:
        return self.each(key, default, lambda value: isinstance(value, str) and bool(value), "text in quotes")

    def check_choices(self, key: str, chosen: Collection[str], known: Collection[str]) -> None:
        for name in chosen:
            if name not in known:
                raise self.error(
                    key, f"{key} takes {', '.join(known)}, not {name}.{did_you_mean(name, known)}"
                )

    def files(self, key: str) -> dict[str, Path]:
        """Each file, by the name that was written. Names are relative to the grid."""
        if key not in self.values:
            raise self.error(key, f'[{self.name}] needs a line {key} = "FILE".')
        return {name: self.path.parent / Path(name).expanduser() for name in self.texts(key)}

    def file(self, key: str) -> Path:
        first, *others = self.files(key).values()
        if others:
            raise self.error(key, f"{key} takes one file.")
        return first

    def file_if_given(self, key: str) -> Path | None:
        return self.file(key) if key in self.values else None

    def check_size(self, cells: int) -> None:
        if cells > MAX_CELLS:
            raise self.error("", f"[{self.name}] has {cells:,} cells, and the limit is {MAX_CELLS:,}.")


def read_grid(path: PathLike) -> dict[str, Table]:
    text = read_text(path)
    try:
        found = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, position = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", position)
        hint = " Use straight quotes." if re.search("[“”‘’]", text) else ""
        raise BlickError(
            f"this is not TOML: {cause}.{hint}", Place(str(path), int(line[1]) if line else 0)
        ) from None
    tables = {name: Table(name, values, Path(path), text.split("\n")) for name, values in found.items()}
    for name, table in tables.items():
        if name not in _SETTINGS or not isinstance(table.values, dict):
            cause = f"a grid has the tables [hmm], [labelling] and [learning], and {name} is none of them."
            raise table.error("", cause + ("" if name in _SETTINGS else did_you_mean(name, _SETTINGS)))
        for key in table.values:
            if key not in _SETTINGS[name]:
                hint = did_you_mean(key, _SETTINGS[name]) or f" It has {', '.join(_SETTINGS[name])}."
                raise table.error(key, f"[{name}] has no setting {key}.{hint}")
    if tables.keys() <= {"hmm"}:
        raise BlickError("this grid has no experiment. Add [labelling] or [learning].", Place(str(path)))
    return tables


def _is_count(value: object) -> bool:
    return type(value) is int and value > 0
