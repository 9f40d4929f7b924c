"""`blick learn`: a grammar from a pair file."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import Age, CategoriesFile, Distractors, Overwrite, PairFile, RowSpeakers, Without
from grammar.errors import BlickError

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
    without: Without = None,
    age: Age = None,
    speakers: RowSpeakers = None,
    distractors: Distractors = 0,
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
    by_age: Annotated[bool, typer.Option("--by-age", help="Plot --curve by month of age.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Learn a grammar from utterances and the scenes that they were said in.

    After Ctrl-C or a crash, the same command goes on from its last checkpoint.
    """
    from blick.checks.pairs import check_learned, warn_of_contradictions
    from blick.curve import Recorder, curve_outputs, save_curve
    from blick.grammars import dumps, grammar_output, load
    from blick.hearing import as_categories, as_pairs
    from blick.jobs.resuming import Run
    from blick.learning import Learner
    from blick.selection import select_pairs, with_distractors
    from grammar.files.output_kinds import LOG
    from grammar.files.outputs import Output, check_apart
    from learner.checkpoints import beside
    from learner.pairs.ages import at_age

    if (held_out or by_age) and not curve:
        raise BlickError("--held-out and --by-age are for the learning curve. Give --curve PLOT too.")
    start, inputs = load(grammar) if grammar else None, [pairs, categories, held_out]
    learned = grammar_output(output, start, grammar, inputs, overwrite)
    changes = [Output(log, LOG, [*inputs, grammar], overwrite)] if log else []
    plotted = curve_outputs(curve, [*inputs, grammar], overwrite) if curve else ()
    check_apart([learned, *changes, *plotted])
    started, run = time.monotonic(), None
    try:
        tagger = as_categories(categories)
        learner = Learner(start, tagger, seed=seed, without=without or ())
        recorder = Recorder(learner, held_out, tagger, seed, by_age) if curve else None
        rows = with_distractors(select_pairs(as_pairs(pairs), age, speakers), distractors)
        run = Run(recorder or learner, rows, beside(output), _say)
        warn_of_contradictions(rows, _say)
        run.learn(_progress())
        check_learned(learner.grammar, rows)
        learned.write(dumps(learner.grammar))
        for listed in changes:
            age_at = learner.grammar.usage.age_at
            listed.write("".join(f"{event}{at_age(age_at(event.heard))}\n" for event in learner.events))
        if recorder:
            save_curve(recorder.points, *plotted)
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
