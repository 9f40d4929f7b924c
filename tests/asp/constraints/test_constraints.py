"""Unification, agreement, gaps, and constraints that are weighted or switched off."""

import pytest

import blick

GERMAN = """
concept Man, Woman, Child, Help
role agent, theme
feature case: nominative | accusative | dative | genitive
feature gender: masculine | feminine | neuter
feature number: singular | plural
abstract construction Noun
word DER "der"
  agreement
    either case <- nominative, gender <- masculine, number <- singular
    or case <- dative | genitive, gender <- feminine, number <- singular
    or case <- genitive, number <- plural
word MANN "Mann" < Noun means Man
  agreement
    gender <- masculine
    number <- singular
word FRAU "Frau" < Noun means Woman
  agreement
    gender <- feminine
    number <- singular
word HILFT "hilft" means Help
construction NP
  constituents
    article: DER
    noun: Noun
  form
    article meets noun
  agreement
    article.case <-> noun.case
    article.gender <-> noun.gender
    article.number <-> noun.number
  designates noun
construction CLAUSE
  constituents
    subject: NP
    verb: HILFT
    object: NP
  agreement
    subject.case <- nominative
    object.case <- dative
  meaning
    verb.agent <-> subject
    verb.theme <-> object
  designates verb
"""
THREE_WAY = """
feature f: x | y | z
word A "a"
  agreement
    f <- x | y
word B "b"
  agreement
    f <- y | z
word C "c"
  agreement
    f <- x | z
construction ALL
  constituents
    one: any
    two: any
    three: any
  agreement
    one.f <-> two.f
    two.f <-> three.f
"""


def means(analysis, penman):
    return analysis.meaning.same_as(blick.read_graph(penman))


@pytest.fixture(scope="module")
def english(examples):
    return blick.Analyzer(examples / "features.cxg")


@pytest.fixture(scope="module")
def caused_motion(examples):
    return blick.Analyzer(examples / "caused-motion.cxg")


@pytest.mark.parametrize("text", ["der Mann hilft der Frau", "der Frau hilft der Mann"])
def test_one_entry_for_der_settles_the_roles(text):
    analysis = blick.Analyzer(blick.loads(GERMAN)).analyze(text, strict=True)
    assert means(analysis, "(h / Help :agent (m / Man) :theme (w / Woman))")


def test_alternatives_vary_together():
    assert not blick.Analyzer(blick.loads(GERMAN)).analyze("der Mann hilft der Mann").complete


def test_alternatives_unify_by_intersection_and_not_by_pairs():
    analyzer = blick.Analyzer(blick.loads(THREE_WAY))
    assert analyzer.analyze("a b b").complete
    assert not analyzer.analyze("a b c").complete


def test_two_types_unify_to_their_common_subtype():
    grammar = """
concept Pet, Fish
concept Goldfish < Pet, Fish
word PET "pet" means Pet
word FISH "fish" means Fish
construction COMPOUND
  constituents
    one: PET
    other: FISH
  meaning
    one <-> other
"""
    assert means(blick.Analyzer(blick.loads(grammar)).analyze("pet fish"), "(g / Goldfish)")
    assert (
        not blick.Analyzer(blick.loads(grammar.replace("< Pet, Fish", "< Pet"))).analyze("pet fish").complete
    )


def test_a_meaning_may_have_a_cycle_and_a_frame_that_no_word_has():
    grammar = """
concept Cake, Eat, Cause
role theme, which, effect
word CAKE "cake" means Cake
word EATEN "eaten" means Eat
construction RELATIVE
  constituents
    noun: CAKE
    verb: EATEN
  meaning
    evokes Cause as cause
    cause.effect <-> verb
    noun.which <-> verb
    verb.theme <-> noun
  designates noun
"""
    analysis = blick.Analyzer(blick.loads(grammar)).analyze("cake eaten")
    assert means(analysis, "(k / Cause :effect (e / Eat :theme (c / Cake :which e)))")


def test_caused_motion_binds_through_every_level(caused_motion):
    analysis = caused_motion.analyze("he moved the block north into the room", strict=True)
    assert means(
        analysis,
        """
        (event / Event
          :profiled (he / Referent :category (s / Sentient))
          :process (cause / Causation :causer he :protagonist he
            :affected (block / Referent :category (b / Block) :second-of (a / Arguments :first he))
            :effect (motion / Motion :mover block :protagonist block :heading (n / North)
              :path (path / Trajectory :trajector block
                :landmark (room / Referent :category (c / Chamber) :whole-of (e / Enclosure))))))
        """,
    )


def test_the_solver_itself_sees_a_deep_clash(caused_motion):
    analysis = caused_motion.analyze("he moved the room into the block")
    assert not analysis.complete
    assert '"landmark","category"' in "\n".join(analysis.program.facts)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("the block moved the room", "WILLS"),
        ("he moved the room into the block", "ENCLOSES"),
        ("he fell the block", "TRANSITIVE"),
        ("he moved he", "OBJECT-CASE"),
    ],
)
def test_the_switch_names_the_hard_constraint_that_fails(caused_motion, examples, text, name):
    analysis = caused_motion.explain(text)
    (violation,) = analysis.violations
    assert (violation.name, violation.weight, len(analysis.fragments)) == (name, None, 1)
    assert f"[{name}]" in (examples / "caused-motion.cxg").read_text().split("\n")[violation.place.line - 1]


def test_the_switch_breaks_nothing_that_need_not_be(english):
    assert english.explain("the puppy sees the box").complete
    assert [each.name for each in english.explain("the puppy see the box").violations] == ["AGREEMENT"]


def test_a_weighted_constraint_is_broken_at_its_weight(english):
    analysis = english.analyze("the box sees the puppy")
    assert means(analysis, "(s / See :agent (b / Box) :theme (p / Puppy))")
    assert (analysis.costs, analysis.complete) == ({"constraints": 40}, False)
    assert [(each.text, each.weight) for each in analysis.violations] == [("agent: Animate", 40)]


def test_a_child_replaces_a_constraint_of_the_same_name():
    grammar = """
word A "a"
word B "b"
abstract construction PAIR
  constituents
    a: A
    b: B
  form
    [ORDER] a before b
construction INVERTED < PAIR
  form
    [ORDER] b before a
"""
    analyzer = blick.Analyzer(blick.loads(grammar))
    assert (analyzer.analyze("b a").complete, analyzer.analyze("a b").complete) == (True, False)


def test_a_gap_without_a_filler_is_priced(english):
    analysis = english.analyze("the people see")
    assert means(analysis, "(s / See :agent (p / Person))")
    assert (analysis.costs, analysis.complete) == ({"gaps": 80}, False)


def test_a_filler_must_have_the_type_of_its_gap(examples):
    text = (examples / "features.cxg").read_text()
    assert blick.Analyzer(blick.loads(text)).analyze("what do the people see").complete
    assert (
        not blick.Analyzer(blick.loads(text.replace("Clause | WHAT", "Clause")))
        .analyze("what do the people see")
        .complete
    )


def test_each_filler_of_a_repeated_constituent_must_agree():
    grammar = """
feature gender: masculine | feminine
abstract construction Adjective
word ROJO "rojo" < Adjective
  agreement
    gender <- masculine
word ROJA "roja" < Adjective
  agreement
    gender <- feminine
word CASA "casa"
  agreement
    gender <- feminine
construction PHRASE
  constituents
    noun: CASA
    repeated adjective: Adjective
  form
    noun meets adjective
  agreement
    adjective.gender <-> noun.gender
"""
    analyzer = blick.Analyzer(blick.loads(grammar))
    assert analyzer.analyze("casa roja roja").complete
    assert not analyzer.analyze("casa roja rojo").complete


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("the people see the box", []),
        ("the people see", ['"the people see" (TRANSITIVE) lacks its object (features.cxg:75)']),
        (
            "the people see the box please do",
            ['"please" is not in the grammar', '"do" fits no construction here'],
        ),
        ("the box the puppy", ['no construction joins "the box" (DEFINITE) and "the puppy" (DEFINITE)']),
        ("the box", ['"the box" (DEFINITE) is not what `root` asks for']),
        ("?", ["there are no words"]),
    ],
)
def test_every_partial_analysis_has_a_reason(english, examples, text, reasons):
    found = english.analyze(text).reasons
    assert [each.replace(str(examples / "features.cxg"), "features.cxg") for each in found] == reasons
