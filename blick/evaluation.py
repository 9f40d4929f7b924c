"""Testing a grammar against a pair file."""

from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

from blick.analyzer import Analyzer
from blick.hearing import Pairs, Tagger, as_pairs
from grammar.errors import BlickError
from grammar.files import PathLike
from grammar.model import Grammar
from grammar.penman_notation import write_graph
from grammar.terms import in_case_of
from learner.pairs import Pair
from learner.scores import Score


@dataclass
class Evaluation:
    """Scores have `exact`, `binding_f1` and `smatch`, in percent, and `rows`."""

    overall: Score = field(default_factory=Score)
    by_kind: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    errors: list[tuple[Pair, str | None]] = field(default_factory=list)  # with the meaning that was found
    refused: list[BlickError] = field(default_factory=list)  # each of these rows counts as an error too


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
    meanings = [pair.meaning_graph() for pair in rows]
    evaluation, analyzer = Evaluation(), Analyzer(grammar, categories)
    batch = analyzer.analyze_batch(rows, attrgetter("meaning"), workers=workers, scheduler=scheduler)
    for gold, (pair, found) in zip(meanings, batch, strict=True):
        if isinstance(found, BlickError):
            evaluation.refused.append(found)
            found = None
        if found and pair.has_slots:
            gold = in_case_of(found.concepts, gold)
        if pair.kind is not None:
            evaluation.by_kind[pair.kind].add(gold, found)
        if not evaluation.overall.add(gold, found):
            evaluation.errors.append((pair, write_graph(found) if found else None))
    evaluation.by_kind = dict(sorted(evaluation.by_kind.items()))
    return evaluation
