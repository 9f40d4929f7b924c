"""The default method: graded labels for every token, from its state, its word and its utterance."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from grammar.errors import BlickError
from learner.categories.device import CPU, Array, Device, one_blas_thread
from learner.categories.state_labels import FUNCTION, LABELS, NOUN, VERB, label_states
from learner.categories.tagger import Forms, Tagger
from learner.categories.wordlists import Seeds, is_word

Inflection = tuple[str, int]  # an ending, and the usual label of the word that it is added to

_SHORTEST_STEM, _LONGEST_ENDING = 3, 4
# These were chosen as those in state_labels.py were.
_WORD_DOUBT, _INFLECTION_DOUBT = 0.5, 20  # added to the count of each label
_INFLECTION_POWER = 4
_SEED_ODDS = 5
_NEW_VERB_ODDS = 3
_TRUST_IN_SLOT = 0.8  # half of real speech has no verb


class Labeller:
    @one_blas_thread()
    def __init__(self, tagger: Tagger, reserved: int, seeds: Seeds) -> None:
        self.tagger = tagger
        index, emission = tagger.index, tagger.counts.emission
        self._seeds = {word for seed in seeds for word in seed}
        usable = {word for word in self._seeds if word in index and emission[index[word], reserved:].any()}
        if not usable:
            raise BlickError(
                "none of the seed nouns is a content word of the corpus that the model learned from."
            )
        known = [numbers for seed in seeds if (numbers := [index[word] for word in seed if word in usable])]
        punctuation = np.flatnonzero([not is_word(word) for word in index])
        self.of_state = label_states(tagger.counts, reserved, known, punctuation)
        self._of_word = emission @ self.of_state
        self._usual_label: list[int] = self._of_word.argmax(axis=1).tolist()
        self._of_inflection = self._count_inflections()
        self._evidence = lru_cache(maxsize=1 << 17)(self._word_evidence)

    def grade(self, utterances: Sequence[Forms], device: Device = CPU) -> Array:
        """[token, label], for the tokens of all the utterances in order."""
        return self.grade_with_states(utterances, device)[0]

    def grade_with_states(self, utterances: Sequence[Forms], device: Device = CPU) -> tuple[Array, Array]:
        """The same, and each token's likeliest state."""
        forms: dict[str, int] = {}
        tokens = np.array(
            [forms.setdefault(form, len(forms)) for each in utterances for form in each], np.intp
        )
        if not forms:
            return np.zeros((0, len(LABELS))), tokens
        of_state = device.xp.asarray(self.of_state)

        def summarise(posteriors: Array, emission: Array) -> Array:
            slots = _normalised(posteriors / emission)  # P(state) from the context alone
            columns = [posteriors @ of_state, slots @ of_state[:, VERB], posteriors.argmax(axis=1)]
            summary: Array = device.xp.column_stack(columns)
            return summary

        summary = self.tagger.tag(utterances, summarise, device)
        grades, verb_slots, states = summary[:, :-2], summary[:, -2], summary[:, -1].astype(int)
        grades *= np.array([self._evidence(form) for form in forms])[tokens]
        marks = np.array([not is_word(form) for form in forms])[tokens]
        grades[marks], verb_slots[marks] = np.eye(len(LABELS))[FUNCTION], 0

        unseen = np.array([form not in self.tagger.index for form in forms])[tokens]
        lengths = np.array([len(utterance) for utterance in utterances if utterance])
        grades = _expect_a_verb(_normalised(grades), verb_slots, unseen, lengths)
        # Rounding removes the last trace of how the batch's sums were ordered.
        return _normalised(grades.round(4)), states

    def _word_evidence(self, form: str) -> Array:
        """Once a verb, always a verb: a word keeps its label, and shares it with words built like it."""
        evidence = np.full(len(LABELS), _WORD_DOUBT)
        if form in self.tagger.index:
            evidence += self._of_word[self.tagger.index[form]]
        if (inflection := self._inflection(form)) in self._of_inflection:
            evidence *= (self._of_inflection[inflection] + _INFLECTION_DOUBT) ** _INFLECTION_POWER
        if form in self._seeds:
            evidence[NOUN] *= _SEED_ODDS
        return evidence

    def _inflection(self, form: str) -> Inflection | None:
        """`happened` is a known verb with -ed."""
        for cut in range(len(form) - 1, max(_SHORTEST_STEM, len(form) - _LONGEST_ENDING) - 1, -1):
            stem = self.tagger.index.get(form[:cut])
            if stem is not None:
                return form[cut:], self._usual_label[stem]
        return None

    def _count_inflections(self) -> dict[Inflection | None, Array]:
        """How many words of each inflection have each label."""
        members: dict[Inflection | None, list[int]] = defaultdict(list)
        for word, number in self.tagger.index.items():
            if inflection := self._inflection(word):
                members[inflection].append(number)
        shares = _normalised(self._of_word + 1e-12)
        return {inflection: shares[numbers].sum(axis=0) for inflection, numbers in members.items()}


def _expect_a_verb(grades: Array, verb_slots: Array, unseen: Array, lengths: Array) -> Array:
    """Where a verb seems to be lacking, favour a new word, and the word in the likeliest slot for one.

    The second finds function words that are used as verbs, as in "you did it".
    """
    firsts = lengths.cumsum() - lengths
    not_verb = np.maximum(1 - grades[:, VERB], 1e-9)
    no_other_verb = np.repeat(np.multiply.reduceat(not_verb, firsts), lengths) / not_verb
    grades[:, VERB] *= 1 + (_NEW_VERB_ODDS - 1) * no_other_verb * unseen
    grades = _normalised(grades)

    likeliest = np.lexsort((-verb_slots.round(9), np.repeat(firsts, lengths)))[firsts]
    chance = np.multiply.reduceat(1 - grades[:, VERB], firsts) * verb_slots[likeliest] * _TRUST_IN_SLOT
    grades[likeliest] *= 1 - chance[:, None]
    grades[likeliest, VERB] += chance
    return grades


def _normalised(rows: Array) -> Array:
    normalised: Array = rows / rows.sum(axis=1, keepdims=True)
    return normalised
