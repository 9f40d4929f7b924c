"""Keeping Python's garbage collector away from a large grammar."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def in_bulk() -> Iterator[None]:
    """For work that makes millions of objects and little garbage. Looking for any would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This makes every object old at once. The next utterance would else pay for a look at them all.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
