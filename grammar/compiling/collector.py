"""Keeping Python's garbage collector away from a large grammar or corpus."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 10_000  # new objects


@contextmanager
def in_bulk() -> Iterator[None]:
    """For work that makes millions of objects and little garbage. Looking for any would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY:
            # This makes them old at once. A short run then never looks at them, and a long one once.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
