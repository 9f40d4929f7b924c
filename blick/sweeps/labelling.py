"""The labelling experiment: how well an HMM and a few seed nouns find one child's nouns and verbs."""

import math
from functools import partial
from itertools import product
from typing import Any

from blick.categories import label_corpus
from blick.jobs.fingerprints import code_fingerprint, fingerprint
from blick.sweeps.cells import Cell, CellMeasure, Experiment, Setting
from blick.sweeps.grid import Table
from blick.sweeps.hmms import Hmm
from learner.categories import Categories
from learner.categories.curves.curve import BATCH, DEFAULT, INCREMENTAL
from learner.categories.curves.measuring import read_child
from learner.categories.curves.scores import running_scores
from learner.categories.labelling.paper import PaperRules
from learner.corpora import Sentence

_METHODS: dict[str, str | PaperRules] = {
    DEFAULT: DEFAULT,
    INCREMENTAL: PaperRules(),
    BATCH: PaperRules(batch=True),
    f"{INCREMENTAL} unaggregated": PaperRules(aggregate=False),
    f"{BATCH} unaggregated": PaperRules(batch=True, aggregate=False),
}


def plan(table: Table, hmms: list[Hmm]) -> tuple[Experiment, list[Cell]]:
    if not hmms:
        raise table.error("", "[labelling] needs an [hmm] table, with a corpus or models.")
    methods, listed = table.texts("methods", [DEFAULT, INCREMENTAL]), min(hmm.seeds for hmm in hmms)
    table.check_choices("methods", methods, _METHODS)
    counts, paths = table.numbers("seed_counts", [listed]), table.files("children")
    if max(counts) > listed:
        raise table.error("seed_counts", f"there are only {listed} seed nouns, not {max(counts)}.")
    table.check_size(len(paths) * len(hmms) * len(methods) * len(counts))
    speakers, tag_map = table.texts("speakers"), table.file_if_given("tag_map")
    age = next(iter(table.texts("age")), None)
    with table.blaming("speakers"):
        children = {
            name: [
                Sentence(each.utterance, each.tags)  # without the trees, which no worker needs
                for each in read_child(path, hmms[0].tokeniser, speakers, tag_map, age)
            ]
            for name, path in paths.items()
        }
    heard = {
        name: fingerprint([(each.utterance.forms, each.tags) for each in child])
        for name, child in children.items()
    }
    cells = []
    for child, hmm, method, count in product(children, hmms, methods, counts):
        settings: dict[str, Setting] = {"experiment": table.name, "child": child, "states": hmm.states}
        settings |= {"restart": hmm.restart, "method": method, "seed_count": count}
        key = fingerprint(code_fingerprint(), heard[child], hmm.key, method, count)
        cells.append(Cell(key, settings, hmm.key))
    return partial(_measure, children), cells


def _measure(
    children: dict[str, list[Sentence]], settings: dict[str, Any], model: Categories | None
) -> list[CellMeasure]:
    assert model
    child, seeded = children[settings["child"]], model.with_seeds(count=settings["seed_count"])
    utterances = (sentence.utterance for sentence in child)
    labelled = label_corpus(seeded, utterances, method=_METHODS[settings["method"]], device="cpu")
    return [
        CellMeasure(name, None if math.isnan(scores[-1]) else round(float(scores[-1]), 2))
        for name, scores in running_scores(labelled, child)._asdict().items()
    ]
