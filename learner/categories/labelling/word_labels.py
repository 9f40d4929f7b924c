"""What each word tends to be, wherever it stands: by its states, its other forms and its ending."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from learner.categories.hmm.device import Array
from learner.categories.hmm.tagger import Tagger
from learner.categories.labelling.paradigms import Relatives
from learner.categories.labelling.state_labels import LABELS, NOUN, OTHER, VERB

# These were chosen as those in state_labels.py were. A doubt is added to the count of each label.
_WORD_DOUBT, _RELATIVES_DOUBT, _ENDING_DOUBT, _SHOWN_DOUBT = 0.5, 0.68, 10, 1
_RELATIVES_POWER, _ENDING_POWER, _SHOWN_POWER = 4, 5.6, 4
_FAMILIAR = 140  # occurrences, at which a word's ending has half of its say
_SEED_ODDS, _NOUN_ODDS = 10, 0.7  # states that hold nouns hold much else besides
_LONGEST_ENDING = 4


class WordLabels:
    def __init__(
        self, tagger: Tagger, of_state: Array, relatives: Relatives, seeds: set[str], shown: Array
    ) -> None:
        self._index, self._seeds = tagger.index, seeds
        counts = tagger.counts.emission @ of_state
        self._frequencies = counts.sum(axis=1)
        self._forms = relatives.sum(axis=1)
        of_relatives = relatives @ normalised(counts + 1e-12) + _RELATIVES_DOUBT
        self._of_word = normalised((counts + _WORD_DOUBT) * of_relatives**_RELATIVES_POWER)

        self._endings: dict[str, int] = {}
        pairs = [
            (self._endings.setdefault(ending, len(self._endings)), number)
            for word, number in self._index.items()
            for ending in _endings(word)
        ]
        rows, words = np.array(pairs, np.intp).reshape(-1, 2).T
        self._of_ending = np.zeros((len(self._endings) + 1, len(LABELS)))  # the last row is for a new one
        np.add.at(self._of_ending, rows, self._of_word[words])
        self._of_any = self._of_word.mean(axis=0)

        as_verb = (shown[:, VERB] + _SHOWN_DOUBT) / (shown[:, NOUN] + shown[:, OTHER] + _SHOWN_DOUBT)
        self._of_word[:, VERB] *= as_verb**_SHOWN_POWER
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
            by_ending = self._of_ending[self._endings.get(ending, -1)] + _ENDING_DOUBT * by_ending
            by_ending = by_ending / by_ending.sum()
        novelty = _FAMILIAR / (_FAMILIAR + self.frequency(form))
        evidence: Array = (by_ending / self._of_any) ** (_ENDING_POWER * novelty)
        if form in self._index:
            evidence *= self._of_word[self._index[form]]
        evidence[NOUN] *= _NOUN_ODDS * (_SEED_ODDS if form in self._seeds else 1)
        return evidence


def _endings(form: str) -> Sequence[str]:
    return [form[-length:] for length in range(1, min(_LONGEST_ENDING + 1, len(form)))]


def normalised(rows: Array) -> Array:
    shares: Array = rows / rows.sum(axis=1, keepdims=True)
    return shares
