"""A cue or a loose construction leaves the rest of a hand-written grammar as it was."""

from functools import cache

import pytest

import blick

CUE = 'cues "role manner": "after" 1\nrole manner'
LINK = """
role mood
concept Alas
word ALAS "zut" means Alas
loose construction ALAS-LINK
  constituents
    head: class verb
    dependent: ALAS
  meaning
    head.mood <-> dependent
  designates head
"""


@cache
def analyzer(name, more=""):
    return blick.Analyzer(blick.loads(f"import {name}\n{more}"))


@pytest.mark.parametrize("more", [CUE, LINK], ids=["cue", "link"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("english", "I was chased by Pat"),  # "by" is also a word with a meaning
        ("english", "do you know how to swim?"),  # "you know" is also one word
        ("english", "Pat kicked the bucket"),
        ("english", "what did you see and chase"),
        ("german", "ich habe das Buch gemacht"),
        ("turkish", "kitabı okuyorum"),
    ],
)
def test_a_sentence_keeps_its_analysis(name, text, more):
    before, after = analyzer(name).analyze(text), analyzer(name, more).analyze(text)
    assert after.complete and after.cost == before.cost
    assert after.meaning.same_as(before.meaning)


def test_a_link_reaches_an_inflected_word_inside_phrases():
    plain = analyzer("turkish").analyze("kitabı okuyorum")
    linked = analyzer("turkish", LINK).analyze("zut kitabı okuyorum")
    assert linked.complete
    assert list(linked.meaning.bindings() - plain.meaning.bindings()) == [("Read", "mood", "Alas")]
