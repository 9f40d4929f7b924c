"""From a corpus to a pair file, or to a sheet in which a person fills in the meanings."""

import csv
import json
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO

from grammar.files.access import read_text
from grammar.files.checksums import BLANK, signed
from grammar.files.output_kinds import signed_kind
from grammar.files.outputs import Kind
from grammar.notation.atoms import STRING
from grammar.notation.penman import write_graph
from learner.corpora.meanings import RoleMap
from learner.corpora.sentence import Sentence
from learner.corpora.tables import tally
from learner.pairs import SHEET_DELIMITERS, Pair
from learner.pairs.sheets import inert

_log = logging.getLogger(__name__)

# With no checksum, every meaning is derived or every one is blank.
_UNSIGNED = [
    re.compile(rf'(?:\{{"utterance": {STRING.pattern}, "meaning": {meaning}(?:, "kind": "[^"]*")?\}}\n?)++')
    for meaning in (rf'(?="\(x\d+ / ){STRING.pattern}', '""')
]
PAIR_FILE = signed_kind("pair file", lambda text: any(shape.fullmatch(text) for shape in _UNSIGNED))


@dataclass(frozen=True, slots=True)
class PairCounts:
    derived: int  # rows with a meaning
    blank: int  # rows to fill in
    left_out: int  # utterances that gave no meaning and have no row


def derive_rows(sentences: Iterable[Sentence], role_map: RoleMap) -> list[Pair]:
    """One for each sentence, with or without a meaning."""
    rows = []
    for each in sentences:
        graph = role_map.meaning(each.tree) if each.tree else None
        age = None if each.age_in_months is None else round(each.age_in_months, 2)
        meaning = write_graph(graph) if graph else None
        rows.append(Pair(each.utterance.text, meaning, kind=each.speaker, age=age, speaker=each.speaker))
    if role_map.unmapped:
        _log.warning(
            "Unmapped relations became roles of the same name: %s. Add them to a copy of %s and give it"
            " as the role map.",
            tally(role_map.unmapped),
            role_map.path,
        )
    return rows


def write_rows(rows: Sequence[Pair], stream: TextIO, suffix: str | None) -> PairCounts:
    """Write in the format of `suffix`. With none, that is JSON Lines if any meaning is known, else CSV."""
    derived = [row for row in rows if row.meaning]
    suffix = suffix or (".jsonl" if derived else ".csv")
    if suffix in SHEET_DELIMITERS:
        written = rows
        sheet = csv.writer(stream, delimiter=SHEET_DELIMITERS[suffix], lineterminator="\n")
        more = [name for name in ("candidates", "age", "speaker") if any(getattr(row, name) for row in rows)]
        sheet.writerow(["utterance", "meaning", *more])
        sheet.writerows(
            [inert(row.utterance), row.meaning, *(_cell(row, name) for name in more)] for row in rows
        )
    else:
        written = derived or rows
        for row in written:
            known = {name: getattr(row, name) for name in ("kind", "age", "speaker", "candidates")}
            pair = {"utterance": row.utterance, "meaning": row.meaning or ""}
            pair |= {name: value for name, value in known.items() if value not in (None, ())}
            print(json.dumps(pair, ensure_ascii=False), file=stream)
    return PairCounts(len(derived), len(written) - len(derived), len(rows) - len(written))


def with_checksum(json_lines: str) -> str:
    """JSON has no comments, so the first row gets a field that no reader heeds."""
    return json_lines and signed(json_lines.replace("}\n", f', "#": "{BLANK}"}}\n', 1), PAIR_FILE.name)


def sheet_kind(new_sheet: str) -> Kind:
    """A sheet is there to be typed in, so it gives way only to one that holds all of it."""
    return Kind("sheet", lambda path: new_sheet.startswith(read_text(path) + "\n"))


def _cell(row: Pair, name: str) -> object:
    return " | ".join(row.candidates) if name == "candidates" else inert(getattr(row, name))
