"""Accounting for a frame with the constructions at hand, once the scene has shown what its links are."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import compress
from math import inf

from learner.constructions.knowledge.patterns import Part, Reach, Shape
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.parsing.frames import Item

# The best cover has few constructions, skips few function words, and above all explains every link.
_CONSTRUCTION, _SKIP, _UNEXPLAINED = 2, 3, 20

Layer = tuple[
    str | None, tuple[int, ...]
]  # a construction, or None for want of one, and the items that it takes
_Half = tuple[Part, ...]  # the parts on one side of a head, from the head outward


class Cover:
    """Finds the layers of constructions around a head, from the inside out, once for like frames."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._changes = -1
        self._halves: dict[int, set[_Half]] = {}  # by side: all that some phrase has there, or begins with
        self._known: dict[Hashable, list[Layer]] = {}

    def layers(self, items: list[Item]) -> list[Layer]:
        if len(items) == 1:
            return []
        if self._changes != self.knowledge.changes:
            self._index()
        key = tuple((part, head.literal or self._kind(head.name)) for part, head in items)
        if key not in self._known:
            self._known[key] = self._search(items)
        return self._known[key]

    def best(self, shape: Shape, words: list[str]) -> str | None:
        """The most specific construction of this shape that allows the words, and of those the most used."""
        knowledge, fitting = self.knowledge, []
        for name in knowledge.by_shape.get(shape, ()):
            fillers = knowledge.patterns[name].fillers
            if all(map(knowledge.allows, compress(fillers, words), filter(None, words))):
                specificity = sum(2 * bool(each.constructions) + bool(each.meanings) for each in fillers)
                fitting.append((specificity, knowledge.grammar.usage.used[name], name))
        return max(fitting)[-1] if fitting else None

    def _index(self) -> None:
        self._changes, self._halves, self._known = self.knowledge.changes, defaultdict(set), {}
        for pattern in self.knowledge.patterns.values():
            for side, half in (
                (-1, pattern.parts[: pattern.head][::-1]),
                (1, pattern.parts[pattern.head + 1 :]),
            ):
                self._halves[side].update(half[:size] for size in range(1, len(half) + 1))

    def _kind(self, word: str) -> Hashable:
        """All that any filler could ask of the word."""
        repertoire = self.knowledge.repertoire
        entry = repertoire.entries[word][0]
        is_special = repertoire.asked_for[word] or len(entry.kinds) > 1
        concept = entry.means and repertoire.grammar.concepts[entry.means[-1]]
        is_typed = concept and (concept.parents or repertoire.asked_for[concept.name])
        return word if is_special else None, entry.means if is_typed else None, entry.classes

    def _search(self, items: list[Item]) -> list[Layer]:
        parts, shapes = [part for part, _ in items], self.knowledge.by_shape
        head = parts.index(None)
        lefts = {edge: list(self._reach(parts, edge, -1, ())) for edge in range(head + 1)}
        rights = {edge: list(self._reach(parts, edge, 1, ())) for edge in range(head, len(items))}
        best: dict[tuple[int, int], tuple[float, list[Layer]]] = {(head, head): (0, [])}

        def construction(taken: tuple[int, ...]) -> str | None:
            shape = Reach.PHRASE, tuple([parts[index] for index in taken])
            return self.best(shape, [items[at][1].name for at in taken]) if shape in shapes else None

        def offer(span: tuple[int, int], cost: float, layers: list[Layer]) -> None:
            if cost < best.get(span, (inf,))[0]:
                best[span] = cost, layers

        for first in range(head, -1, -1):
            for last in range(head, len(items)):
                cost, layers = best[first, last]
                for left in lefts[first]:
                    for right in rights[last]:
                        taken = (*left[::-1], head, *right)
                        if name := construction(taken):
                            span = min(taken[0], first), max(taken[-1], last)
                            skipped = span[1] - span[0] - (last - first) - len(left) - len(right)
                            offer(span, cost + _CONSTRUCTION + _SKIP * skipped, [*layers, (name, taken)])
                for index, span in ((first - 1, (first - 1, last)), (last + 1, (first, last + 1))):
                    if 0 <= index < len(items) and isinstance(parts[index], str):
                        offer(span, cost + _SKIP, layers)
                    elif 0 <= index < len(items):
                        offer(span, cost + _UNEXPLAINED, [*layers, (None, tuple(sorted((head, index))))])
        return best[0, len(items) - 1][1]

    def _reach(
        self, parts: list[Part], edge: int, side: int, taken: tuple[int, ...]
    ) -> Iterator[tuple[int, ...]]:
        """The runs of items past the edge that a phrase could take, passing over only function words."""
        yield taken
        for index in range(edge + side, len(parts) if side > 0 else -1, side):
            if tuple([parts[each] for each in (*taken, index)]) in self._halves[side]:
                yield from self._reach(parts, index, side, (*taken, index))
            if not isinstance(parts[index], str):
                return
