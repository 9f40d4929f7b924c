"""Finding, in the remembered analyses, the phrases that stand away from the slot whose role they fill.

Such a phrase leaves a clause that is some ordinary construction but for one slot. It is either the head
that the clause hangs from ("cake that she ate"), or stands at the clause's edge ("what did she eat").
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple

from grammar.constraints import Constant
from grammar.model import Filler
from learner.constructions.description_length import DescriptionLength, choice_bits, yes_or_no_bits
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode, Head, Use
from learner.constructions.merging import allows
from learner.constructions.patterns import Link, Pattern

_TELLING = 0.5  # the share of the doubt about a phrase's place that its word alone must remove
_NEARLY_ALL = 0.9
_FEW = 8  # words that are listed as fillers, rather than admitted by their class


class Tie(NamedTuple):
    """A Link, between the words themselves."""

    holder: Head
    role: str
    filler: Head | Constant
    filler_role: str | None


class Gap(NamedTuple):
    construction: str
    place: int  # among its constituents


@dataclass
class Case:
    """A clause and its filler, as they would be analysed with a gap."""

    episode: Episode
    filler: Head
    clause: Head
    gap: Gap
    inside: list[Head]  # the parts that stay in the clause
    pattern: Pattern  # of the construction that would join the filler to the clause
    joined: list[Head]  # ... and its parts
    old_join: Use | None  # what joins them now, if the filler is the head
    stray: tuple[Head, Use] | None = None  # a marker of the join that was taken for some word's own


def find_cases(knowledge: Knowledge) -> list[Case]:
    heads = [(episode, head) for episode in knowledge.memory.episodes for head in episode.heads if head.uses]
    hanging = [(episode, head, use) for episode, head in heads for use in head.uses if _hangs(knowledge, use)]
    clauses = {part for _, _, use in hanging for _, part in use.parts} - {head for _, head, _ in hanging}
    others = [(episode, head) for episode, head in heads if head not in clauses]
    finder = _Finder(knowledge, Counter(use.construction for _, head in others for use in head.uses))
    at_edges: dict[object, list[Case]] = defaultdict(list)
    for episode, head in others:
        for case in finder.at_an_edge(episode, head):
            at_edges[case.pattern.shape].append(case)
    cases = [case for each in hanging for case in finder.hanging(*each)]
    for alike in at_edges.values():
        cases += _announced(knowledge, alike)
    cases = list({case.clause: case for case in cases}.values())
    _reclaim_markers(knowledge, cases)
    return cases


def fills_from_above(pattern: Pattern) -> bool:
    """Whether the head fills a role of another constituent."""
    return any(link.filler == pattern.head and not link.filler_role for link in pattern.links)


def _hangs(knowledge: Knowledge, use: Use) -> bool:
    return knowledge.is_plain(use) and fills_from_above(knowledge.patterns[use.construction])


def _announced(knowledge: Knowledge, cases: list[Case]) -> list[Case]:
    """Two orders of the same words are two constructions. Words with a place of their own are displaced."""
    away = Counter(case.filler.name for case in cases)
    in_place: Counter[str] = Counter()
    for name, index in dict.fromkeys(case.gap for case in cases):
        in_place += knowledge.tables(name)[index]
    first = cases[0]
    options = DescriptionLength(knowledge).options(first.pattern.fillers[first.joined.index(first.filler)])
    pooled, *apart = (choice_bits(table, options) for table in (away + in_place, away, in_place))
    if len(away) >= len(in_place) or pooled - sum(apart) < _TELLING * yes_or_no_bits(
        away.total(), in_place.total()
    ):
        return []
    for case in cases if len(away) <= _FEW else ():
        fillers = list(case.pattern.fillers)
        fillers[case.joined.index(case.filler)] = Filler(constructions=tuple(sorted(away)))
        case.pattern = case.pattern.with_fillers(fillers)
    return cases


def _reclaim_markers(knowledge: Knowledge, cases: list[Case]) -> None:
    """A meaningless word that hardly comes anywhere but between filler and clause belongs to their join."""
    strays: dict[str, dict[Use, tuple[Case, Head, Head]]] = defaultdict(dict)
    for case in cases:
        nearest = min(case.inside, key=lambda part: abs(part.start - case.filler.start))
        start, end = sorted((case.filler.start, nearest.start))
        for head in (case.filler, nearest) if nearest is not case.clause else (case.filler,):
            for use in filter(knowledge.is_plain, head.uses):
                marker, *more = (part for _, part in use.parts if part is not head)
                is_empty = marker.literal and not more and not knowledge.patterns[use.construction].links
                if is_empty and start < marker.start < end:
                    strays[use.construction][use] = (case, head, marker)
    for name, found in strays.items():
        for use, (case, head, marker) in found.items():
            if len(found) >= _NEARLY_ALL * knowledge.grammar.usage.used[name] and not case.stray:
                joined, old = _in_order([*case.joined, marker]), case.pattern
                fillers = dict(zip(case.joined, old.fillers, strict=True))
                ties = _ties(old, case.joined)
                case.pattern = _pattern(
                    case.episode, joined, case.joined[old.head], ties, fillers, case.filler
                )
                case.joined, case.stray = joined, (head, use)


class _Finder:
    def __init__(self, knowledge: Knowledge, whole: Counter[str]) -> None:
        """`whole` counts the uses of each construction in clauses that no role is missing from."""
        self.knowledge = knowledge
        self.allows = cache(partial(allows, knowledge))
        self.gaps: dict[object, list[Gap]] = defaultdict(list)  # by what is left, the commonest first
        for name, _ in whole.most_common():
            if (pattern := knowledge.patterns.get(name)) and not pattern.extraposed:
                for index in pattern.dependents:
                    self._file(Gap(name, index), pattern)

    def _file(self, gap: Gap, pattern: Pattern) -> None:
        own = {link for link in pattern.links if gap.place in (link.holder, link.filler)}
        if own and all(link.holder == pattern.head and not link.filler_role for link in own):
            self.gaps[pattern.without(gap.place).shape, frozenset(link.role for link in own)].append(gap)

    def hanging(self, episode: Episode, head: Head, use: Use) -> Iterator[Case]:
        parts, ties = self._flatten(head, [use])
        clause = next(tie.holder for tie in ties if tie.filler is head and not tie.filler_role)
        if clause is head or not all(map(self.knowledge.is_plain, clause.uses)):
            return
        inside, own = self._flatten(clause, clause.uses)
        filled = {tie for tie in ties if tie.holder is clause and tie.filler is head and not tie.filler_role}
        # A marker between the two may have been composed with either of them.
        side = 1 if head.start < clause.start else -1
        before = parts[::side][: parts[::side].index(clause)]
        markers = list(takewhile(lambda part: part.literal, before[::-1]))[::-1]
        fillers = dict(zip(parts, self.knowledge.patterns[use.construction].fillers, strict=True))
        for gap, freed, rest in self._gaps(episode, clause, [*markers, *inside[::side]], own, filled):
            joined = _in_order([*(part for part in parts if part not in markers), *freed])
            pattern = _pattern(episode, joined, head, ties - filled, fillers, extraposed=head)
            yield Case(episode, head, clause, gap, rest, pattern, joined, use)
            return

    def at_an_edge(self, episode: Episode, clause: Head) -> Iterator[Case]:
        if not all(map(self.knowledge.is_plain, clause.uses)):
            return
        parts, ties = self._flatten(clause, clause.uses)
        for side in (1, -1):
            filler, *inside = parts[::side]
            filled = {tie for tie in ties if filler in (tie.holder, tie.filler)}
            if filler is clause or not filled or any(tie.holder is not clause for tie in filled):
                continue
            for gap, freed, rest in self._gaps(episode, clause, inside, ties - filled, filled):
                ordinary = self.knowledge.patterns[gap.construction]
                if gap.place != sorted([ordinary.head, *ordinary.dependents])[::side][0]:
                    fillers = {filler: ordinary.fillers[gap.place], clause: ordinary.fillers[ordinary.head]}
                    joined = _in_order([filler, *freed, clause])
                    pattern = _pattern(episode, joined, clause, set(), fillers, extraposed=filler)
                    yield Case(episode, filler, clause, gap, rest, pattern, joined, None)
                    break

    def _gaps(
        self, episode: Episode, clause: Head, parts: list[Head], ties: set[Tie], filled: set[Tie]
    ) -> Iterator[tuple[Gap, list[Head], list[Head]]]:
        """The gaps that would do, as `parts` give up more of the markers on the filler's side of them."""
        roles, filler = frozenset(tie.role for tie in filled), next(iter(filled)).filler
        assert isinstance(filler, Head)
        for count in range(len(list(takewhile(lambda part: part.literal, parts))) + 1):
            rest = _in_order(parts[count:])
            for gap in self.gaps.get((_pattern(episode, rest, clause, ties, {}).shape, roles), ()):
                wanted = self.knowledge.patterns[gap.construction].fillers
                words = zip(wanted, [*rest[: gap.place], filler, *rest[gap.place :]], strict=True)
                if all(word.literal or self.allows(kind, word.name) for kind, word in words):
                    yield gap, parts[:count], rest

    def _flatten(self, head: Head, uses: list[Use]) -> tuple[list[Head], set[Tie]]:
        """The parts and links of several constructions on one head, as if they were one."""
        ties: set[Tie] = set()
        for use in uses:
            ties |= _ties(self.knowledge.patterns[use.construction], [part for _, part in use.parts])
        return _in_order([head, *(part for use in uses for _, part in use.parts if part is not head)]), ties


def _ties(pattern: Pattern, parts: list[Head]) -> set[Tie]:
    return {
        Tie(parts[holder], role, parts[filler] if isinstance(filler, int) else filler, shared)
        for holder, role, filler, shared in pattern.links
    }


def _in_order(parts: list[Head]) -> list[Head]:
    return sorted(parts, key=lambda part: part.start)


def _pattern(
    episode: Episode,
    parts: list[Head],
    head: Head,
    ties: set[Tie],
    fillers: dict[Head, Filler],
    extraposed: Head | None = None,
) -> Pattern:
    def wanted(part: Head) -> Filler:
        return Filler(words=(episode.utterance.tokens[part.start].form,) if part.literal else ())

    links = (
        Link(parts.index(holder), role, parts.index(filler) if isinstance(filler, Head) else filler, shared)
        for holder, role, filler, shared in ties
    )
    return Pattern(
        tuple(fillers.get(part) or wanted(part) for part in parts),
        parts.index(head),
        frozenset(links),
        frozenset([parts.index(extraposed)] if extraposed else []),
    )
