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
        self._frequencies = np.maximum(counts.emission.sum(axis=1, dtype=np.float64), 1)

    def numbers(self, forms: Sequence[str]) -> Array:
        """An unseen word has -1."""
        return np.array([self.index.get(form, -1) for form in forms], np.intp)

    def emission(self, forms: Sequence[str]) -> Array:
        """[form, state], in proportion to P(form | state). Rare and unseen words lean on their spelling."""
        numbers = self.numbers(forms)
        seen = self.counts.emission[numbers] * (numbers >= 0)[:, None]
        emission: Array = (seen + GUESS_WEIGHT * self._guess(forms)) / self.sizes
        return emission

    def tag(self, speech: Speech, summarise: Summary, device: Device) -> Array:
        """A summary of P(state) and the emission row, for each of the coded tokens.

        Only the summary leaves the device. The sums are in float64, so that an utterance's result
        does not depend on those beside it.
        """
        xp, states, coded = device.xp, len(self.start), speech.coded
        if not speech.forms:
            return np.zeros(0, np.intp)
        model = Tables(*map(xp.asarray, (self.start, self.transition, self.emission(speech.forms))))

        def tag_group(group: Array) -> Array:
            trie = Trie.apart(coded[group])
            posteriors = sweep_of(trie, [slice(0, states)], device, np.float64).posteriors(model)
            summary = summarise(posteriors, model.emission[xp.asarray(trie.nodes[0].words)])
            return device.fetch(summary)[trie.node_of_token]

        # In order of length, the utterances make tries with few levels.
        order = np.argsort(-coded.lengths, kind="stable")[: np.count_nonzero(coded.lengths)]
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

    def _guess(self, forms: Sequence[str]) -> Array:
        """P(state | last letters), as rare words with those letters behave."""
        endings, table = self._endings
        guess: Array = table[0] + 1e-4
        guess = np.tile(guess / guess.sum(), (len(forms), 1))
        for length in LAST_LETTERS:
            seen = table[[endings.get(form[-length:], -1) if len(form) > length else -1 for form in forms]]
            guess = (seen + LETTER_SMOOTHING * guess) / (seen.sum(axis=1, keepdims=True) + LETTER_SMOOTHING)
        return guess

    @cached_property
    def _endings(self) -> tuple[dict[str, int], Array]:
        """State counts by ending. The first row is for all words, and the last is empty."""
        lengths = np.array([len(word) for word in self.words])
        own = [(length, np.flatnonzero(lengths > length)) for length in (0, *LAST_LETTERS)]
        spelt = (self.words[at][-length:] if length else "" for length, some in own for at in some.tolist())
        (endings, rows), columns = numbered(spelt), np.concatenate([some for _, some in own])
        # A new word is most like the rarest ones: each word has a vote of 1 / frequency.
        votes = self._frequencies[columns] ** -2.0
        membership = sparse.csr_array((votes, (rows, columns)), shape=(len(endings) + 1, len(self.index)))
        return endings, membership @ self.counts.emission
