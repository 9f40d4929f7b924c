"""JSON Lines, and one JSON array."""

import json
import re
from collections.abc import Iterator

from grammar.errors import BlickError, Place
from learner.pairs.pair import Row

_ROW = '{"utterance": "you lost a shoe", "meaning": "(l / lose :ARG1 (s / shoe))"}'
_NEXT = re.compile(r"[^\s,]")


def read_json_lines(lines: Iterator[str], file: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line.strip().lstrip("\ufeff"))  # joined files keep their byte order marks
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise BlickError(f"each line must be one JSON object, such as {_ROW}", Place(file, number))
        yield row, Place(file, number)


def read_json_array(lines: Iterator[str], file: str) -> Iterator[Row]:
    """Items are decoded one by one, so that each knows its line."""
    text, decoder = "\n".join(lines), json.JSONDecoder()
    position, counted, line = text.index("[") + 1, 0, 1
    while True:
        if not (found := _NEXT.search(text, position)):
            raise BlickError("the file ends after this item, but the array is not closed.", Place(file, line))
        position = found.start()
        line, counted = line + text.count("\n", counted, position), position
        if text.startswith("]", position):
            break
        try:
            row, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise BlickError(f"this is not JSON: {error.msg}.", Place(file, error.lineno)) from None
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise BlickError(f"each item must be a JSON object, such as {_ROW}", Place(file, line))
        yield row, Place(file, line)
    if text[position + 1 :].strip():
        raise BlickError("the array ends here, but the file goes on.", Place(file, line))
