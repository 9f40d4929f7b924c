"""A checksum inside a text, by which blick knows that it wrote the text and nobody has edited it.

>>> text = signed(f"word\\n# {BLANK}\\n", "grammar")
>>> is_intact(text, "grammar"), is_intact(text + "more", "grammar"), is_intact(text, "report")
(True, False, False)
"""

import hashlib
import re

_LABEL = "blick-checksum:"
BLANK = _LABEL + "0" * 16
NOTICE = f"blick will not replace this file once it is edited. {BLANK}"
_CHECKSUM = re.compile(_LABEL + "[0-9a-f]{16}")


def signed(text: str, kind: str) -> str:
    """The text with its checksum in place of BLANK. Line endings do not count, since git changes them."""
    lines = "\n".join([kind, *_CHECKSUM.sub(BLANK, text).strip().splitlines()])
    before, _, after = text.rpartition(BLANK)
    return before + _LABEL + hashlib.sha256(lines.encode(errors="replace")).hexdigest()[:16] + after


def is_signed(text: str) -> bool:
    return _LABEL in text


def is_intact(text: str, kind: str) -> bool:
    found = _CHECKSUM.findall(text)
    if not found:
        return False
    before, _, after = text.rpartition(found[-1])
    return signed(before + BLANK + after, kind) == text
