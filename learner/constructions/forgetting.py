"""Forgetting: a construction that costs more bits than it explains goes back to the pool."""

from math import log2

from learner.constructions.description_length import UNEXPLAINED_LINK, size
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode
from learner.constructions.patterns import Pattern

_FAIR_TRIAL = 10  # times that a construction in use must be cued in vain before it may be forgotten
_LONG_TRIAL = 1000  # ... and a small one that was kept in case it should combine in a new way


def forget(knowledge: Knowledge) -> list[Episode]:
    """Drop what does not pay. Return the episodes that relied on it, whose analyses are now erased."""
    if "forgetting" in knowledge.without:
        return []
    savings = {name: saving for name in knowledge.patterns if (saving := _saving(knowledge, name)) > 0}
    for name, saving in savings.items():
        knowledge.hold_back(knowledge.patterns[name])
        knowledge.log("forgetting", name, saving=saving)
    return knowledge.drop_with_analyses(list(savings))


def _saving(knowledge: Knowledge, name: str) -> float:
    pattern, usage = knowledge.patterns[name], knowledge.grammar.usage
    used = usage.used[name]
    is_idle = usage.unused[name] >= _LONG_TRIAL * (used + 1) and name not in knowledge.given
    if (name in knowledge.kept and not is_idle) or used > len(knowledge.memory.uses[name]):
        return 0
    if _borrows_a_marker(knowledge, name):
        return size(pattern)
    # In much tidy data, what is both seldom used and seldom cued was only ever a stopgap.
    is_tried = usage.unused[name] >= _FAIR_TRIAL or (
        knowledge.heard >= _LONG_TRIAL and knowledge.statistics.is_tidy()
    )
    # One that only takes up function words was made because it paid, and explains no binding to count.
    if used and not (pattern.links and is_tried):
        return 0
    # Each use must also be told apart from all the times that the construction was cued in vain.
    picking_out = used * log2(1 + usage.unused[name] / used) if used else 0
    return size(pattern) + picking_out - used * len(pattern.links) * UNEXPLAINED_LINK


def _borrows_a_marker(knowledge: Knowledge, name: str) -> bool:
    """Whether it is only another construction, with a word that one of its constituents usually takes."""
    pattern, used = knowledge.patterns[name], knowledge.grammar.usage.used
    for index in pattern.dependents:
        for beside in (index - 1, index + 1):
            if 0 <= beside < len(pattern.fillers) and pattern.fillers[beside].words:
                first = min(index, beside)
                marked = Pattern(pattern.fillers[first : first + 2], index - first, frozenset())
                usual = knowledge.find(marked)
                if usual and used[usual] > 2 * used[name] and knowledge.find(pattern.without(beside)):
                    return True
    return False
