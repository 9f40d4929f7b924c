import pytest

import blick


@pytest.mark.parametrize("name", ["english", "german", "turkish"])
def test_a_shipped_grammar_passes_its_examples_and_reads_back_equal(name):
    grammar = blick.load(name)
    found = blick.check_grammar(grammar)
    assert (found.errors, found.warnings, found.failures) == ([], [], []) and found.examples > 10
    assert blick.loads(blick.dumps(grammar)) == grammar


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("english", "what did you see and chase"),
        ("english", "the babies were carried"),
        ("german", "ich habe das Buch gemacht"),
        ("turkish", "kitabı okuyorum"),
    ],
)
def test_what_it_understands_it_can_say(name, text):
    grammar = blick.load(name)
    assert (
        text in blick.Producer(grammar).produce(blick.Analyzer(grammar).analyze(text).meaning, 3).utterances
    )


def test_a_regular_word_is_one_line():
    lines = 'import english\nword WUG "wug" < AnimalNoun means Wug\nword BLIP "blip" < Verb means Blip'
    lines += "\nconcept Dog"
    grammar = blick.loads(lines)
    analysis = blick.Analyzer(grammar).analyze("the wugs were blipping me a cake")
    assert analysis.complete and not analysis.guessed
    assert grammar.concepts["Wug"].parents == grammar.concepts["Dog"].parents == ("Animal",)


def test_teaching_adds_a_word_and_leaves_other_analyses_as_they_were():
    learner = blick.Learner(blick.load("english"))
    assert not learner.teach("the dog gorped", "(g / Gorp :agent (d / Dog :definite +) :tense past)")
    assert not learner.teach("me want milk", "(w / Want :agent (i / Speaker) :theme (m / Milk))")
    taught = blick.loads(blick.dumps(learner.grammar))
    assert taught.constructions["GORP"].parents == ("Verb",)
    texts = ["I eat and sleep", "I want you to sleep", "the dogs barks", "me want milk"]
    (change,) = blick.diff("english", taught, texts)
    assert change.utterance == "me want milk"
    assert blick.Analyzer(taught).analyze("dogs were gorping").complete


@pytest.mark.parametrize("order", [1, -1])
def test_the_users_definitions_replace_shipped_ones(order):
    own = 'root Noun\nclitics "-\'da"\nconcept Speaker\nword EV "hane" < Noun means Home'
    grammar = blick.loads("\n".join(["import turkish", own][::order]))
    analyzer = blick.Analyzer(grammar)
    assert analyzer.analyze("haneler").meaning.concepts == ("Home",)
    assert grammar.clitics == ("-'da",) and not analyzer.analyze("geldim").complete
    with pytest.raises(blick.BlickError, match="EV is already defined"):
        blick.loads(f'import turkish\n{own}\nword EV "ev"')


def test_a_file_of_that_name_wins_unless_it_is_the_one_that_asks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "german").write_text('word JA "ja"')
    assert (
        set(blick.load("german").constructions) == set(blick.loads("import german").constructions) == {"JA"}
    )
    (tmp_path / "turkish.cxg").write_text('import turkish\nword MASA "masa" < Noun')
    assert {"MASA", "EV"} <= blick.load("turkish").constructions.keys()


def test_a_misspelt_name_gets_a_hint():
    with pytest.raises(blick.BlickError, match="Did you mean english"):
        blick.loads("import englsh")


def test_turkish_nouns_from_wiktionary(shared_data):
    lines = (shared_data / "inflection" / "turkish-nouns.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines[::10]]
    words = (f'word W{number} "{stem}" < Noun' for number, (stem, *_) in enumerate(rows))
    repertoire = blick.Analyzer(blick.loads("\n".join(["import turkish", *words]))).inquiry("").repertoire
    assert sum(repertoire.knows(form) for _, form, _ in rows) >= 0.95 * len(rows)
