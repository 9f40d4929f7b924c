"""Open slots: a `<text>` word is any stretch of an utterance, and means what that spells."""

import json
from collections.abc import Iterator
from dataclasses import replace

from asp.cueing.words import Span, Word, made_particular
from asp.repertoire import Repertoire
from asp.tuning import LONGEST_STRETCH
from grammar.compiling.entries import Entry
from grammar.model.constraints import Constant
from grammar.model.definitions import OpenClass
from grammar.model.utterance import Token
from grammar.text.tokeniser import as_written
from grammar.text.values import as_constant, open_class

_PAIRED = (("(", ")"), ("[", "]"), ("{", "}"))
_OPENS, _CLOSES = "([{$€£#@", ")]}%°+"  # the punctuation that may stand at an edge


def possible_stretches(tokens: tuple[Token, ...]) -> Iterator[Span]:
    """All but those that start or end with stray punctuation, or in the middle of a pair of brackets."""
    is_mark = [token.is_punctuation for token in tokens]
    starts = (at for at, token in enumerate(tokens) if not is_mark[at] or token.form in _OPENS)
    for start in starts:
        for end in range(start + 1, min(start + LONGEST_STRETCH, len(tokens)) + 1):
            if not any(is_mark[start:end]) or _is_whole([token.form for token in tokens[start:end]]):
                yield start, end


def _is_whole(forms: list[str]) -> bool:
    is_closed = all(forms.count(left) == forms.count(right) for left, right in _PAIRED)
    has_letters = [any(map(str.isalnum, form)) for form in forms]
    return is_closed and any(has_letters) and (has_letters[-1] or forms[-1] in _CLOSES)


def stretch_word(entry: Entry, tokens: tuple[Token, ...], start: int, end: int) -> Word:
    """It means the concept of that name, or for a lone number and the like the constant, as a cell would."""
    text = as_written(tokens[start:end])
    token = Token(text, " ".join([each.form for each in tokens[start:end]]))
    is_value = end == start + 1 and open_class(token) and not token.form.replace("_", "").isalpha()
    if entry.copies_spelling or (is_value and not entry.means):
        spelling = as_constant(token) if is_value else Constant(json.dumps(text, ensure_ascii=False))
        meant = () if entry.copies_spelling else (spelling,)
        return Word(made_particular(entry, spelling, (start, end), meant), start, end, token)
    return Word(
        replace(entry, key=f"{entry.key}@{start}-{end}", means=(text,)), start, end, token, guess=text
    )


def written_stretches(repertoire: Repertoire, tokens: tuple[Token, ...]) -> Iterator[Word]:
    """For the `<text>` words that somebody wrote. Cues choose the stretches for learned ones."""
    for entry in repertoire.words.get(OpenClass.TEXT, ()):
        if not repertoire.is_learned(entry):
            yield from (stretch_word(entry, tokens, *span) for span in possible_stretches(tokens))
