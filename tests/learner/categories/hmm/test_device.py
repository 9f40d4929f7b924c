"""A GPU that fails, at the start or in the middle of the work. A stand-in plays cupy."""

import sys
from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest

import blick


class CompileException(Exception):
    pass


class OutOfMemoryError(MemoryError):
    pass


@pytest.fixture(params=[CompileException, OutOfMemoryError])
def cupy(request, monkeypatch):
    def fail(*_, **__):
        stand_in.calls += 1
        raise request.param("it went wrong\nat length")

    runtime = SimpleNamespace(getDevice=int, getDeviceProperties=lambda _: {"name": b"card"})
    stand_in = SimpleNamespace(cuda=SimpleNamespace(runtime=runtime), ones=np.ones, asarray=fail, calls=0)
    monkeypatch.setitem(sys.modules, "cupy", stand_in)
    return stand_in


def results(examples, device):
    speech = examples / "data" / "speech.txt"
    model = blick.train_categories(speech, states=20, iterations=2, device=device)
    ((_, online),) = deque(blick.train_categories_online(speech, states=20, device=device), maxlen=1)
    labels = [
        list(blick.label_corpus(model, speech, method=each, device=device)) for each in ("default", "paper")
    ]
    return model.counts.emission.tolist(), online.counts.emission.tolist(), labels


def test_auto_goes_on_with_the_cpu_and_says_so_once_for_each_job(cupy, examples, caplog):
    assert results(examples, "auto") == results(examples, "cpu")
    assert cupy.calls == caplog.text.count("The CPU takes over") == 4


def test_auto_passes_over_a_gpu_that_cannot_start(cupy, examples):
    cupy.ones = cupy.asarray
    assert results(examples, "auto") == results(examples, "cpu")


@pytest.mark.parametrize("at_the_start", [False, True])
def test_a_gpu_that_was_asked_for_gives_a_message(cupy, examples, at_the_start):
    cupy.ones = cupy.asarray if at_the_start else np.ones
    with pytest.raises(blick.BlickError, match=r"it went wrong\).*--device cpu"):
        results(examples, "gpu")
