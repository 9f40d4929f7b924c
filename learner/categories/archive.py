"""The .npz files that hold models and checkpoints: arrays, and one JSON header. Nothing is pickled."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from grammar.errors import BlickError, Place
from grammar.files import PathLike, replacing
from learner.categories.device import Array
from learner.categories.hmm import MAX_EMISSIONS

VERSION = 1
_MAX_BYTES = 10 * MAX_EMISSIONS  # a checkpoint has two tables of four bytes an entry, and the words


def write_archive(path: PathLike, kind: str, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
    text = json.dumps({"kind": kind, "version": VERSION, **header})
    contents: dict[str, Any] = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, **contents)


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
