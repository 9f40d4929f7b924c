"""Labelling a corpus by either method, with one kind of result."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, tee
from typing import NamedTuple

import numpy as np

from grammar.errors import BlickError, did_you_mean
from grammar.model.utterance import Utterance
from learner.categories.hmm.coded import Coded, numbered
from learner.categories.hmm.device import CPU, Array, Device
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


class Labelling:
    """The default method's labels for some speech, as arrays. It iterates as `Labelled`."""

    def __init__(self, labeller: Labeller, speech: Speech, device: Device) -> None:
        grades, _ = device.attempt(partial(labeller.grade, speech))
        self.speech, coded = speech, speech.coded
        self.labels = grades.argmax(axis=1)
        self.confidence = grades[np.arange(len(grades)), self.labels].round(4)
        rarity = (labeller.words.frequencies[labeller.tagger.numbers(speech.forms)] + 100) ** -RARER
        main = coded.greatest(np.where(self.labels == VERB, self.confidence * rarity[coded.tokens], 0))
        main = main[self.labels[main] == VERB]
        with_verb = coded.utterances_at(main)
        self.verbs = np.full(len(speech.texts), None)
        self.verbs[with_verb] = main - coded.firsts[with_verb]

    def __iter__(self) -> Iterator[Labelled]:
        coded = self.speech.coded
        words, labels = coded.spelt(self.speech.written, coded.tokens), coded.spelt(LABELS, self.labels)
        chances = coded.split(tuple(self.confidence.tolist()))
        return self.speech.in_turn(map(Labelled, words, labels, self.verbs, chances))

    def json_lines(self) -> Iterator[str]:
        """What `json.dumps` would write for each `Labelled`, many lines at a time."""
        coded, quoted = self.speech.coded, json.JSONEncoder(ensure_ascii=False).encode
        verbs, verb_numbers = numbered(self.verbs.tolist())
        chances = [str(number / 10_000) for number in range(10_001)]
        same = np.zeros_like(verb_numbers)
        columns = [
            _one_of(['{"words": ['], same),
            _listed(map(quoted, self.speech.written), coded.tokens, coded),
            _one_of(['], "labels": ['], same),
            _listed(map(quoted, LABELS), self.labels, coded),
            _one_of([f'], "verb": {quoted(verb)}, "confidence": [' for verb in verbs], verb_numbers),
            _listed(chances, np.rint(self.confidence * 10_000).astype(int), coded),
            _one_of(["]}\n"], same),
        ]
        cells = Coded(*map(np.concatenate, zip(*columns, strict=True)))
        of_turns = self.speech.turns[:, None] + len(coded.lengths) * np.arange(len(columns))
        return ("".join(cells[of_turns[some].ravel()].tokens.tolist()) for some in CPU.blocks(len(of_turns)))


def _one_of(texts: list[str], numbers: Array) -> tuple[Array, Array]:
    """A column's strings, end to end, and how many of them each utterance has."""
    return np.array(texts, object)[numbers], np.ones_like(numbers)


def _listed(texts: Iterable[str], numbers: Array, coded: Coded) -> tuple[Array, Array]:
    """Likewise, with one for each token, and commas between them."""
    choices, (firsts, _) = 2 * numbers + 1, coded.spans
    choices[firsts] -= 1
    return np.array([comma + text for text in texts for comma in ("", ", ")], object)[choices], coded.lengths


def rules_of(method: str | PaperRules) -> PaperRules | None:
    """None stands for the default method."""
    if isinstance(method, PaperRules):
        return method
    if method not in METHODS:
        raise BlickError(f"the method is default or paper, not {method}.{did_you_mean(method, METHODS)}")
    return PaperRules() if method == "paper" else None


def by_default_method(model: Categories, heard: Heard, device: Device) -> Iterator[Labelled]:
    return chain.from_iterable(in_batches(model, heard, device))


def in_batches(model: Categories, heard: Heard, device: Device) -> Iterator[Labelling]:
    labeller, stream = model.labeller, iter(heard)
    while (speech := Speech.of(islice(stream, _BATCH), model.tokeniser)).texts:
        yield Labelling(labeller, speech, device)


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
