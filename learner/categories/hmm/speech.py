"""Many utterances at once. Speech repeats itself, so each different utterance and word is handled once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np

from grammar.compiling.collector import in_bulk
from grammar.model.utterance import Utterance
from grammar.text.tokeniser import Tokeniser
from learner.categories.hmm.coded import Coded, numbered
from learner.categories.hmm.device import Array
from learner.categories.wordlists import is_word

Value = TypeVar("Value")
Heard = Iterable[str | Utterance]  # a string is a line that is still to be tokenised

_ENGLISH = Tokeniser()
_spelling = attrgetter("written", "form")


@dataclass(frozen=True)
class Speech:
    written: list[str]  # each different token
    forms: list[str]  # the same, folded
    texts: list[str]  # each different utterance
    coded: Coded  # the same, as numbers of tokens
    turns: Array  # the utterances in the order in which they were said

    @classmethod
    @in_bulk()
    def of(cls, heard: Heard, tokeniser: Tokeniser = _ENGLISH) -> "Speech":
        distinct, turns = numbered(
            each if isinstance(each, str) else (each.text, *map(_spelling, each.tokens)) for each in heard
        )
        sizes = []

        def pieces_of(key: Any) -> Sequence[Any]:
            """A line's piece is what stands between spaces, and any other is a token's spelling."""
            pieces = tokeniser.chunks(key) if isinstance(key, str) else key[1:]
            sizes.append(len(pieces))
            return pieces

        pieces, in_order = numbered(chain.from_iterable(map(pieces_of, distinct)))
        split = [
            list(map(_spelling, tokeniser.tokens_of(piece))) if isinstance(piece, str) else [piece]
            for piece in pieces
        ]
        spellings, numbers = numbered(chain.from_iterable(split))
        by_piece = Coded(numbers, np.fromiter(map(len, split), np.intp))[in_order]
        lengths = np.bincount(np.arange(len(sizes)).repeat(sizes), by_piece.lengths, len(sizes))
        return cls(
            [written for written, _ in spellings],
            [form for _, form in spellings],
            [key if isinstance(key, str) else str(key[0]) for key in distinct],
            Coded(by_piece.tokens, lengths.astype(np.intp)),
            turns,
        )

    def in_turn(self, values: Iterable[Value]) -> Iterator[Value]:
        """Given a value for each different utterance, one for each turn."""
        return map(list(values).__getitem__, self.turns.tolist())

    def by_turn(self, values: Array) -> Iterator[list[Any]]:
        """Given a value for each of the coded tokens, those of each turn."""
        return self.in_turn(self.coded.split(values.tolist()))

    @cached_property
    def is_mark(self) -> Array:
        """For each different token, whether it is punctuation."""
        return np.array([not is_word(form) for form in self.forms], bool)
