"""ECG's lexicon: tokens fill type constructions, and two tables give their word forms."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grammar.errors import BlickError, Place
from grammar.notation.ecg.parsing import Definition, Statement, chain
from grammar.notation.ecg.preferences import Line, Preferences, content_lines

_log = logging.getLogger(__name__)

_VALUE = r'"[^"]*"|@?\w[\w-]*'
_SLOT = r"[\w-]+(?:\.[\w-]+)*"
_ASSIGNMENT = re.compile(rf"({_SLOT})\s*<--\s*({_VALUE})")
_PAIR = re.compile(rf"({_SLOT})\s*,\s*({_VALUE})")


@dataclass(frozen=True)
class InflectionRow:
    """What an inflection adds to words of some types."""

    statements: tuple[Statement, ...]
    types: tuple[str, ...]
    place: Place


class EcgLexicon:
    """An inflection is named by its flags, in sorted order: `PastTense-Plural`."""

    def __init__(self, preferences: Preferences) -> None:
        self.tokens: list[tuple[str, Definition]] = []  # each with its lemma
        self.forms: dict[str, dict[tuple[str, str], None]] = defaultdict(
            dict
        )  # lemma: (inflection, spelling)
        self.table: dict[str, dict[str, InflectionRow]] = defaultdict(dict)  # by inflection, then by section
        for path in _files(preferences, "TOKEN_PATH"):
            self.tokens += _tokens(path)
        for path in _files(preferences, "MORPHOLOGY_PATH"):
            self._read_forms(path)
        for path in _files(preferences, "TABLE_PATH"):
            self._read_table(path)

    def _read_forms(self, path: Path) -> None:
        lemmas = {lemma for lemma, _ in self.tokens}
        for text, place in _lines(path):
            spelling, *rest = text.split()
            if not rest or len(rest) % 2:
                raise BlickError("write a word form, then pairs of a lemma and its flags.", place)
            for lemma, flags in zip(rest[::2], rest[1::2], strict=True):
                if lemma in lemmas:
                    self.forms[lemma][_inflection(flags), spelling] = None

    def _read_table(self, path: Path) -> None:
        section = None
        for text, place in _lines(path):
            fields = [field.strip() for field in text.split("::")]
            if text in ("Constructional", "Meaning"):
                section = text
            elif section is None:
                raise BlickError("a table starts with the line `Constructional` or `Meaning`.", place)
            elif len(fields) != 3 or _PAIR.sub("", fields[1]).strip(", \t"):
                raise BlickError(
                    "write Flags :: slot, value, slot, value :: Construction, Construction.", place
                )
            else:
                added = tuple(
                    Statement(chain(slot), "ASSIGN", value, place) for slot, value in _PAIR.findall(fields[1])
                )
                types = tuple(fields[2].replace(",", " ").split())
                self.table[_inflection(fields[0])][section] = InflectionRow(added, types, place)


def _files(preferences: Preferences, key: str) -> list[Path]:
    """One empty file among others is usual. If all are, that would show only as missing words."""
    paths = preferences.all_files(key)
    if paths and not any(next(_lines(path), None) for path in paths):
        _log.warning("%s: there is nothing in the files of %s.", paths[0], key)
    return paths


def _lines(path: Path) -> Iterator[Line]:
    """Composed, as the names in the grammar's other files are."""
    return (Line(unicodedata.normalize("NFC", text), place) for text, place in content_lines(path, "#"))


def _inflection(flags: str) -> str:
    return "-".join(sorted({flag.strip() for flag in re.split("[/,]", flags)}))


def _tokens(path: Path) -> Iterator[tuple[str, Definition]]:
    for text, place in _lines(path):
        lemma, *fields = (field.strip() for field in text.split("::"))
        assignments = [_ASSIGNMENT.fullmatch(field) for field in fields[1:] if field]
        if not lemma or not fields or not all(assignments):
            raise BlickError("write lemma :: TypeConstruction :: slot <-- value :: slot <-- value.", place)
        statements = [Statement(chain(each[1]), "ASSIGN", each[2], place) for each in assignments if each]
        yield (
            lemma,
            Definition("construction", f"{lemma}_{fields[0]}", (fields[0],), place, statements=statements),
        )
