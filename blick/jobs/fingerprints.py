"""Short names for content: two things with one fingerprint give the same results."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGES = ("asp", "blick", "grammar", "learner")
_SOURCES = (".py", ".lp", ".lark", ".txt")


def fingerprint(*parts: object) -> str:
    """The parts must have the same `repr` in every process, which sets and large arrays do not."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


@cache
def code_fingerprint() -> str:
    """Of blick itself. A version number would miss a researcher's own edits."""
    root = Path(__file__).parents[2]
    found = (path for name in _PACKAGES for path in (root / name).rglob("[!.]*"))
    files = (path for path in found if path.suffix in _SOURCES)
    return fingerprint(
        sorted((path.relative_to(root).as_posix(), path.read_text(encoding="utf-8")) for path in files)
    )
