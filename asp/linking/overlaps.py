"""Senses that overlap, of which no two can be meant: the forward-backward algorithm of a semi-Markov model.

Its recursion is a banded triangular system, so one call solves a whole batch of utterances.
"""

import numpy as np
from scipy.linalg.blas import dtbsv

from asp.linking.arcs import Indices, Numbers


class Overlaps:
    def __init__(self, starts: Indices, ends: Indices) -> None:
        self._starts, self._ends, self._lengths = starts, ends, ends - starts
        self._size, self._band = int(ends.max(initial=1)), int(self._lengths.max(initial=1))
        self._covering = np.arange(len(starts)).repeat(self._lengths)
        first = (np.cumsum(self._lengths) - self._lengths)[self._covering]
        self._covered = starts[self._covering] + np.arange(len(self._covering)) - first
        # Where no sense passes over a gap, the two sides are independent. Each such run gets its own nodes.
        self._opens = opens = np.ones(self._size, bool)
        opens[self._covered[self._covered > starts[self._covering]]] = False
        self._nodes = np.arange(self._size) + np.cumsum(opens) - 1  # before each place
        self._firsts, self._lasts = np.zeros((2, self._nodes[-1] + 2))
        self._firsts[self._nodes[opens]] = 1
        self._lasts[self._nodes[np.roll(opens, -1)] + 1] = 1
        self._run_start = self._nodes[opens][np.cumsum(opens) - 1][starts]

    def rivals(self, worth: Numbers) -> Numbers:
        """For each sense, the worth of all the ways to do without it, over that of the ways around it."""
        return np.asarray(np.clip(self.weigh(worth)[0] - worth, 1, 1e250))

    def weigh(self, worth: Numbers) -> tuple[Numbers, Numbers]:
        """Each sense's worth over its chance, and each place's share of the log of the worth of all ways."""
        # Each place is scaled by the most that it can be worth, so that no product overflows.
        scale = np.zeros(self._size)
        np.maximum.at(scale, self._covered, (np.log(worth + 1e-300) / self._lengths)[self._covering])
        sums = np.concatenate([[0], np.cumsum(scale)])
        shrink = np.exp(np.maximum(sums[self._starts] - sums[self._ends], -600))
        before, width = self._nodes[self._starts], self._band + 1
        band = -np.bincount(before * width + self._lengths, worth * shrink, len(self._firsts) * width)
        band = band.reshape(-1, width).T.astype(float, copy=False)
        band[1, self._nodes] -= np.exp(-scale)
        forward = dtbsv(self._band, band, self._firsts, lower=1, diag=1)
        backward = np.maximum(dtbsv(self._band, band, self._lasts, lower=1, diag=1, trans=1), 1e-300)
        around = np.maximum(forward[before] * backward[before + self._lengths] * shrink, 1e-300)
        return backward[self._run_start] / around, scale + self._opens * np.log(backward[self._nodes])
