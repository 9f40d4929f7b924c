"""`blick repl`: the workbench at a prompt, or at the end of a pipe."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import CategoriesFile


def repl(
    grammar: Annotated[Path | None, typer.Argument(metavar="[GRAMMAR]", help="A grammar file.")] = None,
    categories: CategoriesFile = None,
) -> None:
    """Analyse sentences, ask why, and teach, at a prompt. Type `help` there."""
    from blick.workbench.bench import Workbench
    from blick.workbench.pipe import follow_pipe

    bench = Workbench(grammar, categories)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise typer.Exit(follow_pipe(bench))
    from blick.workbench.prompt import converse

    converse(bench)
