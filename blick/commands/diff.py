"""`blick diff`: the analyses that an edit changed."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import Age, CategoriesFile, Json, RowSpeakers
from grammar.errors import BlickError


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The grammar before the edit.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The grammar after it.")],
    input_file: Annotated[
        Path | None,
        typer.Option("--input", metavar="FILE", help="Lines of text, or a pair file. Else their examples."),
    ] = None,
    age: Age = None,
    speakers: RowSpeakers = None,
    categories: CategoriesFile = None,
    as_json: Json = False,
) -> None:
    """List the analyses that differ between two grammars. The status is 1 if any does."""
    from blick.checks.grammars import compare
    from blick.output.display import as_row
    from blick.selection import select_input

    total = changed = refused = 0
    for change in compare(old, new, select_input(input_file, age, speakers), categories):
        total += 1
        if isinstance(change, BlickError):
            refused += 1
            print(change, file=sys.stderr)
            if as_json:
                print(json.dumps({"error": str(change)}, ensure_ascii=False))
            continue
        if not change.differences:
            continue
        changed += 1
        if as_json:
            row = {"utterance": change.utterance, "changed": list(change.differences)}
            print(
                json.dumps(
                    row | {"old": as_row(change.before), "new": as_row(change.after)}, ensure_ascii=False
                )
            )
            continue
        print(change.utterance)
        for aspect, (was, now) in change.differences.items():
            print(f"  {aspect:8}- {was}\n  {'':8}+ {now}")
    print(f"{changed} of {total} analyses changed.", file=sys.stderr if as_json else sys.stdout)
    raise typer.Exit(2 if refused else 1 if changed else 0)
