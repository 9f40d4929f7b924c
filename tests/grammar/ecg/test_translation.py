import pytest

import blick

WORD = 'construction {} subcase of {} form constraints self.f.orth <-- "{}" '


def meaning(preferences, text):
    analysis = blick.Analyzer(preferences).analyze(text)
    assert analysis.complete
    return set(analysis.meaning.bindings())


def accepted(preferences, *texts):
    analyzer = blick.Analyzer(preferences)
    return [text for text in texts if analyzer.analyze(text).complete]


def test_a_sentence_gets_what_its_schemas_tokens_and_inflections_say(toy):
    assert meaning(toy(), "dogs run") == {
        ("Motion", "doer", "Referent"),
        ("Motion", "action", "run"),
        ("Motion", "speed", '".8"'),
        ("Referent", "category", "dog"),
        ("Referent", "amount", "several"),
    }


def test_names_and_hierarchy_are_kept(toy):
    grammar = blick.load(toy())
    assert grammar.concepts["Pursuit"].parents == ("Process",)
    assert grammar.concepts["dog"].parents == ("animal",)
    assert grammar.constructions["Transitive"].parents == ("Clause",)
    assert grammar.constructions["dog_NounType"].parents == ("NounType",)
    assert grammar.constructions["Clause"].abstract
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_an_inflection_is_declared_once_for_its_type(toy):
    text = blick.dumps(blick.load(toy()))
    assert text.count("self.amount <- several") == 1
    assert '    Plural "dogs"\n' in text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("dogs runs", "subj.features <-> v.features"),
        ("stones run", "doer.category <- animal"),
        ("dogs chase stones", "doer.category <- animal"),
        ("run dogs", "subj before adverb meets v"),
    ],
)
def test_a_rejection_has_a_reason(toy, text, reason):
    analyzer = blick.Analyzer(toy())
    assert not analyzer.analyze(text).complete
    assert reason in [violation.text for violation in analyzer.explain(text).violations]


def test_order_holds_across_an_absent_constituent_and_across_generations(toy):
    good = ["dogs chase dogs", "dog often chases dogs"]
    assert accepted(toy(), *good, "dog dogs chases", "chases dog dogs", "often dog runs") == good


def test_a_child_s_assignment_replaces_its_parent_s(toy):
    child = WORD.format("Rex", "Rock", "rex") + "meaning constraints self.m.category <-- @dog "
    parent = WORD.format("Rock", "NounType", "rock") + "meaning constraints self.m.category <-- @stone "
    assert accepted(toy(parent + child), "rex runs", "rock runs") == ["rex runs"]


def test_a_construction_s_assignment_replaces_its_schema_s(toy):
    rolls = WORD.format("Roll", "Verb, RootType", "roll") + "meaning constraints m.doer.category <-- @stone"
    assert ("Referent", "category", "stone") in meaning(toy(rolls), "roll")


def test_ignore_cancels_an_inherited_constraint(toy):
    loose = """construction Loose subcase of Intransitive
        constructional constraints ignore v.features <--> subj.features"""
    analysis = blick.Analyzer(toy(loose)).analyze("dogs runs")
    assert analysis.complete
    assert "Loose" in analysis.constructions


def test_a_token_outranks_the_table(toy):
    preferences = toy(
        tokens="pack :: NounType :: self.m.category <-- @dog :: self.m.amount <-- @several",
        ecgmorph="pack pack Singular",
    )
    assert ("Referent", "amount", "several") in meaning(preferences, "pack runs")


def test_a_form_may_have_two_spellings_and_a_lemma_alone_is_no_word(toy):
    preferences = toy(tokens="wolf :: NounType", ecgmorph="doggies dog Plural")
    texts = ["doggies run", "dogs run"]
    assert accepted(preferences, *texts, "doggies runs", "wolf runs", "cat runs") == texts


def test_a_type_and_a_schema_may_share_a_name(toy):
    grammar = blick.load(toy(ont="(type Motion sub action)"))
    assert grammar.concepts["@Motion"].parents == ("action",)
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_an_extraposed_constituent_fills_a_gap(toy, caplog):
    fronted = """
        construction Comma form constraints self.f.orth <-- ","
        construction Fronted subcase of RootType
          constructional constituents extraposed topic: NounType comma: Comma rest: Clause
          form constraints topic.f meets comma.f  comma.f meets rest.f
          meaning constraints self.m <--> rest.m"""
    preferences = toy(fronted)
    assert ("Pursuit", "quarry", "Referent") in meaning(preferences, "dogs, dog chases")
    assert accepted(preferences, "dog chases", "stones, dog chases", "dogs, dog runs") == []
    assert "obj may be left out, but its probabilities do not rank" in caplog.text


def test_a_core_constituent_may_be_omitted(toy):
    elliptical = "construction Short subcase of Transitive constructional constituents obj: NounType [.5]"
    assert accepted(toy(elliptical), "dogs chase") == ["dogs chase"]


def test_the_construction_with_fewer_options_is_likelier(toy):
    wordy = "construction A-Wordy subcase of Intransitive constructional constituents optional again: Often"
    first, second = blick.Analyzer(toy(wordy)).n_best("dogs run", 2)
    assert ("Intransitive" in first.constructions, second.cost - first.cost) == (True, 1)


def test_a_stated_probability_prices_presence_and_absence(toy):
    rare = "construction Rare subcase of Intransitive constructional constituents optional adverb: Often [.1]"
    analyzer = blick.Analyzer(toy(rare))
    assert "Rare" in analyzer.analyze("dogs run").constructions
    assert "Intransitive" in analyzer.analyze("dogs often run").constructions


def test_an_unknown_word_takes_the_construction_for_it(toy):
    analysis = blick.Analyzer(toy(WORD.format("Unknown", "NounType", "UNKNOWN-ITEM"))).analyze("wugs run")
    assert (analysis.complete, analysis.guessed) == (True, ["wugs"])


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"definitions": "schema S roles a constraints a <= @dog"}, "more.grm:2:30: `<=` is read as a type"),
        ({"ont": "(sub thing dog)"}, "toy.ont:3:2: `animal sub thing` is left out"),
        (
            {"tokens": "x :: MotionType :: self.m.speed <-- @dog"},
            "toy.tokens:6: dog fills a role of type pace",
        ),
        ({"prefs": "PACKAGE_NAME ::==\nlost\n;"}, "toy.prefs:24: no file has a package called lost"),
        ({"tokens": "wolf :: NounType"}, "toy.tokens:6: the tables give wolf no form as a NounType"),
        ({"definitions": "construction Mute"}, "more.grm:2:14: Mute has no spelling"),
    ],
)
def test_an_approximation_is_reported_with_its_line(toy, caplog, change, warning):
    blick.load(toy(**change))
    assert warning in caplog.text
