"""Ctrl-C raises KeyboardInterrupt wherever it lands. Each test has a process of its own, which may die."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs kill")

# The signal comes from another process, as it does from a terminal.
PRELUDE = """
import os, random, signal, subprocess, sys
import blick
from asp.solving.control import Control
from asp.solving.program import Program
from asp.solving.solver import METERED, solve

signal.signal(signal.SIGINT, signal.default_int_handler)

senders = []  # kept, since their own __del__ could drop the signal

def is_stopped(work, after):
    try:
        senders.append(subprocess.Popen(["sh", "-c", f"sleep {after:.4f}; kill -INT {os.getpid()}"]))
        work()
    except KeyboardInterrupt:
        return True
    return False
"""
PIGEONS = "1 { in(P,1..39) } 1 :- P = 1..40. :- in(P,H), in(Q,H), P < Q."


def printed(script):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + script],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.parametrize(
    "call",
    [
        'analyzer.analyze("you throw the ball")',
        'analyzer.n_best("you throw the ball", 3)',
        "producer.produce(meaning)",
    ],
)
def test_an_interrupt_at_any_moment_is_raised_and_the_next_call_is_right(call):
    script = f"""
analyzer, producer = blick.Analyzer("examples/throwing.cxg"), blick.Producer("examples/throwing.cxg")
meaning = analyzer.analyze("you throw the ball").meaning
{call}
def work():
    for _ in range(20_000):
        {call}
print(all(is_stopped(work, random.uniform(0.01, 0.03)) for _ in range(60)))
print(analyzer.analyze("you throw the ball").meaning.same_as(meaning))
print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)
"""
    assert printed(script) == ["True"] * 3


def test_a_search_that_would_never_end_is_stopped():
    script = f"print(is_stopped(lambda: next(solve(Program([{PIGEONS!r}], set()), 10**9)), 1))"
    assert printed(script) == ["True"]


def test_metered_grounding_is_stopped():
    script = """
import asp.solving.solver
asp.solving.solver.MAX_GROUND_RULES = 10**12
endless = Program(["{ a(0) }. { a(N+1) } :- a(N)." + METERED], {"unary"})
print(is_stopped(lambda: next(solve(endless)), 0.3))
"""
    assert printed(script) == ["True"]


def test_a_handler_that_raises_nothing_lets_the_search_finish():
    script = """
heard = []
signal.signal(signal.SIGINT, lambda *_: heard.append(1))
class Models(list):
    def append(self, model):
        signal.raise_signal(signal.SIGINT)
        super().append(model)
control, models = Control(["--models=0"]), Models()
control.add("{ a; b }.")
control.ground()
print(control.search(every=models)[1].exhausted, len(models), len(heard))
"""
    assert printed(script) == ["True", "4", "4"]


def test_a_control_is_freed_without_running_python():
    script = """
control, calls = Control([]), []
sys.setprofile(lambda frame, event, _: calls.append(event))
del control
sys.setprofile(None)
print(calls.count("call"))
"""
    assert printed(script) == ["0"]
