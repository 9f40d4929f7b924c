"""From a CHAT main line to plain words.

pylangacq resolves the scoped codes: retracing, replacements, comments, fillers and time marks.
What it leaves inside and between words is removed here.
"""

from collections.abc import Iterable
from typing import NamedTuple

import regex

from grammar.model.utterance import Token
from grammar.text.tokeniser import Tokeniser

_BEFORE_PARSING = regex.compile(
    r"""
      [⌈⌉⌊⌋]\d?              # an overlap mark, whose number pylangacq would leave as a word
    | \x02[\x01-\x04]        # underlining and italics
    | \([\d:.]+\)(?=\ *\[/)  # a pause, which would be retraced in place of the word before it
    """,
    regex.VERBOSE,
)
_TERMINATOR = regex.compile(r"""\+[+"/.!?=]*[.!?]|[.!?。？！؟]+""")
_SEPARATORS = {",": ",", "„": ",", "‡": ",", "，": ",", "、": ",", "،": ",", ";": ";"}
_NOT_SPOKEN = regex.compile(r"[&#%]|0\p{L}|0$|(xxx?|yyy?|www)$", regex.I)
_CODES = regex.compile(
    r"""
      ↫[^↫]*↫          # a stuttered sound
    | [@$].*           # a special form, language or part of speech
    | &=               # an event inside a word
    | [ΫξἩ](?<!\p{Greek}.)(?!\p{Greek})  # voice qualities, except in a Greek word
    | [ːˈˌ]            # length and stress, which Unicode counts as letters
    | (?<!\w)[.,，、] | [.,，、](?!\w)  # between two letters these are for the tokeniser
    | [^\p{L}\p{M}\p{N}\u200c\u200d'’·+_.,，、-]
    """,
    regex.VERBOSE,
)
_JOINTS = regex.compile(r"[+_]+")


class ChatWord(NamedTuple):
    """A word or a punctuation mark."""

    text: str
    tokens: tuple[Token, ...]
    is_spoken: bool


def prepare(transcript: str) -> str:
    return _BEFORE_PARSING.sub("", transcript)


def read_word(item: str, tokeniser: Tokeniser) -> ChatWord | None:
    """What an item of the main line stands for, or None if it is only markup."""
    text = _plain(item)
    return ChatWord(text, tokeniser.tokenise(text).tokens, any(map(str.isalnum, text))) if text else None


def without_stray_commas(words: Iterable[ChatWord | None]) -> list[ChatWord]:
    """Removing `xxx` or `&uh` leaves its comma behind. A comma stays only between two spoken words."""
    kept: list[ChatWord] = []
    for word in filter(None, words):
        if not word.is_spoken and kept and kept[-1].text == ",":
            kept.pop()
        if kept or word.text != ",":
            kept.append(word)
    return kept[:-1] if kept and kept[-1].text == "," else kept


def _plain(item: str) -> str:
    if _TERMINATOR.fullmatch(item):
        return item[-1]
    if item in _SEPARATORS:
        return _SEPARATORS[item]
    # `+` and `_` both join a compound, and transcribers differ over which to use.
    word = _JOINTS.sub("_", _CODES.sub("", item)).strip("_-·")
    if _NOT_SPOKEN.match(item) or _NOT_SPOKEN.match(word) or not any(map(str.isalnum, word)):
        return ""
    return word
