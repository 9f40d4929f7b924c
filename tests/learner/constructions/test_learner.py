"""Learning from nothing."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

import blick
from grammar.model.usage import FRAGMENTS, SKIPPED
from learner.constructions.knowledge.memory import Memory

from .languages import counted, exact, means, reloaded, sample


def test_new_sentences_are_understood(child):
    assert exact(child.grammar, sample(2, 60)) >= 95


def test_nouns_and_verbs_fall_into_two_classes(child):
    classes = {
        name: child.grammar.constructions[name].classes for name in ("GIRL", "BALL", "BED", "EATS", "RUNS")
    }
    assert classes["GIRL"] == classes["BALL"] == classes["BED"] != classes["EATS"] == classes["RUNS"]


def test_function_words_come_to_mark_roles_and_constants(child):
    assert means(child.grammar, "don't see a cow", "(s / see :theme (c / cow) :polarity -)")
    analysis = blick.Analyzer(child.grammar).analyze("a cat shows the cup to the pig")
    assert analysis.complete
    assert ("show", "recipient", "pig") in analysis.meaning.bindings()


def test_a_skipped_word_is_less_surprising_where_it_usually_stands():
    names = ("kim", "pat", "sam", "lee", "jo", "al")
    clauses = [(name, verb) for name in names for verb in ("runs", "naps", "sings", "hops")]
    pairs = [(f"{name} {verb} now", f"(v / {verb} :agent (a / {name}))") for name, verb in clauses]
    analyzer = blick.Analyzer(blick.learn(pairs, without=("composition", "cues")))
    usual, odd = map(analyzer.analyze, ("kim naps now", "now kim naps"))
    assert usual.skipped == odd.skipped == ["now"]
    assert usual.surprisal + 3 < odd.surprisal


def test_unknown_words_are_guessed_into_the_classes(child):
    assert means(child.grammar, "the wug gorps a toma", "(g / gorp :agent (w / wug) :theme (t / toma))")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("the girl gorps .", "(g / gorp :agent (x / girl))"),
        ("do n't gorp the ball", "(g / gorp :theme (b / ball) :polarity -)"),
        ("a boy gorps a cup to the dog", "(g / gorp :agent (b / boy) :theme (c / cup) :recipient (d / dog))"),
    ],
)
def test_a_novel_verb_takes_its_roles_from_the_construction(child, text, meaning):
    assert means(child.grammar, text, meaning)


def test_a_word_that_nothing_accounts_for_is_skipped_however_familiar(robot):
    analyzer = blick.Analyzer(robot.grammar)
    analysis = analyzer.analyze("please lift um crate", strict=True)
    assert (analysis.skipped, analysis.complete) == (["please", "um"], False)
    assert analysis.meaning.same_as(analyzer.analyze("lift crate", strict=True).meaning)
    assert analyzer.analyze("lift crate frobnicate", strict=True).meaning is None


def test_a_shuffled_sentence_is_incomplete_and_more_surprising(child):
    real, shuffled = map(
        blick.Analyzer(child.grammar).analyze, ("the dog throws a ball", "ball a dog the throws")
    )
    assert real.complete and not shuffled.complete
    assert 0 < real.surprisal < shuffled.surprisal


@pytest.mark.parametrize("name", ["child", "robot", "irregular"])
def test_the_grammar_survives_saving_and_passes_its_check(request, name):
    grammar = request.getfixturevalue(name).grammar
    assert reloaded(grammar) == grammar
    assert not blick.check(grammar)


def test_the_counts_are_those_of_the_remembered_analyses(child):
    memory: Memory = child._learner.knowledge.memory
    usage = child.grammar.usage
    uses = Counter(use.construction for episode in memory.episodes for use in episode.parse.uses())
    assert uses == {
        name: count for name, count in usage.used.items() if name in child._learner.knowledge.patterns
    }
    assert usage.tables[FRAGMENTS] == Counter(
        top.name for episode in memory.episodes for top in episode.parse.tops
    )
    assert usage.tables.get(SKIPPED, Counter()).total() == sum(
        len(each.parse.skipped) for each in memory.episodes
    )


def test_the_solver_is_not_asked_about_a_pair_unless_a_person_wrote_phrases():
    assert [step.analysis for step in blick.Learner().hear_pairs(sample(1, 8))] == [None] * 8


def test_words_are_learned_across_situations_without_help_from_spelling():
    def disguised(pairs):
        rename = lambda found: "/ c" + found[1].encode().hex()  # noqa: E731
        return [replace(pair, meaning=re.sub(r"/ (\w+)", rename, pair.meaning)) for pair in pairs]

    grammar = counted(disguised(sample(1, 400)))
    assert exact(grammar, disguised(sample(2, 50))) >= 90


def test_a_pair_in_the_unexplained_pool_is_learned_from_once_its_words_are_known():
    learner = blick.Learner()
    learner.hear("mo ki", "(r / run :agent (d / dog))")
    assert not learner.grammar.constructions
    for _ in range(4):
        for text, concept in (("mo", "dog"), ("ki", "run"), ("ta", "cup")):
            learner.hear(text, f"(x / {concept})")
    assert means(learner.finish(), "mo ki", "(r / run :agent (d / dog))")


def test_a_verb_final_language_with_case_markers():
    nouns, verbs = ["inu", "neko", "tori", "uma", "saru"], ["miru", "ou", "osu"]

    def clause(agent, theme, verb, scrambled):
        phrases = [f"{agent} ga", f"{theme} o"]
        text = " ".join([*(phrases[::-1] if scrambled else phrases), verb])
        return text, f"(v / {verb} :agent (a / {agent}) :theme (t / {theme}))"

    pairs = [
        clause(nouns[n % 5], nouns[(n + 1 + n // 5 % 3) % 5], verbs[n % 3], n % 4 == 0) for n in range(120)
    ]
    grammar = counted(pairs)
    for scrambled in (False, True):
        assert means(grammar, *clause("neko", "inu", "miru", scrambled))


def test_a_shared_argument_is_learned():
    def wish(who, act):
        return f"{who} wants to {act}", f"(w / want :agent (p / {who}) :goal (a / {act} :agent p))"

    grammar = counted(
        [wish(who, act) for who in ("kim", "pat", "sam") for act in ("run", "sing", "eat")][:-1] * 3
    )
    assert means(grammar, *wish("sam", "eat"))


def test_a_construction_that_never_pays_is_forgotten():
    learner = blick.Learner()
    learner.hear("dog cup", "(d / dog :owner (c / cup))")
    for _ in range(30):
        learner.hear("dog eats cup", "(e / eat :agent (d / dog) :theme (c / cup))")
    grammar = learner.finish()
    assert ("forgetting", "DOG-CUP") in [(event.operator, event.name) for event in learner.events]
    assert "DOG-CUP" not in grammar.constructions


def test_cogs_from_a_few_hundred_pairs(shared_data):
    grammar = blick.learn(islice(blick.read_pairs(shared_data / "pairs/cogs/train.jsonl"), 300))
    held_out = islice(blick.read_pairs(shared_data / "pairs/cogs/dev.jsonl"), 100)
    assert exact(grammar, held_out) >= 75
