import json
import re

import pytest
from typer.testing import CliRunner

import blick
from blick.cli import app

MISTAKES = """concept Ball, Human
concept Toy < Ball
concept A < B
concept B < A
concept Marble < Toy, Ball
word BALL "ball" means Bal
word TOY "toy" means Toy
word TOY "toys" means Toy
word COPY "Toy" means Toy
abstract construction Nothing
abstract construction Knot
  constituents
    a: TOY
    b: TOY
  form
    a before b
    b before a
construction KNOT < Knot
word CLASH "clash" means Ball
  meaning
    self: Human
word CHILD "child" < CLASH
construction NEVER
  constituents
    a: Nothing
construction ORPHAN < Knott
construction TWO
  constituents
    a: TOYY
    b: meaning Humn
"""


def findings(tmp_path, text):
    (tmp_path / "g.cxg").write_text(text, encoding="utf-8")
    return blick.check_grammar(tmp_path / "g.cxg")


def blick_command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def assert_lines(found, expected):
    assert [each.place.line for each in found] == list(expected)
    for each in found:
        assert expected[each.place.line] in each.cause


def test_every_mistake_is_found_once_in_one_run(tmp_path):
    found = findings(tmp_path, MISTAKES)
    errors = {3: "inherits from itself", 6: "Did you mean Ball?", 8: "already defined", 17: "no order"}
    errors |= {21: "CLASH can never be used", 26: "Knott", 29: "TOYY", 30: "Humn"}
    assert_lines(found.errors, errors)
    assert_lines(
        found.warnings, {5: "Ball is redundant", 9: "duplicate of TOY", 25: "nothing can fill its a"}
    )
    assert found.status == 2
    with pytest.raises(blick.BlickError, match="8 mistakes"):
        blick.loads(MISTAKES)


def test_every_syntax_error_is_found_in_one_run(tmp_path):
    found = findings(tmp_path, 'word A a\nconcept B\n\nconstruction C\n  form\n    a befor b\nexample "a')
    assert_lines(found.errors, {1: "spelling in quotes", 6: "Did you mean before?", 7: "never closed"})


def test_a_flood_of_mistakes_is_cut_short():
    with pytest.raises(blick.BlickError, match=r"100 mistakes\. There may be more"):
        blick.loads("\n".join(f'word W{n} "w" means C{n}' for n in range(300)))


def test_unreachable_and_duplicate_constructions(tmp_path):
    text = """root S
concept Thing, Place
word A "a" means Thing
word LONELY "b"
construction S
  constituents
    x: meaning Thing
    optional y: LOOP
  form
    x before y
construction RENAMED
  constituents
    optional q: LOOP
    p: meaning Thing
  form
    p before q
construction LOOP
  constituents
    again: LOOP
construction NOWHERE
  constituents
    place: meaning Place
"""
    found = findings(tmp_path, text)
    assert [(each.place.line, each.cause.split()[1:4]) for each in found.warnings] == [
        (4, ["LONELY", "is", "unreachable:"]),
        (11, ["RENAMED", "is", "a"]),
        (11, ["RENAMED", "is", "unreachable:"]),
        (19, ["LOOP", "can", "never"]),
        (22, ["NOWHERE", "can", "never"]),
    ]
    assert found.status == 0


def test_what_a_tagger_can_fill_and_twins_with_different_work_are_sound(tmp_path):
    text = """abstract construction Noun class noun
word TO "to"
word OTHER-TO "to"
construction C
  constituents
    a: Noun
    b: class verb
    c: TO
    d: OTHER-TO
"""
    assert findings(tmp_path, text).warnings == []


@pytest.mark.parametrize("name", ["english", "features", "throwing", "caused-motion"])
def test_the_example_grammars_are_sound_and_read_back_equal(examples, name):
    found = blick.check_grammar(grammar := blick.load(examples / f"{name}.cxg"))
    assert (found.errors, found.warnings, found.failures) == ([], [], [])
    assert found.examples >= 3
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_a_learned_grammar_is_sound():
    things, acts = ["dog", "cat", "ball"], ["see", "push"]
    pairs = [
        (f"the {a} {act}s the {b}", f"(e / {act} :agent (a / {a}) :theme (b / {b}))")
        for act in acts
        for a in things
        for b in things
        if a != b
    ]
    grammar = blick.learn(pairs)
    assert any(each.constituents for each in grammar.constructions.values())
    assert blick.check_grammar(grammar).warnings == []


@pytest.mark.parametrize(
    ("line", "failure"),
    [
        ('reject "the puppy see the box" breaks AGREEMENT', None),
        ('reject "puppy the sees the box" breaks DEFINITE', None),
        ('reject "puppy the see the box" breaks DEFINITE, AGREEMENT', None),
        ('example "the puppy sees the box" readings 1', None),
        ('reject "puppy the see the box" breaks AGREEMENT', "should break AGREEMENT and nothing else"),
        ('reject "puppy the sees the box" breaks AGREEMENT', "must come before"),
        ('reject "the puppy see the box" breaks AGREMENT', "Did you mean AGREEMENT?"),
        ('reject "the puppy sees the box" breaks AGREEMENT', "should be rejected, but means"),
        ('reject "the pupy sees the box"', '"pupy" is not in the grammar'),
        ('reject "the pupy sees the box" breaks AGREEMENT', '"pupy" is not in the grammar'),
        ('example "the puppy sees the box" readings 2', "should have 2 readings, but has 1"),
        ('example "the puppy see the box"', "AGREEMENT: subject.number is singular"),
        ('example "the puppy sees the box" means (s / See)', "should mean (s / See), but means"),
    ],
)
def test_what_an_example_states_is_tested(examples, line, failure):
    text = (examples / "features.cxg").read_text().split("\nexample ")[0]
    failures = blick.check(blick.loads(f"{text}\n{line}"))
    assert [failure in each for each in failures] == ([True] if failure else [])


def test_readings_are_meanings_and_any_may_be_the_stated_one():
    words = 'concept A, B, C\nword A "a" means A\nword B "a" means B price 9\nword TWIN "a" means B\n'
    assert blick.check(blick.loads(words + 'example "a" readings 2 means (b / B)')) == []
    (failure,) = blick.check(blick.loads(words + 'example "a" readings 1'))
    assert "but has 2" in failure


def test_the_status_of_check(tmp_path):
    path = tmp_path / "g.cxg"
    path.write_text('word A "a"\nword B "a"\nexample "a"')
    result = blick_command("check", path)
    assert (result.exit_code, result.stdout) == (0, "1 of 1 examples pass.\n")
    assert "warning: B is a duplicate" in result.stderr
    path.write_text('word A "a"\nreject "a"')
    assert blick_command("check", path).exit_code == 1
    assert blick.check_grammar(tmp_path / "absent.cxg").status == findings(tmp_path, "").status == 2


def test_diff_lists_what_an_edit_changed(examples, tmp_path):
    old, new, sentences = examples / "features.cxg", tmp_path / "new.cxg", tmp_path / "in.txt"
    edited = re.sub(r" *\[AGREEMENT\].*\n", "", old.read_text()).replace('"red" means Red', '"red" means Big')
    new.write_text(edited.replace("word BOX", "word PRICEY <number> price 1\nword BOX"))
    sentences.write_text("the puppy sees the box\nthe puppy see the box\nthe puppy sees the red box\n")
    changes = blick.diff(old, new, sentences)
    assert [(each.utterance, list(each.differences)) for each in changes] == [
        ("the puppy see the box", ["verdict", "meaning", "tree"]),
        ("the puppy sees the red box", ["meaning"]),
    ]
    result = blick_command("diff", old, new, "--input", sentences)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "2 of 3 analyses changed.")
    rows = map(
        json.loads, blick_command("diff", old, new, "--input", sentences, "--json").stdout.splitlines()
    )
    assert [(row["old"]["complete"], row["new"]["complete"]) for row in rows] == [(False, True), (True, True)]
    assert blick_command("diff", old, old).exit_code == 0
    sentences.write_text("box " * 201 + "\nthe puppy see the box\n")
    result = blick_command("diff", old, new, "--input", sentences)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (2, "1 of 2 analyses changed.")


def test_why_not_from_the_command_line(examples):
    arguments = ("analyze", examples / "features.cxg", "the puppy sees the box", "--why-not", "QUESTION")
    assert "nothing here can be its filler (WHAT)" in blick_command(*arguments).stdout
    assert json.loads(blick_command(*arguments, "--json").stdout)["why_not"][0] == "QUESTION is not cued"


def test_the_manual_is_right(examples):
    page = (examples.parent / "docs" / "checking.md").read_text(encoding="utf-8")
    found = blick.check_grammar(blick.loads(re.search(r"```cxg\n(.*?)```", page, re.S)[1]))
    assert (found.examples, found.failures, found.warnings) == (11, [], [])
    analyzer = blick.Analyzer(examples / "english.cxg")
    rows = re.findall(r"^\| ([a-z ]+) \| `(.*)` \|$", page, re.M)
    assert len(rows) == 6
    for sentence, reason in rows:
        assert analyzer.why_not(sentence)[0].startswith(reason)
