"""The HMMs of a sweep: trained once for each number of states and restart, and shared by its cells."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

from blick.jobs.fingerprints import code_fingerprint, fingerprint
from blick.jobs.workers import as_finished
from blick.sweeps.grid import Table
from grammar.errors import BlickError
from grammar.text.tokeniser import Tokeniser, read_clitics
from learner.categories import Categories
from learner.categories.hmm.device import CPU
from learner.categories.hmm.speech import Speech
from learner.categories.hmm.training import CodedCorpus, Training, default_starts
from learner.categories.hmm.variational import allowed_states, check_states
from learner.categories.wordlists import WordLists
from learner.corpora import read_speech


@dataclass(frozen=True)
class Hmm:
    key: str  # the fingerprint of all that went into it
    states: int
    restart: int  # its random seed, or its place among `models`
    seeds: int  # how many seed nouns it has
    tokeniser: Tokeniser


@dataclass(frozen=True)
class _HmmSetup:
    corpus: CodedCorpus
    lists: WordLists
    iterations: int | None

    def train(self, hmm: Hmm) -> Categories:
        """On the CPU, because a GPU's sums differ in their last digits."""
        corpus, lists = self.corpus, self.lists
        allowed = allowed_states(corpus.words, lists.function_words, hmm.states)
        starts = default_starts(corpus, hmm.states) if self.iterations is None else 1
        counts = Training(corpus, allowed, CPU, self.iterations, starts, hmm.restart).run(lambda _: None)
        seeds = lists.seeds(corpus.words)
        return Categories(tuple(corpus.words), counts, seeds, lists.function_words, hmm.tokeniser)


class Hmms:
    """`planned` is known as soon as the inputs are read. `ready` trains them."""

    def __init__(self, table: Table | None, say: Callable[[str], None]) -> None:
        self.planned: list[Hmm] = []
        self._say = say
        self._models: dict[str, Categories] = {}
        if table and "models" in table.values:
            self._load(table)
        elif table:
            self._plan(table)

    def ready(
        self, keys: set[str | None], folder: Path, workers: int | None, scheduler: str | None
    ) -> dict[str, Categories]:
        """The models with these keys. Those that an earlier run left in the folder are not trained again."""
        missing = []
        for hmm in (hmm for hmm in self.planned if hmm.key in keys and hmm.key not in self._models):
            try:
                self._models[hmm.key] = Categories.load(folder / f"{hmm.key}.npz")
            except BlickError:
                missing.append(hmm)
        if missing:
            self._say(f"Training HMMs: {len(missing)}.")
            for hmm, model in as_finished(self._recipe.train, missing, workers, scheduler):
                model.save(folder / f"{hmm.key}.npz", overwrite=True)  # what is there is damaged
                self._models[hmm.key] = model
                self._say(f"Trained restart {hmm.restart} with {hmm.states} states.")
        return {key: model for key, model in self._models.items() if key in keys}

    def _load(self, table: Table) -> None:
        for key in sorted(table.values.keys() - {"models", "seeds"}):
            raise table.error(key, f"models are trained already, so {key} does not go with them.")
        for restart, path in enumerate(table.files("models").values()):
            model = Categories.load(path).with_seeds(table.file_if_given("seeds"))
            lists = model.words, model.seeds, model.function_words, model.tokeniser.clitics
            key = fingerprint(lists, [counts.tobytes() for counts in model.counts])
            self._models[key] = model
            self.planned.append(Hmm(key, len(model.counts.start), restart, len(model.seeds), model.tokeniser))

    def _plan(self, table: Table) -> None:
        lists = WordLists.read(table.file_if_given("seeds"), table.file_if_given("function_words"))
        clitics, iterations = table.file_if_given("clitics"), table.number("iterations")
        tokeniser = Tokeniser(read_clitics(clitics)) if clitics else Tokeniser()
        sizes, restarts = table.numbers("states", [80]), range(table.number("restarts") or 1)
        with table.blaming("states"):
            for states in sizes:
                check_states(states, lists.function_words)
        with table.blaming("corpus"):
            lines = read_speech(list(table.files("corpus").values()), tokeniser)
            corpus = CodedCorpus.of(Speech.of(lines, tokeniser))
            lists.check(dict(zip(corpus.words, corpus.frequencies, strict=True)), self._say)
        with table.blaming("states"):
            check_states(max(sizes), lists.function_words, len(corpus.words))
        self._recipe = _HmmSetup(corpus, lists, iterations)
        seeds = lists.seeds(corpus.words)
        heard = fingerprint(corpus.words, corpus.counted(), seeds, lists.function_words)
        key = partial(fingerprint, code_fingerprint(), heard, tokeniser.clitics, iterations)
        self.planned = [
            Hmm(key(states, restart), states, restart, len(seeds), tokeniser)
            for states, restart in product(sizes, restarts)
        ]
