"""Which word names which thing, when spelling is no guide and speech is untidy."""

import random

import blick
from learner.constructions.alignment.aligner import Aligner, Experience
from learner.constructions.alignment.matching import Situation

from .languages import ACTIONS, FILLERS, THINGS, commands, counted, exact, irregular_commands, means


def test_each_word_has_its_one_sense_and_fillers_have_none(robot):
    words = (each for each in robot.grammar.constructions.values() if each.forms and each.means)
    senses = [(each.forms[0][0], each.means) for each in words if isinstance(each.forms[0], tuple)]
    assert sorted(senses) == sorted((ACTIONS | THINGS).items())


def test_untidy_speech_is_understood(robot):
    assert exact(robot.grammar, commands(40, seed=1)) == 100


def test_numbers_long_words_and_wordless_meaning(robot):
    analysis = blick.Analyzer(robot.grammar).analyze("never hoist 731 tea pot", strict=True)
    action = "(a / raise :polarity - :doer (m / machine) :object (t / tea_pot :count 731))"
    assert analysis.meaning.same_as(blick.read_graph(f"(c / order :what {action})"))
    assert (analysis.complete, analysis.optimal, analysis.skipped) == (True, True, [])
    assert "TEA-POT" in analysis.constructions


def test_cues_guess_a_misspelt_word_from_its_lookalike():
    chance = random.Random(2)

    def slipped(text):
        return text.replace("carton", "carton" + chance.choice("bcdfghjklmnpqrstvwxz"))

    grammar = blick.learn([(slipped(text), meaning) for text, meaning in irregular_commands(120)])
    analysis = blick.Analyzer(grammar).analyze("wipe cartona")
    assert "box" in analysis.meaning.concepts
    assert analysis.guessed == ["cartona"]


def test_the_part_of_a_scene_that_is_spoken_of_is_found():
    def renamed(meaning, suffix):
        return meaning.replace(" / ", f"{suffix} / ")

    pairs, others = commands(130), commands(260, seed=3)
    cluttered = [
        blick.Pair(text, scene=" ".join(map(renamed, (others[n][1], meaning, others[n + 130][1]), "123")))
        for n, (text, meaning) in enumerate(pairs)
    ]
    assert blick.evaluate(counted(cluttered), commands(40, seed=1)).overall.binding_f1 > 90


def test_two_mentions_of_a_unique_concept_are_one_thing():
    chance, verbs, pairs = random.Random(0), ["see", "hear", "know", "say"], []
    for _ in range(80):
        one, other = chance.sample(verbs, 2)
        first, second = (chance.choice(["ich", "hund"]) for _ in range(2))
        again = "p" if first == second == "ich" else f"(q / {second})"
        text = f"{chance.choice(FILLERS)} {first} {one} {second} {chance.choice(FILLERS)} {other}"
        pairs.append(
            (text, f"(a / {one} :who (p / {first}) :that (b / {other} :who {again} :mood (m / real)))")
        )
    grammar = counted(pairs)
    assert grammar.unique == {"ich"}
    analyzer = blick.Analyzer(grammar)
    assert analyzer.analyze("so ich see ich um know").meaning.concepts.count("ich") == 1
    assert analyzer.analyze("so hund see hund um know").meaning.concepts.count("hund") == 2


def test_an_ending_supplies_a_participant():
    stems = ["com", "beb", "corr", "tem", "vend", "aprend", "met", "deb", "le", "barr", "cos", "tos", "romp"]
    endings, things = {"o": "speaker", "es": "addressee", "emos": "we"}, ["pan", "agua", "leche", "sopa"]

    def pair(stem, ending, thing):
        return f"{stem}{ending} {thing}", f"(v / {stem}er :who (s / {endings[ending]}) :what (t / {thing}))"

    chance = random.Random(0)
    heard = [(stem, ending) for stem in stems for ending in endings if (stem, ending) != ("romp", "es")]
    grammar = blick.learn([pair(*chance.choice(heard), chance.choice(things)) for _ in range(100)])
    text, meaning = pair("romp", "es", "pan")
    assert means(grammar, text, meaning)


def test_two_words_heard_once_together_are_told_apart_by_their_places():
    chance = random.Random(0)
    nouns, verbs = (
        [f"n{letter}{letter}" for letter in "abcdefghijkl"],
        [f"v{letter}o" for letter in "abcdefghijk"],
    )

    def pair(subject, verb, thing):
        concepts = ["k" + word[::-1] for word in (verb, subject, thing)]
        return f"{subject} {verb} {thing}", "(e / {} :who (s / {}) :what (t / {}))".format(*concepts)

    pairs = [
        pair(one, chance.choice(verbs), other) for one, other in (chance.sample(nouns, 2) for _ in range(150))
    ]
    grammar = counted([*pairs, pair("wug", "vao", "dax")])
    text, meaning = pair("dax", "vbo", "wug")
    analysis = blick.Analyzer(grammar).analyze(text)
    assert analysis.meaning.same_as(blick.read_graph(meaning))
    assert not analysis.guessed


def test_the_marker_of_a_role_is_a_poorer_name_for_an_action_than_its_verbs():
    bare = [Situation([verb, "it"], ["bring", "it"], [(0, "theme", 1)]) for verb in ("fetch", "get")]
    sourced = [
        Situation([*forms, "from", "here"], [*things, "here"], [*relations, (0, "source", 2)])
        for forms, things, relations in bare
    ]
    others = [Situation(["wait", "here", "now"], ["wait", "here"], [(0, "place", 1)])]
    aligner = Aligner(4 * (bare + sourced + 4 * others), Experience())
    is_of_bring = aligner.thing_of == aligner.things["bring"]
    odds = dict(zip(aligner.form_of[is_of_bring], aligner._association()[is_of_bring], strict=True))
    assert odds[aligner.forms["from"]] < odds[aligner.forms["fetch"]] / 2
