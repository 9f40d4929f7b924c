import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app
from blick.curve import Recorder, learning_curve
from blick.scoring.points import read_curve

ROWS = [f"{verb} {noun},{verb},{noun}" for verb in ("lift", "push", "find") for noun in ("box", "cup", "hat")]


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text("\n".join(["utterance,action,object", *ROWS]))
    return tmp_path / "pairs.csv"


def learn(*options):
    return CliRunner().invoke(app, ["learn", "pairs.csv", "-o", "out.cxg", *options])


def test_measuring_does_not_change_what_is_learned(sheet):
    assert learn("--curve", "curve.png").exit_code == 0
    assert sheet.with_name("out.cxg").read_text() == blick.dumps(blick.learn(sheet))
    assert sheet.with_name("curve.png").read_bytes().startswith(b"\x89PNG")
    points = read_curve("curve.png")
    assert [point.pairs + point.scored for point in points] == [len(ROWS)] * len(points)
    assert (points[-1].exact, points[-1].words) == (None, 6)
    assert "data:image/svg+xml" in blick.report("out.cxg", curve="curve.csv")


def test_each_point_is_what_stopping_there_would_give(sheet):
    rows, held_out = list(blick.read_pairs(sheet)), [("push hat", "(p / push :object (h / hat))")]
    points = learning_curve(rows[:5], held_out)
    assert (points[0].exact, points[-1].exact) == (
        0,
        blick.evaluate(blick.learn(rows[:5]), held_out).overall.exact,
    )
    for point in points:
        assert point.words + point.constructions == len(blick.learn(rows[: point.pairs]).constructions)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--curve", "pairs.png"], "would replace"),
        (["--curve", "curve.doc"], "must end in .png"),
        (["--curve", "nowhere/curve.png"], "cannot write here"),
        (["--curve", "curve.png", "--log", "curve.csv"], "would replace"),
        (["--held-out", "pairs.csv"], "Give --curve"),
    ],
)
def test_a_bad_request_writes_nothing(sheet, options, cause):
    before = sheet.read_text()
    assert cause in learn(*options).exception.cause
    assert (list(sheet.parent.iterdir()), sheet.read_text()) == ([sheet], before)


def test_bad_held_out_rows_and_tables_are_refused(sheet):
    with pytest.raises(blick.BlickError, match="not PENMAN"):
        Recorder(blick.Learner(), [("a", "b")], None, 0)
    with pytest.raises(blick.BlickError, match="not a table from"):
        read_curve(sheet)
