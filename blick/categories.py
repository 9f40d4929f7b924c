"""Word classes from raw speech.

model = blick.train_categories("speech.txt")
for sentence in blick.label_corpus(model, "more-speech.txt"):
    print(sentence.words, sentence.labels, sentence.verb)
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from grammar.errors import BlickError
from grammar.files.access import PathLike, as_paths
from grammar.files.outputs import Output
from grammar.model.definitions import Grammar
from grammar.model.utterance import Utterance
from grammar.text.tokeniser import Tokeniser, read_clitics
from learner.categories.curves.measuring import Curves, measure_curves, read_child
from learner.categories.function_words import find_function_words
from learner.categories.hmm.archive import Checkpoint
from learner.categories.hmm.device import Device, choose_device
from learner.categories.hmm.forward_backward import Tables
from learner.categories.hmm.online import OnlineHMM
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.training import CodedCorpus, Progress, Training, default_starts, default_states
from learner.categories.hmm.variational import allowed_states, check_states, reserved_states
from learner.categories.labelling.paper import PaperRules
from learner.categories.labelling.shown import shown_by
from learner.categories.methods import (
    Labelled,
    Labelling,
    by_default_method,
    by_paper_method,
    in_batches,
    rules_of,
    with_states,
)
from learner.categories.model import MODEL, Categories
from learner.categories.wordlists import WordLists, is_word
from learner.corpora import read_speech

__all__ = [
    "Categories",
    "Curves",
    "Labelled",
    "PaperRules",
    "category_curves",
    "label_corpus",
    "train_categories",
    "train_categories_online",
]

Corpus = PathLike | Iterable[PathLike | Utterance]
Say = Callable[[str], None]

_CHECK_LISTS_AFTER = 2000  # utterances of a stream
_ONLINE_STATES = 80
_PROGRESS_EVERY = 2.0  # seconds


def _silent(message: str) -> None:
    pass


def train_categories(
    corpus: Corpus,
    *,
    states: int | None = None,
    iterations: int | None = None,
    seeds: PathLike | None = None,
    function_words: PathLike | None = None,
    device: str = "auto",
    seed: int = 0,
    clitics: PathLike | None = None,
    speakers: Sequence[str] | None = None,
    age: str | None = None,
    checkpoint: PathLike | None = None,
    output: PathLike | None = None,
    overwrite: bool = False,
    grammar: Grammar | PathLike | None = None,
    say: Say = _silent,
) -> Categories:
    """Train an HMM on a path, several paths, or utterances. The word lists default to English.

    Given only `seeds` for another language, it finds the function words itself. The words that a
    `grammar` has used for things or events are further seeds.
    It runs until it converges, or for exactly `iterations` passes from one start. An interrupted
    run is left in `checkpoint`, and the same call takes it up. The model is saved in `output`
    before the checkpoint is deleted. Without `overwrite`, that replaces only another model.
    `say=print` shows progress.
    """
    file = _model_output(output, corpus, [seeds, function_words, clitics, grammar], overwrite)
    lists, tokeniser = _settings(states, seed, seeds, function_words, clitics)
    learned = None if grammar is None else _read(grammar)
    _at_least(1, "the number of iterations", 1 if iterations is None else iterations)
    chosen = choose_device(device)
    coded = CodedCorpus.of(Speech.of(_heard(corpus, tokeniser, speakers, age), tokeniser))
    say(f"Read {coded.frequencies.sum():,.0f} tokens of {len(coded.words):,} different words.")
    shown = shown_by(learned, coded.words) if learned else {}
    frequencies = dict(zip(coded.words, coded.frequencies, strict=True))
    if lists.lack_function_words(frequencies):
        lists = _with_function_words(lists, coded, chosen, seed, say)
    lists.check(frequencies, say)
    states = states or default_states(coded, reserved_states(lists.function_words))
    say(f"Training {states} states on the {chosen.name}.")

    allowed = allowed_states(coded.words, lists.function_words, states)
    starts = default_starts(coded, states) if iterations is None else 1
    now_and_then = _now_and_then(say)

    def watch(progress: Progress) -> None:
        (say if progress.finished else now_and_then)(str(progress))

    def train(device: Device) -> tuple[Tables, Checkpoint | None]:
        training = Training(coded, allowed, device, iterations, starts, seed)
        saved = None if checkpoint is None else training.resume(checkpoint, say)
        return training.run(watch, saved), saved

    counts, saved = chosen.attempt(train)
    nouns = lists.seeds(coded.words)
    model = Categories(tuple(coded.words), counts, nouns, lists.function_words, tokeniser, shown)
    _conclude(model, file, saved)
    return model


def _with_function_words(
    lists: WordLists, coded: CodedCorpus, device: Device, seed: int, say: Say
) -> WordLists:
    marks = tuple(word for word in coded.words if not is_word(word))
    lists = replace(lists, function_words={"punctuation": marks} if marks else {}, defaults=())
    lists.check(dict(zip(coded.words, coded.frequencies, strict=True)), _silent)
    say("Looking for function words, since the English ones do not fit.")
    found = device.attempt(partial(find_function_words, coded, lists, seed))
    for name, words in found.items():
        say(f"  {name}: {' '.join(filter(str.isprintable, words))}")
    return replace(lists, function_words=found)


def train_categories_online(
    corpus: Corpus,
    *,
    states: int | None = None,
    seeds: PathLike | None = None,
    function_words: PathLike | None = None,
    device: str = "auto",
    seed: int = 0,
    clitics: PathLike | None = None,
    speakers: Sequence[str] | None = None,
    age: str | None = None,
    checkpoint: PathLike | None = None,
    output: PathLike | None = None,
    overwrite: bool = False,
    grammar: Grammar | PathLike | None = None,
    say: Say = _silent,
) -> Iterator[tuple[int, Categories]]:
    """Hear each utterance once. After every batch, yield how many were heard and the model so far.

    The other arguments are as for `train_categories`. To resume, give the corpus from its beginning.
    It cannot look ahead, so it has 80 states by default, and does not find function words.
    """
    file = _model_output(output, corpus, [seeds, function_words, clitics, grammar], overwrite)
    lists, tokeniser = _settings(states, seed, seeds, function_words, clitics)
    states, shown = states or _ONLINE_STATES, {} if grammar is None else shown_by(_read(grammar))
    hmm = OnlineHMM(lists.function_words, states, choose_device(device), seed)
    say(f"Training {states} states online on the {hmm.device.name}.")
    now_and_then = _now_and_then(say)
    checked = False
    stream = _tokenised(_heard(corpus, tokeniser, speakers, age), tokeniser)
    if checkpoint is not None:
        stream = hmm.resume(stream, checkpoint, say)
    try:
        for heard in hmm.listen(stream):
            if heard >= _CHECK_LISTS_AFTER and not checked:
                say(f"In the first {heard:,} utterances:")
                lists.check(dict(zip(hmm.words, hmm.frequencies, strict=True)), say)
                checked = True
            now_and_then(f"Heard {heard:,} utterances and {len(hmm.words):,} different words.")
            counts = Tables(*(table.astype(np.float32) for table in hmm.counts))
            model = Categories(
                tuple(hmm.words), counts, lists.seeds(hmm.words), lists.function_words, tokeniser, shown
            )
            yield heard, model
    except KeyboardInterrupt:
        hmm.save()
        raise
    if not hmm.words:
        raise BlickError("the corpus has no words.")
    if not checked:
        lists.check(dict(zip(hmm.words, hmm.frequencies, strict=True)), say)
    _conclude(model, file, hmm.checkpoint)


def label_corpus(
    model: Categories,
    corpus: Corpus,
    *,
    method: str | PaperRules = "default",
    speakers: Sequence[str] | None = None,
    age: str | None = None,
    device: str = "auto",
) -> Iterator[Labelled]:
    """Each utterance's labels and main verb. `method` is "default", "paper", or `PaperRules`."""
    rules, chosen = rules_of(method), choose_device(device)
    heard = _heard(corpus, model.tokeniser, speakers, age)
    if rules is None:
        return by_default_method(model, heard, chosen)
    return by_paper_method(model, with_states(model, _tokenised(heard, model.tokeniser), chosen), rules)


def labels_as_json(
    model: Categories, corpus: Corpus, speakers: Sequence[str] | None, age: str | None, device: str
) -> Iterator[str]:
    """The default method's results as JSON Lines, many at a time."""
    heard = _heard(corpus, model.tokeniser, speakers, age)
    return chain.from_iterable(map(Labelling.json_lines, in_batches(model, heard, choose_device(device))))


def category_curves(
    models: Categories | Sequence[Categories],
    gold: PathLike | Sequence[PathLike],
    *,
    seed_counts: Sequence[int] = (5, 10, 15, 30, 45, 75),
    rules: PaperRules | None = None,
    speakers: Sequence[str] | None = None,
    age: str | None = None,
    tag_map: PathLike | None = None,
    device: str = "auto",
) -> Curves:
    """Scores against sentences heard. Each gold path is one child, and each model one restart of the HMM."""
    models = [models] if isinstance(models, Categories) else models
    paths = as_paths(gold)
    if not (models and paths and seed_counts):
        raise BlickError("curves need a model, a corpus with gold tags, and a number of seeds.")
    children = [read_child(path, models[0].tokeniser, speakers, tag_map, age) for path in paths]
    return measure_curves(models, children, seed_counts, rules or PaperRules(), choose_device(device))


def _model_output(
    output: PathLike | None, corpus: Corpus, lists: list[Grammar | PathLike | None], overwrite: bool
) -> Output | None:
    given = corpus if isinstance(corpus, list | tuple) else [corpus]  # a stream can be read only once
    inputs = [each for each in (*lists, *given) if isinstance(each, str | os.PathLike)]
    return None if output is None else Output(output, MODEL, inputs, overwrite)


def _read(grammar: Grammar | PathLike) -> Grammar:
    from blick.grammars import as_grammar  # its parser is slow to import

    return as_grammar(grammar)


def _conclude(model: Categories, output: Output | None, checkpoint: Checkpoint | None) -> None:
    if output:
        output.write(model.as_bytes())
    if checkpoint:
        checkpoint.discard()


def _settings(
    states: int | None,
    seed: int,
    seeds: PathLike | None,
    function_words: PathLike | None,
    clitics: PathLike | None,
) -> tuple[WordLists, Tokeniser]:
    lists = WordLists.read(seeds, function_words)
    if states is not None:
        check_states(states, lists.function_words)
    _at_least(0, "the random seed", seed)
    return lists, Tokeniser() if clitics is None else Tokeniser(read_clitics(clitics))


def _at_least(least: int, what: str, value: int) -> None:
    if value < least:
        raise BlickError(f"{what} must be at least {least}, not {value}.")


def _heard(
    corpus: Corpus, tokeniser: Tokeniser, speakers: Sequence[str] | None, age: str | None
) -> Iterator[str | Utterance]:
    paths = []
    for item in [corpus] if isinstance(corpus, str | os.PathLike) else corpus:
        if isinstance(item, Utterance):
            yield item
        else:
            paths.append(item)
    if paths:
        yield from read_speech(paths, tokeniser, speakers, age)


def _tokenised(heard: Iterator[str | Utterance], tokeniser: Tokeniser) -> Iterator[Utterance]:
    return (tokeniser.tokenise(each) if isinstance(each, str) else each for each in heard)


def _now_and_then(say: Say) -> Say:
    last = -_PROGRESS_EVERY

    def say_if_due(message: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _PROGRESS_EVERY:
            last = time.monotonic()
            say(message)

    return say_if_due
