"""PENMAN files in the style of AMR corpora: each graph under a `# ::snt` line."""

import re
from collections.abc import Iterator

from grammar.errors import BlickError, Place
from grammar.notation.penman import open_brackets
from learner.pairs.pair import Row

_FIELD = re.compile(r"(?:^#+|\s)::([\w-]+)")


def is_metadata(line: str) -> bool:
    return line.lstrip().startswith("#") and bool(_FIELD.search(line.strip()))


def read_amr(lines: Iterator[str], file: str) -> Iterator[Row]:
    fields: dict[str, str] = {}
    graph: list[str] = []
    start = 0
    for number, line in enumerate(map(str.strip, lines), 1):
        found = _fields(line) if line.startswith("#") else {}
        is_whole = not line and graph and open_brackets(" ".join(graph)) <= 0
        if is_whole or (found and graph) or "snt" in found.keys() & fields:
            yield _row(fields, graph, Place(file, start))
            fields, graph = {}, []
        fields |= found
        if line and not line.startswith("#"):
            graph.append(line)
        if "snt" in found or (line and len(graph) == 1 and "snt" not in fields):
            start = number
    if graph or "snt" in fields:
        yield _row(fields, graph, Place(file, start))


def _fields(comment: str) -> dict[str, str]:
    _, *parts = _FIELD.split(comment)
    return {name.lower(): value.strip() for name, value in zip(parts[::2], parts[1::2], strict=True)}


def _row(fields: dict[str, str], graph: list[str], place: Place) -> Row:
    if not (utterance := fields.get("snt") or fields.get("tok")):
        raise BlickError("this graph has no sentence. Put a line `# ::snt the words` above it.", place)
    others = {name: fields.get(name) for name in ("kind", "age", "speaker")}
    return {"utterance": utterance, "meaning": " ".join(graph) or None, **others}, place
