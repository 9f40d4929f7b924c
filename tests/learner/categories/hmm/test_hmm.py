import itertools
from collections import Counter

import numpy as np
import pytest

from learner.categories.hmm.coded import Coded
from learner.categories.hmm.device import CPU, Device
from learner.categories.hmm.forward_backward import ForwardBackward, Tables
from learner.categories.hmm.fused import FusedForwardBackward, sweep_of
from learner.categories.hmm.trie import Trie
from learner.categories.hmm.tuning import PRIOR
from learner.categories.hmm.variational import Passes, allowed_states, random_counts


def random_corpus(utterances, words, longest, seed=0):
    """Skewed towards a few words, so that prefixes and whole utterances repeat."""
    random = np.random.default_rng(seed)
    lengths = random.integers(1, longest + 1, utterances)
    return [tuple((words * random.random(length) ** 3).astype(int).tolist()) for length in lengths]


def random_tables(words, states, dtype=np.float64):
    random = np.random.default_rng(1)
    shapes = states, (states, states), (words, states)
    return Tables(*(random.gamma(0.5, 4, shape).astype(dtype) for shape in shapes))


def steps(corpus, counts, device, number=1, allowed=None):
    allowed = np.ones(counts.emission.shape, bool) if allowed is None else allowed
    passes = Passes(Coded.of(Counter(corpus)), allowed, device, counts.start.dtype)
    counts, bounds = Tables(*map(device.xp.asarray, counts)), []
    for _ in range(number):
        counts, bound = passes.step(counts)
        bounds.append(bound)
    return Tables(*map(device.fetch, counts)), bounds


def assert_close(ours, theirs, tolerance):
    for our, their in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(our, their, rtol=tolerance, atol=tolerance)


def test_counts_and_bound_agree_with_hmmlearn():
    vhmm = pytest.importorskip("hmmlearn.vhmm")
    corpus, counts = random_corpus(200, 12, 7), random_tables(12, 5)
    reference = vhmm.VariationalCategoricalHMM(
        5, n_features=12, n_iter=4, tol=-np.inf, init_params="", implementation="scaling"
    )
    names = "startprob", "transmat", "emissionprob"
    for name, table in zip(names, (counts.start, counts.transition, counts.emission.T), strict=True):
        setattr(reference, f"{name}_prior_", np.full(table.shape, PRIOR))
        setattr(reference, f"{name}_posterior_", table + PRIOR)
    reference.fit(np.concatenate(corpus)[:, None], [len(utterance) for utterance in corpus])

    ours, bounds = steps(corpus, counts, CPU, 4)
    theirs = [getattr(reference, f"{name}_posterior_") - PRIOR for name in names]
    assert_close((ours.start, ours.transition, ours.emission.T), theirs, 1e-9)
    assert bounds == pytest.approx(list(reference.monitor_.history), rel=1e-11)


def test_posteriors_agree_with_enumerating_every_path(device):
    model, corpus = random_tables(4, 3), [(0, 1, 2, 3), (0, 1, 3), (0, 1), (3, 3), (2,)]
    expected = []
    for utterance in corpus:
        marginals = np.zeros((len(utterance), 3))
        for path in itertools.product(range(3), repeat=len(utterance)):
            weight = model.start[path[0]] * model.transition[path[:-1], path[1:]].prod()
            marginals[range(len(path)), path] += weight * model.emission[utterance, path].prod()
        expected.append(marginals / marginals.sum(axis=1, keepdims=True))
    trie = Trie.apart(Coded.of(corpus))
    posteriors = sweep_of(trie, [slice(0, 3)], device, np.float64).posteriors(
        Tables(*map(device.xp.asarray, model))
    )
    np.testing.assert_allclose(device.fetch(posteriors)[trie.node_of_token], np.concatenate(expected))


def test_a_trie_has_one_node_for_a_shared_prefix():
    (nodes,) = Trie.of(Coded.of({(1, 2, 3): 5, (1, 2, 4): 2})).nodes
    assert (nodes.words.tolist(), nodes.weights.tolist()) == ([1, 2, 3, 4], [7, 7, 5, 2])


@pytest.mark.parametrize(("dtype", "rounding"), [(np.float64, 1e-9), (np.float32, 1e-6)])
def test_the_bound_never_falls_and_function_words_keep_to_their_states(device, dtype, rounding):
    corpus = random_corpus(500, 30, 9)
    words = {str(number): number for number in range(30)}
    allowed = allowed_states(words, {"one": ("0", "1"), "two": ("1", "2", "absent")}, 10)
    start = random_counts(np.bincount(np.concatenate(corpus)), allowed, np.random.default_rng(0))
    counts, bounds = steps(corpus, Tables(*(table.astype(dtype) for table in start)), device, 40, allowed)
    assert np.diff(bounds).min() > -rounding * abs(bounds[0])
    assert bounds[-1] > bounds[0]
    assert counts.emission[0, 2:].sum() == counts.emission[2, :2].sum() == counts.emission[3:, :4].sum() == 0
    np.testing.assert_allclose(counts.emission.sum(axis=1), np.bincount(np.concatenate(corpus)), rtol=1e-4)


@pytest.mark.parametrize("first_word", [(), (0,), (9,)])
def test_keeping_words_by_kind_changes_no_count(first_word):
    corpus = Counter(first_word + utterance for utterance in random_corpus(200, 12, 7))
    allowed = allowed_states({str(number): number for number in range(12)}, {"a": ("0", "3"), "b": ("1",)}, 9)
    model = random_tables(12, 9)
    model.emission[~allowed] = 0
    by_kind, together = (
        Passes(Coded.of(corpus), mask, CPU, np.float64).expected_counts(model)
        for mask in (allowed, np.ones_like(allowed))
    )
    assert_close(by_kind[0], together[0], 1e-10)
    assert by_kind[1] == pytest.approx(together[1])


def test_a_very_long_utterance_does_not_underflow(device):
    corpus = [tuple(np.random.default_rng(0).integers(50, size=5000).tolist())]
    single, bounds = steps(corpus, random_tables(50, 8, np.float32), device)
    double, exact_bounds = steps(corpus, random_tables(50, 8), CPU)
    assert single.emission.sum() == pytest.approx(5000, rel=1e-3)
    assert bounds == pytest.approx(exact_bounds, rel=1e-5)
    assert_close(single, double, 1e-3)


def test_chunks_give_the_same_counts_as_one_trie(device, monkeypatch):
    corpus, counts = random_corpus(300, 20, 25), random_tables(20, 6)
    whole, bounds = steps(corpus, counts, device)
    monkeypatch.setattr(Device, "tokens_at_once", lambda *_: 200)
    chunked, chunked_bounds = steps(corpus, counts, device)
    assert_close(chunked, whole, 1e-6)
    assert chunked_bounds == pytest.approx(bounds)


@pytest.mark.parametrize(
    ("states", "dtype", "tolerance"),
    [(80, np.float32, 1e-3), (33, np.float64, 1e-5), (256, np.float32, 1e-3), (150, np.float64, 1e-9)],
)
def test_the_gpu_agrees_with_the_cpu(gpu, states, dtype, tolerance):
    corpus, counts = random_corpus(20_000, 500, 12), random_tables(500, states, dtype)
    on_gpu, gpu_bounds = steps(corpus, counts, gpu, 2)
    on_cpu, cpu_bounds = steps(corpus, counts, CPU, 2)
    assert_close(on_gpu, on_cpu, tolerance)
    assert gpu_bounds == pytest.approx(cpu_bounds, rel=1e-6)


def test_the_kernels_agree_with_the_array_code_and_repeat_exactly(gpu):
    corpus = Counter(random_corpus(20_000, 500, 12))
    trie = Trie.of(Coded.of(corpus))
    model = Tables(*map(gpu.xp.asarray, random_tables(500, 80, np.float32)))
    tallies = (
        sweep(trie, [slice(0, 80)], gpu, np.float32).tally(model)
        for sweep in (ForwardBackward, FusedForwardBackward, FusedForwardBackward)
    )
    arrays, fused, again = (
        [gpu.fetch(table) for table in (tally.start, tally.transition, tally.emission[0][2])]
        for tally in tallies
    )
    assert_close(fused, arrays, 1e-3)
    assert_close(fused, again, 0)
