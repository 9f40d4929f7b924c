import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import pytest

import blick
from asp.analyser import MAX_WORDS
from asp.results.constructs import Construct
from blick.jobs import workers
from blick.output.display import as_row

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")
SENTENCES = ["you throw the ball", "throw the red ball !", "ball the throw", "you gorp", "I throw the block"]


@pytest.fixture
def eager(monkeypatch):
    """Even a short batch goes to a pool."""
    monkeypatch.setattr(workers, "_WORTH_A_POOL", 0)


def process_ids(items):
    return [os.getpid()] * len(items)


def test_a_short_stream_needs_no_pool():
    assert list(workers.in_order(process_ids, "ab", workers=2)) == [("a", os.getpid()), ("b", os.getpid())]


@forks
def test_a_slow_stream_moves_to_the_pool_and_keeps_its_order():
    def slowly(items):
        time.sleep(0.02 * len(items))
        return process_ids(items)

    items, ids = zip(*workers.in_order(slowly, range(40), workers=2), strict=True)
    assert items == tuple(range(40))
    assert ids[0] == os.getpid() and len(set(ids)) == 3


@forks
def test_an_endless_stream_is_read_only_a_little_ahead(eager):
    source = count()
    results = workers.in_order(process_ids, source, workers=2)
    assert [item for item, _ in islice(results, 50_000)] == list(range(50_000))
    assert next(source) < 55_000
    results.close()
    assert not multiprocessing.active_children()


@forks
def test_the_rows_before_a_readers_error_are_not_lost(eager):
    def rows():
        yield from range(30)
        raise blick.BlickError("a bad line")

    seen = []
    with pytest.raises(blick.BlickError, match="a bad line"):
        seen.extend(item for item, _ in workers.in_order(process_ids, rows(), workers=2))
    assert seen == list(range(30))


@forks
def test_a_killed_worker_is_a_message():
    with pytest.raises(blick.BlickError, match="a worker was killed"):
        list(workers.as_finished(lambda _: os.kill(os.getpid(), signal.SIGKILL), [1, 2], workers=2))


@forks
def test_workers_have_one_blas_thread():
    import numpy  # noqa: F401
    from threadpoolctl import threadpool_info

    def threads(_):
        return {library["num_threads"] for library in threadpool_info()}

    assert [found for _, found in workers.as_finished(threads, [1, 2], workers=2)] == [{1}, {1}]


@pytest.mark.parametrize("can_fork", [pytest.param(True, marks=forks), False])
def test_a_pool_gives_the_same_analyses(eager, monkeypatch, examples, can_fork):
    monkeypatch.setattr(workers, "_CAN_FORK", can_fork)
    analyzer, pairs = blick.Analyzer(examples / "throwing.cxg"), [*map(blick.Pair, SENTENCES * 3)]
    alone, pooled = ([*map(as_row, analyzer.analyze_pairs(pairs, workers=count))] for count in (1, 2))
    assert alone == pooled and len(alone) == len(pairs)


@pytest.mark.parametrize("can_fork", [pytest.param(True, marks=forks), False])
def test_a_pool_gives_the_same_utterances(eager, monkeypatch, examples, can_fork):
    monkeypatch.setattr(workers, "_CAN_FORK", can_fork)
    meanings = ["(b / Ball :color (r / Red))", "(z / Zebra)", "(b / Ball"]
    producer, pairs = (
        blick.Producer(examples / "throwing.cxg"),
        [blick.Pair("", each) for each in meanings * 3],
    )
    alone, pooled = ([each.as_row() for each in producer.produce_pairs(pairs, workers=n)] for n in (1, 2))
    assert alone == pooled
    assert [(bool(row["utterance"]), "error" in row) for row in pooled[-3:]] == [(1, 0), (0, 0), (0, 1)]


@forks
def test_the_deepest_tree_comes_back_from_a_worker():
    def deepest(_):
        tree = Construct(None, 0, 1)
        for _ in range(2 * MAX_WORDS):
            tree = Construct(None, 0, 1, parts=[(None, tree)])
        return tree

    for _, tree in workers.as_finished(deepest, [1, 2], workers=2):
        assert len(list(tree.walk())) == 2 * MAX_WORDS + 1


@pytest.mark.parametrize("can_fork", [pytest.param(True, marks=forks), False])
def test_a_script_needs_no_guard_even_inside_a_pool_of_its_own(tmp_path, examples, can_fork):
    script = f"""
import multiprocessing, blick, blick.jobs.workers
blick.jobs.workers._CAN_FORK, blick.jobs.workers._WORTH_A_POOL = {can_fork}, 0
def score(rows):
    return blick.evaluate({str(examples / "throwing.cxg")!r}, [("ball", "(b / Ball)")] * rows).overall.matches
print("started", score(9))
if {can_fork}:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(score, [3]) == [3]
"""
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "started 9\n", "")


def test_a_refused_row_has_its_place_and_the_rest_go_on(command, examples, tmp_path):
    rows = [{"utterance": "ball", "meaning": "(b / Ball)"} for _ in range(4)]
    rows[1]["utterance"], rows[2]["scene"] = "ball " * 201, "(b / Ball"
    path, grammar = tmp_path / "rows.jsonl", examples / "throwing.cxg"
    path.write_text("\n".join(map(json.dumps, rows)))

    output, messages = command("analyze", grammar, "--input", path, "--json", status=2)
    first, long, broken, last = map(json.loads, output.splitlines())
    assert first == last and first["meaning"] == "(x0 / Ball)"
    assert long.keys() == broken.keys() == {*first, "error"}
    assert "rows.jsonl:2: this utterance has 201 words" in long["error"] and long["error"] in messages
    assert "rows.jsonl:3" in broken["error"] and broken["meaning"] is None
    output, _ = command("analyze", grammar, "--input", path, status=2)
    assert (output.count("(x0 / Ball)"), output.count("refused")) == (2, 2)

    output, messages = command("evaluate", grammar, path, "--json", status=2)
    result = json.loads(output)
    assert (result["exact"], len(result["refused"])) == (50, 2) and "rows.jsonl:2" in messages


def test_nested_meanings(command, examples):
    output, _ = command(
        "analyze", examples / "throwing.cxg", "you throw the ball", "--nested", "--head", "intent"
    )
    assert json.loads(output)["meaning"] == {"intent": "Throw", "thrower": "Human", "throwee": "Ball"}
