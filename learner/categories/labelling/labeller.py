"""The default method: graded labels for every token, from its state, its word and its utterance."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from grammar.errors import BlickError
from grammar.model.utterance import Utterance
from learner.categories.hmm.device import CPU, Array, Device, one_blas_thread
from learner.categories.hmm.tagger import Forms, Tagger, numbered
from learner.categories.labelling.paradigms import relatives
from learner.categories.labelling.profiles import Profiles
from learner.categories.labelling.shown import Shown
from learner.categories.labelling.state_labels import FUNCTION, LABELS, NOUN, OTHER, VERB, label_states
from learner.categories.labelling.tuning import (
    LONGEST_CALL,
    MANY_FORMS_ODDS,
    NAME_ODDS,
    NEW_VERB_ODDS,
    SKIPPED,
    TRUST_IN_SLOT,
)
from learner.categories.labelling.word_labels import WordLabels, normalised
from learner.categories.wordlists import Seeds, is_word


class Labeller:
    @one_blas_thread()
    def __init__(self, tagger: Tagger, reserved: int, seeds: Seeds, shown: Shown | None = None) -> None:
        self.tagger = tagger
        index, emission = tagger.index, tagger.counts.emission
        spellings = {word for seed in seeds for word in seed}
        usable = {word for word in spellings if word in index and emission[index[word], reserved:].any()}
        if not usable:
            raise BlickError(
                "none of the seed nouns is a content word of the corpus that the model learned from."
            )
        self.seed_numbers = [
            own for seed in seeds if (own := [index[word] for word in seed if word in usable])
        ]
        uses = np.zeros((len(emission), len(LABELS)))
        for word, (things, events, skips) in (shown or {}).items():
            if word in index:
                uses[index[word], [NOUN, VERB, OTHER]] = things, events, SKIPPED * skips
        related = relatives(tagger.words, emission.sum(axis=1))
        punctuation = np.flatnonzero([not is_word(word) for word in tagger.words])
        self.states = Profiles(tagger.counts, reserved, punctuation, related)
        self.of_state = label_states(self.states, self.seed_numbers, uses)
        self.words = WordLabels(tagger, self.of_state, related, spellings, uses)

    def grade(self, utterances: Sequence[Forms], device: Device = CPU, names: Sequence[int] = ()) -> Array:
        """[token, label], for the tokens of all the utterances in order. See `names_in` for `names`."""
        return self.grade_with_states(utterances, device, names)[0]

    def grade_with_states(
        self, utterances: Sequence[Forms], device: Device = CPU, names: Sequence[int] = ()
    ) -> tuple[Array, Array]:
        """The same, and each token's likeliest state."""
        forms, tokens = numbered(chain.from_iterable(utterances))
        if not forms:
            return np.zeros((0, len(LABELS))), tokens
        of_state = device.xp.asarray(self.of_state)

        def summarise(posteriors: Array, emission: Array) -> Array:
            slots = (posteriors / emission) @ of_state  # the labels by the context alone
            columns = [posteriors @ of_state, slots[:, VERB] / slots.sum(axis=1), posteriors.argmax(axis=1)]
            columns.append((posteriors * of_state[:, VERB]).argmax(axis=1))
            summary: Array = device.xp.column_stack(columns)
            return summary

        summary = self.tagger.tag(utterances, summarise, device)
        grades, verb_slots, states = summary[:, :-3], summary[:, -3], summary[:, -2:].astype(int)
        grades *= np.array([self.words.evidence(form) for form in forms])[tokens]
        grades[list(names), NOUN] *= NAME_ODDS
        marks = np.array([not is_word(form) for form in forms])[tokens]
        grades[marks], verb_slots[marks] = np.eye(len(LABELS))[FUNCTION], 0

        odds = np.array([self._verb_odds(form) for form in forms])[tokens]
        lengths = np.array([len(utterance) for utterance in utterances if utterance])
        grades = _expect_a_verb(normalised(grades), verb_slots, odds, lengths)
        # A new word's state rests on little but its neighbours. If it is taken for a verb, it gets a verb's.
        is_new = np.array([form not in self.tagger.index for form in forms])[tokens]
        states = np.where(is_new & (grades.argmax(axis=1) == VERB), states[:, 1], states[:, 0])
        # Rounding removes the last trace of how the batch's sums were ordered.
        return normalised(grades.round(4)), states

    def _verb_odds(self, form: str) -> float:
        is_new = form not in self.tagger.index
        return NEW_VERB_ODDS if is_new else 1 + MANY_FORMS_ODDS * self.words.forms(form) ** 2


def names_in(utterances: Sequence[Utterance]) -> list[int]:
    """The numbers of the tokens with a capital, that start no sentence and stand in no title."""
    names, first = list[int](), 0
    for utterance in utterances:
        if not utterance.text[1:].islower() and not (
            utterance.text.istitle() and len(utterance.tokens) > LONGEST_CALL
        ):
            for at, (before, token) in enumerate(pairwise(utterance.tokens), first + 1):
                is_inside = before.form == "," or not before.is_punctuation
                if is_inside and token.written[0].isupper() and not token.written[1:2].isupper():
                    names.append(at)
        first += len(utterance.tokens)
    return names


def _expect_a_verb(grades: Array, verb_slots: Array, odds: Array, lengths: Array) -> Array:
    """Where a verb seems to be lacking, favour words by their `odds`, and the one in a verb's likeliest slot.

    The second finds function words that are used as verbs, as in "you did it".
    """
    firsts = lengths.cumsum() - lengths
    not_verb = np.maximum(1 - grades[:, VERB], 1e-9)
    no_other_verb = np.repeat(np.multiply.reduceat(not_verb, firsts), lengths) / not_verb
    grades[:, VERB] *= 1 + (odds - 1) * no_other_verb
    grades = normalised(grades)

    likeliest = np.lexsort((-verb_slots.round(9), np.repeat(firsts, lengths)))[firsts]
    chance = np.multiply.reduceat(1 - grades[:, VERB], firsts) * verb_slots[likeliest] * TRUST_IN_SLOT
    grades[likeliest] *= 1 - chance[:, None]
    grades[likeliest, VERB] += chance
    return grades
