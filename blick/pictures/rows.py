"""An analysis as rows: one for each word, phrase and gap, with each node of the meaning beside its word.

A phrase stands above its first word. Nothing assumes that its words are adjacent, or that phrases nest.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from asp.results.analysis import Analysis
from asp.results.constructs import Construct, Thing
from blick.pictures.anchors import Site, find_anchors


@dataclass(eq=False)
class Row:
    position: int | None = None  # of the token on its left
    construct: Construct | None = None
    parent: "Row | None" = None
    slot: str = ""  # the parent's constituent that it fills
    is_gap: bool = False  # then the construct is the filler, which has a row of its own elsewhere
    indent: int = 0
    node: int | None = None  # drawn on its right
    means: list[Thing] = field(default_factory=list)


def positions(construct: Construct) -> list[int]:
    """Of the tokens that a word consists of."""
    spans = [(construct.start, construct.end), *construct.later_pieces] if construct.word else []
    return [position for span in spans for position in range(*span)]


def make_rows(analysis: Analysis) -> list[Row]:
    starting: list[list[Row]] = [[] for _ in analysis.utterance.tokens]
    silent: list[Row] = []
    for fragment in analysis.fragments:
        for start, row in _construct_rows(fragment):
            (starting[start] if start < analysis.heard else silent).append(row)
    rows = []
    for position, group in enumerate(starting):
        if not group or not group[-1].construct or not group[-1].construct.word:
            group.append(Row())
        group[-1].position = position
        rows += group
    rows += silent
    _indent(rows)
    _add_meaning(rows, analysis)
    return rows


def _construct_rows(fragment: Construct) -> Iterator[tuple[int, Row]]:
    """Each row with the first token under it, parents first."""
    waiting = [(fragment, Row(construct=fragment))]
    while waiting:
        construct, row = waiting.pop()
        start = min((each.start for each in construct.walk() if each.word), default=construct.start)
        yield start, row
        for slot, filler in construct.displaced:
            yield start, Row(construct=filler, parent=row, slot=slot.name, is_gap=True)
        waiting += ((part, Row(construct=part, parent=row, slot=slot.name)) for slot, part in construct.parts)


def _indent(rows: list[Row]) -> None:
    """A line runs down from a phrase to its last part. Every row that it passes stands to its right."""
    last_part = {row.parent: row for row in rows if row.parent}
    passing: list[Row] = []
    for row in rows:
        row.indent = max((phrase.indent + 1 for phrase in passing), default=0)
        passing = [phrase for phrase in passing if last_part[phrase] is not row]
        if row in last_part:
            passing.append(row)


def _add_meaning(rows: list[Row], analysis: Analysis) -> None:
    anchors = find_anchors(analysis)
    for row in rows:
        if row.construct:
            aliases = [] if row.is_gap else [a for rule in row.construct.entry.evoked for a in rule.mentions]
            sites = (Site(row.construct, alias) for alias in [None, *aliases])
            row.means = list(dict.fromkeys(anchors[site] for site in sites if site in anchors))
    if not analysis.meaning:
        return
    homes: dict[int, Row] = {}

    def house(node: int, near: Row) -> None:
        homes[node] = near if near.node is None else Row()
        homes[node].node = node
        if homes[node] is not near:
            rows.insert(rows.index(near) + 1, homes[node])

    for row in sorted(rows, key=lambda row: (row.position is None, row.is_gap)):
        for thing in row.means:
            if isinstance(thing, int) and thing not in homes:
                house(thing, row)
    # What no construct stands for goes under the node whose role it fills.
    for source, _, target in analysis.meaning.edges:
        if isinstance(target, int) and target not in homes and source in homes:
            house(target, homes[source])
    rows += (Row(node=node) for node in range(len(analysis.meaning.concepts)) if node not in homes)
