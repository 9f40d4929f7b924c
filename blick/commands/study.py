"""`blick study`: from a child's transcripts to a table, figures and a report."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import (
    Age,
    CategoriesFile,
    Distractors,
    Overwrite,
    Scheduler,
    Without,
    Workers,
    worker_count,
)


def study(
    corpus: Annotated[
        list[Path],
        typer.Argument(help="One child's CHAT or CoNLL-U files, folders or zips, or pairs with ages."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where results go.")],
    categories: CategoriesFile = None,
    probes: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Pairs, minimal pairs or a .scene script to run each month. May be repeated."
        ),
    ] = None,
    orders: Annotated[int, typer.Option(metavar="N", help="Learn N times, shuffling within recordings.")] = 1,
    speakers: Annotated[
        list[str] | None,
        typer.Option(
            "--speakers", "--speaker", metavar="LIST", help="Whom the learner hears. Default: the adults."
        ),
    ] = None,
    age: Age = None,
    distractors: Distractors = 0,
    without: Without = None,
    sample: Annotated[
        int,
        typer.Option(metavar="N", help="Utterances of the adults, and of the child, to score each month."),
    ] = 250,
    longest: Annotated[int, typer.Option(metavar="N", help="Score only utterances of up to N words.")] = 8,
    role_map: Annotated[Path | None, typer.Option(help="Your own table from relations to roles.")] = None,
    tag_map: Annotated[Path | None, typer.Option(help="Your own table from %mor tags to UPOS.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    overwrite: Overwrite = False,
) -> None:
    """Learn from a child's transcripts month by month, and measure what each month's grammar can do.

    After Ctrl-C or a crash, the same command goes on.
    """
    from blick import studies
    from blick.output.display import console

    screen = console(sys.stderr)

    def say(message: str) -> None:
        screen.print(message, soft_wrap=True)

    try:
        studies.study(
            corpus,
            output,
            categories=categories,
            probes=probes or (),
            orders=orders,
            speakers=speakers,
            age=age,
            distractors=distractors,
            without=without or (),
            sample=sample,
            longest=longest,
            tag_map=tag_map,
            role_map=role_map,
            workers=worker_count(workers, scheduler),
            scheduler=scheduler,
            overwrite=overwrite,
            say=say,
        )
    except KeyboardInterrupt:
        say("Stopped. The same command goes on from what is finished.")
        raise typer.Exit(130) from None
    say(f"Wrote {output / 'report.html'}, with results.csv, the figures and each month's grammar beside it.")
