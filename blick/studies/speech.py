"""Does it talk like the child? It is given what the child meant, and so is a baseline."""

from collections.abc import Iterator
from functools import cache

from blick.production import Producer
from blick.studies.bigrams import Bigrams, forms_of, things_of
from blick.studies.measures import Measure, average, percentage
from grammar.errors import BlickError
from grammar.text.tokeniser import Tokeniser
from learner.pairs import Pair

_SHOWN = 25  # utterances


class ChildSpeech:
    def __init__(self, child: list[Pair], producer: Producer, bigrams: Bigrams) -> None:
        tokeniser, self._bigrams = Tokeniser(producer.grammar.clitics), bigrams
        self._things = [things_of(pair.meaning_graph()) for pair in child]
        self._child = [forms_of(pair.utterance, tokeniser) for pair in child]
        say = cache(lambda meaning: forms_of(utterance_for(meaning, producer), tokeniser))
        self._speakers = {
            "said": [say(pair.meaning) for pair in child],
            "bigram": [bigrams.say(things) for things in self._things],
        }

    def measures(self) -> Iterator[Measure]:
        in_order = self._bigrams.in_order
        wanted = [*map(in_order, self._child, self._things)]
        yield Measure("child_mlu", average(map(len, self._child)))
        yield Measure("child_combinations", sum(len(order) > 1 for order in wanted))
        for name, said in self._speakers.items():
            matches = [ours == own for ours, own in zip(said, self._child, strict=True)]
            orders = zip(map(in_order, said, self._things), wanted, matches, strict=True)
            combinations = [(_agree(ours, own), match) for ours, own, match in orders if len(own) > 1]
            yield Measure(f"{name}_word_order", percentage(agrees for agrees, _ in combinations))
            yield Measure(f"{name}_exact", percentage(matches))
            yield Measure(f"{name}_exact_combinations", percentage(match for _, match in combinations))
            yield Measure(f"{name}_mlu", average(map(len, said)))

    def shown(self) -> list[list[str]]:
        """A few that have more than one word: the child's, blick's and the baseline's."""
        rows = dict.fromkeys(zip(self._child, *self._speakers.values(), strict=True))
        return [[*map(" ".join, row)] for row in rows if len(row[0]) > 1][:_SHOWN]


def utterance_for(meaning: str, producer: Producer) -> str:
    """Empty if it cannot be said, or is past a limit."""
    try:
        return producer.produce(meaning).utterance or ""
    except BlickError:
        return ""


def _agree(ours: list[str], own: list[str]) -> bool:
    """At least two of the child's words must be said, and all that are said must be in its order."""
    shared = [thing for thing in own if thing in ours]
    return len(shared) > 1 and shared == [thing for thing in ours if thing in own]
