"""The grammars that ship in the package, which are asked for by name."""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "library"


def shipped_names() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.cxg"))


def is_shipped(file: str) -> bool:
    return Path(file).is_relative_to(FOLDER)


def locate(name: str, folder: Path = Path(), importer: str = "") -> Path:
    """The file that a name stands for. One of the user's own wins, unless it is the one that asks."""
    if name not in shipped_names():
        return folder / name
    own = (each for each in (folder / name, folder / f"{name}.cxg") if os.path.isfile(each))
    return next((each for each in own if each.resolve() != Path(importer).resolve()), FOLDER / f"{name}.cxg")
