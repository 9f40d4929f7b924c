"""Time one pass of the HMM over a corpus, beside hmmlearn and dynamax in the same run.

    python benchmarks/hmm.py CORPUS [--device gpu] [--against hmmlearn dynamax]

The rivals are not dependencies of blick: `pip install hmmlearn dynamax`.
"""

import argparse
import resource
import statistics
import time
from collections import defaultdict

import numpy as np

from grammar.text.tokeniser import Tokeniser
from learner.categories.hmm.device import choose_device
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.tagger import Tagger
from learner.categories.hmm.training import CodedCorpus
from learner.categories.hmm.tuning import PRIOR
from learner.categories.hmm.variational import Passes, allowed_states, random_counts
from learner.categories.wordlists import ENGLISH_FUNCTION_WORDS, read_function_words
from learner.corpora import read_speech


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def time_blick(corpus, states, device, number):
    """Whole passes, with the update and the bound. Reading the bound waits for the GPU."""
    allowed = allowed_states(corpus.words, read_function_words(ENGLISH_FUNCTION_WORDS), states)
    counts = random_counts(corpus.frequencies, allowed, np.random.default_rng(0))
    counts = Tables(*map(device.xp.asarray, counts))
    started = time.perf_counter()
    passes = Passes(corpus.utterances, allowed, device)
    passes.step(counts)
    print(f"blick: building tries and one warm-up pass {time.perf_counter() - started:.2f} s")
    times = []
    for _ in range(number):
        started = time.perf_counter()
        counts, _ = passes.step(counts)
        times.append(time.perf_counter() - started)
    median = statistics.median(times)
    spread = f"{min(times) * 1e3:.2f} to {max(times) * 1e3:.2f}"
    print(f"blick: a pass {median * 1e3:.2f} ms (median of {number}; {spread})")
    print(f"blick: peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    if device.is_gpu:
        print(f"blick: on the card {device.xp.get_default_memory_pool().total_bytes() / 2**20:.0f} MB")
    return median, Tables(*map(device.fetch, counts))


def time_tagging(speech, tagger, device):
    tagger.states(Speech.of(speech.texts[:10]), device)
    taken = seconds(lambda: tagger.states(speech, device))
    print(f"blick: tagging, from words to lists of states {taken:.2f} s")


def every_utterance(corpus):
    return [utterance for utterance, count in corpus.counted().items() for _ in range(count)]


def time_hmmlearn(corpus, counts, device):
    from hmmlearn.vhmm import VariationalCategoricalHMM

    model = VariationalCategoricalHMM(
        len(counts.start), n_features=len(corpus.words), n_iter=1, init_params="", implementation="scaling"
    )
    tables = {"startprob": counts.start, "transmat": counts.transition, "emissionprob": counts.emission.T}
    for name, table in tables.items():
        setattr(model, f"{name}_prior_", np.full(table.shape, PRIOR))
        setattr(model, f"{name}_posterior_", np.ascontiguousarray(table, np.float64) + PRIOR)
    utterances = every_utterance(corpus)
    tokens, lengths = np.concatenate(utterances)[:, None], [len(utterance) for utterance in utterances]
    return seconds(lambda: model.fit(tokens, lengths))


def time_dynamax(corpus, counts, device):
    """The smoother and the counts, without the update. Compiling and padding are not charged."""
    import jax
    from dynamax.hidden_markov_model import hmm_smoother

    start, transition, emission = (table + PRIOR for table in counts)
    start, transition = start / start.sum(), transition / transition.sum(axis=1, keepdims=True)
    log_emission = jax.numpy.log(emission / emission.sum(axis=0))

    @jax.jit
    def add_counts(totals, log_emission, batch):
        smoothed = jax.vmap(lambda words: hmm_smoother(start, transition, log_emission[words]))(batch)
        return totals[0] + smoothed.trans_probs.sum(axis=0), totals[1].at[batch].add(smoothed.smoothed_probs)

    def one_pass():
        totals = jax.numpy.zeros_like(transition), jax.numpy.zeros_like(emission)
        for batch in batches:
            totals = add_counts(totals, log_emission, batch)
        jax.block_until_ready(totals)

    batches = [jax.device_put(batch) for batch in padded_batches(corpus, 2**20 if device.is_gpu else 256)]
    one_pass()
    print(f"dynamax: runs on {jax.devices()[0].device_kind}")
    unpadded = corpus.frequencies.sum() / sum(batch.size for batch in batches)
    return min(seconds(one_pass) for _ in range(3)) * unpadded


def padded_batches(corpus, most_rows):
    """A few shapes, since each one is compiled."""
    longest = int(corpus.utterances.lengths.max())
    by_length = defaultdict(list)
    for utterance in every_utterance(corpus):
        length = next(size for size in (2, 4, 6, 8, 12, 16, 24, 40, longest) if size >= len(utterance))
        by_length[length].append(utterance + (0,) * (length - len(utterance)))
    for rows in by_length.values():
        for first in range(0, len(rows), most_rows):
            yield np.array(rows[first : first + most_rows], np.int32)


def main():
    rivals = {"hmmlearn": time_hmmlearn, "dynamax": time_dynamax}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--states", type=int, default=80)
    parser.add_argument("--passes", type=int, default=20)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--against", nargs="*", choices=rivals, default=[])
    options = parser.parse_args()
    device = choose_device(options.device)
    speech = Speech.of(read_speech([options.corpus], Tokeniser()))
    corpus = CodedCorpus.of(speech)
    print(f"{corpus.frequencies.sum():,.0f} tokens, {len(corpus.words):,} words, {device.name}")
    ours, counts = time_blick(corpus, options.states, device, options.passes)
    time_tagging(speech, Tagger(list(corpus.words), counts), device)
    for name in options.against:
        theirs = rivals[name](corpus, counts, device)
        print(f"{name}: a pass {theirs * 1e3:.1f} ms, {theirs / ours:.1f} times blick's")


if __name__ == "__main__":
    main()
