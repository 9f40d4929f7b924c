"""Learners that tests share, and so must not change."""

import pytest

from .languages import commands, finished, irregular_commands, sample


@pytest.fixture(scope="session")
def child():
    return finished(sample(1, 300))


@pytest.fixture(scope="session")
def robot():
    return finished(commands(120))


@pytest.fixture(scope="session")
def irregular():
    return finished(irregular_commands(100))
