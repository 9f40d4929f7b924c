"""Which HMM state each word is in. No word list is consulted: only what training counted."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from learner.categories.hmm.coded import numbered
from learner.categories.hmm.device import CPU, Array, Device, one_blas_thread
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.fused import sweep_of
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.trie import Trie
from learner.categories.hmm.tuning import GUESS_WEIGHT, LAST_LETTERS, LETTER_SMOOTHING, PRIOR

Summary = Callable[[Array, Array], Array]


class Tagger:
    def __init__(self, words: Sequence[str], counts: Tables) -> None:
        self.index = {word: number for number, word in enumerate(words)}
        self.words, self.counts = words, counts
        start, transition = (table.astype(np.float64) + PRIOR for table in counts[:2])
        self.start = start / start.sum()
        self.transition = transition / transition.sum(axis=1, keepdims=True)
        self.sizes = counts.emission.sum(axis=0, dtype=np.float64) + 1

    def numbers(self, forms: Sequence[str]) -> Array:
        """An unseen word has -1."""
        return np.array([self.index.get(form, -1) for form in forms], np.intp)

    def emission(self, forms: Sequence[str]) -> Array:
        """[form, state], in proportion to P(form | state). Rare and unseen words lean on their spelling."""
        numbers, (endings, guesses) = self.numbers(forms), self._guesses
        emission: Array = GUESS_WEIGHT * guesses.take([_longest(form, endings) for form in forms], axis=0)
        emission += self.counts.emission.take(numbers, axis=0) * (numbers >= 0)[:, None]
        emission /= self.sizes
        return emission

    def tag(self, speech: Speech, summarise: Summary, device: Device) -> Array:
        """A summary of P(state) and the emission row, for each of the coded tokens.

        The summary may overwrite both, and only it leaves the device. The sums are in float64,
        so that an utterance's result does not depend on those beside it.
        """
        xp, states, coded = device.xp, len(self.start), speech.coded
        if not speech.forms:
            return np.zeros(0, np.intp)
        model = Tables(*map(xp.asarray, (self.start, self.transition, self.emission(speech.forms))))

        def tag_group(group: Array) -> Array:
            trie = Trie.apart(coded[group])
            posteriors = sweep_of(trie, [slice(0, states)], device, np.float64).posteriors(model)
            emission = model.emission.take(xp.asarray(trie.nodes[0].words), axis=0)
            return device.fetch(summarise(posteriors, emission)).take(trie.node_of_token, axis=0)

        # In order of length, the utterances make tries with few levels.
        order = (-coded.lengths).argsort(kind="stable")[: np.count_nonzero(coded.lengths)]
        # Part of a training chunk, since a summary makes tables of its own.
        groups = list(coded.in_groups(order, device.tokens_at_once(states, np.float64) // 8))
        by_length = np.concatenate(list(device.map(tag_group, groups)))
        summary = np.empty_like(by_length)
        summary[coded.positions(order)] = by_length
        return summary

    @one_blas_thread()
    def states(self, speech: Speech, device: Device = CPU) -> list[list[int]]:
        """The likeliest state of every token, by turn."""
        return list(speech.by_turn(self.tag(speech, lambda posteriors, _: posteriors.argmax(axis=1), device)))

    @cached_property
    def _guesses(self) -> tuple[dict[str, int], Array]:
        """P(state | last letters), as rare words with those letters behave. The first row is for any word."""
        emission = self.counts.emission
        # A new word is most like the rarest ones: each word has a vote of 1 / frequency.
        votes = emission * np.maximum(emission.sum(axis=1, keepdims=True, dtype=np.float64), 1) ** -2.0
        guesses = votes.sum(axis=0, keepdims=True) + 1e-4
        guesses /= guesses.sum()
        endings = {"": 0}
        for length in LAST_LETTERS:
            longer = [at for at, word in enumerate(self.words) if len(word) > length]
            new, rows = numbered([self.words[at][-length:] for at in longer])
            seen = sparse.csr_array((np.ones(len(rows)), (rows, longer)), (len(new), len(votes))) @ votes
            shorter = guesses[[_longest(ending, endings) for ending in new]]
            own = (seen + LETTER_SMOOTHING * shorter) / (seen.sum(axis=1, keepdims=True) + LETTER_SMOOTHING)
            endings |= {ending: len(guesses) + row for ending, row in new.items()}
            guesses = np.concatenate([guesses, own])
        return endings, guesses


def _longest(form: str, endings: dict[str, int]) -> int:
    """The row of the longest known ending that is shorter than the form."""
    for length in reversed(LAST_LETTERS):
        if len(form) > length and (row := endings.get(form[-length:])):
            return row
    return 0
