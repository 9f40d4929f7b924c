"""Damaged grammars either load, and then save and analyse, or are refused with a message."""

import random
import re
import shutil
from pathlib import Path

import pytest

import blick

HERE = Path(__file__).parent
ODD = [*"\"`'\\\0\r\x0c\u2028\u200b“”²(){}[]/@.:*,|", '""', '"\u200b"', "9" * 5000, "1.5", "-1", "\n", "\n  "]
ODD += [
    "self",
    "any",
    "optional",
    "extraposed",
    "ignore",
    "<spelling>",
    "<-",
    "<-->",
    "::",
    "/*",
    'import "\0"',
]


def damaged(text, chance):
    """One piece dropped, swapped for a like one, or joined by something odd."""
    pieces = re.findall(r'\s+|"[^"\n]*"|[\w-]+|<-+>?|.', re.sub(r"(#|//).*", "", text))
    at = chance.randrange(len(pieces))
    alike = [
        each
        for each in pieces
        if (each[0].isupper(), each[0].islower()) == (pieces[at][0].isupper(), pieces[at][0].islower())
    ]
    odd = chance.choice(ODD)
    pieces[at] = chance.choice(["", odd, f"{odd} {pieces[at]}", chance.choice(alike), chance.choice(alike)])
    return "".join(pieces)


def survives(path):
    """Whether it loads. Anything but a BlickError that says where it is fails the test."""
    found = blick.check_grammar(path)
    assert all(error.place.file for error in found.errors)
    if not found.errors:
        grammar = blick.load(path)
        assert blick.loads(blick.dumps(grammar)) == grammar
        blick.Analyzer(grammar).analyze("the dogs run")
    return not found.errors


def test_damaged_cxg(examples, tmp_path):
    texts = [
        (examples / "features.cxg").read_text().split("\nexample ")[0],
        (HERE.parent / "stored/format-1.cxg").read_text(),
    ]
    verdicts = set()
    for seed in range(150):
        (tmp_path / "g.cxg").write_text(damaged(texts[seed % 2], random.Random(seed)), encoding="utf-8")
        verdicts.add(survives(tmp_path / "g.cxg"))
    assert verdicts == {True, False}


def test_damaged_ecg(tmp_path):
    folder = shutil.copytree(HERE / "ecg" / "toy", tmp_path / "toy")
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    verdicts = set()
    for seed in range(100):
        file = files[seed % len(files)]
        text = file.read_text(encoding="utf-8")
        file.write_text(damaged(text, random.Random(seed)), encoding="utf-8")
        verdicts.add(survives(folder / "toy.prefs"))
        file.write_text(text, encoding="utf-8")
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('word A "\u200b"', "cannot be empty"),
        ('word A "a"\n  inflection\n    x "*" -> " "', "cannot be empty"),
        ('construction C\n  constituents\n    a: "\u200b"', "cannot be empty"),
        ("utterances " + "9" * 5000, "at most 15 digits"),
        ('word A "a"\ncounts alone: A ' + "9" * 400, "at most 15 digits"),
        (f'import "{"a" * 5000}"', "there is no file"),
    ],
    ids=range(6),
)
def test_what_fuzzing_found(text, cause):
    with pytest.raises(blick.BlickError, match=cause):
        blick.loads(text)
