"""Forgetting: a construction that costs more bits than it explains goes back to the pool."""

from collections.abc import Iterator
from itertools import islice

from learner.constructions import tuning
from learner.constructions.description_length import UNEXPLAINED_LINK, size
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.patterns import Pattern
from learner.constructions.knowledge.store import Knowledge


def least_telling(pairs: int) -> float:
    """How often something must be met in so many pairs, to be more than noise."""
    return max(1 + (pairs >= tuning.FEW_PAIRS), pairs / tuning.NOISE)


def forget(knowledge: Knowledge) -> list[Episode]:
    """Drop what does not pay. Return the episodes that relied on it, whose analyses are now erased."""
    if "forgetting" in knowledge.without:
        return []
    savings = {name: saving for name in knowledge.patterns if (saving := _saving(knowledge, name)) > 0}
    for name, saving in savings.items():
        knowledge.hold_back(knowledge.patterns[name])
        if knowledge.grammar.usage.used[name]:
            knowledge.forgotten.add(knowledge.patterns[name])
        knowledge.log("forgetting", name, saving=saving)
    return knowledge.drop_with_analyses(list(savings))


def _saving(knowledge: Knowledge, name: str) -> float:
    pattern, used = knowledge.patterns[name], knowledge.grammar.usage.used[name]
    since = knowledge.grammar.constructions[name].since
    if name in knowledge.kept or since is None or not knowledge.is_remembered(name):
        return 0
    age = knowledge.heard - since
    if not used:
        # A small construction outlives its compositions for a while, since it can also combine in new ways.
        is_small = len(pattern.parts) == 2 and knowledge.heard < tuning.LONG_TRIAL
        return 0 if is_small and _is_in_a_composition(knowledge, pattern) else size(pattern)
    # One that only takes up function words was made because it paid, and explains no link to count.
    if not pattern.bonds or len(pattern.parts) > 2:
        return 0
    saving = size(pattern) * max(1, age / tuning.NOISE / 2) - used * UNEXPLAINED_LINK
    if saving > 0 and (
        age >= tuning.LONG_TRIAL or any(islice(_in_vain(knowledge, name), tuning.FAIR_TRIAL - 1, None))
    ):
        return saving
    return 0


def _is_in_a_composition(knowledge: Knowledge, small: Pattern) -> bool:
    larger = (each for name, each in knowledge.patterns.items() if knowledge.grammar.usage.used[name])
    return any(
        each.keeping(sorted((each.head, index))) == small for each in larger for index in each.dependents
    )


def _in_vain(knowledge: Knowledge, name: str) -> Iterator[bool]:
    """One for each remembered pair that has the construction's words in its order, and does without it."""
    fillers = knowledge.patterns[name].fillers
    for episode in knowledge.memory.episodes:
        words = iter(episode.parse.heads)
        is_cued = all(any(knowledge.allows(filler, word.name) for word in words) for filler in fillers)
        if is_cued and all(use.construction != name for use in episode.parse.uses()):
            yield True
