import csv
import gzip
import json
import sys

import pytest
from typer.testing import CliRunner

from blick.categories import Categories, category_curves, label_corpus, train_categories
from blick.commands.categories import app
from grammar.errors import BlickError
from learner.categories.hmm.variational import Passes

from ...learner.categories.toy_language import as_conllu, toy_sentences, toy_speech


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("categories")
    with gzip.open(folder / "speech.txt.gz", "wt") as file:
        file.writelines(f"{utterance.text}\n" for utterance in toy_speech(2000))
    (folder / "new.txt").write_text("The girl gorps the ball.\na red ball\n")
    for name, size in ("ann", 150), ("bob", 100):
        (folder / f"{name}.conllu").write_text(as_conllu(toy_sentences(size, seed=size)))
    run("train", folder / "speech.txt.gz", "-o", folder / "model.npz", "--states", 26, "--device", "cpu")
    return folder


@pytest.fixture(autouse=True)
def in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def test_train_reports_coverage_device_and_progress_on_standard_error():
    result = run("train", "speech.txt.gz", "-o", "short.npz", "--iterations", 2, "--device", "cpu")
    assert result.stdout == ""
    for part in (
        "Seed nouns: ",
        "Function words: 2 of 82",
        "26 states on the CPU",
        "Pass 2: ",
        "Wrote short.npz",
    ):
        assert part in result.stderr
    assert len(Categories.load("short.npz").counts.start) == 26


def test_ctrl_c_leaves_a_checkpoint_that_the_same_command_takes_up(folder, monkeypatch):
    command = "train", "speech.txt.gz", "-o", "resumed.npz", "--iterations", 6, "--states", 20
    step, calls = Passes.step, []

    def step_until_interrupted(passes, counts):
        calls.append(None)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return step(passes, counts)

    monkeypatch.setattr(Passes, "step", step_until_interrupted)
    stopped = run(*command)
    assert stopped.exit_code == 130
    assert "to resume" in stopped.stderr
    assert [path.name for path in folder.glob("*resumed*")] == ["resumed.npz.checkpoint"]
    assert "Resuming. Pass 3" in run(*command).stderr
    assert len(calls) == 7
    assert [path.name for path in folder.glob("*resumed*")] == ["resumed.npz"]


def test_train_online():
    assert "online" in run("train", "speech.txt.gz", "-o", "online.npz", "--online", "--states", 30).stderr
    assert Categories.load("online.npz").counts.start.sum() == pytest.approx(2000)


def test_label_as_json_and_as_text():
    first, second = objects(run("label", "model.npz", "new.txt", "--json", "--seed-count", 10))
    assert first["words"] == ["The", "girl", "gorps", "the", "ball", "."]
    assert first["labels"] == ["function", "noun", "verb", "function", "noun", "function"]
    assert (first["verb"], second["verb"]) == (2, None)
    assert "girl/noun gorps/verb* the/function" in run("label", "model.npz", "new.txt").stdout


def test_the_papers_method_is_incremental():
    whole = objects(run("label", "model.npz", "ann.conllu", "bob.conllu", "--method", "paper", "--json"))
    first = objects(run("label", "model.npz", "ann.conllu", "--method", "paper", "--json"))
    batch = objects(run("label", "model.npz", "ann.conllu", "--method", "paper", "--batch", "--json"))
    assert whole[:150] == first != batch
    assert max(sentence["labels"].count("verb") for sentence in whole) == 1


def test_control_characters_do_not_reach_the_terminal(folder):
    (folder / "odd.conllu").write_text("1\t\x1b[31mball\t_\tNOUN\t_\t_\t_\t_\t_\t_\n")
    assert run("label", "model.npz", "odd.conllu").stdout.startswith("\\x1b[31mball/")


def test_show_lists_every_state():
    states = objects(run("show", "model.npz", "--json", "--words", 50))
    assert [state["state"] for state in states] == list(range(26))
    assert {state["label"] for state in states if "the" in state["words"]} == {"function"}
    assert {state["label"] for state in states if "throws" in state["words"]} == {"verb"}
    assert "(determiner)" in run("show", "model.npz").stdout


def test_curve_draws_restarts_and_prints_final_scores(folder):
    train_categories("speech.txt.gz", states=20, iterations=3).save("restart.npz")
    result = run(
        "curve", "model.npz", "restart.npz", "ann.conllu", "bob.conllu", "--seed-counts", "5,30", "--json"
    )
    finals = {(row["method"], row["seeds"]): row for row in objects(result)}
    assert {method for method, _ in finals} == {
        "paper incremental",
        "paper batch",
        "default incremental",
        "default",
    }
    with open("curve.csv", newline="") as file:
        rows = [
            row
            for row in csv.DictReader(file)
            if (row["method"], row["seeds"]) == ("paper incremental", "30")
        ]
    assert (len(rows), rows[-1]["sentences"]) == (100, "150")
    assert float(rows[-1]["noun_f"]) == pytest.approx(finals["paper incremental", 30]["noun_f"], abs=0.06)
    assert float(rows[-1]["noun_f_min"]) < float(rows[-1]["noun_f"]) < float(rows[-1]["noun_f_max"])
    with open("curve.csv", newline="") as file:
        growing = [
            float(row["noun_f"]) for row in csv.DictReader(file) if row["method"] == "default incremental"
        ]
    assert len(growing) == 200 and growing[-1] > 80
    assert "100.0% of single verbs" in result.stderr
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert ">30 seeds<" in (folder / "curve.svg").read_text(encoding="utf-8")


def test_another_language_with_its_own_lists(tmp_path):
    def foreign(text):
        return text.translate({code: code - ord("a") + ord("а") for code in range(ord("a"), ord("z") + 1)})

    texts = {
        "corpus": "\n".join(utterance.text for utterance in toy_speech(2000, "SOV")),
        "seeds": "you\ni\nme\nball\ndog\nbaby",
        "function_words": "x: the a\ny: .",
        "new": "you the ball gorp .",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(foreign(text), encoding="utf-8")
    with pytest.raises(BlickError, match="barely match"):
        train_categories(tmp_path / "corpus")
    lists = {name: tmp_path / name for name in ("seeds", "function_words")}
    model = train_categories(tmp_path / "corpus", states=16, **lists)
    assert next(label_corpus(model, tmp_path / "new")).verb == 3


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train speech.txt.gz -o x.npz --states 10", "at least 17, not 10"),
        ("train speech.txt.gz -o x.npz --iterations 0", "at least 1, not 0"),
        ("train speech.txt.gz -o x.npz --online --iterations 3", "takes no --iterations"),
        ("train speech.txt.gz -o x.npz --device gpu", "pip install"),
        ("train speech.txt.gz -o x.npz --device cuda", "auto, cpu or gpu"),
        ("train speech.txt.gz -o missing/x.npz", "cannot write here"),
        ("train speech.txt.gz -o speech.txt.gz", "would replace this input"),
        ("label new.txt new.txt", "not a word-class model"),
        ("label model.npz new.txt --method papr", "Did you mean paper"),
        ("label model.npz new.txt --batch", "need --method paper"),
        ("label model.npz new.txt --seed-count 0", "at least 1"),
        ("curve model.npz ann.conllu -o missing/x", "cannot write here"),
        ("curve model.npz new.txt", "no gold tags"),
        ("curve model.npz ann.conllu --seed-counts many", "whole numbers"),
    ],
)
def test_bad_input_names_its_cause(command, cause, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", None)
    with pytest.raises(BlickError, match=cause):
        run(*command.split())
    assert not list(folder.glob("*x.*npz"))


def test_real_speech_gives_good_labels_from_ten_seeds(shared_data, folder):
    lines = gzip.decompress((shared_data / "speech" / "cds-en.txt.gz").read_bytes()).splitlines()
    (folder / "some.txt").write_bytes(b"\n".join(lines[::4]))
    model = train_categories("some.txt", iterations=25, device="cpu")
    curves = category_curves(model, shared_data / "brown" / "adam.conllu", seed_counts=[10]).curves
    final = {curve.method: curve.final for curve in curves}
    for score in "noun_f", "verb_found":
        assert final["default"][score] > max(90, final["paper incremental"][score])
