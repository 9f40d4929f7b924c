"""The workbench: it reads commands, and keeps what they leave for one another."""

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from rich.text import Text

from blick.output.display import console, counted
from blick.workbench.arguments import InputPath, check_exists
from blick.workbench.language import Command, NotACommand, command_words, first_word, read_command
from blick.workbench.lines import split_commands
from blick.workbench.session import GrammarSource, Session
from grammar.errors import NOWHERE, BlickError, Place, did_you_mean
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from grammar.text.tokeniser import fold

if TYPE_CHECKING:
    from asp.results.analysis import Analysis
    from blick.hearing import Tagger

# Importing a module adds its commands to the language. `help` lists them in this order.
for _module in ("queries", "scenes", "browsing", "teaching", "housekeeping", "expectations"):
    import_module(f"blick.workbench.{_module}")

_NOT_PROSE = re.compile(r"^:|[(=/]|\w\.[a-z]")


class Workbench:
    """Carries out the commands of `blick repl` and `blick run`, and prints to `output` or standard output."""

    def __init__(
        self,
        grammar: Grammar | PathLike | None = None,
        categories: "Tagger" = None,
        *,
        output: TextIO | None = None,
    ) -> None:
        if grammar is None or isinstance(grammar, Grammar):
            source = GrammarSource(grammar or Grammar())
        else:
            source = GrammarSource.read(Path(grammar))
        self.session = Session(source, None)
        if categories is not None:
            from blick.hearing import as_categories

            self.session = Session(source, as_categories(categories))
        self.screen = console(output)
        self.analysis: Analysis | None = None  # the last one
        self.choice: str | None = None  # the scene that `choose` last picked; None for a tie
        self.produced: list[str] = []  # what `produce` last said, best first
        self.passed = 0  # expectations
        self.failures: list[str] = []  # one message for each expectation that failed
        self.finished = False  # set by `quit`
        self.draft = ""  # what the prompt should start with next
        self.command: Command | None = None  # the one being carried out
        self._given: set[str] = set()

    @property
    def grammar(self) -> Grammar:
        return self.session.state.grammar

    @property
    def scene(self) -> Graph | None:
        return self.session.state.scene

    @property
    def unsaved(self) -> bool:
        """Whether something was learned that no file holds."""
        return self.session.unsaved

    def do(self, text: str) -> None:
        """Carry out each line as the prompt would. Bad input raises BlickError, and changes nothing."""
        for _, line in split_commands(text.splitlines()):
            self.enter(line)

    def enter(self, text: str, place: Place = NOWHERE) -> None:
        """One command, or else a sentence."""
        if text.startswith("#"):
            return
        if first_word(text) != "quit":
            self.follow_edits()
        try:
            command, hint = read_command(text, place, Path()), ""
        except NotACommand as error:
            word, known = first_word(text), self._knows(text.split()[0])
            if word in command_words() and (_NOT_PROSE.search(text) or not known):
                raise BlickError(f"{error.cause} To analyse a sentence, put it in quotes.", place) from None
            hint = "" if known else did_you_mean(word, command_words(), cutoff=0.75)
            if text.startswith(":") or (hint and _NOT_PROSE.search(text)):
                raise
            command = read_command(f"hear {text}", place, Path())
        self.carry_out(command)
        if hint:
            self.say(f"That was taken as a sentence.{hint}", "yellow")

    def carry_out(self, command: Command) -> None:
        command.form.check_needs(self._given, command.place)
        for value in command.values:
            if isinstance(value, InputPath):
                check_exists(value.path, command.place)
        self.command = command
        try:
            command.form.action(self, *command.values)
        except BlickError as error:
            if not command.place.line or error.place == command.place:
                raise
            raise BlickError(str(error), command.place) from None
        self._given.update(command.form.gives)

    def follow_edits(self) -> None:
        try:
            if self.session.catch_up():
                again = ", with what it has learned here" if self.session.state.lessons else ""
                self.say(f"Reloaded {self.describe_grammar()}{again}.", "yellow")
        except BlickError as error:
            self.say(f"{error}\nThe last good grammar is still in use.", "red")

    def describe_grammar(self) -> str:
        words = sum(bool(each.forms) for each in self.grammar.constructions.values())
        others = counted(len(self.grammar.constructions) - words, "other construction")
        return f"{self.session.state.source.path or 'the grammar'}: {counted(words, 'word')} and {others}"

    def say(self, message: str, style: str = "") -> None:
        self.screen.print(Text(message, style), soft_wrap=not self.screen.is_terminal)

    @property
    def step(self) -> str:
        """The command being carried out, as `undo` will name it."""
        return " ".join(self.command.text.split()) if self.command else ""

    def _knows(self, word: str) -> bool:
        return bool(self.session.spelt(fold(word)))
