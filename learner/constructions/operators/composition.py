"""Composition (Chang and Maia, Figure 5): constructions that keep occurring together become one.

A form that keeps being skipped in the same place is composed in the same way. That is how function
words, which name nothing in a scene, come to mark roles.
"""

from bisect import insort
from collections import Counter
from functools import partial

from grammar.model.definitions import Filler
from learner.constructions import tuning
from learner.constructions.description_length import ITEM_BASED, DescriptionLength, size
from learner.constructions.knowledge.memory import Use
from learner.constructions.knowledge.patterns import Pattern
from learner.constructions.knowledge.store import Knowledge
from learner.constructions.operators.cooccurrences import Cooccurrence, Piece, Recipe, find_cooccurrences
from learner.constructions.operators.merging import merge

LEAST_TOGETHER = 3
_ROUNDS = 4  # a composition can be composed again in the next round


def compose(knowledge: Knowledge) -> None:
    """Make every composition that shortens the description, the best first."""
    if "composition" in knowledge.without:
        return
    for _ in range(_ROUNDS):
        frequent = (
            found for found in find_cooccurrences(knowledge).items() if len(found[1]) >= LEAST_TOGETHER
        )
        candidates = (_Composition(knowledge, *found) for found in frequent)
        queue = sorted((each for each in candidates if each.score() > 0), key=lambda each: each.saving)
        made = []
        # One composition takes instances away from another, so each is scored again when its turn comes.
        while queue:
            best = queue.pop()
            if best.score() <= 0:
                continue
            if queue and best.saving < queue[-1].saving:
                insort(queue, best, key=lambda each: each.saving)
            else:
                made.append(best.make())
        for name in made:
            merge(knowledge, name)
        if not made:
            break


class _Composition:
    def __init__(self, knowledge: Knowledge, recipe: Recipe, instances: list[Cooccurrence]) -> None:
        self.knowledge = knowledge
        self.recipe = recipe
        self.instances = instances
        self.sources = tuple(dict.fromkeys(piece[0] for piece in recipe.pieces if isinstance(piece, tuple)))
        self.form = next((piece for piece in recipe.pieces if isinstance(piece, str)), None)
        self.saving = 0.0
        parts = (
            knowledge.patterns[each[0]].parts[each[1]] if isinstance(each, tuple) else each
            for each in recipe.pieces
        )
        self.pattern = Pattern(tuple(parts), tuple(map(self._filler, recipe.pieces)))

    def _filler(self, piece: Piece) -> Filler:
        patterns = self.knowledge.patterns
        if isinstance(piece, str):
            return Filler(words=(piece,))
        if piece is not None:
            return patterns[piece[0]].fillers[piece[1]]
        heads = [patterns[name].fillers[patterns[name].head] for name in self.sources]
        return self.recipe.category or min(heads, key=self.knowledge.options)

    def _numbers(self, source: str) -> dict[int, int]:
        """Where each constituent of an old construction goes in the new one."""
        pieces = self.recipe.pieces
        moved = {
            piece[1]: index
            for index, piece in enumerate(pieces)
            if isinstance(piece, tuple) and piece[0] == source
        }
        return moved | {self.knowledge.patterns[source].head: pieces.index(None)}

    def score(self) -> float:
        """The bits saved, from the counts alone."""
        knowledge, pattern, length = self.knowledge, self.pattern, DescriptionLength(self.knowledge)
        self._keep_possible()
        self.saving = 0.0
        if len(self.instances) < LEAST_TOGETHER:
            return self.saving
        columns = zip(*(instance.parts for instance in self.instances), strict=True)
        moved = [Counter([part.name for part in column]) for column in columns]

        existing = knowledge.find(pattern)
        held = knowledge.tables(existing) if existing else [Counter[str]()] * len(moved)
        gained = [old + new for old, new in zip(held, moved, strict=True)] if existing else moved
        # A function word changes no slot, and slots for one role share what they know of their fillers.
        bits = partial(length.of, with_fillers=not self.form)
        change = bits(pattern, gained) - (bits(pattern, held) if existing else 0)
        heads = moved[pattern.head]
        kinds = Counter(word for word in heads if word not in held[pattern.head])
        for name in self.sources:
            source, tables, numbers = knowledge.patterns[name], knowledge.tables(name), self._numbers(name)
            left = [table - moved[numbers[index]] for index, table in enumerate(tables)]
            kept = left[source.head] or self._is_kept(name)
            change += (bits(source, left) if kept else 0) - bits(source, tables)
            kinds.subtract(word for word in heads if word not in left[source.head])
        headed = Counter({word: count * (1 - len(self.sources)) for word, count in heads.items()})
        alone: Counter[str] = Counter()
        alone.subtract(instance.head.name for instance in self.instances if not instance.head.uses)
        change += length.of_choosing(headed, alone, kinds)
        if self.form:
            change += length.of_skipping(self.form, len(self.instances))
            if not existing and self._joins_a_paradigm():
                change -= size(pattern) - ITEM_BASED
        self.saving = -change
        return self.saving

    def _joins_a_paradigm(self) -> bool:
        """With sisters that differ only in this function word, it inherits all else from their parent."""
        at, parts = self.recipe.pieces.index(self.form), self.pattern.parts
        before, after, patterns = parts[:at], parts[at + 1 :], self.knowledge.patterns.values()
        others = [each.parts for each in patterns if len(each.parts) == len(parts)]
        alike = (each[at] for each in others if each[:at] == before and each[at + 1 :] == after)
        return sum(isinstance(part, str) for part in alike) >= tuning.LEAST_SISTERS - 1

    def _keep_possible(self) -> None:
        existing = self.knowledge.find(self.pattern)
        taken: set[object] = set()
        possible = []
        for instance in self.instances:
            has_it = existing and any(use.construction == existing for use in instance.head.uses)
            if not has_it and taken.isdisjoint(needs := instance.needs()) and instance.is_possible():
                taken.update(needs)
                possible.append(instance)
        self.instances = possible

    def _is_kept(self, source: str) -> bool:
        """Small constructions stay when they are composed, since they can also combine in new ways."""
        is_small = len(self.knowledge.patterns[source].dependents) <= 1
        return source in self.knowledge.kept or (is_small and not self.form)

    def make(self) -> str:
        knowledge = self.knowledge
        name = knowledge.incorporate(self.pattern, self.instances[0].episode.utterance.text)
        slots = knowledge.slot_names(name)
        with knowledge.statistics.at_once():
            for instance in self.instances:
                episode, head = instance.episode, instance.head
                knowledge.memory.count_skips(episode, -1)
                knowledge.memory.count_uses(head, episode, -1)
                composed = Use(name, list(zip(slots, instance.parts, strict=True)))
                head.uses = [*(use for use in head.uses if use not in instance.uses), composed]
                knowledge.memory.count_uses(head, episode, 1)
                episode.parse.skipped -= {instance.skipped}
                knowledge.memory.count_skips(episode, 1)
        for source in self.sources:
            if not knowledge.grammar.usage.used[source] and not self._is_kept(source):
                knowledge.drop(source)
        word = [f'"{self.form}"'] if self.form else []
        knowledge.log("composition", name, (*self.sources, *word), self.saving)
        return name
