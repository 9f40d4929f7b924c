"""Files that blick once wrote, from synthetic speech. Never make them anew: a new format gets a new file."""

import re
import shutil
from collections import deque
from pathlib import Path

import numpy as np
import pytest

import blick
from asp.cueing.words import find_words
from asp.linking.cues import Cues
from asp.linking.linker import Linker
from asp.repertoire import Repertoire
from blick.categories import Categories, label_corpus
from blick.jobs.resuming import read_snapshot
from grammar.text.tokeniser import Tokeniser
from learner.categories.hmm.device import choose_device
from learner.categories.hmm.online import OnlineHMM
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.training import CodedCorpus, Training
from learner.categories.hmm.variational import allowed_states

HERE = Path(__file__).parent
ACTS = [(verb, noun) for verb in ("lift", "push", "find") for noun in ("box", "cup", "hat")]
PAIRS = [(f"{verb} the {noun}", f"(v / {verb} :object (n / {noun}))") for verb, noun in ACTS]
SPEECH = [Tokeniser().tokenise(text) for text, _ in PAIRS] * 25
FUNCTION_WORDS = {"determiner": ("the",)}

LINKED = {
    "um robot try lift please mug": (
        "(r / report :that (t / try :doer (a / robot) :what (v / lift :doer a :object (n / mug))))"
    ),
    "i say i wipe mug": (
        "(r / report :that (t / say :doer (a / i) :what (v / wipe :doer a :object (n / mug))))"
    ),
    "now fetch lamp": "(r / order :that (v / fetch :object (n / lamp)))",
}
PLACED = {
    "um put hat on box": "(o / order :that (v / put :object (n / hat) :place (p / box)))",
    "please lift mug": "(o / order :that (v / lift :object (n / mug)))",
    "lift box": "(o / order :that (v / lift :target (n / box)))",
    "wipe box": "(o / order :that (v / wipe :object (n / box)))",
}


def means(grammar, text, meaning):
    return blick.Analyzer(grammar).analyze(text).meaning.same_as(blick.read_graph(meaning))


@pytest.mark.parametrize("text", LINKED)
def test_format_2_with_shared_unique_and_silent_words(text):
    assert means(blick.load(HERE / "format-2-links.cxg"), text, LINKED[text])


def test_the_cues_of_format_2_are_worded_as_they_were():
    """New cues leave this count as it is. A reworded one lowers it, and its stored weight would be lost."""
    repertoire, shown = Repertoire(blick.load(HERE / "format-2-links.cxg")), set()
    for text in LINKED:
        tokens = repertoire.tokeniser.tokenise(text).tokens
        words = find_words(repertoire, tokens, guessing=False)
        cues = Cues(Linker(repertoire).finder.find(tokens, words, learning=True))
        shown.update(*cues.rows(cues.pairs()))
    assert len(shown & set().union(*repertoire.grammar.usage.cues.values())) == 320


def test_format_2_with_gaps():
    meaning = "(s / says :agent (c / cat) :report (e / sees :agent (d / dog) :theme (w / who)))"
    assert means(blick.load(HERE / "format-2-gaps.cxg"), "who did cat says if dog sees", meaning)


@pytest.mark.parametrize("name", ["format-2-gaps.cxg", "format-2-links.cxg", "format-3.cxg"])
def test_a_grammar_opens_whole_and_saves_without_loss(name):
    text, grammar = (HERE / name).read_text(encoding="utf-8"), blick.load(HERE / name)
    defined = re.findall(r"^(?:(?:abstract |loose )*construction|word) ", text, re.M)
    assert len(grammar.constructions) == len(defined)
    assert len(grammar.usage.tables) == len(re.findall("^counts ", text, re.M))
    assert len(grammar.usage.cues) == len(re.findall("^cues ", text, re.M))
    assert blick.loads(blick.dumps(grammar)) == grammar


def test_learning_goes_on_from_format_2():
    new = "(r / order :that (v / shove :object (n / {})))"
    grammar = blick.learn([("now shove lamp", new.format("lamp"))], HERE / "format-2-links.cxg")
    assert means(grammar, "now shove mug", new.format("mug"))
    assert all(means(grammar, text, meaning) for text, meaning in LINKED.items())


@pytest.mark.parametrize("text", PLACED)
def test_format_3_with_a_hierarchy_and_cues(text):
    assert means(blick.load(HERE / "format-3.cxg"), text, PLACED[text])


def test_format_3_has_dates_and_its_pairs_and_learning_goes_on_from_them():
    grammar = blick.load(HERE / "format-3.cxg")
    assert all(each.since for each in grammar.constructions.values())
    assert any(each.abstract for each in grammar.constructions.values())
    assert grammar.usage.cues and grammar.usage.trust < 100
    assert len(grammar.usage.heard) == grammar.usage.utterances == 90
    more = blick.learn([("lift pen", "(o / order :that (v / lift :object (n / pen)))")], grammar)
    assert (more.usage.heard[:90], more.constructions["PEN"].since) == (grammar.usage.heard, 91)
    assert all(means(more, text, meaning) for text, meaning in PLACED.items())


@pytest.mark.parametrize(
    ("name", "objection"),
    [
        ("learning-1.checkpoint", "is a checkpoint in another format"),
        ("learning-2.checkpoint", "differs in its version of blick"),
    ],
)
def test_a_checkpoint_of_learning_is_recognised_and_kept_and_learning_starts_again(
    tmp_path, caplog, name, objection
):
    saved = Path(shutil.copy(HERE / name, tmp_path))
    assert read_snapshot(saved)["heard"] == 7
    assert blick.learn(PAIRS, checkpoint=saved) == blick.learn(PAIRS)
    assert objection in caplog.text and "Resuming" not in caplog.text
    assert saved.read_bytes() == (HERE / name).read_bytes()


def test_a_model():
    (sentence,) = label_corpus(
        Categories.load(HERE / "model-1.npz"), [Tokeniser().tokenise("the girl throws the ball .")]
    )
    assert sentence.labels[:5] == ("function", "noun", "verb", "function", "noun")


def training():
    corpus = CodedCorpus.of(Speech.of(SPEECH))
    return Training(corpus, allowed_states(corpus.words, FUNCTION_WORDS, 6), choose_device("cpu"), 4, 1, 0)


def online():
    return OnlineHMM(FUNCTION_WORDS, 6, choose_device("cpu"), 0)


def test_a_checkpoint_of_training(tmp_path):
    resumed, passes = training(), []
    resumed.resume(shutil.copy(HERE / "training-1.checkpoint", tmp_path), print)
    counts = resumed.run(passes.append)
    assert [each.passes for each in passes] == [3, 4]
    np.testing.assert_allclose(counts.emission, training().run(print).emission, atol=0.01)


def test_a_checkpoint_of_online_training(tmp_path):
    resumed, unbroken = online(), online()
    rest = resumed.resume(SPEECH, shutil.copy(HERE / "online-1.checkpoint", tmp_path), print)
    assert list(resumed.listen(rest)) == [200, 225]
    deque(unbroken.listen(SPEECH))
    np.testing.assert_allclose(resumed.counts.emission, unbroken.counts.emission, atol=0.01)
