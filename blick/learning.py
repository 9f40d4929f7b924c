"""Learning a grammar from utterances and scenes."""

from collections.abc import Iterable, Iterator
from copy import deepcopy

from asp.analyser import check_length
from blick.grammars import as_grammar
from blick.hearing import Ear, Pairs, Scene, Tagger, as_categories, as_pairs, as_scene, blaming
from grammar.files import PathLike
from grammar.model import Grammar
from learner.constructions import learner
from learner.constructions.description_length import DescriptionLength
from learner.constructions.knowledge import Event
from learner.constructions.learner import MIN_IMPROVEMENT, Step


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
        self._learner = learner.Learner(self.grammar, seed, min_improvement, without)
        self._ear = Ear(self._learner.knowledge.repertoire.tokeniser, tagger)

    @property
    def events(self) -> list[Event]:
        """Every change to the grammar so far."""
        return self._learner.knowledge.events

    @property
    def is_loose(self) -> bool:
        """Whether it links words by cues. It then learns from what it has heard only when it reorganises."""
        return self._learner.is_loose

    def description_length(self) -> float:
        """Of the grammar and all that it has heard, in bits."""
        return DescriptionLength(self._learner.knowledge).total()

    def hear(self, text: str, scene: Scene) -> Step:
        return self._learner.hear(self._ear.hear(text), as_scene(scene))

    def hear_pairs(self, pairs: Pairs) -> Iterator[Step]:
        """Hear each pair as its step is asked for. Every row is checked before the first is heard."""
        rows = as_pairs(pairs)
        scenes = []
        for pair in rows:
            with blaming(pair):
                check_length(self._ear.tokeniser.tokenise(pair.utterance))
                scenes.append(pair.perceived())
        heard = zip(self._ear.hear_pairs(rows), scenes, strict=True)
        return (self._learner.hear(utterance, scene) for (_, utterance), scene in heard)

    def reorganise(self) -> None:
        """Revisit, merge, compose and forget now. This also happens by itself as pairs arrive."""
        self._learner.reorganise()

    def finish(self) -> Grammar:
        """The grammar, reorganised once more and opened to new words."""
        return self._learner.finish()


def learn(
    pairs: Pairs,
    grammar: Grammar | PathLike | None = None,
    categories: Tagger = None,
    *,
    seed: int = 0,
    without: Iterable[str] = (),
) -> Grammar:
    """A grammar learned from a pair file, or from Pair objects or (utterance, PENMAN) tuples."""
    pupil = Learner(grammar, categories, seed=seed, without=without)
    for _ in pupil.hear_pairs(pairs):
        pass
    return pupil.finish()
