"""Chang and Maia's worked example, step by step."""

import pytest

import blick
from grammar.notation.cxg.writer import write_construction

START = """
concept Human, Object, Yellow
concept Self, Mother, Woman, Man < Human
concept Ball, Block, Frisbee, Stick < Object
role color
frame Throw
  thrower: Human
  throwee: Object

word YOU "you" means Self
word SHE "she" means Woman
word HE "he" means Man
word THROW "throw" | "throws" | "throwing" means Throw
word BALL "ball" means Ball
word BLOCK "block" means Block
word STICK "stick" means Stick

construction THROW-BALL
  constituents
    verb: THROW
    ball: BALL
  form
    verb before ball
  meaning
    verb.throwee <-> ball
  designates verb
"""
FIRST = ("you throw a ball", "Throw(thrower: Self, throwee: Ball(color: Yellow)); Block(); Mother()")
SECOND = ("she's throwing a frisbee", "Throw(thrower: Woman, throwee: Frisbee)")


def phrases(learner):
    return {name for name, each in learner.grammar.constructions.items() if each.constituents}


def changes(events):
    return [(event.operator, event.name, set(event.sources)) for event in events]


@pytest.fixture
def learner():
    return blick.Learner(blick.loads(START))


def test_the_first_utterance_is_analysed_as_in_the_paper(learner):
    analysis = learner.hear(*FIRST).analysis

    def described(relations):
        return set(map(analysis.describe, relations))

    assert analysis.cued == analysis.constructions == {"YOU", "THROW", "BALL", "THROW-BALL"}
    assert analysis.skipped == ["a"]
    assert described(analysis.form_relations) == {"before(throw,ball)"}
    assert {analysis.scene.concepts[thing] for thing in analysis.named} == {"Self", "Throw", "Ball"}
    assert described(analysis.explained) == {"Throw.throwee:Ball"}
    assert described(analysis.remaining_form_relations) == {"before(you,throw)", "before(you,ball)"}
    assert described(analysis.remaining_bindings) == {"Throw.thrower:Self"}


def test_it_leads_to_you_throw(learner):
    step = learner.hear(*FIRST)
    assert changes(step.events) == [("hypothesis", "YOU-THROW", set())]
    assert write_construction(learner.grammar.constructions["YOU-THROW"]).split("\n")[2:] == [
        "  constituents",
        "    thrower: YOU",
        "    head: THROW",
        "  form",
        "    thrower before head",
        "  meaning",
        "    head.thrower <-> thrower",
        "  designates head",
    ]
    analysis = blick.Analyzer(learner.grammar).analyze(*FIRST)
    assert {"YOU-THROW", "THROW-BALL"} <= analysis.constructions and not analysis.remaining_bindings


def test_merging_gives_human_throw_and_then_throw_object(learner):
    learner.hear(*FIRST)
    events = changes(learner.hear(*SECOND).events)
    assert ("hypothesis", "SHE-THROW", set()) in events
    assert ("merge", "Human-THROW", {"YOU-THROW", "SHE-THROW"}) in events
    assert ("merge", "THROW-Object", {"THROW-BALL", "THROW-FRISBEE"}) in events
    assert phrases(learner) == {"Human-THROW", "THROW-Object"}


def test_composition_gives_a_transitive_that_analyses_a_new_sentence(learner):
    learner.hear(*FIRST)
    learner.hear(*SECOND)
    for _ in range(12):
        learner.hear("you throw block", "Throw(thrower: Self, throwee: Block)")
        learner.hear("she throws ball", "Throw(thrower: Woman, throwee: Ball)")
    grammar = learner.finish()
    assert ("composition", "Human-THROW-Object", {"Human-THROW", "THROW-Object"}) in changes(learner.events)
    assert all(event.saving > 0 for event in learner.events if event.operator in ("merge", "composition"))

    analysis = blick.Analyzer(grammar).analyze("he throws stick")
    assert analysis.constructions == {"HE", "THROW", "STICK", "Human-THROW-Object"}
    assert analysis.meaning.same_as(blick.read_graph("(t / Throw :thrower (m / Man) :throwee (s / Stick))"))
    assert blick.Analyzer(grammar).analyze("throw stick").complete  # the parts still work alone


def test_use_is_rewarded_and_being_cued_in_vain_is_penalised(learner):
    learner.hear(*FIRST)
    learner.hear("throw ball", "Throw(); Ball()")
    usage = learner.grammar.usage
    assert (usage.used["THROW"], usage.used["THROW-BALL"], usage.unused["THROW-BALL"]) == (2, 1, 1)


def test_a_small_improvement_waits_in_the_pool_until_it_has_added_up():
    learner = blick.Learner(blick.loads(START), min_improvement=800)
    learner.hear(*FIRST)
    assert phrases(learner) == {"THROW-BALL"}
    assert changes(learner.hear(*FIRST).events) == [("hypothesis", "YOU-THROW", {"the pool"})]


def test_a_merge_that_would_lose_more_than_it_saves_is_refused():
    idioms = """
concept Human, Act
concept Me, You < Human
concept Think, Know < Act
role agent
word I "I" means Me
word YOU "you" means You
word THINK "think" means Think
word KNOW "know" means Know
"""
    for who, verb in (("I", "THINK"), ("YOU", "KNOW")):
        idioms += f"""
construction {who}-{verb} used COUNT
  constituents
    who: {who}
    verb: {verb}
  form
    who before verb
  meaning
    verb.agent <-> who
  designates verb
counts {who}-{verb}.who: {who} COUNT
counts {who}-{verb}.verb: {verb} COUNT
"""
    for count, expected in (("2", {"Human-Act"}), ("200", {"I-THINK", "YOU-KNOW"})):
        learner = blick.Learner(blick.loads(idioms.replace("COUNT", count)))
        before = learner.description_length()
        learner.reorganise()
        assert phrases(learner) == expected
        assert before - learner.description_length() == pytest.approx(sum(e.saving for e in learner.events))


def test_a_construction_that_the_grammar_refers_to_is_left_as_it_is():
    learner = blick.Learner(blick.loads(START + "root THROW-BALL"))
    learner.hear(*FIRST)
    learner.hear(*SECOND)
    assert "THROW-BALL" in blick.loads(blick.dumps(learner.finish())).constructions


@pytest.mark.parametrize("name", ["features", "caused-motion"])
def test_learning_adds_to_a_hand_written_grammar_and_keeps_what_it_could_do(examples, name):
    start = blick.load(examples / f"{name}.cxg")
    known = [example for example in sorted(start.examples) if not example.rejected]
    pairs = [
        (each.text, blick.write_graph(blick.Analyzer(start).analyze(each.text).meaning)) for each in known
    ]
    grammar = blick.loads(blick.dumps(blick.learn([*pairs * 2, ("kittens", "(k / Kitten)")], start)))
    assert start.constructions.keys() < grammar.constructions.keys()
    assert all(blick.Analyzer(grammar).analyze(each.text).complete for each in known)
