"""A made-up command language with synonyms, filler words, numbers and meaning that no word has."""

import copy
import random

import pytest

import blick

ACTIONS = {"lift": "raise", "hoist": "raise", "wipe": "clean", "polish": "clean", "fetch": "bring"}
THINGS = {"crate": "box", "carton": "box", "mug": "cup", "tea pot": "tea_pot", "lamp": "light"}
FILLERS = ["please", "now", "um", "robot", "kindly", "okay", "well", "so"]


def command(chance):
    action, thing = chance.choice(list(ACTIONS)), chance.choice(list(THINGS))
    words, roles = [action], f":object (o / {THINGS[thing]})"
    if chance.random() < 0.4:
        words.append(str(number := chance.randrange(2, 60)))
        roles = f":object (o / {THINGS[thing]} :count {number})"
    words.append(thing)
    if chance.random() < 0.25:
        words.insert(0, "never")
        roles += " :polarity -"
    for _ in range(chance.randrange(3)):
        words.insert(chance.randrange(len(words) + 1), chance.choice(FILLERS))
    return " ".join(words), f"(c / order :what (a / {ACTIONS[action]} :doer (m / machine) {roles}))"


def commands(count, seed=0):
    chance = random.Random(seed)
    return [command(chance) for _ in range(count)]


@pytest.fixture(scope="module")
def learner():
    learner = blick.Learner()
    list(learner.hear_pairs(commands(120)))
    learner.finish()
    return learner


def means(analysis, meaning):
    return analysis.meaning.same_as(blick.read_graph(meaning))


def test_untidy_speech_is_learned_as_links(learner):
    assert learner.is_loose
    assert blick.evaluate(learner.grammar, commands(40, seed=1)).overall.exact == 100


def test_numbers_long_words_and_wordless_meaning(learner):
    analysis = blick.Analyzer(learner.grammar).analyze("please never hoist 731 tea pot", strict=True)
    action = "(a / raise :polarity - :doer (m / machine) :object (t / tea_pot :count 731))"
    assert means(analysis, f"(c / order :what {action})")
    assert (analysis.complete, analysis.optimal, analysis.skipped) == (True, True, [])
    assert "TEA-POT" in analysis.constructions


def test_a_misspelt_word_is_guessed_from_its_lookalike():
    chance = random.Random(2)

    def slipped(text):
        return text.replace("carton", "carton" + chance.choice("bcdfghjklmnpqrstvwxz"))

    grammar = blick.learn([(slipped(text), meaning) for text, meaning in commands(120)])
    analysis = blick.Analyzer(grammar).analyze("wipe cartona")
    assert "box" in analysis.meaning.concepts
    assert analysis.guessed == ["cartona"]


def test_labels_may_be_there_for_learning_or_for_analysis_alone(learner):
    class Tagger:
        tokeniser = blick.Analyzer(learner.grammar)._ear.tokeniser

        def label(self, utterances):
            def labels(form):
                return {"verb" if form in ACTIONS else "other" if form in FILLERS else "noun": 1.0}

            return [each.with_labels(list(map(labels, each.forms))) for each in utterances]

    text, labelled = "hoist 7 mug", blick.learn(commands(60), categories=Tagger())
    for grammar in (learner.grammar, labelled):
        with_labels, without = (blick.Analyzer(grammar, each).analyze(text) for each in (Tagger(), None))
        assert with_labels.meaning.same_as(without.meaning)
        assert "cup" in without.meaning.concepts


def test_strict_refuses_a_strange_word(learner):
    assert blick.Analyzer(learner.grammar).analyze("lift crate frobnicate", strict=True).meaning is None


def test_the_grammar_reads_back_and_passes_its_check(learner):
    assert blick.loads(blick.dumps(learner.grammar)) == learner.grammar
    assert not blick.check(learner.grammar)


def test_every_construction_is_in_the_log(learner):
    logged = {event.name: event for event in learner.events}
    for name, construction in learner.grammar.constructions.items():
        assert logged[name].operator in (("word",) if construction.forms else ("hypothesis", "merge"))
        assert logged[name].operator != "merge" or logged[name].saving > 0


def test_the_same_seed_gives_the_same_file(learner):
    assert blick.dumps(blick.learn(commands(120))) == blick.dumps(learner.grammar)


def test_learning_continues_from_a_saved_grammar(learner):
    meaning = "(c / order :what (a / {} :doer (m / machine) :object (o / {})))"
    more = blick.learn(
        [("shove crate", meaning.format("push", "box"))], blick.loads(blick.dumps(learner.grammar))
    )
    assert means(blick.Analyzer(more).analyze("shove mug"), meaning.format("push", "cup"))
    assert blick.evaluate(more, commands(40, seed=1)).overall.exact == 100


def test_a_word_and_a_phrase_added_by_hand_are_used(learner):
    edit = """
concept wardrobe, quickly
role manner
word WARDROBE "closet" means wardrobe
construction IN-A-FLASH
  constituents
    verb: meaning raise | clean
    idiom: "in a flash"
  form
    verb before idiom
  meaning
    evokes quickly as manner
    verb.manner <-> manner
  designates verb
"""
    analysis = blick.Analyzer(blick.loads(blick.dumps(learner.grammar) + edit)).analyze(
        "wipe closet in a flash"
    )
    roles = ":doer (m / machine) :object (o / wardrobe) :manner (q / quickly)"
    assert means(analysis, f"(c / order :what (a / clean {roles}))")


def test_the_part_of_a_scene_that_is_spoken_of_is_found():
    def renamed(meaning, suffix):
        return meaning.replace(" / ", f"{suffix} / ")

    pairs, others = commands(200), commands(400, seed=3)
    cluttered = [
        blick.Pair(text, scene=" ".join(map(renamed, (others[n][1], meaning, others[n + 200][1]), "123")))
        for n, (text, meaning) in enumerate(pairs)
    ]
    assert blick.evaluate(blick.learn(cluttered), commands(40, seed=1)).overall.binding_f1 > 90


def test_without_merging_links_stay_with_their_words():
    grammar = blick.learn(commands(60), without=["merging"])
    loose = [each for each in grammar.constructions.values() if each.loose]
    assert loose
    assert all(part.filler.constructions for each in loose for part in each.constituents)


def test_without_loosening_there_are_no_cues():
    assert not blick.learn(commands(25), without=["loosening"]).usage.cues


def test_an_unknown_operator_is_refused():
    with pytest.raises(blick.BlickError, match="no operator called merge"):
        blick.Learner(without=["merge"])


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
    grammar = blick.learn(pairs)
    assert grammar.unique == {"ich"}
    analyzer = blick.Analyzer(grammar)
    assert analyzer.analyze("so ich see ich um know").meaning.concepts.count("ich") == 1
    assert analyzer.analyze("so hund see hund um know").meaning.concepts.count("hund") == 2


def test_the_other_tools_work_on_it(learner):
    grammar = copy.deepcopy(learner.grammar)
    analyzer = blick.Analyzer(grammar)
    analysis = analyzer.analyze("lift 3 crate")
    assert "<svg" in blick.draw(analysis)
    assert "in none of the 50 best" in analyzer.why_not("lift crate", "count-HEAD")[0]
    assert learner.description_length() > 0
    said = blick.Producer(grammar).produce(analysis.meaning).utterance
    assert analyzer.analyze(said).meaning.same_as(analysis.meaning)


def test_an_ending_supplies_a_participant():
    stems = ["com", "beb", "corr", "tem", "vend", "aprend", "met", "deb", "le", "barr", "cos", "tos", "romp"]
    endings, things = {"o": "speaker", "es": "addressee", "emos": "we"}, ["pan", "agua", "leche", "sopa"]

    def pair(stem, ending, thing):
        return f"{stem}{ending} {thing}", f"(v / {stem}er :who (s / {endings[ending]}) :what (t / {thing}))"

    chance = random.Random(0)
    heard = [(stem, ending) for stem in stems for ending in endings if (stem, ending) != ("romp", "es")]
    grammar = blick.learn([pair(*chance.choice(heard), chance.choice(things)) for _ in range(100)])
    text, meaning = pair("romp", "es", "pan")
    assert means(blick.Analyzer(grammar).analyze(text), meaning)


def test_odd_text_survives_in_words_and_cues():
    odd = ['say"hi', "back\\slash", "#script", "50%off", "[red]", "<edge>", "=sum", "a`b"]
    pairs = [(f"{odd[n % 8]} {text}", meaning) for n, (text, meaning) in enumerate(commands(40))]
    grammar = blick.learn([*pairs, ("?", "(c / order)")])
    assert grammar.usage.cues
    assert blick.loads(blick.dumps(grammar)) == grammar
    assert all("cup" in blick.Analyzer(grammar).analyze(f"{each} lift mug").meaning.concepts for each in odd)
