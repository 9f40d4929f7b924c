"""A Dask cluster as a crew of workers. They need the same blick, and none of the user's files."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import distributed

from blick.jobs.crew import Crew, Job, jobs, take_on
from blick.jobs.fingerprints import code_fingerprint
from grammar.errors import BlickError, Place

_CONNECT_SECONDS = 10
_log = logging.getLogger(__name__)
_dask: Any = distributed  # its annotations are too few for a strict check


class _Briefing(distributed.WorkerPlugin):
    """The scheduler gives this to every worker, also to one that joins later or replaces one that died."""

    def __init__(self, key: str, job: Job) -> None:
        self.key, self.job, self.code = key, job, code_fingerprint()

    def setup(self, worker: object) -> None:
        if self.code == code_fingerprint():
            take_on(self.key, self.job)

    def teardown(self, worker: object) -> None:
        jobs.pop(self.key, None)


@contextmanager
def cluster_crew(key: str, job: Job, address: str) -> Iterator[Crew]:
    # Dask logs a traceback for each failure that we report in a sentence.
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        yield from _connected(key, job, address)
    finally:
        log.disabled = was_disabled


def _connected(key: str, job: Job, address: str) -> Iterator[Crew]:
    place = Place(address)
    try:
        _dask.comm.get_address_host_port(address)
    except (ValueError, ImportError):
        raise BlickError("a scheduler's address has the form tcp://HOST:8786.", place) from None
    try:
        client = _dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BlickError(f"no Dask scheduler answers here: {error}", place) from None
    try:
        if not client.nthreads():
            _log.warning("Waiting for a worker to join %s.", address)
        client.register_plugin(_Briefing(key, job), name=key)
        yield Crew(client.get_executor(pure=False), key, lambda: max(len(client.nthreads()), 1))
    except ImportError as error:
        raise BlickError(
            f"a worker lacks this blick ({error}). Install it on every machine.", place
        ) from None
    except distributed.KilledWorker:
        raise BlickError("one task killed several workers, perhaps for lack of memory.", place) from None
    except (OSError, CancelledError):
        raise BlickError("the connection to the scheduler was lost.", place) from None
    finally:
        with suppress(Exception):  # the scheduler may be gone
            if client.status == "running":
                client.unregister_worker_plugin(key)
        client.close()
