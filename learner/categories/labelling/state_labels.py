"""Which states hold nouns and which verbs, from the seeds and the HMM's counts.

Cues label some states, and labels then spread between states that are alike:
- noun: the seeds live there, or it is like their states, or it is an open class that leans on function words;
- verb: it is unlike the nouns, and it stands beside them or has the most forms;
- other: it is optional, since it leaves what comes next as it was, or it stands alone.
What that finds gives two more: a few bare words that cling to verbs are pronouns, and what clings to
common nouns modifies them. No cue knows a word order or the name of a function-word class.
"""

from collections.abc import Sequence

import numpy as np

from learner.categories.hmm.device import Array
from learner.categories.labelling import tuning
from learner.categories.labelling.profiles import Profiles, logistic

LABELS = ("noun", "verb", "function", "other")
NOUN, VERB, FUNCTION, OTHER = range(4)


_Seeds = Sequence[Sequence[int]]  # word numbers


def label_states(states: Profiles, seeds: _Seeds, shown: Array) -> Array:
    """[state, label]. `shown` is [word, label]: the uses of each kind that a grammar has seen."""
    votes = states.shares.T @ (shown / np.sqrt(np.maximum(shown.sum(axis=1, keepdims=True), 1e-9)))
    cues = tuning.SHOWN * (votes / (votes.sum(axis=1, keepdims=True) + tuning.SHOWN_SMOOTHING)) ** 2
    seeded = np.maximum(seeded_states(states, seeds), np.minimum(cues[:, NOUN], 1) * states.is_content)
    nounlike, needed = nounlike_states(states, seeded), 1 - states.optional
    beside_nouns = np.minimum(states.beside(nounlike * needed, tuning.PAST_FUNCTION).sum(axis=0), 1)
    leans = np.maximum(states.before @ states.is_function, states.after @ states.is_function)[:-1]
    many_forms = logistic((states.inflected - tuning.MANY_FORMS_FROM) * tuning.MANY_FORMS_SLOPE)
    enough_forms = (states.inflected + states.few_forms) / (
        tuning.VERB_FORMS + (1 - tuning.VERB_FORMS) * states.few_forms
    )

    common = (
        tuning.LIKE_SEEDS * nounlike**2 + tuning.LEANS * leans**2 * (1 - beside_nouns)
    ) * states.is_open(tuning.OPEN)
    common += tuning.LIKE_PRONOUNS * nounlike**2 * (1 - states.is_open(tuning.CLOSED))
    cues[:, NOUN] = tuning.SEEDS * seeded / seeded.sum()  # a longer list does not pull harder
    cues[:, NOUN] = (cues[:, NOUN] * needed**0.5 + common * (1 - many_forms)) * needed**2
    has_arguments = beside_nouns**2 * (1 - states.functionlike) * np.minimum(enough_forms, 1) ** 2
    cues[:, VERB] += (tuning.BESIDE_NOUNS * has_arguments + tuning.MANY_FORMS * many_forms) * (1 - nounlike)
    cues[:, VERB] *= needed
    cues[:, OTHER] += tuning.OPTIONAL * states.optional**2 + tuning.NO_CUE
    first = _spread(states, cues)

    pronoun = (
        _clings(states, first[:, VERB], tuning.PRONOUN_FROM) * needed * (1 - states.is_open(tuning.CLOSED))
    )
    cues[:, NOUN] += (
        tuning.CLINGS_TO_VERBS * pronoun * (1 - np.minimum(states.inflected / tuning.PRONOUN_FORMS, 1))
    )
    modifier = _clings(states, first[:, NOUN] * states.is_open(tuning.CLOSED), tuning.MODIFIER_FROM)
    cues[:, OTHER] += tuning.CLINGS_TO_NOUNS * modifier * (1 - first[:, VERB]) * (1 - seeded)
    return _spread(states, cues)


def seeded_states(states: Profiles, seeds: _Seeds) -> Array:
    """A state is seeded if seeds are much of what it says, or if many of the seeds are in it.

    Both are shares, so one seed that is also a verb counts for little, however long the list.
    """
    uses = np.array([states.emission[list(spellings)].sum(axis=0) for spellings in seeds]) * states.is_content
    # One more token, so that a state that training left empty is not taken for a seeded one.
    of_state = uses.sum(axis=0) / (states.sizes + 1)
    votes = (uses / uses.sum(axis=1, keepdims=True)).sum(axis=0)
    seeded: Array = np.minimum(np.maximum(of_state, votes / votes.max()) / tuning.FULLY_SEEDED, 1) ** 2
    return seeded


def nounlike_states(states: Profiles, seeded: Array) -> Array:
    """How near each state is to a seeded one, directly or through two others (you, it, what)."""
    alike = (1 - (1 - states.same_context) * (1 - states.same_words)) * states.is_content
    reach = (seeded[:, None] * alike).max(axis=0)
    for _ in range(2):
        reach = np.maximum(reach, tuning.HOP * (reach[:, None] * alike).max(axis=0))
    return logistic((reach - tuning.NOUNLIKE_FROM) * tuning.NOUNLIKE_SLOPE)


def _clings(states: Profiles, hosts: Array, least: float) -> Array:
    return logistic((states.beside(hosts).max(axis=0) - least) * tuning.CLINGING_SLOPE)


def _spread(states: Profiles, cues: Array) -> Array:
    """Each state's label is the weighted mean of its own cues and the labels of the states like it."""
    content = states.is_content
    cues, sizes = cues[content], states.sizes[content]
    likeness = (states.same_context + tuning.WORDS_OVER_CONTEXT * states.same_words)[np.ix_(content, content)]
    likeness = likeness**tuning.NEAREST_COUNT_MOST * np.sqrt(sizes / sizes.mean()) * (1 - np.eye(len(cues)))
    likeness /= likeness.sum(axis=1, keepdims=True) + tuning.UNLIKE
    spread = np.linalg.solve(np.diag(likeness.sum(axis=1) + cues.sum(axis=1)) - likeness, cues).clip(0)
    labels = np.tile(np.eye(len(LABELS))[FUNCTION], (len(content), 1))
    labels[content] = spread / spread.sum(axis=1, keepdims=True)
    return labels
