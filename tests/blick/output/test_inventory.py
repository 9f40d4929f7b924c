"""`blick constructions`, and the API behind it."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app

GRAMMAR = """
format 3
concept put, cup, box
role ARG1, ARG2
class noun, verb
word PUT "put" means put class verb
word CUP "cup" means cup class noun
word BOX "box" means box class noun

abstract construction PLACING since 40
  example "put cup on box"
  constituents
    head: class verb
    ARG1: class noun
    word: "in" | "on"
    ARG2: class noun
  form
    head before ARG1 before word before ARG2
  meaning
    head.ARG1 <-> ARG1
    head.ARG2 <-> ARG2
  designates head

construction PUT-IN < PLACING used 1200 since 1050
  example "put [red] cup in box"
  constituents
    head: PUT
    word: "in"

construction VERB-ON < PLACING used 7 since 12
  example "put cup on box"
  constituents
    word: "on"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "g.cxg").write_text(GRAMMAR)
    return tmp_path / "g.cxg"


def listing(*arguments):
    done = CliRunner().invoke(app, ["constructions", *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout.splitlines()


def test_each_has_its_pattern_example_count_date_and_parent(path):
    assert listing(path) == [
        'VERB ARG1 "in"|"on" ARG2   put cup on box',
        "  PLACING, used 1,207, since pair 40",
        '"put" ARG1 "in" ARG2   put [red] cup in box',
        "  PUT-IN, used 1,200, since pair 1,050, a kind of PLACING",
        'VERB ARG1 "on" ARG2   put cup on box',
        "  VERB-ON, used 7, since pair 12, a kind of PLACING",
    ]


def test_json_has_a_line_for_each_as_python_does(path):
    rows = list(map(json.loads, listing(path, "--json")))
    assert [row | {"age": None} for row in rows] == [each._asdict() for each in blick.constructions(path)]
    assert rows[1] == {
        "name": "PUT-IN",
        "pattern": ['"put"', "ARG1", '"in"', "ARG2"],
        "parents": ["PLACING"],
        "used": 1200,
        "since": 1050,
        "example": "put [red] cup in box",
    }


def test_a_grammar_of_words_alone(path):
    path.write_text(GRAMMAR.partition("abstract")[0])
    assert (listing(path), listing(path, "--json")) == (["This grammar has only words."], [])


@pytest.mark.parametrize(
    "name",
    [
        "examples/features.cxg",
        "examples/german.cxg",
        "tests/grammar/ecg/toy/toy.prefs",
        "tests/stored/format-2-links.cxg",
    ],
)
def test_written_and_older_grammars_are_listed_without_dates(name):
    grammar = blick.load(Path(__file__).parents[3] / name)
    listed = {each.name: each for each in blick.constructions(grammar)}
    phrases = [each for each in grammar.constructions.values() if each.constituents]
    assert phrases and all(listed[each.name].pattern for each in phrases if not each.abstract)
    assert not any(grammar.constructions[name].forms or each.since for name, each in listed.items())


def test_the_report_shows_the_same_patterns_and_their_network(path):
    page = blick.report(path, samples=0)
    data = json.loads(page.partition('type="application/json">')[2].partition("</script>")[0])
    gists = {each["name"]: each["gist"] for each in data["definitions"]}
    assert gists["PUT-IN"].startswith('"put" ARG1 "in" ARG2')
    assert data["hierarchies"][0]["children"] == [["PLACING", ["PUT-IN", "VERB-ON"]]]
