"""Cross-validation: how well a small pair file can be learned, with no test file."""

import random
from dataclasses import dataclass, field
from functools import partial

from blick.checks.pairs import warn_if_unsegmented, warn_of_contradictions
from blick.grammars import as_grammar
from blick.hearing import Pairs, Tagger, as_categories, as_pairs
from blick.jobs.workers import as_finished
from blick.learning import Learner
from blick.scoring.evaluation import Evaluation, evaluate
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from grammar.text.tokeniser import Tokeniser
from learner.pairs import Pair
from learner.scores import Score


@dataclass
class CrossValidation(Evaluation):
    by_fold: list[Score] = field(default_factory=list)


def cross_validate(
    pairs: Pairs,
    folds: int = 5,
    grammar: Grammar | PathLike | None = None,
    categories: Tagger = None,
    *,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
) -> CrossValidation:
    """Score each row once, with a grammar learned from the other folds, from nothing or from `grammar`."""
    rows, tagger = as_pairs(pairs), as_categories(categories)
    start = None if grammar is None else as_grammar(grammar)
    dealt = list(zip(rows, deal(rows, folds, seed), strict=True))
    # A bad row is found before the first fold is learned.
    Learner(start, tagger).hear_pairs(rows)
    for pair in rows:
        pair.meaning_graph()
    warn_of_contradictions(rows)
    warn_if_unsegmented(rows)
    result = CrossValidation()
    parts = as_finished(partial(_score_fold, dealt, start, tagger, seed), range(folds), workers, scheduler)
    for _, part in sorted(parts):
        result.by_fold.append(part.overall)
        result.overall += part.overall
        result.errors += part.errors
        result.refused += part.refused
        result.verdicts += part.verdicts
        for kind, score in part.by_kind.items():
            result.by_kind[kind] += score
    result.by_kind = dict(sorted(result.by_kind.items()))
    result.errors.sort(key=lambda error: error[0].place.line)
    return result


def _score_fold(
    dealt: list[tuple[Pair, int]], start: Grammar | None, tagger: Tagger, seed: int, fold: int
) -> Evaluation:
    learner = Learner(start, tagger, seed=seed)
    for _ in learner.hear_pairs([pair for pair, own in dealt if own != fold]):
        pass
    return evaluate(learner.finish(), [pair for pair, own in dealt if own == fold], tagger, workers=1)


def deal(rows: list[Pair], folds: int, seed: int) -> list[int]:
    """Each row's fold. Rows with the same words share one, or they would be tested on what was taught."""
    tokenise = Tokeniser().tokenise
    wordings = [
        tuple(token.form for token in tokenise(pair.utterance).tokens if not token.is_punctuation)
        for pair in rows
    ]
    distinct = list(dict.fromkeys(wordings))
    if not 2 <= folds <= len(distinct):
        cause = (
            f"there must be at least 2 folds, and at most one for each distinct utterance ({len(distinct)})."
        )
        raise BlickError(cause, Place(rows[0].place.file if rows else ""))
    random.Random(seed).shuffle(distinct)
    fold_of = {wording: number % folds for number, wording in enumerate(distinct)}
    return [fold_of[wording] for wording in wordings]
