"""`blick draw`: an analysis as an SVG picture."""

from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import CategoriesFile, GrammarFile
from grammar.errors import Place
from grammar.files import check_output, replacing


def draw(
    grammar: GrammarFile,
    utterance: Annotated[str, typer.Argument(metavar="UTTERANCE", help="In quotes.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.svg", help="Where the picture goes.")
    ],
    scene: Annotated[str | None, typer.Option(metavar="SCENE", help="PENMAN or the scene notation.")] = None,
    categories: CategoriesFile = None,
) -> None:
    """Draw the best analysis of an utterance: form, constructions and meaning."""
    from blick import pictures
    from blick.analyzer import Analyzer
    from grammar.scene_notation import read_scene

    check_output(output, [grammar, categories], (".svg",))
    setting = None if scene is None else read_scene(scene, Place("--scene"))
    with replacing(output) as scratch:
        analysis = Analyzer(grammar, categories).analyze(utterance, setting)
        scratch.write_text(pictures.draw(analysis), encoding="utf-8")
