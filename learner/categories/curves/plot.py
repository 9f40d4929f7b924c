"""The picture of the learning curves."""

from collections.abc import Sequence
from io import BytesIO

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from grammar.files.outputs import Output
from learner.categories.curves.curve import BATCH, DEFAULT, GROWING, INCREMENTAL, Curve
from learner.categories.curves.scores import Scores
from learner.categories.hmm.device import Array

_PANELS = {"noun_f": "Noun F (%)", "verb_precision": "Verb precision (%)"}


def draw(curves: Sequence[Curve], heard: Array, outputs: Sequence[Output]) -> None:
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    counts = sorted({curve.seeds for curve in curves})
    palette = matplotlib.colormaps["viridis"]
    colours = {count: palette(0.9 * index / max(len(counts) - 1, 1)) for index, count in enumerate(counts)}
    for axes, (score, title) in zip(figure.subplots(1, len(_PANELS)), _PANELS.items(), strict=True):
        for curve in curves:
            values, colour = curve.scores[:, :, Scores._fields.index(score)], colours[curve.seeds]
            if curve.method == INCREMENTAL:
                axes.plot(heard, values.mean(axis=0), color=colour)
                axes.fill_between(
                    heard, values.min(axis=0), values.max(axis=0), color=colour, alpha=0.12, lw=0
                )
            elif curve.method == GROWING:
                axes.plot(heard, values.mean(axis=0), color=colour, linestyle="--")
            elif curve.method == BATCH:
                axes.axhline(curve.final[score], color=colour, linestyle=":")
            else:
                axes.plot(heard[-1], curve.final[score], "D", color=colour, clip_on=False)
        axes.set(xlabel="Sentences heard", ylabel=title, xlim=(0, heard[-1]))
        axes.spines[["top", "right"]].set_visible(False)
    key = [Line2D([], [], color=colour, lw=4, label=f"{count} seeds") for count, colour in colours.items()]
    key += [
        Line2D([], [], color="grey", label=f"{INCREMENTAL}\n(band: range of HMMs)"),
        Line2D([], [], color="grey", linestyle=":", label=BATCH),
        Line2D([], [], color="grey", linestyle="--", label=GROWING),
        Line2D([], [], color="grey", linestyle="", marker="D", label=f"{DEFAULT} method"),
    ]
    figure.legend(handles=key, loc="outside right center", frameon=False)
    save_figure(figure, outputs)


def save_figure(figure: Figure, outputs: Sequence[Output]) -> None:
    """Text stays text in an SVG, and the same figure gives the same file."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "blick"}):
        for output in outputs:
            ending = output.path.suffix[1:]
            undated = {"CreationDate" if ending == "pdf" else "Date": None}
            figure.savefig(picture := BytesIO(), format=ending, dpi=150, metadata=undated)
            output.write(picture.getvalue())
