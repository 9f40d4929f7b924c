"""`learn` names rows that contradict each other, and fails if it learns nothing."""

import io
from itertools import product

import pytest

import blick
from blick import BlickError, Pair

ACTIONS, DEVICES = {"打开": "on", "关闭": "off"}, {"灯": "light", "空调": "aircon", "风扇": "fan"}


def orders(between):
    return [
        (verb + between + noun, f"(a / {ACTIONS[verb]} :device (d / {DEVICES[noun]}))")
        for verb, noun in product(ACTIONS, DEVICES)
    ] * 3


def test_the_command_names_both_rows_and_goes_on(command, tmp_path):
    (tmp_path / "s.csv").write_text(
        "utterance,action\nstop,stop\ngood evening,greet\nstop,Stop\nGood evening!,leave\n"
    )
    _, messages = command("learn", "s.csv", "-o", "g.cxg", cwd=tmp_path)
    assert "s.csv:3: rows contradict each other on what 'good evening' means" in messages
    assert "line 5: (x0 / leave)" in messages and "stop" not in messages


def test_other_variables_a_scene_or_a_question_mark_are_no_contradiction(caplog):
    pairs = [
        ("go", "(g / go)"),
        ("go", "(x / go)"),
        ("go?", "(a / ask)"),
        Pair("go", "(l / leave)", "(l / leave)"),
    ]
    blick.learn(pairs)
    assert not caplog.text
    blick.learn([*pairs, ("Go.", "(r / run)")])
    assert "(r / run)" in caplog.text


def test_text_without_spaces_fails_and_writes_nothing(command, tmp_path):
    (tmp_path / "zh.tsv").write_text(
        "utterance\tmeaning\n" + "\n".join(map("\t".join, orders(""))), encoding="utf-8"
    )
    _, messages = command("learn", "zh.tsv", "-o", "g.cxg", cwd=tmp_path, status=2)
    assert "zh.tsv: nothing was learned" in messages and "Segment" in messages
    assert [path.name for path in tmp_path.iterdir()] == ["zh.tsv"]
    with pytest.raises(BlickError, match="Segment"):
        blick.Workbench(output=io.StringIO()).do(f"learn {tmp_path / 'zh.tsv'}")


def test_the_same_text_segmented_is_learned(caplog):
    assert blick.evaluate(blick.learn(orders(" ")), orders(" ")).overall.exact == 100
    assert not caplog.text


def test_a_starting_grammar_does_not_hide_that_nothing_was_learned(examples):
    with pytest.raises(BlickError, match="Segment"):
        blick.learn(orders(""), examples / "throwing.cxg")


@pytest.mark.parametrize("meaning", ["(b / bark :agent (d / dog))", "(b / bark)"])
def test_too_few_pairs_get_their_own_reason(meaning):
    with pytest.raises(BlickError, match="several pairs"):
        blick.learn([("wug dax zib mo ki lu .", meaning)])


@pytest.mark.parametrize(("texts", "is_warned"), [(("关灯", "开门"), True), (("gelmedi", "gitmedi"), False)])
def test_whole_utterances_learned_as_words_get_a_warning_in_a_script_without_spaces(caplog, texts, is_warned):
    blick.learn([(text, f"(x / {text} :polarity -)") for text in texts] * 3)
    assert ("Segment" in caplog.text) == is_warned
