"""One learner hears the whole corpus, and leaves a grammar at the end of each month."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from blick.grammars import dumps
from blick.jobs.fingerprints import code_fingerprint, fingerprint
from blick.jobs.resuming import Run, pairs_fingerprint
from blick.learning import Learner
from blick.selection import shuffled_within_recordings, with_distractors
from blick.studies.store import Store
from blick.studies.timeline import Month, Timeline
from grammar.model.hierarchy import lineage
from learner.categories import Categories
from learner.constructions.checkpoint.snapshot import Snapshot
from learner.constructions.learner import Step
from learner.pairs import Pair
from learner.pairs.ages import write_age

Say = Callable[[str], None]
FIRST_USES = "first-uses"


def silent(message: str) -> None:
    pass


@dataclass(frozen=True)
class Growth:
    """The job of learning in one order. Its records are each month's grammar, and the child's first uses."""

    timeline: Timeline
    model: Categories | None
    without: tuple[str, ...]
    distractors: int
    store: Store | None  # None on a cluster, whose workers may not see the folder
    say: Say = silent
    offer: Callable[[Month, str], None] | None = None  # is given each month's grammar as soon as there is one

    def key(self, order: int) -> str:
        heard = pairs_fingerprint(self.timeline.pairs), pairs_fingerprint(self.timeline.child)
        return fingerprint(code_fingerprint(), heard, self.distractors, self._learner(order).origin())

    def names(self, key: str) -> list[str]:
        return [f"{key}-{name}" for name in (*(month.age for month in self.timeline.months), FIRST_USES)]

    def __call__(self, order: int) -> dict[str, Any]:
        """The records that it could not keep itself."""
        if self.store:
            self._grow(order, self.store)
            return {}
        with TemporaryDirectory() as folder:
            self._grow(order, store := Store(Path(folder)))
            return {name: store.recall(name) for name in self.names(self.key(order))}

    def _learner(self, order: int) -> Learner:
        return Learner(None, self.model, seed=order, without=self.without)

    def _grow(self, order: int, store: Store) -> None:
        pairs = shuffled_within_recordings(with_distractors(self.timeline.pairs, self.distractors), order)
        pupil = _Monthly(self._learner(order), self.timeline, store, self.key(order), self.say, self.offer)
        run = Run(pupil, pairs, store.folder / f"{pupil.key}.checkpoint", self.say)
        run.learn()
        run.discard()


@dataclass
class _Monthly:
    """Stands in for the learner in a run that can be resumed."""

    learner: Learner
    timeline: Timeline
    store: Store
    key: str
    say: Say
    offer: Callable[[Month, str], None] | None

    def origin(self) -> dict[str, str]:
        return self.learner.origin()

    def snapshot(self) -> Snapshot:
        return self.learner.snapshot()

    def hear_pairs(self, pairs: list[Pair], since: Snapshot | None = None) -> Iterator[Step]:
        return self._pausing(self.learner.hear_pairs(pairs, since))

    def _pausing(self, steps: Iterator[Step]) -> Iterator[Step]:
        ends = {month.heard: month for month in self.timeline.months}
        for step in steps:
            if month := ends.get(self.learner.grammar.usage.utterances):
                self.store.keep(f"{self.key}-{month.age}", grammar := dumps(self.learner.finish()))
                # Fitting the cues to all the past each month would take several times as long.
                self.learner.settle()
                self.say(f"Learned to the end of {write_age(month.age)}: {month.heard:,} pairs.")
                if self.offer:
                    self.offer(month, grammar)
            yield step

    def finish(self) -> None:
        """Find when the child first uses each construction of the last grammar, or a kind of it."""
        earliest = {(pair.utterance, pair.meaning): pair for pair in reversed(self.timeline.child)}
        pairs, first = sorted(earliest.values(), key=lambda pair: pair.age or 0), dict[str, float | None]()
        for pair, names in zip(pairs, self.learner.phrases_in(pairs), strict=True):
            for name in (each for each in names if each not in first):
                for kind in lineage(name, self.learner.grammar.constructions):
                    first.setdefault(kind, pair.age)
        self.store.keep(f"{self.key}-{FIRST_USES}", first)
