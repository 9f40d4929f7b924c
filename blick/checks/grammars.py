"""Checking a grammar, and comparing two versions of one."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import tee

from asp.results.analysis import Analysis
from blick.analyzer import Analyzer, whole
from blick.checks.examples import check
from blick.grammars import load
from blick.hearing import Tagger
from grammar.checks.validation import UnusableGrammarError
from grammar.checks.warnings import doubts
from grammar.errors import BlickError, Place, SeveralErrors
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from grammar.notation.penman import write_graph
from learner.pairs import Pair, read_utterances


@dataclass(frozen=True)
class Findings:
    """Errors and warnings each have a `cause` and a `place`. Examples are run only if there is no error."""

    errors: list[BlickError] = field(default_factory=list)
    warnings: list[BlickError] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    examples: int = 0

    @property
    def status(self) -> int:
        """As `blick check` exits: 2 with errors, 1 with failing examples, and otherwise 0."""
        return 2 if self.errors else 1 if self.failures else 0


@dataclass(frozen=True)
class ReadResult:
    """What came of reading a file. There is no grammar while some definition cannot be read at all."""

    grammar: Grammar | None
    errors: list[BlickError] = field(default_factory=list)
    faulty: Collection[str] = ()  # the constructions that have an error

    def warnings(self) -> list[BlickError]:
        return doubts(self.grammar, self.faulty) if self.grammar else []


def read_for_checking(read: Callable[[], Grammar], file: str) -> ReadResult:
    try:
        grammar = read()
    except UnusableGrammarError as error:
        return ReadResult(error.grammar, error.errors, error.faulty)
    except BlickError as error:
        return ReadResult(None, error.errors if isinstance(error, SeveralErrors) else [error])
    if grammar == Grammar():
        return ReadResult(None, [BlickError("this file defines nothing.", Place(file))])
    return ReadResult(grammar)


def check_grammar(grammar: Grammar | PathLike, categories: Tagger = None) -> Findings:
    """Everything that is wrong with a grammar, in one run. Its mistakes are returned, and not raised."""
    if isinstance(grammar, Grammar):
        reading = ReadResult(grammar)
    else:
        reading = read_for_checking(partial(load, grammar), str(grammar))
    if reading.errors or not reading.grammar:
        return Findings(reading.errors, reading.warnings())
    failures = check(reading.grammar, categories) if reading.grammar.examples else []
    return Findings([], reading.warnings(), failures, len(reading.grammar.examples))


@dataclass(frozen=True)
class Change:
    """`differences` has the old and the new of whichever of `verdict`, `meaning` and `tree` changed."""

    before: Analysis
    after: Analysis
    differences: dict[str, tuple[str, str]]

    @property
    def utterance(self) -> str:
        return self.after.utterance.text


def diff(
    old: Grammar | PathLike,
    new: Grammar | PathLike,
    utterances: PathLike | Iterable[str | Pair] | None = None,
    categories: Tagger = None,
) -> list[Change]:
    """The best analyses that differ in more than cost. By default, those of both grammars' examples."""
    changes = []
    for outcome in compare(old, new, utterances, categories):
        if isinstance(outcome, BlickError):
            raise outcome
        if outcome.differences:
            changes.append(outcome)
    return changes


def compare(
    old: Grammar | PathLike,
    new: Grammar | PathLike,
    utterances: PathLike | Iterable[str | Pair] | None,
    categories: Tagger,
) -> Iterator[Change | BlickError]:
    """One for every utterance, changed or not, or the error that refused it."""
    first, second = Analyzer(old, categories), Analyzer(new, categories)
    if utterances is None:
        utterances = sorted({each.text for each in first.grammar.examples | second.grammar.examples})
        if not utterances:
            raise BlickError("neither grammar has examples. Give the utterances with --input FILE.")
    elif isinstance(utterances, str | os.PathLike):
        utterances = read_utterances(utterances)
    for_first, for_second = tee(each if isinstance(each, Pair) else Pair(each) for each in utterances)
    batches = first.analyze_batch(for_first, whole), second.analyze_batch(for_second, whole)
    for (_, before), (_, after) in zip(*batches, strict=True):
        if isinstance(before, Analysis) and isinstance(after, Analysis):
            yield Change(before, after, _differences(before, after))
        else:
            yield next(each for each in (before, after) if isinstance(each, BlickError))


def _differences(before: Analysis, after: Analysis) -> dict[str, tuple[str, str]]:
    was, now = _aspects(before), _aspects(after)
    if (before.meaning or Graph()).same_as(after.meaning or Graph(), with_tops=True):
        now["meaning"] = was["meaning"]
    return {aspect: (was[aspect], now[aspect]) for aspect in was if was[aspect] != now[aspect]}


def _aspects(analysis: Analysis) -> dict[str, str]:
    return {
        "verdict": "complete" if analysis.complete else "partial",
        "meaning": write_graph(analysis.meaning) if analysis.meaning else "none",
        "tree": " ".join(map(repr, analysis.fragments)) or "none",
    }
