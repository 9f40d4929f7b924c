"""`blick repl` in a terminal."""

import os
import signal
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from blick.grammars import save
from blick.output.display import counted
from blick.workbench.bench import Workbench
from blick.workbench.interrupts import ENDINGS, Guard, supervise
from blick.workbench.language import first_word, fit, forms_begun
from blick.workbench.lines import is_unfinished, split_commands
from blick.workbench.typing_aids import Colours, Suggestions
from grammar.errors import BlickError

_STYLE = {
    "prompt": "bold",
    "keyword": "ansiblue bold",
    "quoted": "ansigreen",
    "role": "ansicyan",
    "comment": "italic",
    "unknown": "ansiyellow underline",
}
_UNSAVED = "What was learned is not saved. `save FILE.cxg` keeps it; quit again to drop it."


class _HungUp(SystemExit):
    """The terminal was closed, or the process was asked to end."""


def converse(bench: Workbench) -> None:
    if bench.grammar.constructions:
        bench.say(f"Loaded {bench.describe_grammar()}.")
    start = (
        "Type a sentence" if bench.grammar.constructions else "There is no grammar: `load` one or `teach` one"
    )
    bench.screen.print(f"{start}. Tab completes, `help` lists the commands, and Ctrl-D leaves.", style="dim")
    supervise(partial(_loop, bench))


def _loop(bench: Workbench, guard: Guard) -> None:
    session: PromptSession[str] = PromptSession(
        [("class:prompt", "blick> ")],
        prompt_continuation="       ",
        history=_history(),
        auto_suggest=AutoSuggestFromHistory(),
        completer=Suggestions(bench),
        complete_while_typing=False,
        lexer=Colours(bench),
        style=Style.from_dict(_STYLE),
        key_bindings=_keys(),
        bottom_toolbar=lambda: _toolbar(bench, session.default_buffer.text),
        enable_suspend=True,
        reserve_space_for_menu=4,
    )
    for number in ENDINGS:
        signal.signal(number, _hang_up)
    try:
        try:
            _take_turns(bench, session, guard)
        finally:  # a closed terminal gives both an end of input and a signal, which must not stop the rescue
            for number in ENDINGS:
                signal.signal(number, signal.SIG_IGN)
    except BaseException as error:
        _rescue(bench)
        if not isinstance(error, _HungUp):
            raise


def _take_turns(bench: Workbench, session: PromptSession[str], guard: Guard) -> None:
    warned = False
    while True:
        draft, bench.draft = bench.draft, ""
        try:
            text = session.prompt(default=draft, handle_sigint=False)
        except KeyboardInterrupt:
            continue
        except EOFError:
            if not os.isatty(0):
                raise _HungUp from None
            text = "quit"
        _answer(bench, text, guard)
        if bench.finished and (warned or not bench.unsaved):
            return
        if warned := bench.finished:
            bench.finished = False
            bench.say(_UNSAVED, "yellow")


def _answer(bench: Workbench, text: str, guard: Guard) -> None:
    """Several commands may be pasted at once. A mistake or Ctrl-C drops those after it."""
    try:
        for _, command in split_commands(text.splitlines()):
            if first_word(command) in ("save", "draw", "quit") and fit(command):  # not to be stopped halfway
                bench.enter(command)
            else:
                guard(partial(bench.enter, command))
    except BlickError as error:
        bench.say(str(error), "red")
    except KeyboardInterrupt:
        bench.screen.show_cursor()
        bench.say("\nStopped. Everything is as it was before that command.", "yellow")
    except Exception:  # a fault of blick's own must not cost the user the session
        bench.say(f"{traceback.format_exc()}This is a fault in blick. The session goes on.", "red")


def _toolbar(bench: Workbench, typed: str) -> str:
    """The usage of the command being typed, or else what is loaded."""
    if forms := forms_begun(typed):
        return f" {forms[0].usage}: {forms[0].summary}" if forms[0].summary else f" {forms[0].usage}"
    state = bench.session.state
    facts = [
        "unsaved learning" if bench.unsaved else "",
        state.source.path.name if state.source.path else "no grammar file",
        "has a mistake" if state.source.broken else "",
        f"scene of {counted(len(state.scene.concepts), 'thing')}" if state.scene else "no scene",
        "HMM" if state.categories else "",
    ]
    return " " + " | ".join(filter(None, facts))


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter")
    def enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if (
            is_unfinished(buffer.text.strip())
            and buffer.document.lines[-1].strip()
            and "\n\n" not in buffer.text
        ):
            buffer.cursor_position = len(buffer.text)
            buffer.insert_text("\n")
        else:
            buffer.validate_and_handle()

    return keys


def _history() -> History:
    path = Path(os.environ.get("BLICK_HISTORY") or Path(typer.get_app_dir("blick")) / "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_APPEND | os.O_WRONLY, 0o600))
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _hang_up(number: int, frame: object) -> None:
    if not isinstance(sys.exception(), _HungUp):  # it often comes twice
        raise _HungUp


def _rescue(bench: Workbench) -> None:
    """With nobody left to ask, unsaved learning goes to a new file."""
    name = time.strftime(f"unsaved-%Y%m%d-%H%M%S-{os.getpid()}.cxg")
    for folder in (Path(), Path(tempfile.gettempdir())) if bench.unsaved else ():
        with suppress(BlickError):
            save(bench.grammar, folder / name)
            with suppress(OSError):
                bench.say(f"What was learned is in {folder / name}.")
            return
