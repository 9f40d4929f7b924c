"""An analysis drawn in text, with each construction over its words.

╭────THROW-TRANSITIVE─────╮
           ╭OBJECT-PHRASE─╮
YOU  THROW          BALL
you  throw   the    ball
"""

from collections import defaultdict
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from blick.output.display import show_tree

if TYPE_CHECKING:
    from asp.results.analysis import Analysis
    from asp.results.constructs import Construct

_GAP = 1  # between columns


class _Bar(NamedTuple):
    start: int
    end: int
    text: str
    style: str
    arched: bool = False

    @property
    def width(self) -> int:
        return cell_len(self.text) + (4 if self.arched else 0)


def show_diagram(analysis: "Analysis", screen: Console) -> None:
    """Where the diagram would not fit the screen, show the tree."""
    rows = _rows(analysis)
    widths = _widths([cell for row in rows for cell in row], len(analysis.utterance.tokens))
    if sum(widths) + _GAP * (len(widths) - 1) > screen.width:
        return show_tree(analysis, screen)
    for row in rows:
        line, position = Text(), 0
        for cell in sorted(row):
            line.append(" " * sum(width + _GAP for width in widths[position : cell.start]))
            line.append_text(_drawn(cell, _span(cell, widths)))
            line.append(" " * _GAP)
            position = cell.end
        line.rstrip()
        screen.print(line, soft_wrap=True)
    return None


def _rows(analysis: "Analysis") -> list[list[_Bar]]:
    """From the top: phrases by height, entries, the words themselves, features, and the HMM's labels."""
    by_height: dict[int, list[_Bar]] = defaultdict(list)
    heights: dict[Construct, int] = {}
    for each in reversed(analysis.constructs):  # parts before their wholes
        height = heights[each] = max((heights[part] + 1 for _, part in each.parts), default=0)
        if each.word and each.word.literal:
            continue
        name = each.entry.gloss.replace(" ", "") if each.segments else each.name
        name += "?" if each.word and each.word.guess else ""
        by_height[height].append(
            _Bar(each.start, each.end, name, "cyan", height > 0 or each.end > each.start + 1)
        )
        by_height[0] += (_Bar(start, end, f"...{name}", "cyan") for start, end in each.later_pieces)
    words, labels = list[_Bar](), list[_Bar]()
    cut = {each.end - 1: "-".join(each.segments).split()[-1] for each in analysis.constructs if each.segments}
    for at, token in enumerate(analysis.utterance.tokens):
        skipped = at < analysis.heard and at not in analysis.used_positions
        text = cut.get(at, token.written)
        words.append(_Bar(at, at + 1, *((f"[{text}]", "red") if skipped else (text, "bold"))))
        labels += (_Bar(at, at + 1, label, "dim") for label, _ in token.labels[:1])
    rows = [
        *(by_height[height] for height in sorted(by_height, reverse=True)),
        words,
        *_features(analysis),
        labels,
    ]
    return [row for row in rows if row]


def _features(analysis: "Analysis") -> list[list[_Bar]]:
    """Under each word, the values that agreement settled on. One that is still open is left to `tree`."""
    columns = [
        [_Bar(each.start, each.end, value, "dim") for value in each.features.values() if "|" not in value]
        for each in analysis.constructs
        if each.word
    ]
    return [list(filter(None, row)) for row in zip_longest(*columns)]


def _widths(cells: list[_Bar], columns: int) -> list[int]:
    """Columns just wide enough for every cell, with the narrow spans settled first."""
    widths = [0] * columns
    for cell in sorted(cells, key=lambda cell: cell.end - cell.start):
        for extra in range(cell.width - _span(cell, widths)):
            widths[cell.start + extra % (cell.end - cell.start)] += 1
    return widths


def _span(cell: _Bar, widths: list[int]) -> int:
    return sum(widths[cell.start : cell.end]) + _GAP * (cell.end - cell.start - 1)


def _drawn(cell: _Bar, width: int) -> Text:
    left, odd = divmod(width - cell.width, 2)
    before, after = " " * left, " " * (left + odd)
    if cell.arched:
        before, after = f"╭{'─' * left} ", f" {'─' * (left + odd)}╮"
    return Text.assemble((before, "dim"), (cell.text, cell.style), (after, "dim"))
