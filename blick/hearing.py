"""From text to utterances: tokenised for a grammar, and labelled if there is a tagger."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from grammar.errors import BlickError, Place
from grammar.files import PathLike
from grammar.graph import Graph
from grammar.scene_notation import read_scene
from grammar.tokeniser import Tokeniser
from grammar.utterance import Utterance
from learner.pairs import Pair, read_pairs

if TYPE_CHECKING:
    from learner.categories import Categories

Tagger: TypeAlias = "Categories | PathLike | None"
Scene = Graph | str
Pairs = PathLike | Iterable[Pair | tuple[str, str]]

_BATCH = 100  # the tagger is much quicker on many utterances at once


class Ear:
    def __init__(self, tokeniser: Tokeniser, categories: Tagger) -> None:
        self.tokeniser = tokeniser
        self.categories = as_categories(categories)
        self.at_once = _BATCH if self.categories else 1

    def hear(self, text: str) -> Utterance:
        return self._hear_all([text])[0]

    def hear_pairs(self, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, Utterance]]:
        rest = iter(pairs)
        while batch := list(islice(rest, self.at_once)):
            yield from zip(batch, self._hear_all([pair.utterance for pair in batch]), strict=True)

    def _hear_all(self, texts: list[str]) -> list[Utterance]:
        utterances = [self.tokeniser.tokenise(text) for text in texts]
        return self.categories.label(utterances) if self.categories else utterances


def as_categories(categories: Tagger) -> "Categories | None":
    if isinstance(categories, str | os.PathLike):
        from learner.categories import Categories  # needs numpy, which is slow to import

        return Categories.load(categories)
    return categories


def as_scene(scene: Scene) -> Graph:
    return read_scene(scene) if isinstance(scene, str) else scene


def as_pairs(pairs: Pairs) -> list[Pair]:
    """All of them, so that a bad row is found before the work starts."""
    if not isinstance(pairs, str | os.PathLike):
        return [pair if isinstance(pair, Pair) else Pair(*pair) for pair in pairs]
    if rows := list(read_pairs(pairs)):
        return rows
    raise BlickError("this file has no pairs.", Place(str(pairs)))


@contextmanager
def blaming(pair: Pair) -> Iterator[None]:
    """Give an error that has no place of its own the row that it came from."""
    try:
        yield
    except BlickError as error:
        raise BlickError(error.cause, error.place if str(error.place) else pair.place) from None
