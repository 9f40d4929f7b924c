"""`blick produce`, and the API behind it."""

import json

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app

SEEN = "(s / See :agent (p / Person) :theme (q / Puppy))"


def run(*arguments):
    return CliRunner().invoke(app, ["produce", *map(str, arguments)])


def test_the_best_and_its_alternatives(examples):
    row = json.loads(run(examples / "features.cxg", SEEN, "--n-best", 10, "--json").stdout)
    assert (row["meaning"], row["utterance"]) == (SEEN, "the person sees the puppy")
    assert sorted(row["alternatives"]) == [
        "the people see the puppies",
        "the people see the puppy",
        "the person sees the puppies",
    ]
    assert json.loads(run(examples / "features.cxg", SEEN, "--json").stdout)["alternatives"] == []


def test_people_are_shown_the_utterance_or_why_there_is_none(examples):
    assert "the person sees the puppy" in run(examples / "features.cxg", SEEN).stdout
    shown = run(examples / "features.cxg", "(r / [red])")
    assert shown.exit_code == 0
    assert "(r / [red]): the grammar has no such concept" in shown.stdout


def test_every_row_of_a_batch_gets_its_answer_and_no_utterance_is_read(examples, tmp_path):
    huge = " ".join(f"(b{number} / Box)" for number in range(101))
    rows = [
        {"utterance": 5, "meaning": SEEN},
        {"meaning": "(s / See"},
        {"meaning": huge},
        {"utterance": "hi"},
    ]
    rows += [{"meaning": 5}, {"meaning": "(c / Cat)"}, {"meaning": SEEN}]
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = run(examples / "features.cxg", "--input", tmp_path / "pairs.jsonl", "--json")
    first, broken, large, missing, number, unknown, last = map(json.loads, done.stdout.splitlines())
    assert first["utterance"] == last["utterance"] == "the person sees the puppy"
    assert "pairs.jsonl:2: this is not PENMAN" in broken["error"]
    assert "pairs.jsonl:3: this meaning has 101 nodes, and the limit is 100" in large["error"]
    assert "no meaning" in missing["error"]
    assert "pairs.jsonl:5" in number["error"]
    assert (unknown["utterance"], unknown["unexpressed"][0]["part"]) == (None, "(c / Cat)")
    assert "error" not in unknown
    assert done.exit_code == 2


@pytest.mark.parametrize(
    ("meaning", "count", "cause"),
    [("see", 1, "not PENMAN"), (blick.Graph(), 1, "empty"), (SEEN, 0, "not 0"), (SEEN, 1001, "1 to 1,000")],
)
def test_bad_input_is_refused(examples, meaning, count, cause):
    with pytest.raises(blick.BlickError, match=cause):
        blick.Producer(examples / "features.cxg").produce(meaning, count)
