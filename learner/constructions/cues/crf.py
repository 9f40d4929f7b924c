"""A conditional random field: cues gain weight for what was meant, and lose it for what was expected."""

from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from asp.costs.prices import PER_NAT
from asp.linking.arcs import Indices, Numbers
from asp.linking.factor_graph import FIRST_ARC, MEANT_COLUMN, Layout
from asp.linking.linker import Linker
from asp.linking.open_slots import OpenSenseFinder
from learner.constructions.cues import tuning

_MOST_UNBATCHED = 3000  # lessons


class Lesson(NamedTuple):
    """One utterance, with the choices that its scene showed to be right."""

    layout: Layout
    cues: Indices  # of all rows in a run
    sizes: Indices  # of each row
    right: Indices  # rows and columns of scores


class CrfTrainer:
    def __init__(self, linker: Linker, strength: float, links: int, random: Random) -> None:
        """The linker's weights are those that were learned, times `strength`."""
        self.linker, self._random = linker, random
        self.known = linker.weights.matrix / strength
        self._has_many = links > tuning.MANY_LINKS
        self._once: set[int] | None = set() if self._has_many else None  # by their hashes, to save memory
        self.numbers = dict(linker.weights.rows)
        self.lessons: list[Lesson] = []
        self._batches: list[_Batch] = []  # of earlier lessons, since a batch takes far less memory
        self.held_back: list[Lesson] = []  # until the cues have been tried on them

    def notice(self, cues: list[str]) -> None:
        """Only cues that have been noticed get a weight, and among many pairs only if that was twice."""
        for cue in filterfalse(self.numbers.__contains__, cues):
            if self._once is None or hash(cue) in self._once:
                self.numbers[cue] = len(self.numbers)
            else:
                self._once.add(hash(cue))

    def add(
        self, layout: Layout, rows: Iterator[list[str]], right: list[tuple[int, int]], is_held: bool
    ) -> None:
        self._once = None  # nothing more is noticed
        number = self.numbers.get
        numbered = [[*filter(None, map(number, row))] for row in rows]
        cues, sizes = (np.fromiter(each, np.int32) for each in (chain(*numbered), map(len, numbered)))
        (self.held_back if is_held else self.lessons).append(
            Lesson(layout, cues, sizes, np.array(right, int).reshape(-1, 2))
        )
        if len(self.lessons) > _MOST_UNBATCHED:
            self._random.shuffle(self.lessons)
            self._batches += _in_batches(self.lessons, tuning.BATCH)

    def train(self, earlier: int, most: int, strength: float) -> Iterator[dict[str, dict[str, int]]]:
        """The weights by outcome and cue, starting from the linker's, which came from `earlier` pairs:
        first a draft, without the lessons that are held back, and then the finished ones.

        The `most` that matter most are kept, and multiplied by `strength`.
        """
        weights, lessons, random = self.linker.weights, self.lessons, self._random
        count = len(lessons) + tuning.BATCH * len(self._batches)
        matrix = np.zeros((len(self.numbers), len(weights.outcomes)), np.float32)
        matrix[: len(self.known)] = self.known
        has_names = isinstance(self.linker.finder, OpenSenseFinder)

        def tuned(values: Sequence[float] | Numbers) -> float:
            return float(values[2] if has_names else np.interp(earlier + count, tuning.PAIRS, values[:2]))

        # A few new pairs must not outweigh the many that are no longer there to be heard again.
        self._rate = tuned(tuning.RATE) * (count / max(earlier + count, 1)) ** 0.5
        self._first_accumulator = min(
            exp(tuned(np.log(tuning.FIRST_ACCUMULATOR))), 0.1 + (count / tuning.HANDFUL) ** 3
        )
        self._dropout, least = tuned(tuning.DROPOUT), tuning.LEAST_WEIGHT / (PER_NAT * strength)
        random.shuffle(lessons)
        size = max(min(tuning.BATCH, count // tuning.LEAST_BATCHES), 1)
        batches = self._batches + _in_batches(lessons, size)
        affordable = tuning.MOST_STEPS // max(len(batches), 1), tuning.MOST_LESSONS // max(count, 1)
        further = 0 if earlier or self._has_many else min(*affordable, tuning.MOST_PASSES)
        passes = max(round(tuned(tuning.PASSES)), further)
        generator = np.random.default_rng(random.getrandbits(32))

        # Most weights come out near zero. Those are dropped, and the rest learn to make up for them.
        # Among many pairs that is done by halves and early, before the rare cues have learned them by heart.
        squares = self._fit(matrix, batches, 1 if self._has_many else passes, generator)
        for spare in tuning.SPARE if self._has_many else ():
            matrix *= (kept := _worthiest(matrix, squares, most, least, spare))
            self._fit(matrix, batches, 1, generator, kept, squares)
        yield self._table(matrix * _worthiest(matrix, squares, tuning.DRAFT * most, least), strength)
        if late := _in_batches(self.held_back, size):  # what only they show must have its chance to be kept
            squares += 0 if self._has_many else self._fit(matrix, late, 2, generator)
            batches += late
        matrix *= (kept := _worthiest(matrix, squares, most, least))
        self._fit(matrix, batches, passes, generator, kept, squares if self._has_many else None)
        yield self._table(matrix, strength)

    def _table(self, matrix: Numbers, strength: float) -> dict[str, dict[str, int]]:
        cues, found = list(self.numbers), {}
        for outcome, column in zip(self.linker.weights.outcomes, matrix.T, strict=True):
            rounded = np.rint(column * PER_NAT * strength).astype(int)
            if rounded.any():
                found[outcome] = {cues[row]: int(rounded[row]) for row in np.flatnonzero(rounded).tolist()}
        return found

    def _fit(
        self,
        matrix: Numbers,
        batches: list["_Batch"],
        passes: int,
        random: np.random.Generator,
        kept: Numbers | None = None,
        squares: Numbers | None = None,
    ) -> Numbers:
        """Leave the mean of the later passes' weights in the matrix.

        Return how much each was tried, which is added to the `squares` of an earlier fit if those are given.
        """
        total = np.zeros_like(matrix)
        if squares is None:
            squares = np.full_like(matrix, self._first_accumulator)
            squares[: len(self.known)] += tuning.LOYALTY * self.known**2
        if kept is not None:
            has_weight = np.asarray(kept.any(axis=1))
            for batch in batches:
                batch.keep(has_weight[batch.cues])
        for finished in range(passes):
            for number in random.permutation(len(batches)):
                rows = batches[number].cues
                gradient = batches[number].gradient(matrix[rows], self.linker, self._dropout, random)
                if kept is not None:
                    gradient *= kept[rows]
                squares[rows] = grown = squares[rows] + gradient**2
                matrix[rows] -= self._rate * gradient / np.sqrt(grown)
            if finished >= passes // 2:
                total += matrix
        np.divide(total, passes - passes // 2, out=matrix)
        return squares


def _in_batches(lessons: list[Lesson], size: int) -> list["_Batch"]:
    """The lessons are used up, to save memory."""
    batches = []
    while lessons:
        batches.append(_Batch(lessons[-size:]))
        del lessons[-size:]
    return batches


def _worthiest(matrix: Numbers, squares: Numbers, most: int, least: float, spare: int = 1) -> Numbers:
    """Where the weights are that are both large and often tried. A small one may be all that a word has."""
    large = int(np.count_nonzero(np.abs(matrix) > least))
    worth = squares**0.25  # the tables are large, so they are changed in place
    np.abs(np.multiply(worth, matrix, out=worth), out=worth)
    tried = worth[worth > 0]
    dropped = len(tried) - spare * min(most, large)
    return np.asarray(worth > (np.partition(tried, dropped - 1)[dropped - 1] if dropped > 0 else 0))


class _Batch:
    """Lessons joined into one, with the rows of all their senses before those of all their pairs."""

    def __init__(self, lessons: list[Lesson]) -> None:
        layouts = [lesson.layout for lesson in lessons]
        senses = np.cumsum([0, *(len(layout.places) for layout in layouts)])
        places = np.cumsum([0, *(layout.ends.max(initial=layout.places[-1] + 1) for layout in layouts)])
        rows = np.cumsum([0, *(len(layout.allowed) for layout in layouts)])
        is_pair = np.concatenate([np.arange(len(each.allowed)) >= len(each.places) for each in layouts])
        order = np.argsort(is_pair, kind="stable")
        moved = (
            layout.moved(place, sense, row - sense)
            for layout, sense, place, row in zip(layouts, senses, places, rows, strict=False)
        )
        joined = Layout(*map(np.concatenate, zip(*moved, strict=True)))
        self.layout = joined._replace(allowed=joined.allowed[order])
        self.borrowing = self.layout.borrowing()
        right = np.concatenate(
            [np.add(lesson.right, (row, 0)) for lesson, row in zip(lessons, rows, strict=False)]
        )
        self.right = np.argsort(order)[right[:, 0]], right[:, 1]

        self.cues, columns = np.unique(
            np.concatenate([lesson.cues for lesson in lessons]), return_inverse=True
        )
        starts = np.cumsum(np.concatenate([[0], *(lesson.sizes for lesson in lessons)]), dtype=np.int32)
        shape = (len(order), len(self.cues))
        present = csr_array((np.ones(len(columns), bool), columns.astype(np.int32), starts), shape=shape)[
            order
        ]
        # In as few bytes as will do, since all the batches together are most of a learner's memory.
        self.columns, self.starts = present.indices.astype(np.min_scalar_type(len(self.cues))), present.indptr

    def keep(self, wanted: Numbers) -> None:
        """Forget the cues that have lost all their weights, which makes each later pass quicker."""
        is_kept = wanted[self.columns]
        self.starts = np.append(0, is_kept.cumsum())[self.starts].astype(np.int32)
        self.columns = (wanted.cumsum() - 1).astype(self.columns.dtype)[self.columns[is_kept]]
        self.cues = self.cues[wanted]

    def gradient(
        self, weights: Numbers, linker: Linker, dropout: float, random: np.random.Generator
    ) -> Numbers:
        """Of the surprise at the right choices, for each of this batch's cues and each outcome."""
        sums, shape = linker.weights.sums, (len(self.starts) - 1, len(self.cues))
        noticed = (random.random(len(self.columns), np.float32) >= dropout) / np.float32(1 - dropout)
        cues = csr_array((noticed, self.columns.astype(np.int32), self.starts), shape=shape)
        scores = self.borrowing @ (cues @ weights @ sums)
        errors = np.zeros_like(scores)
        errors[self.right] = -1
        senses = len(self.layout.places)
        if not linker.finder.is_flat:  # exact chances need no margin, and it would make them too sure
            scores[senses:, FIRST_ARC:] += tuning.MARGIN * (1 + 2 * errors[senses:, FIRST_ARC:])
        graph = linker.factor_graph(self.layout)
        meant, taken = graph.beliefs(scores)
        errors[:senses, MEANT_COLUMN] += meant
        errors[graph.rows, graph.columns] += taken
        return np.asarray(cues.T @ (self.borrowing.T @ errors @ sums.T))
