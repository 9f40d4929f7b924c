"""How PENMAN spells concepts, constants and roles, and which spellings say the same.

>>> atom("st. louis"), unquoted('"st. louis"'), uninverted("ARG0-of"), uninverted("consist-of")
('"st. louis"', 'st. louis', ('ARG0', True), ('consist-of', False))
"""

import json
import re
import unicodedata
from functools import lru_cache

SYMBOL = re.compile(r'[^\s"()/:~#][^\s"()/:~]*')
STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
INVERSE = "-of"
_NOT_INVERSIONS = ("consist-of", "prep-on-behalf-of", "prep-out-of")  # roles of AMR in their own right
_NOT_IN_A_ROLE = re.compile(r'[\s"()/:~]')


def atom(text: str) -> str:
    """Text as PENMAN can hold it: as it is where that is safe, and otherwise in quotes."""
    return text if SYMBOL.fullmatch(text) or STRING.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def text_of(written: str) -> str:
    """Without the quotes that PENMAN needs."""
    if not STRING.fullmatch(written):
        return written
    try:
        return unicodedata.normalize("NFC", json.loads(written, strict=False).encode().decode())
    except ValueError:  # an escape that stands for no letter
        return written[1:-1]


def unquoted(concept: str) -> str:
    """A concept's name. One that is empty, or is itself in quotes, keeps its own so that it reads back."""
    if not concept.startswith('"'):
        return concept
    name = text_of(concept)
    return name if name and not STRING.fullmatch(name) else concept


@lru_cache(maxsize=1 << 12)
def plain_constant(constant: str) -> str:
    """One spelling for each constant, however it was escaped."""
    return constant if SYMBOL.fullmatch(constant) else json.dumps(text_of(constant), ensure_ascii=False)


def role_name(role: str) -> str:
    """PENMAN has no quotes for a role."""
    return _NOT_IN_A_ROLE.sub("_", role)


def is_inversion(role: str) -> bool:
    return role.endswith(INVERSE) and role not in _NOT_INVERSIONS


@lru_cache(maxsize=1 << 12)
def uninverted(role: str) -> tuple[str, bool]:
    """The one role that stands for this and its inverse, and whether the two point opposite ways."""
    if is_inversion(role):
        name, is_opposite = uninverted(role.removesuffix(INVERSE))
        return name, not is_opposite
    return ("mod", True) if role == "domain" else (role_name(role), False)  # in AMR, :domain is :mod-of
