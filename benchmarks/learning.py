"""The learner's accuracy and speed, as the mean and spread of several example orders.

python benchmarks/learning.py PAIRS_FOLDER --categories MODEL.npz [--only brown geo] [--orders 3]
python benchmarks/learning.py PAIRS_FOLDER --categories MODEL.npz --ablations | --sources
python benchmarks/learning.py PAIRS_FOLDER --categories MODEL.npz --files TRAIN TEST [--pairs N] [--sample N]

The folder has brown/, cogs/, slog/ and geo-*/. The first order is the file's own. Each run has a process
and a core to itself.
"""

import argparse
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from threadpoolctl import threadpool_limits

import blick
from blick.jobs.workers import cores
from grammar.model.utterance import Utterance
from learner.constructions.learner import OPERATORS
from learner.scores import Score


class Task(NamedTuple):
    name: str
    train: str
    test: str
    labels: bool = False
    pairs: int | None = None  # to learn from
    sample: int | None = None  # of the test rows
    renamed: bool = False
    without: tuple[str, ...] = ()
    lacks: str = ""  # a source of knowledge that no option switches off


_BATCH, _SHUFFLES = 2000, 300  # test rows
CASES = "the cases of slog_cases.py"
TASKS = [
    Task("brown", "brown/train", "brown/test", labels=True),
    Task("brown, distractors", "brown/train-distractors", "brown/test", labels=True),
    Task("brown, no cues", "brown/train", "brown/test", labels=True, without=("cues",)),
    Task("brown, 1,000 pairs", "brown/train", "brown/test", labels=True, pairs=1000),
    Task("brown, 1,000 pairs, no labels", "brown/train", "brown/test", pairs=1000),
    Task("cogs", "cogs/train", "cogs/gen"),
    Task("cogs, train-500", "cogs/train-500", "cogs/gen", sample=3000),
    Task("slog", "slog/train", CASES),
    *(Task(f"geo-{code}", f"geo-{code}/train", f"geo-{code}/test") for code in ("en", "de", "zh", "th")),
    Task("renamed brown", "brown/train", "brown/test", labels=True, renamed=True),
    Task("renamed geo-en", "geo-en/train", "geo-en/test", renamed=True),
    Task("renamed cogs", "cogs/train", "cogs/gen", sample=3000, renamed=True),
]
# Cues would make up for much of what a missing operator does, so each is taken away along with them.
_OFF = [(), ("cues",), *((each, "cues") for each in OPERATORS if each != "cues")]
ABLATIONS = [
    Task(
        f"{name} without {' and '.join(off) or 'nothing'}",
        *(f"{name}/train", f"{name}/dev", name == "brown", 2000, 600),
        without=off,
    )
    for name in ("cogs", "brown")
    for off in _OFF
]
_label = Utterance.with_labels
_REMOVALS = {
    "states": patch.object(
        Utterance, "with_labels", lambda said, labels, _, kin: _label(said, labels, (), kin)
    ),
    "bindings": patch("asp.tuning.CHOOSIEST", 0),
}
SOURCES = [
    Task(f"{pairs or 'all'} pairs without {name}", "brown/train", "brown/dev", True, pairs)._replace(**change)
    for pairs in (100, 1000, None)
    for name, change in {
        "nothing": {},
        "the HMM": {"labels": False},
        **{name: {"lacks": name} for name in _REMOVALS},
        "cues": {"without": ("cues",)},
    }.items()
]


def renamed(pair: blick.Pair) -> blick.Pair:
    """With an arbitrary symbol for each concept that a word could name."""
    graph = pair.meaning_graph()
    symbols = (
        each if each == "_" else "c" + sha256(each.encode()).hexdigest()[:8] for each in graph.concepts
    )
    return replace(pair, meaning=blick.write_graph(replace(graph, concepts=tuple(symbols))))


def shuffled(text: str, shuffler: random.Random) -> str | None:
    """In another order, with any final punctuation still last. None for fewer than three different words."""
    words = text.split()
    end = [] if any(map(str.isalnum, "".join(words[-1:]))) or not words else [words.pop()]
    if len(set(words)) < 3:
        return None
    while (order := shuffler.sample(words, len(words))) == words:
        pass
    return " ".join(order + end)


def read(folder: Path, name: str) -> list[blick.Pair]:
    if name != CASES:
        return list(blick.read_pairs(name if Path(name).suffix else folder / f"{name}.jsonl"))
    with tempfile.TemporaryDirectory() as scratch:
        script, cases = Path(__file__).with_name("slog_cases.py"), Path(scratch, "cases.jsonl")
        subprocess.run([sys.executable, script, folder / "slog/train.jsonl", cases, "--seed=1"], check=True)
        return list(blick.read_pairs(cases))


def run(task: Task, order: int, folder: Path, model: Path) -> dict[str, float]:
    threadpool_limits(1)
    if task.lacks:
        _REMOVALS[task.lacks].start()
    train, test = read(folder, task.train), read(folder, task.test)
    if order:
        random.Random(order).shuffle(train)
    train = train[: task.pairs]
    if task.sample and task.sample < len(test):
        test = random.Random(0).sample(test, task.sample)
    if task.renamed:
        train, test = list(map(renamed, train)), list(map(renamed, test))
    tagger = blick.Categories.load(model) if task.labels else None
    started = time.perf_counter()
    learner = blick.Learner(categories=tagger, without=task.without)
    for _ in learner.hear_pairs(train):
        pass
    grammar, seconds = learner.finish(), time.perf_counter() - started
    learning_megabytes = _peak_megabytes()

    heard = {word for pair in train for word in pair.utterance.lower().split()}
    score, familiar, times, proved = Score(), Score(), [], 0
    analyzer = blick.Analyzer(grammar, tagger)
    is_large, is_likelier, shuffler = [], [], random.Random(0)
    for pair in test:
        started = time.perf_counter()
        analysis = analyzer.analyze(pair.utterance)
        times.append(1000 * (time.perf_counter() - started))
        proved += analysis.optimal
        if _has_head_with_two_roles(pair):
            is_large.append(any(len(each.entry.slots) >= 3 for each in analysis.constructs))
        if tagger and len(is_likelier) < _SHUFFLES and (jumble := shuffled(pair.utterance, shuffler)):
            is_likelier.append(analysis.surprisal < analyzer.analyze(jumble).surprisal)
        for each in (score, familiar) if heard.issuperset(pair.utterance.lower().split()) else (score,):
            each.add(pair.meaning_graph(), analysis.meaning)
    started = time.perf_counter()
    batch = sum(1 for _ in analyzer.analyze_pairs(test[:_BATCH], workers=1)) if tagger else 0
    in_batch = {"mean ms, tagged in batches": 1000 * (time.perf_counter() - started) / batch} if batch else {}
    return in_batch | {
        "exact": score.exact,
        "binding F1": score.binding_f1,
        "exact, no new word": familiar.exact,
        "constructions": sum(not each.forms for each in grammar.constructions.values()),
        "% by three constituents, where a head has two roles": _percent(is_large),
        "% less surprising than a shuffle": _percent(is_likelier),
        "file MB": len(blick.dumps(grammar).encode()) / 1e6,
        "kilobits": learner.description_length() / 1000,
        "learning s": seconds,
        "peak MB, learning": learning_megabytes,
        "peak MB, with analysis": _peak_megabytes(),
        "median ms": statistics.median(times),
        "mean ms": statistics.mean(times),
        "% proved": 100 * proved / len(test),
    }


def _has_head_with_two_roles(pair: blick.Pair) -> bool:
    heads = [edge.source for edge in pair.meaning_graph().edges]
    return len(heads) > len(set(heads))


def _percent(outcomes: list[bool]) -> float:
    return 100 * sum(outcomes) / max(len(outcomes), 1)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--categories", type=Path, required=True)
    parser.add_argument("--only", nargs="+", default=[""], help="how the names of the wanted rows begin")
    parser.add_argument("--orders", type=int, default=3)
    parser.add_argument(
        "--ablations", action="store_const", const=ABLATIONS, dest="tasks", help="of operators"
    )
    parser.add_argument("--sources", action="store_const", const=SOURCES, dest="tasks", help="of knowledge")
    parser.add_argument("--files", nargs=2, metavar=("TRAIN", "TEST"), help="in place of the usual rows")
    parser.add_argument("--pairs", type=int, help="learn from only so many")
    parser.add_argument("--sample", type=int, help="test on only so many, drawn with seed 0")
    parser.add_argument("--workers", type=int, default=cores())
    options = parser.parse_args()
    tasks = [each for each in options.tasks or TASKS if each.name.startswith((*options.only,))]
    if options.files:
        tasks = [Task(options.files[0], *options.files, labels=True)]
    tasks = [
        each._replace(pairs=options.pairs or each.pairs, sample=options.sample or each.sample)
        for each in tasks
    ]
    with ProcessPoolExecutor(options.workers, max_tasks_per_child=1) as pool:
        runs = [
            [
                pool.submit(run, task, order, options.folder, options.categories)
                for order in range(options.orders)
            ]
            for task in tasks
        ]
        for task, futures in zip(tasks, runs, strict=True):
            results = [future.result() for future in futures]
            columns = {name: [result[name] for result in results] for name in results[0]}
            figures = (
                f"{name} {statistics.mean(values):.2f} ({min(values):.2f} to {max(values):.2f})"
                for name, values in columns.items()
            )
            print(task.name, *figures, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
