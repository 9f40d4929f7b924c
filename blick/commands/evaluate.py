"""`blick evaluate`: a grammar against a pair file."""

import json
from typing import Annotated

import typer

from blick.commands.options import CategoriesFile, GrammarFile, Json, PairFile


def evaluate(
    grammar: GrammarFile,
    pairs: PairFile,
    categories: CategoriesFile = None,
    errors: Annotated[int, typer.Option(metavar="N", min=0, help="How many errors to show.")] = 10,
    as_json: Json = False,
) -> None:
    """Score a grammar on a pair file: exact match and binding F1."""
    from rich.table import Column, Table

    import blick.evaluation as evaluation
    from blick.display import console
    from learner.scores import Score

    def figures(score: Score) -> dict[str, float]:
        return {"rows": score.rows, "exact": round(score.exact, 2), "binding_f1": round(score.binding_f1, 2)}

    result = evaluation.evaluate(grammar, pairs, categories)
    mistakes = [
        {"line": pair.place.line, "utterance": pair.utterance, "meaning": pair.meaning, "found": found}
        for pair, found in result.errors
    ]
    if as_json:
        kinds = {kind: figures(score) for kind, score in result.by_kind.items()}
        print(json.dumps({**figures(result.overall), "kinds": kinds, "errors": mistakes}, ensure_ascii=False))
        return
    table = Table(
        "kind", *(Column(title, justify="right") for title in ("rows", "exact", "binding F1")), box=None
    )
    for kind, score in (*result.by_kind.items(), ("all", result.overall)):
        table.add_row(kind, f"{score.rows:,}", f"{score.exact:.2f}", f"{score.binding_f1:.2f}")
    console().print(table)
    for mistake in mistakes[:errors]:
        print("\nline {line}: {utterance}\n  meaning  {meaning}\n  found    {found}".format_map(mistake))
    if len(mistakes) > errors:
        print(f"\nShown: {errors} of {len(mistakes):,} errors. --errors N shows more.")
