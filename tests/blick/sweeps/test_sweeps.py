import csv
import json
import os
import shutil
import signal
import socket
from pathlib import Path

import pytest

import blick

GRID = """
[hmm]
corpus = "speech.txt"
states = 24
iterations = 8
restarts = 2

[labelling]
children = ["first-child.conllu", "second-child.conllu"]
seed_counts = [30, 75]
methods = ["default", "paper batch"]

[learning]
train = "train.jsonl"
test = "test.jsonl"
sizes = [2, 4]
orders = 2
labels = [false, true]
"""
LEARNING = '[learning]\ntrain = "train.jsonl"\ntest = "test.jsonl"\n'
LABELLING_CELLS, LEARNING_CELLS = 2 * 2 * 2 * 2, 2 * 2 * 3


def table(folder):
    return (folder / "results.csv").read_bytes()


def finished(folder):
    return list(folder.glob("finished/[!.]*.json"))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.fixture(scope="module")
def first(examples, tmp_path_factory):
    """A folder in which the grid has been run once, in one process."""
    folder = shutil.copytree(examples / "sweep", tmp_path_factory.mktemp("sweep") / "first")
    shutil.copy(examples / "data" / "speech.txt", folder)
    (folder / "test.jsonl").write_text("".join((folder / "test.jsonl").read_text().splitlines(True)[:2]))
    (folder / "grid.toml").write_text(GRID)
    done = blick.sweep(folder / "grid.toml", folder / "out", workers=1)
    assert (done.ran, done.skipped, done.failures) == (LABELLING_CELLS + LEARNING_CELLS, 0, [])
    return folder


@pytest.fixture
def here(first, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first, tmp_path / "copy"))
    return Path()


@pytest.fixture
def unplotted(monkeypatch):
    monkeypatch.setattr("blick.sweeps.plots.draw", lambda *_: None)


def value(rows, **settings):
    (row,) = (row for row in rows if settings.items() <= row.items())
    return row["value"]


def test_the_table_has_what_the_api_gives_alone(here, unplotted):
    rows = blick.sweep("grid.toml", "out").rows
    model = blick.train_categories("speech.txt", states=24, iterations=8, seed=1, device="cpu")
    curves = blick.category_curves(model, "second-child.conllu", seed_counts=[30]).curves
    for curve in (curve for curve in curves if not curve.method.endswith("incremental")):
        cell = {"child": "second-child.conllu", "restart": 1, "seed_count": 30, "method": curve.method}
        assert value(rows, **cell, measure="noun_f") == round(curve.final["noun_f"], 2)
    grammar = blick.learn(list(blick.read_pairs("train.jsonl"))[:4], categories=model)
    score = blick.evaluate(grammar, "test.jsonl", model).overall
    assert value(rows, size=4, order=0, restart=1, measure="binding_f1") == round(score.binding_f1, 2)
    assert len({value(rows, size=4, order=order, labels=False, measure="bits") for order in (0, 1)}) == 2
    assert len(list(csv.DictReader(table(here / "out").decode().splitlines()))) == len(rows)


def test_the_plots_name_each_condition(first):
    assert "paper batch" in (first / "out" / "labelling.svg").read_text()
    assert "no labels" in (first / "out" / "learning.svg").read_text()
    assert (first / "out" / "learning.png").read_bytes().startswith(b"\x89PNG")


def test_a_rerun_skips_all_but_a_damaged_cell(here, first, unplotted):
    finished(here / "out")[0].write_text('{"format": 1, "meas')
    done = blick.sweep("grid.toml", "out")
    assert (done.ran, table(here / "out")) == (1, table(first / "out"))


@pytest.mark.parametrize(
    ("file", "old", "new", "cells"),
    [
        ("grid.toml", "[30, 75]", "[75, 50, 30]", 8),
        ("grid.toml", "iterations = 8", "iterations = 7", LABELLING_CELLS + 8),
        ("speech.txt", "the cow", "a cow", LABELLING_CELLS + 8),
        ("first-child.conllu", "NOUN", "ADJ", 8),
        ("test.jsonl", " .", " !", LEARNING_CELLS),
        ("test.jsonl", "\n", "\n\n", 0),
    ],
)
def test_just_the_cells_whose_inputs_changed_are_run(here, unplotted, file, old, new, cells):
    edit(here / file, old, new)
    assert blick.sweep("grid.toml", "out").ran == cells


def test_an_import_of_the_starting_grammar_is_an_input(here, unplotted):
    (here / "grid.toml").write_text(LEARNING + 'sizes = 2\ngrammar = "start.cxg"')
    (here / "start.cxg").write_text('import "words.cxg"')
    for word, ran in ("cup", 1), ("cup", 0), ("mug", 1):
        (here / "words.cxg").write_text(f'concept cup\nword CUP "{word}" means cup')
        assert blick.sweep("grid.toml", "out").ran == ran


def test_an_ablation_is_the_learner_without_that_operator(here, unplotted):
    (here / "grid.toml").write_text(LEARNING + 'sizes = 4\nwithout = [[], ["hypothesis"]]')
    rows = blick.sweep("grid.toml", "out").rows
    ablated, whole = (value(rows, without=name, measure="constructions") for name in ("hypothesis", None))
    assert ablated == 0 < whole


def test_a_cell_that_fails_leaves_the_others(here, command, unplotted):
    model = blick.train_categories("speech.txt", states=24, iterations=2)
    model.save("model.npz")
    (here / "seeds.txt").write_text("zebra\nball\n")
    shutil.copy("first-child.conllu", "=child.conllu")
    (here / "grid.toml").write_text(
        '[hmm]\nmodels = "model.npz"\nseeds = "seeds.txt"\n'
        '[labelling]\nchildren = "=child.conllu"\nseed_counts = [1, 2]\nmethods = "default"'
    )
    _, messages = command("sweep", "grid.toml", status=2)
    assert "seed_count 1: none of the seed nouns" in messages
    rows = csv.DictReader(table(here / "grid-results").decode().splitlines())
    assert {(row["child"], row["seed_count"]) for row in rows} == {("'=child.conllu", "2")}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("orders", "order", "grid.toml:17: .* no setting order. Did you mean orders"),
        ("[learning]", "[lerning]", "grid.toml:13: .* Did you mean learning"),
        ("= 24", "= 24 states", "grid.toml:4: this is not TOML"),
        ('"speech.txt"', "“speech.txt”", "grid.toml:3: .* straight quotes"),
        ("= 24", "= 100000", "grid.toml:4: .* the limit is 1,000"),
        ("[2, 4]", "[4, 800]", "grid.toml:16: there are only 80 pairs"),
        ("[2, 4]", "[4, 0.5]", "grid.toml:16: sizes takes whole numbers"),
        ("[30, 75]", "300", "grid.toml:10: there are only 75 seed nouns"),
        ("paper batch", "paper bach", "grid.toml:11: .* Did you mean paper batch"),
        ("orders = 2", "orders = 99999", "grid.toml:13: .* the limit is 100,000"),
        ("orders = 2", 'without = [["merge"]]', "grid.toml:17: .*merging"),
        ('test = "test.jsonl"', "", "grid.toml:13: .* needs a line test"),
        ("test.jsonl", "tests.jsonl", "tests.jsonl: cannot read"),
    ],
)
def test_a_bad_grid_is_refused_before_any_work(here, old, new, message):
    edit(here / "grid.toml", old, new)
    with pytest.raises(blick.BlickError, match=message):
        blick.sweep("grid.toml", "new")
    assert not list(here.glob("new/finished/*"))


def test_a_table_that_is_not_a_sweeps_is_left_alone(here):
    (here / "results.csv").write_text("mine\n")
    with pytest.raises(blick.BlickError, match="would replace"):
        blick.sweep("grid.toml", ".")


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_after_kill_9_the_same_command_gives_the_same_table(here, first, start, command, wait_for, unplotted):
    running = start("sweep", "grid.toml", "--workers", 2)
    wait_for(lambda: finished(here / "grid-results"))
    running.kill()
    running.communicate(timeout=60)  # which ends only when its workers have let go of the pipes
    kept = len(finished(here / "grid-results"))
    assert running.returncode == -signal.SIGKILL and kept < LABELLING_CELLS + LEARNING_CELLS
    _, messages = command("sweep", "grid.toml", "--workers", 2)
    assert f"skipped {kept}." in messages and "Training" not in messages
    assert table(here / "grid-results") == table(first / "out")


def test_a_cluster_gives_the_same_results_although_a_worker_dies(
    here, first, cluster, start, command, wait_for
):
    address, client, (_, victim, _) = cluster
    running = start("sweep", "grid.toml", "--scheduler", address)
    wait_for(lambda: finished(here / "grid-results"))
    victim.send_signal(signal.SIGSTOP)
    wait_for(lambda: all(client.processing().values()))  # it holds cells that it will never finish
    victim.kill()
    _, messages = running.communicate(timeout=120)
    assert running.returncode == 0, messages
    assert table(here / "grid-results") == table(first / "out")

    blick.save(blick.learn(list(blick.read_pairs("train.jsonl"))[:4]), "g.cxg")
    with open("train.jsonl", "a") as rows:
        rows.write(json.dumps({"utterance": "ball " * 201}))
    model = min(here.glob("out/finished/*.npz"))
    batch = "analyze", "g.cxg", "--input", "train.jsonl", "--categories", model, "--json"
    assert command(*batch, "--scheduler", address, status=2) == command(*batch, "--workers", 1, status=2)


def test_an_address_with_no_scheduler_is_a_message(examples, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("blick.jobs.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(blick.BlickError, match="no Dask scheduler answers"):
            blick.evaluate(examples / "throwing.cxg", [("ball", "(b / Ball)")], scheduler=address)
    with pytest.raises(blick.BlickError, match="has the form"):
        blick.evaluate(examples / "throwing.cxg", [("ball", "(b / Ball)")], scheduler="127.0.0.1:port")
