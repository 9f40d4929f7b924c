"""`blick learn`: a grammar from a pair file."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import CategoriesFile, PairFile
from grammar.errors import BlickError
from grammar.files import check_output, replacing

_PROGRESS_EVERY = 5  # seconds


def learn(
    pairs: PairFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.cxg", help="Where the grammar goes.")
    ],
    grammar: Annotated[
        Path | None, typer.Option(metavar="START.cxg", help="A grammar to start from.")
    ] = None,
    categories: CategoriesFile = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The random seed.")] = 0,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="OPERATOR", help="Switch off an operator, such as merging. May be repeated."),
    ] = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="List every change to the grammar.")
    ] = None,
    curve: Annotated[
        Path | None,
        typer.Option(
            metavar="PLOT", help="Plot the learning curve (.png, .svg or .pdf), with a .csv beside it."
        ),
    ] = None,
    held_out: Annotated[
        Path | None, typer.Option(metavar="PAIRS", help="What --curve scores. Default: pairs not yet heard.")
    ] = None,
) -> None:
    """Learn a grammar from utterances and the scenes that they were said in.

    After Ctrl-C or a crash, the same command goes on from its last checkpoint.
    """
    from blick.curve import Recorder, curve_files, save_curve
    from blick.grammars import dumps
    from blick.hearing import as_categories, as_pairs
    from blick.learning import Learner
    from blick.resuming import Run
    from learner.checkpoints import beside

    if held_out and not curve:
        raise BlickError("--held-out is what the learning curve is scored on. Give --curve PLOT too.")
    extras = [*([log] if log else []), *(curve_files(curve) if curve else ())]
    check_output(output, [pairs, categories, held_out])  # it may replace the grammar that it starts from
    for number, path in enumerate(extras):
        check_output(path, [pairs, categories, held_out, grammar, output, *extras[:number]])
    started, run = time.monotonic(), None
    try:
        tagger = as_categories(categories)
        learner = Learner(grammar, tagger, seed=seed, without=without or ())
        recorder = Recorder(learner, held_out, tagger, seed) if curve else None
        run = Run(recorder or learner, rows := as_pairs(pairs), beside(output), _say)
        run.learn(_progress())
        with ExitStack() as stack:
            scratch = {path: stack.enter_context(replacing(path)) for path in (output, *extras)}
            scratch[output].write_text(dumps(learner.grammar), encoding="utf-8")
            if log:
                scratch[log].write_text("".join(f"{event}\n" for event in learner.events), encoding="utf-8")
            if curve and recorder:
                save_curve(recorder.points, *(scratch[path] for path in curve_files(curve)))
    except KeyboardInterrupt:
        kept = run.checkpoint if run and run.checkpoint.exists() else None
        _say(f"Stopped. Run the same command to {f'resume from {kept}' if kept else 'go on'}.")
        raise typer.Exit(130) from None
    run.discard()
    is_word = Counter(bool(construction.forms) for construction in learner.grammar.constructions.values())
    _say(
        f"Heard {len(rows):,} pairs in {time.monotonic() - started:.0f} s. "
        f"{output} has {is_word[True]:,} words and {is_word[False]:,} other constructions."
    )


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _progress() -> Callable[[int], None]:
    reported = time.monotonic()

    def report_if_due(heard: int) -> None:
        nonlocal reported
        if time.monotonic() > reported + _PROGRESS_EVERY:
            reported = time.monotonic()
            _say(f"Heard {heard:,} pairs.")

    return report_if_due
