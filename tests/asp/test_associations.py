"""`counts bindings`: which concepts go together in which roles."""

import pytest

import blick

GRAMMAR = """
concept eat, pour, dog, cake, milk, bowl
role theme, content
word EAT "eat" means eat class verb
word POUR "pour" means pour class verb
word DOG "dog" means dog class noun
word CAKE "cake" means cake class noun
word MILK "milk" means milk class noun

loose construction THEME
  constituents
    head: class verb
    dependent: class noun
  meaning
    head.theme <-> dependent
  designates head

loose construction IN-A-BOWL
  constituents
    head: class verb
    dependent: class noun
  meaning
    evokes bowl as b
    head.theme <-> b
    b.content <-> dependent
  designates head

trust counts 25
cues "link": "after" 20
cues "adds bowl": "after" -5
"""
CHOOSY = """counts bindings: "eat theme cake" 20, "pour theme milk" 20, "eat theme bowl" 9,
  "pour theme dog" 20, "bowl content milk" 9, "dog content cake" 30
"""
INDIFFERENT = """counts bindings: "eat theme cake" 20, "pour theme milk" 20, "eat theme milk" 20,
  "pour theme cake" 20
"""


def bindings(table, text):
    return set(blick.Analyzer(blick.loads(GRAMMAR + table)).analyze(text).meaning.bindings())


@pytest.mark.parametrize("text", ["cake dog", "dog cake"])
def test_a_head_takes_the_dependent_that_it_has_had(text):
    assert bindings(CHOOSY, f"eat {text}") == {("eat", "theme", "cake")}
    assert bindings(CHOOSY, f"pour {text}") == {("pour", "theme", "dog")}


def test_a_thing_that_no_word_names_is_judged_by_both_its_neighbours():
    assert bindings("", "eat milk") == {("eat", "theme", "milk")}
    assert bindings(CHOOSY, "eat milk") == {("eat", "theme", "bowl"), ("bowl", "content", "milk")}
    assert bindings(CHOOSY, "pour milk") == {("pour", "theme", "milk")}


@pytest.mark.parametrize("table", [INDIFFERENT, 'counts bindings: "no binding" 3, "nor is this one" 1'])
def test_counts_that_show_no_preference_change_no_cost(table):
    def cues(table):
        return blick.Analyzer(blick.loads(GRAMMAR + table)).analyze("eat dog milk").costs.get("cues")

    assert cues(table) == cues('counts skipped: "um" 1')
