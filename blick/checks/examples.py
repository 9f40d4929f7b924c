"""A grammar's `example` and `reject` lines, run as its tests."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from asp.diagnosis.inquiry import Inquiry, known_as
from asp.results.analysis import Analysis
from blick.analyzer import Analyzer
from blick.hearing import Tagger
from grammar.checks.names import constraint_names
from grammar.errors import BlickError, did_you_mean
from grammar.files.access import PathLike
from grammar.model.definitions import Example, Grammar
from grammar.model.graph import Graph
from grammar.notation.penman import read_graph, write_graph

MAX_ANALYSES = 1000  # of one sentence, in counting its readings


def check(grammar: Grammar | PathLike, categories: Tagger = None) -> list[str]:
    """What is wrong with each of the grammar's examples that fails."""
    analyzer = Analyzer(grammar, categories)
    failures = []
    for example in sorted(analyzer.grammar.examples, key=lambda each: (each.place.file, each.place.line)):
        if fault := fault_of(example, analyzer):
            failures.append(f'{example.place}: "{example.text}" {fault}')
    return failures


def fault_of(example: Example, analyzer: Analyzer, best: Analysis | None = None) -> str | None:
    """`best` is its `best_analysis`, if that is at hand."""
    with _placing(example):
        best = best or best_analysis(example, analyzer)
        return (_fault_of_reject if example.rejected else _fault_of_example)(example, analyzer, best)


@contextmanager
def _placing(example: Example) -> Iterator[None]:
    try:
        yield
    except BlickError as error:
        raise BlickError(error.cause, error.place if str(error.place) else example.place) from None


def best_analysis(example: Example, analyzer: Analyzer) -> Analysis:
    """Without a root, a partial analysis can be cheaper than a complete one, which still counts."""
    with _placing(example):
        best = analyzer.analyze(example.text)
        return best if best.complete else next(analyzer.inquiry(example.text).complete(), best)


def _fault_of_example(example: Example, analyzer: Analyzer, best: Analysis) -> str | None:
    if not best.complete:
        return f"has no complete analysis: {'; '.join(analyzer.why_not(example.text))}"
    meanings = [best.meaning or Graph()]
    if example.readings:
        meanings, are_all = _readings(analyzer.inquiry(example.text), example.readings + 1)
        if len(meanings) != example.readings or not are_all:
            wanted = f"{example.readings} reading{'s' * (example.readings > 1)}"
            found = f"{'' if are_all else 'at least '}{len(meanings)}"
            return f"should have {wanted}, but has {found}: {_listed(meanings)}"
    if example.meaning and not any(map(read_graph(example.meaning).is_met_by, meanings)):
        return f"should mean {example.meaning}, but means {_listed(meanings)}"
    return None


def _readings(inquiry: Inquiry, enough: int) -> tuple[list[Graph], bool]:
    """The meanings of the complete analyses, and whether they are all there."""
    meanings: list[Graph] = []
    analyses = inquiry.complete()
    for analysis in islice(analyses, MAX_ANALYSES):
        meaning = analysis.meaning or Graph()
        if not any(map(meaning.same_as, meanings)):
            if len(meanings) == enough:
                return meanings, False
            meanings.append(meaning)
    return meanings, next(analyses, None) is None


def _fault_of_reject(example: Example, analyzer: Analyzer, best: Analysis) -> str | None:
    inquiry = analyzer.inquiry(example.text)
    if best.complete:
        return f"should be rejected, but means {_listed([best.meaning or Graph()])}"
    if example.breaks:
        nearest = replace(inquiry, may_break=example.breaks).nearest()
        broken = {name for each in (nearest.violations if nearest else ()) for name in known_as(each.rule)}
        if not broken.issuperset(example.breaks):
            reasons = _undefined(example, analyzer.grammar) or "; ".join(analyzer.why_not(example.text))
            return f"should break {', '.join(example.breaks)} and nothing else, but: {reasons}"
    elif unknown := inquiry.unknown(guessing=False):
        words = ", ".join(f'"{token.written}"' for token in unknown)
        return f"tests nothing: an unknown word is enough to reject it, and {words} is not in the grammar"
    return None


def _undefined(example: Example, grammar: Grammar) -> str:
    """This only fails the example: a grammar must still load once a constraint has been taken out."""
    known = {*constraint_names(grammar), *grammar.constructions, *grammar.concepts}
    unknown = (name for name in example.breaks if name not in known)
    return " ".join(f"there is no constraint called {name}.{did_you_mean(name, known)}" for name in unknown)


def _listed(meanings: list[Graph]) -> str:
    return " or ".join(write_graph(meaning) or "nothing" for meaning in meanings)
