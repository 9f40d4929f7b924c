"""Analysing utterances with a grammar."""

import unicodedata
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TypeVar

from asp.analyser import Analyser
from asp.diagnosis.inquiry import Inquiry
from asp.diagnosis.why_not import explain, why_not
from asp.results.analysis import Analysis
from asp.tuning import SURE
from blick.grammars import as_grammar
from blick.hearing import Ear, Scene, Tagger, blaming
from blick.jobs.workers import in_order
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from learner.pairs import Pair

Summary = TypeVar("Summary")


class Analyzer:
    """Finds best-fit analyses. `categories` is an HMM whose labels let unknown words in.

    A scene is a Graph, or text in PENMAN or the scene notation.
    """

    def __init__(self, grammar: Grammar | PathLike, categories: Tagger = None) -> None:
        self.grammar = as_grammar(grammar)
        if not self.grammar.constructions and not isinstance(grammar, Grammar):
            raise BlickError("this grammar has no words or constructions.", Place(str(grammar)))
        self._analyser = Analyser(self.grammar)
        self._ear = Ear(self._analyser.repertoire, categories)

    def analyze(
        self,
        text: str,
        scene: Scene | None = None,
        *,
        strict: bool = False,
        min_confidence: float | None = None,
    ) -> Analysis:
        """The best analysis. It has no meaning below `min_confidence`, which is 0.92 if `strict`."""
        heard, seen, least = self._ear.hear(text), self._see(scene), _least(strict, min_confidence)
        return self._analyser.judged(heard, seen, least) if least else self._analyser.best(heard, seen)

    def n_best(self, text: str, count: int, scene: Scene | None = None) -> list[Analysis]:
        """Up to `count` analyses, best first."""
        return list(islice(self._analyser.ranked(self._ear.hear(text), self._see(scene)), count))

    def explain(self, text: str, scene: Scene | None = None) -> Analysis:
        """The connected analysis that breaks the fewest constraints. See its `reasons` and `violations`."""
        inquiry = self.inquiry(text, scene)
        best = self._analyser.best(inquiry.utterance, inquiry.scene)
        return best if (found := explain(inquiry, best)) is best else self._analyser.with_confidence(found)

    def why_not(self, text: str, construction: str | None = None, scene: Scene | None = None) -> list[str]:
        """Why the best analysis does without the construction: a verdict, and then its reasons.

        With no construction, why the sentence is not complete, which is nothing if it is.
        """
        if construction is None:
            return list(self.explain(text, scene).reasons)
        inquiry = self.inquiry(text, scene)
        best = self._analyser.best(inquiry.utterance, inquiry.scene)
        return why_not(inquiry, best, unicodedata.normalize("NFC", construction))

    def inquiry(self, text: str, scene: Scene | None = None) -> Inquiry:
        """For blick's own use: further questions to the solver about one utterance."""
        return Inquiry(self._analyser.repertoire, self._ear.hear(text), self._see(scene))

    def program(self, text: str, scene: Scene | None = None) -> str:
        """The whole logic program behind the best analysis. The last level of its optimum is the cost."""
        return str(self._analyser.program(self._ear.hear(text), self._see(scene)))

    def analyze_pairs(
        self,
        pairs: Iterable[Pair],
        scene: Scene | None = None,
        *,
        strict: bool = False,
        min_confidence: float | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Iterator[Analysis]:
        """Each row's analysis, in its own scene or else in `scene`. A row's meaning is never read.

        A long batch is spread over `workers` processes, by default one a core, or over a Dask `scheduler`.
        """
        batch = self.analyze_batch(
            pairs,
            whole,
            scene,
            strict=strict,
            min_confidence=min_confidence,
            workers=workers,
            scheduler=scheduler,
        )
        with closing(batch):
            for _, outcome in batch:
                if isinstance(outcome, BlickError):
                    raise outcome
                yield outcome

    def analyze_batch(
        self,
        pairs: Iterable[Pair],
        summarise: Callable[[Analysis], Summary],
        scene: Scene | None = None,
        *,
        strict: bool = False,
        min_confidence: float | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Generator[tuple[Pair, Summary | BlickError], None, None]:
        """Each row with a summary of its analysis, or with the error that refused it.

        The workers summarise, which is quicker than sending whole analyses back.
        """
        job = partial(self._summaries, summarise, self._see(scene), _least(strict, min_confidence))
        yield from in_order(job, pairs, workers, scheduler, self._ear.at_once)

    def __reduce__(self) -> tuple[object, ...]:
        """A worker on another machine makes its own indexes."""
        return Analyzer, (self.grammar, self._ear.categories)

    def _summaries(
        self, summarise: Callable[[Analysis], Summary], scene: Graph | None, least: float, pairs: list[Pair]
    ) -> list[Summary | BlickError]:
        outcomes: list[Summary | BlickError] = []
        for pair, utterance in self._ear.hear_pairs(pairs):
            try:
                with blaming(pair):
                    seen = self._see(pair.scene_graph()) or scene
                    outcomes.append(summarise(self._analyser.judged(utterance, seen, least)))
            except BlickError as error:
                outcomes.append(error)
        return outcomes

    def _see(self, scene: Scene | None) -> Graph | None:
        return None if scene is None else self._ear.see(scene)


def _least(strict: bool, min_confidence: float | None) -> float:
    if min_confidence is None:
        return SURE * strict
    if not 0 <= min_confidence <= 1:
        raise BlickError(f"a confidence runs from 0 to 1, so it cannot be {min_confidence:g}.")
    return min_confidence


def whole(analysis: Analysis) -> Analysis:
    return analysis
