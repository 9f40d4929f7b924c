"""Arguments and options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from grammar.errors import BlickError

GrammarFile = Annotated[Path, typer.Argument(metavar="GRAMMAR", help="A grammar file.")]
PairFile = Annotated[Path, typer.Argument(metavar="PAIRS", help="JSON Lines, CSV, TSV, .xlsx or PENMAN.")]
CategoriesFile = Annotated[
    Path | None, typer.Option("--categories", metavar="MODEL.npz", help="An HMM that labels nouns and verbs.")
]
Age = Annotated[
    str | None,
    typer.Option("--age", "--ages", metavar="AGES", help="Only these ages: months (24-30), or '2;0-2;6'."),
]
RowSpeakers = Annotated[
    list[str] | None,
    typer.Option(
        "--speakers", "--speaker", metavar="LIST", help="Only the rows of these speakers, as MOT,FAT."
    ),
]
Distractors = Annotated[
    int, typer.Option(metavar="N", help="Hide each meaning among those of its N nearest neighbours.")
]
Without = Annotated[
    list[str] | None,
    typer.Option(metavar="OPERATOR", help="Switch off an operator, such as merging. May be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]
Overwrite = Annotated[
    bool,
    typer.Option("--overwrite", help="Replace even a file that blick did not write, or that was edited."),
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="How many processes work. Default: one a core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster, as tcp://HOST:8786.")
]


def worker_count(workers: int | None, scheduler: str | None) -> int | None:
    """Unlike a user's script, a command can start workers safely on any system."""
    from blick.jobs.workers import cores

    return workers if workers or scheduler else cores()


def batch_workers(input_file: Path | None, workers: int | None, scheduler: str | None) -> int | None:
    """A program at the other end of a pipe may wait for each answer before it writes the next line."""
    if input_file is None and (workers or scheduler):
        raise BlickError("--workers and --scheduler are for --input FILE.")
    if input_file and not scheduler and not os.path.isfile(input_file):
        return workers or 1
    return worker_count(workers, scheduler)
