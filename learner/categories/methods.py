"""Labelling a corpus by either method, with one kind of result."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, tee
from typing import NamedTuple

import numpy as np

from grammar.errors import BlickError, did_you_mean
from grammar.model.utterance import Utterance
from learner.categories.hmm.device import Device
from learner.categories.hmm.tagger import numbered
from learner.categories.hmm.variational import reserved_states
from learner.categories.labelling.labeller import Labeller, names_in
from learner.categories.labelling.paper import PaperLearner, PaperRules, Tagged
from learner.categories.labelling.state_labels import LABELS, VERB
from learner.categories.labelling.tuning import RARER
from learner.categories.model import Categories

METHODS = ("default", "paper")
_BATCH = 10_000  # utterances


class Labelled(NamedTuple):
    words: tuple[str, ...]  # as written
    labels: tuple[str, ...]
    verb: int | None  # the position of the main verb
    confidence: tuple[float, ...] | None = None  # each label's probability; the paper's method has none


def rules_of(method: str | PaperRules) -> PaperRules | None:
    """None stands for the default method."""
    if isinstance(method, PaperRules):
        return method
    if method not in METHODS:
        raise BlickError(f"the method is default or paper, not {method}.{did_you_mean(method, METHODS)}")
    return PaperRules() if method == "paper" else None


def by_default_method(
    model: Categories, utterances: Iterable[Utterance], device: Device
) -> Iterator[Labelled]:
    return by_labeller(model.labeller, utterances, device)


def by_labeller(labeller: Labeller, utterances: Iterable[Utterance], device: Device) -> Iterator[Labelled]:
    for batch in _batches(utterances):
        forms = [utterance.forms for utterance in batch]
        grades = device.attempt(partial(labeller.grade, forms, names=names_in(batch)))
        best, confidence = grades.argmax(axis=1), grades.max(axis=1).round(4)
        words, tokens = numbered(chain.from_iterable(forms))
        rarity = np.array([(labeller.words.frequency(word) + 100) ** -RARER for word in words])[tokens]
        as_verb = np.where(best == VERB, confidence * rarity, 0).tolist()
        labels, chances = tuple(map(LABELS.__getitem__, best.tolist())), tuple(confidence.tolist())
        end = 0
        for utterance in batch:
            first, end = end, end + len(utterance.tokens)
            verbs = as_verb[first:end]
            verb = verbs.index(max(verbs)) if any(verbs) else None
            yield Labelled(_written(utterance), labels[first:end], verb, chances[first:end])


def by_paper_method(
    model: Categories, tagged: Iterable[tuple[Utterance, Sequence[int]]], rules: PaperRules
) -> Iterator[Labelled]:
    learner = PaperLearner(model.seeds, range(reserved_states(model.function_words)), rules)
    kept, heard = tee(tagged)
    stream: Iterator[Tagged] = ((utterance.forms, states) for utterance, states in heard)
    for labels, (utterance, _) in zip(learner.label(stream), kept, strict=True):
        yield Labelled(_written(utterance), tuple(labels), labels.index("verb") if "verb" in labels else None)


def with_states(
    model: Categories, utterances: Iterable[Utterance], device: Device
) -> Iterator[tuple[Utterance, list[int]]]:
    for batch in _batches(utterances):
        states = device.attempt(partial(model.tagger.states, [utterance.forms for utterance in batch]))
        yield from zip(batch, states, strict=True)


def _batches(utterances: Iterable[Utterance]) -> Iterator[list[Utterance]]:
    stream = iter(utterances)
    while batch := list(islice(stream, _BATCH)):
        yield batch


def _written(utterance: Utterance) -> tuple[str, ...]:
    return tuple([token.written for token in utterance.tokens])
