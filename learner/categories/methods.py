"""Labelling a corpus by either method, with one kind of result."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, tee
from typing import NamedTuple

import numpy as np

from grammar.errors import BlickError, did_you_mean
from grammar.model.utterance import Utterance
from learner.categories.hmm.device import Device
from learner.categories.hmm.speech import Heard, Speech
from learner.categories.hmm.variational import reserved_states
from learner.categories.labelling.labeller import Labeller
from learner.categories.labelling.paper import PaperLearner, PaperRules, Tagged
from learner.categories.labelling.state_labels import LABELS, VERB
from learner.categories.labelling.tuning import RARER
from learner.categories.model import Categories

METHODS = ("default", "paper")
_BATCH = 100_000  # utterances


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


def by_default_method(model: Categories, heard: Heard, device: Device) -> Iterator[Labelled]:
    labeller, stream = model.labeller, iter(heard)
    while (speech := Speech.of(islice(stream, _BATCH), model.tokeniser)).texts:
        yield from by_labeller(labeller, speech, device)


def by_labeller(labeller: Labeller, speech: Speech, device: Device) -> Iterator[Labelled]:
    grades, _ = device.attempt(partial(labeller.grade, speech))
    coded, best = speech.coded, grades.argmax(axis=1)
    confidence = grades[np.arange(len(best)), best].round(4)
    rarity = (labeller.words.frequencies[labeller.tagger.numbers(speech.forms)] + 100) ** -RARER
    main = coded.greatest(np.where(best == VERB, confidence * rarity[coded.tokens], 0))
    verbs = np.full(len(speech.texts), None)
    verbs[coded.lengths > 0] = np.where(best[main] == VERB, main - coded.firsts[coded.lengths > 0], None)
    columns = np.array(speech.written, object)[coded.tokens], np.array(LABELS, object)[best], confidence
    words, labels, chances = (coded.split(tuple(column.tolist())) for column in columns)
    distinct = list(map(Labelled, words, labels, verbs.tolist(), chances))
    return map(distinct.__getitem__, speech.turns.tolist())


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
        states = device.attempt(partial(model.tagger.states, Speech.of(batch)))
        yield from zip(batch, states, strict=True)


def _batches(utterances: Iterable[Utterance]) -> Iterator[list[Utterance]]:
    stream = iter(utterances)
    while batch := list(islice(stream, _BATCH)):
        yield batch


def _written(utterance: Utterance) -> tuple[str, ...]:
    return tuple([token.written for token in utterance.tokens])
