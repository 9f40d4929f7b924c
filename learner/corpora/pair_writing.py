"""From a corpus to a pair file, or to a sheet in which a person fills in the meanings."""

import csv
import json
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from grammar.atoms import STRING
from grammar.checksums import BLANK, signed
from grammar.files import read_text
from grammar.output_kinds import signed_kind
from grammar.outputs import Kind
from grammar.penman_notation import write_graph
from learner.corpora.meanings import RoleMap
from learner.corpora.sentence import Sentence
from learner.corpora.tables import tally
from learner.pairs import FORMULA_STARTS, SHEET_DELIMITERS

_log = logging.getLogger(__name__)

# With no checksum, every meaning is derived or every one is blank.
_UNSIGNED = [
    re.compile(rf'(?:\{{"utterance": {STRING.pattern}, "meaning": {meaning}(?:, "kind": "[^"]*")?\}}\n?)++')
    for meaning in (rf'(?="\(x\d+ / ){STRING.pattern}', '""')
]
PAIR_FILE = signed_kind("pair file", lambda text: any(shape.fullmatch(text) for shape in _UNSIGNED))


class Row(NamedTuple):
    utterance: str
    meaning: str | None  # PENMAN
    kind: str | None  # the speaker


@dataclass(frozen=True, slots=True)
class PairCounts:
    derived: int  # rows with a meaning
    blank: int  # rows to fill in
    left_out: int  # utterances that gave no meaning and have no row


def derive_rows(sentences: Iterable[Sentence], role_map: RoleMap) -> list[Row]:
    rows = []
    for sentence in sentences:
        meaning = role_map.meaning(sentence.tree) if sentence.tree else None
        rows.append(Row(sentence.utterance.text, write_graph(meaning) if meaning else None, sentence.speaker))
    if role_map.unmapped:
        _log.warning(
            "Unmapped relations became roles of the same name: %s. Add them to a copy of %s and give it"
            " as the role map.",
            tally(role_map.unmapped),
            role_map.path,
        )
    return rows


def write_rows(rows: Sequence[Row], stream: TextIO, suffix: str | None) -> PairCounts:
    """Write in the format of `suffix`. With none, that is JSON Lines if any meaning is known, else CSV."""
    derived = [row for row in rows if row.meaning]
    suffix = suffix or (".jsonl" if derived else ".csv")
    if suffix in SHEET_DELIMITERS:
        written = rows
        sheet = csv.writer(stream, delimiter=SHEET_DELIMITERS[suffix], lineterminator="\n")
        sheet.writerow(["utterance", "meaning"])
        sheet.writerows([_inert(row.utterance), row.meaning] for row in rows)
    else:
        written = derived or rows
        for row in written:
            pair = {"utterance": row.utterance, "meaning": row.meaning or ""}
            print(
                json.dumps(pair | ({"kind": row.kind} if row.kind else {}), ensure_ascii=False), file=stream
            )
    return PairCounts(len(derived), len(written) - len(derived), len(rows) - len(written))


def with_checksum(json_lines: str) -> str:
    """JSON has no comments, so the first row gets a field that no reader heeds."""
    return json_lines and signed(json_lines.replace("}\n", f', "#": "{BLANK}"}}\n', 1), PAIR_FILE.name)


def sheet_kind(new_sheet: str) -> Kind:
    """A sheet is there to be typed in, so it gives way only to one that holds all of it."""
    return Kind("sheet", lambda path: new_sheet.startswith(read_text(path) + "\n"))


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
