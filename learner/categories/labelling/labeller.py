"""The default method: graded labels for every token, from its state, its word and its utterance."""

import numpy as np

from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError
from learner.categories.hmm.coded import Coded
from learner.categories.hmm.device import CPU, Array, Device, one_blas_thread
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.tagger import Tagger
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

_MARK = np.eye(len(LABELS))[FUNCTION]  # the grades of punctuation


class Labeller:
    @in_bulk()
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
        self.related = related = relatives(tagger.words, emission.sum(axis=1))
        punctuation = np.flatnonzero([not is_word(word) for word in tagger.words])
        self.states = Profiles(tagger.counts, reserved, punctuation, related)
        self.of_state = label_states(self.states, self.seed_numbers, uses)
        self.words = WordLabels(tagger, self.of_state, related, spellings, uses)

    @one_blas_thread()
    def grade(self, speech: Speech, device: Device = CPU, with_states: bool = False) -> tuple[Array, Array]:
        """[token, label] for the coded tokens and, if they are wanted, their likeliest states."""
        tokens, numbers = speech.coded.tokens, self.tagger.numbers(speech.forms)
        if not len(tokens):
            return np.zeros((0, len(LABELS))), tokens
        of_state = device.xp.asarray(self.of_state)
        as_verb, as_any = device.xp.ascontiguousarray(of_state[:, VERB]), of_state.sum(axis=1)

        def summarise(posteriors: Array, emission: Array) -> Array:
            by_context = device.xp.divide(posteriors, emission, out=emission)
            columns = [posteriors @ of_state, (by_context @ as_verb) / (by_context @ as_any)]
            if with_states:
                columns += [posteriors.argmax(axis=1), (posteriors * as_verb).argmax(axis=1)]
            summary: Array = device.xp.column_stack(columns)
            return summary

        summary = self.tagger.tag(speech, summarise, device)
        grades = self.words.evidence(speech.forms, numbers).take(tokens, axis=0)
        grades *= summary[:, : len(LABELS)]
        grades[_names_in(speech), NOUN] *= NAME_ODDS
        marks = speech.is_mark[tokens]
        grades[marks], verb_slots = _MARK, np.where(marks, 0, summary[:, len(LABELS)])

        odds = np.where(numbers < 0, NEW_VERB_ODDS, 1 + MANY_FORMS_ODDS * self.words.forms[numbers] ** 2)
        grades = _expect_a_verb(normalised(grades), verb_slots, odds[tokens], speech.coded)
        states = tokens[:0]
        if with_states:
            # A new word's state rests on little but its neighbours. A new verb gets a verb's.
            is_new_verb = (numbers[tokens] < 0) & (grades.argmax(axis=1) == VERB)
            states = np.where(is_new_verb, summary[:, -1], summary[:, -2]).astype(int)
        # Rounding removes the last trace of how the batch's sums were ordered.
        return normalised(grades.round(4)), states


def _names_in(speech: Speech) -> Array:
    """The positions of the tokens with a capital, that start no sentence and stand in no title."""
    coded = speech.coded
    has_capital = np.array([word[:1].isupper() and not word[1:2].isupper() for word in speech.written])
    if not (names := has_capital[coded.tokens[1:]].nonzero()[0] + 1).size:
        return names
    goes_on = ~speech.is_mark | [form == "," for form in speech.forms]
    utterances = coded.utterances_at(names)
    is_inside = goes_on[coded.tokens[names - 1]] & (names > coded.firsts[utterances])
    is_title = np.array([speech.texts[number].istitle() for number in utterances.tolist()])
    inside: Array = names[is_inside & ~(is_title & (coded.lengths[utterances] > LONGEST_CALL))]
    return inside


def _expect_a_verb(grades: Array, verb_slots: Array, odds: Array, coded: Coded) -> Array:
    """Where a verb seems to be lacking, favour words by their `odds`, and the one in a verb's likeliest slot.

    The second finds function words that are used as verbs, as in "you did it".
    """
    firsts, lengths = coded.spans
    not_verb = np.maximum(1 - grades[:, VERB], 1e-9)
    no_other_verb = np.multiply.reduceat(not_verb, firsts).repeat(lengths) / not_verb
    grades[:, VERB] *= 1 + (odds - 1) * no_other_verb
    grades = normalised(grades)

    likeliest = coded.greatest(verb_slots.round(9))
    chance = np.multiply.reduceat(1 - grades[:, VERB], firsts) * verb_slots[likeliest] * TRUST_IN_SLOT
    grades[likeliest] *= 1 - chance[:, None]
    grades[likeliest, VERB] += chance
    return grades
