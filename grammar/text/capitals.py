"""Capitals hide letters: I stands for both i and ı, and SS for both ss and ß.

Folding cannot undo that, or it would make one word of `Maße` and `Masse`. A list of known spellings can.

>>> known = Spellings(["ışık", "Straße", "Maße"])
>>> known.find("Işık"), known.find("STRASSE"), known.find("Masse")
('ışık', 'Straße', None)
"""

import re
from collections.abc import Iterable

from grammar.notation.atoms import unquoted
from grammar.text.tokeniser import fold

_CAPITALS = {"I": "[iı]", "SS": "(?:ss|ß)"}
_CAPITAL = re.compile("(I|SS)")


def has_hidden_letter(text: str) -> bool:
    """Whether it has a letter that does not come back from its capital."""
    return "ı" in text or "ß" in text or "ẞ" in text


class Spellings:
    """Finds a known spelling from any other that differs from it only in letter case."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._known: dict[str, list[str]] = {}
        for written in known:
            self.add(written)

    def add(self, written: str) -> None:
        alike = self._known.setdefault(_blurred(written), [])
        if written not in alike:
            alike.append(written)

    def meet(self, words: Iterable[str]) -> None:
        """Add those that are new. A spelling that hides no letter is taken before one that may."""
        for written in sorted(dict.fromkeys(words), key=lambda word: len(_CAPITAL.findall(word))):
            if not self.find(written):
                self.add(written)

    def find(self, written: str) -> str | None:
        alike = self._known.get(_blurred(written), ())
        if written in alike:
            return written
        fitting = (known for known in alike if _may_be(written, known) or _may_be(known, written))
        # A language that has ı writes the capital of i as İ, so there KIR is kır and not kir.
        form = fold(written)
        return max(fitting, key=lambda known: (known.count("ı"), fold(known) == form), default=None)


class ConceptNames:
    """The same for the names of concepts. Case does matter in `m`, `mW` and `PlayMusic`."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._names = {unquoted(name): name for name in known}
        self._spellings = Spellings(filter(_is_plainly_cased, self._names))

    def add(self, name: str) -> str:
        self._names[name] = name
        if _is_plainly_cased(name):
            self._spellings.add(name)
        return name

    def find(self, name: str) -> str | None:
        found = self._spellings.find(name) if _is_plainly_cased(name) else name
        return self._names.get(found or name)


def _is_plainly_cased(name: str) -> bool:
    """Whether each of its words is in small letters, in capitals, or has only a first capital."""
    words = re.findall(r"[^\W\d_]+", name)
    return len(name) > 1 and all(word.isupper() or word[1:] == word[1:].lower() for word in words)


def _blurred(text: str) -> str:
    return fold(text).replace("ı", "i").replace("ß", "ss")


def _may_be(written: str, other: str) -> bool:
    if fold(written) == (form := fold(other)):
        return True
    parts = _CAPITAL.split(written)
    return bool(re.fullmatch("".join(_CAPITALS.get(part) or re.escape(fold(part)) for part in parts), form))
