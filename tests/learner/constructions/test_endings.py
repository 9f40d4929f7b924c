"""Endings are learned from pairs: a new form is understood, and one that was never heard is said."""

import pytest

import blick

VERBS = ("habl", "cant", "bail", "mir", "llam", "busc", "compr", "lav", "pint", "toc", "tom", "llev")
PERSONS = {"o": "speaker", "as": "addressee", "amos": "we"}
THINGS = ("pan", "sol", "tren")


def meaning(verb, person, thing="pan"):
    return f"(v / {verb}ar :agent (a / {person}) :theme (t / {thing}))"


@pytest.fixture(scope="module")
def spanish():
    """No word names the agent, and "saltar" is heard in one form only."""
    pairs = [
        (f"{verb}{ending} el {thing}", meaning(verb, person, thing))
        for thing in THINGS
        for verb in VERBS
        for ending, person in PERSONS.items()
    ]
    return blick.learn([*pairs, ("saltas el pan", meaning("salt", "addressee"))])


def test_the_grammar_lists_its_endings(spanish):
    assert '"predicate -s for -r" 13, "predicate -mos for -r" 12, "predicate -o for -ar" 12' in blick.dumps(
        spanish
    )


@pytest.mark.parametrize("verb", ["salt", "nad"], ids=["known stem", "new stem"])
@pytest.mark.parametrize("ending", PERSONS)
def test_an_ending_supplies_a_participant(spanish, verb, ending):
    utterance, meant = f"{verb}{ending} el pan", meaning(verb, PERSONS[ending])
    assert blick.Analyzer(spanish).analyze(utterance).meaning.same_as(blick.read_graph(meant))
    assert blick.Producer(spanish).produce(meant).utterance == utterance


def test_only_a_listed_ending_is_put_on_a_stem(spanish):
    edited = blick.loads(blick.dumps(spanish).replace('"predicate -mos for -r" 12, ', ""))
    assert "saltamos el pan" not in blick.Producer(edited).produce(meaning("salt", "we"), 10).utterances
