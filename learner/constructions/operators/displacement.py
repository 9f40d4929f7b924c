"""Displacement: one account of a phrase that stands away from its slot, in place of one construction a gap.

Such a phrase leaves a clause that is some ordinary construction but for one slot. It is either the head that
the clause hangs from ("cake that she ate"), or stands at the clause's edge ("what did she eat"). The clause
keeps its ordinary construction, and a filler construction joins it to the phrase.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from asp.linking.bonds import Bond
from grammar.model.definitions import Filler
from learner.constructions import tuning
from learner.constructions.description_length import DescriptionLength, choice_bits
from learner.constructions.knowledge.memory import Episode, Head, Use
from learner.constructions.knowledge.patterns import Part, Pattern, Reach
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.operators.composition import LEAST_TOGETHER
from learner.constructions.parsing.frames import Frames, Item


class Gap(NamedTuple):
    construction: str
    place: int  # among its constituents


class Case(NamedTuple):
    """A clause and its filler, as they would be analysed with a gap."""

    filler: Head
    clause: Head
    gap: Gap
    inside: list[Item]  # what stays in the clause
    joined: list[Item]  # the parts of the filler construction


class GapFinder:
    """Finds the cases in frames."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._changes = -1
        self._gaps: dict[tuple[tuple[Part, ...], str | None], list[Gap]] = {}  # by what is left, and the role
        self.has_fillers = False

    def update(self) -> None:
        knowledge, used = self.knowledge, self.knowledge.grammar.usage.used
        if self._changes != knowledge.changes:
            self._changes, self._gaps = knowledge.changes, defaultdict(list)
            self.has_fillers = any(pattern.has_filler for pattern in knowledge.patterns.values())
            for name, pattern in sorted(
                knowledge.patterns.items(), key=lambda each: (-used[each[0]], each[0])
            ):
                if (
                    pattern.reach is Reach.PHRASE
                    and not pattern.has_filler
                    and pattern not in knowledge.entrenched
                ):
                    for index, part in enumerate(pattern.parts):
                        if isinstance(part, Bond) and part == Bond(part.role):
                            rest = pattern.parts[:index] + pattern.parts[index + 1 :]
                            self._gaps[rest, part.role].append(Gap(name, index))

    def cases(self, frames: Frames) -> Iterator[list[Case]]:
        """For each clause, the ways in which it could have a gap, with the most markers inside it first."""
        for clause, items in frames.items.items():
            head, bond = frames.above.get(clause, (clause, Bond(None)))
            if roles := [role for role, via in bond.back if via is None]:
                yield list(self._hanging(frames.items[head], head, items, clause, roles[0]))
            elif len(items) > 2:
                yield [case for side in (1, -1) for case in self._at_an_edge(items[::side], clause, side)]

    def _hanging(
        self, above: list[Item], head: Head, items: list[Item], clause: Head, role: str
    ) -> Iterator[Case]:
        side = 1 if head.start < clause.start else -1
        at = next(index for index, (_, each) in enumerate(above[::side]) if each is clause)
        markers = list(takewhile(_is_marker, above[::side][:at][::-1]))[::-1]
        bond = above[::side][at][0]
        assert isinstance(bond, Bond)
        link = bond._replace(back=tuple(each for each in bond.back if each != (role, None)), gapped=True)
        for gap, freed, inside in self._splits([*markers, *items[::side]], side, role, head):
            yield Case(head, clause, gap, inside, [(None, head), *freed, (link, clause)][::side])

    def _at_an_edge(self, inward: list[Item], clause: Head, side: int) -> Iterator[Case]:
        (bond, filler), *rest = inward
        if isinstance(bond, Bond) and bond == Bond(bond.role):
            for gap, freed, inside in self._splits(rest, side, bond.role, filler):
                ordinary = self.knowledge.patterns[gap.construction]
                if gap.place != sorted([ordinary.head, *ordinary.dependents])[::side][0]:
                    yield Case(
                        filler, clause, gap, inside, [(Bond(None), filler), *freed, (None, clause)][::side]
                    )

    def _splits(
        self, inward: list[Item], side: int, role: str | None, filler: Head
    ) -> Iterator[tuple[Gap, list[Item], list[Item]]]:
        """The gaps that would do, as the clause gives up more of the markers on the filler's side of it."""
        for count in range(len(list(takewhile(_is_marker, inward))) + 1):
            inside = inward[count:][::side]
            for gap in self._gaps.get((tuple(part for part, _ in inside), role), ()):
                words = [head for _, head in inside]
                words.insert(gap.place, filler)
                wanted = self.knowledge.patterns[gap.construction].fillers
                if all(
                    each.literal or self.knowledge.allows(kind, each.name)
                    for kind, each in zip(wanted, words, strict=True)
                ):
                    yield gap, inward[:count], inside


def _is_marker(item: Item) -> bool:
    return isinstance(item[0], str)


def use_gap(knowledge: Knowledge, frames: Frames, case: Case) -> None:
    """Give the clause its construction, and leave in the frames only what is still to be covered."""
    slots = knowledge.slot_names(case.gap.construction)
    del slots[case.gap.place]
    case.clause.uses.append(
        Use(case.gap.construction, list(zip(slots, (each for _, each in case.inside), strict=True)))
    )
    head = next(each for part, each in case.joined if part is None)
    moved = {each for _, each in (*case.inside, *case.joined)}
    others = [] if head is case.clause else [item for item in frames.items[head] if item[1] not in moved]
    frames.items[case.clause] = [(None, case.clause)]
    frames.items[head] = sorted([*others, *case.joined], key=lambda item: item[1].start)


def displace(
    knowledge: Knowledge,
    framed: Iterable[tuple[Episode, Frames]],
    analyse: Callable[[Episode], None],
    thorough: bool,
) -> None:
    """Make the filler constructions that the remembered pairs call for, if they shorten the description.

    The search is slow, so unless `thorough` it waits for some sign of gaps.
    """
    gaps, used = GapFinder(knowledge), knowledge.grammar.usage.used
    gaps.update()
    hang = any(
        via is None
        for pattern in knowledge.patterns.values()
        for bond in pattern.bonds
        for _, via in bond.back
    )
    if "displacement" in knowledge.without or not (thorough or hang or gaps.has_fillers):
        return
    found: dict[tuple[Part, ...], list[tuple[Case, Episode]]] = defaultdict(list)
    for episode, frames in framed:
        for ways in gaps.cases(frames):
            # The constructions that only gapped clauses use are what a gap would replace.
            for case in [each for each in ways if used[each.gap.construction]][:1]:
                found[tuple(part for part, _ in case.joined)].append((case, episode))
    joins = {
        pattern: [episode for _, episode in cases]
        for parts, cases in found.items()
        if len(cases) >= LEAST_TOGETHER and not knowledge.by_shape.get((Reach.PHRASE, parts))
        if (pattern := _join(knowledge, [case for case, _ in cases]))
    }
    if not joins:
        return
    length = DescriptionLength(knowledge)
    before = length.of_constructions()
    names = [
        knowledge.incorporate(pattern, episodes[0].utterance.text) for pattern, episodes in joins.items()
    ]
    episodes = list(dict.fromkeys(episode for some in joins.values() for episode in some))
    for episode in episodes:
        analyse(episode)
    # A language that is known to have gaps needs no more proof of them.
    if (saving := before - length.of_constructions()) > 0 or gaps.has_fillers:
        for name in names:
            knowledge.log(
                "displacement", name, saving=saving * used[name] / max(sum(used[each] for each in names), 1)
            )
    else:
        for episode in knowledge.drop_with_analyses(names):
            analyse(episode)


def _join(knowledge: Knowledge, cases: list[Case]) -> Pattern | None:
    first = cases[0]
    ordinary = knowledge.patterns[first.gap.construction]
    types = {first.filler: ordinary.fillers[first.gap.place], first.clause: ordinary.fillers[ordinary.head]}
    if (Bond(None), first.filler) in first.joined:
        # Two orders of the same words are two constructions. Words with a place of their own are displaced.
        away, in_place = Counter(case.filler.name for case in cases), Counter[str]()
        for name, index in dict.fromkeys(case.gap for case in cases):
            in_place += knowledge.tables(name)[index]
        options = knowledge.options(types[first.filler])
        pooled, *apart = (choice_bits(table, options) for table in (away + in_place, away, in_place))
        if len(away) >= len(in_place) or pooled < sum(apart):
            return None
        types[first.filler] = (
            Filler(constructions=tuple(sorted(away)))
            if len(away) <= tuning.FEW_FILLERS
            else types[first.filler]
        )
    fillers = (Filler(words=(part,)) if isinstance(part, str) else types[head] for part, head in first.joined)
    return Pattern(tuple(part for part, _ in first.joined), tuple(fillers))


def let_gaps_spread(knowledge: Knowledge) -> None:
    """A gap is a fact about a kind of head and a kind of phrase, whatever the construction or the role."""
    patterns, kinds = knowledge.patterns, set[tuple[Filler, Filler]]()
    for name, pattern in patterns.items():
        used, tables = knowledge.grammar.usage.used[name], knowledge.tables(name)
        gapped = (
            at for at in pattern.dependents if pattern.reach is Reach.PHRASE and tables[at].total() < used
        )
        if any(each.has_filler for each in patterns.values()):
            kinds.update((pattern.fillers[pattern.head], pattern.fillers[at]) for at in gapped)
    with_items = {pattern.shape for pattern in knowledge.entrenched}  # which may have taken all its uses
    for name, pattern in patterns.items():
        is_used = knowledge.grammar.usage.used[name] or pattern.shape in with_items
        if pattern.reach is Reach.PHRASE and not pattern.has_filler and is_used:
            head = pattern.fillers[pattern.head]
            movable = {at for at in pattern.dependents if (head, pattern.fillers[at]) in kinds}
            patterns[name] = replace(pattern, movable=pattern.movable | movable)
    for name, pattern in list(patterns.items()):
        if Bond(None) in pattern.parts and len(pattern.parts) == 3:
            _share_markers(knowledge, name)


def _share_markers(knowledge: Knowledge, name: str) -> None:
    """Guess that a clause with a marker of its own may put that in the place of the filler's marker.

    From "what did she eat" and "she was given it" comes "what was she given". No example supports the
    guess, so it has no counts, and serves only where nothing else fits.
    """
    pattern, forms = knowledge.patterns[name], set[str]()
    side = 1 if pattern.head == 0 else -1
    for clause_name, clause in knowledge.patterns.items():
        beside = clause.head + side
        if beside + side in clause.movable and clause.fillers[beside].words:
            forms.update(clause.fillers[beside].words)
            knowledge.patterns[clause_name] = replace(clause, movable=clause.movable | {beside})
    guess = pattern.with_filler(1, Filler(words=tuple(sorted(forms))))
    if forms and guess.title() not in knowledge.grammar.constructions:
        made = guess.to_construction(guess.title(), knowledge.heard, None)
        first, marker, last = made.constituents
        knowledge.repertoire.add(replace(made, constituents=(first, replace(marker, extraposed=True), last)))
        knowledge.log("hypothesis", made.name, (name,))
