"""The prompt, in a pseudo-terminal, and its completion and highlighting."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import blick
from blick.workbench.typing_aids import Colours, Suggestions

PATIENCE = 60  # seconds; only a failing test waits so long
TEACH = 'teach "zib" means (z / Zib)\r'
# Any three phrases make another, so a sentence has analyses enough to keep the solver busy for minutes.
ENDLESS = """
concept A
word A "a" means A
construction ANY
  constituents
    x: any
    y: any
    z: any
  form
    x before y before z
"""


class Terminal:
    def __init__(self, *arguments, first="pass"):
        self.keys, screen = os.openpty()
        start = f"import os; {first}; os.login_tty(0); import blick.cli; blick.cli.main()"
        environment = os.environ | {"BLICK_HISTORY": "history", "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        line = [sys.executable, "-c", start, "repl", *arguments]
        self.process = subprocess.Popen(line, stdin=screen, stdout=screen, stderr=screen, env=environment)
        os.close(screen)
        self._seen = b""
        self.type("", "blick>")

    def type(self, keys, *awaited):
        os.write(self.keys, keys.encode())
        for text in awaited:
            while text.encode() not in self._seen:
                assert select.select([self.keys], [], [], PATIENCE)[0], self._seen
                self._seen += os.read(self.keys, 4096)
            self._seen = self._seen.partition(text.encode())[2]


@pytest.fixture
def terminal(folder, request):
    if not hasattr(os, "fork"):
        pytest.skip("there are no pseudo-terminals here")
    (folder / "endless.cxg").write_text(ENDLESS)
    opened = Terminal("endless.cxg", first=getattr(request, "param", "pass"))
    yield opened
    if opened.process.poll() is None:
        os.killpg(opened.process.pid, signal.SIGKILL)
        opened.process.wait()


def start_an_endless_query(terminal):
    terminal.type("a " * 31 + "\r", "cost", "blick>")
    terminal.type("best 1000\r", "\x1b[?2004l")  # the prompt gives the terminal back
    time.sleep(1)


def test_ctrl_c_stops_the_solver_and_leaving_asks_first(terminal, folder):
    terminal.type(TEACH, "ZIB", "blick>")
    start_an_endless_query(terminal)
    terminal.type("\x03", "Stopped", "blick>")
    terminal.type("zib\r", "(x0 / Zib)", "blick>")
    terminal.type("\x04", "not saved", "blick>")
    terminal.type("\x04")
    assert terminal.process.wait(PATIENCE) == 0
    assert "+zib" in (folder / "history").read_text() and not list(folder.glob("unsaved*"))


@pytest.mark.parametrize("busy", [False, True])
def test_learning_is_rescued_when_there_is_nobody_to_ask(terminal, folder, busy):
    terminal.type(TEACH, "ZIB", "blick>")
    if busy:
        start_an_endless_query(terminal)
        terminal.process.terminate()
    else:
        os.close(terminal.keys)
    terminal.process.wait(PATIENCE)
    (rescued,) = folder.glob("unsaved-*.cxg")
    assert "ZIB" in blick.load(rescued).constructions


# Python drops any exception in a hook, and so the one that answers the signal.
SIGNAL_IN_A_HOOK = (
    "import time; os.register_at_fork(after_in_parent=lambda: "
    f"os.path.exists('now') and (os.kill(os.getppid(), {signal.SIGTERM:d}), time.sleep({PATIENCE})))"
)


@pytest.mark.parametrize("terminal", [SIGNAL_IN_A_HOOK], indirect=True, ids=["in a hook"])
def test_a_request_to_end_is_not_lost(terminal, folder):
    terminal.type(TEACH, "ZIB", "blick>")
    (folder / "now").touch()
    terminal.type("zib\r")
    terminal.process.wait(PATIENCE)
    assert list(folder.glob("unsaved-*.cxg"))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sh", ["show"]),
        ("the fr", ["frisbee"]),
        ("expect not c", ["choice", "complete"]),
        ("show throw", ["THROW", "Throw", "THROW-TRANSITIVE"]),
        ("why not OB", ["OBJECT-PHRASE"]),
        ("scene Throw(thr", ["Throw", "throwee", "thrower"]),
        ("scene remove t", ["toy"]),
        ('teach "the bl', ["block"]),
        ("load data/jap", ["anese.jsonl"]),
    ],
)
def test_completion(bench, typed, offered):
    bench.do("scene toy = Ball")
    found = Suggestions(bench).get_completions(Document(typed), CompleteEvent())
    assert sorted(each.text for each in found) == sorted(offered)


@pytest.mark.parametrize(
    ("typed", "marked"),
    [
        ("throw the bal!", [("class:unknown", "bal!")]),
        ("why not BALL", [("class:keyword", "why not")]),
        ("scene Ball(color: Red);\n Block()", [("class:keyword", "scene"), ("class:role", "color")]),
    ],
)
def test_highlighting_marks_the_text_and_keeps_it(bench, typed, marked):
    lines = list(map(Colours(bench).lex_document(Document(typed)), range(typed.count("\n") + 1)))
    assert "\n".join("".join(text for _, text in line) for line in lines) == typed
    assert [piece for piece in lines[0] if piece[1] and piece[0] not in ("", "class:plain")] == marked
