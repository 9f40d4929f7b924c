"""How far the counts need correcting, and the cues that do it.

The counts are tried on pairs that are held out of them. The more often they are wrong, the more say the cues
get. Tidy speech thus has hardly any, and its grammar stays systematic.
"""

from collections import Counter
from itertools import islice
from random import Random

from asp.analyser import Analyser
from asp.cueing.heard_values import HeardValues
from asp.linking.value_cues import first_cues
from grammar.model.usage import BINDINGS, FULL_TRUST, LAST
from learner.constructions.cues import tuning
from learner.constructions.cues.calibration import (
    Trial,
    bindings_in,
    calibrate,
    count_endings,
    held_out,
    is_right,
    to_hold_out,
    try_out,
)
from learner.constructions.cues.lessons import trainer_for
from learner.constructions.knowledge.classes import admit_unknown_words
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.store import Knowledge


class Correction:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._cues: dict[str, dict[str, int]] = {}
        self._confidence: dict[str, int] = {}
        self._endings: Counter[str] = Counter()
        self._bindings: Counter[str] = Counter()
        self._trials: list[Trial] = []
        self.settle()
        if knowledge.grammar.usage.heard:  # its pairs will be recalled
            self._cues, self._pairs = {}, 0
            self._confidence, self._endings, self._bindings = {}, Counter(), Counter()

    def settle(self) -> None:
        """Let the present cues stand for all the pairs so far. Later fits go on from them."""
        usage = self.knowledge.grammar.usage
        self._cues, self._pairs = usage.cues, usage.utterances
        self._confidence, self._endings = usage.confidence, Counter(usage.tables.get(LAST, ()))
        self._bindings = Counter(usage.tables.get(BINDINGS, ()))
        self._say = min((FULL_TRUST - usage.trust) / (FULL_TRUST - tuning.LEAST_TRUST), 1)

    def refit(self, random: Random, by_values: bool) -> None:
        """If the grammar goes `by_values`, as a sheet's does, the cues have all the say."""
        knowledge, usage = self.knowledge, self.knowledge.grammar.usage
        newest = list(islice(reversed(knowledge.memory.episodes), usage.utterances - self._pairs))
        episodes = [each for each in reversed(newest) if each.reading]
        if not episodes:
            return
        usage.tables[LAST] = self._endings + count_endings(episodes)
        if "cues" in knowledge.without:
            return
        usage.cues, usage.trust, self._trials = {}, FULL_TRUST, []
        usage.tables.pop(BINDINGS, None)
        knowledge.repertoire.outdate()
        share = len(episodes) / (len(episodes) + self._pairs)
        say = self._say
        if share >= 0.1:
            say += share * ((1 if by_values else self._needed_say(episodes)) - say)
        usage.cues, usage.trust = self._cues, round(FULL_TRUST - say * (FULL_TRUST - tuning.LEAST_TRUST))
        if usage.trust < FULL_TRUST:
            if by_values:
                usage.cues = self._cues or first_cues(HeardValues(knowledge.repertoire))
            runs = to_hold_out(episodes, random)
            held = [episode for run in runs for episode in run]
            if bindings := self._bindings + Counter(bindings_in(episodes)):
                usage.tables[BINDINGS] = bindings
            admit_unknown_words(knowledge, for_cues=True)
            knowledge.repertoire.outdate()
            trainer = trainer_for(knowledge, episodes, held, self._say or 1, random)
            most = max(
                tuning.LEAST_WEIGHTS,
                round(tuning.WEIGHTS_PER_PAIR * usage.utterances),
                sum(map(len, self._cues.values())),
            )
            stages = trainer.train(self._pairs, most, say)
            usage.cues = next(stages)
            knowledge.repertoire.outdate()
            self._trials = [trial for run in runs for trial in try_out(knowledge, run)]
            usage.cues = next(stages)
        usage.confidence = calibrate(self._trials, self._confidence) if self._trials else self._confidence
        knowledge.repertoire.outdate()

    def _needed_say(self, episodes: list[Episode]) -> float:
        used = self.knowledge.grammar.usage.used
        # A pair that has the only use of a word could not be right without it.
        fair = (each for each in reversed(episodes) if all(used[head.name] > 1 for head in each.parse.heads))
        trials = list(islice((each for each in fair if each.parse.length > 1), 10 * tuning.TRIALS))
        if len(trials) < tuning.LEAST_TRIALS:  # among many pairs, that means that nearly each has a new word
            return int(sum(each.parse.length > 1 for each in episodes) >= 2 * tuning.TRIALS)
        trials = sorted(trials, key=lambda each: max(each.parse.length, tuning.LONGEST_TRIED))[
            : tuning.TRIALS
        ]
        wrong = 0.0
        for episode in trials:
            wrong += (not self._is_right(episode, wrong <= tuning.TOLERABLE)) / len(trials)
            if wrong >= tuning.HOPELESS:
                return 1
        return max(wrong - tuning.TOLERABLE, 0) / (tuning.HOPELESS - tuning.TOLERABLE)

    def _is_right(self, episode: Episode, is_telling: bool) -> bool:
        """If the trial `is_telling`, as those of a grammar that will have no cues are, it is kept."""
        if (
            episode.parse.length > tuning.LONGEST_TRIED
            and episode.parse.unexplained + len(episode.parse.tops) > 1
        ):
            return False
        with held_out(self.knowledge, [episode]):
            judge = Analyser(self.knowledge.repertoire, tuning.TRIAL_CONFLICTS).judge(episode.utterance)
            verdict = is_right(judge.analysis, episode)
            self._trials += [Trial(judge.signs(), verdict)] if is_telling else []
        return verdict
