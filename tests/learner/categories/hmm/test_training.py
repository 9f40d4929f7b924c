from operator import length_hint

import numpy as np
import pytest

from blick.categories import label_corpus, train_categories, train_categories_online
from learner.categories.curves.scores import running_scores
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.start import first_counts
from learner.categories.hmm.training import CodedCorpus, Training
from learner.categories.hmm.tuning import FEWEST_PASSES, MOST_PASSES, TOLERANCE
from learner.categories.hmm.variational import allowed_states

from ..toy_language import semitic_sentences, toy_sentences, toy_speech


def training(device, iterations=None, starts=1, seed=0):
    corpus = CodedCorpus.of(Speech.of(toy_speech(300)))
    allowed = allowed_states(corpus.words, {"determiner": ("the", "a")}, 9)
    return Training(corpus, allowed, device, iterations, starts, seed)


def test_iterations_are_exact_and_the_default_stops_on_convergence(device):
    fixed, free = [], []
    training(device, iterations=3).run(fixed.append)
    training(device).run(free.append)
    assert [progress.passes for progress in fixed] == [1, 2, 3]
    assert FEWEST_PASSES <= len(free) < MOST_PASSES
    assert free[-1].bound - free[-2].bound < TOLERANCE


def test_the_best_start_is_kept(device):
    seen, several = [], training(device, iterations=5, starts=4)
    counts = several.run(seen.append)
    best = max((progress for progress in seen if progress.finished), key=lambda progress: progress.bound)
    up_to_best = training(device, iterations=5, starts=best.start + 1).run(lambda _: None)
    assert len(seen) == 20
    np.testing.assert_array_equal(counts.emission, up_to_best.emission)


@pytest.mark.parametrize("stop", [(0, 2), (0, 5), (2, 3)])
def test_a_resumed_run_equals_an_unbroken_one(device, tmp_path, stop):
    def interrupt(progress):
        if (progress.start, progress.passes) == stop:
            raise KeyboardInterrupt

    checkpoint = tmp_path / "checkpoint"
    with pytest.raises(KeyboardInterrupt):
        (first := training(device, 5, 3)).run(interrupt, first.resume(checkpoint, print))
    resumed, rest = training(device, 5, 3), []
    resumed.resume(checkpoint, print)
    assert resumed.runs[-1].progress.passes == stop[1]
    counts = resumed.run(rest.append)
    assert len(rest) == 15 - 5 * stop[0] - stop[1]
    np.testing.assert_array_equal(counts.emission, training(device, 5, 3).run(lambda _: None).emission)


def test_the_seed_decides_the_model():
    first, again, other = (
        train_categories(toy_speech(200), states=20, iterations=2, seed=seed).counts.emission
        for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_the_online_hmm_learns_from_one_hearing(device):
    stream = iter(toy_speech(6000))
    snapshots = train_categories_online(stream, states=30, device="gpu" if device.is_gpu else "cpu")
    heard, early = next(snapshots)
    assert (heard, length_hint(stream)) == (100, 5900)  # it has not read ahead
    *_, (heard, model) = snapshots
    gold = toy_sentences(200, seed=1)
    scores = running_scores(label_corpus(model, [sentence.utterance for sentence in gold]), gold)
    assert heard == 6000
    assert min(scores.noun_f[-1], scores.verb_found[-1]) > 85
    assert early.counts.emission.sum() == pytest.approx(sum(len(each.tokens) for each in toy_speech(100)))


def test_the_online_hmm_takes_in_new_words(model):
    late = [model.tokeniser.tokenise(text) for text in ["you throw the wug ."] * 20 + ["the ."] * 500]
    *_, (_, learned) = train_categories_online(toy_speech(3000) + late, states=30)
    assert learned.counts.emission[learned.words.index("wug")].sum() == pytest.approx(20)
    assert next(label_corpus(learned, [model.tokeniser.tokenise("wug")])).labels == ("noun",)


def test_scarce_words_start_in_the_state_of_those_with_the_same_neighbours():
    corpus = CodedCorpus.of(Speech.of(sentence.utterance for sentence in semitic_sentences(1500)[0]))
    allowed = allowed_states(corpus.words, {"end": (".",)}, 14)
    counts = first_counts(corpus.utterances, corpus.frequencies, allowed, np.random.default_rng(0))
    states = dict(zip(corpus.words, counts.emission.argmax(axis=1), strict=True))
    assert states["ha"] not in {states["et"], states["ani"]} and states["ani"] != states["et"]
    np.testing.assert_allclose(counts.emission.sum(axis=1), corpus.frequencies, rtol=1e-4)
