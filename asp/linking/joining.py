"""The links that the solver took, read back as trees of constructs."""

from collections import defaultdict
from typing import TYPE_CHECKING

from asp.cueing.words import Word
from asp.results.constructs import Construct
from asp.solving.program import Problem
from asp.solving.solver import Term

if TYPE_CHECKING:  # it needs numpy, which is slow to import
    from asp.linking.options import Option


class Joiner:
    """Wraps each word in the links that it heads, the nearest first."""

    def __init__(self, problem: Problem, taken: dict[int, "Option"]) -> None:
        self.problem = problem
        self.taken = taken
        self.headed: dict[Word | None, list[int]] = defaultdict(list)
        for number in sorted(taken, key=lambda number: (_length(taken[number]), number)):
            self.headed[taken[number].head].append(number)

    def join(self, fragments: list[Construct], constructs: dict[Term, Construct]) -> list[Construct]:
        self.constructs = constructs
        self.words = {each.word: each for fragment in fragments for each in fragment.walk() if each.word}
        self.fragments = {fragment.head.word: fragment for fragment in fragments}
        attached = {option.placed for option in self.taken.values()} - {None}
        tops = [self._wrap(fragment) for fragment in fragments if fragment.head.word not in attached]
        return sorted(tops, key=lambda top: top.start)

    def _wrap(self, construct: Construct) -> Construct:
        if not (word := construct.word):
            construct.parts = [(slot, self._wrap(part)) for slot, part in construct.parts]
            return construct
        for number in self.headed[word]:
            option = self.taken[number]
            (head_slot, _), *dependents = option.fillers
            parts = [(head_slot, construct)]
            parts += [(slot, self._wrap(self.fragments[each])) for slot, each in dependents if option.placed]
            parts.sort(key=lambda part: part[1].head.start)
            start, end = min(part.start for _, part in parts), max(part.end for _, part in parts)
            construct = Construct(option.entry, start, end, parts=parts)
            construct.displaced = [(slot, self.words[each]) for slot, each in dependents if not option.placed]
            head = ("head", int(self.problem.term(word)), word.start, word.end)
            self.constructs["phrase", ("link", number), head, word.start, word.end] = construct
        return construct


def _length(option: "Option") -> int:
    return abs(option.head.start - option.dependent.start) if option.dependent else 0
