"""A pattern's analyses, listed once and priced again, give what the solver gives."""

from itertools import permutations

import pytest

import blick
from asp.solving import repricing, solver

THINGS = ("cup", "hat", "pan", "mat")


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


def test_a_familiar_pattern_has_the_solvers_analyses(analyzer, monkeypatch):
    texts = ["{} on {} in {}".format(*things) for things in permutations(THINGS, 3)]
    remembered = [outline(analyzer.n_best(text, 2)) for text in texts]
    monkeypatch.setattr(repricing, "all_answers", lambda *_: None)
    repricing._pattern.cache_clear()
    assert remembered == [outline(analyzer.n_best(text, 2)) for text in texts]
    repricing._pattern.cache_clear()


def test_a_familiar_pattern_needs_no_solver(analyzer, monkeypatch):
    for _ in range(2):
        analyzer.analyze("hat on mat in pan")
    monkeypatch.setattr(solver, "_ground", None)
    assert ("mat", "on", "pan") in analyzer.analyze("mat on pan in hat").meaning.bindings()


def test_a_construction_that_nests_in_itself_takes_the_nearest_head(analyzer):
    near, far = analyzer.n_best("cup on hat in pan", 2)
    assert ("hat", "in", "pan") in near.meaning.bindings()
    assert ("cup", "in", "pan") in far.meaning.bindings()
