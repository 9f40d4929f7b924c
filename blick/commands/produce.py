"""`blick produce`: the best utterance for a meaning, or for each in a file."""

import json
import sys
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
from grammar.errors import BlickError


def produce(
    grammar: GrammarFile,
    meaning: Annotated[str | None, typer.Argument(metavar="[PENMAN]", help="In quotes.")] = None,
    input_file: Annotated[
        Path | None, typer.Option("--input", metavar="PAIRS", help="A pair file. Only its meanings are read.")
    ] = None,
    n_best: Annotated[int, typer.Option(metavar="N", min=1, help="Give the N best utterances.")] = 1,
    categories: CategoriesFile = None,
    age: Age = None,
    speakers: RowSpeakers = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Say a meaning."""
    from blick.output.display import console
    from blick.production import Producer, Production
    from blick.selection import select_input, whole_meanings

    if (meaning is None) == (input_file is None):
        raise BlickError("give either a meaning in quotes or --input PAIRS.")
    workers = batch_workers(input_file, workers, scheduler)
    producer, screen = Producer(grammar, categories), console()
    rows = select_input(input_file, age, speakers, whole_meanings) if age or speakers else input_file

    def write(production: Production) -> bool:
        if as_json:
            print(json.dumps(production.as_row(), ensure_ascii=False))
        else:
            production.show(screen)
            screen.print()
        if production.error:
            console(sys.stderr).print(production.error, soft_wrap=True)
        return bool(production.error)

    if not rows:
        write(producer.produce(meaning or "", n_best))
        return
    with closing(producer.produce_pairs(rows, n_best, workers=workers, scheduler=scheduler)) as productions:
        refused = sum(map(write, productions))
    raise typer.Exit(2 if refused else 0)
