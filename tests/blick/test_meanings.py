"""Meanings are read as penman's AMR model and smatch read them, and keep their tops."""

import io
import json
import random

import penman
import pytest
import smatch
from penman.models import amr

import blick
from blick import read_graph, write_graph
from grammar.model.graph import Edge
from grammar.notation.atoms import is_inversion
from learner.scores import Score

BARKER_SLEEPS = "(s / sleep :agent (d / dog :agent-of (b / bark)))"
SLEEPER_BARKS = "(b / bark :agent (d / dog :agent-of (s / sleep)))"
DOGS = """
concept dog, bark, sleep
role agent
word DOG "dog" means dog
word BARKS "barks" means bark class verb
word SLEEPS "sleeps" means sleep class verb
construction RELATIVE
  constituents
    noun: DOG
    that: "that"
    verb: class verb
  form
    noun meets that meets verb
  meaning
    verb.agent <-> noun
  designates noun
construction CLAUSE
  constituents
    subject: RELATIVE
    verb: class verb
  form
    subject meets verb
  meaning
    verb.agent <-> subject
  designates verb
"""


def compound(role, first="gold", more=""):
    return blick.loads(
        f"""
concept ring, `{first}`
role `{role}`{more}
word GOLD "gold" means `{first}`
word RING "ring" means ring
construction COMPOUND
  constituents
    a: GOLD
    n: RING
  form
    a meets n
  meaning
    n.`{role}` <-> a
  designates n
"""
    )


def test_the_roles_that_are_no_inversions_are_those_of_penmans_amr_model():
    for role in (*amr.model.roles, ":ARG0-of", ":part-of", ":consist-of-of"):
        assert is_inversion(role[1:]) == amr.model.is_role_inverted(role)


@pytest.mark.parametrize(
    ("role", "concept", "more", "written"),
    [
        ("consist-of", "gold", "", ":consist-of (g / gold)"),
        ("prep-out-of", "gold", "", ":prep-out-of (g / gold)"),
        ("part-of", "gold", "", ":part-of (g / gold)"),
        ("part-of", "gold", ", part", ":part-of (g / gold)"),
        ("made from", "gold", "", ":made_from (g / gold)"),
        ("r", "st. louis", "", ':r (g / "st. louis")'),
        ("r", "a:b/c", "", ':r (g / "a:b/c")'),
        ("r", "café noir", "", ':r (g / "caf\\u00e9 noir")'),
        ("r", "gold", "", ':r (g / "gold")'),
        ("r", '"first aid"', "", ':r (g / "first aid")'),  # as 0.2.0 learned it from a sheet
    ],
)
def test_an_odd_name_is_scored_bound_said_and_learned_from(role, concept, more, written):
    grammar, meaning = compound(role, concept, more), f"(r / ring {written})"
    score = blick.evaluate(grammar, [("gold ring", meaning)]).overall
    assert (score.exact, score.binding_f1, score.smatch) == (100, 100, 100)
    analysis = blick.Analyzer(grammar).analyze("gold ring", meaning)
    assert (analysis.cost, len(analysis.explained)) == (0, 1)
    assert read_graph(write_graph(analysis.meaning)).same_as(analysis.meaning, with_tops=True)
    assert blick.Producer(grammar).produce(meaning).utterance == "gold ring"
    learned = blick.learn([("gold ring", meaning)] * 3, grammar)
    assert (learned.concepts, learned.roles) == (grammar.concepts, grammar.roles)


def test_a_constant_that_needs_quotes_is_scored_bound_and_said():
    grammar = blick.loads(
        "concept city\nrole name\nword L \"louis\" means city\n  meaning\n    self.name <- 'st. louis'"
    )
    meaning = '(c / city :name "st. louis")'
    assert blick.evaluate(grammar, [("louis", meaning)]).overall.exact == 100
    assert blick.Analyzer(grammar).analyze("louis", meaning).explained
    assert blick.Producer(grammar).produce(meaning).utterance == "louis"


def test_a_role_beside_its_own_inverse_is_not_taken_for_it():
    analyzer = blick.Analyzer(compound("part-of", more=", part"))
    assert not analyzer.analyze("gold ring", "(g / gold :part (r / ring))").explained


def test_a_learned_concept_has_no_quotes_in_its_name():
    assert "st. louis" in blick.learn([("louis", '(x / "st. louis")'), ("ny", "(x / ny)")] * 9).concepts


@pytest.mark.parametrize(
    "text",
    [
        BARKER_SLEEPS,
        SLEEPER_BARKS,
        "(m / morning :ARG1-of (g / good)) (y / you)",
        "(e / Event :of (r / Run :in e :has-of (f / Frame)))",
    ],
)
def test_reading_and_writing_keep_the_top(text):
    assert write_graph(read_graph(text)) == text


@pytest.mark.parametrize(
    ("text", "top"),
    [("dog that barks sleeps", "sleep"), ("dog that sleeps barks", "bark"), ("dog that barks", "dog")],
)
def test_the_top_of_an_analysis_is_the_head(text, top):
    graph = penman.decode(write_graph(blick.Analyzer(blick.loads(DOGS)).analyze(text).meaning))
    assert (graph.top, ":instance", top) in graph.triples


def test_examples_and_expectations_tell_two_tops_apart(tmp_path):
    example = DOGS + 'example "dog that barks sleeps" means '
    assert not blick.check(blick.loads(example + BARKER_SLEEPS))
    assert blick.check(blick.loads(example + SLEEPER_BARKS))
    assert not blick.check(blick.loads(DOGS + 'example "dog that barks" means (b / bark :agent (d / dog))'))
    (tmp_path / "dogs.cxg").write_text(DOGS)
    bench = blick.Workbench(tmp_path / "dogs.cxg", output=io.StringIO())
    bench.do(
        f"hear dog that barks sleeps\nexpect meaning {BARKER_SLEEPS}\nexpect not meaning {SLEEPER_BARKS}"
    )
    assert not bench.failures


def test_diff_sees_a_change_of_head():
    other = blick.loads(DOGS.replace("designates noun", "designates verb"))
    (change,) = blick.diff(blick.loads(DOGS), other, ["dog that barks"])
    assert "meaning" in change.differences


@pytest.mark.parametrize(
    ("gold", "found"),
    [
        (BARKER_SLEEPS, SLEEPER_BARKS),
        (BARKER_SLEEPS, "(s / sleep :agent (c / cat) :polarity -)"),
        ("(r / ring :consist-of (g / gold))", "(g / gold :consist (r / ring))"),
        ("(b / ball :mod (r / red))", "(b / ball :domain-of (r / red))"),
        ('(n / name :op1 "Ida" :op2 "Lu")', "(n / Name :op1 ida)"),
    ],
)
def test_smatch_is_the_librarys_own_figure(gold, found):
    score = Score()
    score.add(read_graph(gold), read_graph(found))
    smatch.match_triple_dict.clear()
    wanted = smatch.compute_f(*smatch.get_amr_match(found, gold))[2]
    smatch.match_triple_dict.clear()
    assert score.smatch == pytest.approx(100 * wanted)


def test_smatch_repeats_and_leaves_the_callers_random_numbers_alone():
    def tangle(seed):
        choose = random.Random(seed)
        edges = {Edge(choose.randrange(14), "r", choose.randrange(14)) for _ in range(25)}
        return blick.Graph(("a",) * 14, tuple(sorted(edges)))

    state, scores = random.getstate(), [Score() for _ in range(8)]
    for score in scores:
        score.add(tangle(1), tangle(2))
    assert len({score.smatch for score in scores}) == 1 and random.getstate() == state


def test_evaluate_reports_smatch_which_alone_counts_the_top(command, tmp_path):
    (tmp_path / "dogs.cxg").write_text(DOGS)
    (tmp_path / "gold.amr").write_text(f"# ::snt dog that barks sleeps\n{SLEEPER_BARKS}\n")
    row = json.loads(command("evaluate", "dogs.cxg", "gold.amr", "--json", cwd=tmp_path)[0])
    assert (row["exact"], row["smatch"]) == (100, 83.33)
    assert "83.33" in command("evaluate", "dogs.cxg", "gold.amr", cwd=tmp_path)[0]
