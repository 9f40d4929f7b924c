"""Entrenchment, and what is lost when an operator is switched off."""

import random

import pytest

import blick

from ..languages import (
    OBJECTS,
    PEOPLE,
    choosy_verbs,
    commands,
    counted,
    exact,
    finished,
    irregular_commands,
    means,
    reloaded,
    sample,
    transitive,
)


def operators(learner):
    return {event.operator for event in learner.events}


def test_a_verb_that_foretells_its_object_gets_its_own_construction_under_the_general_one():
    learner = finished(choosy_verbs(), without=["cues"])
    grammar = reloaded(learner.grammar)
    listed = {" ".join(each.pattern): each for each in blick.constructions(grammar)}
    item, general = listed['agent "drinks" theme'], listed["agent PREDICATE theme"]
    assert (item.parents, item.used) == ([general.name], 50)
    assert "drinks" in item.example
    (event,) = (each for each in learner.events if each.name == item.name)
    assert (event.operator, event.heard, event.sources) == ("entrenchment", item.since, (general.name,))
    assert event.saving > 0
    assert item.name in blick.Analyzer(grammar).analyze("kim drinks tea").constructions
    assert means(grammar, *transitive("kim", "drinks", "hat"))


def test_without_entrenchment_there_is_only_the_general_one():
    learner = finished(choosy_verbs(), without=["entrenchment", "cues"])
    assert "entrenchment" not in operators(learner)
    assert [each.pattern for each in blick.constructions(learner.grammar) if each.used] == [
        ["agent", "PREDICATE", "theme"]
    ]


@pytest.mark.parametrize(
    ("name", "logged"),
    [("hypothesis",) * 2, ("merging", "merge"), ("composition",) * 2, ("forgetting",) * 2],
)
def test_an_operator_that_is_switched_off_changes_no_phrase(child, name, logged):
    def phrasal(learner):
        words = {event.name for event in learner.events if event.operator == "word"}
        return {event.operator for event in learner.events if event.heard <= 140 and event.name not in words}

    assert logged in phrasal(child)
    assert logged not in phrasal(finished(sample(1, 140), without=[name, "cues"]))


def test_without_merging_constructions_stay_with_their_words():
    grammar = counted(commands(60), without=["merging"])
    phrases = [each for each in grammar.constructions.values() if each.constituents]
    assert phrases
    assert all(
        part.filler.constructions or part.filler.words for each in phrases for part in each.constituents
    )


def test_without_loosening_no_link_crosses_another():
    def split(colour, who, what):
        meaning = f"(v / sees :agent (a / {who}) :theme (t / {what} :colour (c / {colour})))"
        return f"{colour} {who} sees {what}", meaning

    pick = random.Random(0).choice
    pairs = [split(pick(["red", "blue", "pink"]), pick(PEOPLE), pick(OBJECTS["reads"])) for _ in range(40)]
    free, strict = blick.learn(pairs), blick.learn(pairs, without=["loosening"])
    assert any(each.loose for each in free.constructions.values())
    assert means(free, *split("red", "kim", "map"))
    assert not any(each.loose for each in strict.constructions.values())
    assert ("map", "colour", "red") not in blick.Analyzer(strict).analyze(
        "red kim sees map"
    ).meaning.bindings()


def test_without_loosening_wordless_meaning_and_cues_are_still_learned():
    grammar = blick.learn(irregular_commands(100), without=["loosening"])
    assert grammar.usage.cues
    assert exact(grammar, irregular_commands(40, seed=1)) >= 90


def test_an_unknown_operator_is_refused():
    with pytest.raises(blick.BlickError, match="no operator called merge"):
        blick.Learner(without=["merge"])


@pytest.mark.parametrize(("sisters", "is_learned"), [(["will", "can"], True), (["will"], False)])
def test_a_rare_function_word_needs_less_evidence_where_it_joins_a_paradigm(sisters, is_learned):
    nouns, verbs = ["cat", "dog", "pig", "hen", "cow"], ["run", "sing", "hop", "nap"]
    clauses = [(noun, each, verb) for noun in nouns for verb in verbs for each in ["", *sisters] * 2]
    clauses += [(noun, "may", "run") for noun in nouns]
    random.Random(0).shuffle(clauses)
    pairs = [
        (" ".join(filter(None, words)), f"(v / {words[2]} :agent (n / {words[0]}))") for words in clauses
    ]
    names = blick.learn(pairs, without=["cues"]).constructions
    assert any(name.startswith("agent-may-") for name in names) == is_learned
