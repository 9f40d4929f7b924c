"""Cues correct the counts where those are often wrong, and nowhere else."""

import copy
import random
import re

import pytest

import blick
from grammar.model.usage import FULL_TRUST
from grammar.text.tokeniser import Tokeniser

from ..languages import ACTIONS, FILLERS, commands, exact, irregular_commands, reloaded, sample


def test_tidy_speech_needs_none(child):
    assert (child.grammar.usage.cues, child.grammar.usage.trust) == ({}, FULL_TRUST)


def test_counts_alone_supply_meaning_that_has_no_word():
    grammar = blick.learn(commands(120), without=["cues"])
    assert exact(grammar, commands(40, seed=1)) >= 95


def test_they_get_right_what_counts_cannot(irregular):
    held_out, counts_alone = (
        irregular_commands(40, seed=1),
        blick.learn(irregular_commands(100), without=["cues"]),
    )
    assert exact(counts_alone, held_out) < 80
    assert exact(reloaded(irregular.grammar), held_out) >= 90


def test_they_are_fitted_only_on_request_and_count_toward_the_description_length():
    learners = [blick.Learner(without=without) for without in ((), ["cues"])]
    for learner in learners:
        list(learner.hear_pairs(irregular_commands(40)))
        assert not learner.grammar.usage.cues
        learner.reorganise()
    with_cues, without = learners
    assert with_cues.grammar.usage.cues and with_cues.grammar.usage.trust < FULL_TRUST
    assert (without.grammar.usage.cues, without.grammar.usage.trust) == ({}, FULL_TRUST)
    assert with_cues.description_length() > without.description_length()


def test_they_come_after_all_that_people_read(irregular):
    lines = re.findall(r"^(?:loose )?(construction|word|counts|cues) ", blick.dumps(irregular.grammar), re.M)
    assert set(lines[lines.index("cues") :]) == {"cues"}


@pytest.mark.parametrize("cue", ['"meant": "any word" 1', '"meant": "any word" -1', '"top": "never shown" 1'])
def test_one_cue_of_weight_1_changes_next_to_nothing(child, cue):
    plain, cued = blick.Analyzer(child.grammar), reloaded(child.grammar, f"cues {cue}\n")
    assert cued.usage.cues
    analyzer = blick.Analyzer(cued)
    for text in (*(pair.utterance for pair in sample(2, 15)), "the wug gorps a toma", "um the girl runs"):
        before, after = plain.analyze(text), analyzer.analyze(text)
        assert after.meaning.same_as(before.meaning)
        assert (after.constructions, after.skipped) == (before.constructions, before.skipped)


def test_a_heavy_cue_does_change_the_analysis(child):
    cued = reloaded(child.grammar, 'cues "meant": "sense=ball" -2000\n')
    assert "ball" in blick.Analyzer(cued).analyze("the girl throws the ball").skipped


def test_labels_may_be_there_for_learning_or_for_analysis_alone(irregular):
    class Tagger:
        tokeniser = blick.Analyzer(irregular.grammar)._ear.tokeniser

        def label(self, utterances):
            def labels(form):
                return {"verb" if form in ACTIONS else "other" if form in FILLERS else "noun": 1.0}

            return [each.with_labels(list(map(labels, each.forms))) for each in utterances]

    text, labelled = "hoist 7 mug", blick.learn(irregular_commands(60), categories=Tagger())
    for grammar in (irregular.grammar, labelled):
        with_labels, without = (blick.Analyzer(grammar, each).analyze(text) for each in (Tagger(), None))
        assert with_labels.meaning.same_as(without.meaning)
        assert "cup" in without.meaning.concepts


def test_a_taggers_states_tell_how_a_new_word_is_used():
    class Tagger:
        tokeniser = Tokeniser()

        def label(self, utterances):
            return [
                each.with_labels([{"noun": 1.0}, {"verb": 1.0}], [each.forms[0][0], each.forms[1]])
                for each in utterances
            ]

    def role(noun, verb):
        return "agent" if (noun[0] == "a") == (verb == "moves") else "theme"

    nouns = [state + one + other for one in "bdgkl" for other in "aeio" for state in "at"]
    clauses = [(noun, verb) for noun in nouns for verb in ("moves", "falls")]
    pairs = [(f"{noun} {verb}", f"(v / {verb} :{role(noun, verb)} (n / {noun}))") for noun, verb in clauses]
    analyzer = blick.Analyzer(blick.learn(pairs, categories=Tagger()), Tagger())
    for noun in ("azzu", "tzzu"):
        assert ("moves", role(noun, "moves"), noun) in analyzer.analyze(f"{noun} moves").meaning.bindings()


def test_a_new_verb_takes_its_roles_from_its_frame_and_not_from_the_commonest_verbs():
    class Tagger:
        tokeniser = Tokeniser()

        def label(self, utterances):
            return [each.with_labels([{"noun": 1.0}, {"verb": 1.0}]) for each in utterances]

    nouns = ["cat", "dog", "pig", "hen", "cow", "owl"]
    rare = [one + other + "t" for one in "bdgkl" for other in "aeiou"]
    clauses = [(noun, "falls", "theme") for noun in nouns * 10]
    # Counts are often wrong about this verb, so cues are fitted.
    clauses += [(noun, "moves", role) for noun in nouns * 3 for role in ("agent", "theme")]
    clauses += [(nouns[(n + more) % 6], verb, "agent") for n, verb in enumerate(rare) for more in (0, 1)]
    random.Random(0).shuffle(clauses)
    pairs = [(f"{noun} {verb}", f"(v / {verb} :{role} (n / {noun}))") for noun, verb, role in clauses]
    grammar = blick.learn(pairs, categories=Tagger())
    assert any(cue.startswith("new before frame=") for cue in grammar.usage.cues["role agent"])
    assert ("zup", "agent", "cat") in blick.Analyzer(grammar, Tagger()).analyze("cat zup").meaning.bindings()


def test_odd_text_survives_in_words_and_cues():
    odd = ['say"hi', "back\\slash", "#script", "50%off", "[red]", "<edge>", "=sum", "a`b"]
    pairs = [(f"{odd[n % 8]} {text}", meaning) for n, (text, meaning) in enumerate(irregular_commands(40))]
    grammar = blick.learn([*pairs, ("?", "(c / order)")])
    assert grammar.usage.cues
    assert blick.loads(blick.dumps(grammar)) == grammar
    assert all("cup" in blick.Analyzer(grammar).analyze(f"{each} lift mug").meaning.concepts for each in odd)


def test_the_other_tools_work_beside_them(irregular):
    assert irregular.grammar.usage.cues
    grammar = copy.deepcopy(irregular.grammar)
    analyzer = blick.Analyzer(grammar)
    analysis = analyzer.analyze("lift 3 crate")
    assert "<svg" in blick.draw(analysis)
    assert "is not cued" in analyzer.why_not("lift crate", "ANY-NUMBER-ENTITY")[0]
    costs = [each.cost for each in analyzer.n_best("lift 3 crate", 3)]
    assert len(costs) == 3 and costs == sorted(costs) and costs[0] == analysis.cost
    said = blick.Producer(grammar).produce(analysis.meaning).utterance
    assert analyzer.analyze(said).meaning.same_as(analysis.meaning)
