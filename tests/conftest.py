import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

# Or each of the many processes that the tests start would compile all of blick again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

gc.set_threshold(20_000)  # the heap grows large, and looking through it took a twentieth of the time

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The research corpora, which may not be redistributed with the code."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the research corpora are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples"
