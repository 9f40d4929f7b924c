"""Conditions, coordination, idioms and empty phrases: in analysis, production, why-not and pictures."""

import re
from pathlib import Path

import pytest

import blick
from blick.output.display import as_row

GRAMMAR = Path(__file__).with_name("phenomena.cxg").read_text("utf-8")

SAID = {
    "dog and cat sleep": "(s / Sleep :agent (a / And :op (d / Dog) :op (c / Cat)))",
    "dog barks and sleeps": "(a / And :op (b / Bark :agent (d / Dog)) :op (s / Sleep :agent d))",
    "what dog kicks and licks": "(a / And :op (k / Kick :agent (d / Dog) :theme (t / Thing :queried +))"
    " :op (l / Lick :agent d :theme t))",
    "dog kicked the bucket": "(k / Die :agent (d / Dog) :tense past)",
    "sleep": "(s / Sleep :agent (i / Speaker))",
    "never dog barks let alone cat sleeps": "(l / LetAlone :first (b / Bark :agent (d / Dog) :polarity -)"
    " :second (s / Sleep :agent (c / Cat)))",
    "dog barked while cat sleeps": "(b / Bark :agent (d / Dog) :tense past"
    " :content (s / Sleep :agent (c / Cat)))",
}


@pytest.fixture(scope="module")
def grammar():
    return blick.loads(GRAMMAR)


@pytest.fixture(scope="module")
def analyzer(grammar):
    return blick.Analyzer(grammar)


@pytest.mark.parametrize("text", SAID)
def test_it_is_understood_said_and_drawn(grammar, analyzer, text):
    analysis, meaning = analyzer.analyze(text), blick.read_scene(SAID[text])
    assert analysis.complete and analysis.meaning.same_as(meaning)
    assert text in blick.Producer(grammar).produce(meaning, 4).utterances
    assert all(f">{concept}<" in blick.draw(analysis) for concept in meaning.concepts)


@pytest.mark.parametrize("text", SAID)
def test_it_is_understood_in_a_scene_of_what_it_says(analyzer, text):
    scene = blick.read_scene(SAID[text])
    analysis = analyzer.analyze(text, scene)
    assert analysis.complete and analysis.meaning.same_as(scene) and analysis.named


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("dog and cat sleeps", "AGREEMENT: subject.number is plural, predicate.number is singular"),
        ("dog and table sleep", "ANIMATE: in one conjunct, agent is Table, but must be Animate"),
        ("table barks and sleeps", "ANIMATE: agent is Table, but must be Animate"),
        ("dog barks and sleep", "number is"),
        ("what dog kicks cat and licks", "a gap must be in all conjuncts or in none"),
        ("what dog kicks and licks cat", "a gap must be in all conjuncts or in none"),
        ("dog kick the bucket", "AGREEMENT"),
        ("sleeps", "AGREEMENT"),
        ("dog barks let alone cat sleeps", "NEGATED: first.polarity must already be -, but nothing fills it"),
        ("never dog barks let alone cat barked", "TENSELESS: second.tense must not be filled, but is past"),
        ("dog barked while cat barked", "first.tense must differ from second.tense, but both are past"),
    ],
)
def test_why_not(analyzer, text, reason):
    assert not analyzer.analyze(text).complete
    assert reason in analyzer.why_not(text)[0]


@pytest.mark.parametrize(
    "meaning",
    [
        "(s / Sleep :agent (a / And :op (d / Dog) :op (t / Table)))",
        "(l / LetAlone :first (b / Bark :agent (d / Dog)) :second (s / Sleep :agent (c / Cat)))",
        "(b / Bark :agent (d / Dog) :tense past :content (s / Bark :tense past :agent (c / Cat)))",
    ],
)
def test_what_analysis_refuses_is_not_produced(grammar, meaning):
    production = blick.Producer(grammar).produce(meaning)
    assert production.utterance is None and production.unexpressed


def test_a_role_that_is_given_to_a_coordination_is_each_conjuncts():
    text = GRAMMAR.replace("predicate@subject <-> subject", "predicate.agent <-> subject")
    text += """frame Rust
  [INANIMATE] agent: Table
word RUST "rust" < Intransitive means Rust
word IT "it" < Single means Thing
"""
    grammar = blick.loads(re.sub("self@subject <-> .*", "", text))
    analyzer = blick.Analyzer(grammar)
    for said in ("dog barks and sleeps", "what dog kicks and licks"):
        meaning = analyzer.analyze(said).meaning
        assert meaning.same_as(blick.read_scene(SAID[said]))
        assert said in blick.Producer(grammar).produce(meaning, 4).utterances
    assert analyzer.analyze("dog kicks cat and licks table").complete
    assert analyzer.why_not("table barks and sleeps")[0].startswith("ANIMATE: agent is Table")
    assert analyzer.analyze("it barks and rusts").complete
    assert not analyzer.analyze("it sleeps and rusts").complete


def test_conjuncts_are_alike_and_may_be_many(analyzer):
    assert analyzer.analyze("dog cat and dog sleep").complete
    assert analyzer.analyze("what dog kicks licks and kicks").complete
    assert not analyzer.analyze("dog and barks sleep").complete


def test_one_construction_joins_any_like_phrases():
    text = GRAMMAR.replace("abstract construction Coordination", "construction Coordination")
    analyzer = blick.Analyzer(blick.loads(text))
    for each in ("dog barks and cat sleeps", "dog kicks and licks cat", "what dog kicks and cat licks"):
        assert analyzer.analyze(each).complete, each


def test_a_word_loses_its_meaning_only_in_its_idiom(analyzer):
    assert analyzer.analyze("dog kicked bucket").meaning.concepts.count("Kick") == 1
    assert all("Kick" in each.meaning.concepts for each in analyzer.n_best("kicked", 9) if not each.skipped)


def test_an_unspoken_subject_and_settled_features_are_shown(analyzer):
    analysis = analyzer.analyze("sleep")
    assert "WE" in analysis.constructions and "subject: unspoken WE" in blick.draw(analysis)
    analysis = analyzer.analyze("dog and cat barked")
    settled = {"construction": "BARK", "text": "barked", "features": {"number": "plural"}}
    assert settled in as_row(analysis)["features"] and "number: plural" in blick.draw(analysis)


def test_a_value_may_arrive_from_far_above():
    deep = """
word AT-ALL "at all"
construction MINIMISED < VP
  constituents
    head: Intransitive
    particle: AT-ALL
  form
    head meets particle
  meaning
    head.polarity is -
  designates head
construction DENY < Sentence means Think
  constituents
    deny: "deny"
    clause: CLAUSE
  form
    deny meets clause
  meaning
    self.content <-> clause
construction REALLY < Sentence
  constituents
    really: "really"
    rest: DENY
  form
    really meets rest
  meaning
    self <-> rest
    rest.content.polarity <- -
"""
    analyzer = blick.Analyzer(blick.loads(GRAMMAR + deep))
    texts = ("really deny dog barks at all", "deny dog barks at all", "never deny dog barks at all")
    assert [analyzer.analyze(text).complete for text in texts] == [True, False, False]


def test_a_phrase_whose_parts_are_all_optional_may_be_empty():
    grammar = blick.loads("""
root NP
concept Hen
role definite, amount
word HEN "hens" means Hen
construction SOME
  constituents
    optional word: "some"
  meaning
    self.definite <- -
construction DET price 2
  constituents
    inner: SOME
  meaning
    self <-> inner
construction NP
  constituents
    determiner: DET
    noun: HEN
  form
    determiner meets noun
  meaning
    self <-> noun
    self <-> determiner
""")
    meaning = blick.read_scene("(h / Hen :definite -)")
    for text in ("hens", "some hens"):
        analysis = blick.Analyzer(grammar).analyze(text)
        assert analysis.complete and analysis.cost == 2 and analysis.meaning.same_as(meaning)
    assert blick.Producer(grammar).produce(meaning, 3).utterances == ["hens", "some hens"]


def test_it_reads_back_equal_without_warnings(grammar):
    assert blick.loads(blick.dumps(grammar)) == grammar
    assert blick.check_grammar(grammar).warnings == []


def test_the_new_keywords_are_still_names():
    text = """concept filled, not
role is, differs, conjunct
word is "is" means filled
construction from
  constituents
    conjunct: is
    idiomatic: is
    is: is
  form
    conjunct before idiomatic # so: like this
  meaning
    is.is is `filled` | `not`
    is.differs differs from conjunct.conjunct
"""
    assert blick.loads(blick.dumps(blick.loads(text))) == blick.loads(text)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("meaning\n self <--> x", "<--> is not an arrow. Write `<->`"),
        (
            "meaning\n x.polarity: -",
            "Write `x.polarity <- -` to give the value, or `x.polarity is -` to test",
        ),
        ("meaning\n x.polarity == -", "write `is`"),
        ("meaning\n x.number <- plural", "number is a feature.*`agreement` block, or write x@number"),
        ("meaning\n number <- plural", "number is a feature.*self@number"),
        ("meaning\n x.op is filled", "op takes many fillers"),
        ("conjunct y: NP", "say what this coordination means"),
        ("conjunct movable y: NP", "no movable"),
        ('idiomatic y: "a"', "names its word"),
    ],
)
def test_mistakes_are_explained(line, cause):
    with pytest.raises(blick.BlickError, match=cause):
        blick.loads(f"{GRAMMAR}\nconstruction C\n constituents\n x: NP\n {line}")
