"""Learning by speaking: the learner tries to say what it has just heard, and is corrected by the difference.

A construction that would have said it in an order never heard with this head loses to the one that was used:
"make me giggle" pre-empts "giggle me". The trial asks the speaker's prices. It needs no solver, since the
words and their links are given, and only the construction is in question.
"""

from collections import defaultdict
from heapq import nlargest

from asp.costs.learned import LearnedPrices
from asp.costs.preemption import joints, loss_row
from asp.costs.statistics import groups_of
from asp.production.prices import speaking_prices
from grammar.compiling.entries import Entry
from grammar.model.usage import PREEMPTED
from learner.constructions import tuning
from learner.constructions.knowledge.memory import Episode, Use
from learner.constructions.knowledge.patterns import HEAD, Pattern, Reach
from learner.constructions.knowledge.store import Event, Knowledge


class Speaking:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._changes = -1
        self._synonyms: dict[str, list[str]] = {}  # for each phrase, those that make the same links
        self._with_joint: dict[str, list[str]] = {}

    def repeat(self, episode: Episode) -> None:
        if "speaking" not in self.knowledge.without:
            self._index()
            for use in episode.parse.uses():
                if use.construction in self._synonyms and self.knowledge.is_plain(use):
                    self._try(use, episode)

    def pardon(self) -> None:
        """Drop the losses of orders that the counts now show to have been heard after all."""
        self._index()
        usage = self.knowledge.grammar.usage
        for row, losses in list(usage.tables.get(PREEMPTED, {}).items()):
            concept, _, joint = row.rpartition(": ")
            if self._was_heard(("concept", concept), joint):
                usage.add(PREEMPTED, row, -losses)

    def _try(self, use: Use, episode: Episode) -> None:
        knowledge, usage = self.knowledge, self.knowledge.grammar.usage
        used, words = knowledge.patterns[use.construction], [part.name for _, part in use.parts]
        head, heard = self._entry(words[used.head]), joints(self._entry(use.construction))
        for row in (loss_row(head, joint) for joint in heard):
            if losses := knowledge.statistics.count(PREEMPTED, row):
                usage.add(PREEMPTED, row, -losses)
        _, _, concept, _ = groups_of(head)
        ways, ventured = {use.construction: words}, {}
        for name in nlargest(tuning.RIVALS, self._synonyms[use.construction], usage.used.__getitem__):
            own = (joint for joint in joints(self._entry(name)) if joint not in heard)
            ventured[name] = [joint for joint in own if not self._was_heard(concept, joint)]
            if ventured[name] and (said := self._recast(used, words, knowledge.patterns[name])):
                ways[name] = said
        if len(ways) == 1:
            return
        # It speaks as it would have before this pair was counted.
        knowledge.memory.count_use(use, use.parts[used.head][1], episode, -1)
        costs = self._costs({name: words for name, words in ways.items() if usage.used[name]})
        knowledge.memory.count_use(use, use.parts[used.head][1], episode, 1)
        chosen = min(costs, key=costs.__getitem__, default=use.construction)
        if chosen != use.construction:
            for joint in ventured[chosen]:
                usage.add(PREEMPTED, loss_row(head, joint), 1)
            note = f"loses to {use.construction} for {head.name}"
            knowledge.events.append(Event(knowledge.heard, "speaking", chosen, note=note))

    def _was_heard(self, concept: tuple[str, str], joint: str) -> bool:
        raw = self.knowledge.statistics.raw
        return any(raw.get(((name, HEAD), concept)) for name in self._with_joint.get(joint, ()))

    def _recast(self, used: Pattern, words: list[str], rival: Pattern) -> list[str] | None:
        """The same words in the rival's order, if it allows them. A function word is an empty string."""
        waiting: dict[object, list[str]] = defaultdict(list)
        for part, word in zip(used.parts, words, strict=True):
            waiting[part].append(word)
        said = ["" if isinstance(part, str) else waiting[part].pop(0) for part in rival.parts]
        seats = zip(rival.fillers, said, strict=True)
        return (
            said if all(not word or self.knowledge.allows(filler, word) for filler, word in seats) else None
        )

    def _costs(self, ways: dict[str, list[str]]) -> dict[str, int]:
        prices, costs = speaking_prices(self.knowledge.repertoire), {}
        assert isinstance(prices, LearnedPrices)
        for name, words in ways.items():
            phrase = self._entry(name)
            seats = (
                (slot, word)
                for slot, word in zip(phrase.fixed_order, words, strict=True)
                if not slot.literals
            )
            costs[name] = sum(prices.seat(phrase, slot, self._entry(word)) for slot, word in seats)
        return costs

    def _entry(self, name: str) -> Entry:
        return self.knowledge.repertoire.entries[name][0]

    def _index(self) -> None:
        if self._changes == self.knowledge.changes:
            return
        self._changes, self._synonyms, self._with_joint = self.knowledge.changes, {}, {}
        by_links: dict[tuple[str, ...], list[str]] = {}
        for name, pattern in self.knowledge.patterns.items():
            if pattern.reach is Reach.PHRASE and pattern.bonds and not pattern.has_filler:
                self._synonyms[name] = by_links.setdefault(tuple(sorted(map(repr, pattern.bonds))), [])
                self._synonyms[name].append(name)
                for joint in joints(self._entry(name)):
                    self._with_joint.setdefault(joint, []).append(name)
