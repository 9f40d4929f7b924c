"""Which HMM state each word is in. No word list is consulted: only what training counted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, count, islice

import numpy as np
from scipy import sparse

from learner.categories.hmm.device import CPU, Array, Device, one_blas_thread
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.fused import sweep_of
from learner.categories.hmm.trie import Coded, Trie, in_groups
from learner.categories.hmm.tuning import GUESS_WEIGHT, LAST_LETTERS, LETTER_SMOOTHING, PRIOR

Forms = tuple[str, ...]  # an utterance as folded words
Summary = Callable[[Array, Array], Array]


def numbering() -> dict[str, int]:
    """It gives each new key the next number."""
    return defaultdict(count().__next__)


def numbered(texts: Iterable[str]) -> tuple[dict[str, int], Array]:
    """A number for each distinct text, and the texts as those numbers."""
    numbers = numbering()
    coded = np.fromiter(map(numbers.__getitem__, texts), np.intp)
    return dict(numbers), coded


class Tagger:
    def __init__(self, words: Sequence[str], counts: Tables) -> None:
        self.index = {word: number for number, word in enumerate(words)}
        self.words, self.counts = words, counts
        start, transition = (table.astype(np.float64) + PRIOR for table in counts[:2])
        self.start = start / start.sum()
        self.transition = transition / transition.sum(axis=1, keepdims=True)
        self.sizes = counts.emission.sum(axis=0, dtype=np.float64) + 1
        self._frequencies = np.maximum(counts.emission.sum(axis=1, dtype=np.float64), 1)

    def emission(self, forms: Sequence[str]) -> Array:
        """[form, state], in proportion to P(form | state). Rare and unseen words lean on their spelling."""
        numbers = np.array([self.index.get(form, -1) for form in forms], np.intp)
        seen = self.counts.emission[numbers] * (numbers >= 0)[:, None]
        emission: Array = (seen + GUESS_WEIGHT * self._guess(forms)) / self.sizes
        return emission

    @one_blas_thread()
    def tag(self, utterances: Sequence[Forms], summarise: Summary, device: Device) -> Array:
        """A summary of each token's P(state) and emission row, for the tokens of all the utterances in order.

        Only the summary leaves the device. The sums are in float64, so that an utterance's result
        does not depend on those beside it.
        """
        xp, states = device.xp, len(self.start)
        forms = numbering()
        coded = [tuple(map(forms.__getitem__, each)) for each in utterances]
        model = Tables(*map(xp.asarray, (self.start, self.transition, self.emission(list(forms)))))

        def tag_group(group: Sequence[Coded]) -> Array:
            trie = Trie.of(group)
            posteriors = sweep_of(trie, [slice(0, states)], device, np.float64).posteriors(model)
            summary = summarise(posteriors, model.emission[xp.asarray(trie.nodes[0].words)])
            return device.fetch(summary)[trie.node_of_token]

        # Speech repeats itself. In order of length, the distinct utterances make tries with few levels.
        distinct = sorted(dict.fromkeys(coded), key=len)
        # Part of a training chunk, since a summary makes tables of its own.
        groups = list(in_groups(distinct, device.tokens_at_once(states, np.float64) // 8))
        if not groups:
            return np.zeros(0)
        ends = dict(zip(distinct, accumulate(map(len, distinct)), strict=True))
        lengths = np.fromiter(map(len, coded), np.intp)
        shifts = np.fromiter(map(ends.__getitem__, coded), np.intp) - lengths.cumsum()
        rows = np.arange(lengths.sum()) + shifts.repeat(lengths)
        summary: Array = np.concatenate(list(device.map(tag_group, groups)))[rows]
        return summary

    def states(self, utterances: Sequence[Forms], device: Device = CPU) -> list[list[int]]:
        """The likeliest state of every token."""
        flat = iter(self.tag(utterances, lambda posteriors, _: posteriors.argmax(axis=1), device).tolist())
        return [list(islice(flat, len(utterance))) for utterance in utterances]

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
