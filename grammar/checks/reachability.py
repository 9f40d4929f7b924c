"""Constructions that no complete analysis can ever use.

Only kinds, classes and declared meanings are looked at. Whatever is in doubt counts as usable.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from grammar.compiling.entries import Entry, Slot
from grammar.compiling.inheritance import Heritages, make_entries
from grammar.errors import Place
from grammar.model.definitions import LABELS, Constituent, Filler, Grammar
from grammar.model.hierarchy import lineage
from grammar.model.ontology import Ontology


def unreachable(grammar: Grammar, faulty: Collection[str]) -> Iterator[tuple[str, Place]]:
    """A cause and a place for each. Nothing is said about the `faulty`, nor on account of them."""
    constructions = grammar.constructions
    faulty = {
        name for name in constructions if faulty and any(up in faulty for up in lineage(name, constructions))
    }
    entries: list[Entry] = []
    heritages: Heritages = {}
    for name, construction in constructions.items():
        if not construction.abstract and name not in faulty:
            own = make_entries(construction, grammar, heritages)
            entries += {entry.kinds: entry for entry in own}.values()  # only a coordination's entries differ
            if not own:
                yield (
                    f"{name} can never be used: none of its inflections gives it a form.",
                    construction.place,
                )
    fillers = _Fillers(grammar, entries, faulty)

    built = fillers.buildable()
    for entry in _all_but(entries, built):
        slot = next((slot for slot in entry.slots if slot.required and not fillers.has(slot, built)), None)
        cause = f"nothing can fill its {slot.name}" if slot else "nothing can fill any of its constituents"
        place = slot.declared.place if slot else constructions[entry.name].place
        yield f"{entry.name} can never be used: {cause}.", place

    if grammar.root:
        asked = (each.filler for name in faulty for each in constructions[name].constituents)
        reached = fillers.below([Slot("", Constituent("", each), (each,)) for each in (grammar.root, *asked)])
        for entry in _all_but([entry for entry in entries if entry in built], reached):
            cause = f"{entry.name} is unreachable: it is not a `root`, and nothing under one takes it."
            yield cause, constructions[entry.name].place


def _all_but(entries: list[Entry], fine: set[Entry]) -> Iterable[Entry]:
    """One entry of each construction that has none among the `fine`."""
    names = {entry.name for entry in fine}
    return {entry.name: entry for entry in entries if entry.name not in names}.values()


class _Fillers:
    """Which entries could fill which slots."""

    def __init__(self, grammar: Grammar, entries: list[Entry], faulty: Collection[str]) -> None:
        self._entries = entries
        self._ontology = Ontology(grammar)
        self._by_kind: dict[str, set[Entry]] = defaultdict(set)
        self._by_class: dict[str, set[Entry]] = defaultdict(set)
        self._by_concept: dict[object, set[Entry]] = defaultdict(set)
        self._projecting = {entry for entry in entries if entry.head}  # their heads decide class and meaning
        affixes = [entry for entry in entries if entry.is_affix]
        affix_kinds = cache(
            lambda slot: {kind for each in affixes if slot.takes(each.kinds) for kind in each.kinds}
        )
        for entry in entries:
            for kind in entry.kinds.union(*map(affix_kinds, entry.affixes)):  # a word counts as its affixes
                self._by_kind[kind].add(entry)
            for word_class in entry.classes:
                self._by_class[word_class].add(entry)
            if entry.means or entry.has_meaning:
                self._by_concept[entry.means[-1] if entry.means else None].add(entry)
        # A tagger can make an unknown word any of these kinds, and a faulty construction may be mended.
        constructions = grammar.constructions
        labelled = (name for name, each in constructions.items() if each.abstract and each.classes)
        self._open_kinds = {kind for name in (*labelled, *faulty) for kind in lineage(name, constructions)}
        self._grammar, self._is_whole = grammar, not faulty
        self._candidates = cache(self._fitting)

    def buildable(self) -> set[Entry]:
        built = {entry for entry in self._entries if not entry.slots}
        waiting = [entry for entry in self._entries if entry.slots]
        while ready := [entry for entry in waiting if self._can_build(entry, built)]:
            built.update(ready)
            waiting = [entry for entry in waiting if entry not in built]
        return built

    def _can_build(self, entry: Entry, built: set[Entry]) -> bool:
        required = [self.has(slot, built) for slot in entry.slots if slot.required]
        return all(required) if required else any(self.has(slot, built) for slot in entry.slots)

    def has(self, slot: Slot, built: set[Entry]) -> bool:
        return bool(slot.literals) or self._is_open(slot) or not built.isdisjoint(self._of(slot))

    def _is_open(self, slot: Slot) -> bool:
        """Whether something other than the sound entries may fill it."""
        if kinds := [kind for filler in slot.fillers for kind in filler.constructions]:
            return any(kind in self._open_kinds or kind not in self._grammar.constructions for kind in kinds)
        classes = (name for filler in slot.fillers for name in filler.classes)
        return not self._is_whole or any(name in LABELS for name in classes)

    def below(self, slots: list[Slot]) -> set[Entry]:
        """Whatever can stand in these slots, or anywhere under them."""
        reached: set[Entry] = set()
        seen = set()
        for slot in slots:
            if not slot.literals and (key := (slot.fillers, slot.declared.weight)) not in seen:
                seen.add(key)
                new = self._of(slot) - reached
                reached |= new
                slots += (below for entry in new for below in (*entry.slots, *entry.affixes))
            if slot is slots[-1]:  # a projection stands wherever its head does
                around = [
                    entry
                    for entry in self._projecting - reached
                    if entry.head and (self._is_open(entry.head) or self.has(entry.head, reached))
                ]
                reached.update(around)
                slots += (below for entry in around for below in entry.slots)
        return reached

    def _of(self, slot: Slot) -> frozenset[Entry]:
        return self._candidates(slot.fillers, slot.declared.weight is None)

    def _fitting(self, fillers: tuple[Filler, ...], is_strict: bool) -> frozenset[Entry]:
        demands = []
        for filler in fillers:
            if filler.constructions:
                demands.append(set().union(*(self._by_kind[kind] for kind in filler.constructions)))
            if filler.classes:
                demands.append(self._projecting.union(*(self._by_class[name] for name in filler.classes)))
            if filler.meanings and is_strict:
                related = {
                    up
                    for each in self._ontology.allowed(filler.meanings)
                    for up in self._ontology.ancestors(each)
                }
                demands.append(set().union(*(self._by_concept[concept] for concept in (None, *related))))
        return frozenset(set.intersection(*demands) if demands else self._entries)
