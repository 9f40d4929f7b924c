"""An analysis drawn as in Figure 1 of Chang and Maia: form, constructions and meaning, from left to right."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, count
from pathlib import Path

from asp.results.analysis import Analysis
from asp.results.constructs import Construct, Thing
from blick.pictures.rows import Row, make_rows, positions
from blick.pictures.svg import Canvas, add_box, add_text, text_width, wrap
from grammar.model.graph import Edge, Graph

_STYLE = Path(__file__).with_name("figure.css").read_text(encoding="utf-8")
_MARGIN, _PAD = 16, 9
_BOX, _LINE, _BETWEEN = 24, 19, 7  # heights: of a box, of a further line of text, and between rows
_INDENT, _GUTTER, _LANE = 20, 44, 12
_FEATURES_A_LINE = 2


def draw(analysis: Analysis) -> str:
    """The analysis as the text of an SVG file."""
    return _Figure(analysis).draw()


class _Figure:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.meaning = analysis.meaning or Graph()
        self.rows = make_rows(analysis)
        self.canvas = Canvas(analysis.utterance.text, _STYLE)
        self.roles: dict[int | None, list[Edge]] = defaultdict(list)
        for edge in self.meaning.edges:
            self.roles[edge.source].append(edge)
        self.homes = {row.node: row for row in self.rows if row.node is not None}
        heights = (
            _BOX + _BETWEEN + _LINE * max(len(self.roles[row.node]), len(_details(row))) for row in self.rows
        )
        *middles, self.depth = accumulate(heights, initial=0)
        self.offsets = dict(zip(self.rows, middles, strict=True))
        self.lanes = self._lanes()

        # From left to right: the words, the constructs, the nodes, and the lanes of the bindings.
        self.word_left = _MARGIN + _PAD
        self.word_right = self.word_left + _widest([token.written for token in analysis.utterance.tokens])
        self.left = self.word_right + _GUTTER
        ends = (self._extent(row, row.construct)[1] for row in self.rows if row.construct)
        self.right = max([self.left + 130, *ends])
        self.node_left = self.right + 2 * _GUTTER
        self.node_right = self.node_left + _widest(
            [*map(self._node_title, self.homes), *map(_role_text, self.meaning.edges)]
        )
        self.width = self.node_right + _LANE * (max(self.lanes.values(), default=-2) + 2) + _PAD + _MARGIN
        self.top = 0.0  # the middle of the first row, known once the title is written

    def draw(self) -> str:
        below_title = self._write(_MARGIN, self.analysis.utterance.text, "strong") + _PAD
        self.top = below_title + 2 * _BOX
        bottom = self.top + self.depth - _BETWEEN
        for left, right, title, is_panel in (
            (_MARGIN, self.word_right + _PAD, "Form", True),
            (self.left, self.right, "Constructions", False),
            (self.node_left - _PAD, self.width - _MARGIN, "Meaning", True),
        ):
            if is_panel:
                add_box(self.canvas.backdrop, left, below_title, right - left, bottom - below_title, "panel")
            add_text(self.canvas.front, (left + right) / 2, below_title + 16, title, "middle faint")
        for row in self.rows:
            if row.position is not None:
                self._draw_token(row.position, self._y(row))
            if row.construct:
                self._draw_construct(row, row.construct)
                self._draw_links(row, row.construct)
            if row.node is not None:
                self._draw_node(row.node)
        bottom += _PAD
        for note in _notes(self.analysis):
            bottom = self._write(bottom, note, "faint")
        return self.canvas.finish(self.width, bottom + _MARGIN)

    def _write(self, top: float, text: str, kind: str) -> float:
        """A paragraph across the picture. Returns its lower edge."""
        for line in wrap(text, self.width - 2 * _MARGIN):
            self.width = max(self.width, text_width(line) + 2 * _MARGIN)
            add_text(self.canvas.front, self.width / 2, top + _LINE / 2, line, f"middle {kind}")
            top += _LINE
        return top

    def _y(self, row: Row) -> float:
        return self.top + self.offsets[row]

    def _role_offset(self, edge: Edge) -> float:
        return self.offsets[self.homes[edge.source]] + _LINE * (self.roles[edge.source].index(edge) + 1)

    def _extent(self, row: Row, construct: Construct) -> tuple[float, float]:
        """Where a construct's box starts and ends."""
        start = self.left + _INDENT * row.indent
        return start, start + max(map(text_width, [_label(row, construct), *_details(row)])) + 2 * _PAD

    def _draw_token(self, position: int, y: float) -> None:
        analysis = self.analysis
        unused = "skipped" if position < analysis.heard else "unheard"
        kind = "token" if position in analysis.used_positions else unused
        group = self.canvas.group(kind, "skipped" if kind == "skipped" else "")
        add_box(group, self.word_left, y - _BOX / 2, self.word_right - self.word_left, _BOX)
        written = analysis.utterance.tokens[position].written
        add_text(group, (self.word_left + self.word_right) / 2, y, written, "middle")

    def _draw_construct(self, row: Row, construct: Construct) -> None:
        left, right = self._extent(row, construct)
        y = self._y(row)
        rules = (
            rule for rule in (*construct.entry.orders, *construct.entry.rules) if rule.block != "designates"
        )
        group = self.canvas.group(
            _kind(row, construct), "\n".join([construct.name, *(r.text for r in rules)])
        )
        add_box(group, left, y - _BOX / 2, right - left, _BOX + _LINE * len(_details(row)))
        add_text(group, (left + right) / 2, y, _label(row, construct), "middle")
        for number, line in enumerate(_details(row), 1):
            add_text(group, (left + right) / 2, y + _LINE * number, line, "middle faint")
        if row.parent:
            x = self.left + _INDENT * row.parent.indent + _INDENT / 2
            self.canvas.line("part", "M", x, self._y(row.parent), "V", y, "H", left)

    def _draw_links(self, row: Row, construct: Construct) -> None:
        """From the words to the construct, and on to what it means."""
        left, right = self._extent(row, construct)
        y = self._y(row)
        own = [] if row.is_gap else positions(construct)
        for token in (each for each in self.rows if each.position in own):
            bend = _bend(self.word_right, self._y(token), self.left - _PAD, y)
            self.canvas.line("link", "M", self.word_right, self._y(token), *bend, "H", left)
        below = {thing for part in self.rows if part.parent is row for thing in part.means}
        for thing in row.means:
            kind = "displaced" if row.is_gap else "kept" if thing in below else "link"
            bend = _bend(self.right + _PAD, y, self.node_left, self._arrival(thing, y))
            self.canvas.line(kind, "M", right, y, "H", self.right + _PAD, *bend)

    def _arrival(self, thing: Thing, y: float) -> float:
        """A constant is written in the role that it fills."""
        if isinstance(thing, int):
            return self._y(self.homes[thing])
        places = (self.top + self._role_offset(edge) for edge in self.meaning.edges if edge.target == thing)
        return min(places, key=lambda place: abs(place - y))

    def _node_title(self, node: int) -> str:
        name = self.meaning.name(node)
        return self.meaning.concepts[node] + (f" ({name})" if name else "")

    def _draw_node(self, node: int) -> None:
        group, y, edge_x = self.canvas.group("node"), self._y(self.homes[node]), self.node_right
        height = _BOX + _LINE * len(self.roles[node])
        add_box(group, self.node_left, y - _BOX / 2, edge_x - self.node_left, height)
        add_text(group, self.node_left + _PAD, y, self._node_title(node), "strong")
        for edge in self.roles[node]:
            start = self.top + self._role_offset(edge)
            add_text(group, self.node_left + _PAD, start, _role_text(edge))
            if isinstance(edge.target, int):
                end, x = self._y(self.homes[edge.target]), edge_x + _LANE * (self.lanes[edge.target] + 1.7)
                turn = 6 if end > start else -6
                corners = ("Q", x, start, x, start + turn, "V", end - turn, "Q", x, end, x - 6, end)
                self.canvas.line("binding", "M", edge_x, start, "H", x - 6, *corners, "H", edge_x)
                self.canvas.line("arrow", "M", edge_x, end, "l 9 -4 v 8 z")

    def _lanes(self) -> dict[int, int]:
        """The bindings to one filler share a lane. Shorter lanes run nearer to the nodes."""
        stops = {node: [float(self.offsets[row])] for node, row in self.homes.items()}
        for edge in self.meaning.edges:
            if isinstance(edge.target, int):
                stops[edge.target].append(self._role_offset(edge))
        spans = {node: (min(ys), max(ys)) for node, ys in stops.items() if len(ys) > 1}
        lanes: dict[int, int] = {}
        for node, (top, bottom) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
            busy = {
                lane for other, lane in lanes.items() if spans[other][0] < bottom and top < spans[other][1]
            }
            lanes[node] = next(lane for lane in count() if lane not in busy)
        return lanes


def _widest(texts: list[str]) -> float:
    return max(map(text_width, ["Meaning", *texts])) + 2 * _PAD


def _bend(x: float, y: float, to_x: float, to_y: float) -> tuple[str | float, ...]:
    return "C", (x + to_x) / 2, y, (x + to_x) / 2, to_y, to_x, to_y


def _role_text(edge: Edge) -> str:
    return edge.role if isinstance(edge.target, int) else f"{edge.role}: {edge.target}"


def _label(row: Row, construct: Construct) -> str:
    name = f"gap, filled by {construct.name}" if row.is_gap else construct.entry.gloss
    return f"{row.slot}: {name}" if row.slot else name


def _details(row: Row) -> list[str]:
    """The lines under a construct's name: its morphemes, empty constituents and features."""
    if not row.construct or row.is_gap:
        return []
    features = [f"{name}: {value}" for name, value in row.construct.features.items()]
    lines = (features[at : at + _FEATURES_A_LINE] for at in range(0, len(features), _FEATURES_A_LINE))
    unspoken = (f"{name}: unspoken {empty.name}" for name, empty in row.construct.entry.unspoken)
    return list(filter(None, ["-".join(row.construct.segments), *unspoken, *map(", ".join, lines)]))


def _kind(row: Row, construct: Construct) -> str:
    if row.is_gap:
        return "gap"
    if construct.broken:
        return "broken"
    if not construct.word:
        return "phrase"
    return "guessed" if construct.word.guess else "literal" if construct.word.literal else "word"


def _notes(analysis: Analysis) -> Iterator[str]:
    verdict = "Complete" if analysis.complete else "Partial"
    yield f"{verdict}, at a cost of {analysis.cost}{'' if analysis.optimal else ', not proved best'}."
    yield from analysis.reasons
    if analysis.guessed:
        yield f"Guessed: {', '.join(analysis.guessed)}"
    if analysis.remaining_bindings:
        yield f"Unexplained: {', '.join(map(analysis.describe, analysis.remaining_bindings))}"
