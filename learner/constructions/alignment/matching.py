"""Matching words with things in many situations at once, as array operations."""

from collections import defaultdict
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from asp.linking.arcs import Numbers

REACH = 6  # distances past this count as one


class Situation(NamedTuple):
    forms: list[str]
    things: list[str]  # concepts and constants
    relations: list[tuple[int, str, int]]


class Group:
    """Situations whose utterances have one length. Tables have a row for each thing, and a column a word."""

    def __init__(self, situations: list[Situation], forms: dict[str, int], things: dict[str, int]) -> None:
        self.length = len(situations[0].forms)
        sizes = [len(each.things) for each in situations]
        self.firsts = np.cumsum([0, *sizes[:-1]])
        self.situation = np.arange(len(situations)).repeat(sizes)
        self.forms = np.array([[forms[form] for form in each.forms] for each in situations])
        self.things = np.array([things[thing] for each in situations for thing in each.things])
        ends: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for first, each in zip(self.firsts.tolist(), situations, strict=True):
            for holder, role, filler in each.relations:
                ends[role].append((first + holder, first + filler))
        # Holders and fillers, with those of each role in a run.
        self.edges = np.array([each for some in ends.values() for each in some], int).reshape(-1, 2).T
        bounds = pairwise(accumulate(map(len, ends.values()), initial=0))
        self.runs = {role: slice(*each) for role, each in zip(ends, bounds, strict=True)}
        graph = coo_array((np.ones(self.edges.shape[1]), tuple(self.edges)), shape=(sum(sizes), sum(sizes)))
        self.part = connected_components(graph, directed=False)[1]
        situation_of_part = self.situation[np.unique(self.part, return_index=True)[1]]
        self.is_only_part = np.bincount(situation_of_part)[situation_of_part] == 1
        self.keys = self.things[:, None] * len(forms) + self.forms[self.situation]
        self.senses = self.keys  # renumbered once all keys are known
        self.chances: Numbers = np.zeros(self.keys.shape)
        self.spoken_of: Numbers = np.zeros(len(self.things))
        self.free: Numbers = np.ones(self.keys.shape)  # how little the other things want each word
        positions = np.arange(self.length)
        self.offsets = (positions - positions[:, None]).clip(-REACH, REACH) + REACH
        self.apart = 1 - np.eye(self.length)

    def by_word(self, table: Numbers) -> Numbers:
        """For each cell, the sum over all the things of its situation."""
        return np.add.reduceat(table, self.firsts)[self.situation]

    def nearness(self, distances: dict[str, Numbers]) -> Numbers:
        """How well each place suits a thing, given where its relatives probably are."""
        theirs = self.chances[self.edges[::-1]]
        near = np.empty_like(theirs)
        by_role = np.reshape([distances[role] for role in self.runs], (-1, 2 * REACH + 1))
        suits = by_role[:, self.offsets] * self.apart
        for run, both in zip(self.runs.values(), np.stack([suits.swapaxes(1, 2), suits], 1), strict=True):
            np.matmul(theirs[:, run], both, out=near[:, run])
        logs = np.log(near + 1.01 - theirs.sum(axis=2, keepdims=True))
        cells = self.edges[..., None] * self.length + np.arange(self.length)
        evidence = np.bincount(cells.ravel(), logs.ravel(), self.chances.size).reshape(self.chances.shape)
        return np.asarray(np.exp(evidence.clip(-50, 50)))

    def match(self, fit: Numbers, silence: Numbers, mentioned: float) -> None:
        """Share the words out among the things, one each at most, by belief propagation."""
        for _ in range(3):
            offers = fit * self.free
            evidence = silence + offers.sum(axis=1)
            odds = np.bincount(self.part, np.log(evidence)) + np.log(mentioned / (1 - mentioned))
            against = np.exp(-np.where(self.is_only_part, 40, odds.clip(-40, 40)))[self.part]
            wordless = (silence + evidence * against)[:, None]
            claims = fit / np.maximum(wordless + offers.sum(axis=1, keepdims=True) - offers, 1e-12)
            self.free = 1 / np.maximum(1 + self.by_word(claims) - claims, 1)
        offers = fit * self.free
        self.chances = offers / (wordless + offers.sum(axis=1, keepdims=True))
        self.spoken_of = 1 / (1 + against)
