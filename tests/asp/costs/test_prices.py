"""Prices from tables of counts."""

import pytest

import blick

GRAMMAR = """
concept see, sleep, melt, that, ball, ice
role agent, theme
word SEE "see" means see class verb used 40
word SLEEP "sleeps" means sleep class verb used 20
word MELT "melts" means melt class verb used 20
word MELTED "melted" means melt class verb
word THAT "that" means that class noun used 40
word BALL "ball" means ball class noun used 39
word ICE "ice" means ice class noun used 1
"""
for name, role, order, heads, fillers in (
    ("AGENT-VERB", "agent", "noun before verb", "SLEEP 20", "THAT 10, BALL 10"),
    ("THEME-VERB", "theme", "noun before verb", "MELT 20", "THAT 10, BALL 9, ICE 1"),
    ("VERB-THEME", "theme", "verb before noun", "SEE 40", "THAT 20, BALL 20"),
):
    GRAMMAR += f"""
construction {name} used {heads.split()[1]} since 1
  constituents
    noun: class noun
    verb: class verb
  form
    {order}
  meaning
    verb.{role} <-> noun
  designates verb
counts {name}.verb: {heads}
counts {name}.noun: {fillers}
"""
GRAMMAR += """
utterances 80
counts fragments: SEE 40, SLEEP 20, MELT 20
counts alone: THAT 40, BALL 39, ICE 1
counts skipped: "that" 20, "ball" 20, "today" 30
"""


def analyze(text, more=""):
    return blick.Analyzer(blick.loads(GRAMMAR + more)).analyze(text)


def bindings(text, more=""):
    return set(analyze(text, more).meaning.bindings())


def test_a_head_prefers_the_constructions_that_it_was_heard_in():
    assert bindings("ball sleeps") == {("sleep", "agent", "ball")}
    assert bindings("ball melts") == {("melt", "theme", "ball")}


def test_a_form_never_heard_follows_the_other_forms_of_its_concept():
    assert bindings("ball melted") == {("melt", "theme", "ball")}


def test_one_appearance_in_a_slot_does_not_outweigh_the_head():
    assert bindings("ice sleeps") == {("sleep", "agent", "ice")}


@pytest.mark.parametrize(("meant", "unmeant"), [("ball", "that"), ("that", "ball")])
def test_neighbours_decide_which_word_is_meant(meant, unmeant):
    beside = {"that": "[that] ball", "ball": "that [ball]"}
    tables = f"""
counts meant: "[that]" 40, "[ball]" 39, "{beside[meant]}" 15
counts unmeant: "[that]" 20, "[ball]" 20, "{beside[unmeant]}" 15
"""
    assert bindings("see that ball", tables) == {("see", "theme", meant)}


def test_a_word_that_is_often_skipped_is_cheap_to_skip():
    assert analyze("see ball today").cost < analyze("see ball zorp").cost


def test_a_construction_added_by_hand_works_beside_learned_ones():
    negation = """
role polarity
construction NOT
  constituents
    word: "never"
    verb: class verb
  form
    word meets verb
  meaning
    verb.polarity <- -
  designates verb
"""
    assert bindings("never sleeps", negation) == {("sleep", "polarity", "-")}


def test_hopeless_seats_are_not_cued():
    facts = "\n".join(analyze("ball sleeps today", "counts AGENT-VERB.verb: SLEEP 5000").program.facts)
    assert "AGENT-VERB" in facts
    assert "THEME-VERB" not in facts
