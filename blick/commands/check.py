"""`blick check`: a grammar against its own examples."""

import typer

from blick.commands.options import GrammarFile


def check(grammar: GrammarFile) -> None:
    """Read a grammar for mistakes, and test its examples. The status is 1 if an example fails."""
    import blick.evaluation as evaluation
    import blick.grammars as grammars

    loaded = grammars.load(grammar)
    faults = evaluation.check(loaded)
    passed = len(loaded.examples) - len(faults)
    print(*faults, f"{passed} of {len(loaded.examples)} examples pass.", sep="\n")
    if faults:
        raise typer.Exit(1)
