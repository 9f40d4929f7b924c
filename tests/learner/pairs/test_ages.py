import json

import pytest

from grammar.errors import BlickError
from learner.pairs import read_pairs
from learner.pairs.ages import read_age, read_ages


@pytest.mark.parametrize(
    ("written", "months"),
    [
        (27, 27),
        ("27,5", 27.5),
        ("2;3", 27),
        ("2;03.", 27),
        ("2;", 24),
        ("P2Y3M", 27),
        ("NA", None),
        (None, None),
    ],
)
def test_an_age_is_read_as_people_write_it(written, months):
    assert read_age(written) == months


def test_a_span_takes_in_the_whole_of_its_last_month():
    span = read_ages("2;0-2;6")
    assert [span.includes(age) for age in (23.9, 24, 30.9, 31, None)] == [False, True, True, False, False]
    assert read_ages("24-30") == span
    assert read_ages("2;3.15").includes(27.49) and not read_ages("2;3.15").includes(27.53)
    assert read_ages("-2;0").includes(3) and read_ages("2;0-").includes(300)
    with pytest.raises(BlickError, match="younger first"):
        read_ages("3;0-2;0")


def test_age_and_speaker_are_never_slots(tmp_path):
    (sheet := tmp_path / "s.csv").write_text("Speaker,Age,utterance,action,object\nMOT,2;3,get it,get,it\n")
    (pair,) = read_pairs(sheet)
    assert (pair.age, pair.speaker) == (27, "MOT")
    assert pair.meaning_graph().concepts == ("get", "it")


def test_a_bad_age_names_its_row(tmp_path):
    (sheet := tmp_path / "s.csv").write_text("age,utterance,action\ntoddler,stop,stop\n")
    with pytest.raises(BlickError, match=r"s.csv:2.*toddler is not an age"):
        list(read_pairs(sheet))


def test_candidates_are_a_list_or_one_cell(tmp_path):
    listed = ["(x / run :ARG0 (y / dog))", "(x / sleep)"]
    (rows := tmp_path / "p.jsonl").write_text(json.dumps({"utterance": "dogs run", "candidates": listed}))
    (sheet := tmp_path / "p.csv").write_text(f"utterance,candidates\ndogs run,{' | '.join(listed)}\n")
    for (pair,) in (read_pairs(rows), read_pairs(sheet)):
        assert pair.candidates == tuple(listed) and pair.meaning is None
        assert pair.perceived().concepts == ("run", "dog", "sleep")
