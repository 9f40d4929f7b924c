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
from scipy.special import expit

from learner.categories.hmm.device import Array
from learner.categories.labelling.profiles import Profiles

LABELS = ("noun", "verb", "function", "other")
NOUN, VERB, FUNCTION, OTHER = range(4)

# These were chosen on English and Spanish speech, and on toy languages. See docs/categories.md.
# The strength of each cue. The states that are like a state together weigh 1.
_SEEDS, _LIKE_SEEDS, _LIKE_PRONOUNS, _LEANS, _CLINGS_TO_VERBS = 8.5, 1.7, 0.5, 4.9, 2.0
_BESIDE_NOUNS, _MANY_FORMS = 5.1, 5.0
_OPTIONAL, _CLINGS_TO_NOUNS, _NO_CUE = 1.0, 2.0, 0.03
_SHOWN = np.array([1.3, 2.0, 0.0, 2.0])  # by a grammar. A thing makes its state a seeded one.

_FULLY_SEEDED = 0.7  # a share of a state's tokens, or of the best state's seeds
_NOUNLIKE_FROM, _NOUNLIKE_SLOPE = 0.45, 20  # likeness to a seeded state
_MANY_FORMS_FROM, _MANY_FORMS_SLOPE = 0.7, 10  # of those of the state that has most
_VERB_FORMS, _PRONOUN_FORMS = 0.8, 0.3  # likewise: a verb has at least so many, and a pronoun at most
_PRONOUN_FROM, _MODIFIER_FROM, _CLINGING_SLOPE = 0.48, 0.33, 20  # the chance of the neighbour, on one side
_CLOSED, _OPEN = 20, 100  # varieties
_SHOWN_DOUBT = 2  # words
_HOP = 0.85  # what is left of a likeness that goes through another state
_PAST_FUNCTION = 0.3  # what a neighbour counts for with a function word between
_WORDS_OVER_CONTEXT = 0.75
_NEAREST_COUNT_MOST = 4  # a power of the likeness
_UNLIKE = 0.02  # a state with less likeness than this in all keeps to its own cues

_Seeds = Sequence[Sequence[int]]  # word numbers


def label_states(states: Profiles, seeds: _Seeds, shown: Array) -> Array:
    """[state, label]. `shown` is [word, label]: the uses of each kind that a grammar has seen."""
    votes = states.shares.T @ (shown / np.sqrt(np.maximum(shown.sum(axis=1, keepdims=True), 1e-9)))
    cues = _SHOWN * (votes / (votes.sum(axis=1, keepdims=True) + _SHOWN_DOUBT)) ** 2
    seeded = np.maximum(seeded_states(states, seeds), np.minimum(cues[:, NOUN], 1) * states.is_content)
    nounlike, needed = nounlike_states(states, seeded), 1 - states.optional
    beside_nouns = np.minimum(states.beside(nounlike * needed, _PAST_FUNCTION).sum(axis=0), 1)
    leans = np.maximum(states.before @ states.is_function, states.after @ states.is_function)[:-1]
    many_forms = expit((states.inflected - _MANY_FORMS_FROM) * _MANY_FORMS_SLOPE)
    enough_forms = (states.inflected + states.few_forms) / (
        _VERB_FORMS + (1 - _VERB_FORMS) * states.few_forms
    )

    common = (_LIKE_SEEDS * nounlike**2 + _LEANS * leans**2 * (1 - beside_nouns)) * states.is_open(_OPEN)
    common += _LIKE_PRONOUNS * nounlike**2 * (1 - states.is_open(_CLOSED))
    cues[:, NOUN] = _SEEDS * seeded / seeded.sum()  # a longer list does not pull harder
    cues[:, NOUN] = (cues[:, NOUN] * needed**0.5 + common * (1 - many_forms)) * needed**2
    has_arguments = beside_nouns**2 * (1 - states.functionlike) * np.minimum(enough_forms, 1) ** 2
    cues[:, VERB] += (_BESIDE_NOUNS * has_arguments + _MANY_FORMS * many_forms) * (1 - nounlike)
    cues[:, VERB] *= needed
    cues[:, OTHER] += _OPTIONAL * states.optional**2 + _NO_CUE
    first = _spread(states, cues)

    pronoun = _clings(states, first[:, VERB], _PRONOUN_FROM) * needed * (1 - states.is_open(_CLOSED))
    cues[:, NOUN] += _CLINGS_TO_VERBS * pronoun * (1 - np.minimum(states.inflected / _PRONOUN_FORMS, 1))
    modifier = _clings(states, first[:, NOUN] * states.is_open(_CLOSED), _MODIFIER_FROM)
    cues[:, OTHER] += _CLINGS_TO_NOUNS * modifier * (1 - first[:, VERB]) * (1 - seeded)
    return _spread(states, cues)


def seeded_states(states: Profiles, seeds: _Seeds) -> Array:
    """A state is seeded if seeds are much of what it says, or if many of the seeds are in it.

    Both are shares, so one seed that is also a verb counts for little, however long the list.
    """
    uses = np.array([states.emission[list(spellings)].sum(axis=0) for spellings in seeds]) * states.is_content
    # One more token, so that a state that training left empty is not taken for a seeded one.
    of_state = uses.sum(axis=0) / (states.sizes + 1)
    votes = (uses / uses.sum(axis=1, keepdims=True)).sum(axis=0)
    seeded: Array = np.minimum(np.maximum(of_state, votes / votes.max()) / _FULLY_SEEDED, 1) ** 2
    return seeded


def nounlike_states(states: Profiles, seeded: Array) -> Array:
    """How near each state is to a seeded one, directly or through two others (you, it, what)."""
    alike = (1 - (1 - states.same_context) * (1 - states.same_words)) * states.is_content
    reach = (seeded[:, None] * alike).max(axis=0)
    for _ in range(2):
        reach = np.maximum(reach, _HOP * (reach[:, None] * alike).max(axis=0))
    nounlike: Array = expit((reach - _NOUNLIKE_FROM) * _NOUNLIKE_SLOPE)
    return nounlike


def _clings(states: Profiles, hosts: Array, least: float) -> Array:
    clings: Array = expit((states.beside(hosts).max(axis=0) - least) * _CLINGING_SLOPE)
    return clings


def _spread(states: Profiles, cues: Array) -> Array:
    """Each state's label is the weighted mean of its own cues and the labels of the states like it."""
    content = states.is_content
    cues, sizes = cues[content], states.sizes[content]
    likeness = (states.same_context + _WORDS_OVER_CONTEXT * states.same_words)[np.ix_(content, content)]
    likeness = likeness**_NEAREST_COUNT_MOST * np.sqrt(sizes / sizes.mean()) * (1 - np.eye(len(cues)))
    likeness /= likeness.sum(axis=1, keepdims=True) + _UNLIKE
    spread = np.linalg.solve(np.diag(likeness.sum(axis=1) + cues.sum(axis=1)) - likeness, cues).clip(0)
    labels = np.tile(np.eye(len(LABELS))[FUNCTION], (len(content), 1))
    labels[content] = spread / spread.sum(axis=1, keepdims=True)
    return labels
