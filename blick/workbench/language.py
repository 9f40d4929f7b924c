"""The commands' forms. Reading, help, completion and highlighting all come from this one table.

A function becomes a command by stating its usage, in which capitals are arguments (see arguments.py):

    @command("why not NAME", "Say why a construction was not used.", needs="analysis")
    def why_not(bench, name): ...
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from blick.workbench.arguments import ARGUMENTS, QUOTES
from grammar.errors import BlickError, Place, did_you_mean

Action = Callable[..., None]

ALIASES = {"exit": "quit", "?": "help", "reorganize": "reorganise"}
# What a command may need an earlier one to have left, and the mistake if none did.
_LACKING = {
    "analysis": "no sentence has been analysed yet. Use `hear` first.",
    "choice": "no choice has been made yet. Use `choose` first.",
    "offer": "no scenes are on offer. Use `offer NAME SCENE` first.",
    "production": "nothing has been produced yet. Use `produce` first.",
}


@dataclass(frozen=True)
class Form:
    usage: str
    summary: str
    action: Action
    needs: str | None = None
    gives: tuple[str, ...] = ()

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        return tuple(takewhile(lambda word: word.isalpha() and word.islower(), self.usage.split()))

    @cached_property
    def arguments(self) -> tuple[str, ...]:
        return tuple(word for word in re.findall(r'[\w."-]+', self.usage) if word in ARGUMENTS)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Of all that follows the command's first word."""
        parts = []
        for word in re.findall(r'[\w."-]+|[][]', self.usage)[1:]:
            text = f"({ARGUMENTS[word].pattern})" if word in ARGUMENTS else word
            parts.append({"[": "(?:", "]": ")?"}.get(word, rf"\s+{text}"))
        return re.compile("".join(parts), re.S)

    def check_needs(self, given: set[str], place: Place) -> None:
        if self.needs and self.needs not in given:
            raise BlickError(_LACKING[self.needs], place)


@dataclass(frozen=True)
class Command:
    form: Form
    values: tuple[Any, ...]  # one for each of the form's arguments; None for one that was left out
    text: str
    place: Place


class NotACommand(BlickError):
    """The text has the shape of no command, and so may be a sentence."""


FORMS: list[Form] = []


def command(
    usage: str, summary: str, needs: str | None = None, gives: tuple[str, ...] = ()
) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        FORMS.append(Form(usage, summary, action, needs, gives))
        return action

    return register


def first_word(text: str) -> str:
    word = next(iter(text.split()), "").removeprefix(":")
    return ALIASES.get(word, word)


def command_words() -> list[str]:
    return list(dict.fromkeys(form.keywords[0] for form in FORMS))


def forms_begun(text: str) -> list[Form]:
    """The forms whose keywords the text starts with, and of those the ones with the most."""
    words = (first_word(text), *text.split()[1:])
    begun = [form for form in FORMS if words[: len(form.keywords)] == form.keywords]
    return [form for form in begun if len(form.keywords) == max(len(each.keywords) for each in begun)]


def fit(text: str) -> tuple[Form, re.Match[str]] | None:
    start = len(text.split()[0])
    fits = ((form, form.pattern.fullmatch(text, start)) for form in forms_begun(text))
    return next(((form, found) for form, found in fits if found), None)


def read_command(text: str, place: Place, folder: Path) -> Command:
    """The command with its arguments read and checked. Paths are relative to `folder`."""
    if text[0] in QUOTES:
        return replace(read_command(f"hear {text}", place, folder), text=text)
    fitted = fit(text)
    if not fitted:
        raise NotACommand(_fault(text), place)
    form, found = fitted
    values = []
    for number, name in enumerate(form.arguments, 1):
        line = place.line and place.line + text.count("\n", 0, max(found.start(number), 0))
        written = found[number]
        values.append(written and ARGUMENTS[name].read(written, replace(place, line=line), folder))
    return Command(form, tuple(values), text, place)


def _fault(text: str) -> str:
    word, rest = first_word(text), text.split()[1:]
    if word not in command_words():
        hint = did_you_mean(word, command_words(), cutoff=0.7)
        return f"there is no command {word}." + (hint or " A sentence goes after `hear`, or in quotes.")
    if forms := forms_begun(text):
        return f"write {' or '.join(f'`{form.usage}`' for form in forms)}."
    said = " ".join([word, *rest[: 2 if rest[:1] == ["not"] else 1]])
    known = (" ".join(form.keywords) for form in FORMS if form.keywords[0] == word)
    return f"there is no command `{said}`.{did_you_mean(said, known, cutoff=0.8)} See `help {word}`."
