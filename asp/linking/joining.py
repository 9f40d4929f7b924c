"""The links that the solver took, read back as trees of constructs."""

from collections import defaultdict
from collections.abc import Set

from clingo import Function, Number, Symbol

from asp.analysis import Analysis
from asp.constructs import Construct
from asp.linking.options import Option
from asp.program import Problem
from asp.words import Word
from grammar.graph import Edge, Graph


class Joiner:
    """Wraps each word in the links that it heads, the nearest first."""

    def __init__(self, problem: Problem, taken: dict[int, Option]) -> None:
        self.problem = problem
        self.taken = taken
        self.headed: dict[Word | None, list[int]] = defaultdict(list)
        for number in sorted(taken, key=lambda number: (_length(taken[number]), number)):
            self.headed[taken[number].head].append(number)

    def join(self, fragments: list[Construct], constructs: dict[Symbol, Construct]) -> list[Construct]:
        self.constructs, self.in_chart = constructs, bool(fragments)
        if not fragments:
            placed = filter(None, (option.placed for option in self.taken.values()))
            fragments = [Construct(word.entry, word.start, word.end, word) for word in placed]
        self.words = {each.word: each for fragment in fragments for each in fragment.walk() if each.word}
        self.fragments = {fragment.head.word: fragment for fragment in fragments}
        attached = {option.placed for option in self.taken.values() if option.entry} - {None}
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
            assert option.entry is not None
            start, end = min(part.start for _, part in parts), max(part.end for _, part in parts)
            construct = Construct(option.entry, start, end, parts=parts)
            construct.displaced = [(slot, self.words[each]) for slot, each in dependents if not option.placed]
            if self.in_chart:
                self.constructs[self._phrase(number, word)] = construct
        return construct

    def _phrase(self, number: int, word: Word) -> Symbol:
        span = Number(word.start), Number(word.end)
        head = Function("head", [Number(int(self.problem.term(word))), *span])
        return Function("phrase", [Function("link", [Number(number)]), head, *span])


def _length(option: Option) -> int:
    return abs(option.head.start - option.dependent.start) if option.head and option.dependent else 0


def merged(analysis: Analysis, unique: Set[str]) -> tuple[Graph | None, dict[int, int]]:
    """The meaning with one node for each unique concept, and the scene's things by the new numbers."""
    meaning = analysis.meaning
    if not meaning or len(set(meaning.concepts)) == len(meaning.concepts):
        return meaning, analysis.referents
    keys = [concept if concept in unique else node for node, concept in enumerate(meaning.concepts)]
    kept = [keys.index(key) for key in dict.fromkeys(keys)]
    numbers = [kept.index(keys.index(key)) for key in keys]
    edges = (
        Edge(numbers[source], role, numbers[target] if isinstance(target, int) else target)
        for source, role, target in meaning.edges
    )
    concepts, names = (tuple(each[node] for node in kept) for each in (meaning.concepts, meaning.names))
    referents = {numbers[node]: thing for node, thing in analysis.referents.items()}
    tops = tuple(numbers[top] for top in meaning.tops)
    return Graph(concepts, tuple(dict.fromkeys(edges)), names, tops), referents
