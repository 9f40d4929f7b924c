import pytest

import blick

PAIR = "construction Pair constructional constituents a: Verb b: Verb "
WORD = 'construction {0} subcase of RootType form constraints self.f.orth <-- "{0}"\n'


def test_only_the_named_packages_and_their_imports_are_kept(toy):
    grammar = blick.load(toy())
    assert "Process" in grammar.concepts
    assert "Never" not in grammar.constructions
    assert "Never" in blick.load(toy("import unwanted")).constructions


def test_an_earlier_import_path_shadows_a_later_one(toy):
    preferences = toy("import extra", prefs="IMPORT_PATHS ::==\n./later\n;")
    later = preferences.with_name("later")
    later.mkdir()
    text = f"package sentences {WORD.format('hidden')} package extra {WORD.format('seen')}"
    (later / "words.grm").write_text(text)
    assert blick.load(preferences).constructions.keys() & {"hidden", "seen"} == {"seen"}


def test_grammar_paths_need_no_package_and_preferences_can_be_included(toy):
    outer = toy().with_name("outer.prefs")
    outer.write_text('include toy.prefs\nGRAMMAR_PATHS ::==\n"own.grm"\n;\n')
    outer.with_name("own.grm").write_text("package any " + WORD.format("él"), encoding="utf-8")
    assert blick.Analyzer(outer).analyze("Él").complete


def test_files_saved_on_windows_read_the_same(toy):
    preferences = toy()
    clean = blick.load(preferences)
    for path in preferences.parent.rglob("*.*"):
        path.write_text(path.read_text().replace("./", ".\\"), encoding="utf-8-sig", newline="\r\n")
    assert blick.load(preferences) == clean


@pytest.mark.parametrize(
    ("change", "place", "cause"),
    [
        ({"definitions": "map M roles a"}, "more.grm:2", "M is a map, which is not supported"),
        ({"definitions": "situation S"}, "more.grm:2", "S is a situation"),
        ({"definitions": "schema S roles a\nconstraints a # @dog"}, "more.grm:3", "`#` is not supported"),
        ({"definitions": "schema S roles a: : b"}, "more.grm:2", ": is not expected here"),
        ({"definitions": "schema S subcase of"}, "more.grm:2", "ends too soon"),
        ({"definitions": "schema S subcase of Proces"}, "more.grm:2", "Did you mean Process?"),
        ({"definitions": "schema S subcase of S"}, "more.grm:2", "inherits from itself"),
        ({"definitions": "schema S roles a: @cat"}, "more.grm:2", "no ontology type called cat"),
        ({"definitions": "schema Motion"}, "schemas.grm:14", "already defined at"),
        ({"definitions": PAIR + "[.1, .2, .3]"}, "more.grm:2", "at most two probabilities"),
        ({"definitions": PAIR + "c"}, "more.grm:2", "needs a construction"),
        ({"definitions": PAIR + "constraints a <--> b"}, "more.grm:2", "a whole constituent"),
        ({"definitions": PAIR + "constraints a.featurs <--> b.m"}, "more.grm:2", "Did you mean features?"),
        ({"definitions": PAIR + "constraints DS.speaker <--> a.m"}, "more.grm:2", "called DS"),
        ({"definitions": PAIR + "form constraints a.f.orth <--> b.f.orth"}, "more.grm:2", "of a form, only"),
        ({"definitions": PAIR + "form constraints a.x.f before b.f"}, "more.grm:2", "own constituents"),
        ({"definitions": PAIR + "form constraints a meets b  b meets a"}, "more.grm:2", "before itself"),
        ({"definitions": PAIR + "form constraints ignore a meets b"}, "more.grm:2", "`ignore` is not"),
        ({"ont": "(rel owns thing thing)"}, "toy.ont:13", "`rel` is not supported"),
        ({"ont": "(type cat sub animal rel (tail thing))"}, "toy.ont:13", "`rel` is not supported"),
        ({"ont": "(ind rex dog)"}, "toy.ont:13", "`ind` is not supported"),
        ({"tokens": "cat :: NounTyp"}, "toy.tokens:6", "Did you mean NounType?"),
        ({"tokens": "cat :: NounType :: category = cat"}, "toy.tokens:6", "slot <-- value"),
        ({"ecgmorph": "cats cat"}, "toy.ecgmorph:10", "a lemma and its flags"),
        ({"morph": "Dual :: self.m.amount :: NounType"}, "toy.morph:11", "slot, value"),
        ({"prefs": "ONTOLOGY_TYPE = OWL"}, "toy.prefs:23", "OWL is not supported"),
        ({"prefs": "GRAMMAR_PARAMS_PATHS ::==\nx.sem\n;"}, "toy.prefs:24", "GRAMMAR_PARAMS_PATHS is not"),
        ({"prefs": "TABLE_PATH = lost.morph"}, "toy.prefs:23", "there is no file or folder"),
        ({"prefs": "TOKEN_PATH ::==\ntoy.tokens"}, "toy.prefs:23", "never closed"),
        ({"prefs": "GRAMMAR_EXTENSIONS = ecg"}, "toy.prefs", "no construction called ROOT"),
    ],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(toy, change, place, cause):
    with pytest.raises(blick.BlickError) as refusal:
        blick.load(toy(**change))
    assert place in str(refusal.value.place)
    assert cause in refusal.value.cause


@pytest.mark.parametrize("suffix", ["tokens", "morph", "ecgmorph"])
def test_an_empty_lexicon_file_is_named(toy, caplog, suffix):
    toy().with_suffix(f".{suffix}").write_text("")
    blick.load(toy())
    assert f"toy.{suffix}: there is nothing in" in caplog.text


def test_a_lemma_may_be_composed_in_one_file_and_not_in_another(toy):
    prefs = toy(tokens="cafe\u0301 :: NounType", ecgmorph="cafés\tcafé Plural")
    assert blick.Analyzer(prefs).analyze("cafés").skipped == []
