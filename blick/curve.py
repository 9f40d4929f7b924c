"""The learning curve: accuracy, grammar size and description length as pairs arrive."""

import random
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice
from pathlib import Path

from blick.hearing import Pairs, Tagger, as_categories, as_pairs, blaming
from blick.jobs.fingerprints import fingerprint
from blick.jobs.resuming import pairs_fingerprint
from blick.learning import Learner
from blick.scoring.evaluation import evaluate
from blick.scoring.points import Point
from blick.selection import in_order_of_age
from grammar.files.access import PathLike
from grammar.files.output_kinds import as_csv, plot_kind, table_kind
from grammar.files.outputs import Output
from grammar.model.definitions import Grammar
from learner.constructions.checkpoint.snapshot import Snapshot
from learner.constructions.learner import Step
from learner.pairs import Pair

POINTS, SAMPLE = 10, 100
_FIRST_POINT = 10


class Recorder:
    """Stands in for a learner, and measures copies of it, so that what it learns stays the same."""

    def __init__(
        self, learner: Learner, held_out: Pairs | None, categories: Tagger, seed: int, by_age: bool = False
    ) -> None:
        self._by_age = by_age
        self.points: list[Point] = []
        self._learner, self._categories, self._seed = learner, as_categories(categories), seed
        self._held_out = None if held_out is None else as_pairs(held_out)
        for pair in self._held_out or ():
            with blaming(pair):
                pair.meaning_graph()
                pair.scene_graph()
        self._rows: list[Pair] = []

    def origin(self) -> dict[str, str]:
        origin = self._learner.origin()
        scored = None if self._held_out is None else pairs_fingerprint(self._held_out)
        return origin | {"options": fingerprint(origin["options"], scored, self._by_age)}

    def snapshot(self) -> Snapshot:
        return self._learner.snapshot() | {"points": self.points}

    def hear_pairs(self, pairs: Pairs, since: Snapshot | None = None) -> Iterator[Step]:
        self._rows = as_pairs(pairs)
        self.points = [Point(*point) for point in since["points"]] if since else []
        stops = _month_ends(self._rows) if self._by_age else _stops(len(self._rows))
        steps = self._learner.hear_pairs(self._rows, since)
        return self._measuring(steps, since["heard"] if since else 0, stops)

    def _measuring(self, steps: Iterator[Step], before: int, stops: set[int]) -> Iterator[Step]:
        for heard, step in enumerate(steps, before + 1):
            if heard in stops:
                self._measure(deepcopy(self._learner), heard)
            yield step

    def finish(self) -> Grammar:
        return self._measure(self._learner, len(self._rows))

    def _measure(self, learner: Learner, heard: int) -> Grammar:
        grammar, sample = learner.finish(), self._sample(heard)
        score = evaluate(deepcopy(grammar), sample, self._categories).overall
        exact, f1 = (round(score.exact, 2), round(score.binding_f1, 2)) if sample else (None, None)
        words = sum(bool(each.forms) for each in grammar.constructions.values())
        others, bits = len(grammar.constructions) - words, round(learner.description_length(), 1)
        age = grammar.usage.age_at(grammar.usage.utterances)
        self.points.append(Point(heard, score.rows, exact, f1, words, others, bits, age))
        return grammar

    def _sample(self, heard: int) -> list[Pair]:
        """Every point draws in the same order, so that neighbouring points share most of their rows."""
        rows, first = (self._rows, heard) if self._held_out is None else (self._held_out, 0)
        order = random.Random(self._seed).sample(range(len(rows)), len(rows))
        return list(islice((rows[n] for n in order if n >= first and rows[n].meaning), SAMPLE))


def _stops(count: int) -> set[int]:
    """Evenly spaced on a logarithmic scale: most happens early, and early copies are cheap."""
    first = _FIRST_POINT if count >= 10 * _FIRST_POINT else 1
    return {round(first * (count / first) ** (step / (POINTS - 1))) for step in range(POINTS - 1)} - {count}


def _month_ends(rows: list[Pair]) -> set[int]:
    """Of a long study, only some."""
    months = [int(pair.age) for pair in in_order_of_age(rows) if pair.age is not None]
    ends = [heard for heard in range(1, len(months)) if months[heard] != months[heard - 1]]
    return set(ends[:: len(ends) // POINTS + 1])


def learning_curve(
    pairs: Pairs,
    held_out: Pairs | None = None,
    grammar: Grammar | PathLike | None = None,
    categories: Tagger = None,
    *,
    seed: int = 0,
    by_age: bool = False,
) -> list[Point]:
    """About ten points, each scored on a sample of `held_out`, or else of the pairs not yet heard.

    They are spaced by the logarithm of the pairs heard, or `by_age` at the ends of months.
    """
    tagger = as_categories(categories)
    recorder = Recorder(Learner(grammar, tagger, seed=seed), held_out, tagger, seed, by_age)
    for _ in recorder.hear_pairs(pairs):
        pass
    recorder.finish()
    return recorder.points


def curve_outputs(plot: Path, inputs: Sequence[PathLike | None], overwrite: bool) -> tuple[Output, Output]:
    """The plot, and the table beside it."""
    picture = Output(plot, plot_kind(plot), inputs, overwrite)
    return picture, Output(plot.with_suffix(".csv"), table_kind(Point._fields, ["age"]), inputs, overwrite)


def save_curve(points: Sequence[Point], plot: Output, table: Output) -> None:
    from blick.pictures.plot import plot_curve  # matplotlib is slow to import

    columns = len(Point._fields) - all(point.age is None for point in points)
    table.write(as_csv((row[:columns] for row in (Point._fields, *points)), "\n"))
    plot.write(plot_curve(points, plot.path.suffix[1:].lower()))
