"""How far the counts need correcting, and the cues that do it.

The counts are tried on pairs that are held out of them. The more often they are wrong, the more say the cues
get. Tidy speech thus has hardly any, and its grammar stays systematic.
"""

from dataclasses import replace
from itertools import islice
from random import Random

from grammar.usage import FULL_TRUST
from learner.constructions.classes import admit_unknown_words
from learner.constructions.cues.lessons import weigher_for
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode

_TRIALS, _LEAST_TRIALS = 100, 15  # pairs
_LONGEST_TRIED = 14  # words
# The shares of wrong answers at which cues begin to have a say, and have all of it. A few are nobody's fault.
_TOLERABLE, _HOPELESS = 0.06, 0.2
_LEAST_TRUST = 25  # per cent, which the counts keep even so
_LEAST_WEIGHTS, _WEIGHTS_PER_PAIR = 30_000, 3  # that a grammar may have


class Correction:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._cues: dict[str, dict[str, int]] = {}
        self.settle()
        if knowledge.grammar.usage.heard:  # its pairs will be recalled
            self._cues, self._pairs = {}, 0

    def settle(self) -> None:
        """Let the present cues stand for all the pairs so far. Later fits go on from them."""
        usage = self.knowledge.grammar.usage
        self._cues, self._pairs = usage.cues, usage.utterances
        self._say = min((FULL_TRUST - usage.trust) / (FULL_TRUST - _LEAST_TRUST), 1)

    def refit(self, random: Random) -> None:
        knowledge, usage = self.knowledge, self.knowledge.grammar.usage
        newest = list(islice(reversed(knowledge.memory.episodes), usage.utterances - self._pairs))
        episodes = [each for each in reversed(newest) if each.reading]
        if "cues" in knowledge.without or not episodes:
            return
        usage.cues, usage.trust = {}, FULL_TRUST
        knowledge.repertoire.outdate()
        share = len(episodes) / (len(episodes) + self._pairs)
        say = self._say if share < 0.1 else (1 - share) * self._say + share * self._needed_say(episodes)
        usage.cues, usage.trust = self._cues, round(FULL_TRUST - say * (FULL_TRUST - _LEAST_TRUST))
        if usage.trust < FULL_TRUST:
            admit_unknown_words(knowledge, for_cues=True)
            weigher = weigher_for(knowledge, episodes, self._say or 1, random)
            most = max(
                _LEAST_WEIGHTS, _WEIGHTS_PER_PAIR * usage.utterances, sum(map(len, self._cues.values()))
            )
            usage.cues = weigher.weigh(random, self._pairs, most, say)
        knowledge.repertoire.outdate()

    def _needed_say(self, episodes: list[Episode]) -> float:
        if self.knowledge.grammar.open_roles:  # only cues can tell where a name ends
            return 1
        used = self.knowledge.grammar.usage.used
        # A pair that has the only use of a word could not be right without it.
        fair = (each for each in reversed(episodes) if all(used[head.name] > 1 for head in each.parse.heads))
        trials = list(islice((each for each in fair if each.parse.length > 1), 10 * _TRIALS))
        if len(trials) < _LEAST_TRIALS:
            return 0
        trials = sorted(trials, key=lambda each: max(each.parse.length, _LONGEST_TRIED))[:_TRIALS]
        wrong = 0.0
        for episode in trials:
            wrong += (not self._is_right(episode)) / len(trials)
            if wrong >= _HOPELESS:
                return 1
        return max(wrong - _TOLERABLE, 0) / (_HOPELESS - _TOLERABLE)

    def _is_right(self, episode: Episode) -> bool:
        assert episode.reading is not None
        knowledge, scene = self.knowledge, episode.scene
        if episode.parse.length > _LONGEST_TRIED and episode.parse.unexplained + len(episode.parse.tops) > 1:
            return False
        knowledge.memory.count(episode, -1)
        meaning = knowledge.analyser.best(episode.utterance).meaning
        knowledge.memory.count(episode, 1)
        spoken = replace(
            scene, edges=tuple(each for each in scene.edges if each.source in episode.reading.spoken_of)
        )
        return meaning is not None and meaning.bindings() == spoken.bindings()
