"""No output replaces an input, a file of another kind, or what a person wrote or edited."""

import io
import shutil
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from typer.testing import CliRunner

import blick
from blick import BlickError
from blick.cli import app
from grammar.files.output_kinds import GRAMMAR
from grammar.files.outputs import Output

from ..learner.constructions.languages import choosy_verbs, finished, gapped_speech

TESTS = Path(__file__).parents[1]
PAIRS = """\
{"utterance": "dogs bark", "meaning": "(b / bark :agent (d / dog))"}
{"utterance": "cats sleep", "meaning": "(s / sleep :agent (c / cat))"}
"""
MINE = '# a week of work\nconcept fox\nword FOX "fox" means fox\n'
# Each command, with the files that it writes.
COMMANDS = {
    "learn pairs.jsonl -o out.cxg --log out.log --curve out.png": "out.cxg out.log out.png out.csv",
    "learn pairs.jsonl -o out.cxg --curve out.svg": "out.svg",
    "learn pairs.jsonl -o out.cxg --curve out.pdf": "out.pdf",
    "convert mine.cxg -o out.cxg": "out.cxg",
    "draw mine.cxg fox -o out.svg": "out.svg",
    "report mine.cxg -o out.html": "out.html",
    "pairs child.conllu -o out.jsonl": "out.jsonl",
    "pairs child.conllu -o out.csv": "out.csv",
    "categories train child.conllu --iterations 1 -o out.npz": "out.npz",
    "categories curve model.npz child.conllu --seed-counts 5 -o out": "out.csv out.png out.svg",
    "sweep grid.toml -o . --workers 1": "results.csv learning.png learning.svg",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, examples):
    monkeypatch.chdir(tmp_path)
    Path("pairs.jsonl").write_text(PAIRS)
    Path("mine.cxg").write_text(MINE)
    Path("grid.toml").write_text('[learning]\ntrain = "pairs.jsonl"\ntest = "pairs.jsonl"')
    words = [
        ("you", "PRON", 2, "nsubj"),
        ("see", "VERB", 0, "root"),
        ("the", "DET", 4, "det"),
        ("ball", "NOUN", 2, "obj"),
    ]
    lines = (
        f"{n}\t{word}\t_\t{tag}\t_\t_\t{head}\t{role}\t_\t_\n"
        for n, (word, tag, head, role) in enumerate(words, 1)
    )
    Path("child.conllu").write_text(("".join(lines) + "\n") * 3)
    shutil.copy(TESTS / "stored" / "model-1.npz", "model.npz")


def run(line):
    assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0


def refused(line, name, why="--overwrite"):
    before = Path(name).read_bytes()
    with pytest.raises(BlickError, match=why) as caught:
        run(line)
    assert Path(caught.value.place.file).name == name and Path(name).read_bytes() == before


@pytest.mark.parametrize("line", COMMANDS)
def test_each_output_replaces_its_own_kind_and_nothing_else(line):
    run(line)
    run(line)
    for name in COMMANDS[line].split():
        written = Path(name).read_bytes()
        edited = [] if name.endswith((".npz", ".pdf")) else [written + b"my note\n"]
        for content in (b"a day's work\n", b"\xff\xfe\0", PAIRS.encode(), *edited):
            Path(name).write_bytes(content)
            refused(line, name)
        Path(name).write_bytes(written)
    Path(name).write_text("a day's work")
    run(line + " --overwrite")
    assert Path(name).read_bytes() != b"a day's work"


@pytest.mark.parametrize(
    ("line", "name", "old", "new"),
    [
        ("learn pairs.jsonl -o out.cxg", "out.cxg", '"dogs"', '"hounds"'),
        ("pairs child.conllu -o out.jsonl", "out.jsonl", ":ARG0", ":ARG2"),
        ("pairs child.conllu -o out.csv", "out.csv", ":ARG0", ":ARG2"),
        ("draw mine.cxg fox -o out.svg", "out.svg", ">fox<", ">wolf<"),
        ("report mine.cxg -o out.html", "out.html", "Hierarchy", "Kinds"),
    ],
)
def test_the_smallest_edit_is_noticed_but_not_a_change_of_line_endings(line, name, old, new):
    run(line)
    written = Path(name).read_bytes()
    Path(name).write_bytes(written.replace(b"\n", b"\r\n"))
    run(line)
    Path(name).write_bytes(written.replace(old.encode(), new.encode()))
    refused(line, name)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("learn pairs.jsonl --grammar mine.cxg -o mine.cxg", "mine.cxg"),
        ("convert mine.cxg -o mine.cxg", "mine.cxg"),
        ("learn pairs.jsonl -o pairs.jsonl", "pairs.jsonl"),
        ("learn pairs.jsonl -o out.cxg --log mine.cxg", "mine.cxg"),
        ("learn pairs.jsonl -o model.npz", "model.npz"),
    ],
)
def test_inputs_and_other_kinds(line, name):
    refused(line, name)


def test_a_log_of_every_operator_is_known_as_one():
    events = [
        event
        for pairs in (choosy_verbs(), gapped_speech(False)[:80])
        for event in finished(pairs, without=["cues"]).events
    ]
    operators = {"word", "hypothesis", "merge", "composition", "entrenchment", "displacement", "forgetting"}
    assert {event.operator for event in events} == operators | {"speaking"}
    Path("out.log").write_text("".join(f"{event}\n" for event in events))
    run("learn pairs.jsonl -o out.cxg --log out.log")
    assert "entrenchment" not in Path("out.log").read_text()


def test_a_learned_grammar_may_replace_itself_but_not_as_an_import():
    run("learn pairs.jsonl -o out.cxg")
    run("learn pairs.jsonl --grammar out.cxg -o out.cxg")
    for more in ("", MINE):
        Path("top.cxg").write_text(f'import "out.cxg"\n{more}')
        refused("learn pairs.jsonl --grammar top.cxg -o out.cxg", "out.cxg", "this input")
    with pytest.raises(BlickError, match="this input"):
        blick.save(blick.load("top.cxg"), "out.cxg")


def test_python_and_the_workbench_have_the_same_guard():
    grammar, model = blick.load("mine.cxg"), blick.Categories.load("model.npz")
    Path("mine.svg").write_text("<svg/>")
    bench = blick.Workbench("mine.cxg", output=io.StringIO())
    for attempt in (
        lambda: blick.save(grammar, "mine.cxg"),
        lambda: model.save("mine.cxg"),
        lambda: blick.train_categories("child.conllu", output="child.conllu"),
        lambda: blick.write_pairs("child.conllu", "pairs.jsonl"),
        lambda: bench.do("save mine.cxg"),
        lambda: bench.do("hear fox\ndraw mine.svg"),
    ):
        with pytest.raises(BlickError, match="would replace"):
            attempt()
    blick.save(grammar, "mine.cxg", overwrite=True)
    assert blick.load("mine.cxg") == grammar and "week" not in Path("mine.cxg").read_text()


@pytest.mark.parametrize("name", ["out.png", "out.svg", "out.pdf"])
def test_a_users_own_plot_is_kept(name):
    Figure().savefig(name)
    refused(f"learn pairs.jsonl -o out.cxg --curve {name}", name)


@pytest.mark.parametrize(
    "name",
    ["stored/format-1.cxg", "stored/format-2-gaps.cxg", "stored/format-2-links.cxg", "stored/format-3.cxg"],
)
def test_a_grammar_of_an_earlier_release_is_replaced_unless_it_was_edited(name):
    text = (TESTS / name).read_text(encoding="utf-8")
    word = 'word AAA "fox"\n'
    for edited in (
        f"# mine\n{text}",
        text + word,
        f"{text}\n{word}",
        text + "concept AAA\n",
        text.replace("\nconcept", f"{word}\nconcept", 1),
    ):
        Path("old.cxg").write_text(edited, encoding="utf-8")
        refused("learn pairs.jsonl -o old.cxg", "old.cxg")
    Path("old.cxg").write_text(text, encoding="utf-8")
    run("learn pairs.jsonl -o old.cxg")


def test_other_files_of_an_earlier_release_are_replaced():
    Path("out.svg").write_text(blick.draw(blick.Analyzer("mine.cxg").analyze("fox")), encoding="utf-8")
    Path("out.html").write_text(blick.report("mine.cxg"), encoding="utf-8")
    Path("out.jsonl").write_text(
        '{"utterance": "a \\"b\\"", "meaning": "(x0 / a :ARG0 (x1 / b))", "kind": "MOT"}\n'
    )
    for line in (
        "draw mine.cxg fox -o out.svg",
        "report mine.cxg -o out.html",
        "pairs child.conllu -o out.jsonl",
    ):
        run(line)
        assert "blick-checksum" in Path(line.split()[-1]).read_text(encoding="utf-8")


def test_an_edit_made_during_the_work_is_kept_and_so_is_the_result():
    output = Output("out.cxg", GRAMMAR)
    Path("out.cxg").write_text(MINE)
    with pytest.raises(BlickError, match="edited while"):
        output.write("concept new")
    assert Path("out.cxg").read_text() == MINE
    assert [path.read_text() for path in Path().glob("out-*.cxg")] == ["concept new"]


def test_a_grammar_saved_under_a_packed_name_opens_again():
    blick.save(blick.load("mine.cxg"), "out.cxg.gz")
    assert blick.load("out.cxg.gz") == blick.load("mine.cxg")
