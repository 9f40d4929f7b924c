"""`blick evaluate`: a grammar against a pair file."""

import json
from pathlib import Path
from typing import Annotated

import typer

from blick.commands.options import CategoriesFile, Json
from grammar.errors import BlickError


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
    errors: Annotated[int, typer.Option(metavar="N", min=0, help="How many errors to show.")] = 10,
    as_json: Json = False,
) -> None:
    """Score a grammar on a pair file, or cross-validate the learner: exact match and binding F1."""
    from rich.table import Column, Table

    import blick.evaluation as evaluation
    from blick.display import console
    from blick.folds import CrossValidation, cross_validate
    from learner.scores import Score

    def figures(score: Score) -> dict[str, float]:
        return {"rows": score.rows, "exact": round(score.exact, 2), "binding_f1": round(score.binding_f1, 2)}

    *grammars, pairs = files
    if len(grammars) > 1 or (folds is None and not grammars):
        raise BlickError("give a grammar and a pair file, or a pair file and --folds K.")
    if folds is None:
        result = evaluation.evaluate(grammars[0], pairs, categories)
    else:
        result = cross_validate(pairs, folds, next(iter(grammars), None), categories, seed=seed)
    by_fold = result.by_fold if isinstance(result, CrossValidation) else []
    mistakes = [
        {"line": pair.place.line, "utterance": pair.utterance, "meaning": pair.meaning, "found": found}
        for pair, found in result.errors
    ]
    if as_json:
        kinds = {kind: figures(score) for kind, score in result.by_kind.items()}
        row = {**figures(result.overall), "kinds": kinds, "errors": mistakes}
        print(json.dumps(row | ({"folds": [*map(figures, by_fold)]} if by_fold else {}), ensure_ascii=False))
        return
    table = Table(
        "kind", *(Column(title, justify="right") for title in ("rows", "exact", "binding F1")), box=None
    )
    for kind, score in (*result.by_kind.items(), ("all", result.overall)):
        table.add_row(kind, f"{score.rows:,}", f"{score.exact:.2f}", f"{score.binding_f1:.2f}")
    console().print(table)
    if by_fold:
        print(f"\nExact by fold: {', '.join(f'{score.exact:.1f}' for score in by_fold)}")
    for mistake in mistakes[:errors]:
        print("\nline {line}: {utterance}\n  meaning  {meaning}\n  found    {found}".format_map(mistake))
    if len(mistakes) > errors:
        print(f"\nShown: {errors} of {len(mistakes):,} errors. --errors N shows more.")
