"""Commands about files and about the session itself."""

from typing import TYPE_CHECKING

from blick.grammars import dumps, grammar_output
from blick.output.display import show_rows
from blick.workbench.arguments import InputPath, OutputPath
from blick.workbench.language import FORMS, command, command_words, first_word
from blick.workbench.lookup import resolve
from blick.workbench.session import GrammarSource
from grammar.model.definitions import Grammar

if TYPE_CHECKING:
    from blick.workbench.bench import Workbench


@command("load GRAMMAR", "Use this grammar. The prompt reloads it whenever it is edited.")
def load_grammar(bench: "Workbench", file: InputPath) -> None:
    _open(bench, GrammarSource.read(file.path))
    bench.say(f"Loaded {bench.describe_grammar()}.")


@command("load none", "Start again from no grammar at all.")
def start_again(bench: "Workbench") -> None:
    _open(bench, GrammarSource(Grammar()))


@command("save FILE.cxg", "Write the grammar with all that it has learned.")
def save_grammar(bench: "Workbench", file: OutputPath) -> None:
    source = bench.session.state.source
    grammar_output(file.path, source.grammar, source.path, overwrite=None).write(dumps(bench.grammar))
    bench.session.note_saved(file.path)
    bench.say(f"Saved {file.path}.")


@command("undo", "Take back the last change to the grammar, the scenes or the HMM.")
def undo(bench: "Workbench") -> None:
    bench.say(f"Undone: {bench.session.undo()}")


@command("help [COMMAND]", "List the commands, or the forms of one.")
def help_(bench: "Workbench", topic: str | None) -> None:
    if topic:
        word = resolve(first_word(topic) or topic, command_words(), "command")
        forms = [form for form in FORMS if form.keywords[0] == word]
    else:
        forms = [form for form in FORMS if form.keywords[0] != "expect"]
    show_rows(((form.usage, form.summary) for form in forms), bench.screen, "cyan")
    if not topic or topic == "expect":
        hint = "`expect not ...` states the opposite." if topic else "`help expect` lists the expectations."
        bench.say(hint, "dim")


@command("quit", "Leave. If there is unsaved learning, the prompt asks first.")
def quit_(bench: "Workbench") -> None:
    bench.finished = True


def _open(bench: "Workbench", source: GrammarSource) -> None:
    if bench.unsaved:
        bench.say("What was learned so far is not saved. `undo` brings it back.", "yellow")
    bench.session.open(bench.step, source)
