"""`blick pairs`: from a corpus to a pair file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import Age, Distractors, Overwrite


def pairs(
    corpus: Annotated[list[Path], typer.Argument(help="CHAT, CoNLL-U or text files, folders or zips.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl file, or a .csv or .tsv sheet. Default: print it."),
    ] = None,
    speakers: Annotated[
        list[str] | None,
        typer.Option("--speakers", "--speaker", help="Codes or roles (MOT,Father), or all. Default: adults."),
    ] = None,
    age: Age = None,
    distractors: Distractors = 0,
    role_map: Annotated[Path | None, typer.Option(help="Your own table from relations to roles.")] = None,
    tag_map: Annotated[Path | None, typer.Option(help="Your own table from %mor tags to UPOS.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Make pairs from a corpus's dependencies, or a sheet to fill in."""
    from blick.corpora import write_pairs

    counts = write_pairs(
        corpus,
        output,
        speakers=speakers,
        age=age,
        distractors=distractors,
        tag_map=tag_map,
        role_map=role_map,
        overwrite=overwrite,
    )
    report = [f"Pairs derived from dependencies: {counts.derived:,}."]
    if counts.left_out:
        report.append(
            f"Utterances with no usable parse, left out: {counts.left_out:,}. A .csv output keeps those."
        )
    if counts.blank:
        report.append(
            f"Meanings to fill in with PENMAN, such as (t / throw :ARG1 (b / ball)): {counts.blank:,}."
        )
    print("\n".join(report), file=sys.stderr)
