"""What was said: tokens, and the word classes that a tagger heard in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Token:
    written: str
    form: str  # folded, for comparing
    labels: tuple[tuple[str, float], ...] = ()  # word classes with their probabilities, likeliest first
    state: str = ""  # the tagger's finer class, which is named after its commonest word
    relatives: tuple[str, ...] = field(default=(), compare=False, repr=False)  # all its forms in raw speech
    joined: bool = field(default=False, compare=False, repr=False)  # no space stands before it

    @property
    def is_punctuation(self) -> bool:
        return not any(letter.isalnum() for letter in self.form)


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    tokens: tuple[Token, ...]

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple([token.form for token in self.tokens])

    def with_labels(
        self,
        labels: Sequence[Mapping[str, float]],
        states: Sequence[str] = (),
        relatives: Mapping[str, tuple[str, ...]] | None = None,
    ) -> "Utterance":
        """The same utterance with one {word class: probability} for each token, and perhaps one state."""
        ranked = (tuple(sorted(map(_shared, graded.items()), key=lambda pair: -pair[1])) for graded in labels)
        tagged = zip(self.tokens, ranked, states or [""] * len(labels), strict=True)
        kin = relatives or {}
        tokens = (
            replace(token, labels=own, state=state, relatives=kin.get(token.form, ()))
            for token, own, state in tagged
        )
        return Utterance(self.text, tuple(tokens))


@lru_cache(maxsize=1 << 16)
def _shared(label: tuple[str, float]) -> tuple[str, float]:
    """One object for equal labels, since a learner remembers a great many."""
    return label
