"""Finding the corpus files in files, folders and zips."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path, PurePath

import regex

from grammar.errors import BlickError, Place
from grammar.files.access import UNICODE, read_lines


class Format(Enum):
    """The endings of each format. A folder is read in the first format that it holds."""

    CHAT = (".cha",)
    CONLLU = (".conllu", ".conll", ".conllup", ".cupt")
    TEXT = (".txt",)


@dataclass(frozen=True, slots=True)
class CorpusFile:
    name: str
    lines: Callable[[], Iterator[str]]

    @property
    def format(self) -> Format | None:
        suffix = PurePath(self.name.lower().removesuffix(".gz")).suffix
        return next((format for format in Format if suffix in format.value), None)


def find_sources(path: Path, open_archives: ExitStack) -> list[CorpusFile]:
    if path.is_dir():
        files = (file for file in path.rglob("*") if _is_visible(file.relative_to(path)) and file.is_file())
        found = [CorpusFile(str(file), partial(read_lines, file)) for file in files]
    elif path.suffix.lower() == ".zip":
        archive = open_archives.enter_context(_open_archive(path))
        names = (name for name in archive.namelist() if _is_visible(PurePath(name)))
        found = [CorpusFile(f"{path}/{name}", partial(_member_lines, archive, name)) for name in names]
    else:
        return [CorpusFile(str(path), partial(read_lines, path))]
    # One format only, since transcripts come with notes in .txt files that are not speech.
    for format in Format:
        if chosen := [source for source in found if source.format is format]:
            return sorted(chosen, key=_counting_order)
    raise BlickError("there is no .cha, .conllu or .txt file in here.", Place(str(path)))


def _is_visible(path: PurePath) -> bool:
    """False for version control, and for the `._` twin that macOS packs beside each file."""
    return not any(part.startswith(".") for part in path.parts)


def _counting_order(source: CorpusFile) -> list[str]:
    """Puts eve2 before eve10."""
    return [part.zfill(20) if part.isdigit() else part for part in regex.split(r"(\d+)", source.name)]


def _open_archive(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (OSError, zipfile.BadZipFile) as error:
        cause = getattr(error, "strerror", None) or error
        raise BlickError(f"cannot read this zip: {cause}.", Place(str(path))) from None


def _member_lines(archive: zipfile.ZipFile, name: str) -> Iterator[str]:
    try:
        return iter(zipfile.Path(archive, name).read_text(encoding=UNICODE).split("\n"))
    except (UnicodeDecodeError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        cause = "it is not UTF-8 text" if isinstance(error, UnicodeDecodeError) else error
        raise BlickError(f"cannot read {name}: {cause}.", Place(str(archive.filename))) from None
