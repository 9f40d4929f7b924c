"""All that is asked of one month's grammar. It is read back from its text, so the figures are the file's."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from blick.analyzer import Analyzer
from blick.grammars import loads
from blick.production import Producer
from blick.scoring.evaluation import score
from blick.studies.bigrams import Bigrams, Said
from blick.studies.contents import Contents
from blick.studies.measures import Measure
from blick.studies.novelty import Experiments
from blick.studies.probes import Probe
from blick.studies.speech import ChildSpeech
from blick.studies.timeline import Month
from grammar.compiling.collector import in_bulk
from learner.categories import Categories
from learner.pairs import Pair


class Sitting(NamedTuple):
    """One month of one order, with its grammar."""

    month: Month
    grammar: str
    first_uses: dict[str, float] | None  # the child's, for the last month


@dataclass(frozen=True)
class Examiner:
    heard: list[Said]  # for the baseline
    model: Categories | None
    nouns: tuple[str, ...]  # for the experiments with new words, which need some
    tags: dict[str, str]
    spoken: int  # how many of the child's meanings are said

    def __call__(self, sitting: Sitting) -> dict[str, Any]:
        with in_bulk():
            grammar = loads(sitting.grammar)
        month, contents = sitting.month, Contents(grammar, self.tags)
        analyzer, producer = Analyzer(grammar, self.model), Producer(grammar, self.model)
        bigrams = Bigrams(self.heard[: month.heard])
        speech = ChildSpeech(month.child[: self.spoken], producer, bigrams)
        measures = [Measure("pairs_heard", month.heard), *contents.measures()]
        measures += [] if sitting.first_uses is None else contents.emergence(sitting.first_uses)
        measures += (
            Experiments(analyzer, producer, self.model, bigrams, self.nouns).measures() if self.nouns else []
        )
        measures += _understanding("adult", analyzer, month.unheard)
        if month.child:
            measures += [*_understanding("child", analyzer, month.child), *speech.measures()]
        return {"measures": measures, "shown": contents.shown() | {"speech": speech.shown()}}


def probe(probes: list[Probe], model: Categories | None, sitting: Sitting) -> dict[str, Any]:
    """Apart from the rest, so that a new question runs nothing else again."""
    with in_bulk():
        analyzer = Analyzer(loads(sitting.grammar), model)
    return {"measures": [measure for each in probes for measure in each(analyzer, model)]}


def _understanding(who: str, analyzer: Analyzer, pairs: list[Pair]) -> Iterator[Measure]:
    if pairs:
        found = score(analyzer, pairs, workers=1, coverage=False).overall
        yield Measure(f"{who}_utterances", found.rows)
        yield Measure(f"{who}_exact", round(found.exact, 2))
        yield Measure(f"{who}_binding_f1", round(found.binding_f1, 2) if found.all_bindings else None)
