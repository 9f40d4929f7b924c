"""What is said for a meaning, with hand-written grammars and with learned ones."""

from functools import cache
from itertools import islice, product
from pathlib import Path

import pytest

import blick
from asp import tuning
from asp.solving.solver import GaveUp
from blick.demo.corpus import speech

EXAMPLES = Path(__file__).parents[3] / "examples"


@cache
def producer(name):
    return blick.Producer(EXAMPLES / f"{name}.cxg")


def say(grammar, meaning, count=50):
    return blick.Producer(blick.loads(grammar)).produce(meaning, count).utterances


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("english", "a big red dog barks"),
        ("english", "the cake will have been eaten"),
        ("english", "the cat wants to be seen"),
        ("english", "they bark"),
        ("english", "dogs that bark sleep"),
        ("english", "Pat sneezed the napkin off the table"),
        ("german", "ich helfe dem Kind"),
        ("german", "ich rufe den Mann an"),
        ("german", "ich sage dass der Mann mich anruft"),
        ("features", "the person picks R2-D2 up"),
        ("features", "the puppy sees the 3 big red box"),
        ("caused-motion", "he moved the block a meter north into the room"),
    ],
)
def test_the_plainest_sentence_comes_first_and_the_others_mean_the_same(name, sentence):
    analyzer = blick.Analyzer(producer(name).grammar)
    meaning = analyzer.analyze(sentence).meaning
    said = producer(name).produce(meaning, 3).utterances
    assert said[0] == sentence
    assert len(set(said)) == len(said)
    for utterance in said[1:]:
        assert any(each.complete and each.meaning.same_as(meaning) for each in analyzer.n_best(utterance, 2))


def test_a_filler_is_displaced():
    meaning = "(e / Eat :tense past :agent (y / Addressee) :theme (t / Thing :queried +))"
    assert "what did you eat" in producer("english").produce(meaning, 3).utterances


SMALL = """
root S
concept Dog, See
role agent, theme
feature number: one | many
abstract construction Noun
  inflection
    singular "*": number <- one
    plural "*s": number <- many
word DOG "dog" < Noun means Dog
word SEES "sees" means See
  agreement
    number <- one
word SEE "see" means See
  agreement
    number <- many
construction S
  constituents
    subject: Noun
    verb: meaning See
    optional adverb: "now" price 7
  form
    subject before verb weight 30
  agreement
    subject.number <-> verb.number
  meaning
    verb.agent <-> subject
  designates verb
"""


def test_the_utterances_and_costs_are_just_those_that_analysis_accepts():
    grammar, meaning = blick.loads(SMALL), blick.read_graph("(s / See :agent (d / Dog))")
    analyzer, accepted = blick.Analyzer(grammar), {}
    for length in (2, 3):
        for words in product(["dog", "dogs", "see", "sees", "now"], repeat=length):
            for analysis in analyzer.n_best(" ".join(words), 3) if len(set(words)) == length else ():
                is_whole = len(analysis.fragments) == 1 and not analysis.skipped
                if is_whole and analysis.meaning.same_as(meaning):
                    accepted.setdefault(" ".join(words), analysis.cost)
    wordings = blick.Producer(grammar).produce(meaning, 100).wordings
    assert {each.utterance: each.cost for each in wordings} == accepted
    assert [each.cost for each in wordings] == [0] * 2 + [7] * 6 + [30] * 2 + [37] * 6


CONTROL = """
concept Emma, Want, Run
role agent, goal
word EMMA "Emma" | "she" means Emma
word WANTS "wants" means Want
word RUN "run" means Run
construction CLAUSE
  constituents
    subject: EMMA
    verb: RUN
  form
    subject before verb
  meaning
    self <-> verb
    verb.agent <-> subject
construction COMPLEMENT
  constituents
    subject: EMMA
    verb: WANTS
    rest: CLAUSE
  form
    subject before verb before rest
  meaning
    self <-> verb
    verb.agent <-> subject
    verb.goal <-> rest
construction CONTROL price 9
  constituents
    subject: EMMA
    verb: WANTS
    rest: RUN
  form
    subject before verb before rest
  meaning
    self <-> verb
    verb.agent <-> subject
    verb.goal <-> rest
    rest.agent <-> subject
"""


def test_one_thing_in_two_roles_is_not_said_as_two_things():
    shared = "(w / Want :agent (e / Emma) :goal (r / Run :agent e))"
    assert say(CONTROL, shared) == ["Emma wants run", "she wants run"]
    apart = "(w / Want :agent (e / Emma) :goal (r / Run :agent (f / Emma)))"
    assert say(CONTROL, apart, 1) == ["Emma wants Emma run"]


def test_a_word_may_mean_several_nodes_and_says_no_more_than_is_meant():
    grammar = """
concept Dog, Young
role age
word DOG "dog" means Dog
word PUPPY "puppy" means Dog
  meaning
    self.age <- Young
"""
    assert say(grammar, "(d / Dog :age (y / Young))") == ["puppy"]
    assert say(grammar, "(d / Dog)") == ["dog"]


def test_the_pieces_of_a_word_stand_only_where_there_is_room():
    grammar = """
concept Lift, Box
role theme
word PICK-UP "pick" ... "up" means Lift
word BOX "boxes" means Box
construction VP
  constituents
    verb: PICK-UP
    object: BOX
  form
    verb LINK object
  meaning
    verb.theme <-> object
  designates verb
"""
    meaning = "(l / Lift :theme (b / Box))"
    assert say(grammar.replace("LINK", "before"), meaning) == ["pick boxes up", "pick up boxes"]
    assert say(grammar.replace("LINK", "meets"), meaning) == ["pick boxes up"]


@pytest.mark.parametrize(
    ("example", "written"),
    [("Dog sees.", "Dog sees."), ("Dog sees !", "Dog sees !"), ("dog sees", "dog sees")],
)
def test_capitals_and_punctuation_follow_the_examples(example, written):
    assert say(f'{SMALL}example "{example}"', "(s / See :agent (d / Dog))", 1) == [written]


def test_text_stays_text():
    grammar = 'concept `a" b`\nword W "%#script [red] \\\\" means `a" b`'
    assert say(grammar, r'(x / "a\" b")') == ["%#script [red] \\"]


@pytest.fixture(scope="module")
def learned():
    rows = []
    verbs = [("eat", "ate", "eaten"), ("see", "saw", "seen"), ("take", "took", "taken")]
    nouns = ["cat", "dog", "boy", "girl", "fox"]
    for agent, theme, (verb, past, participle) in product(nouns, nouns, verbs):
        if agent != theme:
            meaning = f"(v / {verb} :agent (a / {agent}) :theme (t / {theme}))"
            rows.append((f"The {agent} {past} the {theme} .", meaning))
            rows.append((f"The {theme} was {participle} .", f"(v / {verb} :theme (t / {theme}))"))
    return blick.learn(rows * 2)


def test_counts_choose_the_form_that_suits_the_construction(learned):
    said = blick.Producer(learned).produce
    assert "cat ate" in said("(e / eat :agent (c / cat) :theme (f / fox))").utterance.lower()
    assert said("(e / eat :theme (f / fox))").utterance.lower().endswith("fox was eaten .")


def test_leaving_out_dear_uses_keeps_the_best_utterance(monkeypatch):
    pairs = list(islice(speech(1), 120))
    said = blick.Producer(blick.learn(pairs)).produce

    def costs(margin):
        monkeypatch.setattr(tuning, "STACK_MARGIN", margin)
        monkeypatch.setattr(tuning, "STACKS", margin)
        return [said(pair.meaning).wordings[0].cost for pair in pairs[-8:]]

    assert [said(pair.meaning).wordings[0].cost for pair in pairs[-8:]] == costs(100_000)


def test_a_deep_meaning_is_proved_best():
    meaning = "(p / Puppy)"
    for depth in range(20):
        meaning = f"(t{depth} / Think :agent (a{depth} / Person) :theme {meaning})"
    (best,) = producer("features").produce(meaning).wordings
    assert best.utterance == "the person thinks " * 20 + "the puppy"
    assert best.optimal


@pytest.mark.parametrize(
    ("meaning", "part", "reason"),
    [
        ("(s / Sleep :agent (d / Dogg))", "(d / Dogg)", "no such concept. Did you mean Dog?"),
        ("(s / Sleep :agent (d / Animal))", "(d / Animal)", "no word"),
        ("(s / Sleep :agnet (d / Dog))", "(s / Sleep :agnet (d / Dog))", "Did you mean agent?"),
        ("(s / Sleep :agent (d / Dog) :tense soon)", "(s / Sleep :tense soon)", "this value"),
        ("(s / Sleep :agent (d / Dog) :theme (c / Cat))", "(s / Sleep :theme (c / Cat))", "with the rest"),
        ("(s / Sleep :agent (d / Dog)) (c / Cat)", "(c / Cat)", "joined to the rest"),
        ("(s / Sleep :agent (t / Table))", "(s / Sleep :agent (t / Table))", "breaks ANIMATE-AGENT"),
        ("(s / Sleep)", "(s / Sleep)", "may need a role"),
    ],
)
def test_the_part_that_cannot_be_said_is_named(meaning, part, reason):
    production = producer("english").produce(meaning)
    assert production.utterance is None
    (unexpressed,) = production.unexpressed
    assert unexpressed.part == part
    assert reason in unexpressed.reason


def test_a_search_for_the_part_to_blame_may_give_up(monkeypatch):
    def give_up(*_, **__):
        raise GaveUp("too hard.")

    monkeypatch.setattr("asp.production.speaker.solve", give_up)
    meaning = blick.read_graph("(s / Sleep :agent (d / Dog) :theme (c / Cat))")
    (unexpressed,) = producer("english")._speaker.unexpressed(meaning)
    assert unexpressed.part == blick.write_graph(meaning)
    assert "gave up" in unexpressed.reason
