"""What is said with a learned grammar: clauses in turn, coined words, and nothing that would be misheard."""

from itertools import product
from pathlib import Path

import pytest

import blick
from asp.production.clauses import clauses

COUNTS = (Path(__file__).parents[1] / "small_learned.cxg").read_text()
GRAMMAR = f"""{COUNTS}counts sequences: "<edge>" 90, "you" 60, "the" 90, "<noun>" 100, "<verb>" 100, "and" 10,
  "<edge> you" 55, "<edge> the" 35, "the <noun>" 90, "<verb> the" 50, "<noun> <edge>" 50, "<noun> <verb>" 40,
  "you <verb>" 60, "<verb> <edge>" 40, "<verb> and" 5, "and you" 9,
  "you <verb> the" 30, "<verb> the <noun>" 50
"""
TWO_EVENTS = "(s / sleep :agent (y / addressee :agent-of (e / see :theme (d / dog))))"


def produce(meaning, count=1, grammar=GRAMMAR):
    return blick.Producer(blick.loads(grammar)).produce(meaning, count)


def is_understood(utterance, meaning, grammar=GRAMMAR):
    return blick.Analyzer(blick.loads(grammar)).analyze(utterance).meaning.same_as(blick.read_graph(meaning))


@pytest.mark.parametrize(
    ("meaning", "sentence"),
    [
        ("(t / throw :agent (y / addressee) :theme (b / ball))", "you throw the ball"),
        ("(s / sleep :agent (d / dog)) (t / throw :agent (y / addressee))", "the dog sleep and you throw"),
        (TWO_EVENTS, "you sleep and you see the dog"),
        ("(t / throw :agent (y / addressee) :theme (z / zorp))", "you throw the zorp"),
    ],
    ids=["function words", "separate events", "a unique thing in two events", "a coined word"],
)
def test_what_is_said_is_understood(meaning, sentence):
    assert produce(meaning).utterance == sentence
    assert is_understood(sentence, meaning)


def test_other_wordings_of_clauses_differ_and_cost_no_less():
    wordings = produce(TWO_EVENTS, 4).wordings
    assert len({each.utterance for each in wordings}) == 4
    assert [each.cost for each in wordings] == sorted(each.cost for each in wordings)
    assert all(is_understood(each.utterance, TWO_EVENTS) for each in wordings)


def test_a_grammar_that_never_heard_clauses_in_turn_says_none():
    production = produce(TWO_EVENTS, grammar=GRAMMAR.replace("utterances 90", "utterances 100"))
    assert production.utterance is None
    assert production.unexpressed


def test_a_thing_that_is_not_unique_is_not_named_twice():
    production = produce(TWO_EVENTS, grammar=GRAMMAR.replace("unique addressee", ""))
    assert production.utterance is None
    assert production.unexpressed


def test_only_a_learned_open_class_coins_words():
    written = GRAMMAR.replace("<unknown> class noun since 90", "<unknown> class noun")
    meaning = "(t / throw :agent (y / addressee) :theme (w / want))"
    assert produce(meaning).utterance == "you throw the want"
    assert produce(meaning, grammar=written).utterance is None


def test_a_wording_that_would_be_misheard_is_put_off():
    """By the counts the theme comes last, but a cue keeps the hearer from taking it there."""
    meaning = "(t / throw :agent (d / dog) :theme (b / ball))"
    usual, fronted = "the dog throw the ball", "the ball the dog throw"
    wary = GRAMMAR.replace('"head=sleep" -60', '"head=throw after" -200')
    assert not is_understood(usual, meaning, wary) and is_understood(fronted, meaning, wary)
    assert produce(meaning).utterance == usual
    assert produce(meaning, grammar=wary).utterance == fronted


@pytest.mark.parametrize(
    ("unique", "shared", "parts"),
    [
        ({"addressee"}, set(), [{"sleep", "addressee"}, {"see", "addressee", "dog"}]),
        (set(), {"agent"}, [{"sleep", "addressee"}, {"see", "dog"}]),
        (set(), set(), [{"sleep", "addressee", "see", "dog"}]),
    ],
)
def test_a_meaning_is_split_where_a_thing_can_be_named_again_or_shared(unique, shared, parts):
    assert [set(each.concepts) for each in clauses(blick.read_graph(TWO_EVENTS), unique, shared)] == parts


def test_a_cycle_is_not_split():
    meaning = blick.read_graph("(s / see :theme (t / throw :theme s))")
    assert clauses(meaning, (), ()) == [meaning]


def agreeing():
    """Each construction takes every subject and both forms of each verb, so only sequences show agreement."""
    verbs, things = ("kick", "lift", "roll", "drop", "push"), ("ball", "cup", "box")
    return [
        (f"{who} {verb}{ending} the {thing} .", f"(v / {verb} :agent (a / {who}) :theme (t / {thing}))")
        for verb, thing in product(verbs, things)
        for who, ending in (("he", "s"), ("they", ""), ("we", ""))
    ]


@pytest.fixture(scope="module")
def agreeing_grammar():
    return blick.dumps(blick.learn(agreeing()))


@pytest.mark.parametrize(("who", "verb"), [("he", "kicks"), ("they", "kick")])
def test_a_verb_agrees_with_its_subject(agreeing_grammar, who, verb):
    meaning = f"(k / kick :agent (a / {who}) :theme (b / ball))"
    assert produce(meaning, grammar=agreeing_grammar).utterance == f"{who} {verb} the ball ."


def test_a_form_that_was_never_heard_is_said_where_it_agrees():
    verbs = ("hug", "pat", "tug", "bang", "pull")
    pairs = [(f"we {verb} the cup .", f"(v / {verb} :agent (a / we) :theme (t / cup))") for verb in verbs]
    grammar = blick.dumps(blick.learn(agreeing() + pairs))
    for who, verb in (("he", "pulls"), ("they", "pull")):
        meaning = f"(v / pull :agent (a / {who}) :theme (b / ball))"
        assert produce(meaning, grammar=grammar).utterance == f"{who} {verb} the ball ."


def test_a_rare_word_is_counted_by_its_class_and_ending(agreeing_grammar):
    assert '"he <predicate-s> the" 15' in agreeing_grammar
    assert '"they kick the" 3' in agreeing_grammar


def test_sequences_are_added_to_those_of_a_saved_grammar(agreeing_grammar):
    unheard = "\n".join(line for line in agreeing_grammar.splitlines() if not line.startswith("heard "))
    for saved in (agreeing_grammar, unheard):
        assert '"<edge> he" 16' in blick.dumps(blick.learn(agreeing()[:1], blick.loads(saved)))


@pytest.mark.parametrize(
    ("heard", "sentence"),
    [("the", "the dog sleep and you throw"), ("you", "you throw and the dog sleep")],
)
def test_clauses_come_in_the_more_familiar_order(heard, sentence):
    grammar = f'{COUNTS}counts sequences: "<edge>" 90, "the" 90, "you" 90, "and" 10, "<edge> {heard}" 80'
    meaning = "(s / sleep :agent (d / dog)) (t / throw :agent (y / addressee))"
    assert produce(meaning, grammar=grammar).utterance == sentence


def test_the_speaker_listens_with_the_tagger_that_it_is_given(monkeypatch):
    categories, heard = blick.Categories.load(Path(__file__).parents[2] / "stored" / "model-1.npz"), []
    label = blick.Categories.label
    monkeypatch.setattr(blick.Categories, "label", lambda own, said: heard.extend(said) or label(own, said))
    production = blick.Producer(blick.loads(GRAMMAR), categories).produce("(s / sleep :agent (d / dog))")
    assert [each.text for each in heard] == [production.utterance] == ["the dog sleep"]


def test_a_word_that_no_construction_has_is_put_back_where_it_was_usual():
    grammar = GRAMMAR + 'counts between: "you throw [up] the" 4, "sleep [up] the" 4\n'
    meaning = "(t / throw :agent (y / addressee) :theme (b / ball))"
    assert produce(meaning, grammar=grammar).utterance == "you throw up the ball"
    assert produce(meaning.replace("throw", "see"), grammar=grammar).utterance == "you see the ball"


def test_a_skipped_word_is_counted_with_its_neighbours():
    pairs = [("he leans on the cup .", "(v / lean :agent (a / he) :theme (t / cup))")] * 2
    pairs += [(f"on {word} .", f"(t / {word})") for word in ("cup", "box", "ball")]
    grammar = blick.learn(agreeing() * 3 + pairs)
    assert '"he leans [on] the" 2' in blick.dumps(grammar)


def test_an_embedded_clause_has_the_order_of_embedded_clauses():
    """The subject follows a main verb, and comes before an embedded one."""
    clauses = list(product(("kick", "lift", "roll", "drop"), ("he", "we", "they")))
    pairs = [(f"{verb} {who} .", f"(v / {verb} :agent (a / {who}))") for verb, who in clauses] * 3
    pairs += [
        (f"know {who} {verb} .", f"(k / know :theme (v / {verb} :agent (a / {who})))")
        for verb, who in clauses
    ]
    grammar = blick.dumps(blick.learn(pairs, without=["cues", "entrenchment", "composition"]))
    assert ' embedded" 12' in grammar
    meaning = "(k / know :theme (v / kick :agent (a / we)))"

    def lead(grammar):
        costs = {each.utterance: each.cost for each in produce(meaning, 20, grammar).wordings}
        return costs["know kick we ."] - costs["know we kick ."]

    assert lead(grammar) > lead(grammar.replace(' embedded"', ' unknown"')) + 20
    assert produce(meaning, grammar=grammar).utterance == "know we kick ."
    assert produce("(v / kick :agent (a / we))", grammar=grammar).utterance == "kick we ."
