"""A trained model: the HMM with the word lists and the tokeniser that it was trained with."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike
from grammar.files.outputs import Kind, Output
from grammar.model.definitions import Grammar
from grammar.model.utterance import Utterance
from grammar.text.tokeniser import Tokeniser
from learner.categories.hmm.archive import as_archive, read_archive
from learner.categories.hmm.coded import Coded
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.tagger import Tagger
from learner.categories.hmm.tuning import STATES_PER_FUNCTION_CLASS
from learner.categories.hmm.variational import reserved_states
from learner.categories.labelling.labeller import Labeller
from learner.categories.labelling.shown import Shown, shown_by
from learner.categories.labelling.state_labels import LABELS
from learner.categories.wordlists import FunctionWords, Seeds, read_seeds

_KIND = "word-class model"
MODEL = Kind(_KIND, lambda path: bool(read_archive(path, _KIND)))


@dataclass(frozen=True)
class State:
    state: int
    label: str
    probability: float
    function_class: str | None
    tokens: int
    words: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Categories:
    words: tuple[str, ...]
    counts: Tables
    seeds: Seeds
    function_words: FunctionWords
    tokeniser: Tokeniser
    shown: Shown = field(default_factory=dict)  # by a grammar

    def __repr__(self) -> str:
        return f"<Categories: {len(self.counts.start)} states, {len(self.words)} words>"

    def __reduce__(self) -> tuple[object, ...]:
        """A worker is sent the model without what was worked out from it."""
        return Categories, (
            self.words,
            self.counts,
            self.seeds,
            self.function_words,
            self.tokeniser,
            self.shown,
        )

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.words, self.counts)

    @cached_property
    def labeller(self) -> Labeller:
        return Labeller(self.tagger, reserved_states(self.function_words), self.seeds, self.shown)

    def with_seeds(self, seeds: PathLike | None = None, count: int | None = None) -> "Categories":
        """The same HMM with another seed list, or with only the first `count` seeds."""
        listed = self.seeds if seeds is None else read_seeds(seeds, set(self.words))
        if count is not None and count < 1:
            raise BlickError(f"the number of seeds must be at least 1, not {count}.")
        return replace(self, seeds=listed[:count])

    def with_grammar(self, grammar: Grammar) -> "Categories":
        """The same HMM, with the words that a grammar has used for things or events as further seeds."""
        return replace(self, shown=shown_by(grammar, self.tagger.index))

    def describe(self, words: int = 10) -> list[State]:
        """Each state's label and commonest words. A reserved state is named after its class."""
        names = [name for name in self.function_words for _ in range(STATES_PER_FUNCTION_CLASS)]
        states = []
        for number, (counts, grades) in enumerate(
            zip(self.counts.emission.T, self.labeller.of_state, strict=True)
        ):
            commonest = np.argsort(-counts, kind="stable")[:words]
            states.append(
                State(
                    number,
                    LABELS[grades.argmax()],
                    round(float(grades.max()), 4),
                    names[number] if number < len(names) else None,
                    round(counts.sum(dtype=np.float64)),
                    tuple(self.words[word] for word in commonest if counts[word] >= 0.5),
                )
            )
        return states

    @cached_property
    def state_names(self) -> list[str]:
        """Each state's commonest word that no larger state is named after.

        A grammar's cues speak of states by name, so most of them hold for another HMM of the language too.
        """
        emission, names = self.counts.emission, dict[int, str]()
        taken: list[int] = []
        for state in np.argsort(-emission.sum(axis=0), kind="stable").tolist():
            counts = emission[:, state].astype(float)
            counts[taken] = -1
            taken.append(word := int(counts.argmax()))
            names[state] = self.words[word] if counts[word] >= 0 else str(state)
        return [names[state] for state in range(len(names))]

    @cached_property
    @in_bulk()
    def _relatives(self) -> dict[str, tuple[str, ...]]:
        related = self.labeller.related
        others = Coded(related.indices, np.diff(related.indptr)).spelt(self.words, related.indices)
        return {word: (word, *own) for word, own in zip(self.words, others, strict=True)}

    def label(self, utterances: Sequence[Utterance]) -> list[Utterance]:
        """The utterances with P(noun), P(verb), P(function), P(other) and a state on every token."""
        speech = Speech.of(utterances)
        by_turn = map(speech.by_turn, self.labeller.grade(speech, with_states=True))
        return [
            utterance.with_labels(
                [dict(zip(LABELS, row, strict=True)) for row in rows],
                [self.state_names[state] for state in states],
                self._relatives,
            )
            for utterance, rows, states in zip(utterances, *by_turn, strict=True)
        ]

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Without `overwrite`, it replaces only another model."""
        Output(path, MODEL, overwrite=overwrite).write(self.as_bytes())

    def as_bytes(self) -> bytes:
        header = {
            "words": self.words,
            "seeds": self.seeds,
            "function_words": self.function_words,
            "clitics": self.tokeniser.clitics,
        } | ({"shown": self.shown} if self.shown else {})
        return as_archive(_KIND, header, self.counts._asdict())

    @classmethod
    def load(cls, path: PathLike) -> "Categories":
        header, arrays = read_archive(path, _KIND)
        try:
            model = cls(
                _refolded(header["words"]),
                Tables(**arrays),
                tuple(map(_refolded, header["seeds"])),
                {name: _refolded(words) for name, words in dict(header["function_words"]).items()},
                Tokeniser(header["clitics"]),
                {word: (int(a), int(b), int(c)) for word, (a, b, c) in header.get("shown", {}).items()},
            )
            if model._is_whole():
                return model
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        raise BlickError("this model is damaged: its parts do not fit together.", Place(str(path)))

    def _is_whole(self) -> bool:
        states = len(self.counts.start)
        shapes = [(states,), (states, states), (len(set(self.words)), states)]
        tables = (*self.counts, np.array([(0, 0, 0), *self.shown.values()], float))
        return [table.shape for table in self.counts] == shapes and all(
            np.isfinite(table).all() and table.min() >= 0 for table in tables
        )


def _refolded(words: Sequence[str]) -> tuple[str, ...]:
    """0.2.0 folded İ to an i with a second dot. Where a model has the plain word too, that one is found."""
    taken = set(words)
    plain = ((word, word.replace("i\u0307", "i")) for word in words)
    return tuple(word if new in taken else new for word, new in plain)
