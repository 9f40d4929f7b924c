"""Where a run keeps its checkpoint, so that it never takes up or replaces the work of another."""

import os
from collections.abc import Callable
from pathlib import Path

from grammar.files.access import PathLike

_LONGEST_NAME = 56  # letters of four bytes each still leave room for the endings


def beside(output: Path) -> Path:
    return output.with_name(f"{output.name[:_LONGEST_NAME]}.checkpoint")


def own_place(wanted: PathLike, fingerprint: str, is_own: Callable[[Path], bool]) -> Path:
    """`wanted`, unless something else is there or once was. Then it is a name that only this run has."""
    usual, aside = Path(wanted), Path(f"{os.fspath(wanted)}-{fingerprint[:8]}")
    return aside if os.path.exists(aside) or (os.path.isfile(usual) and not is_own(usual)) else usual
