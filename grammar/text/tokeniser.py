"""The one tokeniser behind every reader and the analyser.

>>> Tokeniser().tokenise("What's that?").forms
('what', "'s", 'that', '?')
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import regex

from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, read_lines
from grammar.model.utterance import Token, Utterance

# Marks and joiners count as letters, so no script is cut inside a syllable.
_LETTER = r"[\p{L}\p{M}\p{N}_\u200c\u200d]"
_NOT_IN_WORD = rf"(?:(?<!{_LETTER})|(?<=[\p{{P}}\p{{S}}]\p{{M}}+))"
_JOINT = r"(?:['+\-·]|(?<=\d)[.,:/–](?=\d))"  # o'clock, choo+choo, band-aid, col·le, 3.5, 1/2
_BEFORE_FIGURES = rf"(?<!{_LETTER}|[.,)\]%])[-+–—]?[.,]?(?=\p{{N}})"  # -3, .5
_WORD = rf"(?:'|°(?=\p{{L}})|{_BEFORE_FIGURES})?{_LETTER}+(?:{_JOINT}{_LETTER}+)*'?"  # 'cause, °C, goin'
_PIECE = regex.compile(rf"{_WORD}|\.+\p{{M}}*|\X")
_NOT_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_MAY_CLOSE_A_QUOTATION = re.compile(r"['’‘ʼ](?![A-Za-z])")
_INVISIBLE = "\u00ad\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
_BLANKS = [*range(0x20), 0x7F, 0x200B]  # control codes, and the zero-width space that Thai puts between words
_PLAIN = {**str.maketrans("’‘ʼ“”‐‑−", "'''\"\"---", _INVISIBLE), **dict.fromkeys(_BLANKS, ord(" "))}


def tidy(text: str) -> str:
    """Composed, with straight quotes and no invisible marks."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", text.translate(_PLAIN))


def fold(text: str) -> str:
    """The spelling by which words are compared: lower case, composed, with straight quotes."""
    return tidy(text.lower().replace("i\u0307", "i"))  # Python lowers İ to an i with a second dot


@lru_cache(maxsize=1 << 16)
def bare(text: str) -> str:
    """Only the letters and digits, which is all that is sure to be kept when a name is said."""
    return _NOT_LETTER.sub("", fold(text))


def as_written(tokens: Iterable[Token]) -> str:
    """With a space wherever the utterance had one."""
    return "".join(token.written if token.joined else f" {token.written}" for token in tokens).lstrip()


def read_clitics(path: PathLike) -> tuple[str, ...]:
    """A clitic list: `-n't` follows its word and `l'-` precedes it."""
    clitics = []
    for number, line in enumerate(read_lines(path), 1):
        for entry in fold(line).partition("#")[0].split():
            if not entry.strip("-") or not (entry.startswith("-") or entry.endswith("-")):
                cause = f"put a hyphen on the side of {entry} where its word is, as in -n't or l'-."
                raise BlickError(cause, Place(str(path), number))
            clitics.append(entry)
    return tuple(clitics)


DEFAULT_CLITICS = read_clitics(Path(__file__).parent / "data" / "clitics-en.txt")


class Tokeniser:
    """Splits at white space, at punctuation and at the listed clitics."""

    def __init__(self, clitics: Iterable[str] = DEFAULT_CLITICS) -> None:
        self.clitics = tuple(clitics)
        after = _any_of(clitic[1:] for clitic in self.clitics if clitic.startswith("-"))
        before = _any_of(clitic[:-1] for clitic in self.clitics if clitic.endswith("-"))
        self._lettered_clitic = any(clitic.strip("-").isalnum() for clitic in self.clitics)
        self._whole_clitic = regex.compile(f"{after}|{before}", regex.I)
        self._word_with_clitic = regex.compile(
            rf"({before})(?!\p{{M}})({_LETTER}.*)|(.*?{_LETTER})({after})", regex.I
        )
        opening = rf"{_NOT_IN_WORD}(?!{after}(?!{_LETTER}))'(?={_LETTER})"
        closing = rf"'(?<!{_NOT_IN_WORD}{before})(?!{_LETTER})"
        self._quotation = regex.compile(rf"{opening}(.*?){closing}", regex.I | regex.S)
        # Speech repeats a few thousand words, so each is split once.
        self.tokens_of = lru_cache(maxsize=1 << 17)(self._split)

    def __reduce__(self) -> tuple[type["Tokeniser"], tuple[tuple[str, ...]]]:
        """Worker processes get the settings, not the cache."""
        return Tokeniser, (self.clitics,)

    def tokenise(self, text: str) -> Utterance:
        tokens: list[Token] = []
        for chunk in self.chunks(text):
            tokens += self.tokens_of(chunk)
        return Utterance(text, tuple(tokens))

    def chunks(self, text: str) -> list[str]:
        """The parts of a text that `tokens_of` splits, each without regard to the others."""
        return (self._detach_quotes(text) if _MAY_CLOSE_A_QUOTATION.search(text) else text).split()

    def forms(self, text: str) -> tuple[str, ...]:
        """Those of `tokenise`, but quicker for the plain words that fill a lexicon."""
        return (text.lower(),) if self._is_plain(text) else self.tokenise(text).forms

    def _is_plain(self, text: str) -> bool:
        return text.isascii() and text.isalnum() and not self._lettered_clitic

    def _detach_quotes(self, text: str) -> str:
        """An apostrophe at the edge of a word is part of it, unless two enclose a 'quotation like this'."""
        text, found = tidy(text), 1
        while found:
            text, found = self._quotation.subn("\0'\0\\1\0'\0", text)  # a blank that is no space
        return text

    def _split(self, chunk: str) -> tuple[Token, ...]:
        if self._is_plain(chunk):
            return (Token(chunk, chunk.lower()),)
        pieces = (piece for part in tidy(chunk).split() for piece in _PIECE.findall(part))
        words = (word for piece in pieces for word in self._detach_clitics(piece))
        return tuple(Token(word, fold(word), joined=at > 0) for at, word in enumerate(words))

    def _detach_clitics(self, piece: str) -> list[str]:
        found = self._word_with_clitic.fullmatch(piece)
        if not found or self._whole_clitic.fullmatch(piece):
            return [piece]
        return [word for part in found.groups() if part for word in self._detach_clitics(part)]


def _any_of(spellings: Iterable[str]) -> str:
    """A pattern that prefers the longest spelling, and never matches if there is none."""
    longest_first = sorted(spellings, key=len, reverse=True)
    return f"(?:{'|'.join(map(regex.escape, longest_first)) or '(?!)'})"
