"""Scene scripts, and the examples that ship."""

import io
import random
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import blick
from blick.workbench.script import read_script

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.scene"))
GOOD = 'load throwing.cxg\nhear "the ball"\nexpect meaning (b / Ball)\n'


def run(text):
    Path("test.scene").write_bytes(text.encode())
    return blick.run_script("test.scene", output=io.StringIO())


def command(*arguments, typed=""):
    line = [sys.executable, "-m", "blick", *arguments]
    return subprocess.run(line, input=typed, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_meets_its_expectations(path):
    text = path.read_text(encoding="utf-8")
    outcome = blick.run_script(path, output=io.StringIO())
    assert outcome.failures == ()
    assert outcome.passed == text.count("\nexpect ") and "\nexpect meaning (" in text


def test_a_failure_names_its_line_and_the_script_goes_on(folder):
    outcome = run(GOOD.replace("Ball)", "Block)") + "expect complete")
    assert outcome.passed == 1
    assert outcome.failures == (
        "test.scene:3: expect meaning (b / Block)\n"
        "  but the meaning is (x0 / Ball)\n  missing: Block\n  extra: Ball",
    )


def test_every_mistake_is_reported_before_anything_runs(folder):
    lines = [
        "save first.cxg",
        "expcet complete",
        "the ball",
        "expect meaning (b / Ball",
        "scene a = Ball;\n  b = = Block",
        "c = Ball",
        "load nowhere.cxg",
        "save no/folder.cxg",
        'hear "ball',
        "best 0",
        "expect label ball adverb",
    ]
    with pytest.raises(blick.BlickError) as caught:
        run("\n".join(lines))
    assert [error.place.line for error in caught.value.errors] == [2, 3, 4, *range(6, 13)]
    assert "Did you mean expect?" in str(caught.value) and "semicolon" in str(caught.value)
    assert not (folder / "first.cxg").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "test.scene: this script has no commands"),
        ("load throwing.cxg\nexpect complete", "test.scene:2: no sentence has been analysed"),
        ("\nload data/speech.txt", r"test.scene:2: data.speech.txt:1"),
        (GOOD + "show BAL", "test.scene:4: there is no construction or frame BAL"),
    ],
)
def test_bad_input_names_the_script_s_line(folder, text, message):
    with pytest.raises(blick.BlickError, match=message):
        run(text)


def test_a_script_may_load_what_it_saves(folder):
    assert run("load throwing.cxg\nsave new.cxg\n" + GOOD.replace("throwing", "new")).passed == 1


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(' "', " “").replace('"', "”"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("\n", "  # a remark (\n  "),
        lambda text: text.replace("means ", "means\n").replace(" :", "\n\t:"),
    ],
)
def test_a_script_reads_the_same_however_it_was_typed(folder, retype):
    text = 'teach "café" means (c / Café :size 3)\nscene é = Café\nhear "café"\n'
    text += "expect refers é\nexpect uses CAFÉ\n"
    outcome = run(retype(text))
    assert (outcome.passed, outcome.failures) == (2, ())


def test_the_reader_meets_any_damage_with_a_place(folder):
    chance, refused = random.Random(0), 0
    lines = [line for path in EXAMPLES for line in path.read_text(encoding="utf-8").splitlines() if line]
    debris = [
        *'()"“”`;:=#/\\ \t\n\r\0\x0c\x85\u2028\ufeff*[~',
        "not ",
        "none",
        "9" * 5000,
        "(a / b :c " * 400,
        "~x/",
    ]
    for _ in range(600):
        text = "\n".join(chance.sample([line for line in lines if line[0] != "#"], 3))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(debris) + text[at + chance.choice([0, 0, 1, 8]) :]
        Path("fuzz.scene").write_bytes(f"hear a\n{text}".encode())
        try:
            read_script("fuzz.scene")
        except blick.BlickError as error:
            assert error.place.file == "fuzz.scene" and error.place.line, text
            refused += 1
    assert 100 < refused < 600


@pytest.mark.parametrize(("last", "status"), [("", 0), ("expect not complete", 1), ("expect", 2)])
def test_the_status_of_a_script_and_of_a_pipe(folder, last, status):
    (folder / "test.scene").write_text(GOOD + last)
    ran, piped = command("run", "test.scene"), command("repl", typed=GOOD + last)
    assert ran.returncode == piped.returncode == status
    assert ("(x0 / Ball)" in ran.stdout) == (status < 2) and "(x0 / Ball)" in piped.stdout
    assert ("<stdin>:4: " in piped.stderr) == ("test.scene:4: " in ran.stderr) == (status == 2)


def test_a_pipe_says_that_learning_was_not_saved(folder):
    assert "not saved" in command("repl", typed='teach "ball" means (b / Ball)').stderr
