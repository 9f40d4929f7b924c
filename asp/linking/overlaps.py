"""Rivalry between senses that overlap, of which no two can be meant: the forward-backward algorithm.

Its recursion is a banded triangular system, so one call solves a whole batch of utterances.
"""

import numpy as np
from scipy.linalg.blas import dtbsv

from asp.linking.ties import Indices, Numbers


class Overlaps:
    def __init__(self, starts: Indices, ends: Indices) -> None:
        self._starts, self._ends, self._lengths = starts, ends, ends - starts
        self._size, self._band = int(ends.max()), int(self._lengths.max())
        self._covering = np.arange(len(starts)).repeat(self._lengths)
        first = (np.cumsum(self._lengths) - self._lengths)[self._covering]
        self._covered = starts[self._covering] + np.arange(len(self._covering)) - first
        # Where no sense passes over a gap, the two sides are independent. Each such run gets its own nodes.
        opens = np.ones(self._size, bool)
        opens[self._covered[self._covered > starts[self._covering]]] = False
        self._nodes = np.arange(self._size) + np.cumsum(opens) - 1  # before each place
        count = self._nodes[-1] + 2
        self._firsts, self._lasts = np.zeros((2, count))
        self._firsts[self._nodes[opens]] = 1
        self._lasts[self._nodes[np.roll(opens, -1)] + 1] = 1
        self._run_start = self._nodes[opens][np.cumsum(opens) - 1][starts]
        self._cells = self._nodes[starts] * (self._band + 1) + self._lengths

    def rivals(self, worth: Numbers) -> Numbers:
        """For each sense, the worth of all the ways to do without it, over that of the ways around it."""
        # Each place is scaled by the most that it can be worth, so that no product overflows.
        scale = np.zeros(self._size)
        np.maximum.at(scale, self._covered, (np.log(worth) / self._lengths)[self._covering])
        sums = np.concatenate([[0], np.cumsum(scale)])
        shrink = np.exp(np.maximum(sums[self._starts] - sums[self._ends], -600))
        steps = np.bincount(self._cells, worth * shrink, len(self._firsts) * (self._band + 1))
        steps = steps.reshape(-1, self._band + 1)
        steps[self._nodes, 1] += np.exp(-scale)
        band = -steps.T
        forward = dtbsv(self._band, band, self._firsts, lower=1, diag=1)
        backward = dtbsv(self._band, band, self._lasts, lower=1, diag=1, trans=1)
        before = self._nodes[self._starts]
        around = np.maximum(forward[before] * backward[before + self._lengths] * shrink, 1e-300)
        return np.asarray(np.clip(backward[self._run_start] / around - worth, 1, 1e250))
