import itertools
import random

import clingo
import numpy as np
import pytest

import blick
from asp.linking.arcs import Arc
from asp.linking.factor_graph import FIRST_ARC, FactorGraph, Layout

GRAMMAR = """
concept Dog, Cat, Chase, Flee
role agent, theme
word DOG "canis" means Dog
word CAT "feles" means Cat
word CHASE "fugat" means Chase class verb
word FLEE "fugit" means Flee class verb

loose construction AGENT
  constituents
    head: class verb
    dependent: meaning Dog | Cat
  meaning
    head.agent <-> dependent
  designates head

loose construction THEME
  constituents
    head: CHASE
    dependent: meaning Dog | Cat
  form
    dependent before head
  meaning
    head.theme <-> dependent
  designates head

loose construction ALSO-AGENT
  constituents
    head: FLEE
    shared dependent: CAT
  meaning
    head.agent <-> dependent
  designates head

cues "meant": "any word" 8
cues "link": "after" 10, "before" 10
cues "role agent": "dep=Dog" 15
cues "shared": "head=Flee" 30
"""


@pytest.fixture(scope="module")
def analyzer():
    return blick.Analyzer(blick.loads(GRAMMAR))


def bindings(analysis):
    return set(analysis.meaning.bindings())


def test_cues_decide_between_links(analyzer):
    for text in ("canis feles fugat", "feles canis fugat", "feles fugat canis"):
        analysis = analyzer.analyze(text)
        assert bindings(analysis) == {("Chase", "agent", "Dog"), ("Chase", "theme", "Cat")}
        assert analysis.complete


def test_a_shared_dependent_has_two_heads(analyzer):
    found = bindings(analyzer.analyze("canis feles fugat fugit"))
    assert found == {("Chase", "agent", "Dog"), ("Chase", "theme", "Cat"), ("Flee", "agent", "Cat")}


def test_a_scene_outweighs_the_cues(analyzer):
    analysis = analyzer.analyze("canis feles fugat", "(c / Chase :agent (tom / Cat) :theme (rex / Dog))")
    assert bindings(analysis) == {("Chase", "agent", "Cat"), ("Chase", "theme", "Dog")}
    assert not analysis.remaining_bindings


def test_analyses_come_best_first(analyzer):
    costs = [analysis.cost for analysis in analyzer.n_best("canis feles fugat", 4)]
    assert costs == sorted(costs) and len(set(costs)) > 1


def test_the_printed_program_has_the_same_optimum(analyzer):
    control, costs = clingo.Control(), []
    control.add(analyzer.program("feles fugat canis fugit"))
    control.ground()
    control.solve(on_model=lambda model: costs.append(model.cost[-1]))
    assert costs[-1] == analyzer.analyze("feles fugat canis fugit").cost


@pytest.mark.parametrize("text", ["", "?", "quid"])
def test_nothing_to_link(analyzer, text):
    analysis = analyzer.analyze(text)
    assert (analysis.meaning, analysis.complete) == (None, False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("head: CHASE", 'head: "fugat"', "one or two required words"),
        ("dependent before head", "dependent meets head", "only order"),
        ("role agent,", "unique Dgo\nrole agent,", "no concept called Dgo"),
        ("loose construction ALSO", "construction ALSO", "can be `shared`"),
        ('"any word" 8', '"any word" 80000', "at most 4 digits"),
    ],
)
def test_mistakes_are_explained(old, new, cause):
    with pytest.raises(blick.BlickError, match=cause):
        blick.loads(GRAMMAR.replace(old, new))


def test_beliefs_are_exact_where_there_are_no_loops():
    """One head with one role, and three words that could fill it."""
    chance, words = random.Random(0), 4
    scores = np.array([[chance.uniform(-2, 2) for _ in range(3)] for _ in range(2 * words - 1)])
    rest = np.arange(1, words)
    layout = Layout(
        np.arange(words), np.ones(words, bool), rest * 0, rest, rest * 0 + 1, np.ones((7, 1), bool)
    )
    meant, _ = FactorGraph(layout, [Arc(1, "role", False, ())], ()).beliefs(scores)

    totals, whole = np.zeros(words), 0
    for states in itertools.product(["idle", "top", "linked"], repeat=words):
        if states[0] != "linked" and states.count("linked") <= (states[0] == "top"):
            own = {"idle": 0 * scores[:words, 0], "top": scores[:words, 0] + scores[:words, 1]}
            own["linked"] = scores[:words, 0] + scores[words - 1 :, FIRST_ARC]
            weight = np.exp(sum(own[state][word] for word, state in enumerate(states)))
            totals, whole = totals + weight * (np.array(states) != "idle"), whole + weight
    assert meant == pytest.approx(totals / whole, abs=0.02)


def test_very_strong_links_are_still_told_apart():
    ties = [Arc(1, "agent", False, ()), Arc(1, "theme", False, ())]
    one = np.array([1])
    layout = Layout(np.arange(2), np.ones(2, bool), one - 1, one, one, np.ones((3, 2), bool))
    scores = np.zeros((3, FIRST_ARC + 2))
    scores[2, FIRST_ARC:] = 30, 36
    graph = FactorGraph(layout, ties, ())
    weaker, stronger = graph.beliefs(scores)[1][graph.columns >= FIRST_ARC]
    assert weaker < 0.01 < 0.99 < stronger
