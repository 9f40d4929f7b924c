import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app

TOY = Path(__file__).parents[2] / "grammar" / "ecg" / "toy" / "toy.prefs"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_converted_grammar_analyses_as_the_original_does(tmp_path):
    output = tmp_path / "toy.cxg"
    done = run("convert", TOY, "-o", output)
    assert (done.exit_code, done.stdout) == (0, "")
    assert blick.load(output) == blick.load(TOY)
    original, converted = (run("analyze", path, "dog chases dogs", "--json").stdout for path in (TOY, output))
    assert original == converted
    assert json.loads(converted)["complete"]


def test_a_failure_leaves_the_old_file(tmp_path):
    preferences, output = tmp_path / "bad.prefs", tmp_path / "old.cxg"
    preferences.write_text("GRAMMAR_PATHS = nowhere\n")
    output.write_text("concept Old\n")
    with pytest.raises(blick.BlickError, match=r"bad\.prefs:1: there is no file or folder"):
        run("convert", preferences, "-o", output)
    assert output.read_text() == "concept Old\n"


def test_the_output_cannot_be_one_of_the_grammar_s_own_files(tmp_path):
    with pytest.raises(blick.BlickError, match=r"must end in \.cxg"):
        run("convert", TOY, "-o", tmp_path / "toy.prefs")
