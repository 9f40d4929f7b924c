"""The learning experiment: a grammar learned from some pairs in some order, and scored on others."""

import random
from functools import partial
from itertools import product
from typing import Any

from blick.grammars import dumps, load
from blick.hearing import as_pairs
from blick.jobs.fingerprints import code_fingerprint, fingerprint
from blick.learning import Learner
from blick.scoring.evaluation import evaluate
from blick.selection import in_order_of_age, select_pairs, shuffled_within_recordings, with_distractors
from blick.sweeps.cells import Cell, CellMeasure, Experiment, Setting
from blick.sweeps.grid import Table
from blick.sweeps.hmms import Hmm
from grammar.model.definitions import Grammar
from learner.categories import Categories
from learner.pairs import Pair
from learner.pairs.ages import read_age

_AND = "+"


def plan(table: Table, hmms: list[Hmm]) -> tuple[Experiment, list[Cell]]:
    labels = table.each("labels", [bool(hmms)], lambda value: isinstance(value, bool), "true, false or both")
    if True in labels and not hmms:
        raise table.error("labels", "labels need an [hmm] table, with a corpus or models.")
    taggers = [hmm for labelled in labels for hmm in (hmms if labelled else [None])]
    orders, ablations = range(table.number("orders") or 1), _ablations(table)
    train, test = as_pairs(table.file("train")), as_pairs(table.file("test"))
    ages, distractors = _ages(table, train), _distractors(table, train)
    sizes = list(ages.values()) or table.numbers("sizes", [len(train)])
    if max(sizes) > len(train):
        raise table.error("sizes", f"there are only {len(train):,} pairs to learn from, not {max(sizes):,}.")
    table.check_size(len(sizes) * len(orders) * len(taggers) * len(ablations) * len(distractors))
    start = load(path) if (path := table.file_if_given("grammar")) else None
    # A bad row is found before the first cell is run.
    Learner(start).hear_pairs(train)
    for pair in test:
        pair.meaning_graph()
        pair.scene_graph()

    fixed = fingerprint(code_fingerprint(), start and dumps(start), _content(test))
    cells = []
    amounts: list[dict[str, Any]] = [{"size": size, "age": age} for age, size in ages.items()]
    for amount, order, noise in product(amounts or [{"size": size} for size in sizes], orders, distractors):
        chosen = {"experiment": table.name, **amount, "order": order, **noise}
        heard = fingerprint(_content(_lesson(train, chosen)))
        for hmm, without in product(taggers, ablations):
            settings: dict[str, Setting] = dict(chosen)
            settings |= {"labels": hmm is not None, "without": without}
            settings |= {"states": hmm.states, "restart": hmm.restart} if hmm else {}
            tagger = hmm.key if hmm else None
            cells.append(Cell(fingerprint(fixed, heard, order, tagger, without), settings, tagger))
    return partial(_measure, train, test, start), cells


def _ablations(table: Table) -> list[str]:
    """Each as the table names it: `merging+composition`, or nothing for the whole learner."""

    def fits(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(name, str) for name in value)

    none: list[list[str]] = [[]]
    chosen = table.each("without", none, fits, 'lists of operators, as [[], ["merging"]]')
    with table.blaming("without"):
        for names in chosen:
            Learner(without=set(names))
    return list(dict.fromkeys(_AND.join(sorted(set(names))) for names in chosen))


def _ages(table: Table, train: list[Pair]) -> dict[int, int]:
    """For each month that is asked for, how many pairs have been heard by its end."""
    written: list[int | str] = table.each(
        "ages", [], lambda value: type(value) in (int, str), 'months or ages, as [24, "2;6"]'
    )
    if written and "sizes" in table.values:
        raise table.error("ages", "give either sizes or ages.")
    with table.blaming("ages"):
        months = [int(read_age(each) or 0) for each in written]
        return {month: len(list(select_pairs(in_order_of_age(train), f"0-{month}"))) for month in months}


def _distractors(table: Table, train: list[Pair]) -> list[dict[str, int]]:
    counts: list[int] = table.each(
        "distractors", [], lambda value: type(value) is int, "whole numbers, as [0, 2, 4]"
    )
    with table.blaming("distractors"):
        for count in counts:
            with_distractors(train[:1], count)
    return [{"distractors": count} for count in counts] or [{}]


def _lesson(train: list[Pair], settings: dict[str, Any]) -> list[Pair]:
    """Order 0 is the file's own. In any order, a smaller size is the start of a larger one."""
    size, order = settings["size"], settings["order"]
    if "age" in settings:
        return shuffled_within_recordings(
            with_distractors(train[:size], settings.get("distractors", 0)), order
        )
    train = with_distractors(train, settings.get("distractors", 0))
    return (random.Random(order).sample(train, len(train)) if order else train)[:size]


def _content(pairs: list[Pair]) -> list[tuple[object, ...]]:
    return [(pair.utterance, pair.meaning, pair.scene, pair.candidates, pair.kind) for pair in pairs]


def _measure(
    train: list[Pair],
    test: list[Pair],
    start: Grammar | None,
    settings: dict[str, Any],
    model: Categories | None,
) -> list[CellMeasure]:
    without = set(filter(None, settings["without"].split(_AND)))
    learner = Learner(start, model, seed=settings["order"], without=without)
    for _ in learner.hear_pairs(_lesson(train, settings)):
        pass
    grammar = learner.finish()
    words = sum(bool(each.forms) for each in grammar.constructions.values())
    sizes = [
        CellMeasure("words", words),
        CellMeasure("constructions", len(grammar.constructions) - words),
        CellMeasure("bits", round(learner.description_length(), 1)),
    ]
    result = evaluate(grammar, test, model, workers=1)
    if result.refused:
        raise result.refused[0]
    return sizes + [
        CellMeasure(name, round(value, 2), kind)
        for kind, score in [("", result.overall), *result.by_kind.items()]
        for name, value in (("exact", score.exact), ("binding_f1", score.binding_f1))
    ]
