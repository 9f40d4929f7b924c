"""Hypothesis (Chang and Maia, Figure 4): a construction for two words whose link none explains."""

from grammar.model.definitions import Filler
from learner.constructions.description_length import size
from learner.constructions.knowledge.patterns import Pattern, Shape
from learner.constructions.knowledge.store import Event, Knowledge

_UNEXPLAINED = 800  # what a link costs a learner that trusts its scene, if nothing accounts for it


def hypothesise(
    knowledge: Knowledge, shape: Shape, words: list[str], example: str, min_improvement: int, is_new: bool
) -> str | None:
    """The new construction's name. None if it must wait in the pool, where its improvements add up."""
    if "hypothesis" in knowledge.without:
        return None
    reach, parts = shape
    pattern = Pattern(parts, tuple(Filler(constructions=(word,)) for word in words), reach)
    if pattern in knowledge.forgotten and not is_new:
        return None
    improvement = max(_UNEXPLAINED - round(10 * size(pattern)), min(min_improvement, _UNEXPLAINED // 8))
    if improvement + knowledge.potential.get(pattern, 0) < min_improvement:
        knowledge.hold_back(pattern, improvement)
        return None
    source = ("the pool",) if pattern in knowledge.potential else ()
    name = knowledge.incorporate(pattern, example)
    knowledge.events.append(Event(knowledge.heard, "hypothesis", name, source, improvement=improvement))
    return name
