"""`blick evaluate`: a grammar against a pair file."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from blick.commands.options import Age, CategoriesFile, Json, RowSpeakers, Scheduler, Workers, worker_count
from grammar.errors import BlickError

if TYPE_CHECKING:
    from blick.scoring.evaluation import Coverage, Evaluation
    from learner.scores import Score


def evaluate(
    files: Annotated[
        list[Path], typer.Argument(metavar="[GRAMMAR] PAIRS", help="A grammar file and a pair file.")
    ],
    folds: Annotated[
        int | None,
        typer.Option(metavar="K", help="Cross-validate: learn K times, from GRAMMAR or from nothing."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The random seed of --folds.")] = 0,
    categories: CategoriesFile = None,
    age: Age = None,
    speakers: RowSpeakers = None,
    min_confidence: Annotated[
        float | None, typer.Option(metavar="P", min=0, max=1, help="Also show the coverage at this line.")
    ] = None,
    errors: Annotated[int, typer.Option(metavar="N", min=0, help="How many errors to show.")] = 10,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Score a grammar on a pair file, or cross-validate the learner: exact match, binding F1 and Smatch."""
    from blick.scoring import evaluation
    from blick.scoring.folds import CrossValidation, cross_validate
    from blick.selection import select_pairs

    *grammars, file = files
    if len(grammars) > 1 or (folds is None and not grammars):
        raise BlickError("give a grammar and a pair file, or a pair file and --folds K.")
    pairs = list(select_pairs(file, age, speakers)) if age or speakers else file
    where: dict[str, Any] = {"workers": worker_count(workers, scheduler), "scheduler": scheduler}
    if folds is None:
        result = evaluation.evaluate(grammars[0], pairs, categories, **where)
    else:
        result = cross_validate(pairs, folds, next(iter(grammars), None), categories, seed=seed, **where)
    by_fold = result.by_fold if isinstance(result, CrossValidation) else []
    mistakes = [
        {"line": pair.place.line, "utterance": pair.utterance, "meaning": pair.meaning, "found": found}
        for pair, found in result.errors
    ]
    lines = {each.min_confidence for each in result.coverage} | {min_confidence or 0}
    coverage = [result.at(line) for line in sorted(lines)]
    if as_json:
        kinds = {kind: _figures(score) for kind, score in result.by_kind.items()}
        row = {**_figures(result.overall), "kinds": kinds, "errors": mistakes}
        row["coverage"] = [
            each._replace(kept=round(each.kept, 2), exact=each.exact and round(each.exact, 2))._asdict()
            for each in coverage
        ]
        row |= {"folds": [*map(_figures, by_fold)]} if by_fold else {}
        row |= {"refused": [*map(str, result.refused)]} if result.refused else {}
        print(json.dumps(row, ensure_ascii=False))
    else:
        _show(result, by_fold, coverage, mistakes, errors)
    for error in result.refused:
        print(error, file=sys.stderr)
    if result.refused:
        raise typer.Exit(2)


def _figures(score: "Score") -> dict[str, float]:
    percentages = {"exact": score.exact, "binding_f1": score.binding_f1, "smatch": score.smatch}
    return {"rows": score.rows} | {name: round(value, 2) for name, value in percentages.items()}


def _show(
    result: "Evaluation",
    by_fold: list["Score"],
    coverage: list["Coverage"],
    mistakes: Sequence[dict[str, Any]],
    most: int,
) -> None:
    from rich.table import Column, Table

    from blick.output.display import console

    screen = console()
    titles = "rows", "exact", "binding F1", "Smatch"
    table = Table("kind", *(Column(title, justify="right") for title in titles), box=None)
    for kind, score in (*result.by_kind.items(), ("all", result.overall)):
        percentages = score.exact, score.binding_f1, score.smatch
        table.add_row(kind, f"{score.rows:,}", *(f"{value:.2f}" for value in percentages))
    screen.print(table)
    if by_fold:
        print(f"\nExact by fold: {', '.join(f'{score.exact:.1f}' for score in by_fold)}")
    table = Table(
        *(Column(title, justify="right") for title in ("confidence", "rows", "kept", "exact")), box=None
    )
    for line, rows, kept, exact in coverage:
        table.add_row(
            f"{line:g} or more", f"{rows:,}", f"{kept:.2f}", "" if exact is None else f"{exact:.2f}"
        )
    print()
    screen.print(table)
    for mistake in mistakes[:most]:
        lines = "\nline {line}: {utterance}\n  meaning  {meaning}\n  found    {found}".format_map(mistake)
        screen.print(lines, soft_wrap=True)
    if len(mistakes) > most:
        print(f"\nShown: {most} of {len(mistakes):,} errors. --errors N shows more.")
