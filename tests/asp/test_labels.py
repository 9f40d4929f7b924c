"""A tagger's labels, as facts that let unknown words in."""

import pytest

import blick
from asp.analyser import Analyser
from grammar.text.tokeniser import Tokeniser

VERB_ISLANDS = """
concept Thing
concept Girl, Ball < Thing
frame Throw
  thrower: Thing
  throwee: Thing
word GIRL "girl" means Girl
word BALL "ball" means Ball
word THROWS "throws" means Throw
construction THROW-TRANSITIVE
  constituents
    who: meaning Thing
    verb: meaning Throw
    what: meaning Thing
  form
    who before verb before what
  meaning
    verb.thrower <-> who
    verb.throwee <-> what
  designates verb
"""
OVER_LABELS = """
role {0}, {1}
construction TRANSITIVE
  constituents
    first: class noun
    verb: class verb
    second: class noun
  form
    first before verb before second
  meaning
    verb.{0} <-> first
    verb.{1} <-> second
  designates verb
"""


def analyze(grammar, text, labels=None):
    utterance = Tokeniser().tokenise(text)
    if labels:
        utterance = utterance.with_labels([{label: 0.9, "other": 0.1} for label in labels.split()])
    return Analyser(blick.loads(grammar)).best(utterance)


@pytest.mark.parametrize("roles", [("agent", "theme"), ("undergoer", "doer")])
def test_a_novel_verb_gets_its_roles_from_the_construction_over_labels(roles):
    grammar, text = VERB_ISLANDS + OVER_LABELS.format(*roles), "the girl gorps the ball"
    labelled = analyze(grammar, text, "function noun verb function noun")
    assert set(labelled.meaning.bindings()) == {("Gorp", roles[0], "Girl"), ("Gorp", roles[1], "Ball")}
    assert labelled.guessed == ["gorps"]
    assert labelled.costs["labels"] > 0
    assert not analyze(grammar, text).meaning.edges


def test_a_novel_noun_fills_a_participant_slot():
    analysis = analyze(VERB_ISLANDS, "girl throws blick", "noun verb noun")
    assert ("Throw", "throwee", "Blick") in analysis.meaning.bindings()
    assert analyze(VERB_ISLANDS, "girl throws blick").skipped == ["blick"]


@pytest.mark.parametrize("label", ["noun", "verb"])
def test_a_novel_word_is_not_taken_for_a_known_verb(label):
    assert not analyze(VERB_ISLANDS, "girl gorps ball", f"noun {label} noun").meaning.edges


def test_a_novel_verb_is_no_participant():
    assert not analyze(VERB_ISLANDS, "girl throws gorps", "noun verb verb").meaning.edges
