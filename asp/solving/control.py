"""clingo's Control, made safe for Ctrl-C.

Python answers a signal in whichever of its functions runs next. An exception in one of clingo's callbacks
ends the process, and one in a `__del__` is dropped. So it is held until clingo has stopped and returned.
"""

import signal
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import clingo
from clingo._internal import _ffi, _lib  # type: ignore[attr-defined]

_Result = TypeVar("_Result")
Shown = Sequence[clingo.Symbol]

_MANY_ATOMS = 1000  # with fewer, a bounded search ends too soon to be worth a thread
_LOOK_EVERY = 0.05  # seconds


class Control(clingo.Control):
    """Call `ground`, `search` and `forbid`, since those are guarded."""

    __del__: Any = staticmethod(tuple)  # does nothing, and runs no Python

    def __init__(self, options: Sequence[str]) -> None:
        super().__init__(options)
        self._owner = _ffi.gc(self._rep, _lib.clingo_control_free)
        self.held: list[BaseException] = []  # what Ctrl-C raised; a callback that sees it may stop early

    def ground(self, parts: Any = (("base", ()),), context: Any = None) -> None:
        self._guarded(partial(super().ground, parts, context))

    def search(self, every: list[Shown] | None = None) -> tuple[Shown | None, clingo.SolveResult]:
        """The shown atoms of the last model, and how the search ended. `every` collects all the models."""
        on_model = None if every is None else lambda model: every.append(model.symbols(shown=True))

        def run() -> tuple[Shown | None, clingo.SolveResult]:
            if len(self.symbolic_atoms) <= _MANY_ATOMS:
                last: list[Shown] = []
                result = self.solve(on_model=on_model, on_last=lambda m: last.append(m.symbols(shown=True)))
                return (last[0] if last else None), result
            # clingo searches in a thread of its own, which leaves this one free to hear a signal.
            with self.solve(on_model=on_model, async_=True) as handle:
                while not handle.wait(_LOOK_EVERY):
                    pass
                result, model = handle.get(), handle.last()
                return (model.symbols(shown=True) if model else None), result

        return self._guarded(run)

    def forbid(self, literals: Sequence[int]) -> None:
        """Rule out every answer in which all of these hold."""

        def add() -> None:
            with self.backend() as backend:
                backend.add_rule([], literals)

        self._guarded(add)

    def _guarded(self, work: Callable[[], _Result]) -> _Result:
        usual = signal.getsignal(signal.SIGINT)
        if not callable(usual) or threading.current_thread() is not threading.main_thread():
            return work()

        def hold(number: int, frame: Any) -> None:
            try:
                usual(number, frame)  # one that raises nothing wants the work to go on
            except BaseException as error:
                self.held.append(error)
                self.interrupt()

        try:
            signal.signal(signal.SIGINT, hold)
            return work()
        finally:
            signal.signal(signal.SIGINT, usual)
            if self.held:
                raise self.held.pop() from None
