"""The kinds of argument that commands take: what each looks like, and how it is read."""

import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from grammar.errors import BlickError, Place, did_you_mean
from grammar.model.definitions import LABELS
from grammar.model.graph import Graph
from grammar.notation.cxg.quoting import unquote
from grammar.notation.scenes import read_scene

QUOTES = '"“„'
QUOTED = r'[“„"](?:[^"”“\\\n]|\\.)*["”“]'
MOST = 1000  # of anything that a command counts
OPERATORS = (
    "word",
    "hypothesis",
    "merge",
    "composition",
    "entrenchment",
    "opening",
    "displacement",
    "forgetting",
    "speaking",
)
# A bare path with spaces must end in a suffix, so that "load the truck" is not taken for a command.
_PATH = rf"{QUOTED}|\S+|[^\n]+\.\w+"


class Argument(NamedTuple):
    pattern: str
    read: Callable[[str, Place, Path], Any]


class InputPath(NamedTuple):
    path: Path


class OutputPath(NamedTuple):
    path: Path


def _bare(written: str) -> str:
    return unquote(f'"{written[1:-1]}"') if re.fullmatch(QUOTED, written) else written


def _text(written: str, place: Place, folder: Path) -> str:
    return unicodedata.normalize("NFC", _bare(written))


def _sentence(written: str, place: Place, folder: Path) -> str:
    if written[0] in QUOTES and not re.match(QUOTED, written):
        raise BlickError("this quotation is never closed.", place)
    if not _bare(written).strip():
        raise BlickError("this sentence has no words.", place)
    return _text(written, place, folder)


def _name(written: str, place: Place, folder: Path) -> str:
    return _text(
        unquote(written) if written[0] == "`" == written[-1] and written[1:] else written, place, folder
    )


def _graph(written: str, place: Place, folder: Path) -> Graph:
    try:
        graph = read_scene(written, place)
    except BlickError as error:  # its column counts from the argument, and not from the line
        raise BlickError(error.cause, Place(place.file, place.line and error.place.line)) from None
    if not graph.concepts:
        raise BlickError("this scene has nothing in it.", place)
    return graph


def _graph_as_text(written: str, place: Place, folder: Path) -> str:
    """For things that may name others in a scene which is not known yet."""
    _graph(written if written[0] == "(" else re.sub(r": *[\w-]+(?= *[,)])", ": X", written), place, folder)
    return written


def _count(written: str, place: Place, folder: Path) -> int:
    if len(written) > len(str(MOST)) or not 1 <= int(written) <= MOST:
        raise BlickError(f"this number must be from 1 to {MOST:,}.", place)
    return int(written)


def _one_of(choices: tuple[str, ...]) -> Argument:
    def read(written: str, place: Place, folder: Path) -> str:
        if written not in choices:
            raise BlickError(f"{written} is not one of {', '.join(choices)}.", place)
        return written

    return Argument(r"\S+", read)


def _path(written: str, place: Place, folder: Path) -> Path:
    name = written[1:-1] if re.fullmatch(QUOTED, written) else written  # a backslash may be a separator
    if "\0" in name:
        raise BlickError("this cannot be the name of a file.", place)
    return Path(name).expanduser() if name.startswith("~/") else folder / name


def _output(suffix: str) -> Argument:
    def read(written: str, place: Place, folder: Path) -> OutputPath:
        path = _path(written, place, folder)
        if path.suffix.lower() != suffix:
            raise BlickError(f"this file's name must end in {suffix}.", place)
        if os.path.isdir(path) or not os.path.isdir(path.parent):
            cause = "it is a folder" if os.path.isdir(path) else f"there is no folder {path.parent}"
            raise BlickError(f"cannot write {path}: {cause}.", place)
        return OutputPath(path)

    return Argument(_PATH, read)


def check_exists(path: Path, place: Place) -> None:
    if not os.path.exists(path):  # unlike pathlib's, this takes a name that is too long
        files = path.parent.glob("*") if os.path.isdir(path.parent) else ()
        nearby = (file.name for file in files if file.suffix == path.suffix)
        raise BlickError(f"there is no file {path}.{did_you_mean(path.name, nearby)}", place)


_INPUT = Argument(_PATH, lambda *given: InputPath(_path(*given)))
ARGUMENTS = {
    "SENTENCE": Argument(r"\S[^\n]*", _sentence),
    '"SENTENCE"': Argument(QUOTED, _sentence),
    "WORDS": Argument(r"\S[^\n]*", _text),
    "WORD": Argument(rf"{QUOTED}|\S+", _text),
    "NAME": Argument(r"`[^`\n]+`|\S+", _name),
    "NAMES": Argument(r"\S[^\n]*", lambda *given: _text(*given).replace(",", " ").split()),
    "COMMAND": Argument(r"\S+", _text),
    "N": Argument("[0-9]+", _count),
    "AGES": Argument(r"\S+", _text),
    "LABEL": _one_of(LABELS),
    "OPERATOR": _one_of(OPERATORS),
    "SCENE": Argument(r"\S.*", _graph),
    "THINGS": Argument(r"\S.*", _graph_as_text),
    "MEANING": Argument(r"\S*\(.*|\S+\s*=.*", _graph),
    **dict.fromkeys(("GRAMMAR", "PAIRS", "CORPUS", "MODEL"), _INPUT),
    "FILE.cxg": _output(".cxg"),
    "FILE.svg": _output(".svg"),
}
