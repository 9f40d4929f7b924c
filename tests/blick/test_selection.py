import csv
import json
from pathlib import Path

import pytest

import blick
from blick.scoring.points import read_curve
from blick.selection import shuffled_within_recordings

CAUSING = Path(__file__).parents[2] / "examples/data/causing.jsonl"
TREEBANK = """\
# newdoc id = one
# age = 2;0.15
# speaker = MOT
1\trun\trun\tVERB\t_\t_\t0\troot\t_\t_

# speaker = CHI
1\tno\tno\tINTJ\t_\t_\t0\troot\t_\t_

# child_age = 30
# speaker_role = Father
1\tstop\tstop\tVERB\t_\t_\t0\troot\t_\t_

# newdoc
1\tgo\tgo\tVERB\t_\t_\t0\troot\t_\t_
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("talk.conllu").write_text(TREEBANK)
    rows = [json.loads(line) for line in CAUSING.read_text().splitlines()]
    few = [row for age in (24, 25, 26) for row in [row for row in rows if row["age"] == age][:8]]
    Path("few.jsonl").write_text("\n".join(map(json.dumps, few)))


def read(**options):
    found = blick.read_corpus("talk.conllu", **options)
    return [
        (each.utterance.text, each.age_in_months and int(each.age_in_months), each.speaker) for each in found
    ]


def test_comments_give_ages_and_speakers():
    assert read() == [("run", 24, "MOT"), ("stop", 30, "Father"), ("go", None, None)]
    assert read(speakers="CHI") == [("no", 24, "CHI")]
    assert read(speakers="all", age="2;1-") == [("stop", 30, "Father")]
    with pytest.raises(blick.BlickError, match="They run from 2;0 to 2;6"):
        read(age="3")
    with pytest.raises(blick.BlickError, match="no transcript has a speaker MUM"):
        read(speakers="MUM")


@pytest.mark.parametrize("name", ["pairs.jsonl", "pairs.csv"])
def test_pairs_keep_them_and_their_candidates(name):
    blick.write_pairs("talk.conllu", name, speakers="all", age="24-30", distractors=1)
    rows = list(blick.read_pairs(name))
    assert [(each.age, each.speaker) for each in rows] == [(24.49, "MOT"), (24.49, "CHI"), (30, "Father")]
    assert rows[2].candidates == ("(x0 / no)", "(x0 / stop)")
    assert [each.utterance for each in blick.select_pairs(name, speakers="chi")] == ["no"]


def test_distractors_are_the_nearest_other_meanings_and_are_learned_through():
    rows = blick.with_distractors([blick.Pair(word, f"(x / {word})") for word in "aabcde"], 2)
    assert [each.perceived().concepts for each in rows[::2]] == [tuple("abc"), tuple("abc"), tuple("cde")]
    heard = list(blick.select_pairs(CAUSING, "24"))
    grammar = blick.learn(blick.with_distractors(heard, 4), without=["cues"])
    assert blick.evaluate(grammar, heard[:30], workers=1).overall.exact > 90


def test_another_order_keeps_each_pair_at_its_age():
    rows = list(blick.read_pairs("few.jsonl"))
    shuffled = shuffled_within_recordings(rows, 1)
    assert shuffled != rows and [each.age for each in shuffled] == [each.age for each in rows]


def test_commands_select_and_date_by_age(command):
    command(
        "learn", "few.jsonl", "-o", "g.cxg", "--age", "2;1-", "--log", "log", "--curve", "c.svg", "--by-age"
    )
    assert Path("log").read_text().splitlines()[0].endswith(", at 2;1")
    assert [(point.pairs, point.age) for point in read_curve("c.csv")] == [(8, 25), (16, 26)]
    assert "2;2" in Path("c.svg").read_text()
    listed = command("constructions", "g.cxg", "--json")[0].splitlines()
    assert {json.loads(line)["age"] for line in listed} <= {25, 26} and listed
    assert json.loads(command("evaluate", "g.cxg", "few.jsonl", "--age", "26", "--json")[0])["rows"] == 8
    for name in ("analyze", "produce"):
        assert (
            len(command(name, "g.cxg", "--input", "few.jsonl", "--age", "24", "--json")[0].splitlines()) == 8
        )


def test_a_sweep_goes_by_age_and_distractors():
    settings = 'ages = [24, "2;2"]\ndistractors = [0, 2]'
    Path("grid.toml").write_text(f'[learning]\ntrain = "few.jsonl"\ntest = "few.jsonl"\n{settings}')
    blick.sweep("grid.toml", "out", workers=1)
    rows = csv.DictReader(Path("out/results.csv").read_text().splitlines())
    cells = [(row["age"], row["size"], row["distractors"]) for row in rows if row["measure"] == "words"]
    assert cells == [("24", "8", "0"), ("24", "8", "2"), ("26", "24", "0"), ("26", "24", "2")]
