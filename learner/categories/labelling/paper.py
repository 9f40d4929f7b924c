"""The noun and verb heuristics of Christodoulopoulos, Roth and Fisher (2016), sections 2 and 3."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from grammar.errors import BlickError, did_you_mean
from learner.categories.wordlists import Seeds, is_word

Forms = tuple[str, ...]  # an utterance as folded words
Tagged = tuple[Forms, Sequence[int]]  # with their HMM states

_LOWEST, _HIGHEST, _MOST_SEEDS = 4, 30, 75
# The paper gives only the ends. Each rises from 4 with one seed (0) to 30 with 75 (1).
THRESHOLDS: dict[str, Callable[[float], float]] = {
    "fixed": lambda _: _LOWEST,
    "linear": lambda share: _LOWEST + (_HIGHEST - _LOWEST) * share,
    "exponential": lambda share: _LOWEST * math.pow(_HIGHEST / _LOWEST, share),
    "logarithmic": lambda share: (
        _LOWEST + (_HIGHEST - _LOWEST) * math.log(1 + share * (_MOST_SEEDS - 1), _MOST_SEEDS)
    ),
}


@dataclass(frozen=True)
class PaperRules:
    batch: bool = False  # count the whole corpus first, rather than only what has been heard
    aggregate: bool = True  # "once a verb, always a verb"
    threshold: str = "fixed"
    distinct_seeds: bool = False  # count a state's different seeds, rather than their occurrences

    def __post_init__(self) -> None:
        if self.threshold not in THRESHOLDS:
            hint = did_you_mean(self.threshold, THRESHOLDS)
            raise BlickError(f"the threshold is one of {', '.join(THRESHOLDS)}, not {self.threshold}.{hint}")


@dataclass(frozen=True)
class _FirstLabels:
    """An utterance after the noun heuristic. Words labelled `other` are the candidate verbs."""

    labels: list[str]
    candidates: list[tuple[int, int]]  # position and state
    arguments: int


class PaperLearner:
    def __init__(self, seeds: Seeds, function_states: Container[int], rules: PaperRules) -> None:
        self.rules, self.function_states = rules, function_states
        self.threshold = round(THRESHOLDS[rules.threshold](min((len(seeds) - 1) / (_MOST_SEEDS - 1), 1)))
        self.seed_of = {word: seed for seed in seeds for word in seed}
        self.seeds_heard: dict[int, Counter[tuple[str, ...]]] = defaultdict(Counter)  # by state
        self.noun_states: set[int] = set()
        self.histograms: dict[int, Counter[int]] = defaultdict(
            Counter
        )  # by state: how many nouns were beside it
        self.appearances: Counter[int] = Counter()
        self.wins: Counter[int] = Counter()

    def label(self, utterances: Iterable[Tagged]) -> Iterator[list[str]]:
        """Each utterance's labels. At most one word of each is a verb."""
        groups = [list(utterances)] if self.rules.batch else ([utterance] for utterance in utterances)
        for group in groups:
            yield from self._hear(group)

    def _hear(self, utterances: Sequence[Tagged]) -> list[list[str]]:
        """The incremental learner is the batch one, given one utterance at a time."""
        for utterance in utterances:
            self._count_seeds(*utterance)
        readings = [self._find_nouns(*utterance) for utterance in utterances]
        open_readings = [reading for reading in readings if reading.candidates]
        for reading in open_readings:
            for _, state in reading.candidates:
                self.histograms[state][reading.arguments] += 1
        winners = [self._best_fit(reading) for reading in open_readings]
        self.wins.update(state for _, state in winners)
        for reading, winner in zip(open_readings, winners, strict=True):
            position, _ = self._most_stable(reading) if self.rules.aggregate else winner
            reading.labels[position] = "verb"
        return [reading.labels for reading in readings]

    def _count_seeds(self, forms: Forms, states: Sequence[int]) -> None:
        self.appearances.update(states)
        for form, state in zip(forms, states, strict=True):
            if form in self.seed_of and state not in self.function_states:
                heard = self.seeds_heard[state]
                heard[self.seed_of[form]] += 1
                if (len(heard) if self.rules.distinct_seeds else heard.total()) >= self.threshold:
                    self.noun_states.add(state)

    def _find_nouns(self, forms: Forms, states: Sequence[int]) -> _FirstLabels:
        labels = list(map(self._first_label, forms, states))
        candidates = [
            (position, states[position]) for position, label in enumerate(labels) if label == "other"
        ]
        # Nouns side by side are one argument, as in "ice cream".
        return _FirstLabels(labels, candidates, sum(label == "noun" for label, _ in groupby(labels)))

    def _first_label(self, form: str, state: int) -> str:
        if not is_word(form):
            return "function"
        if form in self.seed_of or state in self.noun_states:
            return "noun"
        return "function" if state in self.function_states else "other"

    def _best_fit(self, reading: _FirstLabels) -> tuple[int, int]:
        """The candidate whose state is likeliest to have this many arguments. Ties go to the first."""

        def fit(candidate: tuple[int, int]) -> float:
            histogram = self.histograms[candidate[1]]
            return histogram[reading.arguments] / histogram.total()

        return max(reading.candidates, key=fit)

    def _most_stable(self, reading: _FirstLabels) -> tuple[int, int]:
        """The candidate whose state has most often been the best fit when it appeared."""
        return max(
            reading.candidates, key=lambda candidate: self.wins[candidate[1]] / self.appearances[candidate[1]]
        )
