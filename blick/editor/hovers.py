"""What a hover says: `show` for a construction or a concept, and `analyze` for an example."""

import asyncio
import io
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from weakref import WeakKeyDictionary

from rich.console import Console
from rich.text import Text

from asp.results.analysis import Analysis
from blick.analyzer import Analyzer
from blick.checks.examples import best_analysis
from blick.editor.checks import BackgroundCheck, in_thread
from blick.editor.definitions import COMMENT, STRING
from blick.editor.documents import Document, Occurrence
from blick.editor.inheritance import show_definition
from blick.editor.symbols import Symbols
from blick.editor.uses import CONCEPTS, CONSTRUCTIONS
from blick.output.display import console, show
from grammar.errors import BlickError
from grammar.model.definitions import Example
from grammar.notation.cxg.quoting import unquote
from grammar.notation.cxg.reader import read_unchecked

_MOST_LISTED = 20
_WIDTH = 200  # the editor wraps
_PATIENCE = 0.1  # seconds
_HOVERING = ThreadPoolExecutor(1)
_EXPLANATIONS = WeakKeyDictionary[Analyzer, dict[str, asyncio.Future[Analysis]]]()


async def about_name(at: Occurrence, symbols: Symbols, check: BackgroundCheck) -> str:
    name, definitions = at.mention.name, symbols.definitions(at.mention)
    if any(each.mention.use.kinds[0] in (CONSTRUCTIONS, CONCEPTS) for each in definitions):
        await check.grammar.wait()
        if grammar := check.grammar.value:
            try:
                if shown := _printed(partial(show_definition, name, grammar)):
                    return _noted(shown, check.grammar.note)
            except BlickError as error:  # its entries cannot be made
                return _noted(_declarations(definitions), error.cause)
    return _declarations(definitions)


async def about_example(document: Document, line: int, column: int, check: BackgroundCheck) -> str:
    example = _example_at(document, line, column)
    if not example:
        return ""
    await check.analyzer.wait()
    analyzer, note = check.analyzer.value, check.analyzer.note
    if not analyzer:
        return "The grammar has too many mistakes to be run."
    try:
        analysis, is_final = await _analysed(example, analyzer, check.analyses.get(example.text))
    except BlickError as error:
        return error.cause
    shown = _noted(_printed(partial(show, analysis)), note)
    return shown if is_final else _noted(shown, "Still looking for the reason. Hover again to see it.")


def as_markdown(text: str) -> str:
    """A block of code, which no backticks in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _example_at(document: Document, line: int, column: int) -> Example | None:
    """That of an `example` or `reject` definition, or the sentence on a construction's `example` line."""
    _, definition = document.definition_at(line)
    spans = document.spans_at(line, column)
    if definition.table or all(span.kind == COMMENT for span in spans):
        return None
    try:
        grammar = read_unchecked(definition.text, fetch=lambda _: "")
    except BlickError:
        return None
    strings = {unquote(document.lines[line][each.start : each.end]) for each in spans if each.kind == STRING}
    samples = [Example(text) for each in grammar.constructions.values() for text in strings & {each.example}]
    return next(iter([*grammar.examples, *samples]), None)


async def _analysed(example: Example, analyzer: Analyzer, best: Analysis | None) -> tuple[Analysis, bool]:
    """The complete analysis, or else what `--explain` gives, unless that takes too long to wait for."""
    deadline = time.monotonic() + _PATIENCE
    explanations = _EXPLANATIONS.setdefault(analyzer, {})
    best = best or await in_thread(_HOVERING, best_analysis, example, analyzer)
    if best.complete:
        return best, True
    if example.text not in explanations:
        explanations[example.text] = asyncio.wrap_future(_HOVERING.submit(analyzer.explain, example.text))
    done, _ = await asyncio.wait([explanations[example.text]], timeout=max(deadline - time.monotonic(), 0))
    return (done.pop().result(), True) if done else (best, False)


def _declarations(definitions: list[Occurrence]) -> str:
    lines = [
        f"{each.document.lines[each.line].strip()}  # "
        + (f"in {each.definition.mentions[0][1].name}, " if each.span.line else "")
        + each.where
        for each in definitions
    ]
    more = len(lines) - _MOST_LISTED
    return "\n".join(lines[:_MOST_LISTED] + [f"and {more:,} more"] * (more > 0))


def _printed(write: Callable[[Console], None]) -> str:
    screen = console(output := io.StringIO())
    screen.width = _WIDTH
    write(screen)
    return Text.from_ansi(output.getvalue()).plain.rstrip()  # FORCE_COLOR would colour it


def _noted(text: str, note: str) -> str:
    return f"{text}\n\n{note}" if note else text
