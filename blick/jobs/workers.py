"""Spreading work over this machine's cores or a Dask cluster. Either is an `Executor` to the code here.

A job is a function of one item, with all that it needs bound to it. Each worker is given the job once:
a forked one inherits it, and any other is sent it. Only items and results travel after that.
"""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, as_completed
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, TypeVar

from blick.jobs.crew import Crew, Job, take_on, timed
from grammar.errors import BlickError

Item = TypeVar("Item")
Result = TypeVar("Result")

_CAN_FORK = sys.platform == "linux"  # macOS has fork, but its own libraries do not survive one
_WORTH_A_POOL = 0.15 if _CAN_FORK else 3.0  # seconds of work
_CHUNK_SECONDS, _LARGEST_CHUNK = 0.1, 500
_CHUNKS_AHEAD = 4  # for each worker, so that one slow chunk does not leave the others idle
_MOST_MEANWHILE = 4  # workers: one process cannot keep more of them busy
_MOST_ON_WINDOWS = 61  # processes in one pool


def cores() -> int:
    """Those that this process may use, which under SLURM is what the job was given."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    job: Callable[[list[Item]], list[Result]],
    items: Iterable[Item],
    workers: int | None = None,
    scheduler: str | None = None,
    at_once: int = 1,
) -> Iterator[tuple[Item, Result]]:
    """Each item of a stream with its result, in constant memory. The job takes a chunk of items.

    This process starts on them itself, `at_once` at a time, so that a short stream needs no pool.
    """
    stream, count, spent = _Stream(items), _count(workers, scheduler), 0.0
    while not scheduler and (count == 1 or spent < _WORTH_A_POOL) and (chunk := stream.take(at_once)):
        results, seconds = timed(job, chunk)
        spent += seconds
        yield from zip(chunk, results, strict=True)
    if (chunk := stream.take(at_once)) or scheduler:
        with _crew(job, count, scheduler) as crew:
            yield from _chunk_by_chunk(crew, chunk, stream)
    if stream.error:
        raise stream.error


def as_finished(
    job: Callable[[Item], Result],
    items: Sequence[Item],
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[Item, Result]]:
    """Each of a few long tasks with its result, as soon as it has one."""
    count = min(_count(workers, scheduler), len(items))
    if not items or (count == 1 and not scheduler):
        yield from ((item, job(item)) for item in items)
        return
    with _crew(job, count, scheduler) as crew:
        futures = {crew.submit(item): item for item in items}
        for future in as_completed(futures):
            yield futures.pop(future), future.result()[0]


@contextmanager
def meanwhile(
    job: Callable[[Item], Result], keep: Callable[[Item, Result], None], workers: int | None
) -> Iterator[Callable[[Item], None]]:
    """A function that offers an item to the other cores, while this process is busy with something else.

    An item is dropped if there is no other core, if its job fails, or if that has not begun by the end.
    So the caller must see to what is left.
    """

    def offer(item: Item) -> None:
        crew.submit(item).add_done_callback(partial(conclude, item))

    def conclude(item: Item, future: Future[tuple[Any, float]]) -> None:
        if not future.cancelled() and not future.exception():
            keep(item, future.result()[0])

    if (others := _count(workers, None) - 1) == 0:
        yield lambda item: None
        return
    with _crew(job, min(others, _MOST_MEANWHILE), None) as crew:
        yield offer
        crew.executor.shutdown(cancel_futures=True)


class _Stream:
    """Keeps a reader's error for later, so that reading ahead loses none of the rows before it."""

    def __init__(self, items: Iterable[Any]) -> None:
        self._items = iter(items)
        self.error: Exception | None = None

    def take(self, count: int) -> list[Any]:
        taken: list[Any] = []
        try:
            while len(taken) < count and not self.error:
                taken.append(next(self._items))
        except StopIteration:
            self._items = iter(())  # a terminal would wait for more
        except Exception as error:
            self.error = error
        return taken


def _chunk_by_chunk(crew: Crew, chunk: list[Any], stream: _Stream) -> Iterator[tuple[Any, Any]]:
    waiting: deque[tuple[list[Any], Future[tuple[Any, float]]]] = deque()
    size, ahead, counted = len(chunk), 0, -float("inf")
    while chunk or waiting:
        if time.monotonic() > counted + 1:
            ahead, counted = _CHUNKS_AHEAD * crew.size(), time.monotonic()
        while chunk and len(waiting) < ahead:
            waiting.append((chunk, crew.submit(chunk)))
            chunk = stream.take(size)
        done, future = waiting.popleft()
        results, seconds = future.result()
        size = max(1, min(int(len(done) * _CHUNK_SECONDS / max(seconds, 1e-6)), 2 * size, _LARGEST_CHUNK))
        yield from zip(done, results, strict=True)


def _count(workers: int | None, scheduler: str | None) -> int:
    if workers is not None:
        if workers < 1 or scheduler:
            raise BlickError("give either a number of workers, of at least 1, or a scheduler.")
        return workers
    # Without fork, each worker would run the caller's script again. A caller that is itself
    # a thread or a worker has made its own arrangements.
    processes = sys.modules.get("multiprocessing")
    is_main = threading.current_thread() is threading.main_thread()
    return cores() if _CAN_FORK and is_main and not (processes and processes.parent_process()) else 1


def _crew(job: Job, count: int, scheduler: str | None) -> AbstractContextManager[Crew]:
    key = f"blick-{os.urandom(8).hex()}"
    if not scheduler:
        return _local_crew(key, job, count)
    try:
        from blick.jobs.cluster import cluster_crew
    except ImportError:
        raise BlickError(
            "a scheduler takes Dask. Run `pip install '.[cluster]'` in blick's folder."
        ) from None
    return cluster_crew(key, job, scheduler)


@contextmanager
def _local_crew(key: str, job: Job, count: int) -> Iterator[Crew]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    context = multiprocessing.get_context("fork") if _CAN_FORK else multiprocessing.get_context("spawn")
    hears_stop, says_stop = context.Pipe(duplex=False)
    start = partial(_start_worker, key, job, hears_stop)
    with hears_stop, says_stop, ProcessPoolExecutor(count, context, start) as pool:
        try:
            yield Crew(pool, key, lambda: count)
        except BrokenExecutor:
            raise BlickError("a worker was killed, perhaps for lack of memory. Try fewer workers.") from None
        except BaseException:
            says_stop.send(None)  # or the pool would first finish all that it was given
            raise


def _start_worker(key: str, job: Job, stop: Any) -> None:
    import gc
    from multiprocessing import connection, parent_process

    def end_with_parent() -> None:
        parent = parent_process()
        assert parent
        connection.wait([stop, parent.sentinel])
        os._exit(1)

    gc.freeze()  # the collector would touch, and so copy, every page that was inherited
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    threading.Thread(target=end_with_parent, daemon=True).start()
    take_on(key, job)
