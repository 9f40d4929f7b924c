"""A sweep's pictures: for each condition, the mean of its repeats in a band of their range."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from grammar.files.outputs import Output
from learner.categories.curves.plot import save_figure
from learner.pairs.ages import write_age

Row = dict[str, Any]


class _Axes(NamedTuple):
    across: str  # the column along the x axis
    title: str
    repeats: str
    panels: dict[str, str]


_LAYOUTS = {
    "labelling": _Axes(
        "seed_count",
        "Seed nouns",
        "children and restarts",
        {"noun_f": "Noun F (%)", "verb_precision": "Verb precision (%)"},
    ),
    "learning": _Axes(
        "size",
        "Pairs heard",
        "orders and restarts",
        {"exact": "Exact match (%)", "binding_f1": "Binding F1 (%)", "constructions": "Constructions"},
    ),
}
_COLOURS, _MARKERS = 10, "os^Dv"


def draw(experiment: str, rows: Sequence[Row], outputs: Sequence[Output]) -> None:
    layout = _LAYOUTS[experiment]
    if by_age := any(row.get("age") is not None for row in rows):
        layout = layout._replace(across="age", title="Age (years;months)")
    figure = Figure(figsize=(3 + 3.6 * len(layout.panels), 4), layout="constrained")
    has_sizes = len({row["states"] for row in rows} - {None}) > 1
    lines: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row["kind"] is None and row["value"] is not None:
            lines[_condition(row, has_sizes)].append(row)
    ticks = sorted({row[layout.across] for row in rows})
    panels = figure.subplots(1, len(layout.panels))
    for axes, (measure, title) in zip(panels, layout.panels.items(), strict=True):
        for number, (condition, own) in enumerate(lines.items()):
            points = [(row[layout.across], row["value"]) for row in own if row["measure"] == measure]
            _line(axes, points, condition, number)
        axes.set(xlabel=layout.title, ylabel=title, xscale="log" if ticks and not by_age else "linear")
        axes.set_xticks(ticks, [write_age(tick) if by_age else f"{tick:,}" for tick in ticks])
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.3)
    key = f"Mean and range over\n{layout.repeats}"
    figure.legend(
        *panels[0].get_legend_handles_labels(), title=key, loc="outside right center", frameon=False
    )
    save_figure(figure, outputs)


def _condition(row: Row, has_sizes: bool) -> str:
    parts = [
        row["method"] or ("labels" if row["labels"] else "no labels"),
        f"{row['states']} states" if has_sizes and row["states"] else None,
        row["without"] and f"without {row['without']}",
        row.get("distractors") and f"{row['distractors']} distractors",
    ]
    return ", ".join(filter(None, parts))


def _line(axes: Axes, points: list[tuple[int, float]], condition: str, number: int) -> None:
    repeats: dict[int, list[float]] = defaultdict(list)
    for across, value in sorted(points):
        repeats[across].append(value)
    low, middle, high = ([summary(each) for each in repeats.values()] for summary in (min, mean, max))
    colour, marker = f"C{number % _COLOURS}", _MARKERS[number % len(_MARKERS)]
    axes.plot(list(repeats), middle, color=colour, marker=marker, label=condition, clip_on=False)
    axes.fill_between(list(repeats), low, high, color=colour, alpha=0.12, lw=0)
    axes.vlines(list(repeats), low, high, color=colour, lw=1)  # a band needs two points to be seen
