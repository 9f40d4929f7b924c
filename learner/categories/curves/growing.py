"""The default method as a learner, for its curve.

As in the paper's incremental method, the HMM gives each word its state. What the states are is worked
out only from the sentences heard so far.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from grammar.errors import BlickError
from grammar.model.utterance import Utterance
from learner.categories.hmm.device import Array, Device
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.tagger import Summary, Tagger
from learner.categories.hmm.variational import reserved_states
from learner.categories.labelling.labeller import Labeller
from learner.categories.methods import Labelled, Labelling
from learner.categories.model import Categories

_FIRST_STRETCH, _GROWTH = 25, 0.5  # sentences, and then this share of those heard

Tagged = Sequence[tuple[Utterance, Sequence[int]]]


class _PartialTagger(Tagger):
    """The counts of some sentences, with the states of the whole HMM."""

    def __init__(self, whole: Tagger, tagged: Tagged) -> None:
        forms = [form for utterance, _ in tagged for form in utterance.forms]
        numbers, size = {form: number for number, form in enumerate(dict.fromkeys(forms))}, len(whole.start)
        counts = Tables(np.zeros(size), np.zeros((size, size)), np.zeros((len(numbers), size)))
        states = np.array([state for _, own in tagged for state in own], np.intp)
        is_first = np.array([not at for _, own in tagged for at in range(len(own))], bool)
        np.add.at(counts.start, states[is_first], 1)
        np.add.at(counts.transition, (states[:-1], states[1:]), ~is_first[1:])
        np.add.at(counts.emission, (np.array([numbers[form] for form in forms], np.intp), states), 1)
        super().__init__(list(numbers), counts)
        self._whole = whole

    def tag(self, speech: Speech, summarise: Summary, device: Device) -> Array:
        return self._whole.tag(speech, summarise, device)


def as_heard(model: Categories, tagged: Tagged, device: Device) -> Iterator[Labelled]:
    """Each stretch of sentences is labelled once it has been heard, and never again."""
    start = 0
    while start < len(tagged):
        end = start + max(_FIRST_STRETCH, int(_GROWTH * start))
        utterances = [utterance for utterance, _ in tagged[start:end]]
        try:
            labeller = Labeller(
                _PartialTagger(model.tagger, tagged[:end]), reserved_states(model.function_words), model.seeds
            )
        except BlickError:  # no seed has been heard yet
            yield from (Labelled(each.forms, ("other",) * len(each.forms), None) for each in utterances)
        else:
            yield from Labelling(labeller, Speech.of(utterances), device)
        start = end
