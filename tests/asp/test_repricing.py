"""A pattern's analyses, listed once and priced again, give what the solver gives."""

from itertools import islice

import pytest

import blick
from asp import repricing, solver
from blick.demo.corpus import speech


@pytest.fixture(scope="module")
def analyzer():
    return blick.Analyzer(blick.learn(islice(speech(1), 250)))


def outline(analyses):
    return [(repr(each.fragments), each.costs, each.complete, each.optimal) for each in analyses]


def test_a_familiar_pattern_has_the_solvers_analyses(analyzer, monkeypatch):
    texts = [pair.utterance for pair in islice(speech(2), 20)]
    remembered = [outline(analyzer.n_best(text, 2)) for text in texts * 2]
    monkeypatch.setattr(repricing, "all_answers", lambda *_: None)
    repricing._pattern.cache_clear()
    assert remembered == [outline(analyzer.n_best(text, 2)) for text in texts] * 2
    repricing._pattern.cache_clear()


def test_a_familiar_pattern_needs_no_solver(analyzer, monkeypatch):
    for _ in range(2):
        analyzer.analyze("the girl eats a ball")
    monkeypatch.setattr(solver, "_ground", None)
    assert ("eat", "agent", "cow") in analyzer.analyze("the cow eats a cup").meaning.bindings()
