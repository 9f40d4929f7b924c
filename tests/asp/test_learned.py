"""Every question that can be put to a grammar, put to one with phrases, links, counts and cues."""

import pickle
from itertools import permutations
from pathlib import Path

import clingo
import pytest

import blick
from asp.tuning import EXTRA_FRAGMENT, FIXED_WORD

GRAMMAR = Path(__file__).with_name("small_learned.cxg").read_text()
THROWING = {("throw", "agent", "addressee"), ("throw", "theme", "ball")}
FRONTED = "the ball you throw"


def analyzer_of(text):
    return blick.Analyzer(blick.loads(text))


@pytest.fixture(scope="module")
def analyzer():
    return analyzer_of(GRAMMAR)


def bindings(analysis):
    return set(analysis.meaning.bindings())


def test_a_link_joins_phrases_that_no_phrase_can(analyzer):
    plain, fronted = analyzer.analyze("you throw the ball"), analyzer.analyze(FRONTED)
    assert bindings(plain) == bindings(fronted) == THROWING
    assert plain.complete and fronted.complete
    assert "THEME-FIRST" not in plain.constructions
    assert {"THEME-FIRST", "INTRANSITIVE", "THE-NOUN"} <= fronted.constructions


@pytest.mark.parametrize("text", ["well the ball you throw", "ball well you throw", "ball you well throw"])
def test_a_word_that_nothing_accounts_for_is_skipped(analyzer, text):
    analysis = analyzer.analyze(text)
    assert bindings(analysis) == THROWING
    assert (analysis.skipped, analysis.complete) == (["well"], False)


def test_a_function_word_out_of_place_is_skipped(analyzer):
    analysis = analyzer.analyze("ball you throw the")
    assert bindings(analysis) == THROWING
    assert (analysis.skipped, analysis.complete) == (["the"], False)


def test_two_mentions_of_a_unique_concept_are_one_thing(analyzer):
    you, dog = (analyzer.analyze(f"{each} sleep and {each} see the ball").meaning for each in ("you", "dog"))
    assert (you.concepts.count("addressee"), dog.concepts.count("dog")) == (1, 2)


def test_a_sentence_is_less_surprising_than_any_shuffle_of_it(analyzer):
    real, *shuffles = map(" ".join, permutations(["you", "throw", "the", "ball"]))
    assert 0 < analyzer.analyze(real).surprisal < min(analyzer.analyze(each).surprisal for each in shuffles)


def test_a_word_never_heard_is_more_surprising_than_one_often_skipped(analyzer):
    texts = ("you sleep", "well you sleep", "zorp you sleep")
    plain, familiar, novel = (analyzer.analyze(text).surprisal for text in texts)
    assert plain < familiar < novel


@pytest.mark.parametrize("text", ["you throw the ball", FRONTED, "you sleep and the dog see you", "well"])
def test_surprisal_is_what_the_counts_charge_and_owes_nothing_to_cues_or_trust(analyzer, text):
    trusted = analyzer_of(GRAMMAR.replace("trust counts 50", "")).analyze(text)
    surcharges = FIXED_WORD * text.count("the ") + EXTRA_FRAGMENT * abs(len(trusted.fragments) - 1)
    by_counts = trusted.cost - trusted.costs.get("cues", 0) - surcharges
    assert analyzer.analyze(text).surprisal == trusted.surprisal == by_counts / 10


def test_a_grammar_without_counts_has_no_surprisal():
    assert analyzer_of('concept dog\nword DOG "dog" means dog').analyze("dog").surprisal is None


def test_trust_scales_the_prices_of_counts(analyzer):
    text = "well the ball you throw"
    full, half = analyzer_of(GRAMMAR.replace("trust counts 50", "")).analyze(text), analyzer.analyze(text)
    for criterion in ("constructions", "skipped", "words"):
        assert half.costs[criterion] == pytest.approx(full.costs[criterion] / 2, abs=4)  # each is rounded


def test_one_slight_cue_changes_no_analysis():
    bare = GRAMMAR.partition("trust counts")[0]
    without, cued = analyzer_of(bare), analyzer_of(bare + 'cues "role theme": "head=sleep" 1')
    for text in ("you throw the ball", FRONTED, "the dog sleep", "well you see the dog"):
        assert repr(cued.analyze(text).fragments) == repr(without.analyze(text).fragments)


def test_the_next_best_analyses_differ_and_come_in_order(analyzer):
    ranked = analyzer.n_best(FRONTED, 5)
    assert [each.cost for each in ranked] == sorted(each.cost for each in ranked)
    assert len({repr(each.fragments) for each in ranked}) == 5
    assert bindings(ranked[0]) == THROWING
    assert bindings(ranked[1]) == {("throw", "agent", "ball"), ("throw", "theme", "addressee")}


def test_the_printed_program_has_the_same_optimum(analyzer):
    control, costs, text = clingo.Control(), [], "well the ball you throw"
    control.add(analyzer.program(text))
    control.ground()
    control.solve(on_model=lambda model: costs.append(model.cost[-1]))
    assert costs[-1] == analyzer.analyze(text).cost


def test_strict_accepts_a_complete_analysis_with_a_link(analyzer):
    assert bindings(analyzer.analyze(FRONTED, strict=True)) == THROWING


@pytest.mark.parametrize("text", ["you throw the ball the", "you throw the zorp", "you sleep you sleep"])
def test_strict_refuses_a_skip_a_guess_or_a_patchwork(analyzer, text):
    assert analyzer.analyze(text).meaning is not None
    assert analyzer.analyze(text, strict=True).meaning is None


@pytest.mark.parametrize(
    ("text", "name", "verdict", "reason"),
    [
        (FRONTED, "THEME-FIRST", "is used", ""),
        ("the dog sleep", "THEME-FIRST", "fits, but costs", "cues +60"),
        ("you throw the ball", "THEME-FIRST", "does not fit", "must come before"),
        (FRONTED, "TRANSITIVE", "does not fit", "must come before"),
        ("you throw ball", "THE-NOUN", "is not cued", '"the"'),
    ],
)
def test_why_not_a_construction(analyzer, text, name, verdict, reason):
    answer = analyzer.why_not(text, name)
    assert answer[0].startswith(f"{name} {verdict}")
    assert reason in "\n".join(answer)


@pytest.mark.parametrize("root", ["", "root class verb"])
def test_a_link_is_not_blamed_for_another_fault(root):
    """With no open class, the new word leaves the rest to be explained under waivable constraints."""
    closed = analyzer_of(GRAMMAR.replace("word NEW-NOUN <unknown> class noun since 90", root))
    assert closed.why_not(FRONTED) == []
    nearest = closed.explain(f"zorp {FRONTED}")
    assert (bindings(nearest), nearest.violations) == (THROWING, [])
    assert nearest.reasons == ('"zorp" is not in the grammar',)


def test_a_complete_analysis_that_loses_on_price_is_given_as_a_reason(analyzer):
    assert not analyzer.analyze("you sleep zorp").complete
    cause, dearer = analyzer.why_not("you sleep zorp")
    assert '"zorp"' in cause
    assert dearer.startswith("a complete analysis costs")


def test_a_word_that_was_often_skipped_is_not_taken_for_a_misspelling():
    analyzer = analyzer_of(GRAMMAR.replace('"well" 8', '"balls" 8'))
    analysis = analyzer.analyze("you sleep and you see the dog")
    assert analyzer.why_not("you sleep and you see the dog") == list(analysis.reasons)
    assert "Did you mean" not in analyzer.why_not("balls you sleep")[0]


def test_a_link_keeps_a_weighted_constraint_that_nothing_contradicts():
    binding = "  form\n    theme before head\n  meaning\n    head.theme <-> theme"
    analysis = analyzer_of(GRAMMAR.replace(binding, f"{binding} weight 21")).analyze(FRONTED)
    assert (bindings(analysis), analysis.violations) == (THROWING, [])


def test_a_construction_written_by_hand_beats_skipping_its_words(analyzer):
    written = """
role manner
construction WELL
  constituents
    head: class verb
    word: "well"
  form
    head before word
  meaning
    head.manner <- good
  designates head
concept good
"""
    assert analyzer.analyze("you sleep well").skipped == ["well"]
    analysis = analyzer_of(GRAMMAR + written).analyze("you sleep well")
    assert bindings(analysis) == {("sleep", "agent", "addressee"), ("sleep", "manner", "good")}
    assert analysis.complete


SURE = f"""{GRAMMAR}
cues "meant": "sense=throw" 200, "sense=ball" 200, "sense=addressee" 200
cues "top": "sense=ball" -200, "sense=addressee" -200
"""


def test_where_the_cues_are_sure_of_one_top_only_single_trees_are_searched():
    analysis = analyzer_of(SURE).analyze("well you throw the ball")
    assert "whole" in analysis.program.encodings and analysis.skipped == ["well"]


def test_if_no_single_tree_can_be_built_there_are_fragments_after_all():
    analysis = analyzer_of(SURE).analyze("throw the ball")
    assert [each.head.name for each in analysis.fragments] == ["THROW", "BALL"]


def test_a_pickled_analysis_keeps_its_surprisal(analyzer):
    sent, kept = (analyzer.analyze("you throw the ball") for _ in range(2))
    assert pickle.loads(pickle.dumps(sent)).surprisal == kept.surprisal > 0
