import json

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app
from blick.scoring.folds import deal

ROWS = [f"{verb} {noun},{verb},{noun}" for verb in ("lift", "push", "find") for noun in ("box", "cup", "hat")]


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "commands.csv"
    path.write_text("\n".join(["utterance,action,object", *ROWS, "halt,stop,", "Halt!,stop,"]))
    return str(path)


def test_each_row_is_scored_once_and_never_after_being_taught(sheet):
    result = json.loads(CliRunner().invoke(app, ["evaluate", sheet, "--folds", "3", "--json"]).stdout)
    assert sum(fold["rows"] for fold in result["folds"]) == result["rows"] == 11
    assert {"halt", "Halt!"} <= {error["utterance"] for error in result["errors"]}
    assert result["exact"] == round(100 - 100 * len(result["errors"]) / 11, 2) > 0


def test_learning_may_start_from_a_grammar(sheet):
    result = blick.cross_validate(sheet, 2, blick.loads('concept stop\nword HALT "halt" means stop'))
    assert not [pair for pair, _ in result.errors if pair.utterance == "halt"]


def test_the_seed_decides_the_folds(sheet):
    rows = list(blick.read_pairs(sheet))
    assert deal(rows, 3, seed=0) == deal(rows, 3, seed=0) != deal(rows, 3, seed=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "or a pair file and --folds"), (["--folds", "1"], "at least 2"), (["--folds", "11"], "(10)")],
)
def test_impossible_requests(sheet, options, cause):
    assert cause in CliRunner().invoke(app, ["evaluate", sheet, *options]).exception.cause
