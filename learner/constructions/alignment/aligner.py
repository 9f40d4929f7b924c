"""Which word names which thing, worked out across all the situations at once.

The model: each connected part of a scene is spoken of or not. Each thing in a part that is spoken of gets
one word, or none, and all other words are idle. Words for related things tend to stand at the usual distance.
Each utterance is judged by the counts from all the others, so that a coincidence cannot confirm itself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from asp.linking.arcs import Indices, Numbers
from asp.linking.bonds import CONSTANT
from grammar.text.inflections import change_of_ending, inflection_of
from grammar.text.tokeniser import bare, fold
from learner.constructions import tuning
from learner.constructions.alignment.matching import REACH, Group, Situation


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


class Aligner:
    def __init__(self, situations: Sequence[Situation], known: Experience) -> None:
        self.situations = situations
        self.forms = _numbered(form for each in situations for form in each.forms)
        self.things = _numbered(thing for each in situations for thing in each.things)
        self.members: dict[int, list[int]] = defaultdict(list)
        for number, situation in enumerate(situations):
            self.members[len(situation.forms)].append(number)
        self.groups = [
            Group([situations[each] for each in some], self.forms, self.things)
            for some in self.members.values()
        ]
        keys = np.unique(np.concatenate([group.keys.ravel() for group in self.groups]))
        for group in self.groups:
            group.senses = np.searchsorted(keys, group.keys)

        # A sense is a form and a thing that have met. These tables have one item for each.
        self.thing_of, self.form_of = np.divmod(keys, len(self.forms))
        forms, things = list(self.forms), list(self.things)
        senses = [
            (forms[form], things[thing]) for form, thing in zip(self.form_of, self.thing_of, strict=True)
        ]
        self.alike = np.array([is_spelt_like(*sense) for sense in senses], float)
        self.hint = np.maximum(self.alike, [tuning.RESEMBLANCE * _resembles(*sense) for sense in senses])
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
        self.distances: dict[str, Numbers] = {
            role: np.ones(2 * REACH + 1) for group in self.groups for role in group.runs
        }

    def align(self) -> list[Alignment]:
        counts, spoken_of, mentioned = self._first_counts(), self.seen, 0.7
        association = self._association()
        for finished in range(tuning.ALIGNMENT_PASSES):
            named = np.bincount(self.thing_of, counts, len(self.things))
            silent = np.maximum(spoken_of - named, 0) + self.known_silent
            idle = np.maximum(self.heard_now - np.bincount(self.form_of, counts, len(self.forms)), 0)
            totals = _Totals(
                counts + self.known,
                idle + self.known_idle,
                silent,
                spoken_of + self.known_named + self.known_silent,
            )
            for group in self.groups:
                fit, silence = self._fit(group, totals, finished > 0)
                fit *= association[group.senses]
                if finished < tuning.WITHOUT_SILENCE:
                    silence = np.minimum(silence, 0.05)
                for _ in range(2):
                    nearness = group.nearness(self.distances) if finished >= tuning.WITHOUT_DISTANCE else 1
                    group.match(fit * nearness, silence, mentioned)
            counts = self._tally([(group.senses, group.chances) for group in self.groups], len(counts))
            spoken_of = self._tally(
                [(group.things, group.spoken_of) for group in self.groups], len(self.things)
            )
            doubtful = np.concatenate(
                [group.spoken_of[~group.is_only_part[group.part]] for group in self.groups]
            )
            mentioned = (doubtful.sum() + 1) / (len(doubtful) + 2)
            self._measure_distances()
        return self._decide(counts, spoken_of)

    def suits(self, role: str, offset: int) -> float:
        """How usual it is for a role's filler to stand so far after its holder."""
        return float(self.distances[role][max(-REACH, min(offset, REACH)) + REACH])

    def _first_counts(self) -> Numbers:
        """A start without local optima (IBM model 1): a thing may give rise to any number of words."""
        met = self._tally([(group.senses, None) for group in self.groups], len(self.alike))
        counts, idle = met / 8, self.heard_now / 2
        for _ in range(tuning.MODEL_1_PASSES):
            rates = (counts + self.known + self.hint) / (self.seen + self.known_named + 1)[self.thing_of]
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
        """Near 0 for a form that is no commoner with a thing than elsewhere, and so tells nothing of it."""
        met = self._tally([(group.senses, None) for group in self.groups], len(self.alike))
        words = sum(
            np.bincount(group.things, minlength=len(self.things)) * group.length for group in self.groups
        )
        usual = (self.heard / (self.heard.sum() + self.idle_elsewhere + tuning.IDLE_PRIOR * 100))[
            self.form_of
        ]
        lift = met / np.asarray(words)[self.thing_of] / usual
        association = (1 - 1.05 / lift).clip(1e-3, 1) ** 0.5
        association[self._markers(met)] *= tuning.MARKER_AS_NAME
        return np.asarray(np.where(self.alike + self.known > 0, 1, association))

    def _markers(self, met: Numbers) -> Numbers:
        """Whether the form comes with the thing just when that has some role, as "from" does with `bring`."""
        found = np.zeros(len(met), bool)
        for role in self.distances:
            rows = [(group, group.edges[0, group.runs[role]]) for group in self.groups if role in group.runs]
            senses = np.concatenate([group.senses[own].ravel() for group, own in rows])
            had = self._tally([(group.things[own], None) for group, own in rows], len(self.seen))
            is_optional = had < tuning.SURE_SIGN * self.seen
            either = np.maximum(met, had[self.thing_of])
            found |= is_optional[self.thing_of] & (np.bincount(senses, None, len(met)) > 0.9 * either)
        return found

    def _fit(self, group: Group, totals: "_Totals", has_counted: bool) -> tuple[Numbers, Numbers]:
        """How much likelier each word is for each thing than if it were idle, and the chance of silence."""
        own, forms, alike = group.chances, group.forms[group.situation], self.hint[group.senses]
        together = np.maximum(totals.senses[group.senses] - own, 0)
        spoken_of = np.maximum(totals.spoken_of[group.things] - group.spoken_of, 0) + 1 + tuning.SILENT_PRIOR
        silent = (
            np.maximum(totals.silent[group.things] - group.spoken_of + own.sum(axis=1), 0)
            + tuning.SILENT_PRIOR
        )
        idle = np.maximum(totals.idle[forms] - (1 - group.by_word(own)) * has_counted, 0) + tuning.IDLE_PRIOR
        idle /= totals.idle.sum() + self.idle_elsewhere + tuning.IDLE_PRIOR * self.vocabulary
        fit = (together + 1 / self.vocabulary + alike) / spoken_of[:, None] / idle / max(group.length / 2, 1)
        # A form should also predict its thing, or common forms would take up every wordless one.
        fit *= ((together + 0.5 + alike) / (self.heard[forms] - 0.5 + alike)) ** 0.5
        return fit, silent / spoken_of

    def _measure_distances(self) -> None:
        numbers = {role: number for number, role in enumerate(self.distances)}
        found, by_chance = np.full((2, len(numbers), 2 * REACH + 1), 3.0)
        for group in (group for group in self.groups if group.runs and group.length > 1):
            holders, fillers = group.chances[group.edges]
            joints = np.array([(holders[run].T @ fillers[run]).ravel() for run in group.runs.values()])
            by_offset = np.eye(2 * REACH + 1)[group.offsets.ravel()] * group.apart.reshape(-1, 1)
            rows, own = [numbers[role] for role in group.runs], joints @ by_offset
            found[rows] += own
            by_chance[rows] += np.outer(own.sum(axis=1), by_offset.sum(axis=0) / by_offset.sum())
        self.distances = dict(zip(numbers, found / by_chance, strict=True))

    def _decide(self, counts: Numbers, spoken_of: Numbers) -> list[Alignment]:
        heard = self.heard_now[self.form_of]
        share = counts / np.maximum(counts + heard - np.bincount(self.form_of, counts)[self.form_of], 1e-9)
        is_said = (
            np.bincount(self.thing_of, counts * (share > 2 * tuning.LEAST_SENSE_SHARE))
            > tuning.USUALLY_SAID * spoken_of
        )
        # A thing that often goes unsaid is best left to constructions, unless a form is a sure sign of it.
        is_sure = (counts > tuning.SURE_SIGN * heard) & (counts > 1.5)
        is_sense = (share >= tuning.LEAST_SENSE_SHARE) & (is_sure | is_said[self.thing_of])
        # A form that seldom means anything is still a thing's word if it nearly always comes with it.
        is_its_word = (counts > tuning.SURE_SIGN * spoken_of[self.thing_of]) | (counts > tuning.PLENTY)
        is_sense |= is_its_word | (self.alike + self.known > 0)
        alignments = {}
        for numbers, group in zip(self.members.values(), self.groups, strict=True):
            chances = group.chances * is_sense[group.senses]
            is_spoken_of = group.spoken_of > 0.5
            chances *= (is_spoken_of & (2 * chances.sum(axis=1) > group.spoken_of))[:, None] & (
                chances > 0.05
            )
            for number, first in zip(numbers, group.firsts, strict=True):
                rows = slice(first, first + len(self.situations[number].things))
                table, places = chances[rows], dict[int, int]()
                cells = zip(*(each.tolist() for each in np.nonzero(table)), strict=True)
                for thing, place in sorted(cells, key=lambda cell: -table[cell]):
                    if thing not in places and place not in places.values():
                        places[thing] = place
                flags = (is_spoken_of[rows], ~is_said[group.things[rows]])
                alignments[number] = Alignment(
                    places, *(set(np.flatnonzero(each).tolist()) for each in flags)
                )
        return [alignments[number] for number in range(len(self.situations))]

    @staticmethod
    def _tally(tables: Sequence[tuple[Indices, Numbers | None]], size: int) -> Numbers:
        sums = (
            np.bincount(keys.ravel(), None if weights is None else weights.ravel(), size)
            for keys, weights in tables
        )
        return sum(sums, np.zeros(size))


class _Totals(NamedTuple):
    senses: Numbers
    idle: Numbers  # by form
    silent: Numbers  # by thing
    spoken_of: Numbers


@lru_cache(maxsize=1 << 16)
def is_spelt_like(form: str, thing: str) -> bool:
    plain = thing.removeprefix(CONSTANT).strip('"')
    if not form.isalpha():
        if fold(plain) == form or (bare(form) == bare(plain) and any(map(str.isalpha, form))):
            return True
        if any(map(str.isdigit, form)):  # 100 is no form of 10
            return False
    plain = plain.replace("_", " ").replace("-", " ")
    return change_of_ending(form.replace("_", " ").replace("-", " "), plain or thing) is not None


def _resembles(form: str, thing: str) -> bool:
    """As a form does that has a prefix, or whose stem has changed: "gave" for `give`."""
    if thing[0].lower() in form[1:] and inflection_of(form, thing):
        return True
    return form[0] == thing[0].lower() and len(form) > 2 and fuzz.ratio(form, thing.lower()) >= tuning.SIMILAR


def _numbered(items: Iterable[str]) -> dict[str, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}
