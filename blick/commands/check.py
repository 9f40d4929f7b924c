"""`blick check`: every mistake in a grammar, and then its own examples."""

import sys

import typer

from blick.commands.options import CategoriesFile, GrammarFile


def check(grammar: GrammarFile, categories: CategoriesFile = None) -> None:
    """Find a grammar's mistakes (status 2), and test its examples (status 1)."""
    from blick.checks.grammars import check_grammar
    from grammar.errors import SeveralErrors

    findings = check_grammar(grammar, categories)
    for warning in findings.warnings:
        print(warning, file=sys.stderr)
    if findings.errors:
        raise SeveralErrors(findings.errors)
    passed = findings.examples - len(findings.failures)
    print(*findings.failures, f"{passed} of {findings.examples} examples pass.", sep="\n")
    raise typer.Exit(findings.status)
