"""The result of analysing one utterance: what Chang and Maia call A = (C_A, F_A, M_A), with its cost."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from asp.results.constructs import Construct
from asp.solving.program import Program
from grammar.errors import Place
from grammar.model.constraints import Order
from grammar.model.graph import Edge, Graph
from grammar.model.hierarchy import Rule
from grammar.model.utterance import Utterance


class Before(NamedTuple):
    """A form relation, between the words at two positions."""

    first: int
    second: int


class Violation(NamedTuple):
    name: str
    text: str
    place: Place
    weight: int | None  # None for a hard constraint
    construct: Construct
    rule: Rule


@dataclass(frozen=True, eq=False)
class Analysis:
    utterance: Utterance
    scene: Graph | None = field(repr=False)
    fragments: tuple[Construct, ...]  # one tree if the analysis is connected
    meaning: Graph | None
    referents: dict[int, int] = field(repr=False)  # from meaning nodes to scene nodes
    costs: dict[str, int]  # by criterion
    complete: bool
    optimal: bool
    explained: tuple[Edge, ...] = field(repr=False)  # the scene's bindings that are accounted for
    cued: frozenset[str] = field(repr=False)  # the constructions that the forms called up
    heard: int = field(repr=False)  # tokens, without final punctuation that the grammar never mentions
    program: Program = field(repr=False)
    reasons: tuple[str, ...] = ()  # why it is not complete
    measure: Callable[[], float] | None = field(default=None, repr=False)  # of its surprisal
    tie: bool | None = None  # whether another meaning costs the same; None if nobody asked
    # The confidence, or a way to find it, since that may take a search for the next meaning.
    judgement: "float | Callable[[], float]" = field(default=0.0, repr=False)

    @cached_property
    def confidence(self) -> float:
        """The chance, from 0 to 1, that the meaning is exactly right."""
        return self.judgement() if callable(self.judgement) else self.judgement

    @cached_property
    def surprisal(self) -> float | None:
        """In bits, by the counts alone. None if the grammar has none."""
        return self.measure() if self.measure else None

    def __getstate__(self) -> dict[str, object]:
        """The analyser stays behind."""
        return vars(self) | {"judgement": self.confidence, "surprisal": self.surprisal, "measure": None}

    @property
    def cost(self) -> int:
        return sum(self.costs.values())

    @cached_property
    def constructs(self) -> tuple[Construct, ...]:
        return tuple(construct for fragment in self.fragments for construct in fragment.walk())

    @property
    def constructions(self) -> set[str]:
        """C_A: the names of the constructions used, words included."""
        return {
            name
            for each in self.constructs
            for name in each.entry.names[bool(each.word and (each.word.literal or each.word.label)) :]
        }

    @cached_property
    def used_positions(self) -> frozenset[int]:
        spans = (
            span
            for each in self.constructs
            if each.word
            for span in [(each.start, each.end), *each.later_pieces]
        )
        return frozenset(position for span in spans for position in range(*span))

    @property
    def skipped(self) -> list[str]:
        heard = enumerate(self.utterance.tokens[: self.heard])
        return [token.written for position, token in heard if position not in self.used_positions]

    @property
    def guessed(self) -> list[str]:
        words = sorted((each.word for each in self.constructs if each.word), key=lambda word: word.start)
        return [word.token.written for word in words if word.guess and not word.is_stretch]

    @property
    def violations(self) -> list[Violation]:
        """A frame's rule is listed once, although every construct that brings the frame in breaks it."""
        broken = ((rule, construct) for construct in self.constructs for rule in construct.broken)
        once = {(rule.key, None if rule.block == "frame" else each): (rule, each) for rule, each in broken}
        return [
            Violation(rule.name, rule.text, rule.constraint.place, rule.constraint.weight, each, rule)
            for rule, each in once.values()
        ]

    @cached_property
    def form_relations(self) -> frozenset[Before]:
        """The word orders that the constructions account for, between the heads of their constituents."""
        relations = set()
        for construct in self.constructs:
            for rule in construct.entry.orders:
                if isinstance(rule.constraint, Order) and rule not in construct.broken:
                    ordered = [
                        part for slot, part in construct.parts if slot.name in rule.constraint.constituents
                    ]
                    relations |= {
                        Before(*pair) for pair in combinations((part.head.start for part in ordered), 2)
                    }
        return frozenset(relations)

    @property
    def remaining_form_relations(self) -> frozenset[Before]:
        """F_rem: the orders between familiar words that nothing accounts for."""
        starts = sorted(construct.start for construct in self.constructs if construct.word)
        starts = [start for start in starts if start < self.heard]  # a silent word has no order
        return frozenset(Before(*pair) for pair in combinations(starts, 2)) - self.form_relations

    @cached_property
    def named(self) -> frozenset[int]:
        """The things in the scene that the analysis refers to."""
        return frozenset(self.referents.values())

    @property
    def remaining_bindings(self) -> tuple[Edge, ...]:
        """M_rem: the scene's bindings between named things, or to constants, that nothing accounts for."""
        return tuple(
            edge
            for edge in (self.scene.edges if self.scene else ())
            if edge not in self.explained
            and edge.source in self.named
            and (isinstance(edge.target, str) or edge.target in self.named)
        )

    def describe(self, relation: Before | Edge) -> str:
        """As the paper writes them: before(you,throw) and Throw.thrower:Child."""
        if isinstance(relation, Before):
            return f"before({','.join(self.utterance.tokens[position].form for position in relation)})"
        assert self.scene is not None
        concepts, (source, role, target) = self.scene.concepts, relation
        return f"{concepts[source]}.{role}:{concepts[target] if isinstance(target, int) else target}"
