"""Merging (Chang and Maia, Figure 5): two constructions of one shape become one that is more general.

A constituent generalises through the ontology where that has a common ancestor, and otherwise through
a word class. A word with no class takes that of the word it stands in for.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from grammar.model import LABELS, Filler
from learner.constructions.description_length import DescriptionLength
from learner.constructions.knowledge import Knowledge
from learner.constructions.patterns import Pattern, unused_name


class _Merge(NamedTuple):
    saving: float
    partner: str
    pattern: Pattern
    joining: dict[str, str]  # words, and the classes that they would join


def merge(knowledge: Knowledge, name: str) -> None:
    """Merge a construction with others for as long as that shortens the description."""
    if "merging" in knowledge.without:
        return
    while name in knowledge.patterns:
        partners = [other for other in knowledge.by_shape[knowledge.patterns[name].shape] if other != name]
        merges = [found for partner in partners if (found := _try(knowledge, name, partner))]
        best = max(merges, key=lambda found: found.saving, default=None)
        if best is None or best.saving <= 0:
            return
        for word, word_class in best.joining.items():
            if word_class not in knowledge.grammar.classes and word_class not in LABELS:
                knowledge.grammar.classes.add(word_class)
                knowledge.induced.add(word_class)
            knowledge.set_classes(word, (word_class,))
        sources = (best.partner, name)
        name = knowledge.incorporate(best.pattern, knowledge.grammar.constructions[best.partner].example)
        for source in sources:
            if source != name:
                knowledge.absorb(source, name)
        knowledge.log("merge", name, sources, best.saving)


def covers(knowledge: Knowledge, general: Pattern, specific: Pattern) -> bool:
    """Whether one pattern already applies wherever another of its shape does."""
    joining: dict[str, str] = {}
    pairs = zip(general.fillers, specific.fillers, strict=True)
    unchanged = all(_generalise(knowledge, wide, narrow, joining) == wide for wide, narrow in pairs)
    return unchanged and not joining


def allows(knowledge: Knowledge, filler: Filler, word: str) -> bool:
    joining: dict[str, str] = {}
    return _generalise(knowledge, filler, Filler(constructions=(word,)), joining) == filler and not joining


def _try(knowledge: Knowledge, name: str, partner: str) -> _Merge | None:
    one, other = knowledge.patterns[name], knowledge.patterns[partner]
    joining: dict[str, str] = {}
    pairs = zip(other.fillers, one.fillers, strict=True)
    fillers = [_generalise(knowledge, *pair, joining) for pair in pairs]
    if None in fillers:
        return None
    pattern = replace(one, fillers=tuple(filter(None, fillers)), movable=one.movable | other.movable)
    length = DescriptionLength(knowledge)
    own, others = knowledge.tables(name), knowledge.tables(partner)
    pooled = [left + right for left, right in zip(own, others, strict=True)]
    kinds = Counter({word: -1 for word in own[one.head] if word in others[one.head]})
    after = length.of(pattern, pooled) + length.of_choosing(Counter(), Counter(), kinds)
    return _Merge(length.of(one, own) + length.of(other, others) - after, partner, pattern, joining)


def _generalise(knowledge: Knowledge, one: Filler, other: Filler, joining: dict[str, str]) -> Filler | None:
    """The narrowest filler that allows both, if there is one."""
    if one == other:
        return one
    return _by_ontology(knowledge, one, other) or _by_class(knowledge, one, other, joining)


def _by_ontology(knowledge: Knowledge, one: Filler, other: Filler) -> Filler | None:
    first, second = _concept(knowledge, one), _concept(knowledge, other)
    ancestor = knowledge.repertoire.ontology.generalise([first, second]) if first and second else None
    if ancestor is None:
        return None
    # Two forms of one word share a concept. If the ontology knows no more of it, their class says more.
    concept = knowledge.grammar.concepts[ancestor]
    return Filler(meanings=(ancestor,)) if first != second or concept.parents or concept.roles else None


def _by_class(knowledge: Knowledge, one: Filler, other: Filler, joining: dict[str, str]) -> Filler | None:
    first, second = _classes(knowledge, one, joining), _classes(knowledge, other, joining)
    if first is None or second is None or (one.classes and other.classes):
        return None
    if first and second:
        shared = [name for name in first if name in second]
        return Filler(classes=one.classes or other.classes or (shared[0],)) if shared else None
    known = (
        first or second or (unused_name(f"{one.constructions[0].lower()}_like", knowledge.grammar.classes),)
    )
    for filler, own in ((one, first), (other, second)):
        if not own:
            joining[filler.constructions[0]] = known[0]
    return Filler(classes=known[:1])


def _concept(knowledge: Knowledge, filler: Filler) -> str | None:
    if filler == Filler(meanings=filler.meanings[:1]):
        return next(iter(filler.meanings), None)
    if filler == Filler(constructions=filler.constructions[:1]):
        entries = knowledge.repertoire.entries[filler.constructions[0]]
        return entries[0].means[-1] if entries and entries[0].means else None
    return None


def _classes(knowledge: Knowledge, filler: Filler, joining: dict[str, str]) -> tuple[str, ...] | None:
    """The classes of a filler that is a class or a single word, and None for any other."""
    if filler.classes and filler == Filler(classes=filler.classes):
        return filler.classes
    if len(filler.constructions) == 1 and filler == Filler(constructions=filler.constructions):
        (name,) = filler.constructions
        for entry in knowledge.repertoire.entries[name]:
            return (joining[name],) if name in joining else entry.classes
    return None
