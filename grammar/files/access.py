"""Reading and writing users' files, with failures turned into plain messages."""

import codecs
import gzip
import os
import stat
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

import webencodings

from grammar.errors import NO_ROOM, BlickError, Place

PathLike = str | os.PathLike[str]

# For reading: UTF-8, or the UTF-16 of Excel's "Unicode Text", which says so in a byte order mark.
UNICODE = "blick_unicode"
_decoder: Any = partial(webencodings.IncrementalDecoder, "utf-8")
codecs.register(
    {UNICODE: codecs.CodecInfo(codecs.utf_8_encode, codecs.utf_8_decode, incrementaldecoder=_decoder)}.get
)


def as_paths(paths: PathLike | Sequence[PathLike]) -> Sequence[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


@contextmanager
def _reading(path: PathLike) -> Iterator[IO[str]]:
    opener = gzip.open if Path(path).suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding=UNICODE) as file:
            yield file
    except UnicodeDecodeError:
        raise BlickError("this file is not UTF-8 text. Save it as UTF-8.", Place(str(path))) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BlickError(f"cannot read this file: {cause}.", Place(str(path))) from None


def read_lines(path: PathLike) -> Iterator[str]:
    """The lines of a text file without their endings. A name that ends in .gz is unpacked."""
    with _reading(path) as file:
        for line in file:
            yield line.rstrip("\n")


def read_text(path: PathLike) -> str:
    with _reading(path) as file:
        return file.read().removesuffix("\n")


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block succeeds.

    Enter it before long work: a path that cannot be written fails at once.
    """
    target, scratch = _scratch_for(path)
    try:
        yield scratch
        if target.exists():
            scratch.chmod(stat.S_IMODE(target.stat().st_mode))
        scratch.replace(target)
    except OSError as error:
        if error.errno in NO_ROOM or error.filename == str(scratch):
            raise _unwritable(path, error.strerror) from None
        raise
    finally:
        scratch.unlink(missing_ok=True)


def check_output(path: PathLike, suffixes: Sequence[str] = ()) -> None:
    """Refuse a name that promises another format or cannot be written. A user's file needs an `Output`."""
    if suffixes and Path(path).suffix.lower() not in suffixes:
        raise BlickError(f"the name of this file must end in {' or '.join(suffixes)}.", Place(str(path)))
    _scratch_for(path)[1].unlink()


def is_same_file(one: PathLike, other: PathLike) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:  # one is still to be written
        return os.path.realpath(one) == os.path.realpath(other)


def make_folder(path: PathLike) -> None:
    try:
        Path(path).mkdir(exist_ok=True)
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def _scratch_for(path: PathLike) -> tuple[Path, Path]:
    """The file behind any links, and a new empty one beside it, whose name is short however long that is."""
    target = Path(os.path.realpath(path))
    try:
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(mode := os.stat(path).st_mode):
                raise _unwritable(
                    path, "it is a folder" if stat.S_ISDIR(mode) else "it is a device or a pipe"
                )
        scratch = target.with_name(f".{target.stem[:32]}.{os.urandom(4).hex()}{Path(path).suffix[:16]}")
        scratch.touch()
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    return target, scratch


def _unwritable(path: PathLike, reason: str | None) -> BlickError:
    return BlickError(f"cannot write here: {reason}.", Place(str(path)))
