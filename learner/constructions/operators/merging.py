"""Merging (Chang and Maia, Figure 5): two constructions of one shape become one that is more general.

A constituent generalises through the ontology where that has a common ancestor, and otherwise through
a word class.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from grammar.model.definitions import Filler, OpenClass
from learner.constructions.description_length import DescriptionLength
from learner.constructions.knowledge.patterns import Pattern, Reach
from learner.constructions.knowledge.store import Knowledge


class _Merge(NamedTuple):
    saving: float
    partner: str
    pattern: Pattern


def merge(knowledge: Knowledge, name: str) -> None:
    """Merge a construction with others for as long as that shortens the description."""
    if "merging" in knowledge.without:
        return
    patterns, entrenched = knowledge.patterns, knowledge.entrenched
    while name in patterns and patterns[name] not in entrenched:
        alike = knowledge.by_shape[patterns[name].shape]
        partners = (each for each in alike if each != name and patterns[each] not in entrenched)
        merges = [found for partner in partners if (found := _try(knowledge, name, partner))]
        best = max(merges, key=lambda found: found.saving, default=None)
        if best is None or best.saving <= 0:
            return
        sources = (best.partner, name)
        name = knowledge.incorporate(best.pattern, knowledge.grammar.constructions[best.partner].example)
        for source in sources:
            if source != name:
                knowledge.absorb(source, name)
        knowledge.log("merge", name, sources, best.saving)


def _try(knowledge: Knowledge, name: str, partner: str) -> _Merge | None:
    one, other = knowledge.patterns[name], knowledge.patterns[partner]
    fillers = [
        _generalise(knowledge, *pair, one.reach) for pair in zip(other.fillers, one.fillers, strict=True)
    ]
    if None in fillers:
        return None
    pattern = replace(one, fillers=tuple(filter(None, fillers)), movable=one.movable | other.movable)
    length = DescriptionLength(knowledge)
    own, others = knowledge.tables(name), knowledge.tables(partner)
    pooled = [left + right for left, right in zip(own, others, strict=True)]
    kinds = Counter({word: -1 for word in own[one.head] if word in others[one.head]})
    after = length.of(pattern, pooled) + length.of_choosing(Counter(), Counter(), kinds)
    return _Merge(length.of(one, own) + length.of(other, others) - after, partner, pattern)


def _generalise(knowledge: Knowledge, one: Filler, other: Filler, reach: Reach) -> Filler | None:
    """The narrowest filler that allows both, if there is one. A link's is any word."""
    shared = [name for name in _classes(knowledge, one) if name in _classes(knowledge, other)]
    if reach is not Reach.PHRASE:
        is_silent = OpenClass.SILENT.value in shared
        return Filler(classes=(OpenClass.SILENT.value,)) if is_silent else one if one == other else Filler()
    if one == other:
        return one
    return _by_ontology(knowledge, one, other) or (Filler(classes=(shared[0],)) if shared else None)


def _by_ontology(knowledge: Knowledge, one: Filler, other: Filler) -> Filler | None:
    first, second = _concept(knowledge, one), _concept(knowledge, other)
    ancestor = knowledge.repertoire.ontology.generalise([first, second]) if first and second else None
    if ancestor is None:
        return None
    # Two forms of one word share a concept. If the ontology knows no more of it, their class says more.
    concept = knowledge.grammar.concepts[ancestor]
    return Filler(meanings=(ancestor,)) if first != second or concept.parents or concept.roles else None


def _concept(knowledge: Knowledge, filler: Filler) -> str | None:
    if filler == Filler(meanings=filler.meanings[:1]):
        return next(iter(filler.meanings), None)
    if filler == Filler(constructions=filler.constructions[:1]):
        entries = knowledge.repertoire.entries[filler.constructions[0]]
        return entries[0].means[-1] if entries and entries[0].means else None
    return None


def _classes(knowledge: Knowledge, filler: Filler) -> tuple[str, ...]:
    """Of a filler that is a class or a single word."""
    if filler == Filler(classes=filler.classes):
        return filler.classes
    if filler == Filler(constructions=filler.constructions[:1]):
        return next((entry.classes for entry in knowledge.repertoire.entries[filler.constructions[0]]), ())
    return ()
