"""Endings are learned from pairs: a new form is understood, and one that was never heard is said."""

from itertools import product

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


ROOTS = ("ktb", "drs", "rsm", "qbl", "xrj", "dxl", "hrb", "skn", "frk", "zrq", "mlk", "srd")
PREFIXES = {"a": "speaker", "ta": "addressee", "na": "we"}


def imperfect(root, prefix, thing="bab"):
    """As in Arabic, where `katab` has the forms aktubu, taktubu and naktubu."""
    meant = f"(v / {'a'.join(root)} :agent (a / {PREFIXES[prefix]}) :theme (t / {thing}))"
    return f"{prefix}{root[:2]}u{root[2]}u al {thing}", meant


@pytest.fixture(scope="module")
def arabic():
    pairs = [imperfect(*each) for each in product(ROOTS, PREFIXES, ("bab", "qalam", "xubz"))]
    return blick.learn([*sorted(pairs, key=lambda pair: pair[0][::-1]), imperfect("slb", "ta")])


@pytest.mark.parametrize("root", ["slb", "qfz"], ids=["known stem", "new stem"])
@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_prefix_supplies_a_participant_and_the_vowels_inside_a_stem_may_change(arabic, root, prefix):
    assert '"predicate -u with na__u- for _a_a-" 12' in blick.dumps(arabic)
    utterance, meant = imperfect(root, prefix)
    assert blick.Analyzer(arabic).analyze(utterance).meaning.same_as(blick.read_graph(meant))
    assert blick.Producer(arabic).produce(meant).utterance == utterance
