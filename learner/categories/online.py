"""An HMM that learns from a stream, by stepwise EM.

It hears each utterance once, keeps none, and learns new words as they come.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from grammar.utterance import Utterance
from learner.categories.device import Array, Device, one_blas_thread
from learner.categories.hmm import PRIOR, Passes, allowed_states, check_states, random_counts
from learner.categories.sweep import Tables
from learner.categories.tagger import GUESS_WEIGHT
from learner.categories.training import CodedCorpus
from learner.categories.wordlists import FunctionWords

_MEMORY = 0.6  # 1 would weigh all that was heard equally; less lets early mistakes fade
_FIRST_PASSES = 10
_SMALLEST_BATCH, _LARGEST_BATCH = 100, 2000


class OnlineHMM:
    def __init__(self, function_words: FunctionWords, states: int, device: Device, seed: int) -> None:
        check_states(states, function_words)
        self.function_words, self.device = function_words, device
        self.words: dict[str, int] = {}
        self.frequencies = np.zeros(0)
        self.counts = Tables(np.zeros(states), np.zeros((states, states)), np.zeros((0, states)))
        self._random = np.random.default_rng(seed)

    def listen(self, utterances: Iterable[Utterance]) -> Iterator[int]:
        """Learn in batches that grow with experience. After each, yield how many utterances were heard."""
        stream = (utterance for utterance in utterances if utterance.tokens)
        heard = 0
        while batch := list(islice(stream, min(max(heard // 20, _SMALLEST_BATCH), _LARGEST_BATCH))):
            self._learn(CodedCorpus.of(batch))
            heard += len(batch)
            yield heard

    @one_blas_thread()
    def _learn(self, batch: CodedCorpus) -> None:
        is_first = not self.words
        rows = [self.words.setdefault(word, len(self.words)) for word in batch.words]
        check_states(len(self.counts.start), self.function_words, len(self.words))
        new_words = len(self.words) - len(self.frequencies)
        emission = np.pad(self.counts.emission, ((0, new_words), (0, 0)))
        self.frequencies = np.pad(self.frequencies, (0, new_words))
        allowed = allowed_states(batch.words, self.function_words, emission.shape[1])
        passes = Passes(batch.utterances, allowed, self.device)

        # A new word is expected where the rarest words have been.
        guess = (np.maximum(self.frequencies, 1) ** -2 @ emission + 1e-3) * allowed
        guess *= GUESS_WEIGHT / guess.sum(axis=1, keepdims=True)
        old = self.counts._replace(emission=emission[rows])
        other_words = emission.sum(axis=0) - old.emission.sum(axis=0)
        new = random_counts(batch.frequencies, allowed, self._random) if is_first else old
        for _ in range(_FIRST_PASSES if is_first else 1):
            start, transition, says = new.start + PRIOR, new.transition + PRIOR, new.emission + guess
            sizes = other_words + says.sum(axis=0) + 1
            weights = start / start.sum(), transition / transition.sum(axis=1, keepdims=True), says / sizes
            heard, _ = passes.expected_counts(
                Tables(*(self.device.xp.asarray(table, np.float32) for table in weights))
            )
            new = Tables(*map(_blend, old, map(self.device.fetch, heard), (None, None, 1)))
        emission[rows] = new.emission
        self.frequencies[rows] += batch.frequencies
        self.counts = new._replace(emission=emission)


def _blend(old: Array, heard: Array, axis: int | None) -> Array:
    """Counts with the true total, and with more than its share from what was just heard.

    Each word has its own step, so a rare word is not forgotten while it goes unsaid.
    """
    before, added = old.sum(axis, keepdims=True), heard.sum(axis, keepdims=True) + 1e-9
    step = (added / (before + added)) ** _MEMORY
    blended: Array = (before + added) * ((1 - step) * old / (before + 1e-9) + step * heard / added)
    return blended
