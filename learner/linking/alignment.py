"""Which word names which thing, worked out across all the situations at once.

The model: each connected part of a scene is spoken of or not. Each thing in a part that is spoken of gets one
word, or none, and all other words are idle. Words whose things are related tend to stand at the usual distance.
Each utterance is judged by the counts from all the others, so that a coincidence cannot confirm itself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from asp.linking.ties import Indices, Numbers
from grammar.spelling import change_of_ending

_FIRST_PASSES, _PASSES = 20, 15
_WITHOUT_DISTANCE, _WITHOUT_SILENCE = 3, 5  # early passes, before either could be estimated
_REACH = 6  # distances past this count as one
_IDLE_PRIOR, _SILENT_PRIOR = 0.3, 0.1
_LEAST_SHARE = 0.2  # of a form's occurrences, for a sense that its spelling does not suggest
_USUALLY, _SURELY = 0.65, 0.8


class Situation(NamedTuple):
    forms: list[str]
    things: list[str]  # concepts, and constants with a quote in front
    relations: list[tuple[int, str, int]]


class Alignment(NamedTuple):
    places: dict[int, int]  # of the word for each thing that has one
    spoken_of: set[int]
    often_unsaid: set[int]


@dataclass
class Experience:
    """What a grammar knows already."""

    senses: Counter[tuple[str, str]] = field(default_factory=Counter)  # by form and thing
    idle: Counter[str] = field(default_factory=Counter)
    silent: Counter[str] = field(default_factory=Counter)


class _Group:
    """The situations whose utterances have one length. Tables have a row for each thing and a column for each word."""

    def __init__(self, situations: list[Situation], aligner: "Aligner") -> None:
        self.length = len(situations[0].forms)
        sizes = [len(each.things) for each in situations]
        self.firsts = np.cumsum([0, *sizes[:-1]])
        self.situation = np.arange(len(situations)).repeat(sizes)
        self.forms = np.array([[aligner.forms[form] for form in each.forms] for each in situations])
        self.things = np.array([aligner.things[thing] for each in situations for thing in each.things])
        ends: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for first, each in zip(self.firsts.tolist(), situations, strict=True):
            for holder, role, filler in each.relations:
                ends[role].append((first + holder, first + filler))
        self.relations = {role: np.array(pairs).T for role, pairs in ends.items()}
        edges = np.concatenate([np.zeros((2, 0), int), *self.relations.values()], axis=1)
        graph = coo_array((np.ones(edges.shape[1]), tuple(edges)), shape=(sum(sizes), sum(sizes)))
        self.part = connected_components(graph, directed=False)[1]
        situation_of_part = self.situation[np.unique(self.part, return_index=True)[1]]
        self.is_only_part = np.bincount(situation_of_part)[situation_of_part] == 1
        self.keys = self.things[:, None] * len(aligner.forms) + self.forms[self.situation]
        self.senses = self.keys  # renumbered once all keys are known
        self.chances: Numbers = np.zeros(self.keys.shape)
        self.spoken_of: Numbers = np.zeros(len(self.things))
        self.free: Numbers = np.ones(self.keys.shape)  # how little the other things want each word
        positions = np.arange(self.length)
        self.offsets = (positions - positions[:, None]).clip(-_REACH, _REACH) + _REACH
        self.apart = 1 - np.eye(self.length)

    def by_word(self, table: Numbers) -> Numbers:
        """For each cell, the sum over all the things of its situation."""
        return np.add.reduceat(table, self.firsts)[self.situation]

    def nearness(self, distances: dict[str, Numbers]) -> Numbers:
        """How well each place suits a thing, given where its relatives probably are."""
        evidence = np.zeros(self.chances.shape)
        for role, (holders, fillers) in self.relations.items():
            suits = distances[role][self.offsets] * self.apart
            for own, others, table in ((holders, fillers, suits.T), (fillers, holders, suits)):
                theirs = self.chances[others]
                np.add.at(evidence, own, np.log(theirs @ table + 1.01 - theirs.sum(axis=1, keepdims=True)))
        return np.exp(evidence.clip(-50, 50))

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


class Aligner:
    def __init__(self, situations: Sequence[Situation], known: Experience) -> None:
        self.situations = situations
        self.forms = _numbered(form for each in situations for form in each.forms)
        self.things = _numbered(thing for each in situations for thing in each.things)
        self.members: dict[int, list[int]] = defaultdict(list)
        for number, situation in enumerate(situations):
            self.members[len(situation.forms)].append(number)
        self.groups = [_Group([situations[each] for each in some], self) for some in self.members.values()]
        keys = np.unique(np.concatenate([group.keys.ravel() for group in self.groups]))
        for group in self.groups:
            group.senses = np.searchsorted(keys, group.keys)

        # A sense is a form and a thing that have met. These tables have one item for each.
        self.thing_of, self.form_of = np.divmod(keys, len(self.forms))
        forms, things = list(self.forms), list(self.things)
        senses = [(forms[form], things[thing]) for form, thing in zip(self.form_of, self.thing_of, strict=True)]
        self.alike = np.array([is_spelt_like(*sense) for sense in senses], float)
        self.known = np.array([known.senses[sense] for sense in senses], float)
        heard, named = Counter(known.idle), Counter[str]()
        for (form, thing), count in known.senses.items():
            heard[form] += count
            named[thing] += count
        self.heard_now = self._tally([(group.forms, None) for group in self.groups], len(forms))
        self.heard = self.heard_now + [heard[form] for form in forms]
        self.seen = self._tally([(group.things, None) for group in self.groups], len(things))
        self.known_idle = np.array([known.idle[form] for form in forms], float)
        self.idle_elsewhere = known.idle.total() - self.known_idle.sum()
        self.vocabulary = len(heard.keys() | self.forms.keys())
        self.known_named = np.array([named[thing] for thing in things], float)
        self.known_silent = np.array([known.silent[thing] for thing in things], float)
        self.distances = {role: np.ones(2 * _REACH + 1) for group in self.groups for role in group.relations}

    def align(self) -> list[Alignment]:
        counts, spoken_of, mentioned = self._first_counts(), self.seen, 0.7
        association = self._association()
        for finished in range(_PASSES):
            named = np.bincount(self.thing_of, counts, len(self.things))
            silent = np.maximum(spoken_of - named, 0) + self.known_silent
            idle = np.maximum(self.heard_now - np.bincount(self.form_of, counts, len(self.forms)), 0)
            totals = _Totals(counts + self.known, idle + self.known_idle, silent, spoken_of + self.known_named + self.known_silent)
            for group in self.groups:
                fit, silence = self._fit(group, totals, finished > 0)
                fit *= association[group.senses]
                if finished < _WITHOUT_SILENCE:
                    silence = np.minimum(silence, 0.05)
                for _ in range(2):
                    nearness = group.nearness(self.distances) if finished >= _WITHOUT_DISTANCE else 1
                    group.match(fit * nearness, silence, mentioned)
            counts = self._tally([(group.senses, group.chances) for group in self.groups], len(counts))
            spoken_of = self._tally([(group.things, group.spoken_of) for group in self.groups], len(self.things))
            doubtful = np.concatenate([group.spoken_of[~group.is_only_part[group.part]] for group in self.groups])
            mentioned = (doubtful.sum() + 1) / (len(doubtful) + 2)
            self._measure_distances()
        return self._decide(counts, spoken_of)

    def suits(self, role: str, offset: int) -> float:
        """How usual it is for a role's filler to stand so far after its holder."""
        return float(self.distances[role][max(-_REACH, min(offset, _REACH)) + _REACH])

    def _first_counts(self) -> Numbers:
        """A start without local optima (IBM model 1): a thing may give rise to any number of words."""
        met = self._tally([(group.senses, None) for group in self.groups], len(self.alike))
        counts, idle = met / 8, self.heard_now / 2
        for _ in range(_FIRST_PASSES):
            rates = (counts + self.known + self.alike) / (self.seen + self.known_named + 1)[self.thing_of]
            idle_rates = (idle + self.known_idle + 0.01) / (self.heard.sum() + self.idle_elsewhere)
            shares, idle_shares = [], []
            for group in self.groups:
                own, rest = rates[group.senses], idle_rates[group.forms] * group.length
                whole = np.add.reduceat(own, group.firsts) + rest
                shares.append((group.senses, own / whole[group.situation]))
                idle_shares.append((group.forms, rest / whole))
            counts, idle = self._tally(shares, len(counts)), self._tally(idle_shares, len(idle))
        words_each = np.bincount(self.thing_of, counts, len(self.things)) / self.seen
        return np.asarray(counts / np.maximum(words_each, 1)[self.thing_of])

    def _association(self) -> Numbers:
        """Near 0 for a form that is no commoner with a thing than elsewhere, which therefore tells nothing of it."""
        met = self._tally([(group.senses, None) for group in self.groups], len(self.alike))
        words = sum(np.bincount(group.things, minlength=len(self.things)) * group.length for group in self.groups)
        usual = (self.heard / (self.heard.sum() + self.idle_elsewhere + _IDLE_PRIOR * 100))[self.form_of]
        lift = met / np.asarray(words)[self.thing_of] / usual
        return np.asarray(np.where(self.alike + self.known > 0, 1, (1 - 1.05 / lift).clip(1e-3, 1) ** 0.5))

    def _fit(self, group: _Group, totals: "_Totals", has_counted: bool) -> tuple[Numbers, Numbers]:
        """How much likelier each word is for each thing than if it were idle, and the chance of silence."""
        own, forms, alike = group.chances, group.forms[group.situation], self.alike[group.senses]
        together = np.maximum(totals.senses[group.senses] - own, 0)
        spoken_of = np.maximum(totals.spoken_of[group.things] - group.spoken_of, 0) + 1 + _SILENT_PRIOR
        silent = np.maximum(totals.silent[group.things] - group.spoken_of + own.sum(axis=1), 0) + _SILENT_PRIOR
        idle = np.maximum(totals.idle[forms] - (1 - group.by_word(own)) * has_counted, 0) + _IDLE_PRIOR
        idle /= totals.idle.sum() + self.idle_elsewhere + _IDLE_PRIOR * self.vocabulary
        fit = (together + 1 / self.vocabulary + alike) / spoken_of[:, None] / idle / max(group.length / 2, 1)
        # A form should also predict its thing, or common forms would take up every wordless one.
        fit *= ((together + 0.5 + alike) / (self.heard[forms] - 0.5 + alike)) ** 0.5
        return fit, silent / spoken_of

    def _measure_distances(self) -> None:
        for role in self.distances:
            found, by_chance = np.full((2, 2 * _REACH + 1), 3.0)
            for group in (group for group in self.groups if role in group.relations and group.length > 1):
                holders, fillers = group.chances[group.relations[role]]
                joint, offsets = holders.T @ fillers * group.apart, group.offsets.ravel()
                found += np.bincount(offsets, joint.ravel(), len(found))
                by_chance += np.bincount(offsets, group.apart.ravel(), len(found)) * joint.sum() / group.apart.sum()
            self.distances[role] = found / by_chance

    def _decide(self, counts: Numbers, spoken_of: Numbers) -> list[Alignment]:
        heard = self.heard_now[self.form_of]
        share = counts / np.maximum(counts + heard - np.bincount(self.form_of, counts)[self.form_of], 1e-9)
        is_said = np.bincount(self.thing_of, counts * (share > 2 * _LEAST_SHARE)) > _USUALLY * spoken_of
        # A thing that often goes unsaid is best left to constructions, unless a form is a sure sign of it.
        is_sure = (counts > _SURELY * heard) & (counts > 1.5)
        is_sense = (share >= _LEAST_SHARE) & (is_sure | is_said[self.thing_of]) | (self.alike + self.known > 0)
        alignments = {}
        for numbers, group in zip(self.members.values(), self.groups, strict=True):
            chances = group.chances * is_sense[group.senses]
            is_spoken_of = group.spoken_of > 0.5
            chances *= (is_spoken_of & (2 * chances.sum(axis=1) > group.spoken_of))[:, None] & (chances > 0.05)
            for number, first in zip(numbers, group.firsts, strict=True):
                rows = slice(first, first + len(self.situations[number].things))
                table, places = chances[rows], dict[int, int]()
                cells = zip(*(each.tolist() for each in np.nonzero(table)), strict=True)
                for thing, place in sorted(cells, key=lambda cell: -table[cell]):
                    if thing not in places and place not in places.values():
                        places[thing] = place
                flags = (is_spoken_of[rows], ~is_said[group.things[rows]])
                alignments[number] = Alignment(places, *(set(np.flatnonzero(each).tolist()) for each in flags))
        return [alignments[number] for number in range(len(self.situations))]

    @staticmethod
    def _tally(tables: Sequence[tuple[Indices, Numbers | None]], size: int) -> Numbers:
        sums = (np.bincount(keys.ravel(), None if weights is None else weights.ravel(), size) for keys, weights in tables)
        return sum(sums, np.zeros(size))


class _Totals(NamedTuple):
    senses: Numbers
    idle: Numbers  # by form
    silent: Numbers  # by thing
    spoken_of: Numbers


def is_spelt_like(form: str, thing: str) -> bool:
    plain = thing.lstrip("'").strip('"').replace("_", " ").replace("-", " ")
    return change_of_ending(form.replace("_", " ").replace("-", " "), plain or thing) is not None


def _numbered(items: Iterable[str]) -> dict[str, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}
