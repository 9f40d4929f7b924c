"""`blick convert`: an ECG grammar, written out in the construction language."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import Overwrite
from grammar.errors import BlickError, Place


def convert(
    grammar: Annotated[
        Path, typer.Argument(metavar="X.prefs", help="The preferences file of an ECG grammar.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="X.cxg", help="Where to write it.")],
    overwrite: Overwrite = False,
) -> None:
    """Translate an Embodied Construction Grammar into a .cxg file."""
    from blick.grammars import dumps, grammar_output, load

    if output.suffix.lower() != ".cxg":
        raise BlickError("the name of the output must end in .cxg.", Place(str(output)))
    translated = load(grammar)
    grammar_output(output, translated, grammar, overwrite=overwrite).write(dumps(translated))
    sizes = (
        f"{len(translated.constructions)} constructions and {len(translated.concepts)} concepts and frames"
    )
    print(f"Wrote {sizes} to {output}.", file=sys.stderr)
