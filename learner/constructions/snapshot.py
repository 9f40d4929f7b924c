"""A learner's whole state between two pairs, as JSON. Taking one changes nothing that it will learn.

The pairs are left out, since whoever restores it has them too. So are caches that cannot go stale.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from asp.analyser import Analyser
from asp.repertoire import Repertoire
from asp.statistics import Statistics
from grammar import constraints, model
from grammar.entries import Entry, Slot
from grammar.errors import Place
from grammar.graph import Graph
from grammar.hierarchy import Rule
from grammar.usage import Usage
from grammar.utterance import Utterance
from learner.constructions.knowledge import Event, Knowledge
from learner.constructions.learner import Learner
from learner.constructions.memory import Episode, Head, Memory, Parse, Use
from learner.constructions.packing import pack, unpack
from learner.constructions.patterns import Link, Pattern
from learner.constructions.precedents import Precedent, Precedents
from learner.constructions.words import WordLearner

Snapshot = dict[str, Any]

# Whatever else a learner comes to hold must be added here.
_CLASSES = (
    *(
        each
        for module in (model, constraints)
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__
    ),
    *(Place, Usage, Entry, Slot, Rule, Analyser, Repertoire, Statistics),
    *(Knowledge, Event, Memory, Parse, Pattern, Link, Precedent, Precedents, WordLearner),
)
# The parts of a repertoire that only a written grammar fills, and that a new learner therefore has already.
_WRITTEN = ("morphology", "empty_phrases", "affixes", "in_idioms")


def take_snapshot(learner: Learner) -> Snapshot:
    knowledge, memory = learner.knowledge, learner.knowledge.memory
    knowledge.repertoire.outdate()
    uses: dict[Use, int] = {}
    episodes = [_pack_episode(episode, uses) for episode in memory.episodes]
    written = {name: vars(knowledge.repertoire).pop(name) for name in _WRITTEN}
    try:
        rest = pack((vars(knowledge.grammar), vars(learner)), _CLASSES, _kept_apart(learner))
    finally:
        vars(knowledge.repertoire).update(written)
    return {
        "heard": knowledge.heard,
        "waiting": len(learner.waiting),
        "random": learner.random.getstate(),
        "episodes": episodes,
        "uses": {name: [uses[use] for use in own] for name, own in memory.uses.items()},
        "rest": rest,
    }


def restore(learner: Learner, snapshot: Snapshot, pairs: Iterator[tuple[Utterance, Graph]]) -> None:
    """Bring a new learner to where another with the same start stood. The pairs that it heard are used up."""
    grammar, memory = learner.knowledge.grammar, learner.knowledge.memory
    # Only one of the two kinds is ever there, and they are the latest pairs.
    latest = deque(islice(pairs, snapshot["heard"]), len(snapshot["episodes"]) + snapshot["waiting"])
    uses: list[tuple[Use, Episode]] = []
    memory.episodes.extend(_unpack_episode(*latest.popleft(), each, uses) for each in snapshot["episodes"])
    memory.uses.update({name: dict(uses[at] for at in own) for name, own in snapshot["uses"].items()})
    learner.waiting.extend(latest)
    version, state, gaussian = snapshot["random"]
    learner.random.setstate((version, tuple(state), gaussian))
    of_grammar, of_learner = unpack(snapshot["rest"], _CLASSES, _kept_apart(learner))
    vars(grammar).update(of_grammar)
    written = {name: vars(learner.knowledge.repertoire)[name] for name in _WRITTEN}
    vars(learner).update(of_learner)
    vars(learner.knowledge.repertoire).update(written)


def _kept_apart(learner: Learner) -> list[object]:
    """What a new learner has already, and what is stored by itself."""
    repertoire, memory = learner.knowledge.repertoire, learner.knowledge.memory
    standing = repertoire.grammar, repertoire.ontology, repertoire.layering, repertoire.tokeniser
    return [*standing, learner.random, learner.waiting, memory.uses, memory.episodes, *memory.episodes]


def _pack_episode(episode: Episode, uses: dict[Use, int]) -> list[Any]:
    """Episodes are most of the state, and `pack` would take several times as long over them."""
    heads = {head: number for number, head in enumerate(episode.heads)}

    def number(head: Head) -> int:
        return heads.setdefault(head, len(heads))  # literals are not listed in the episode

    tops, layers = list(map(number, episode.tops)), []
    for owner, head in enumerate(episode.heads):
        for use in head.uses:
            uses[use] = len(uses)
            layers.append((owner, use.construction, [(slot, number(part)) for slot, part in use.parts]))
    words = [(head.name, head.start, head.end, head.literal) for head in heads]
    tallies = episode.heard, episode.analysed_at, episode.open_bindings, episode.unnamed, episode.wordless
    return [words, layers, tops, sorted(episode.skipped), tallies]


def _unpack_episode(
    utterance: Utterance, scene: Graph, packed: list[Any], uses: list[tuple[Use, Episode]]
) -> Episode:
    words, layers, tops, skipped, tallies = packed
    heads = [Head(*word) for word in words]
    listed = [head for head in heads if not head.literal]
    episode = Episode(utterance, scene, [heads[top] for top in tops], listed, set(skipped), *tallies)
    for owner, construction, parts in layers:
        use = Use(construction, [(slot, heads[part]) for slot, part in parts])
        heads[owner].uses.append(use)
        uses.append((use, episode))
    return episode
