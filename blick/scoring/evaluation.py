"""Testing a grammar against a pair file."""

from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from asp.results.analysis import Analysis
from asp.tuning import SURE
from blick.analyzer import Analyzer
from blick.hearing import Pairs, Tagger, as_pairs
from grammar.errors import BlickError
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from grammar.model.terms import in_case_of, with_plain_numbers
from grammar.notation.penman import write_graph
from learner.pairs import Pair
from learner.scores import Score

_LINES = (0, 0.5, 0.7, 0.8, 0.9, SURE, 0.97, 0.99)


class Coverage(NamedTuple):
    """The rows whose confidence reaches a line. Shares are in percent."""

    min_confidence: float
    rows: int
    kept: float
    exact: float | None  # of those that are kept


@dataclass
class Evaluation:
    """Scores have `exact`, `binding_f1` and `smatch`, in percent, and `rows`."""

    overall: Score = field(default_factory=Score)
    by_kind: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    errors: list[tuple[Pair, str | None]] = field(default_factory=list)  # with the meaning that was found
    refused: list[BlickError] = field(default_factory=list)  # each of these rows counts as an error too
    verdicts: list[tuple[float, bool]] = field(default_factory=list)  # each row's confidence, and if right

    @property
    def coverage(self) -> list[Coverage]:
        """Accuracy against coverage, at the usual lines."""
        return list(map(self.at, _LINES))

    def at(self, min_confidence: float) -> Coverage:
        kept = [is_right for confidence, is_right in self.verdicts if confidence >= min_confidence]
        exact = 100 * sum(kept) / len(kept) if kept else None
        return Coverage(min_confidence, len(kept), 100 * len(kept) / max(len(self.verdicts), 1), exact)


def evaluate(
    grammar: Grammar | PathLike,
    pairs: Pairs,
    categories: Tagger = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Evaluation:
    """Analyse each utterance, in its scene if it has one, and compare with its meaning."""
    rows = as_pairs(pairs)
    return score(Analyzer(grammar, categories), rows, workers, scheduler)


def score(
    analyzer: Analyzer,
    rows: list[Pair],
    workers: int | None,
    scheduler: str | None = None,
    *,
    coverage: bool = True,
) -> Evaluation:
    """Without `coverage`, every confidence counts as 0, which saves a search for each row's next meaning."""
    evaluation, meanings = Evaluation(), [pair.meaning_graph() for pair in rows]
    summarise = attrgetter("meaning", "confidence") if coverage else _meaning_alone
    batch = analyzer.analyze_batch(rows, summarise, workers=workers, scheduler=scheduler)
    for gold, (pair, outcome) in zip(meanings, batch, strict=True):
        if isinstance(outcome, BlickError):
            evaluation.refused.append(outcome)
        found, confidence = (None, 0) if isinstance(outcome, BlickError) else outcome
        gold = with_plain_numbers(gold, analyzer.grammar.numerals)
        found = found and with_plain_numbers(found, analyzer.grammar.numerals)
        if found and pair.has_slots:
            gold = in_case_of(found.concepts, gold)
        if pair.kind is not None:
            evaluation.by_kind[pair.kind].add(gold, found)
        evaluation.verdicts.append((confidence, is_right := evaluation.overall.add(gold, found)))
        if not is_right:
            evaluation.errors.append((pair, write_graph(found) if found else None))
    evaluation.by_kind = dict(sorted(evaluation.by_kind.items()))
    return evaluation


def _meaning_alone(analysis: Analysis) -> tuple[Graph | None, float]:
    return analysis.meaning, 0
