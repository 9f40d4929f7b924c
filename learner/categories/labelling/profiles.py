"""What the HMM's counts say of each state, before any has a label."""

from collections.abc import Callable
from typing import Any

import numpy as np

from learner.categories.hmm.device import CPU, Array
from learner.categories.hmm.forward_backward import Tables
from learner.categories.labelling.paradigms import Relatives
from learner.categories.labelling.tuning import (
    FEW_FORMS,
    FUNCTIONLIKE_FROM,
    FUNCTIONLIKE_SLOPE,
    OPTIONAL_FROM,
    OPTIONAL_SLOPE,
    SIZEABLE,
)


class Profiles:
    """Each array has a row for every state. `before` and `after` have one more: the utterance's edge."""

    def __init__(self, counts: Tables, reserved: int, punctuation: Array, relatives: Relatives) -> None:
        self.emission = emission = np.add(counts.emission, 1e-12, dtype=np.float64)
        self.sizes = sizes = emission.sum(axis=0)
        self.is_content = np.arange(len(sizes)) >= reserved
        self.shares = emission / emission.sum(axis=1, keepdims=True)  # P(state | word)

        def over_words(measure: Callable[[Array], Array]) -> Any:
            """The sum of a measure of P(word | state), taken in blocks that stay in the cache."""
            return sum(measure((emission[words] / sizes).T) for words in CPU.blocks(len(emission)))

        entropy = over_words(lambda says: -(says * np.log(says)).sum(axis=1))
        self.variety = np.exp(entropy)  # how many words it chooses among

        ends = np.maximum(sizes - counts.transition.sum(axis=1), 0)
        pairs = np.block([[counts.transition, ends[:, None]], [counts.start, 0]]) + 1e-9
        self.before, self.after = (pairs / pairs.sum(axis=0)).T, pairs / pairs.sum(axis=1, keepdims=True)
        self.is_edge = np.append(emission[punctuation].sum(axis=0) / sizes, 1)
        self.is_function = np.append(~self.is_content, False) * (1 - self.is_edge)
        self.first, self.last = (self.before @ self.is_edge)[:-1], (self.after @ self.is_edge)[:-1]

        # Contexts are compared as words, since two states may do the same job.
        def same(side: Array) -> Any:
            return over_words(lambda says: _overlap(side[:, :-1] @ says)) + _overlap(side[:, -1:])

        same_before, same_after = same(self.before), same(self.after)
        self.same_context, self.same_words = (same_before * same_after)[:-1, :-1], over_words(_overlap)
        nearest_function = self.same_context[:, :reserved].max(axis=1, initial=0)
        self.functionlike = logistic((nearest_function - FUNCTIONLIKE_FROM) * FUNCTIONLIKE_SLOPE)
        transparent = logistic(((self.before * same_after).sum(axis=1)[:-1] - OPTIONAL_FROM) * OPTIONAL_SLOPE)
        self.optional = np.minimum(np.maximum(transparent, self.first * self.last), 1)

        # How many forms its words have, beside the state that has most. A rare word counts for a little less.
        weights = np.sqrt(emission)
        weights *= self.shares
        forms = np.log1p(relatives.sum(axis=1)) @ weights / weights.sum(axis=0)
        most = forms[self.is_content & (sizes > SIZEABLE * sizes[reserved:].mean())].max()
        self.inflected = forms / (most + FEW_FORMS)
        self.few_forms = FEW_FORMS / (most + FEW_FORMS)

    def is_open(self, variety: float) -> Array:
        """From 0 to 1, and a half for a state of this variety."""
        openness: Array = 1 / (1 + (variety / self.variety) ** 2)
        return openness

    def beside(self, wanted: Array, passing: float = 0) -> Array:
        """[side, state]: the chance that a wanted state stands there, at once or past function words."""
        wanted, passable = np.append(wanted * self.is_content, 0), passing * self.is_function[:, None]
        same = np.eye(len(wanted))
        sides = (side @ np.linalg.solve(same - passable * side, wanted) for side in (self.before, self.after))
        return np.array([side[:-1] for side in sides])


def logistic(values: Array) -> Array:
    """scipy's `expit` would be slow to import for one sentence."""
    soft: Array = 1 / (1 + np.exp(-values))
    return soft


def _overlap(distributions: Array) -> Array:
    """The Bhattacharyya coefficient of every two rows: 1 if they are equal, 0 if they share nothing."""
    roots = np.sqrt(distributions)
    overlap: Array = roots @ roots.T
    return overlap
