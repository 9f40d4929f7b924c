"""Letter case, where a capital stands for more than one small letter."""

from dataclasses import replace
from pathlib import Path

import pytest

import blick

WORDS = ["ışık", "izmir", "kır", "kir", "it", "Straße", "Maße", "Masse", "Irmak", "GRÜSSE", "İpek"]
GRAMMAR = "".join(f'concept C{n}\nword W{n} "{word}" means C{n}\n' for n, word in enumerate(WORDS))


@pytest.mark.parametrize(
    ("said", "word"),
    [
        *((said, "ışık") for said in ("Işık", "IŞIK", "ışık")),
        *((said, "izmir") for said in ("İzmir", "İZMİR", "IZMIR", "I\u0307zmir")),
        *((said, "Straße") for said in ("STRASSE", "STRAẞE", "straße")),
        *[("KIR", "kır"), ("KİR", "kir"), ("kir", "kir"), ("kır", "kır"), ("It", "it")],
        *[("maße", "Maße"), ("masse", "Masse"), ("MASSE", "Masse")],
        *[("ırmak", "Irmak"), ("Grüße", "GRÜSSE"), ("ipek", "İpek")],
        *[("Strasse", None), ("işik", None), ("ıt", None), ("ıpek", None)],
    ],
)
def test_a_word_is_found_in_any_case_and_no_other_is(said, word):
    meaning = blick.Analyzer(blick.loads(GRAMMAR)).analyze(said).meaning
    assert (meaning and WORDS[int(meaning.concepts[0][1:])]) == word


def test_a_literal_is_found_in_capitals():
    grammar = GRAMMAR + 'construction Q\n  constituents\n    w: W4\n    q: "mı"\n  form\n    w meets q\n'
    assert blick.Analyzer(blick.loads(grammar)).analyze("IT MI").complete


@pytest.mark.parametrize("one_at_a_time", [False, True])
def test_the_learner_makes_one_word_of_two_cases_and_its_names_read_back(one_at_a_time):
    said = [("Işık", "light"), ("ışık", "light"), ("İzmir", "İzmir"), ("izmir", "İzmir")]
    said += [("kır", "field"), ("kir", "dirt"), ("STRASSE", "street"), ("Straße", "street")]
    pairs = [(text, f"(x / {concept})") for text, concept in said] * 2
    learner = blick.Learner()
    for _ in (learner.hear(*pair) for pair in pairs) if one_at_a_time else learner.hear_pairs(pairs):
        pass
    grammar = learner.finish()
    assert sum(bool(each.means) for each in grammar.constructions.values()) == 5
    assert blick.loads(blick.dumps(grammar)).constructions.keys() == grammar.constructions.keys()
    assert blick.evaluate(blick.loads(blick.dumps(grammar)), pairs).overall.exact == 100


def test_a_guessed_name_keeps_its_dotted_capital():
    grammar = blick.loads('concept Dog\nword DOG "dog" means Dog\nword NEW <unknown>')
    assert blick.Analyzer(grammar).analyze("İzmir").meaning.concepts == ("İzmir",)


@pytest.mark.parametrize(
    ("trained", "tested"),
    [("box", "Box"), ("Box", "BOX"), ("big box", "Big Box"), ("ışık", "Işık"), ("Straße", "STRASSE")],
)
def test_two_sheets_may_spell_a_value_in_different_case(tmp_path, trained, tested):
    train, test = tmp_path / "train.csv", tmp_path / "test.csv"
    rows = (
        "utterance,action,object\nlift it,lift,{0}\ndrop it,drop,{0}\nlift cup,lift,cup\ndrop cup,drop,cup\n"
    )
    train.write_text(rows.format(trained), encoding="utf-8")
    test.write_text(rows.format(tested), encoding="utf-8")
    grammar = blick.learn([*blick.read_pairs(train)] * 4, without=["cues"])
    assert blick.evaluate(grammar, test).overall.exact == 100
    assert all(each.utterance for each in blick.Producer(grammar).produce_pairs(test))
    assert blick.learn(test, grammar, without=["cues"]).concepts == grammar.concepts


def test_case_still_matters_in_penman():
    grammar = blick.loads('concept box\nword BOX "box" means box')
    assert blick.evaluate(grammar, [("box", "(b / Box)")]).overall.exact == 0


def test_an_identifier_is_spelt_as_it_was_said(tmp_path):
    (tmp_path / "s.csv").write_text("utterance,action,item\nget B12,get,b12\n")
    assert '"B12"' in next(blick.read_pairs(tmp_path / "s.csv")).meaning


def test_a_model_of_an_earlier_release_still_knows_a_word_with_a_dotted_capital(tmp_path):
    model = blick.Categories.load(Path(__file__).parents[1] / "stored" / "model-1.npz")
    replace(model, words=("İzmir".lower(), *model.words[1:])).save(tmp_path / "old.npz")
    assert blick.Categories.load(tmp_path / "old.npz").words[0] == "izmir"
