"""Analyses as people and programs read them. Users' text is never taken for markup."""

from collections.abc import Iterable, Iterator
from math import floor
from typing import TYPE_CHECKING, Any, TextIO

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text
from rich.tree import Tree

from grammar.notation.penman import write_graph

if TYPE_CHECKING:
    from asp.results.analysis import Analysis
    from asp.results.constructs import Construct

_CONTROL_CODES = {code: "\ufffd" for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\n\t"}
_LEAST_WIDTH = 24  # of a column of text that is worth wrapping


class _Screen(Console):
    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterator[Segment]:
        """An escape code in a sentence or a name must not reach the terminal."""
        for piece in super().render(renderable, options):
            yield piece if piece.control else piece._replace(text=piece.text.translate(_CONTROL_CODES))


def console(output: TextIO | None = None) -> Console:
    return _Screen(file=output, markup=False, highlight=False, emoji=False)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_row(analysis: "Analysis") -> dict[str, Any]:
    """What `--json` writes."""
    return {
        "utterance": analysis.utterance.text,
        "meaning": analysis.meaning and write_graph(analysis.meaning),
        "confidence": floor(analysis.confidence * 1000) / 1000,  # rounding up could seem to pass a line
        "cost": analysis.cost,
        "surprisal": analysis.surprisal,
        "complete": analysis.complete,
        "optimal": analysis.optimal,
        "skipped": analysis.skipped,
        "guessed": analysis.guessed,
        "costs": analysis.costs,
        "constructions": sorted(analysis.constructions),
        "reasons": analysis.reasons,
    } | {key: value for key, value in _extras(analysis).items() if value not in (None, [])}


def _extras(analysis: "Analysis") -> dict[str, Any]:
    """What only some analyses have."""
    return {
        "tie": analysis.tie,
        "features": [
            {"construction": each.name, "text": _words(each, analysis), "features": each.features}
            for each in analysis.constructs
            if each.features
        ],
        "morphemes": [
            {"text": _words(each, analysis), "segments": made.segments, "constructions": each.entry.names}
            for each in analysis.constructs
            if (made := each.entry.morphemes)
        ],
    }


def show(analysis: "Analysis", screen: Console) -> None:
    show_tree(analysis, screen)
    show_findings(analysis, screen)
    screen.print()


def show_tree(analysis: "Analysis", screen: Console) -> None:
    tree = Tree(Text(analysis.utterance.text, "bold"))
    for fragment in analysis.fragments:
        _grow(tree, "", fragment, analysis)
    screen.print(tree)


def show_findings(analysis: "Analysis", screen: Console, *, bindings: bool = False) -> None:
    """The meaning, the leftovers and the cost. With `bindings`, also what each word and role came to."""
    rows = {
        # A meaning is left for the terminal to wrap, so that it can be copied whole.
        "meaning": Text(describe_meaning(analysis), "bold", no_wrap=True),
        "refers": Text(", ".join(_references(analysis)) if bindings else ""),
        "bindings": Text(", ".join(_bindings(analysis)) if bindings else ""),
        "skipped": Text(" ".join(analysis.skipped), "bold red"),
        "guessed": Text(" ".join(analysis.guessed), "bold yellow"),
        "why partial": Text("; ".join(analysis.reasons), "red"),
        "explained": Text(", ".join(map(analysis.describe, analysis.explained))),
        "unexplained": Text(", ".join(map(analysis.describe, analysis.remaining_bindings))),
        "cost": Text(describe_cost(analysis)),
        # Without counts, it says nothing that the rows above do not.
        "confidence": Text(
            "" if analysis.surprisal is None else f"{floor(analysis.confidence * 100) / 100:.2f}"
        ),
    }
    show_rows(rows.items(), screen)


def show_rows(rows: Iterable[tuple[str, str | Text]], screen: Console, style: str = "dim") -> None:
    """Titles and their values in two columns, without the empty ones. Only a terminal gets wrapped text."""
    filled = [(title, Text(value) if isinstance(value, str) else value) for title, value in rows if value]
    width = max((cell_len(title) for title, _ in filled), default=0) + 2
    stacked = screen.is_terminal and screen.width - width < _LEAST_WIDTH
    indent = 2 if stacked else width
    for title, value in filled:
        wraps = screen.is_terminal and not value.no_wrap
        lines = value.wrap(screen, max(screen.width - indent, 1)) if wraps else value.split("\n")
        for line in lines:
            line.rstrip()
        lead = "\n" + " " * indent if stacked else " " * (width - cell_len(title))
        screen.print(
            Text.assemble((title, style), lead, Text("\n" + " " * indent).join(lines)), soft_wrap=True
        )


def describe_meaning(analysis: "Analysis") -> str:
    return write_graph(analysis.meaning) if analysis.meaning else "none"


def describe_features(construct: "Construct") -> str:
    return ", ".join(f"{feature}: {value}" for feature, value in construct.features.items())


def describe_cost(analysis: "Analysis") -> str:
    prices = ", ".join(f"{criterion} {amount}" for criterion, amount in analysis.costs.items())
    verdict = "complete" if analysis.complete else "partial"
    verdict += "" if analysis.optimal else ", not proved to be the best"
    verdict += ", tied with another meaning" if analysis.tie else ""
    return f"{analysis.cost}{f' ({prices})' if prices else ''}; {verdict}"


def _references(analysis: "Analysis") -> Iterator[str]:
    """The words that picked out a thing with a name."""
    for construct in analysis.constructs:
        thing = construct.referents.get(None)
        if construct.word and analysis.scene and isinstance(thing, int) and analysis.scene.name(thing):
            yield f'"{_words(construct, analysis)}" = {analysis.scene.name(thing)}'


def _bindings(analysis: "Analysis") -> Iterator[str]:
    """Those of the meaning. With a scene they are mostly the explained ones, which are listed as such."""
    explained = set(map(analysis.describe, analysis.explained))
    for source, role, target in analysis.meaning.bindings() if analysis.meaning else ():
        if (binding := f"{source}.{role}:{target}") not in explained:
            yield binding


def _words(construct: "Construct", analysis: "Analysis") -> str:
    pieces = [(construct.start, construct.end), *construct.later_pieces]
    tokens = analysis.utterance.tokens
    return " ... ".join(" ".join(token.written for token in tokens[start:end]) for start, end in pieces)


def _grow(tree: Tree, slot: str, construct: "Construct", analysis: "Analysis") -> None:
    label = Text.assemble((f"{slot}: " if slot else "", "dim"), (construct.entry.gloss, "cyan"))
    if construct.word and not construct.word.literal:
        label.append(f' "{_words(construct, analysis)}"')
    if segments := construct.segments:
        label.append(f" {'-'.join(segments)}")
    if construct.features:
        label.append(f" [{describe_features(construct)}]", "dim")
    branch = tree.add(label)
    for part_slot, part in construct.parts:
        _grow(branch, part_slot.name, part, analysis)
    for name, empty in construct.entry.unspoken:
        branch.add(Text(f"{name}: unspoken {empty.name}", "dim"))
    for gap, filler in construct.displaced:
        branch.add(Text(f"{gap.name}: displaced {filler.name}", "dim"))
