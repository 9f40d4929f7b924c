"""`blick draw`: an analysis as an SVG picture."""

from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import CategoriesFile, GrammarFile, Overwrite
from grammar.errors import Place


def draw(
    grammar: GrammarFile,
    utterance: Annotated[str, typer.Argument(metavar="UTTERANCE", help="In quotes.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.svg", help="Where the picture goes.")
    ],
    scene: Annotated[str | None, typer.Option(metavar="SCENE", help="PENMAN or the scene notation.")] = None,
    categories: CategoriesFile = None,
    overwrite: Overwrite = False,
) -> None:
    """Draw the best analysis of an utterance: form, constructions and meaning."""
    from blick import pictures
    from blick.analyzer import Analyzer
    from grammar.files.output_kinds import DRAWING
    from grammar.files.outputs import Output
    from grammar.notation.scenes import read_scene

    picture = Output(output, DRAWING, [grammar, categories], overwrite)
    setting = None if scene is None else read_scene(scene, Place("--scene"))
    picture.write(pictures.draw(Analyzer(grammar, categories).analyze(utterance, setting)))
