"""`blick report`: a grammar as one HTML page."""

from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import Age, CategoriesFile, GrammarFile, Overwrite, RowSpeakers


def report(
    grammar: GrammarFile,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.html", help="Where the page goes.")],
    curve: Annotated[
        Path | None, typer.Option(metavar="PLOT", help="The plot or table from `blick learn --curve`.")
    ] = None,
    input_file: Annotated[
        Path | None,
        typer.Option("--input", metavar="FILE", help="Utterances to draw. Default: the grammar's examples."),
    ] = None,
    age: Age = None,
    speakers: RowSpeakers = None,
    samples: Annotated[int, typer.Option(metavar="N", min=0, help="How many analyses to draw.")] = 8,
    categories: CategoriesFile = None,
    overwrite: Overwrite = False,
) -> None:
    """Write one offline page: searchable constructions, their hierarchy, the learning curve and analyses."""
    from blick import pictures
    from blick.selection import select_input
    from grammar.files.output_kinds import REPORT
    from grammar.files.outputs import Output

    page = Output(output, REPORT, [grammar, input_file, categories, curve], overwrite)
    rows = select_input(input_file, age, speakers)
    page.write(pictures.report(grammar, rows, curve=curve, categories=categories, samples=samples))
