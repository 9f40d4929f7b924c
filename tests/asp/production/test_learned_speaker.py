"""What is said with a learned grammar: clauses in turn, coined words, and nothing that would be misheard."""

from pathlib import Path

import pytest

import blick
from asp.production.clauses import clauses

GRAMMAR = (Path(__file__).parents[1] / "small_learned.cxg").read_text()
TWO_EVENTS = "(s / sleep :agent (y / addressee :agent-of (e / see :theme (d / dog))))"


def produce(meaning, count=1, grammar=GRAMMAR):
    return blick.Producer(blick.loads(grammar)).produce(meaning, count)


def is_understood(utterance, meaning, grammar=GRAMMAR):
    return blick.Analyzer(blick.loads(grammar)).analyze(utterance).meaning.same_as(blick.read_graph(meaning))


@pytest.mark.parametrize(
    ("meaning", "sentence"),
    [
        ("(t / throw :agent (y / addressee) :theme (b / ball))", "you throw the ball"),
        ("(s / sleep :agent (d / dog)) (t / throw :agent (y / addressee))", "the dog sleep and you throw"),
        (TWO_EVENTS, "you sleep and you see the dog"),
        ("(t / throw :agent (y / addressee) :theme (z / zorp))", "you throw the zorp"),
    ],
    ids=["function words", "separate events", "a unique thing in two events", "a coined word"],
)
def test_what_is_said_is_understood(meaning, sentence):
    assert produce(meaning).utterance == sentence
    assert is_understood(sentence, meaning)


def test_other_wordings_of_clauses_differ_and_cost_no_less():
    wordings = produce(TWO_EVENTS, 4).wordings
    assert len({each.utterance for each in wordings}) == 4
    assert [each.cost for each in wordings] == sorted(each.cost for each in wordings)
    assert all(is_understood(each.utterance, TWO_EVENTS) for each in wordings)


def test_a_grammar_that_never_heard_clauses_in_turn_says_none():
    production = produce(TWO_EVENTS, grammar=GRAMMAR.replace("utterances 90", "utterances 100"))
    assert production.utterance is None
    assert production.unexpressed


def test_a_thing_that_is_not_unique_is_not_named_twice():
    production = produce(TWO_EVENTS, grammar=GRAMMAR.replace("unique addressee", ""))
    assert production.utterance is None
    assert production.unexpressed


def test_only_a_learned_open_class_coins_words():
    written = GRAMMAR.replace("<unknown> class noun since 90", "<unknown> class noun")
    meaning = "(t / throw :agent (y / addressee) :theme (w / want))"
    assert produce(meaning).utterance == "you throw the want"
    assert produce(meaning, grammar=written).utterance is None


def test_a_wording_that_would_be_misheard_is_put_off():
    """By the counts the theme comes last, but a cue keeps the hearer from taking it there."""
    meaning = "(t / throw :agent (d / dog) :theme (b / ball))"
    usual, fronted = "the dog throw the ball", "the ball the dog throw"
    wary = GRAMMAR.replace('"head=sleep" -60', '"head=throw after" -200')
    assert not is_understood(usual, meaning, wary) and is_understood(fronted, meaning, wary)
    assert produce(meaning).utterance == usual
    assert produce(meaning, grammar=wary).utterance == fronted


@pytest.mark.parametrize(
    ("unique", "shared", "parts"),
    [
        ({"addressee"}, set(), [{"sleep", "addressee"}, {"see", "addressee", "dog"}]),
        (set(), {"agent"}, [{"sleep", "addressee"}, {"see", "dog"}]),
        (set(), set(), [{"sleep", "addressee", "see", "dog"}]),
    ],
)
def test_a_meaning_is_split_where_a_thing_can_be_named_again_or_shared(unique, shared, parts):
    assert [set(each.concepts) for each in clauses(blick.read_graph(TWO_EVENTS), unique, shared)] == parts


def test_a_cycle_is_not_split():
    meaning = blick.read_graph("(s / see :theme (t / throw :theme s))")
    assert clauses(meaning, (), ()) == [meaning]
