"""Time each job through the command and through Python, at one size and at ten times that size.

python benchmarks/commands.py PAIRS.jsonl --categories MODEL.npz [--rows N]

PAIRS needs ages, and 11 times N rows. Times are by the clock, with every default, so a batch uses every core.
A command's time includes its start-up. In Python, the files are read anew but the imports are not timed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from robot_commands import write_sheet

import blick

TAGGED = "--categories model.npz"


def analyse(grammar: str, rows: str, tagger: str | None = None, strict: bool = False) -> object:
    analyses = blick.Analyzer(grammar, tagger).analyze_pairs(blick.read_pairs(rows), strict=strict)
    return [(each.meaning, each.confidence, each.surprisal) for each in analyses]


# In this order, since later jobs use the grammars of earlier ones.
JOBS: dict[str, Callable[[], object]] = {
    f"learn pairs.jsonl -o speech.cxg {TAGGED}": lambda: blick.learn("pairs.jsonl", None, "model.npz"),
    "constructions speech.cxg": lambda: blick.constructions("speech.cxg"),
    "check speech.cxg": lambda: blick.check_grammar("speech.cxg"),
    "report speech.cxg -o report.html": lambda: blick.report("speech.cxg"),
    f"analyze speech.cxg --input few.jsonl --json {TAGGED}": lambda: analyse(
        "speech.cxg", "few.jsonl", "model.npz"
    ),
    f"evaluate speech.cxg few.jsonl {TAGGED}": lambda: blick.evaluate("speech.cxg", "few.jsonl", "model.npz"),
    "produce speech.cxg --input few.jsonl --json": lambda: list(
        blick.Producer("speech.cxg").produce_pairs("few.jsonl")
    ),
    "analyze english --input few.jsonl --json": lambda: analyse("english", "few.jsonl"),
    "learn sheet.csv -o sheet.cxg": lambda: blick.learn("sheet.csv"),
    "analyze sheet.cxg --input few.csv --strict --json": lambda: analyse("sheet.cxg", "few.csv", strict=True),
    f"study pairs.jsonl -o study {TAGGED}": lambda: blick.study("pairs.jsonl", "own", categories="model.npz"),
}


def prepare(lines: list[str], rows: int, model: Path) -> None:
    """`rows` pairs to learn from, and the tenth as many that follow them."""
    Path("pairs.jsonl").write_text("".join(lines[:rows]), encoding="utf-8")
    Path("few.jsonl").write_text("".join(lines[rows : rows + rows // 10]), encoding="utf-8")
    write_sheet("sheet.csv", rows // 4, seed=0)
    write_sheet("few.csv", rows // 10, seed=1)
    Path("model.npz").symlink_to(model)


def by_command(job: str) -> None:
    # A status of 1 only says that something was found, such as a meaning that cannot be said.
    finished = subprocess.run([sys.executable, "-m", "blick", *job.split()], capture_output=True, text=True)
    if finished.returncode > 1:
        sys.exit(finished.stderr)


def seconds(work: Callable[..., object], *arguments: str) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--categories", type=Path, required=True)
    parser.add_argument("--rows", type=int, default=800, help="the smaller size")
    options = parser.parse_args()
    with options.pairs.open(encoding="utf-8") as file:
        lines, model = list(islice(file, 11 * options.rows)), options.categories.resolve()
    for name in blick.__all__:
        getattr(blick, name)
    for rows in (options.rows, 10 * options.rows):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            prepare(lines, rows, model)
            for job, in_python in JOBS.items():
                times = f"{seconds(by_command, job):7.2f} s, in Python {seconds(in_python):7.2f} s"
                print(f"{rows:6,} rows: {times}: blick {job}", flush=True)


if __name__ == "__main__":
    main()
