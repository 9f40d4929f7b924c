"""Training the HMM on a whole corpus: starts, passes, convergence and checkpoints."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from grammar.errors import BlickError
from grammar.files.access import PathLike
from learner.categories.hmm.archive import Checkpoint
from learner.categories.hmm.coded import Coded, numbered
from learner.categories.hmm.device import Array, Device
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.start import first_counts
from learner.categories.hmm.tuning import (
    FEWEST_CONTENT_STATES,
    FEWEST_PASSES,
    MOST_CONTENT_STATES,
    MOST_PASSES,
    TOLERANCE,
)
from learner.categories.hmm.variational import Passes

_KIND = "training checkpoint"


@dataclass(frozen=True)
class CodedCorpus:
    words: dict[str, int]
    utterances: Coded  # each different utterance, and how often it was said
    frequencies: Array

    @classmethod
    def of(cls, speech: Speech) -> "CodedCorpus":
        words, numbers = numbered(speech.forms)
        if not words:
            raise BlickError("the corpus has no words.")
        folded = Coded(numbers[speech.coded.tokens], speech.coded.lengths)
        _, alike = numbered(folded.keys())
        firsts = np.unique(alike, return_index=True)[1]
        distinct, counts = folded[firsts], np.bincount(alike[speech.turns])
        frequencies = np.bincount(distinct.tokens, counts.repeat(distinct.lengths))
        said = distinct.lengths > 0
        return cls(dict(words), Coded(distinct.tokens, distinct.lengths[said], counts[said]), frequencies)

    def counted(self) -> Counter[tuple[int, ...]]:
        utterances = self.utterances.split(tuple(self.utterances.tokens.tolist()))
        return Counter(dict(zip(utterances, np.asarray(self.utterances.counts).tolist(), strict=True)))


@dataclass(frozen=True)
class Progress:
    """Where training stands. `start` counts from 0, and `bound` is in nats a token."""

    start: int
    starts: int
    passes: int = 0
    bound: float = -math.inf
    finished: bool = False

    def __str__(self) -> str:
        where = f"Start {self.start + 1} of {self.starts}, pass" if self.starts > 1 else "Pass"
        return f"{where} {self.passes}: bound {self.bound:.4f} a token{', done' if self.finished else ''}."


@dataclass(frozen=True)
class _Restart:
    progress: Progress
    counts: Tables


class Training:
    """Runs each start until it converges, or for exactly `iterations` passes, and keeps the best."""

    def __init__(
        self,
        corpus: CodedCorpus,
        allowed: Array,
        device: Device,
        iterations: int | None,
        starts: int,
        seed: int,
    ) -> None:
        self.corpus, self.allowed, self.device = corpus, allowed, device
        self.iterations, self.starts, self.seed = iterations, starts, seed
        # The best finished run, then the one in hand. It is replaced whole, so Ctrl-C cannot tear it.
        self.runs: tuple[_Restart, ...] = ()

    def run(self, watch: Callable[[Progress], None], checkpoint: Checkpoint | None = None) -> Tables:
        passes = Passes(self.corpus.utterances, self.allowed, self.device)
        try:
            while (run := self._unfinished()) is not None:
                counts, bound = passes.step(run.counts)
                self.runs = (*self.runs[:-1], _Restart(self._advance(run.progress, bound), counts))
                watch(self.runs[-1].progress)
                if checkpoint and checkpoint.is_due:
                    self._save(checkpoint)
        except KeyboardInterrupt:
            if checkpoint and self.runs:
                self._save(checkpoint)
            raise
        return Tables(*map(self.device.fetch, self._best().counts))

    def resume(self, wanted: PathLike, say: Callable[[str], None]) -> Checkpoint:
        """Take up the checkpoint of this corpus with these settings, if there is one. `run` can keep it."""
        checkpoint = Checkpoint(wanted, _KIND, self._fingerprint)
        if not (saved := checkpoint.read(say)):
            return checkpoint
        header, arrays = saved
        self.runs = tuple(
            _Restart(
                Progress(**progress), self._on_device(arrays[f"{name}{number}"] for name in Tables._fields)
            )
            for number, progress in enumerate(header["runs"])
        )
        say(f"Resuming. {self.runs[-1].progress}")
        return checkpoint

    def _unfinished(self) -> _Restart | None:
        if self.runs and not self.runs[-1].progress.finished:
            return self.runs[-1]
        start = self.runs[-1].progress.start + 1 if self.runs else 0
        if start == self.starts:
            return None
        random = np.random.default_rng([self.seed, start])
        counts = first_counts(self.corpus.utterances, self.corpus.frequencies, self.allowed, random)
        run = _Restart(Progress(start, self.starts), self._on_device(counts))
        self.runs = (self._best(), run) if self.runs else (run,)
        return run

    def _advance(self, before: Progress, total_bound: float) -> Progress:
        passes, bound = before.passes + 1, total_bound / float(self.corpus.frequencies.sum())
        if self.iterations is not None:
            finished = passes >= self.iterations
        else:
            finished = passes >= MOST_PASSES or (passes >= FEWEST_PASSES and bound - before.bound < TOLERANCE)
        return replace(before, passes=passes, bound=bound, finished=finished)

    def _best(self) -> _Restart:
        return max(self.runs, key=lambda run: run.progress.bound)

    def _on_device(self, tables: Iterable[Array]) -> Tables:
        return Tables(*map(self.device.xp.asarray, tables))

    def _save(self, checkpoint: Checkpoint) -> None:
        arrays = {
            f"{name}{number}": self.device.fetch(table)
            for number, run in enumerate(self.runs)
            for name, table in run.counts._asdict().items()
        }
        checkpoint.write({"runs": [vars(run.progress) for run in self.runs]}, arrays)

    def _fingerprint(self) -> str:
        digest = hashlib.sha256(self.allowed.tobytes())
        digest.update(repr((self.corpus.counted(), self.iterations, self.starts, self.seed)).encode())
        return digest.hexdigest()


def default_states(corpus: CodedCorpus, reserved: int) -> int:
    """More speech, and more different words, bear more states. The bound is no guide: it favours too few."""
    content = min(0.52 * corpus.frequencies.sum() ** (1 / 3), 2 * math.sqrt(len(corpus.words)))
    return reserved + int(np.clip(round(content), FEWEST_CONTENT_STATES, MOST_CONTENT_STATES))


def default_starts(corpus: CodedCorpus, states: int) -> int:
    """A small corpus has poor local optima, and can afford several starts."""
    work = states * len(corpus.utterances.tokens)
    return max(1, min(8, 2_000_000 // work))
