"""The picture of a learning curve."""

from collections.abc import Sequence
from io import BytesIO

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

from blick.scoring.points import Point
from learner.pairs.ages import write_age

_PANELS = {
    "Held-out accuracy (%)": {"exact": "exact match", "binding_f1": "binding F1"},
    "Grammar size": {"words": "words", "constructions": "other constructions"},
    "Description length (bits)": {"bits": "grammar and data", "bits_per_pair": "for each pair heard"},
}


def show_ages(axes: Axes) -> None:
    """Label an x axis of months as acquisition researchers do."""
    axes.set(xlabel="Age (years;months)", xscale="linear")
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 3, 6, 10], integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(lambda months, _: write_age(months))


def plot_curve(points: Sequence[Point], file_format: str) -> bytes:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    by_age = len({point.age for point in points} - {None}) == len(points) > 1
    heard = [point.age or 0 if by_age else point.pairs for point in points]
    accuracy, *_ = panels = figure.subplots(1, len(_PANELS), sharex=True)
    for axes, (title, lines) in zip(panels, _PANELS.items(), strict=True):
        for column, label in lines.items():
            axes.plot(heard, [getattr(point, column) for point in points], "o-", label=label, clip_on=False)
        axes.set_title(title, pad=12)
        axes.set(xlabel="Pairs heard", xscale="log")
        if axes is accuracy:
            axes.set_ylim(0, 100)
        else:  # words outnumber the other constructions many times over
            axes.set_yscale("symlog", linthresh=1)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            axis.set_minor_formatter(NullFormatter())
        if by_age:
            show_ages(axes)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
    picture = BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "blick"}):  # the same points give the same file
        undated = {"CreationDate" if file_format == "pdf" else "Date": None}
        figure.savefig(picture, format=file_format, dpi=150, metadata=undated)
    return picture.getvalue()
