"""Scene scripts: a file of commands, read whole for mistakes before any of it runs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from rich.text import Text

from blick.display import counted
from blick.workbench.arguments import InputPath, OutputPath, check_exists
from blick.workbench.bench import Workbench
from blick.workbench.language import Command, NotACommand, read_command
from blick.workbench.lines import split_commands
from grammar.errors import BlickError, Place
from grammar.files import PathLike, read_lines

_MOST_MISTAKES = 20
_PART_OF_A_SCENE = re.compile(r"\w*\(|\w+\s*=")


@dataclass(frozen=True)
class Outcome:
    passed: int  # expectations
    failures: tuple[str, ...]  # each with its file and line
    workbench: Workbench  # as the script left it

    def __str__(self) -> str:
        return f"{self.passed} of {counted(self.passed + len(self.failures), 'expectation')} met."


def run_script(path: PathLike, *, output: TextIO | None = None) -> Outcome:
    """Run a script, and print its transcript to `output` or standard output. Bad input raises BlickError."""
    return perform(read_script(path), output)


def read_script(path: PathLike) -> list[Command | str]:
    """Its commands and comments. The error for a bad script lists every mistake."""
    steps: list[Command | str] = []
    mistakes: list[BlickError] = []
    earlier: list[Command] = []
    for line, text in split_commands(read_lines(path)):
        if text.startswith("#"):
            steps.append(text)
            continue
        try:
            earlier.append(read_command(text, Place(str(path), line), Path(path).parent))
            steps.append(earlier[-1])
        except BlickError as error:
            goes_on = isinstance(error, NotACommand) and _PART_OF_A_SCENE.match(text)
            hint = " To go on with a scene, end the line above with a semicolon." if goes_on else ""
            mistakes.append(BlickError(error.cause + hint, error.place))
    mistakes += _out_of_order(earlier, suspicious=not mistakes)
    if not earlier and not mistakes:
        raise BlickError("this script has no commands.", Place(str(path)))
    if mistakes:
        first, *others = sorted(mistakes, key=lambda error: error.place.line)[:_MOST_MISTAKES]
        more = [f"... and {len(mistakes) - _MOST_MISTAKES} more."] * (len(mistakes) > _MOST_MISTAKES)
        raise BlickError("\n".join([first.cause, *map(str, others), *more]), first.place)
    return steps


def _out_of_order(commands: Iterable[Command], suspicious: bool) -> list[BlickError]:
    """Commands that need a file or a result which nothing before them makes."""
    mistakes, given, written = [], set[str](), set[Path]()
    for command in commands:
        try:
            if suspicious:  # after a misspelt `hear`, it would be noise to say that nothing was heard
                command.form.check_needs(given, command.place)
            for value in command.values:
                if isinstance(value, OutputPath):
                    written.add(value.path.resolve())
                elif isinstance(value, InputPath) and value.path.resolve() not in written:
                    check_exists(value.path, command.place)
        except BlickError as error:
            mistakes.append(error)
        given.update(command.form.gives)
    return mistakes


def perform(steps: Iterable[Command | str], output: TextIO | None = None) -> Outcome:
    bench, after_comment = Workbench(output=output), True
    for step in steps:
        if isinstance(step, str):
            bench.say(step if after_comment else f"\n{step}", "dim italic")
        elif not bench.finished:
            echo = Text.assemble(("> ", "dim"), (step.text.replace("\n", "\n    "), "bold blue"))
            bench.screen.print(echo, soft_wrap=True)
            bench.carry_out(step)
        after_comment = isinstance(step, str)
    return Outcome(bench.passed, tuple(bench.failures), bench)
