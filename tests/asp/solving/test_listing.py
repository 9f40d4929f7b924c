"""A pattern's analyses, listed once and priced again, give what the solver gives."""

from itertools import permutations

import pytest

import blick
from asp.solving import solver

THINGS = ("cup", "hat", "pan", "mat")
AGREEING = """feature number: one | many
word ONE-SHEEP "sheep" price 5
  agreement
    number <- one
word MANY-SHEEP "sheep"
  agreement
    number <- many
word BLEATS "bleats"
  agreement
    number <- one
construction CLAUSE
  constituents
    who: ONE-SHEEP | MANY-SHEEP
    verb: BLEATS
  agreement
    who.number <-> verb.number
"""


@pytest.fixture(scope="module")
def analyzer():
    """Anything may be on or in anything, but it is mostly the cup."""
    pairs = [
        (f"{one} {word} {other}", f"(a / {one} :{word} (b / {other}))")
        for one, other in permutations(THINGS, 2)
        for word in ("on", "in") * (4 if one == "cup" else 1)
    ]
    grammar = blick.learn(pairs * 2)
    return blick.Analyzer(blick.loads(blick.dumps(grammar) + "\nroot any\n"))


def outline(analyses):
    return [(repr(each.fragments), each.costs, each.complete, each.optimal) for each in analyses]


def test_a_listed_pattern_has_the_analyses_of_a_search(analyzer, monkeypatch):
    texts = ["{} on {} in {}".format(*things) for things in permutations(THINGS, 3)]
    listed = [sorted(outline(analyzer.n_best(text, 2)), key=str) for text in texts]
    monkeypatch.setattr("asp.solving.search.listed", lambda *_: None)
    assert listed == [sorted(outline(analyzer.n_best(text, 2)), key=str) for text in texts]


def test_an_analysis_that_does_not_unify_is_passed_over_and_the_program_says_why():
    analyzer = blick.Analyzer(blick.loads(AGREEING))
    analysis = analyzer.analyze("sheep bleats")
    assert analysis.complete and "ONE-SHEEP" in analysis.constructions
    assert "unification" not in analysis.program.encodings and "allows(" in analyzer.program("sheep bleats")


def test_a_familiar_pattern_needs_no_solver(analyzer, monkeypatch):
    analyzer.analyze("hat on mat in pan")
    monkeypatch.setattr(solver, "_ground", None)
    assert ("mat", "on", "pan") in analyzer.analyze("mat on pan in hat").meaning.bindings()


def test_a_construction_that_nests_in_itself_takes_the_nearest_head(analyzer):
    near, far = analyzer.n_best("cup on hat in pan", 2)
    assert ("hat", "in", "pan") in near.meaning.bindings()
    assert ("cup", "in", "pan") in far.meaning.bindings()


def test_of_two_analyses_that_cost_the_same_the_one_that_attaches_lower_comes_first():
    low, high = blick.Analyzer("english").n_best("I think you sleep in the park", 2)
    assert low.cost == high.cost
    assert ("Sleep", "oblique", "In") in low.meaning.bindings()
