"""The outline of an utterance, from which a new verb takes its frame."""

import pytest

from asp.linking.cues import Cues
from asp.linking.word_lattice import HEAD, LEAF, Segment, Sense, WordLattice
from grammar.model.utterance import Token


def outline(form, habit, label, heard):
    sense = Sense(None, 0, form, heard, habit, is_constant=False)
    word = Segment(0, 1, Token(form, form), form, heard, heard, sense, label, is_determiner=False)
    return Cues(WordLattice([word], [sense])).outline


@pytest.mark.parametrize(
    ("form", "habit", "label", "heard", "sign"),
    [
        ("throw", HEAD, "verb", 100, "V"),
        ("ball", LEAF, "noun", 100, "N"),
        ("box", HEAD, "noun", 100, "N"),  # as in "the big box", where the adjective is meant
        ("in", LEAF, "function", 100, "in"),
        ("amid", LEAF, "function", 2, "N"),  # too rare to have cues of its own
    ],
)
def test_nouns_and_prepositions_show_as_such_however_the_meanings_link_them(form, habit, label, heard, sign):
    assert outline(form, habit, label, heard) == [sign]
