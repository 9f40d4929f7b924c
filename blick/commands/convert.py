"""`blick convert`: an ECG grammar, written out in the construction language."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from grammar.errors import BlickError, Place
from grammar.files import check_output


def convert(
    grammar: Annotated[
        Path, typer.Argument(metavar="X.prefs", help="The preferences file of an ECG grammar.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="X.cxg", help="Where to write it.")],
) -> None:
    """Translate an Embodied Construction Grammar into a .cxg file."""
    from blick.grammars import load, save

    if output.suffix.lower() != ".cxg":  # so that a slip cannot overwrite one of the grammar's own files
        raise BlickError("the name of the output must end in .cxg.", Place(str(output)))
    check_output(output)
    translated = load(grammar)
    save(translated, output)
    sizes = (
        f"{len(translated.constructions)} constructions and {len(translated.concepts)} concepts and frames"
    )
    print(f"Wrote {sizes} to {output}.", file=sys.stderr)
