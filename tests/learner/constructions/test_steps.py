"""Learning is incremental: it can stop and go on anywhere, and it dates each change truly."""

import pytest

import blick
from learner.constructions import learner as loop

from .languages import commands, exact, finished, irregular_commands, means, order, reloaded, sample

LANGUAGES = {
    "child": (sample(1, 300), sample(2, 50)),
    "irregular": (irregular_commands(100), irregular_commands(50, seed=1)),
}


def senses(grammar):
    return {(each.forms, each.means) for each in grammar.constructions.values() if each.forms and each.means}


@pytest.mark.parametrize(("name", "stops"), [("child", (3, 290, 300)), ("irregular", (3, 95, 100))])
def test_steps_with_saving_and_reloading_end_like_one_run(request, name, stops):
    (pairs, held_out), whole, grammar = LANGUAGES[name], request.getfixturevalue(name).grammar, None
    for start, stop in zip((0, *stops), stops, strict=False):
        without = () if whole.usage.cues else ["cues"]  # it takes long to find that none are needed
        grammar = reloaded(blick.learn(pairs[start:stop], grammar, without=without))
    assert (grammar.usage.utterances, grammar.usage.heard) == (len(pairs), whole.usage.heard)
    assert senses(grammar) == senses(whole)
    assert exact(grammar, held_out) >= exact(whole, held_out) - 2 >= 88


def test_reorganising_often_does_no_harm():
    learner = blick.Learner()
    for heard, _ in enumerate(learner.hear_pairs(commands(60)), 1):
        if heard in (15, 40):
            learner.reorganise()
    assert exact(learner.finish(), commands(50, seed=1)) >= 94


def test_learning_goes_on_from_a_saved_grammar_and_leaves_the_original_alone(child):
    start = reloaded(child.grammar)
    grammar = blick.learn([("the goat eats a sock", "(e / eat :agent (g / sheep) :theme (s / sock))")], start)
    assert means(grammar, "a goat runs", "(r / run :agent (g / sheep))")
    assert grammar.usage.utterances == 301
    assert start == child.grammar


@pytest.mark.parametrize("kept", [120, 0, 60], ids=["its pairs", "no pairs", "some pairs deleted"])
def test_one_more_pair_adds_its_word_and_costs_nothing(robot, kept):
    start = reloaded(robot.grammar)
    del start.usage.heard[kept:]
    more = blick.learn([("shove crate", order("push", "box"))], start)
    assert means(more, "shove mug", order("push", "cup"))
    assert exact(more, commands(40, seed=1)) == 100
    assert (more.usage.used["SILENT-order"], len(more.usage.heard)) == (121, 121 if kept == 120 else 0)


def test_a_grammar_keeps_its_pairs_only_while_they_are_few(monkeypatch):
    monkeypatch.setattr(loop, "MOST_KEPT", 10)
    pairs = sample(1, 12)
    few = reloaded(blick.learn(pairs[:10]))
    for (text, meaning), pair in zip(few.usage.heard, pairs[:10], strict=True):
        assert text == pair.utterance and blick.read_graph(meaning).same_as(pair.meaning_graph())
    many = reloaded(blick.learn(pairs[10:11], few))
    assert (many.usage.heard, blick.learn(pairs[11:], many).usage.heard) == ([], [])


def test_a_pair_can_change_the_grammar_at_once():
    learner = blick.Learner()
    step = learner.hear("dog runs", "(r / run :agent (d / dog))")
    assert [(event.heard, event.operator) for event in step.events] == [
        (1, "word"),
        (1, "word"),
        (1, "hypothesis"),
    ]
    assert means(learner.grammar, "dog runs", "(r / run :agent (d / dog))")


def test_a_construction_is_dated_by_the_pair_at_which_it_appeared():
    learner, appeared = blick.Learner(), {}
    for heard, step in enumerate(learner.hear_pairs(sample(1, 140)), 1):
        assert {event.heard for event in step.events} <= {heard}
        dates = {name: each.since for name, each in learner.grammar.constructions.items()}
        # One that is forgotten and made again within a step starts anew.
        made = {event.name for event in step.events if dates.get(event.name) == heard}
        appeared = {name: heard if name in made else appeared.get(name, heard) for name in dates}
        assert dates == appeared
    assert len(set(appeared.values())) > 20


def test_dates_go_on_from_those_of_a_saved_grammar():
    pairs = sample(1, 40)
    start = reloaded(blick.learn(pairs))
    learner = finished([*pairs[:2], ("the goat runs", "(r / run :agent (g / goat))")], grammar=start)
    constructions = learner.grammar.constructions
    assert constructions["GOAT"].since == 43
    assert min(event.heard for event in learner.events) >= 40
    for name in ("BABY", "agent-PREDICATE"):
        assert constructions[name].since == start.constructions[name].since < 5


@pytest.mark.parametrize("name", LANGUAGES)
def test_every_construction_is_in_the_log_under_its_date(request, name):
    learner = request.getfixturevalue(name)
    logged = {(event.name, event.heard): event for event in learner.events if event.operator != "forgetting"}
    for each in learner.grammar.constructions.values():
        event = logged[each.name, each.since]
        assert (event.operator == "word") == bool(each.forms)
        assert event.operator in ("word", "hypothesis") or event.saving > 0
