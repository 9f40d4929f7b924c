"""Learning, undoing, reloading and saving."""

import pytest

import blick

KICK = 'teach "kick the ball" means (k / Kick :target (b / Ball))'
HOLD = 'teach "hold the block" means (h / Hold :target (b / Block))'
STICK = '\nword STICK "stick" means Object\n'


def append(path, text):
    with open(path, "a", encoding="utf-8") as file:
        file.write(text)


def test_teaching_shows_what_changed_and_undo_takes_it_back(bench):
    before = blick.dumps(bench.grammar)
    assert "hypothesis" in bench.ask(KICK)
    assert bench.unsaved and "kick" in bench.session.vocabulary
    assert KICK in bench.ask("undo")
    assert not bench.unsaved and blick.dumps(bench.grammar) == before


def test_a_taught_sentence_has_its_meaning_or_teach_says_why_not(bench):
    assert "does not have this meaning" not in bench.ask(KICK)
    bench.do("kick the ball")
    assert bench.analysis.meaning.same_as(blick.read_graph(KICK.partition("means ")[2]))
    shown = " ".join(bench.ask('teach "ball" means (b / Ball) (m / Moon) (s / Star)').split())
    assert "does not have this meaning yet" in shown and "It is taken to mean" in shown


def test_an_undone_lesson_leaves_no_trace_in_later_ones(bench):
    bench.do(f'{KICK}\nteach "zip" means (z / Zip)\nundo\n{HOLD}')
    learner = blick.Learner("throwing.cxg")
    learner.teach("kick the ball", "(k / Kick :target (b / Ball))")
    learner.teach("hold the block", "(h / Hold :target (b / Block))")
    assert blick.dumps(bench.grammar) == blick.dumps(learner.grammar)


def test_learn_gives_what_the_command_of_that_name_does(bench):
    bench.do("load none\nlearn data/throwing.jsonl")
    assert blick.dumps(bench.grammar) == blick.dumps(blick.learn("data/throwing.jsonl"))


def test_an_edit_is_followed_and_keeps_unsaved_learning(bench):
    bench.do(KICK)
    append("throwing.cxg", STICK)
    assert "Reloaded" in bench.ask("kick the stick")
    assert {"kick", "stick"} <= bench.session.vocabulary.keys() and bench.unsaved
    bench.do("undo\nstick")
    assert bench.analysis.complete and "kick" not in bench.session.vocabulary


def test_a_mistake_in_an_import_keeps_the_last_good_grammar(bench, folder):
    (folder / "main.cxg").write_text('import "throwing.cxg"')
    good = (folder / "throwing.cxg").read_text()
    bench.do("load main.cxg")
    append("throwing.cxg", "\nword STICK")
    assert "throwing.cxg:" in bench.ask("ball") and bench.analysis.complete
    assert "throwing.cxg:" not in bench.ask("ball")
    (folder / "throwing.cxg").write_text(good + STICK)
    assert "Reloaded" in bench.ask("stick") and bench.analysis.complete


def test_lessons_saved_into_the_grammar_s_own_file_are_not_heard_twice(bench):
    bench.do(f"save mine.cxg\nload mine.cxg\n{KICK}\nsave mine.cxg")
    assert not bench.unsaved and blick.load("mine.cxg") == bench.grammar
    bench.do(HOLD)
    append("mine.cxg", STICK)
    bench.do("stick")
    assert bench.grammar.usage.utterances == 2 and bench.unsaved


def test_saving_does_not_replace_a_hand_written_file(bench, folder):
    before = (folder / "throwing.cxg").read_text()
    with pytest.raises(blick.BlickError, match="by hand"):
        bench.do(f"{KICK}\nsave throwing.cxg")
    assert (folder / "throwing.cxg").read_text() == before and bench.unsaved


def test_loading_says_that_learning_is_set_aside(bench):
    assert "not saved" in bench.ask(f"{KICK}\nload features.cxg")
    bench.do("undo")
    assert bench.unsaved and "kick" in bench.session.vocabulary


def test_a_bad_pair_file_changes_nothing(bench, folder):
    (folder / "bad.jsonl").write_text('{"utterance": "a", "meaning": "(a / A)"}\n{"utterance": "b"}')
    with pytest.raises(blick.BlickError, match=r"bad\.jsonl:2"):
        bench.do("learn bad.jsonl")
    assert not bench.unsaved


def test_an_hmm_can_be_loaded_between_lessons(bench):
    blick.train_categories("data/speech.txt", states=20, iterations=5, device="cpu").save("model.npz")
    bench.do(f"{KICK}\ncategories model.npz\n{HOLD}")
    assert {"kick", "hold"} <= bench.session.vocabulary.keys()
    assert "the   function 100%" in bench.ask("labels the ball")
