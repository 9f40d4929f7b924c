"""From text to utterances: tokenised for a grammar, and labelled if there is a tagger."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from grammar.errors import BlickError, Place, check_unicode
from grammar.files.access import PathLike
from grammar.model.definitions import OpenClass
from grammar.model.graph import Graph
from grammar.model.terms import Terms
from grammar.model.usage import SKIPPED
from grammar.model.utterance import Token, Utterance
from grammar.notation.scenes import read_scene
from grammar.text.capitals import Spellings, has_hidden_letter
from grammar.text.tokeniser import fold
from grammar.text.values import as_constant, open_class, split_unit
from learner.pairs import Pair, read_pairs

if TYPE_CHECKING:
    from asp.repertoire import Repertoire
    from learner.categories import Categories

Tagger: TypeAlias = "Categories | PathLike | None"
Scene = Graph | str
Pairs = PathLike | Iterable[Pair | tuple[str, str]]

_BATCH = 100  # the tagger is much quicker on many utterances at once


class Ear:
    """Hears words and sees scenes as one grammar spells them."""

    def __init__(self, repertoire: "Repertoire", categories: Tagger, is_learning: bool = False) -> None:
        self.tokeniser = repertoire.tokeniser
        self.categories = as_categories(categories)
        self.at_once = _BATCH if self.categories else 1
        self._repertoire, self._is_learning = repertoire, is_learning
        self._terms = Terms(repertoire.grammar)
        self._minds_capitals = has_hidden_letter("".join(repertoire.mentioned))

    def hear(self, text: str, scene: Scene | None = None) -> Utterance:
        """A learner's `scene` may show that `5cm` is a number with its unit."""
        check_unicode(text)
        if self._is_learning:
            self._meet([text])
        return self._hear_all([(text, scene)])[0]

    def hear_pairs(self, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, Utterance]]:
        if self._is_learning:
            pairs = list(pairs)
            self._meet([pair.utterance for pair in pairs])
        rest = iter(pairs)
        while batch := list(islice(rest, self.at_once)):
            yield from zip(batch, self._hear_all([(pair.utterance, pair) for pair in batch]), strict=True)

    def see(self, scene: Scene | Pair, any_case: bool = True) -> Graph:
        """Of a pair, all that a learner is given."""
        if isinstance(scene, Pair):
            return self._terms.adopt(scene.perceived(), any_case and scene.has_slots)
        return self._terms.adopt(read_scene(scene) if isinstance(scene, str) else scene)

    def _hear_all(self, said: Sequence[tuple[str, Scene | Pair | None]]) -> list[Utterance]:
        utterances = [
            self._parted(self._recognised(self.tokeniser.tokenise(text)), scene) for text, scene in said
        ]
        return self.categories.label(utterances) if self.categories else utterances

    def _parted(self, utterance: Utterance, scene: Scene | Pair | None) -> Utterance:
        """`5cm` is two words if the grammar knows the unit, and `12B` stays one."""
        parts = [split_unit(token) for token in utterance.tokens]
        if not any(parts):
            return utterance
        tokens: list[Token] = []
        for token, both in zip(utterance.tokens, parts, strict=True):
            tokens += both if both and self._is_measure(token, *both, scene) else [token]
        return Utterance(utterance.text, tuple(tokens))

    def _is_measure(self, whole: Token, number: Token, unit: Token, scene: Scene | Pair | None) -> bool:
        repertoire = self._repertoire
        if self._is_learning and scene:
            stated = {edge.target for edge in self.see(scene, any_case=False).edges}
            return as_constant(number).text in stated and as_constant(whole).text not in stated
        kind = open_class(whole)
        if repertoire.knows(whole.form) or not repertoire.words.get(OpenClass.NUMBER):
            return False
        if repertoire.words.get(kind) and (kind is OpenClass.TIME or len(unit.form) == 1):
            return kind is not OpenClass.TIME and bool(repertoire.words.get(unit.form))  # "a" is no unit
        return repertoire.knows(unit.form) or repertoire.statistics.count(SKIPPED, unit.form) > 0

    @cached_property
    def _spellings(self) -> Spellings:
        entries = [entry for each in self._repertoire.entries.values() for entry in each]
        texts = [text for entry in entries if isinstance(entry.form, tuple) for text in entry.form]
        texts += [text for entry in entries for slot in entry.slots for text in slot.literals]
        return Spellings(self._words_of(texts))

    def _words_of(self, texts: list[str]) -> Iterator[str]:
        return (token.written for text in texts for token in self.tokeniser.tokenise(text).tokens)

    def _meet(self, texts: list[str]) -> None:
        """A learner must know that `Işık` is `ışık` before it has a word for either."""
        self._minds_capitals = self._minds_capitals or any(map(has_hidden_letter, texts))
        if self._minds_capitals:
            self._spellings.meet(self._words_of(texts))

    def _recognised(self, utterance: Utterance) -> Utterance:
        if not (self._minds_capitals or has_hidden_letter(utterance.text)):
            return utterance
        tokens = []
        for token in utterance.tokens:
            known = self._spellings.find(token.written)
            if known and (form := fold(known)) != token.form:
                # A learner stores what was written, and must find it again by this form.
                token = replace(token, written=known if self._is_learning else token.written, form=form)
            tokens.append(token)
        return Utterance(utterance.text, tuple(tokens))


def as_categories(categories: Tagger) -> "Categories | None":
    if isinstance(categories, str | os.PathLike):
        from learner.categories import Categories  # needs numpy, which is slow to import

        return Categories.load(categories)
    return categories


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
