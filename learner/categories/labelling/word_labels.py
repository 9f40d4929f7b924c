"""What each word tends to be, wherever it stands: by its states, its other forms and its ending."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from learner.categories.hmm.device import Array
from learner.categories.hmm.tagger import Tagger, numbered
from learner.categories.labelling import tuning
from learner.categories.labelling.paradigms import Relatives
from learner.categories.labelling.state_labels import LABELS, NOUN, OTHER, VERB


class WordLabels:
    def __init__(
        self, tagger: Tagger, of_state: Array, relatives: Relatives, seeds: set[str], shown: Array
    ) -> None:
        self._index, self._seeds = tagger.index, seeds
        counts = tagger.counts.emission @ of_state
        self._frequencies = counts.sum(axis=1)
        self._forms = relatives.sum(axis=1)
        of_relatives = relatives @ normalised(counts + 1e-12) + tuning.RELATIVES_SMOOTHING
        self._of_word = normalised((counts + tuning.WORD_SMOOTHING) * of_relatives**tuning.RELATIVES_POWER)

        endings = list(map(_endings, tagger.words))
        self._endings, rows = numbered(chain.from_iterable(endings))
        words = np.repeat(np.arange(len(endings)), [len(own) for own in endings])
        self._of_ending = np.zeros((len(self._endings) + 1, len(LABELS)))  # the last row is for a new one
        np.add.at(self._of_ending, rows, self._of_word[words])
        self._of_any = self._of_word.mean(axis=0)

        as_verb = (shown[:, VERB] + tuning.USE_SMOOTHING) / (
            shown[:, NOUN] + shown[:, OTHER] + tuning.USE_SMOOTHING
        )
        self._of_word[:, VERB] *= as_verb**tuning.USE_POWER
        self.evidence = lru_cache(maxsize=1 << 17)(self._evidence)

    def frequency(self, form: str) -> float:
        return float(self._frequencies[self._index[form]]) if form in self._index else 0

    def forms(self, form: str) -> float:
        """How many other forms the word has, each counted by how sure that is."""
        return float(self._forms[self._index[form]]) if form in self._index else 0

    def _evidence(self, form: str) -> Array:
        """Once a verb, always a verb: a word keeps its label, and shares it with words built like it."""
        by_ending = self._of_any
        for ending in _endings(form):
            by_ending = self._of_ending[self._endings.get(ending, -1)] + tuning.ENDING_SMOOTHING * by_ending
            by_ending = by_ending / by_ending.sum()
        novelty = tuning.FAMILIAR / (tuning.FAMILIAR + self.frequency(form))
        evidence: Array = (by_ending / self._of_any) ** (tuning.ENDING_POWER * novelty)
        if form in self._index:
            evidence *= self._of_word[self._index[form]]
        evidence[NOUN] *= tuning.NOUN_ODDS * (tuning.SEED_ODDS if form in self._seeds else 1)
        return evidence


def _endings(form: str) -> Sequence[str]:
    return [form[-length:] for length in range(1, min(tuning.LONGEST_ENDING + 1, len(form)))]


def normalised(rows: Array) -> Array:
    shares: Array = rows / rows.sum(axis=1, keepdims=True)
    return shares
