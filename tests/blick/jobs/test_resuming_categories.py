import os
import signal
from collections import deque
from pathlib import Path

import pytest
from typer.testing import CliRunner

from blick.categories import Categories, train_categories, train_categories_online
from blick.commands.categories import app
from grammar.errors import BlickError
from learner.categories.hmm import archive
from learner.categories.hmm.variational import Passes

from ...learner.categories.toy_language import toy_speech

SPEECH = toy_speech(650)
MODES = pytest.mark.parametrize("mode", [["--iterations", "16"], ["--online"]], ids=["passes", "online"])


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("speech.txt").write_text("".join(f"{utterance.text}\n" for utterance in SPEECH))


def train(*options):
    command = ["train", "speech.txt", "-o", "out.npz", "--states", "20", "--device", "cpu", *options]
    return CliRunner().invoke(app, command)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.name != "speech.txt"}


def upset(monkeypatch, stop=lambda: os.kill(os.getpid(), signal.SIGINT)):
    """Stop once, in the middle of the 13th pass or of the fourth batch."""
    expected_counts, calls = Passes.expected_counts, []

    def counting(*arguments):
        calls.append(None)
        if len(calls) == 13:
            stop()
        return expected_counts(*arguments)

    monkeypatch.setattr(Passes, "expected_counts", counting)


@MODES
def test_ctrl_c_and_another_run_in_between_lose_nothing(monkeypatch, mode):
    train(*mode)
    unbroken = files()
    upset(monkeypatch)
    assert train(*mode).exit_code == 130
    other = train(*mode, "--seed", "1").stderr
    assert "left as it is" in other and "Resuming" not in other
    assert "Resuming" in train(*mode).stderr
    assert files() == unbroken


@MODES
def test_a_crash_leaves_the_last_checkpoint(monkeypatch, mode):
    train(*mode)
    unbroken = files()
    monkeypatch.setattr(archive, "_SAVE_EVERY", -1)
    upset(monkeypatch, stop=lambda: 1 / 0)
    assert isinstance(train(*mode).exception, ZeroDivisionError)
    assert ("after 300" if "--online" in mode else "Resuming. Pass 12") in train(*mode).stderr
    assert files() == unbroken


def test_the_checkpoint_outlives_a_model_that_cannot_be_saved(monkeypatch):
    monkeypatch.setattr(archive, "_SAVE_EVERY", -1)
    monkeypatch.setattr(Categories, "as_bytes", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        train_categories(SPEECH, states=20, iterations=1, checkpoint="saved", output="out.npz")
    assert list(files()) == ["saved"]


def test_a_stream_that_only_begins_the_same_is_refused(monkeypatch):
    upset(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        deque(train_categories_online(iter(SPEECH), states=20, checkpoint="saved"))
    before = files()
    with pytest.raises(BlickError, match="only begins like this one"):
        deque(train_categories_online(SPEECH[:150] + SPEECH[151:], states=20, checkpoint="saved"))
    assert files() == before
