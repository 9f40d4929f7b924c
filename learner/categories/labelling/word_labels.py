"""What each word tends to be, wherever it stands: by its states, its other forms and its ending."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress

import numpy as np

from learner.categories.hmm.coded import numbered
from learner.categories.hmm.device import Array
from learner.categories.hmm.tagger import Tagger
from learner.categories.labelling import tuning
from learner.categories.labelling.paradigms import Relatives
from learner.categories.labelling.state_labels import LABELS, NOUN, OTHER, VERB

_ONES = np.ones(len(LABELS))


class WordLabels:
    def __init__(
        self, tagger: Tagger, of_state: Array, relatives: Relatives, seeds: set[str], shown: Array
    ) -> None:
        self._seeds = seeds
        counts = tagger.counts.emission @ of_state
        # By a word's number, so the last entry is for a new word.
        self.frequencies = np.append(counts.sum(axis=1), 0)
        self.forms = np.append(relatives.sum(axis=1), 0)  # its other forms, each counted by how sure that is
        of_relatives = relatives @ normalised(counts + 1e-12) + tuning.RELATIVES_SMOOTHING
        of_word = normalised((counts + tuning.WORD_SMOOTHING) * of_relatives**tuning.RELATIVES_POWER)

        self._endings, endings = numbered(chain.from_iterable(_endings(tagger.words)))
        self._of_ending = np.zeros((len(self._endings) + 1, len(LABELS)))  # the last row is for a new one
        np.add.at(self._of_ending, endings, np.tile(of_word, (tuning.LONGEST_ENDING, 1)))
        self._of_any = of_word.mean(axis=0)

        as_verb = (shown[:, VERB] + tuning.USE_SMOOTHING) / (
            shown[:, NOUN] + shown[:, OTHER] + tuning.USE_SMOOTHING
        )
        of_word[:, VERB] *= as_verb**tuning.USE_POWER
        self._of_known = self._by_spelling(tagger.words, endings, self.frequencies[:-1, None]) * of_word

    def evidence(self, forms: Sequence[str], numbers: Array) -> Array:
        """[form, label]. Once a verb, always a verb: a word keeps its label, and shares it with its like."""
        evidence: Array = self._of_known[numbers]
        if new := list(compress(forms, (numbers < 0).tolist())):
            endings = np.array([self._endings.get(each, -1) for each in chain.from_iterable(_endings(new))])
            evidence[numbers < 0] = self._by_spelling(new, endings, 0)
        return evidence

    def _by_spelling(self, forms: Sequence[str], endings: Array, frequencies: Array | int) -> Array:
        by_ending = self._of_any
        for rows in endings.reshape(tuning.LONGEST_ENDING, -1):
            longer = normalised(self._of_ending[rows] + tuning.ENDING_SMOOTHING * by_ending)
            by_ending = np.where((rows == self._endings.get("", -1))[:, None], by_ending, longer)
        novelty = tuning.FAMILIAR / (tuning.FAMILIAR + frequencies)
        evidence: Array = (by_ending / self._of_any) ** (tuning.ENDING_POWER * novelty)
        is_seed = [form in self._seeds for form in forms]
        evidence[:, NOUN] *= tuning.NOUN_ODDS * np.where(is_seed, tuning.SEED_ODDS, 1)
        return evidence


def _endings(forms: Sequence[str]) -> Iterator[list[str]]:
    """Those of each length in turn. A word's ending is shorter than it, or else empty."""
    for length in range(1, tuning.LONGEST_ENDING + 1):
        yield [form[-length:] if len(form) > length else "" for form in forms]


def normalised(rows: Array) -> Array:
    """[row, label], changed in place to sum to 1."""
    rows /= (rows @ _ONES)[:, None]  # quicker than a sum of short rows
    return rows
