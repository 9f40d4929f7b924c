"""Grammars and analyses display themselves in IPython and Jupyter, although they know nothing of pictures."""

import sys
from typing import Any

from asp.results.analysis import Analysis
from blick.pictures.figure import draw
from blick.pictures.page import describe_size, summary
from grammar.model.definitions import Grammar
from grammar.notation.penman import write_graph


def register() -> None:
    """Tell the running IPython, if there is one. It is never imported for this."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return
    formatters = shell.display_formatter.formatters
    formatters["image/svg+xml"].for_type(Analysis, draw)
    formatters["text/html"].for_type(Grammar, summary)
    # A notebook also stores plain text, and the repr of a learned grammar runs to megabytes.
    formatters["text/plain"].for_type(Grammar, _print_grammar)
    formatters["text/plain"].for_type(Analysis, _print_analysis)


def _print_grammar(grammar: Grammar, printer: Any, _cycle: bool) -> None:
    printer.text(f"<Grammar: {describe_size(grammar)}>")


def _print_analysis(analysis: Analysis, printer: Any, _cycle: bool) -> None:
    meaning = write_graph(analysis.meaning) if analysis.meaning else "no meaning"
    verdict = "complete" if analysis.complete else "partial"
    printer.text(f"<Analysis of {analysis.utterance.text!r}: {meaning}, {verdict}, cost {analysis.cost}>")
