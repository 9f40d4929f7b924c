"""Scene scripts: a file of commands, read whole for mistakes before any of it runs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from rich.text import Text

from blick.output.display import counted
from blick.workbench.arguments import InputPath, OutputPath, check_exists
from blick.workbench.bench import Workbench
from blick.workbench.language import Command, NotACommand, read_command
from blick.workbench.lines import split_commands
from grammar.errors import BlickError, Mistakes, Place
from grammar.files.access import PathLike, read_lines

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
    texts, mistakes = list(split_commands(read_lines(path))), Mistakes()
    steps: list[Command | str] = []
    for line, text in texts:
        with mistakes:
            steps.append(text if text.startswith("#") else _read(text, Place(str(path), line)))
    commands = [step for step in steps if isinstance(step, Command)]
    given, written = set[str](), set[Path]()
    for command in commands:
        with mistakes:
            for value in command.values:
                if isinstance(value, OutputPath):
                    written.add(value.path.resolve())
                elif isinstance(value, InputPath) and value.path.resolve() not in written:
                    check_exists(value.path, command.place)
            if len(steps) == len(texts):  # after a misspelt `hear`, "nothing was heard" would be noise
                command.form.check_needs(given, command.place)
        given.update(command.form.gives)
    if mistakes.count:
        raise mistakes.error()
    if not commands:
        raise BlickError("this script has no commands.", Place(str(path)))
    return steps


def _read(text: str, place: Place) -> Command:
    try:
        return read_command(text, place, Path(place.file).parent)
    except NotACommand:
        if _PART_OF_A_SCENE.match(text):
            cause = "this is no command. To go on with a scene, end the line above with a semicolon."
            raise BlickError(cause, place) from None
        raise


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
