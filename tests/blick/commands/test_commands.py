"""The commands, run as users run them."""

import json
import re
from itertools import islice

import clingo
import pytest

import blick
from blick.demo.corpus import speech

KEYS = {"utterance", "meaning", "cost", "surprisal", "complete", "optimal", "skipped", "guessed"}


def rows(printed):
    return [json.loads(line) for line in printed[0].splitlines()]


@pytest.fixture(scope="module")
def learned(tmp_path_factory, command):
    folder = tmp_path_factory.mktemp("learned")
    lines = (
        json.dumps({"utterance": p.utterance, "meaning": p.meaning, "kind": "toy"})
        for p in islice(speech(1), 80)
    )
    (folder / "pairs.jsonl").write_text("\n".join(lines))
    command("learn", "pairs.jsonl", "-o", "out.cxg", "--log", "out.log", cwd=folder)
    return folder


def test_demo_runs_from_any_folder(tmp_path, command):
    shown = command("demo", cwd=tmp_path)[0]
    assert "synthetic" in shown
    assert all(operator in shown for operator in ("hypothesis", "merge", "composition"))
    assert re.search(r"gorp :agent \(x\d / girl\) :theme \(x\d / ball\)", shown)
    assert re.search("skipped +gorps", shown)
    assert not list(tmp_path.iterdir())


def test_surprisal_is_in_the_json_of_a_learned_grammar(learned, command):
    (learned / "two.jsonl").write_text(
        '{"utterance": "the dog eats a cup"}\n{"utterance": "cup the eats dog a"}'
    )
    real, shuffled = rows(command("analyze", "out.cxg", "--input", "two.jsonl", "--json", cwd=learned))
    assert 0 < real["surprisal"] < shuffled["surprisal"]


def test_evaluate(learned, command):
    (result,) = rows(command("evaluate", "out.cxg", "pairs.jsonl", "--json", cwd=learned))
    assert result["rows"] == result["kinds"]["toy"]["rows"] == 80
    assert result["exact"] == pytest.approx(100 - len(result["errors"]) / 0.8, abs=0.01)
    assert result["exact"] > 90
    (learned / "one.jsonl").write_text((learned / "pairs.jsonl").read_text().partition("\n")[0])
    assert "binding F1" in command("evaluate", "out.cxg", "one.jsonl", cwd=learned)[0]
    assert "hypothesis" in (learned / "out.log").read_text()


def test_analyze_a_pair_file_never_reads_its_meanings(examples, tmp_path, command):
    path = tmp_path / "in.jsonl"
    path.write_text(
        '{"utterance": "don\'t you throw the ball", "meaning": "not even PENMAN"}\n'
        '{"utterance": "ball", "scene": "(toy / Ball)"}\n'
    )
    first, second = rows(command("analyze", examples / "throwing.cxg", "--input", path, "--json"))
    assert set(first) >= KEYS
    assert (first["skipped"], first["complete"], first["cost"]) == (["do", "n't"], False, 300)
    assert second["meaning"] == "(toy / Ball)"
    assert (
        rows(command("analyze", examples / "throwing.cxg", "--input", path, "--json", "--strict"))[0][
            "meaning"
        ]
        is None
    )


def test_analyze_shows_what_it_skipped_and_treats_it_as_text(examples, command):
    shown = command("analyze", examples / "throwing.cxg", "[red] you throw [/blink] :smile: the ball")[0]
    assert "[red] you throw [/blink] :smile: the ball" in shown
    assert re.search(r"skipped +\[ .*blink", shown)


def test_n_best_and_explain(examples, command):
    costs = [
        row["cost"]
        for row in rows(
            command("analyze", examples / "throwing.cxg", "I throw the ball", "--n-best", 3, "--json")
        )
    ]
    assert costs == [0, 150, 200]
    assert (
        "AGREEMENT" in command("analyze", examples / "features.cxg", "the puppy see the box", "--explain")[0]
    )


@pytest.mark.parametrize(
    ("grammar", "text", "scene"),
    [
        ("throwing.cxg", "I throw the ball", None),
        ("throwing.cxg", "please you throw the red ball", "Throw(thrower: Child, throwee: Ball); Red()"),
        ("features.cxg", "the puppy see the boxes", None),
        ("features.cxg", "what do the boxes pick up", None),
        ("caused-motion.cxg", "he moved the room into the block", None),
        (None, "the dog gives a wug to the um cat", None),
    ],
)
def test_the_printed_program_has_the_same_optimum_under_plain_clingo(
    examples, learned, grammar, text, scene, command
):
    path = examples / grammar if grammar else learned / "out.cxg"
    warnings, costs = [], []
    control = clingo.Control(logger=lambda _, message: warnings.append(message))
    control.add(command("analyze", path, text, "--asp", *(["--scene", scene] if scene else []))[0])
    control.ground()
    assert control.solve(on_model=lambda model: costs.append(model.cost)).exhausted
    assert costs[-1][-1] == blick.Analyzer(path).analyze(text, scene).cost
    assert warnings == []


def test_check_fails_on_a_wrong_example(examples, tmp_path, command):
    assert "3 of 3" in command("check", examples / "throwing.cxg")[0]
    path = tmp_path / "g.cxg"
    path.write_text('concept A, B\nword A "a" means A\nexample "a" means (b / B)\nreject "a"\nexample "c"')
    faults = command("check", path, status=1)[0].splitlines()
    assert [fault.split(":")[1] for fault in faults[:3]] == ["3", "4", "5"]


def test_bad_input_has_status_2_and_loses_nothing(examples, tmp_path, command):
    grammar, old, bad = examples / "throwing.cxg", tmp_path / "old.cxg", tmp_path / "bad.jsonl"
    old.write_text("concept Precious")
    bad.write_text('{"utterance": "a", "meaning": "(a / b"}')
    for arguments, cause in [
        (("learn", bad, "-o", old, "--overwrite"), "bad.jsonl:1: this is not PENMAN"),
        (("learn", bad, "-o", bad), "would replace"),
        (("learn", bad, "-o", tmp_path / "no" / "out.cxg"), "cannot write"),
        (("analyze", tmp_path / "none.cxg", "a"), "none.cxg: cannot read"),
        (("analyze", grammar), "either an utterance"),
        (("analyze", grammar, "ball", "--scene", "a ball"), "not a scene"),
    ]:
        assert cause in command(*arguments, status=2)[1]
    assert old.read_text() == "concept Precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.jsonl", "old.cxg"]
