import gzip
import json
import os
import signal
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app
from blick.demo.corpus import speech
from blick.jobs import resuming
from learner.constructions import learner
from learner.constructions.checkpoint.snapshot import _classes
from learner.constructions.knowledge import memory

from ...learner.constructions.languages import irregular_commands
from ..conftest import ENVIRONMENT

PAIRS = list(islice(speech(seed=0), 60))
FEW = PAIRS[:12]
UNTIDY = [blick.Pair(*pair) for pair in irregular_commands(60)]


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_pairs(pairs):
    rows = (json.dumps({"utterance": pair.utterance, "meaning": pair.meaning}) for pair in pairs)
    Path("pairs.jsonl").write_text("\n".join(rows))


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.name != "pairs.jsonl"}


def remembered(pupil):
    episodes = pupil._learner.knowledge.memory.episodes
    return [(each.utterance, each.scene, each.reading, each.parse.outline()) for each in episodes]


@pytest.fixture
def ctrl_c(monkeypatch):
    """Press it once: inside a given pair, or while the learner finishes what counts as a long run."""

    def press(at=None):
        if not at:
            monkeypatch.setattr(resuming, "_LEAST_INTERVAL", 0)
        name = "hear" if at else "finish"
        method = getattr(learner.LearningLoop, name)

        def pressing(self, *arguments):
            if at in (None, self.knowledge.heard + 1):
                monkeypatch.setattr(learner.LearningLoop, name, method)
                os.kill(os.getpid(), signal.SIGINT)
            return method(self, *arguments)

        monkeypatch.setattr(learner.LearningLoop, name, pressing)

    return press


@pytest.mark.parametrize("pairs", [PAIRS, UNTIDY], ids=["tidy", "untidy"])
def test_after_ctrl_c_and_kill_9_the_files_are_those_of_an_unbroken_run(pairs):
    """Each run has a hash seed of its own, so this also shows that learning repeats."""

    def learn(hash_seed, sent=0, pair=0):
        script = [sys.executable, Path(__file__).with_name("signalled.py"), str(sent), str(pair)]
        command = [*script, "learn", "pairs.jsonl", "-o", "out.cxg", "--log", "out.log"]
        environment = ENVIRONMENT | {"PYTHONHASHSEED": str(hash_seed)}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done

    write_pairs(pairs)
    assert learn(1).returncode == 0
    unbroken = files()
    assert (b"\ncues " in unbroken["out.cxg"]) == (pairs is UNTIDY)
    Path("out.cxg").write_text("")
    Path("out.log").unlink()

    stopped = learn(2, int(signal.SIGINT), 30)
    assert stopped.returncode == 130
    assert "Run the same command to resume from out.cxg.checkpoint." in stopped.stderr
    killed = learn(3, int(signal.SIGKILL), 53)
    assert killed.returncode == -9 and "after 30 pairs" in killed.stderr
    assert files().keys() == {"out.cxg", "out.cxg.checkpoint"} and files()["out.cxg"] == b""
    assert "after 52 pairs" in learn(4).stderr
    assert files() == unbroken


@pytest.mark.parametrize(("origin", "capacity"), [("written", 7), ("learned", 7), ("learned", 100)])
def test_a_restored_learner_is_the_same_in_every_part(monkeypatch, examples, origin, capacity):
    start = blick.load(examples / "throwing.cxg") if origin == "written" else blick.learn(UNTIDY[:25])
    pairs = PAIRS[:10] if origin == "written" else UNTIDY[25:30]
    monkeypatch.setattr(memory, "CAPACITY", capacity)
    unbroken, pupil = blick.Learner(start), blick.Learner(start)
    steps = pupil.hear_pairs(pairs)
    for _ in unbroken.hear_pairs(pairs):
        next(steps)
        stored, pupil = json.dumps(pupil.snapshot()), blick.Learner(start)
        steps = pupil.hear_pairs(pairs, json.loads(stored))
        assert (pupil.grammar, remembered(pupil)) == (unbroken.grammar, remembered(unbroken))
    assert (pupil.finish(), pupil.events) == (unbroken.finish(), unbroken.events)


@pytest.mark.parametrize("name", ["examples/german.cxg", "tests/grammar/ecg/toy/toy.prefs"])
def test_a_snapshot_holds_any_starting_grammar(examples, name):
    start = blick.load(examples.parent / name)
    restored = blick.Learner(start)
    restored.hear_pairs([], json.loads(json.dumps(blick.Learner(start).snapshot())))
    assert restored.grammar == start


@pytest.mark.parametrize("at", [5, None], ids=["in a pair", "while finishing"])
def test_a_curve_keeps_its_points(ctrl_c, at):
    write_pairs(FEW[:7])
    command = ["learn", "pairs.jsonl", "-o", "out.cxg", "--curve", "curve.png"]
    CliRunner().invoke(app, command)
    unbroken = files()
    ctrl_c(at)
    assert CliRunner().invoke(app, command).exit_code == 130
    assert "Resuming" in CliRunner().invoke(app, command).stderr
    assert files() == unbroken


def test_ctrl_c_while_finishing_loses_no_pair(ctrl_c, monkeypatch):
    unbroken = blick.learn(FEW)
    ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        blick.learn(FEW, checkpoint="saved")
    monkeypatch.delattr(learner.LearningLoop, "hear")
    assert blick.learn(FEW, checkpoint="saved") == unbroken
    assert not files()


def test_ctrl_c_during_the_last_save_is_not_lost(monkeypatch):
    snapshot = blick.Learner.snapshot

    def pressing(self):
        os.kill(os.getpid(), signal.SIGINT)
        return snapshot(self)

    monkeypatch.setattr(blick.Learner, "snapshot", pressing)
    monkeypatch.setattr(resuming, "_LEAST_INTERVAL", 0)
    with pytest.raises(KeyboardInterrupt):
        blick.learn([], checkpoint="saved")
    assert files().keys() == {"saved"}


def test_the_classes_that_a_snapshot_may_hold_have_distinct_names():
    names = [each.__name__ for each in _classes()]
    assert sorted(names) == sorted(set(names))


@pytest.mark.parametrize("differing", ["pairs", "options", "starting grammar", "word-class model"])
def test_the_checkpoint_of_another_run_is_neither_used_nor_lost(ctrl_c, caplog, examples, differing):
    def model(seed):
        return blick.train_categories(examples / "data/speech.txt", states=20, iterations=1, seed=seed)

    first = {"pairs": FEW, "categories": model(0) if differing == "word-class model" else None}
    change = {
        "pairs": lambda: {"pairs": FEW[::-1]},
        "options": lambda: {"without": ["merging"]},
        "starting grammar": lambda: {"grammar": blick.loads('concept cat\nword CAT "cat" means cat')},
        "word-class model": lambda: {"categories": model(1)},
    }
    second = first | change[differing]()
    for run in first, second:
        ctrl_c(6)
        with pytest.raises(KeyboardInterrupt):
            blick.learn(**run, checkpoint="saved")
    assert f"saved is from a run that differs in its {differing}." in caplog.text
    assert "Resuming" not in caplog.text
    for run in first, second:
        assert blick.learn(**run, checkpoint="saved") == blick.learn(**run)
    assert caplog.text.count("after 6 pairs") == 2 and not files()


@pytest.mark.parametrize(
    "content",
    [b"", b"notes", gzip.compress(b"[1]", mtime=0), gzip.compress(b'{"kind": "x", "version": 1}', mtime=0)],
)
def test_any_other_file_in_its_place_is_left_alone(caplog, content):
    Path("saved").write_bytes(content)
    blick.learn(FEW[:2], checkpoint="saved")
    assert files() == {"saved": content} and "left as it is" in caplog.text


def test_a_damaged_checkpoint_is_refused_and_makes_no_foreign_object(ctrl_c):
    ctrl_c(6)
    with pytest.raises(KeyboardInterrupt):
        blick.learn(FEW, checkpoint="saved")
    whole = files()["saved"]
    for damaged in whole[:-40], gzip.compress(gzip.decompress(whole).replace(b'"Event"', b'"Popen"')):
        Path("saved").write_bytes(damaged)
        with pytest.raises(blick.BlickError, match="saved: this checkpoint is damaged"):
            blick.learn(FEW, checkpoint="saved")


def test_a_bad_place_for_it_fails_before_the_work(monkeypatch):
    monkeypatch.delattr(learner.LearningLoop, "hear")
    with pytest.raises(blick.BlickError, match="cannot write here"):
        blick.learn(FEW, checkpoint="no/such/folder")
