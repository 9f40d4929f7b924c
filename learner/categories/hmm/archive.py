"""The .npz files that hold models and checkpoints: arrays, and one JSON header. Nothing is pickled."""

import glob
import io
import json
import time
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, check_output, replacing
from learner.categories.hmm.device import Array
from learner.categories.hmm.variational import MAX_EMISSIONS
from learner.checkpoints import own_place

VERSION = 1
_SAVE_EVERY = 60  # seconds
_MAX_BYTES = 10 * MAX_EMISSIONS  # a checkpoint has two tables of four bytes an entry, and the words


def as_archive(kind: str, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> bytes:
    text = json.dumps({"kind": kind, "version": VERSION, **header})
    contents: dict[str, Any] = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
    np.savez_compressed(packed := io.BytesIO(), **contents)
    return packed.getvalue()


def read_archive(path: PathLike, kind: str) -> tuple[dict[str, Any], dict[str, Array]]:
    place = Place(str(path))
    foreign = BlickError(
        f"this is not a {kind}, or it is damaged. `blick categories train` makes one.", place
    )
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            if size > _MAX_BYTES:
                raise BlickError(
                    f"this {kind} unpacks to {size:,} bytes, and the limit is {_MAX_BYTES:,}.", place
                )
            arrays = dict(archive)
        header = dict(json.loads(arrays.pop("header").tobytes()))
    except OSError as error:
        raise BlickError(f"cannot read this file: {error.strerror or error}.", place) from None
    except (KeyError, TypeError, ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error):
        raise foreign from None
    if header.get("kind") != kind:
        raise foreign
    if header.get("version") != VERSION:
        raise BlickError(
            f"this {kind} has format {header.get('version')}, and this blick reads format {VERSION}. "
            "Upgrade blick, or train the model again.",
            place,
        )
    return header, arrays


class Checkpoint:
    """The saved work of the run with this fingerprint. Any other file at `wanted` is left as it is."""

    def __init__(self, wanted: PathLike, kind: str, fingerprint: Callable[[], str]) -> None:
        """A large corpus takes long to fingerprint, so that waits until there is a file."""
        check_output(wanted)
        self.wanted, self._kind, self._fingerprint = Path(wanted), kind, cache(fingerprint)
        self._saved = time.monotonic()

    @property
    def path(self) -> Path:
        return own_place(self.wanted, self._fingerprint(), lambda path: bool(self._read(path)))

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved > _SAVE_EVERY

    def read(self, say: Callable[[str], None]) -> tuple[dict[str, Any], dict[str, Array]] | None:
        if not self._may_exist():
            return None
        if (path := self.path) != self.wanted and self.wanted.exists():
            say(f"{self.wanted} is of another corpus or other settings. It is left as it is, and not used.")
        return self._read(path)

    def write(self, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        with replacing(self.path) as scratch:
            scratch.write_bytes(
                as_archive(self._kind, {"fingerprint": self._fingerprint(), **header}, arrays)
            )
        self._saved = time.monotonic()

    def discard(self) -> None:
        if self._may_exist() and self._read(path := self.path):
            path.unlink()

    def _may_exist(self) -> bool:
        return any(self.wanted.parent.glob(f"{glob.escape(self.wanted.name)}*"))

    def _read(self, path: Path) -> tuple[dict[str, Any], dict[str, Array]] | None:
        try:
            header, arrays = read_archive(path, self._kind)
        except BlickError:
            return None
        return (header, arrays) if header.get("fingerprint") == self._fingerprint() else None
