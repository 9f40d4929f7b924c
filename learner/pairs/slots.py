"""Meanings given as slots. One slot is the head, and the others are its roles.

action=move, object=box, amount=3 is (m / move :object (b / box) :amount 3).
"""

import json
import re
from collections.abc import Mapping
from functools import lru_cache

import regex

from grammar.atoms import unquoted
from grammar.capitals import Names
from grammar.errors import BlickError, Place
from grammar.graph import Edge, Graph
from grammar.model import OpenClass
from grammar.spelling import as_constant, open_class
from grammar.tokeniser import Tokeniser, fold, tidy
from grammar.utterance import Token
from learner.pairs.numbers import read_number

HEAD = "action"  # without a slot of this name, the first is the head
Spellings = dict[str, Names]  # how each slot's values were first written in one file

_TOKENISER = Tokeniser()
_NARROW = {0xFEE0 + code: code for code in range(0x21, 0x7F)}  # from the full-width twins of ASCII
_FAILED_FORMULA = re.compile(r"#[A-Z/0]+[!?]|#N/A")


@lru_cache(maxsize=1 << 10)
def field_name(title: str) -> str:
    """`Amount (cm)` is `amount_cm`, which PENMAN and a grammar can both hold as a role."""
    title = fold(title).strip()
    return title if title.startswith("#") else "_".join(regex.findall(r"\w+", title))


def slot_graph(
    slots: Mapping[str, object], utterance: str, place: Place, spellings: Spellings
) -> Graph | None:
    """None if every slot is empty."""
    cells = {name: text for name, value in slots.items() if (text := _cell(name, value, place))}
    if not cells:
        return None
    if "" in cells:
        raise BlickError(f"{cells['']!r} stands in a column that has no name. Name it in the header.", place)
    head = HEAD if HEAD in slots else next(filter(None, slots))
    if head not in cells or cells[head].isdigit():
        raise BlickError(
            f"the other slots are roles of the {head}, which is {cells.get(head, 'empty')} in this row. "
            "Give it a word, or if that column is no part of the meaning, start its name with #.",
            place,
        )

    def concept(slot: str, text: str) -> str:
        names = spellings.get(slot) or spellings.setdefault(slot, Names())
        return unquoted(json.dumps(names.find(text) or names.add(text), ensure_ascii=False))

    concepts, edges = [concept(head, cells.pop(head))], []
    for role, text in cells.items():
        if constant := _constant(text, utterance, place):
            edges.append(Edge(0, role, constant))
        else:
            edges.append(Edge(0, role, len(concepts)))
            concepts.append(concept(role, text))
    return Graph(tuple(concepts), tuple(edges))


def _cell(name: str, value: object, place: Place) -> str:
    if isinstance(value, list | dict):
        raise BlickError(f"the slot {name} holds several values. Write this meaning in PENMAN.", place)
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    if _FAILED_FORMULA.fullmatch(text):
        raise BlickError(f"the slot {name} holds {text}, which is a formula that failed.", place)
    return " ".join(tidy(text).translate(_NARROW).split())


def _constant(text: str, utterance: str, place: Place) -> str | None:
    """Numbers and identifiers, spelt as the analyser copies them out of an utterance."""
    if number := read_number(text, utterance, place):
        return number
    token = Token(text, fold(text))
    is_identifier = " " not in text and open_class(token) is OpenClass.IDENTIFIER
    # An underscore alone makes a name such as pick_up, and not an identifier.
    if not (is_identifier and any(map(str.isdigit, text))):
        return None
    said = [each for each in _TOKENISER.tokenise(utterance).tokens if each.form == token.form]
    return as_constant(said[0] if said and token not in said else token).text
