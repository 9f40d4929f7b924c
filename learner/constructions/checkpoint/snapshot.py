"""A learner's whole state between two pairs, as JSON. Taking one changes nothing that it will learn.

The pairs are left out, since whoever restores it has them too. So are caches that cannot go stale.
"""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from grammar.model.graph import Graph
from grammar.model.utterance import Utterance
from learner.constructions.checkpoint.packing import pack, unpack
from learner.constructions.learner import LearningLoop

Snapshot = dict[str, Any]

# The parts of a repertoire that a new learner has already: a cache, and those that a written grammar fills.
_WRITTEN = ("spelling", "morphology", "empty_phrases", "affixes", "in_idioms")


def take_snapshot(learner: LearningLoop) -> Snapshot:
    knowledge, episodes = learner.knowledge, list(learner.knowledge.memory.episodes)
    knowledge.repertoire.outdate()
    apart = _kept_apart(learner, ((each.utterance, each.scene) for each in episodes))
    written = {name: vars(knowledge.repertoire).pop(name) for name in _WRITTEN}
    try:
        state = pack((episodes, vars(knowledge.grammar), vars(learner)), _classes(), apart)
    finally:
        vars(knowledge.repertoire).update(written)
    return {"heard": learner.heard - learner.recalled, "remembered": len(episodes), "state": state}


def restore(learner: LearningLoop, snapshot: Snapshot, pairs: Iterator[tuple[Utterance, Graph]]) -> None:
    """Bring a new learner to where another with the same start stood. The pairs that it heard are used up."""
    grammar, remembered = learner.knowledge.grammar, learner.knowledge.memory.episodes
    latest = deque(((each.utterance, each.scene) for each in remembered), snapshot["remembered"])
    latest.extend(islice(pairs, snapshot["heard"]))
    episodes, of_grammar, of_learner = unpack(snapshot["state"], _classes(), _kept_apart(learner, latest))
    remembered.clear()
    remembered.extend(episodes)
    vars(grammar).update(of_grammar)
    written = {name: vars(learner.knowledge.repertoire)[name] for name in _WRITTEN}
    vars(learner).update(of_learner)
    vars(learner.knowledge.repertoire).update(written)


def _kept_apart(learner: LearningLoop, pairs: Iterable[tuple[Utterance, Graph]]) -> list[object]:
    """What a new learner has already."""
    repertoire = learner.knowledge.repertoire
    standing = repertoire.grammar, repertoire.ontology, repertoire.layering, repertoire.tokeniser
    return [*standing, learner.knowledge.memory.episodes, *(half for pair in pairs for half in pair)]


def _classes() -> Iterator[type]:
    """Those that a learner may hold. They are only ever given attributes, so none of their code runs."""
    modules = [f"grammar.model.{name}" for name in ("definitions", "constraints", "usage", "hierarchy")]
    modules += ("grammar.errors", "grammar.compiling.entries")
    modules += (f"asp.{name}" for name in ("analyser", "repertoire", "costs.statistics", "linking.bonds"))
    modules += (name for name in list(sys.modules) if name.startswith("learner.constructions."))
    for name in modules:
        yield from (
            each
            for each in vars(sys.modules[name]).values()
            if isinstance(each, type) and each.__module__ == name
        )
