"""Ctrl-C that stops any command at once, and loses nothing.

clingo cannot be interrupted while it grounds, and a learner cannot be left halfway. So the process forks
before each command, and the copy stands by. If the command ends, the copy is dismissed. If Ctrl-C (or a lack
of memory) kills the process, the copy carries on at the prompt, with all as it was before the command.

The shell waits for the process that it started, so that one only supervises. Where there is no fork, Ctrl-C
is an ordinary KeyboardInterrupt, which may have to wait for the grounding to end.
"""

import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

Guard = Callable[[Callable[[], None]], None]  # runs a job, and raises KeyboardInterrupt if it was stopped
ENDINGS = tuple(getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))


def supervise(converse: Callable[[Guard], None]) -> None:
    """Hold the conversation in a child process, or in whichever of its copies takes over."""
    if not hasattr(os, "fork"):
        return converse(lambda job: job())
    listening, news = os.pipe()  # each process that takes over writes its id, and the last one "status N"
    if (current := _fork()) == 0:
        os.close(listening)
        _work(converse, news)
    os.close(news)

    ending = 0  # the signal that asked this process to end; sending 0 does nothing

    def pass_on(number: int, frame: object = None) -> None:
        nonlocal ending
        ending = number
        with suppress(ProcessLookupError):
            os.kill(current, number)
        signal.alarm(1 if number else 0)  # to send it again, since a `__del__` or a hook may swallow it

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal sends it to the child too
    signal.signal(signal.SIGALRM, lambda *_: pass_on(ending))
    for number in ENDINGS:
        signal.signal(number, pass_on)
    status = 1
    with open(listening) as lines:
        for line in lines:
            if line.startswith("status"):
                status = int(line.split()[1])
                break
            current = int(line)
            pass_on(ending)
    signal.alarm(0)
    sys.exit(status)


def _work(converse: Callable[[Guard], None], news: int) -> NoReturn:
    status = 1
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the prompt reads Ctrl-C as a key
        converse(lambda job: _guard(job, news))
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            os.write(news, f"status {status}\n".encode())
        os._exit(status)  # the supervisor does the clearing up


def _guard(job: Callable[[], None], news: int) -> None:
    waiting, alive = os.pipe()
    if (copy := _fork()) == 0:
        os.close(alive)
        os.read(waiting, 1)  # returns only when the other end closes, with the death of its process
        os.close(waiting)
        os.write(news, f"{os.getpid()}\n".encode())
        raise KeyboardInterrupt
    os.close(waiting)
    handlers = {number: signal.signal(number, signal.SIG_DFL) for number in (signal.SIGINT, *ENDINGS)}
    try:
        job()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        os.kill(copy, signal.SIGKILL)
        os.waitpid(copy, 0)
        os.close(alive)


def _fork() -> int:
    sys.stdout.flush()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # of numpy's threads, which are idle here
        return os.fork()
