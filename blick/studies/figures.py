"""A study's figures, one for each question. A line is the mean over the orders, in a band of their range."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from blick.pictures.plot import show_ages

Row = dict[str, Any]

# Okabe and Ito's colours, with shapes that tell the lines apart in print too.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
_MARKERS = "os^Dv<>P"
_PER_CENT, _LONGEST_LABEL = "%", 42
_PAD = 12  # points, so that a marker at 100% does not touch the title
_JITTER = 0.08  # months, since many constructions share their dates


class Panel(NamedTuple):
    title: str
    unit: str
    lines: dict[str, str]  # each measure's label. One that has items gets a line for each.
    most: int = len(_COLOURS)  # items


class Question(NamedTuple):
    title: str
    caption: str
    panels: tuple[Panel, ...]


_EMERGENCE = Panel("Emergence", "", {"child_first_use": ""})
FIGURES = {
    "knowledge": Question(
        "What does it know?",
        "Words are counted by their concepts, and classed by the corpus's tags if it has any. Each dot is a "
        "construction of the last grammar that the child uses. Above the line, the learner had it first.",
        (
            Panel("Words", "Number", {"nouns": "nouns", "verbs": "verbs"}),
            Panel("Constructions", "Number", {"constructions": ""}),
            _EMERGENCE,
        ),
    ),
    "verb-islands": Question(
        "Verb islands first?",
        "A construction is item-based if a slot takes one particular content word, and a verb island if that "
        "is its verb. The shares are of all that has been heard so far, as that month's grammar analyses it.",
        (
            Panel(
                "Item-based uses",
                "% of uses",
                {"item_based_uses": "any word fixed", "verb_island_uses": "verb fixed"},
            ),
            Panel("Verbs in a construction", "Mean", {"verbs_per_construction": ""}),
            Panel("The widest constructions", "Verbs", {"construction_verbs": ""}, most=4),
        ),
    ),
    "productivity": Question(
        "When is syntax productive?",
        "A made-up verb must get just the roles of its frame. A word heard once must get its role in "
        "another sentence. Subject, verb, object is set against two other orders, so chance is 33%.",
        (
            Panel(
                "A novel verb",
                _PER_CENT,
                {f"novel_{each}": each for each in ("transitive", "intransitive", "ditransitive")},
            ),
            Panel("A word heard once", _PER_CENT, {"one_exposure_noun": "noun", "one_exposure_verb": "verb"}),
            Panel(
                "Subject, verb, object",
                _PER_CENT,
                {"order_preferred": "least surprising", "order_said": "said"},
            ),
        ),
    ),
    "understanding": Question(
        "Does it understand?",
        "The learner has heard neither the adults' next recording nor the child's speech in that month.",
        tuple(
            Panel(
                title,
                _PER_CENT,
                {f"adult_{score}": "the adults' next recording", f"child_{score}": "the child"},
            )
            for title, score in (("Whole meaning right", "exact"), ("Binding F1", "binding_f1"))
        ),
    ),
    "speech": Question(
        "Does it talk like the child?",
        "Each speaker is given what the child meant. The baseline puts a word for each concept in the order "
        "that the adults' bigrams favour. Two panels score only utterances that name two things or more.",
        (
            Panel(
                "The child's word order",
                _PER_CENT,
                {"said_word_order": "blick", "bigram_word_order": "bigrams"},
            ),
            Panel(
                "The child's very words",
                _PER_CENT,
                {"said_exact_combinations": "blick", "bigram_exact_combinations": "bigrams"},
            ),
            Panel(
                "Mean length of utterance",
                "Words",
                {"said_mlu": "blick", "bigram_mlu": "bigrams", "child_mlu": "the child"},
            ),
        ),
    ),
    "probes": Question(
        "Your own question",
        "A minimal pair's margin is the surprisal of the bad sentence less that of the good one.",
        (
            Panel("Pairs understood", _PER_CENT, {"probe_exact": ""}),
            Panel("Good sentence preferred", _PER_CENT, {"probe_preferred": ""}),
            Panel("Margin", "Bits", {"probe_margin": ""}),
            Panel("Expectations met", _PER_CENT, {"probe_met": ""}),
        ),
    ),
}


def draw(name: str, rows: Sequence[Row]) -> Figure | None:
    """None if nothing was measured for it."""
    rows = [row for row in rows if row["value"] is not None]
    measured = {row["measure"] for row in rows}
    panels = [panel for panel in FIGURES[name].panels if not measured.isdisjoint(panel.lines)]
    if not panels:
        return None
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        show_ages(axes)
        if panel is _EMERGENCE:
            _scatter(axes, [row for row in rows if row["order"] == 0])
        else:
            _lines(axes, panel, rows)
    return figure


def _lines(axes: Axes, panel: Panel, rows: Sequence[Row]) -> None:
    found: dict[str, dict[int, list[float]]] = {}
    for measure, label in panel.lines.items():
        for row in (row for row in rows if row["measure"] == measure):
            found.setdefault(row["item"] or label, defaultdict(list))[row["age"]].append(row["value"])
    labels = list(found)
    if panel.most < len(_COLOURS):
        last = max(max(line) for line in found.values())
        labels.sort(key=lambda label: -mean(found[label].get(last, [0])))
    for label, colour, marker in zip(labels[: panel.most], _COLOURS, _MARKERS, strict=False):
        low, middle, high = (
            [summary(each) for each in found[label].values()] for summary in (min, mean, max)
        )
        ages = list(found[label])
        axes.plot(ages, middle, color=colour, marker=marker, markersize=4, clip_on=False)
        axes.fill_between(ages, low, high, color=colour, alpha=0.15, lw=0)
    axes.set_title(panel.title, pad=_PAD)
    axes.set_ylabel(panel.unit)
    axes.set_ylim(
        min(axes.get_ylim()[0], 0) if panel.unit == "Bits" else 0, 100 if panel.unit == _PER_CENT else None
    )
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    if any(labels):
        shown = [label if len(label) <= _LONGEST_LABEL else f"…{label[-_LONGEST_LABEL:]}" for label in labels]
        shown = shown[: panel.most]
        key = axes.legend(
            axes.lines,
            shown,
            frameon=False,
            fontsize="small",
            loc="upper center",
            bbox_to_anchor=(0.5, -0.2),
            ncols=1 + (max(map(len, shown)) < 20),
        )
        for text in key.get_texts():
            text.set_parse_math(False)


def _scatter(axes: Axes, rows: Sequence[Row]) -> None:
    emerged, child = (
        {row["item"]: row["value"] for row in rows if row["measure"] == name}
        for name in ("emerged", "child_first_use")
    )
    points = np.array([(emerged[name], age) for name, age in child.items()]).reshape(-1, 2)
    across, up = (points + np.random.default_rng(0).normal(0, _JITTER, points.shape)).T
    axes.scatter(across, up, s=7, alpha=0.4, lw=0, color=_COLOURS[0])
    span = min(row["age"] for row in rows), max(row["age"] for row in rows) + 1
    axes.plot(span, span, color="grey", lw=0.8)
    correlation = [f" (ρ = {row['value']:.2f})" for row in rows if row["measure"] == "emergence_correlation"]
    axes.set_title("Emergence" + "".join(correlation), pad=_PAD)
    axes.set(
        xlabel="Emerges in the learner",
        ylabel="First used by the child",
    )
    axes.yaxis.set_major_locator(axes.xaxis.get_major_locator())
    axes.yaxis.set_major_formatter(axes.xaxis.get_major_formatter())
