"""The user's own questions: pairs, minimal pairs or a scene script, put to each month's grammar."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from asp.analyser import check_length
from blick.analyzer import Analyzer
from blick.hearing import as_pairs, blaming
from blick.scoring.evaluation import score
from blick.studies.measures import Measure, average, percentage
from blick.workbench.arguments import InputPath, OutputPath
from blick.workbench.bench import Workbench
from blick.workbench.language import Command, read_command
from blick.workbench.script import read_script
from grammar.errors import BlickError, Place
from grammar.files.access import PathLike, read_lines
from grammar.text.tokeniser import Tokeniser
from learner.categories import Categories
from learner.pairs import Pair
from learner.pairs.json_rows import read_json_array, read_json_lines
from learner.pairs.slots import field_name

_COLUMNS = {"good": "bad", "sentence_good": "sentence_bad", "grammatical": "ungrammatical"}
_KINDS = ("kind", "uid")  # the second is BLiMP's


@dataclass(frozen=True)
class Pairs:
    name: str
    rows: list[Pair]

    def __call__(self, analyzer: Analyzer, model: Categories | None) -> Iterator[Measure]:
        result = score(analyzer, self.rows, workers=1, coverage=False)
        for kind, own in (("", result.overall), *result.by_kind.items()):
            yield Measure("probe_exact", round(own.exact, 2), _item(self.name, kind))
            yield Measure("probe_binding_f1", round(own.binding_f1, 2), _item(self.name, kind))


@dataclass(frozen=True)
class MinimalPairs:
    name: str
    rows: list[tuple[str, str, str]]  # the good sentence, the bad one, and their kind

    def __call__(self, analyzer: Analyzer, model: Categories | None) -> Iterator[Measure]:
        margins: dict[str, list[float]] = defaultdict(list)
        for good, bad, kind in self.rows:
            margin = (analyzer.analyze(bad).surprisal or 0) - (analyzer.analyze(good).surprisal or 0)
            for each in dict.fromkeys(("", kind)):
                margins[each].append(margin)
        for kind, own in margins.items():
            preferred = percentage(0.5 if margin == 0 else margin > 0 for margin in own)  # a tie is a guess
            yield Measure("probe_preferred", preferred, _item(self.name, kind))
            yield Measure("probe_margin", average(own), _item(self.name, kind))


@dataclass(frozen=True)
class Script:
    name: str
    lines: list[tuple[str, Place]]  # as text, which can be sent to a worker

    def __call__(self, analyzer: Analyzer, model: Categories | None) -> Iterator[Measure]:
        bench, met = Workbench(analyzer.grammar, model, output=io.StringIO()), []
        for text, place in self.lines:
            command, passed = read_command(text, place, Path()), bench.passed
            try:
                bench.carry_out(command)
            except BlickError:  # such as for a construction that this month does not have yet
                is_met = command.form.keywords[:2] == ("expect", "not")
            else:
                is_met = bench.passed > passed
            met += [is_met] * _is_expectation(command)
        yield Measure("probe_met", percentage(met), self.name)


Probe = Pairs | MinimalPairs | Script


def read_probe(path: PathLike, say: Callable[[str], None]) -> Probe:
    name = Path(path).name
    if name.lower().endswith(".scene"):
        return Script(name, _commands(path, say))
    if rows := _minimal_pairs(path):
        return MinimalPairs(name, rows)
    try:
        pairs = as_pairs(path)
    except BlickError as error:
        hint = " A probe holds pairs, minimal pairs with the fields good and bad, or a script named .scene."
        raise BlickError(error.cause + hint * ("utterance" in error.cause), error.place) from None
    for pair in pairs:
        with blaming(pair):
            pair.meaning_graph()
            pair.scene_graph()
    return Pairs(name, pairs)


def _commands(path: PathLike, say: Callable[[str], None]) -> list[tuple[str, Place]]:
    kept = []
    for command in (step for step in read_script(path) if isinstance(step, Command)):
        if command.form.keywords[0] in ("load", "categories") or any(
            isinstance(each, OutputPath) for each in command.values
        ):
            say(f"{command.place}: `{command.text}` is passed over, since each month has its own grammar.")
        elif any(isinstance(value, InputPath) for value in command.values):
            raise BlickError(
                "a probe reads no other file. Use `teach` for what it should learn.", command.place
            )
        elif command.form.keywords[0] == "quit":
            break
        else:
            kept.append(command)
    if not any(map(_is_expectation, kept)):
        raise BlickError("this script has no `expect`, so there is nothing to score.", Place(str(path)))
    return [(command.text, command.place) for command in kept]


def _is_expectation(command: Command) -> bool:
    return command.form.keywords[0] == "expect"


def _minimal_pairs(path: PathLike) -> list[tuple[str, str, str]]:
    """Nothing if the file has no column for a good sentence."""
    found: list[tuple[str, str, str]] = []
    tokeniser = Tokeniser()
    for row, place in _rows(path):
        fields = {field_name(name): value for name, value in row.items() if name}
        if not (good := next((name for name in _COLUMNS if name in fields), None)) and not found:
            break
        both = [fields.get(good or ""), fields.get(_COLUMNS.get(good or "", ""))]
        if not all(isinstance(text, str) and text.strip() for text in both):
            raise BlickError("a minimal pair needs a good sentence and a bad one.", place)
        with blaming(Pair("", place=place)):
            for text in both:
                check_length(tokeniser.tokenise(str(text)))
        kind = next((str(fields[name]) for name in _KINDS if fields.get(name)), "")
        found.append((str(both[0]), str(both[1]), kind))
    return found


def _rows(path: PathLike) -> Iterator[tuple[dict[str, Any], Place]]:
    if str(path).lower().endswith((".xlsx", ".xlsm")):
        return
    lines, file = list(read_lines(path)), str(path)
    start = next((number for number, line in enumerate(lines) if line.strip()), 0)
    first = "".join(lines[start : start + 1]).strip()
    if first.startswith(("{", "[")):
        yield from (read_json_lines if first[0] == "{" else read_json_array)(iter(lines), file)
        return
    sheet = csv.DictReader(lines[start:], delimiter=max("\t;,", key=first.count), skipinitialspace=True)
    for row in (row for row in sheet if any(row.values())):
        if None in row and not _COLUMNS.keys().isdisjoint(map(field_name, sheet.fieldnames or ())):
            raise BlickError("this row has more cells than the header.", Place(file, start + sheet.line_num))
        yield row, Place(file, start + sheet.line_num)


def _item(name: str, kind: str) -> str:
    return f"{name}: {kind}" if kind else name
