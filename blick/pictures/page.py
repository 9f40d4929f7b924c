"""A grammar as one HTML page that needs no network, and as a short summary for notebooks."""

import os
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from blick.analyzer import Analyzer
from blick.hearing import Tagger
from blick.pictures.catalogue import definitions, hierarchies
from blick.pictures.figure import draw
from blick.pictures.svg import legible
from blick.scoring.points import Point, read_curve
from grammar.files.access import PathLike
from grammar.model.definitions import Grammar
from learner.pairs import Pair, read_utterances

if TYPE_CHECKING:
    from jinja2 import Environment

SAMPLES = 8
_IN_SUMMARY = 20  # phrases, and as many words


def report(
    grammar: Grammar | PathLike,
    utterances: PathLike | Iterable[str | Pair] | None = None,
    *,
    curve: PathLike | Sequence[Point] | None = None,
    categories: Tagger = None,
    samples: int = SAMPLES,
) -> str:
    """The text of the page. It draws the first `samples` of `utterances`, or of the grammar's examples."""
    title = "Grammar" if isinstance(grammar, Grammar) else Path(grammar).name
    points, plot = _curve(curve)
    analyzer = Analyzer(grammar, categories)
    grammar = analyzer.grammar
    if isinstance(utterances, str | os.PathLike):
        utterances = read_utterances(utterances)
    chosen = islice(_examples(grammar) if utterances is None else utterances, samples)
    analyses = analyzer.analyze_pairs(each if isinstance(each, Pair) else Pair(each) for each in chosen)
    page = templates().get_template("report.html")
    return legible(
        page.render(
            title=title,
            size=describe_size(grammar),
            data={"definitions": definitions(grammar), "hierarchies": hierarchies(grammar)},
            points=points,
            plot=plot,
            drawings=[draw(analysis) for analysis in analyses],
        )
    )


def summary(grammar: Grammar) -> str:
    """HTML with no script, which a notebook would remove."""
    everything = definitions(grammar)
    kinds = ([each for each in everything if each["is_word"] is is_word] for is_word in (False, True))
    shown = [each for kind in kinds for each in kind[:_IN_SUMMARY]]
    page = templates().get_template("summary.html")
    return legible(page.render(size=describe_size(grammar), shown=shown, more=len(everything) - len(shown)))


def describe_size(grammar: Grammar) -> str:
    words = sum(bool(each.forms) for each in grammar.constructions.values())
    others = len(grammar.constructions) - words
    return f"{words:,} words, {others:,} other constructions, {len(grammar.concepts):,} concepts"


def _curve(curve: PathLike | Sequence[Point] | None) -> tuple[Sequence[Point], str]:
    """The points, and their plot in base 64."""
    if not curve:
        return (), ""
    from blick.pictures.plot import plot_curve  # matplotlib is slow to import

    points = read_curve(curve) if isinstance(curve, str | os.PathLike) else curve
    return points, b64encode(plot_curve(points, "svg")).decode()


def _examples(grammar: Grammar) -> Iterable[str]:
    """Those that its author wrote, and then those of its most used constructions."""
    written = sorted(grammar.examples, key=lambda each: (each.place.file, each.place.line, each.text))
    ranked = sorted(grammar.constructions.values(), key=lambda each: -grammar.usage.used[each.name])
    texts = [*(each.text for each in written if not each.rejected), *(each.example for each in ranked)]
    return dict.fromkeys(filter(None, texts))


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader

    templates = Environment(loader=PackageLoader("blick.pictures"), autoescape=True, trim_blocks=True)
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return templates
