"""Where the arrays live: numpy on the CPU, or cupy on a GPU."""

import importlib
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from grammar.errors import BlickError, did_you_mean

Array = NDArray[Any]  # cupy's arrays answer to the same calls
DEVICES = ("auto", "cpu", "gpu")
_MOST_THREADS = 8

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Device:
    name: str
    is_gpu: bool = False
    was_asked_for: bool = True  # rather than found by "auto"
    _failures: list[str] = field(default_factory=list, compare=False)

    def attempt(self, work: Callable[["Device"], Result]) -> Result:
        """The work's result on this device. If a GPU that "auto" found fails, the CPU takes over for good."""
        if not self.is_gpu or self._failures:
            return work(CPU if self._failures else self)
        try:
            return work(self)
        except BlickError:
            raise
        except Exception as error:  # cupy's errors of compiling, memory and drivers have no other common base
            self._failures.append(_first_line(error))
        if self.was_asked_for:
            raise BlickError(f"the {self.name} failed ({self._failures[0]}). Use --device cpu.")
        logging.getLogger(__name__).warning(
            "The %s failed (%s). The CPU takes over.", self.name, *self._failures
        )
        return work(CPU)

    @property
    def xp(self) -> Any:
        return importlib.import_module("cupy") if self.is_gpu else np

    def scipy(self, module: str) -> Any:
        """scipy's module of that name, or cupy's copy of it."""
        return importlib.import_module(f"cupyx.scipy.{module}" if self.is_gpu else f"scipy.{module}")

    def fetch(self, array: Any) -> Array:
        return np.asarray(array.get() if self.is_gpu else array)

    def tokens_at_once(self, states: int, dtype: Any) -> int:
        """A CPU wants a table of beliefs that stays in its cache. A GPU holds three, in under 2 GB."""
        table_bytes = 600_000_000 if self.is_gpu else 40_000_000
        return table_bytes // (states * int(np.dtype(dtype).itemsize))

    def blocks(self, rows: int) -> list[slice]:
        """A table's rows, in pieces for `map`."""
        step = rows if self.is_gpu else 1000
        return [slice(first, first + step) for first in range(0, rows, step)]

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """Results in order, so that sums do not depend on the number of cores."""
        return map(work, items) if self.is_gpu or len(items) < 2 else _threads(os.getpid()).map(work, items)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Our matrices are too small for BLAS to split: on a busy machine its threads mostly wait.

    `Device.map` gives each core whole items instead.
    """
    threaded = [(blas, threads) for blas in _blas_libraries() if (threads := blas.num_threads) != 1]
    try:
        for blas, _ in threaded:
            blas.set_num_threads(1)
        yield
    finally:
        for blas, threads in threaded:
            blas.set_num_threads(threads)


@cache
def _blas_libraries() -> Any:
    """threadpoolctl's own `limit` describes every library each time, which is slow beside one utterance."""
    return ThreadpoolController().select(user_api="blas").lib_controllers


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """One pool for each process, since threads do not survive a fork."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ThreadPoolExecutor(min(cores or 1, _MOST_THREADS))


CPU = Device("CPU")


def choose_device(wanted: str) -> Device:
    if wanted not in DEVICES:
        raise BlickError(f"the device is auto, cpu or gpu, not {wanted}.{did_you_mean(wanted, DEVICES)}")
    if wanted == "cpu":
        return CPU
    try:
        cupy = importlib.import_module("cupy")
        card = cupy.cuda.runtime.getDeviceProperties(cupy.cuda.runtime.getDevice())
        cupy.ones((2, 2)) @ cupy.ones((2, 2))  # fails here, not later, if CUDA's libraries are missing
    except Exception as error:  # such as cupy's CompileException, or its OutOfMemoryError
        if wanted == "auto":
            return CPU
        raise BlickError(
            f"no GPU can be used ({_first_line(error)}). It takes an NVIDIA card, CUDA and cupy. "
            "For CUDA 12, run `pip install '.[gpu]'` in blick's folder (it adds cupy-cuda12x); "
            "for CUDA 13, `pip install cupy-cuda13x`. Or use --device cpu."
        ) from None
    return Device(f"GPU ({card['name'].decode()})", is_gpu=True, was_asked_for=wanted == "gpu")


def _first_line(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0]
