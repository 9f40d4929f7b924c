"""Fitting the weights behind `confidence` to how the learner fared on pairs that were held out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from asp import tuning
from asp.costs.prices import PER_NAT
from asp.linking.arcs import Numbers
from asp.linking.associations import Associations, binding
from asp.results.analysis import Analysis
from asp.results.confidence import ending
from grammar.model.usage import LAST
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.store import Knowledge


class Trial(NamedTuple):
    signs: dict[str, float]
    is_right: bool


def is_right(analysis: Analysis, episode: Episode) -> bool:
    assert episode.reading is not None
    scene, spoken_of = episode.scene, episode.reading.spoken_of
    spoken = replace(scene, edges=tuple(each for each in scene.edges if each.source in spoken_of))
    if analysis.meaning is None or analysis.meaning.bindings() != spoken.bindings():
        return False
    return Counter(analysis.meaning.concepts) == Counter(scene.concepts[node] for node in spoken_of)


@contextmanager
def held_out(knowledge: Knowledge, episodes: list[Episode]) -> Iterator[None]:
    """The grammar without these pairs' counts, or the words that they alone have taught."""
    repertoire, usage = knowledge.repertoire, knowledge.grammar.usage
    associations = repertoire.derived(Associations)
    with knowledge.memory.without(episodes), associations.without(bindings_in(episodes)):
        names = {head.name for each in episodes for head in each.parse.heads if not usage.used[head.name]}
        entries = [each for name in names for each in repertoire.entries[name] if repertoire.is_learned(each)]
        cues = {repertoire.spelling(each.form[0])[0] for each in entries if isinstance(each.form, tuple)}
        listed, endings = {cue: repertoire.words[cue] for cue in cues}, usage.tables[LAST]
        repertoire.words.update({cue: [e for e in own if e not in entries] for cue, own in listed.items()})
        usage.tables[LAST] = endings - count_endings(episodes)
        yield
        repertoire.words.update(listed.items())
        usage.tables[LAST] = endings


def to_hold_out(episodes: list[Episode], random: Random) -> list[list[Episode]]:
    """Runs of pairs to try the cues on before they learn from them. One heard twice would prove nothing."""
    times = Counter(each.utterance.forms for each in episodes)
    fresh = [each for each in episodes if times[each.utterance.forms] == 1]
    count = min(len(episodes) // 5, max(tuning.SOME_HELD, len(episodes) // tuning.ONE_IN), len(fresh))
    size = min(len(episodes) // tuning.RUNS + 1, tuning.LONGEST_RUN)
    runs = [fresh[start : start + size] for start in range(0, len(fresh), size)]
    return random.sample(runs, min(count, tuning.MOST_HELD) // size if count >= tuning.LEAST_HELD else 0)


def try_out(knowledge: Knowledge, episodes: list[Episode]) -> list[Trial]:
    with held_out(knowledge, episodes):
        tried = (each for each in episodes if each.parse.length <= tuning.LONGEST_TRIED)
        judges = ((knowledge.analyser.judge(each.utterance), each) for each in tried)
        return [Trial(judge.signs(), is_right(judge.analysis, episode)) for judge, episode in judges]


def bindings_in(episodes: list[Episode]) -> Iterator[str]:
    """Those that were spoken of."""
    for episode in episodes:
        assert episode.reading is not None
        concepts = episode.scene.concepts
        for source, role, target in episode.scene.edges:
            if source in episode.reading.spoken_of:
                yield binding(concepts[source], role, target if isinstance(target, str) else concepts[target])


def count_endings(episodes: list[Episode]) -> Counter[str]:
    return Counter(map(_ending, episodes))


def _ending(episode: Episode) -> str:
    assert episode.reading is not None
    spoken = (word for word in episode.reading.words if word[1] < word[2])
    _, start, end = max(spoken, key=lambda word: word[2], default=("", 0, 0))
    role = next((link.bond.role for link in episode.reading.links if link.dependent == start), None)
    return ending(episode.utterance.tokens, end, role)


def calibrate(trials: list[Trial], earlier: dict[str, int]) -> dict[str, int]:
    """The likeliest weights under a Gaussian prior around the `earlier` or usual ones."""
    names, (usual, spreads) = list(tuning.SIGNS), np.array(list(tuning.SIGNS.values())).T
    signs = np.array([[trial.signs.get(name, 0) for name in names] for trial in trials], float)
    outcomes = np.array([trial.is_right for trial in trials], float)
    prior, firmness = np.array(list(map(earlier.get, names, usual))) / PER_NAT, (PER_NAT / spreads) ** 2

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        odds, pull = signs @ weights, firmness * (weights - prior)
        surprise = np.logaddexp(0, odds).sum() - outcomes @ odds
        return surprise + pull @ (weights - prior) / 2, signs.T @ (expit(odds) - outcomes) + pull

    bounds = [(None, 0) if weight < 0 else (None, None) for weight in usual]  # a fault never speaks for it
    weights = minimize(loss, prior, jac=True, bounds=bounds).x
    return {name: round(weight * PER_NAT) for name, weight in zip(names, weights.tolist(), strict=True)}
