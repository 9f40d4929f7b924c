"""Meanings given as slots. One slot is the head, and the others are its roles.

action=move, object=box, amount=3 is (m / move :object (b / box) :amount 3).
"""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

import regex

from grammar.errors import BlickError, Place, check_unicode
from grammar.model.graph import Edge, Graph
from grammar.model.utterance import Token
from grammar.notation.atoms import unquoted
from grammar.text.capitals import ConceptNames
from grammar.text.tokeniser import Tokeniser, fold, tidy
from grammar.text.values import open_class
from learner.pairs.numbers import read_number

HEAD = "action"
_OTHER_HEADS = ("intent", "command", "operation", "predicate", "verb")
# Columns that say who spoke, or when, and so are never what an utterance is about.
_CIRCUMSTANCES = (
    *(
        "speaker",
        "participant",
        "child",
        "user",
        "author",
        "annotator",
        "role",
        "age",
        "date",
        "time",
        "timestamp",
    ),
    *("session", "turn", "file", "corpus", "source", "language", "lang", "split", "id"),
)

_log = logging.getLogger(__name__)
_TOKENISER = Tokeniser()
_NARROW = {0xFEE0 + code: code for code in range(0x21, 0x7F)}  # from the full-width twins of ASCII
_FAILED_FORMULA = re.compile(r"#[A-Z/0]+[!?]|#N/A")


@lru_cache(maxsize=1 << 10)
def field_name(title: str) -> str:
    """`Amount (cm)` is `amount_cm`, which PENMAN and a grammar can both hold as a role."""
    title = fold(title).strip()
    return title if title.startswith("#") else "_".join(regex.findall(r"\w+", title))


class Slots:
    """Reads the rows of one file."""

    def __init__(self, is_quiet: bool = False) -> None:
        self._spellings: dict[str, ConceptNames] = defaultdict(ConceptNames)  # values, as first written
        self._heads_named: set[str] = set()
        self._is_quiet = is_quiet

    def graph(self, slots: Mapping[str, object], utterance: str, place: Place) -> Graph | None:
        """None if every slot is empty."""
        cells = {name: text for name, value in slots.items() if (text := _cell(name, value, place))}
        if not cells:
            return None
        if "" in cells:
            raise BlickError(
                f"{cells['']!r} stands in a column that has no name. Name it in the header.", place
            )
        head = HEAD if HEAD in slots else self._head([name for name in slots if name], place)
        if head not in cells or cells[head].isdigit():
            raise BlickError(
                f"the other slots are roles of the {head}, which is {cells.get(head, 'empty')} in this row. "
                "Give it a word, or if that column is no part of the meaning, start its name with #.",
                place,
            )
        concepts, edges = [self._concept(head, cells.pop(head))], []
        for role, text in cells.items():
            if constant := _constant(text, utterance, place):
                edges.append(Edge(0, role, constant))
            else:
                edges.append(Edge(0, role, len(concepts)))
                concepts.append(self._concept(role, text))
        return Graph(tuple(concepts), tuple(edges))

    def _head(self, names: list[str], place: Place) -> str:
        """For a file with no action column. A choice that could be wrong is named, once."""
        likely = [name for name in names if name in _OTHER_HEADS]
        possible = [name for name in names if name.removesuffix("_id") not in _CIRCUMSTANCES]
        head = (likely or possible or names)[0]
        is_plain = len(names) == 1 or (likely and head == names[0])
        if not (is_plain or self._is_quiet or head in self._heads_named):
            self._heads_named.add(head)
            _log.warning(
                "%s: no column is called %s, so %s is the top of each meaning, with the roles %s. "
                "Rename the column that should be, and put # before any that is no part of the meaning.",
                *(place.file, HEAD, head, ", ".join(name for name in names if name != head)),
            )
        return head

    def _concept(self, slot: str, text: str) -> str:
        names = self._spellings[slot]
        return unquoted(json.dumps(names.find(text) or names.add(text), ensure_ascii=False))


def _cell(name: str, value: object, place: Place) -> str:
    if isinstance(value, list | dict):
        raise BlickError(f"the slot {name} holds several values. Write this meaning in PENMAN.", place)
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    check_unicode(text, place)
    if _FAILED_FORMULA.fullmatch(text):
        raise BlickError(f"the slot {name} holds {text}, which is a formula that failed.", place)
    return " ".join(tidy(text).translate(_NARROW).split())


def _constant(text: str, utterance: str, place: Place) -> str | None:
    """Numbers, times, dates and identifiers, spelt as the analyser copies them out of an utterance."""
    if number := read_number(text, utterance, place):
        return number
    token = Token(text, fold(text))
    # An underscore alone makes a name such as pick_up, and not an identifier.
    if " " in text or not (open_class(token) and any(map(str.isdigit, text))):
        return None
    tokens = _TOKENISER.tokenise(utterance).tokens
    said = [each.written for each in tokens if _unpadded(each.form) == _unpadded(token.form)]
    return json.dumps(said[0] if said and text not in said else text, ensure_ascii=False)


def _unpadded(form: str) -> str:
    """A spreadsheet saves the time 6:20 as 06:20:00."""
    return re.sub(r"^0?(\d+:\d\d)(:00)?$", r"\1", form)
