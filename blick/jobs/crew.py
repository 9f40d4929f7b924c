"""What a pool and a cluster share: workers that are given a job once, and then only its items."""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, NamedTuple

from grammar.errors import BlickError

Job = Callable[[Any], Any]
_DEEPEST_RESULT = 4000  # calls: sending a tree back takes several for each of its levels
jobs: dict[str, Job] = {}  # those that this process works on
_one_at_a_time = threading.Lock()  # a Dask worker may have threads, and the analyser's caches are not safe


class Crew(NamedTuple):
    """An executor whose workers all have the job, which they know by `key`."""

    executor: Executor
    key: str
    size: Callable[[], int]  # a cluster grows and shrinks

    def submit(self, item: object) -> Future[tuple[Any, float]]:
        return self.executor.submit(_perform, self.key, item)


def take_on(key: str, job: Job) -> None:
    """Make this process a worker for the job."""
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)  # every core has a worker already
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_RESULT))
    jobs[key] = job


def _perform(key: str, item: object) -> tuple[Any, float]:
    if key not in jobs:
        raise BlickError("a worker could not take the job. Install the same blick on every machine.")
    with _one_at_a_time:
        return timed(jobs[key], item)


def timed(job: Job, item: object) -> tuple[Any, float]:
    started = time.perf_counter()
    return job(item), time.perf_counter() - started
