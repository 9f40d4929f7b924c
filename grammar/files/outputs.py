"""The guard on every output: blick replaces only what it wrote itself and nobody has edited since."""

import gzip
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, check_output, is_same_file, replacing
from grammar.files.checksums import NOTICE, signed


class Kind(NamedTuple):
    name: str
    is_unedited: Callable[[Path], bool]  # whether a file is of this kind, and just as blick wrote it
    suffixes: tuple[str, ...] = ()  # those that its name may have; with none, any
    is_markup: bool = False  # so that it can end in a comment with a checksum


class Output:
    """A file to be written. Make it before the work, so that a bad path is refused at once.

    `overwrite` lets it replace anything, and is None where the user has no such option.
    """

    def __init__(
        self,
        path: PathLike,
        kind: Kind,
        inputs: Iterable[PathLike | None] = (),
        overwrite: bool | None = False,
    ) -> None:
        self.path, self._kind, self._overwrite = Path(path), kind, overwrite
        check_output(path, suffixes=kind.suffixes)
        if not overwrite and any(each and is_same_file(each, path) for each in inputs):
            raise self._refusal("this input")
        if self._holds_work():
            raise self._refusal(f"a file that was written or edited by hand, or is no {kind.name} of blick's")

    def write(self, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        if self._kind.is_markup:
            data = signed(f"{data.decode().rstrip()}\n<!-- {NOTICE} -->\n", self._kind.name).encode()
        if self.path.suffix == ".gz" and isinstance(content, str):  # since it would be read that way
            data = gzip.compress(data, mtime=0)
        path = self.path
        if self._holds_work():
            path = path.with_name(f"{path.stem[:48]}-{os.urandom(4).hex()}{path.suffix}")
        with replacing(path) as scratch:
            scratch.write_bytes(data)
        if path != self.path:
            cause = f"this file was edited while blick worked, so the new {self._kind.name} is in {path}."
            raise BlickError(cause, Place(str(self.path)))

    def _holds_work(self) -> bool:
        if self._overwrite or not os.path.exists(self.path) or not os.path.getsize(self.path):
            return False
        try:
            return not self._kind.is_unedited(self.path)
        except (BlickError, OSError):  # such as for bytes that are no text
            return True

    def _refusal(self, what: str) -> BlickError:
        option = "" if self._overwrite is None else ", or give --overwrite (in Python, overwrite=True)"
        cause = f"writing here would replace {what}. Choose another name{option}."
        return BlickError(cause, Place(str(self.path)))


def check_apart(outputs: Iterable[Output]) -> None:
    paths = [output.path for output in outputs]
    for number, path in enumerate(paths):
        if any(is_same_file(path, other) for other in paths[:number]):
            raise BlickError("one output would replace another. Give each its own name.", Place(str(path)))
