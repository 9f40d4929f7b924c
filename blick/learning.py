"""Learning a grammar from utterances and scenes."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from copy import deepcopy

from asp.analyser import check_length
from blick.checks.pairs import check_learned, warn_of_contradictions
from blick.grammars import as_grammar, dumps
from blick.hearing import Ear, Pairs, Scene, Tagger, as_categories, as_pairs, blaming
from blick.jobs.fingerprints import fingerprint
from blick.jobs.resuming import Run
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from grammar.model.utterance import Utterance
from learner.constructions.checkpoint.snapshot import Snapshot, restore, take_snapshot
from learner.constructions.description_length import DescriptionLength
from learner.constructions.knowledge.store import Event
from learner.constructions.learner import MIN_IMPROVEMENT, LearningLoop, Step
from learner.constructions.teaching import teach
from learner.pairs import Pair


class Learner:
    """Learns one pair at a time, from nothing or from a copy of `grammar`.

    A hypothesis is incorporated if it lowers the cost of its utterance by `min_improvement`.
    The same pairs, in the same order and with the same `seed`, give the same grammar.
    `without` names operators to switch off, such as "merging".
    """

    def __init__(
        self,
        grammar: Grammar | PathLike | None = None,
        categories: Tagger = None,
        *,
        seed: int = 0,
        min_improvement: int = MIN_IMPROVEMENT,
        without: Iterable[str] = (),
    ) -> None:
        tagger = as_categories(categories)
        self.grammar = Grammar() if grammar is None else deepcopy(as_grammar(grammar))
        if grammar is None and tagger:
            self.grammar.clitics = tagger.tokeniser.clitics
        self._learner = LearningLoop(self.grammar, seed, min_improvement, without)
        self._ear = Ear(self._learner.knowledge.repertoire, tagger, is_learning=True)
        if kept := as_pairs(self.grammar.usage.heard):
            self._learner.recall((heard, self._ear.see(pair)) for pair, heard in self._ear.hear_pairs(kept))
        self._options = seed, min_improvement, sorted(self._learner.knowledge.without)

    @property
    def events(self) -> list[Event]:
        """Every change to the grammar so far."""
        return self._learner.knowledge.events

    def description_length(self) -> float:
        """Of the grammar and all that it has heard, in bits."""
        return DescriptionLength(self._learner.knowledge).total()

    def hear(self, text: str, scene: Scene) -> Step:
        return self._learner.hear(self._ear.hear(text, scene), self._ear.see(scene))

    def teach(self, text: str, meaning: Scene) -> str | None:
        """Hear a sentence with just what it means, and see that it gets that meaning, or say why not."""
        return teach(self._learner, self._ear.hear(text, meaning), self._ear.see(meaning))

    def hear_pairs(self, pairs: Pairs, since: Snapshot | None = None) -> Iterator[Step]:
        """Hear each pair as its step is asked for. Every row is checked before the first is heard.

        A new learner can go on `since` a snapshot of one with the same `origin` and the same pairs.
        """
        rows = as_pairs(pairs)
        scenes = []
        for pair in rows:
            with blaming(pair):
                check_length(self._ear.tokeniser.tokenise(pair.utterance))
                scenes.append(self._ear.see(pair))
        heard = zip(self._ear.hear_pairs(rows), scenes, strict=True)
        if since:
            restore(self._learner, since, ((utterance, scene) for (_, utterance), scene in heard))
        return (self._hear_at(pair.age, utterance, scene) for (pair, utterance), scene in heard)

    def _hear_at(self, age: float | None, utterance: Utterance, scene: Graph) -> Step:
        self.grammar.usage.reach(age)
        return self._learner.hear(utterance, scene)

    def phrases_in(self, pairs: list[Pair]) -> Iterator[list[str]]:
        """For blick's own use: the constructions that each pair shows, given its meaning."""
        heard = self._ear.hear_pairs(pairs)
        return (self._learner.phrases_in(utterance, self._ear.see(pair)) for pair, utterance in heard)

    def origin(self) -> dict[str, str]:
        """Fingerprints of all but the pairs that decides what a new learner will learn."""
        model = self._ear.categories
        tables = [hashlib.sha256(table.tobytes()).hexdigest() for table in model.counts] if model else ()
        return {
            "starting grammar": fingerprint(dumps(self.grammar), list(self.grammar.constructions)),
            "word-class model": fingerprint(
                model and (model.words, model.seeds, model.function_words), tables
            ),
            "options": fingerprint(self._options),
        }

    def snapshot(self) -> Snapshot:
        """Its whole state, without the pairs, as plain values."""
        return take_snapshot(self._learner)

    def reorganise(self) -> None:
        """Replay, merge, compose and forget now, as happens by itself as pairs arrive. Then fit the cues."""
        self._learner.reorganise()

    def finish(self) -> Grammar:
        """The grammar, reorganised once more and opened to new words."""
        return self._learner.finish()

    def settle(self) -> None:
        """Keep the cues as they are, so that the next `finish` fits them only to the pairs in between."""
        self._learner.correction.settle()


def learn(
    pairs: Pairs,
    grammar: Grammar | PathLike | None = None,
    categories: Tagger = None,
    *,
    seed: int = 0,
    without: Iterable[str] = (),
    checkpoint: PathLike | None = None,
) -> Grammar:
    """A grammar learned from a pair file, or from Pair objects or (utterance, PENMAN) tuples.

    A run that is stopped or killed is left in `checkpoint`, and the same call takes it up.
    """
    pupil = Learner(grammar, categories, seed=seed, without=without)
    warn_of_contradictions(rows := as_pairs(pairs))
    if checkpoint is not None:
        run = Run(pupil, rows, checkpoint, logging.getLogger("blick").warning)
        run.learn()
        run.discard()
    else:
        for _ in pupil.hear_pairs(rows):
            pass
        pupil.finish()
    check_learned(pupil.grammar, rows)
    return pupil.grammar
