"""`blick sweep`: experiments over a grid of settings."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import Overwrite, Scheduler, Workers, worker_count


def sweep(
    grid: Annotated[Path, typer.Argument(metavar="GRID.toml", help="The experiments and their settings.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Where results go. Default: GRID-results."),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    overwrite: Overwrite = False,
) -> None:
    """Run a grid of experiments into one table and plots. Finished cells are not run again."""
    from blick import sweeps
    from blick.output.display import console

    screen = console(sys.stderr)

    def say(message: str) -> None:
        screen.print(message, soft_wrap=True)

    try:
        done = sweeps.sweep(
            grid,
            output,
            workers=worker_count(workers, scheduler),
            scheduler=scheduler,
            overwrite=overwrite,
            say=say,
        )
    except KeyboardInterrupt:
        say("Stopped. The same command goes on from the cells that are finished.")
        raise typer.Exit(130) from None
    for failure in done.failures:
        say(str(failure))
    say(f"Ran {done.ran:,} cells and skipped {done.skipped:,}. Wrote {', '.join(map(str, done.files))}.")
    if done.failures:
        raise typer.Exit(2)
