import re
from functools import cache
from pathlib import Path

import pytest

import blick

EXAMPLES = Path(__file__).parents[3] / "examples"
RIVALS = """root Phrase
concept Ball, Red
role color
abstract construction Phrase
abstract construction Unused
word BALL "ball" means Ball
word RED "red" means Red
abstract construction Pair < Phrase
  constituents
    color: RED
    thing: BALL
  form
    color before thing
construction CHEAP < Pair
construction DEAR < Pair price 30
construction SOFT < Pair
  meaning
    thing: Red weight 7
construction BACKWARDS < Phrase
  constituents
    color: RED
    thing: BALL
  form
    thing before color
"""


@cache
def analyzer(name):
    return blick.Analyzer(EXAMPLES / f"{name}.cxg")


def unplaced(reasons):
    return [re.sub(r" \([^()]*:\d+\)$", "", reason) for reason in reasons]


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [
        (
            "the puppies sees the box",
            "AGREEMENT: subject.number is plural, verb.number is singular",
            "[AGREEMENT] subject.number <-> verb.number",
        ),
        (
            "the puppy pick the box up",
            'AGREEMENT: subject.number is singular, verb.number is plural, in "the puppy pick the box"',
            "[AGREEMENT] subject.number <-> verb.number",
        ),
        (
            "puppy the sees the box",
            'DEFINITE: article "the" must come before noun "puppy", in "puppy the"',
            "article meets amount meets adjective meets noun",
        ),
        ("sees the box", "TRANSITIVE: subject (NounPhrase) is missing", "subject: NounPhrase"),
        ("the puppy sees box", 'DEFINITE: article ("the") is missing, in "box"', 'article: "the"'),
        (
            "the puppy sees big",
            'TRANSITIVE: object must be NounPhrase | Clause | WHAT, but is "big" (BIG)',
            "movable object: NounPhrase | Clause | WHAT",
        ),
        (
            "do puppy sees the box",
            'DEFINITE: article must be "the", but is "do", in "do puppy"',
            'article: "the"',
        ),
        (
            "the box sees the puppy",
            'Transitive: agent is Box, but must be Animate, in "sees", at weight 40',
            "agent: Animate weight 40",
        ),
    ],
)
def test_one_fault_is_named_with_its_values_and_its_line(text, reason, line):
    (found,) = analyzer("features").why_not(text)
    assert unplaced([found]) == [reason]
    file, number = re.search(r"\(([^()]*):(\d+)\)$", found).groups()
    assert Path(file).read_text(encoding="utf-8").split("\n")[int(number) - 1].strip().startswith(line)


def test_a_clash_deep_in_a_frame_shows_its_path():
    (reason,) = analyzer("caused-motion").why_not("the block moved the room")
    assert reason.startswith("WILLS: causer.category is Block, but must be Sentient")


def test_a_role_that_the_filler_does_not_have():
    grammar = """concept Stone
frame Throw
  thrower
word A "a" means Stone
word B "b" means Stone
construction C
  constituents
    a: A
    b: B
  meaning
    a.thrower <-> b
"""
    reasons = blick.Analyzer(blick.loads(grammar)).why_not("a b")
    assert unplaced(reasons) == ["C: a is Stone, which has no role thrower"]


def test_several_faults_of_several_kinds_are_all_named():
    analysis = analyzer("features").explain("puppy the see box the")
    assert sorted(each.name.split(":")[0] for each in analysis.violations) == [
        "AGREEMENT",
        "DEFINITE",
        "DEFINITE",
    ]
    assert (len(analysis.fragments), analysis.optimal) == (1, False)


def test_one_broken_constraint_beats_two_whatever_the_prices():
    grammar = """feature f: x | y
feature g: x | y
word A "a"
  agreement
    f <- x
    g <- x
word B "b"
construction TWO
  constituents
    a: A
    b: B
  agreement
    a.f: y
    a.g: y
construction ONE price 5000
  constituents
    a: A
    b: B
  agreement
    a.f: y
"""
    assert unplaced(blick.Analyzer(blick.loads(grammar)).why_not("a b")) == ["ONE: a.f is x, but must be y"]


def test_unknown_and_stray_words():
    assert analyzer("features").why_not("the pupy sees the box") == [
        '"pupy" is not in the grammar. Did you mean puppy?'
    ]
    reasons = analyzer("features").why_not("the puppy see the box please")
    assert [reason.split()[0] for reason in reasons] == ['"please"', "AGREEMENT:"]
    assert (
        '"quickly" (word 4) is out of place'
        in analyzer("english").why_not("the dog chased quickly the cat")[-1]
    )


def test_a_complete_sentence_has_no_reason():
    assert analyzer("features").why_not("the puppy sees the box") == []


@pytest.mark.parametrize(
    ("text", "name", "answer"),
    [
        ("red ball", "CHEAP", ["CHEAP is used in the best analysis"]),
        ("red ball", "Pair", ["Pair is used in the best analysis, as CHEAP"]),
        (
            "red ball",
            "DEAR",
            ["DEAR fits, but costs 30 more (constructions +30) than the best analysis, which uses CHEAP"],
        ),
        ("red ball", "SOFT", ["SOFT does not fit", "SOFT: thing is Ball, but must be Red, at weight 7"]),
        (
            "red ball",
            "BACKWARDS",
            ["BACKWARDS does not fit", 'BACKWARDS: thing "ball" must come before color "red"'],
        ),
        ("ball", "DEAR", ["DEAR is not cued", "DEAR: nothing here can be its color (RED)"]),
        ("ball", "RED", ["RED is not cued", 'no word here is "red"']),
        ("ball", "Unused", ["Unused is abstract, and nothing that can be used inherits from it"]),
    ],
)
def test_why_a_construction_is_not_used(text, name, answer):
    assert unplaced(blick.Analyzer(blick.loads(RIVALS)).why_not(text, name)) == answer


def test_a_tie_and_a_scene_are_told():
    grammar = 'concept Bank, Shore\nword BANK "bank" means Bank\nword SHORE "bank" means Shore'
    senses = blick.Analyzer(blick.loads(grammar))
    assert sum("ties at 0" in senses.why_not("bank", name)[0] for name in ("BANK", "SHORE")) == 1
    assert senses.why_not("bank", "SHORE", "Shore()") == ["SHORE is used in the best analysis"]


def test_an_unknown_construction_is_refused_with_a_suggestion():
    with pytest.raises(blick.BlickError, match="Did you mean QUESTION"):
        analyzer("features").why_not("the puppy", "QESTION")
