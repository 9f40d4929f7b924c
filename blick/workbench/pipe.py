"""`blick repl` without a terminal: each line is answered as it comes."""

import io
import signal
import sys

from blick.output.display import console
from blick.workbench.bench import Workbench
from blick.workbench.lines import split_commands
from grammar.errors import BlickError, Place

_INPUT = "<stdin>"


def follow_pipe(bench: Workbench) -> int:
    """Go on past mistakes, as the prompt does. Return the exit status."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would wait for the grounder before it stopped
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="strict")
    messages, mistaken = console(sys.stderr), False
    try:
        for line, text in split_commands(sys.stdin):
            try:
                bench.enter(text, Place(_INPUT, line))
            except BlickError as error:
                messages.print(str(error), soft_wrap=True)
                mistaken = True
            if bench.finished:
                break
    except UnicodeDecodeError:
        raise BlickError("this is not UTF-8 text. Save it as UTF-8.", Place(_INPUT)) from None
    finally:
        if bench.unsaved:
            messages.print(
                "What was learned was not saved. A line `save FILE.cxg` would keep it.", soft_wrap=True
            )
    return 2 if mistaken else 1 if bench.failures else 0
