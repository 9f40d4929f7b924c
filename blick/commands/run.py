"""`blick run`: scene scripts."""

import io
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer


def run(
    scripts: Annotated[list[Path], typer.Argument(metavar="SCRIPT.scene...", help="Each starts afresh.")],
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only failures and totals.")] = False,
) -> None:
    """Run scene scripts. The status is 1 if an expectation fails."""
    from blick.output.display import console
    from blick.workbench.script import perform, read_script

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would wait for the grounder before it stopped
    screen, failed = console(), False
    for path, steps in [(path, read_script(path)) for path in scripts]:
        outcome = perform(steps, io.StringIO() if quiet else None)
        failed |= bool(outcome.failures)
        lines = [""] * (not quiet) + [*outcome.failures, f"{path}: {outcome}"]
        screen.print("\n".join(lines), style="red" if outcome.failures else "green", soft_wrap=True)
        if outcome.workbench.unsaved and not quiet:
            print("What it learned was not saved. A line `save FILE.cxg` would keep it.", file=sys.stderr)
    if failed:
        raise typer.Exit(1)
