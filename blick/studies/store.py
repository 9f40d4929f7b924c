"""Finished work, kept under the fingerprint of all that went into it, so that a stopped study goes on."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from grammar.files.access import replacing


class Store(NamedTuple):
    folder: Path

    def keep(self, key: str, record: object) -> None:
        with replacing(self.folder / f"{key}.json.gz") as scratch:
            scratch.write_bytes(gzip.compress(json.dumps(record).encode(), compresslevel=3, mtime=0))

    def recall(self, key: str) -> Any:
        """A damaged record is as good as none."""
        try:
            return json.loads(gzip.decompress((self.folder / f"{key}.json.gz").read_bytes()))
        except (OSError, EOFError, ValueError, zlib.error):
            return None
