"""Analysing utterances with a grammar."""

import unicodedata
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TypeVar

from asp.analyser import Analyser
from asp.analysis import Analysis
from asp.inquiry import Inquiry
from asp.why_not import explain, why_not
from blick.grammars import as_grammar
from blick.hearing import Ear, Scene, Tagger, blaming
from blick.workers import in_order
from grammar.errors import BlickError, Place
from grammar.files import PathLike
from grammar.graph import Graph
from grammar.model import Grammar
from grammar.utterance import Utterance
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

    def analyze(self, text: str, scene: Scene | None = None, *, strict: bool = False) -> Analysis:
        """The best analysis. If `strict`, it has no meaning unless complete, with no guess and no tie."""
        return self._best(self._ear.hear(text), self._see(scene), strict)

    def n_best(self, text: str, count: int, scene: Scene | None = None) -> list[Analysis]:
        """Up to `count` analyses, best first."""
        return list(islice(self._analyser.ranked(self._ear.hear(text), self._see(scene)), count))

    def explain(self, text: str, scene: Scene | None = None) -> Analysis:
        """The connected analysis that breaks the fewest constraints. See its `reasons` and `violations`."""
        inquiry = self.inquiry(text, scene)
        return explain(inquiry, self._analyser.best(inquiry.utterance, inquiry.scene))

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
        return str(self.analyze(text, scene).program)

    def analyze_pairs(
        self,
        pairs: Iterable[Pair],
        scene: Scene | None = None,
        *,
        strict: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Iterator[Analysis]:
        """Each row's analysis, in its own scene or else in `scene`. A row's meaning is never read.

        A long batch is spread over `workers` processes, by default one a core, or over a Dask `scheduler`.
        """
        batch = self.analyze_batch(pairs, whole, scene, strict=strict, workers=workers, scheduler=scheduler)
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
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Generator[tuple[Pair, Summary | BlickError], None, None]:
        """Each row with a summary of its analysis, or with the error that refused it.

        The workers summarise, which is quicker than sending whole analyses back.
        """
        job = partial(self._summaries, summarise, self._see(scene), strict)
        yield from in_order(job, pairs, workers, scheduler, self._ear.at_once)

    def __reduce__(self) -> tuple[object, ...]:
        """A worker on another machine makes its own indexes."""
        return Analyzer, (self.grammar, self._ear.categories)

    def _summaries(
        self, summarise: Callable[[Analysis], Summary], scene: Graph | None, strict: bool, pairs: list[Pair]
    ) -> list[Summary | BlickError]:
        outcomes: list[Summary | BlickError] = []
        for pair, utterance in self._ear.hear_pairs(pairs):
            try:
                with blaming(pair):
                    outcomes.append(
                        summarise(self._best(utterance, self._see(pair.scene_graph()) or scene, strict))
                    )
            except BlickError as error:
                outcomes.append(error)
        return outcomes

    def _see(self, scene: Scene | None) -> Graph | None:
        return None if scene is None else self._ear.see(scene)

    def _best(self, utterance: Utterance, scene: Graph | None, strict: bool) -> Analysis:
        return self._analyser.strict(utterance, scene) if strict else self._analyser.best(utterance, scene)


def whole(analysis: Analysis) -> Analysis:
    return analysis
