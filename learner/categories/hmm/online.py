"""An HMM that learns from a stream, by stepwise EM.

It hears each utterance once, keeps none, and learns new words as they come.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.model.utterance import Utterance
from learner.categories.hmm.archive import Checkpoint
from learner.categories.hmm.device import Array, Device, one_blas_thread
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.training import CodedCorpus
from learner.categories.hmm.tuning import (
    FIRST_PASSES,
    GUESS_WEIGHT,
    LARGEST_BATCH,
    PRIOR,
    SMALLEST_BATCH,
    STEP_DECAY,
)
from learner.categories.hmm.variational import Passes, allowed_states, check_states, random_counts
from learner.categories.wordlists import FunctionWords

_KIND = "online checkpoint"


class OnlineHMM:
    def __init__(self, function_words: FunctionWords, states: int, device: Device, seed: int) -> None:
        check_states(states, function_words)
        self.function_words, self.device = function_words, device
        self.words: dict[str, int] = {}
        self.frequencies = np.zeros(0)
        self.counts = Tables(np.zeros(states), np.zeros((states, states)), np.zeros((0, states)))
        self._random = np.random.default_rng(seed)  # for the first batch only
        self._settings = function_words, states, seed
        self._heard, self._digest = 0, hashlib.sha256()
        self.checkpoint: Checkpoint | None = None
        # As of the last batch. The next works on copies of the arrays, so Ctrl-C cannot tear it.
        self._whole: tuple[dict[str, object], dict[str, Array]] | None = None

    def listen(self, utterances: Iterable[Utterance]) -> Iterator[int]:
        """Learn in batches that grow with experience. After each, yield how many utterances were heard."""
        stream = (utterance for utterance in utterances if utterance.tokens)
        if self._heard:
            yield self._heard
        while batch := list(islice(stream, size := _batch_size(self._heard))):
            self._learn(CodedCorpus.of(Speech.of(batch)))
            self._note(batch)
            if len(batch) == size:  # a short batch would be longer if the corpus grew
                header = {"heard": self._heard, "digest": self._digest.hexdigest()}
                self._whole = header, {"frequencies": self.frequencies, **self.counts._asdict()}
            if self.checkpoint and self.checkpoint.is_due:
                self.save()
            yield self._heard

    def resume(
        self, utterances: Iterable[Utterance], wanted: PathLike, say: Callable[[str], None]
    ) -> Iterator[Utterance]:
        """Keep a checkpoint from now on, take up any that there is, and return the utterances still to hear.

        A stream is known by its beginning. Whether the rest is the same shows only as it is passed over.
        """
        stream = (utterance for utterance in utterances if utterance.tokens)
        first = list(islice(stream, SMALLEST_BATCH))
        identity = repr((self._settings, [utterance.forms for utterance in first]))
        self.checkpoint = Checkpoint(wanted, _KIND, hashlib.sha256(identity.encode()).hexdigest)
        whole = chain(first, stream)
        if saved := self.checkpoint.read(say):
            header, arrays = saved
            self._note(islice(whole, header["heard"]))
            if self._digest.hexdigest() != header["digest"]:
                cause = "this checkpoint is of a corpus that only begins like this one. Move or delete it."
                raise BlickError(cause, Place(str(self.checkpoint.path)))
            self.words = {word: row for row, word in enumerate(header["words"])}
            self.frequencies = arrays.pop("frequencies")
            self.counts = Tables(**arrays)
            say(f"Resuming after {self._heard:,} utterances.")
        return whole

    def save(self) -> None:
        if self.checkpoint and self._whole:
            header, arrays = self._whole
            words = list(islice(self.words, len(arrays["frequencies"])))
            self.checkpoint.write({**header, "words": words}, arrays)

    def _note(self, utterances: Iterable[Utterance]) -> None:
        for utterance in utterances:
            self._heard += 1
            self._digest.update(repr(utterance.forms).encode())

    @one_blas_thread()
    def _learn(self, batch: CodedCorpus) -> None:
        is_first = not self.words
        rows = [self.words.setdefault(word, len(self.words)) for word in batch.words]
        check_states(len(self.counts.start), self.function_words, len(self.words))
        new_words = len(self.words) - len(self.frequencies)
        emission = np.pad(self.counts.emission, ((0, new_words), (0, 0)))
        self.frequencies = np.pad(self.frequencies, (0, new_words))
        allowed = allowed_states(batch.words, self.function_words, emission.shape[1])

        # A new word is expected where the rarest words have been.
        guess = (np.maximum(self.frequencies, 1) ** -2 @ emission + 1e-3) * allowed
        guess *= GUESS_WEIGHT / guess.sum(axis=1, keepdims=True)
        old = self.counts._replace(emission=emission[rows])
        other_words = emission.sum(axis=0) - old.emission.sum(axis=0)
        first = random_counts(batch.frequencies, allowed, self._random) if is_first else old

        def update(device: Device) -> Tables:
            passes, new = Passes(batch.utterances, allowed, device), first
            for _ in range(FIRST_PASSES if is_first else 1):
                start, moves, says = new.start + PRIOR, new.transition + PRIOR, new.emission + guess
                sizes = other_words + says.sum(axis=0) + 1
                weights = start / start.sum(), moves / moves.sum(axis=1, keepdims=True), says / sizes
                heard, _ = passes.expected_counts(
                    Tables(*(device.xp.asarray(each, np.float32) for each in weights))
                )
                new = Tables(*map(_blend, old, map(device.fetch, heard), (None, None, 1)))
            return new

        new = self.device.attempt(update)
        emission[rows] = new.emission
        self.frequencies[rows] += batch.frequencies
        self.counts = new._replace(emission=emission)


def _batch_size(heard: int) -> int:
    return min(max(heard // 20, SMALLEST_BATCH), LARGEST_BATCH)


def _blend(old: Array, heard: Array, axis: int | None) -> Array:
    """Counts with the true total, and with more than its share from what was just heard.

    Each word has its own step, so a rare word is not forgotten while it goes unsaid.
    """
    before, added = old.sum(axis, keepdims=True), heard.sum(axis, keepdims=True) + 1e-9
    step = (added / (before + added)) ** STEP_DECAY
    blended: Array = (before + added) * ((1 - step) * old / (before + 1e-9) + step * heard / added)
    return blended
