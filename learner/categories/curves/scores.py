"""Labels against gold part-of-speech tags."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from learner.categories.hmm.device import Array
from learner.categories.methods import Labelled
from learner.corpora import Sentence

NOUN_TAGS = frozenset({"NOUN", "PROPN", "PRON"})


class Scores(NamedTuple):
    """Percentages, over all the sentences heard so far. One with nothing to count is NaN."""

    noun_f: Array  # by token
    verb_precision: Array  # of the main verbs chosen, those that are a VERB: the paper's measure
    verb_found: Array  # of the sentences with a VERB, those in which one is chosen
    verb_f: Array  # by token
    no_verb: Array  # of the sentences without a VERB, those in which none is chosen


def running_scores(labelled: Iterable[Labelled], gold: Sequence[Sentence]) -> Scores:
    """Each score after every sentence."""
    fractions = [_fractions(ours, sentence.tags or ()) for ours, sentence in zip(labelled, gold, strict=True)]
    right, total = np.cumsum(fractions, axis=0).T
    return Scores(*np.divide(100 * right, total, out=np.full(total.shape, np.nan), where=total > 0))


def _fractions(ours: Labelled, tags: Sequence[str]) -> list[tuple[int, int]]:
    """What one sentence adds above and below the line of each score."""

    def f_score(label: str, gold: Sequence[bool]) -> tuple[int, int]:
        agreed = sum(own == label for own, is_gold in zip(ours.labels, gold, strict=True) if is_gold)
        return 2 * agreed, ours.labels.count(label) + sum(gold)

    verbs = [tag == "VERB" for tag in tags]
    hit = ours.verb is not None and verbs[ours.verb]
    return [
        f_score("noun", [tag in NOUN_TAGS for tag in tags]),
        (hit, ours.verb is not None),
        (hit, any(verbs)),
        f_score("verb", verbs),
        (ours.verb is None and not any(verbs), not any(verbs)),
    ]


def argument_agreement(gold: Iterable[Sentence]) -> tuple[float, float] | None:
    """How often a verb has as many core arguments as its sentence has gold nouns (contiguous ones joined).

    Two percentages: for sentences with one verb, and for all verbs. None if no arguments are marked.
    """
    single, every = [], []
    for sentence in gold:
        nouns = sum(is_noun for is_noun, _ in groupby(tag in NOUN_TAGS for tag in sentence.tags or ()))
        agreed = [count == nouns for count in sentence.core_arguments or () if count is not None]
        every += agreed
        single += agreed if len(agreed) == 1 else []
    return (100 * sum(single) / len(single), 100 * sum(every) / len(every)) if single else None
