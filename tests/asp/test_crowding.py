import pytest

import blick
from asp.solving.program import Program
from asp.solving.solver import GaveUp, solve

PAIRS = """abstract construction X
word A "a" < X
construction PAIR < X
  constituents
    left: X
    right: X
"""


def test_a_chart_that_is_too_large_is_cut_and_the_result_is_not_optimal(monkeypatch):
    analyzer, text = blick.Analyzer(blick.loads(PAIRS)), "a " * 20
    assert analyzer.analyze(text).optimal
    monkeypatch.setattr("asp.solving.solver.MAX_GROUND_RULES", 8000)
    analysis = analyzer.analyze(text)
    assert (analysis.optimal, analysis.skipped) == (False, [])
    assert 1 < len(analysis.fragments) < 20


def test_a_search_that_finds_no_answer_within_its_limit_gives_up():
    pigeons = "1 { in(P,1..19) } 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q."
    with pytest.raises(GaveUp):
        next(solve(Program([pigeons], set()), 10))
