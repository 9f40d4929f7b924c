"""Reward and penalty for cues: each gains weight for what was meant, and loses it for what was expected."""

from collections.abc import Iterator
from itertools import chain, filterfalse
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from asp.linking.lattice import FIRST_TIE, MEANT_COLUMN, Layout
from asp.linking.options import Linker
from asp.linking.ties import PER_NAT, Indices, Numbers


class _Pace(NamedTuple):
    rate: float  # AdaGrad's step
    caution: float  # the squared gradient that it starts from, or less among few lessons
    least_weight: float  # in tenths of a bit. No more weights are kept than there are of this size.
    most_dropout: float
    batches: int  # each of these is the least that there should be
    passes: int
    steps: int
    most_lessons: int = 10**9  # in all the passes, past which none is added for the sake of steps


_STEADY = _Pace(0.1, 0.1, 2, 1, 100, 5, 1200)
# For open roles. A name has many rare cues, so each gets a small weight, or it would be learned by heart.
# Dropout counts against a choice with many cues, and much of it would leave long names out.
_GENTLE = _Pace(0.15, 30, 0.5, 0.3, 32, 3, 300, 7000)
_BATCH, _MOST_PASSES, _LESSONS_PER_CAUTION = 32, 15, 16
_DRAFT = 4  # times as many weights as will be kept, since they have not yet made up for the rest
_SPARE = (8, 4, 2)  # ... and after each of the first passes over many pairs
_LOYALTY = 30  # a strong weight that was learned earlier is slow to change
# Cues are hidden at random, so that each learns to do without the others: by pairs heard, this share of them.
_DROPOUT = {600: 0.55, 3000: 0.4, 12_000: 0.2}
_MARGIN = 1.0  # nats by which the right link should win
_MANY = 7000  # links, as in 3,000 sentences to a child or 500 of a newspaper
_MOST_UNBATCHED = 5000  # lessons


class Lesson(NamedTuple):
    """One utterance, with the choices that its scene showed to be right."""

    layout: Layout
    cues: Indices  # of all rows in a run
    sizes: Indices  # of each row
    right: Indices  # rows and columns of scores


class Weigher:
    def __init__(self, linker: Linker, strength: float, links: int, random: Random) -> None:
        """The linker's weights are those that were learned, times `strength`."""
        self.linker, self._random = linker, random
        self._pace = _GENTLE if linker.sketcher.repertoire.grammar.open_roles else _STEADY
        self.known = linker.weights.matrix / strength
        self._has_many = links > _MANY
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
            self._batches += _in_batches(self.lessons, _BATCH)

    def weigh(self, earlier: int, most: int, strength: float) -> Iterator[dict[str, dict[str, int]]]:
        """The weights by outcome and cue, starting from the linker's, which came from `earlier` pairs:
        first a draft, without the lessons that are held back, and then the finished ones.

        The `most` that matter most are kept, and multiplied by `strength`.
        """
        weights, lessons, random, pace = self.linker.weights, self.lessons, self._random, self._pace
        count = len(lessons) + _BATCH * len(self._batches)
        matrix = np.zeros((len(self.numbers), len(weights.outcomes)), np.float32)
        matrix[: len(self.known)] = self.known
        # A few new pairs must not outweigh the many that are no longer there to be heard again.
        self._rate = pace.rate * (count / max(earlier + count, 1)) ** 0.5
        self._caution = min(pace.caution, (count + 2) / _LESSONS_PER_CAUTION)
        dropout = float(np.interp(earlier + count, list(_DROPOUT), list(_DROPOUT.values())))
        self._dropout, least = min(dropout, pace.most_dropout), pace.least_weight / (PER_NAT * strength)
        random.shuffle(lessons)
        size = max(min(_BATCH, count // pace.batches), 1)
        affordable = min(pace.most_lessons // max(count, 1), _MOST_PASSES)
        batches = self._batches + _in_batches(lessons, size)
        passes = min(pace.steps // max(len(batches), 1), affordable)
        passes = max(pace.passes, 0 if earlier or self._has_many else passes)
        generator = np.random.default_rng(random.getrandbits(32))

        # Most weights come out near zero. Those are dropped, and the rest learn to make up for them.
        # Among many pairs that is done by halves and early, before the rare cues have learned them by heart.
        is_gradual = self._has_many
        squares = self._fit(matrix, batches, 1 if is_gradual else passes, generator)
        for spare in _SPARE if is_gradual else ():
            matrix *= (kept := _worthiest(matrix, squares, most, least, spare))
            self._fit(matrix, batches, 1, generator, kept, squares)
        yield self._table(matrix * _worthiest(matrix, squares, _DRAFT * most, least), strength)
        if late := _in_batches(self.held_back, size):  # what only they show must have its chance to be kept
            squares += 0 if is_gradual else self._fit(matrix, late, 2, generator)
            batches += late
        matrix *= (kept := _worthiest(matrix, squares, most, least))
        self._fit(matrix, batches, passes, generator, kept, squares if is_gradual else None)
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
            squares = np.full_like(matrix, self._caution)
            squares[: len(self.known)] += _LOYALTY * self.known**2
        if kept is not None:
            has_weight = np.asarray(kept.any(axis=1))
            for batch in batches:
                batch.keep(has_weight[batch.cues])
        for finished in range(passes):
            for number in random.permutation(len(batches)):
                rows = batches[number].cues
                slope = batches[number].slope(matrix[rows], self.linker, self._dropout, random)
                if kept is not None:
                    slope *= kept[rows]
                squares[rows] = grown = squares[rows] + slope**2
                matrix[rows] -= self._rate * slope / np.sqrt(grown)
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

    def slope(self, weights: Numbers, linker: Linker, dropout: float, random: np.random.Generator) -> Numbers:
        """Of the surprise at the right choices, for each of this batch's cues and each outcome."""
        sums, shape = linker.weights.sums, (len(self.starts) - 1, len(self.cues))
        noticed = (random.random(len(self.columns), np.float32) >= dropout) / np.float32(1 - dropout)
        cues = csr_array((noticed, self.columns.astype(np.int32), self.starts), shape=shape)
        scores = self.borrowing @ (cues @ weights @ sums)
        errors = np.zeros_like(scores)
        errors[self.right] = -1
        senses = len(self.layout.places)
        scores[senses:, FIRST_TIE:] += _MARGIN * (1 + 2 * errors[senses:, FIRST_TIE:])
        lattice = linker.lattice(self.layout)
        meant, taken = lattice.beliefs(scores)
        errors[:senses, MEANT_COLUMN] += meant
        errors[lattice.rows, lattice.columns] += taken
        return np.asarray(cues.T @ (self.borrowing.T @ errors @ sums.T))
