"""Names, strings and constants, to and from their written forms. Any text survives the round trip."""

import re

from grammar.model.constraints import SPELLING, Constant, Value

_PLAIN_NAME = re.compile(
    r"""[^\s\d\-+.,:;|<>"'`#@/=*()\[\]{}“”‘’][^\s+.,:;|<>"'`#@/=*()\[\]{}“”‘’]*""",
)
_PLAIN_CONSTANT = re.compile(r'[+-]|-?[0-9]+(\.[0-9]+)?|"([^"\\\n]|\\.)*"')
# Words that may stand where a name could, and so must be quoted to be names.
_KEYWORDS = frozenset(
    {"any", "before", "class", "designates", "either", "evokes", "example", "given", "many", "meaning"}
    | {"meets", "or", "ignore", "self", "optional", "repeated", "movable", "extraposed"}
    | {"constituents", "form", "agreement", "inflection", "affixes"}
)
_UNESCAPES = {"n": "\n", "r": "\r"}


def unquote(written: str) -> str:
    """The text of a name, string or symbol."""
    if written[0] not in "`\"'“":
        return written
    if "\\" not in written:
        return written[1:-1]
    return re.sub(r"\\(.)", lambda escape: _UNESCAPES.get(escape[1], escape[1]), written[1:-1])


def read_constant(written: str) -> Constant:
    if written[0] == "“":
        return Constant(quote(unquote(written)))
    return Constant(unquote(written) if written[0] == "'" else written)


def quote(text: str, mark: str = '"') -> str:
    escaped = text.replace("\\", "\\\\").replace(mark, "\\" + mark).replace("\n", "\\n").replace("\r", "\\r")
    return mark + escaped + mark


def name(text: str) -> str:
    return text if _PLAIN_NAME.fullmatch(text) and text not in _KEYWORDS else quote(text, "`")


def value(given: Value) -> str:
    if isinstance(given, str):
        return name(given)
    return (
        given.text if given == SPELLING or _PLAIN_CONSTANT.fullmatch(given.text) else quote(given.text, "'")
    )
