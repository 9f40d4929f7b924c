"""Whether phrases are accounting for the speech, or it is time to let words link freely."""

from collections import Counter

from asp.meaning import UNNAMED
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode

# From this many pairs on: the least share of recent ones to be analysed whole, and to be understood.
_WHILE_LEARNING = ((2000, 0.8, 0.8), (300, 0.5, 0.5), (100, 0.0, 0.25))
_AT_THE_END = ((200, 0.8, 0.8), (20, 0.0, 0.6))
_LEAST_TELLING = 15
_RARE = 5  # a concept that was met less often may be forgiven for having no word yet


def is_untidy(knowledge: Knowledge, finishing: bool) -> bool:
    episodes = list(knowledge.memory.episodes)
    standards = [each for each in (_AT_THE_END if finishing else _WHILE_LEARNING) if len(episodes) >= each[0]]
    if not standards:
        return False
    met = Counter(concept for episode in episodes for concept in episode.scene.concepts)
    worded = {
        concept
        for entries in knowledge.repertoire.words.values()
        for each in entries
        for concept in each.means
    }
    forgiven = {UNNAMED} | {
        concept for concept, count in met.items() if count < _RARE and concept not in worded
    }
    telling = [each for each in episodes if each.heard > 1 and forgiven.isdisjoint(each.scene.concepts)]
    recent = telling[len(telling) // 2 :]
    if not finishing and len(recent) < _LEAST_TELLING:
        return False
    understood = list(filter(_is_understood, recent))
    _, least_whole, least_understood = standards[0]
    whole = sum(not episode.skipped for episode in understood)
    return whole < least_whole * len(recent) or len(understood) < least_understood * len(recent)


def _is_understood(episode: Episode) -> bool:
    return len(episode.tops) == 1 and not episode.open_bindings and not episode.wordless
