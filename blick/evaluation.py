"""Testing a grammar against a pair file."""

from collections import defaultdict
from dataclasses import dataclass, field

from blick.analyzer import Analyzer
from blick.examples import check as check
from blick.hearing import Pairs, Tagger, as_pairs
from grammar.files import PathLike
from grammar.model import Grammar
from grammar.penman_notation import write_graph
from learner.pairs import Pair
from learner.scores import Score


@dataclass
class Evaluation:
    """Scores have `exact` and `binding_f1`, in percent, and `rows`."""

    overall: Score = field(default_factory=Score)
    by_kind: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    errors: list[tuple[Pair, str | None]] = field(default_factory=list)  # with the meaning that was found


def evaluate(grammar: Grammar | PathLike, pairs: Pairs, categories: Tagger = None) -> Evaluation:
    """Analyse each utterance, in its scene if it has one, and compare with its meaning."""
    rows = as_pairs(pairs)
    meanings = [pair.meaning_graph() for pair in rows]
    evaluation = Evaluation()
    for pair, gold, analysis in zip(
        rows, meanings, Analyzer(grammar, categories).analyze_pairs(rows), strict=True
    ):
        if pair.kind is not None:
            evaluation.by_kind[pair.kind].add(gold, analysis.meaning)
        if not evaluation.overall.add(gold, analysis.meaning):
            evaluation.errors.append((pair, write_graph(analysis.meaning) if analysis.meaning else None))
    evaluation.by_kind = dict(sorted(evaluation.by_kind.items()))
    return evaluation
