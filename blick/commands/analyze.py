"""`blick analyze`: the best-fit analysis of an utterance, or of each in a file."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import (
    Age,
    CategoriesFile,
    GrammarFile,
    Json,
    RowSpeakers,
    Scheduler,
    Workers,
    batch_workers,
)
from grammar.errors import BlickError, Place


def analyze(
    grammar: GrammarFile,
    utterance: Annotated[str | None, typer.Argument(metavar="[UTTERANCE]", help="In quotes.")] = None,
    input_file: Annotated[
        Path | None, typer.Option("--input", metavar="FILE", help="Lines of text, or a pair file.")
    ] = None,
    age: Age = None,
    speakers: RowSpeakers = None,
    scene: Annotated[str | None, typer.Option(metavar="SCENE", help="PENMAN or the scene notation.")] = None,
    categories: CategoriesFile = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="No meaning unless its confidence is at least 0.92.")
    ] = False,
    min_confidence: Annotated[
        float | None,
        typer.Option(metavar="P", help="As --strict, with this line from 0 to 1 in its place."),
    ] = None,
    n_best: Annotated[int | None, typer.Option(metavar="N", min=1, help="Show the N best analyses.")] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Name the fewest constraints that stand in the way.")
    ] = False,
    why_not: Annotated[
        str | None, typer.Option(metavar="NAME", help="Say why this construction is not used.")
    ] = None,
    asp: Annotated[bool, typer.Option("--asp", help="Print the logic program instead.")] = False,
    nested: Annotated[
        bool, typer.Option("--nested", help="As --json, with each meaning as plain nested JSON.")
    ] = False,
    head: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="With --nested, the top concept's key. Default: action."),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Find the best-fit analysis of an utterance."""
    from blick.analyzer import Analyzer
    from blick.output.listing import Listing
    from blick.selection import select_input
    from grammar.notation.scenes import read_scene

    if (utterance is None) == (input_file is None):
        raise BlickError("give either an utterance in quotes or --input FILE.")
    if input_file and (asp or n_best or explain or why_not):
        raise BlickError("--asp, --n-best, --explain and --why-not take one utterance, not --input.")
    strict = strict or min_confidence is not None
    if strict + explain + bool(n_best) > 1:
        raise BlickError("choose one of --strict (or --min-confidence), --n-best and --explain.")
    if why_not and (strict or explain or n_best or asp):
        raise BlickError("--why-not goes with none of --strict, --n-best, --explain and --asp.")
    if (head is not None and not nested) or (nested and asp):
        raise BlickError("--head goes with --nested, and --nested does not go with --asp.")
    workers = batch_workers(input_file, workers, scheduler)
    setting = None if scene is None else read_scene(scene, Place("--scene"))
    analyzer, text = Analyzer(grammar, categories), utterance or ""
    listing = Listing.for_output(as_json, nested, head)

    if rows := select_input(input_file, age, speakers):
        batch = analyzer.analyze_batch(
            rows,
            listing.entry,
            setting,
            strict=strict,
            min_confidence=min_confidence,
            workers=workers,
            scheduler=scheduler,
        )
        with closing(batch):
            raise typer.Exit(2 if listing.write_batch(batch) else 0)

    if asp:
        print(analyzer.program(text, setting), end="")
        return
    if n_best:
        analyses = analyzer.n_best(text, n_best, setting)
    else:
        analyses = [
            analyzer.explain(text, setting)
            if explain
            else analyzer.analyze(text, setting, strict=strict, min_confidence=min_confidence)
        ]
    answer = analyzer.why_not(text, why_not, setting) if why_not else []
    for analysis in analyses:
        listing.write(listing.entry(analysis, answer))
    if answer and not listing.as_json:
        print(*answer, sep="\n  ")
