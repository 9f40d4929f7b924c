"""Producing utterances from meanings."""

import os
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from asp.analyser import Analyser
from asp.production.blame import Unexpressed
from asp.production.speaker import Speaker, Wording
from blick.grammars import as_grammar
from blick.hearing import Ear, Tagger, blaming
from blick.jobs.workers import in_order
from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from grammar.model.terms import Terms
from grammar.notation.penman import read_graph, write_graph
from learner.pairs import Pair
from learner.pairs.meanings import read_meanings

if TYPE_CHECKING:
    from rich.console import Console

MAX_COUNT = 1000


@dataclass(frozen=True)
class Production:
    """The ways to say a meaning, best first, or else why there is none."""

    meaning: str | None  # in PENMAN
    wordings: tuple[Wording, ...] = ()
    unexpressed: tuple[Unexpressed, ...] = ()
    error: str | None = None  # why a row of a batch was refused

    @property
    def utterances(self) -> list[str]:
        return [wording.utterance for wording in self.wordings]

    @property
    def utterance(self) -> str | None:
        return self.wordings[0].utterance if self.wordings else None

    @property
    def alternatives(self) -> list[str]:
        return self.utterances[1:]

    def as_row(self) -> dict[str, Any]:
        """What `--json` writes."""
        return {
            "meaning": self.meaning,
            "utterance": self.utterance,
            "alternatives": self.alternatives,
            "costs": [wording.cost for wording in self.wordings],
            "optimal": bool(self.wordings) and all(wording.optimal for wording in self.wordings),
            "unexpressed": [each._asdict() for each in self.unexpressed],
        } | ({} if self.error is None else {"error": self.error})

    def show(self, screen: "Console") -> None:
        from blick.output.display import show_rows

        rows = [
            (f"cost {each.cost}{'' if each.optimal else ', not proved'}", each.utterance)
            for each in self.wordings
        ]
        rows += (("cannot express", str(each)) for each in self.unexpressed)
        show_rows([("meaning", self.meaning or ""), *rows, ("refused", self.error or "")], screen)


class Producer:
    """Finds the cheapest utterances that have exactly a given meaning: a Graph, or text in PENMAN.

    A learned grammar listens to what it says. Give it the `categories` that its hearer will use.
    """

    def __init__(self, grammar: Grammar | PathLike, categories: Tagger = None) -> None:
        self.grammar = as_grammar(grammar)
        if not self.grammar.constructions and not isinstance(grammar, Grammar):
            raise BlickError("this grammar has no words or constructions.", Place(str(grammar)))
        with in_bulk():
            analyser = Analyser(self.grammar)
            self._ear = Ear(analyser.repertoire, categories)
            self._speaker = Speaker(analyser, self._ear.hear)
        self._terms = Terms(self.grammar)

    def produce(self, meaning: Graph | str, count: int = 1) -> Production:
        """Up to `count` different utterances. If there is none, `unexpressed` says why."""
        _check_count(count)
        return self._produce(meaning, count, any_case=False)

    def _produce(self, meaning: Graph | str, count: int, any_case: bool) -> Production:
        graph = self._terms.adopt(read_graph(meaning) if isinstance(meaning, str) else meaning, any_case)
        if not graph.concepts:
            raise BlickError("this meaning is empty.")
        wordings = tuple(sorted(islice(self._speaker.ranked(graph), count), key=lambda wording: wording.cost))
        unexpressed = () if wordings else tuple(self._speaker.unexpressed(graph))
        return Production(meaning if isinstance(meaning, str) else write_graph(graph), wordings, unexpressed)

    def produce_pairs(
        self,
        pairs: PathLike | Iterable[Pair],
        count: int = 1,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Generator[Production, None, None]:
        """One result for each row, with an `error` if its meaning is refused. Its utterance is never read.

        A long batch is spread over `workers` processes, by default one a core, or over a Dask `scheduler`.
        """
        _check_count(count)
        rows = read_meanings(pairs) if isinstance(pairs, str | os.PathLike) else pairs
        for _, production in in_order(partial(self._of_rows, count), rows, workers, scheduler):
            yield production

    def __reduce__(self) -> tuple[object, ...]:
        """A worker on another machine makes its own indexes."""
        return Producer, (self.grammar, self._ear.categories)

    def _of_rows(self, count: int, rows: list[Pair | BlickError]) -> list[Production]:
        return [self._of_row(row, count) for row in rows]

    def _of_row(self, row: Pair | BlickError, count: int) -> Production:
        if isinstance(row, BlickError):
            return Production(None, error=str(row))
        try:
            with blaming(row):
                return self._produce(row.meaning or row.meaning_graph(), count, row.has_slots)
        except BlickError as error:
            return Production(row.meaning, error=str(error))


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_COUNT:
        raise BlickError(f"ask for 1 to {MAX_COUNT:,} utterances, not {count}.")
