"""Reading and writing users' files, with failures turned into plain messages."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grammar.errors import BlickError, Place

PathLike = str | os.PathLike[str]


def as_paths(paths: PathLike | Sequence[PathLike]) -> Sequence[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


def read_lines(path: PathLike) -> Iterator[str]:
    """The lines of a UTF-8 file without their endings. A name that ends in .gz is unpacked."""
    opener = gzip.open if Path(path).suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for line in lines:
                yield line.rstrip("\n")
    except UnicodeDecodeError:
        raise BlickError("this file is not UTF-8 text. Save it as UTF-8.", Place(str(path))) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BlickError(f"cannot read this file: {cause}.", Place(str(path))) from None


def read_text(path: PathLike) -> str:
    return "\n".join(read_lines(path))


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block succeeds.

    Enter it before long work: a path that cannot be written fails at once.
    """
    target = Path(path)
    if target.is_dir():
        raise BlickError("cannot write here: it is a folder.", Place(str(path)))
    scratch = target.with_name(f".{target.stem}.{os.getpid()}{target.suffix}")
    try:
        scratch.touch()
    except OSError as error:
        raise BlickError(f"cannot write here: {error.strerror}.", Place(str(path))) from None
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def check_output(
    path: PathLike, others: Iterable[PathLike | None] = (), suffixes: Sequence[str] = ()
) -> None:
    """Refuse a name that promises another format, or that is one of the other files in use."""
    if suffixes and Path(path).suffix.lower() not in suffixes:
        raise BlickError(f"the name of this file must end in {' or '.join(suffixes)}.", Place(str(path)))
    if any(other and Path(other).resolve() == Path(path).resolve() for other in others):
        raise BlickError("writing here would replace another file that this command uses.", Place(str(path)))
