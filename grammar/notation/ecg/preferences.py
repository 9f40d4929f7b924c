"""A `.prefs` file: which files and packages make up a grammar."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grammar.errors import BlickError, Place
from grammar.files.access import read_lines

_SETTING = re.compile(r"(\w+)\s*(::==|=)\s*(.*)")
_INCLUDE = re.compile(r"include\s+(.+)")


class Line(NamedTuple):
    text: str
    place: Place


def content_lines(path: Path, comment: str) -> Iterator[Line]:
    """Trimmed, without blank lines and comments."""
    for number, line in enumerate(read_lines(path), 1):
        if (text := line.strip()) and not text.startswith(comment):
            yield Line(text, Place(str(path), number, text=line))


class Preferences:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lists: dict[str, list[Line]] = {}
        self.scalars: dict[str, Line] = {}
        self._read(path, set())

    def files(self, key: str, extensions: str = "") -> list[list[Path]]:
        """For each item of a setting, the file that it names or the files in the folder that it names."""
        items = self.lists.get(key) or ([self.scalars[key]] if key in self.scalars else [])
        suffixes = {"." + each.lstrip(".") for each in extensions.replace(",", " ").split()}
        return [
            sorted(
                file for file in path.rglob("*") if file.suffix in suffixes and not file.name.startswith(".")
            )
            if path.is_dir() and suffixes
            else [path]
            for path in map(self._existing, items)
        ]

    def all_files(self, key: str, extensions: str = "") -> list[Path]:
        return list(dict.fromkeys(file for files in self.files(key, extensions) for file in files))

    def scalar(self, key: str, default: str) -> str:
        return self.scalars[key].text if key in self.scalars else default

    def _existing(self, item: Line) -> Path:
        path = Path(item.place.file).parent / self.scalar("BASE", "") / item.text.replace("\\", "/")
        if not path.exists():
            raise BlickError(f"there is no file or folder {path}.", item.place)
        return path

    def _read(self, path: Path, seen: set[Path]) -> None:
        seen.add(path.resolve())
        items: list[Line] | None = None
        for text, place in content_lines(path, "//"):
            text = text.replace('"', "")
            if items is not None:
                if item := text.removesuffix(";").strip():
                    items.append(Line(item, place))
                items = None if text.endswith(";") else items
            elif setting := _SETTING.fullmatch(text):
                key, sign, value = setting.groups()
                if sign == "=":
                    self.scalars[key] = Line(value, place)
                elif value:
                    raise BlickError(f"the items of {key} start on the next line.", place)
                else:
                    items, opened = self.lists.setdefault(key, []), place
            elif included := _INCLUDE.fullmatch(text):
                if (other := self._existing(Line(included[1], place))).resolve() not in seen:
                    self._read(other, seen)
            elif text != ";":
                raise BlickError("write KEY = value, or KEY ::== with one item a line below it.", place)
        if items is not None:
            raise BlickError("this list is never closed. End it with a line that holds `;`.", opened)
