"""A person can correct a learned grammar, by teaching it or by writing in it."""

import pytest

import blick

from ..languages import commands, counted, exact, means, order, reloaded, sample

IN_A_FLASH = """
concept quickly
role manner
construction IN-A-FLASH
  constituents
    verb: meaning {}
    idiom: "in a flash"
  form
    verb before idiom
  meaning
    evokes quickly as manner
    verb.manner <-> manner
  designates verb
"""
QUICKLY = ":manner (q / quickly)"
HASTY = {
    "robot": ("raise | clean", "wipe mug in a flash", order("clean", "cup", QUICKLY)),
    "child": ("run | jump", "the dog runs in a flash", f"(r / run :agent (d / dog) {QUICKLY})"),
}


@pytest.mark.parametrize("name", HASTY)
def test_a_construction_added_by_hand_is_used(request, name):
    verbs, text, meaning = HASTY[name]
    grammar = reloaded(request.getfixturevalue(name).grammar, IN_A_FLASH.format(verbs))
    assert "IN-A-FLASH" in blick.Analyzer(grammar).analyze(text).constructions
    assert means(grammar, text, meaning)


def test_it_beats_skipping_a_word_that_has_always_been_skipped(robot):
    edit = IN_A_FLASH.format("raise | clean").replace("in a flash", "now")
    assert means(robot.grammar, "lift mug now", order("raise", "cup"))
    assert means(reloaded(robot.grammar, edit), "lift mug now", order("raise", "cup", QUICKLY))


def test_it_outlives_further_learning():
    verbs, text, meaning = HASTY["child"]
    start = reloaded(counted(sample(1, 60)), IN_A_FLASH.format(verbs))
    grammar = counted(sample(4, 10), start)
    assert grammar.constructions["IN-A-FLASH"] == start.constructions["IN-A-FLASH"]
    assert means(grammar, text, meaning)


@pytest.mark.parametrize("more", ["", " class entity"], ids=["no class", "with its class"])
def test_a_word_added_by_hand_is_used(robot, more):
    grammar = reloaded(robot.grammar, f'concept wardrobe\nword WARDROBE "closet" means wardrobe{more}\n')
    assert means(grammar, "wipe closet", order("clean", "wardrobe"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("shove crate", order("push", "box")),
        ("lift mug gently", order("raise", "cup", ":manner (g / soft)")),
        ("lamp fetch", order("bring", "light")),
        ("polish lamp", order("shine", "light")),
    ],
    ids=["a word", "a role", "an order", "another sense"],
)
def test_a_taught_sentence_gets_its_meaning_and_others_keep_theirs(robot, text, meaning):
    learner = blick.Learner(robot.grammar)
    assert learner.teach(text, meaning) is None
    grammar = reloaded(learner.grammar)
    assert means(grammar, text, meaning)
    others = [pair for pair in commands(30, seed=1) if not set(text.split()) <= set(pair[0].split())]
    assert exact(grammar, others) == 100


def test_teaching_one_negative_does_not_spoil_another(robot):
    learner = blick.Learner(robot.grammar)
    assert learner.teach("do not lift mug", order("raise", "cup", ":polarity -")) is None
    assert means(learner.grammar, "do not wipe lamp", order("clean", "light", ":polarity -"))
    assert means(learner.grammar, "wipe lamp", order("clean", "light"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("lift mug gently", order("raise", "cup", ":manner (g / soft)")),
        ("lamp fetch", order("bring", "light")),
    ],
    ids=["a role", "an order"],
)
def test_what_was_taught_outlives_finishing(robot, text, meaning):
    learner = blick.Learner(robot.grammar)
    assert learner.teach(text, meaning) is None
    assert means(learner.finish(), text, meaning)


def test_an_empty_grammar_can_be_taught():
    learner = blick.Learner()
    assert learner.teach("dog runs", "(r / run :agent (d / dog))") is None
    assert means(learner.grammar, "dog runs", "(r / run :agent (d / dog))")


def test_teach_says_why_a_sentence_cannot_have_the_meaning():
    learner = blick.Learner(blick.learn(sample(1, 40)))
    meaning = "(r / run :agent (d / dog)) (m / moon) (s / star)"
    why = learner.teach("dog runs", meaning)
    assert "No word here is known to name" in why and "It is taken to mean (x0 / run" in why
    assert "moon" in why.partition(".")[0] and "dog" not in why.partition(".")[0]
    assert not means(learner.grammar, "dog runs", meaning)
    assert not learner.grammar.usage.cues
