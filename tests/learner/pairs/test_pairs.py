import pytest

import blick
from learner.pairs import read_utterances
from learner.scores import Score

ROW = '{"utterance": "a ball", "meaning": "(b / ball)", "kind": "toy"}'


def read(tmp_path, name, text, reader=blick.read_pairs):
    path = tmp_path / name
    path.write_bytes(text.encode())
    return [(pair.utterance, pair.meaning, pair.kind, pair.place.line) for pair in reader(path)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.jsonl", f"\n{ROW}"),
        ("p.jsonl", f"\ufeff\r\n{ROW}\r\n\r\n"),
        ("p.csv", "\ufeffUtterance, Meaning,kind\r\na ball,(b / ball),toy\r\n,,\r\n"),
        ("p.tsv", "utterance\tmeaning\tkind\na ball\t(b / ball)\ttoy\n"),
    ],
)
def test_the_same_row_in_each_form(tmp_path, name, text):
    assert read(tmp_path, name, text) == [("a ball", "(b / ball)", "toy", 2)]


def test_input_is_text_lines_or_pairs(tmp_path):
    assert read(tmp_path, "in.txt", "a ball\n\na cup\n", read_utterances) == [
        ("a ball", None, None, 1),
        ("a cup", None, None, 3),
    ]
    assert read(tmp_path, "in", ROW, read_utterances) == [("a ball", "(b / ball)", "toy", 1)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a ball", "one JSON object"),
        ("[1]", "one JSON object"),
        ('{"text": "a"}', "no utterance. It has text"),
        ('{"utterance": 3}', "must be text"),
        ('{"utterance": "a", "meanig": "(a / b)"}', "Did you mean meaning"),
        ('{"utterance": "a"}', "neither a meaning nor a scene"),
        ('{"utterance": "a", "meaning": "ball"}', "not PENMAN"),
        ('{"utterance": "a", "meaning": ""}', "not PENMAN"),
    ],
)
def test_a_bad_row_is_named_before_any_learning(tmp_path, row, cause):
    path = tmp_path / "p.jsonl"
    path.write_text(f"{ROW}\n{row}\n")
    learner = blick.Learner()
    with pytest.raises(blick.BlickError, match=cause) as raised:
        learner.hear_pairs(path)
    assert (raised.value.place.file, raised.value.place.line, learner.events) == (str(path), 2, [])


def test_scores():
    score, gold = Score(), blick.read_graph("(s / see :agent (c / cat) :theme (d / dog))")
    assert score.add(gold, blick.read_graph("(x / dog :theme-of (y / see :agent (z / cat)))"))
    assert not score.add(gold, blick.read_graph("(s / see :agent (c / cat))"))
    assert not score.add(gold, None)
    assert (score.exact, score.binding_f1) == (pytest.approx(100 / 3), pytest.approx(200 * 3 / 9))
