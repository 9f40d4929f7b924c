"""What `blick analyze` writes. Workers make the entries, and the command only has to print them."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from asp.results.analysis import Analysis
from blick.nested import as_nested
from blick.output.display import as_row, console, show, show_rows
from grammar.errors import BlickError
from learner.pairs import Pair
from learner.pairs.slots import HEAD

Entry = str | Analysis

_NO_ANALYSIS = {
    "meaning": None,
    "confidence": 0,
    "cost": None,
    "surprisal": None,
    "complete": False,
    "optimal": False,
}
_NO_DETAILS: dict[str, object] = {
    "skipped": [],
    "guessed": [],
    "costs": {},
    "constructions": [],
    "reasons": [],
}


@dataclass(frozen=True)
class Listing:
    as_json: bool
    head: str | None  # of nested meanings; None leaves them in PENMAN
    width: int | None  # of plain text; None for a terminal, which only the command itself can draw on

    @classmethod
    def for_output(cls, as_json: bool, nested: bool, head: str | None) -> "Listing":
        screen = console()
        key = (head or HEAD) if nested else None
        return cls(as_json or nested, key, None if screen.is_terminal else screen.width)

    def entry(self, analysis: Analysis, why_not: Sequence[str] = ()) -> Entry:
        if self.as_json:
            row = as_row(analysis) | ({"why_not": why_not} if why_not else {})
            return _line(row | ({"meaning": as_nested(analysis.meaning, self.head)} if self.head else {}))
        if self.width is None:
            return analysis
        screen = console(text := io.StringIO())
        screen.width = self.width
        show(analysis, screen)
        return text.getvalue()

    def write(self, entry: Entry) -> None:
        if isinstance(entry, str):
            sys.stdout.write(entry)
        else:
            show(entry, console())
        if not self.as_json:
            sys.stdout.flush()

    def write_batch(self, batch: Iterable[tuple[Pair, Entry | BlickError]]) -> int:
        """Write every row, and count those that were refused."""
        refused = 0
        for pair, outcome in batch:
            if isinstance(outcome, BlickError):
                refused += 1
                self._write_refusal(pair, outcome)
            else:
                self.write(outcome)
        return refused

    def _write_refusal(self, pair: Pair, error: BlickError) -> None:
        if self.as_json:
            self.write(
                _line({"utterance": pair.utterance, **_NO_ANALYSIS, **_NO_DETAILS, "error": str(error)})
            )
        else:
            console().print(pair.utterance, soft_wrap=True)
            show_rows([("refused", error.cause)], console())
            print()
        console(sys.stderr).print(str(error), soft_wrap=True)


def _line(row: object) -> str:
    return json.dumps(row, ensure_ascii=False) + "\n"
