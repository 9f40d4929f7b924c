"""The kinds of file that blick writes, and how it knows each as its own.

A checksum settles it. Files of 0.2.0 and before have none, nor do tables, logs and binary plots, so
those are known by their shape.
"""

import csv
import io
import re
import struct
from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path

from grammar.files.access import PathLike, read_lines, read_text
from grammar.files.checksums import is_intact, is_signed
from grammar.files.outputs import Kind
from grammar.files.unsigned_grammars import has_written_layout

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_PLOT_PIXELS = {(1650, 675), (1530, 600), (2070, 600), (1650, 540), (1500, 570)}  # of each command that plots
_NUMBER = re.compile(r"(-?[\d.]+(e[-+]?\d+)?|nan)?")


def signed_kind(
    name: str, has_shape: Callable[[str], object], suffixes: tuple[str, ...] = (), is_markup: bool = False
) -> Kind:
    def is_unedited(path: Path) -> bool:
        text = read_text(path)
        return is_intact(text, name) if is_signed(text) else bool(has_shape(text))

    return Kind(name, is_unedited, suffixes, is_markup)


def table_kind(header: Sequence[str], optional: Container[str] = ()) -> Kind:
    """A table under this header, whose rows end in a number. It may lack the `optional` columns."""

    def is_unedited(path: Path) -> bool:
        try:
            first, *rows = csv.reader(line + "\n" for line in read_lines(path))
        except (csv.Error, ValueError):
            return False
        return first == [name for name in header if name in first or name not in optional] and all(
            len(row) == len(first) and _NUMBER.fullmatch(row[-1]) for row in rows
        )

    return Kind("table", is_unedited)


def as_csv(rows: Iterable[Iterable[object]], line_end: str = "\r\n") -> str:
    csv.writer(text := io.StringIO(), lineterminator=line_end).writerows(rows)
    return text.getvalue()


def plot_kind(path: PathLike) -> Kind:
    return _SVG_PLOT if Path(path).suffix.lower() == ".svg" else Kind("plot", _is_binary_plot, _PLOT_SUFFIXES)


def _is_binary_plot(path: Path) -> bool:
    """Unlike a user's own from matplotlib, blick's have a known size or no date."""
    data = path.read_bytes()
    if b"Matplotlib" not in data:
        return False
    if data.startswith(b"\x89PNG"):
        return data.endswith(b"IEND\xaeB`\x82") and struct.unpack(">II", data[16:24]) in _PLOT_PIXELS
    return data.startswith(b"%PDF") and b"Date" not in data and data.count(b"%%EOF") == 1


def _is_svg_plot(text: str) -> bool:
    return (
        "Matplotlib" in text
        and "<dc:date>" not in text
        and "inkscape" not in text
        and text.endswith("</svg>")
    )


def _is_log(path: Path) -> bool:
    return all(re.match(r"pair \d+: [a-z]+ ", line) for line in read_lines(path))


GRAMMAR = signed_kind("grammar", has_written_layout)
LOG = Kind("log", _is_log)
DRAWING = signed_kind(
    "drawing",
    re.compile(r'<svg xmlns="[^"]*" class="blick" role="img"(?:(?!<!--).)*</svg>', re.S).fullmatch,
    (".svg",),
    is_markup=True,
)
REPORT = signed_kind(
    "report",
    re.compile(r"<!doctype html>\n.*? · blick</title>\n.*</script>\n</body>\n</html>", re.S).fullmatch,
    (".html", ".htm"),
    is_markup=True,
)
_SVG_PLOT = signed_kind("plot", _is_svg_plot, is_markup=True)
