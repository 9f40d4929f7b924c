"""Cueing: which constructions the familiar forms call up, and which heads could sit in their slots.

Only what could never be part of an analysis is left out, so cueing does not change the optimum.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Flag, auto
from math import inf, nextafter
from typing import Any, NamedTuple

from asp.constraints.layers import Demand
from asp.cueing.words import LEAST_LABEL, Span, Word, heard_length, occurrences
from asp.repertoire import Repertoire, Spelling
from grammar.compiling.entries import Entry, Slot
from grammar.model.utterance import Token, Utterance

Source = Word | Entry  # what heads a phrase: a word, or a construction that designates nothing


class Leeway(Flag):
    """What may be wrong with a seat. Only a search for broken hard constraints allows any of it."""

    NONE = 0
    ORDER = auto()
    TYPES = auto()  # the filler's meaning is of the wrong type
    DETAILS = auto()  # its features are wrong, or the fillers of its roles
    ALL = ORDER | TYPES | DETAILS


class Seat(NamedTuple):
    """A head's place in a slot."""

    by_head: bool  # the head is what the slot asks for. Otherwise the construction around it must be.
    labels: tuple[str, ...] = ()  # the tagger's labels that let it in


_Seats = dict[Slot, dict[Source, Seat]]


@dataclass
class Cued:
    tokens: tuple[Token, ...]
    words: list[Word]
    entries: list[Entry]
    seats: dict[Slot, dict[Source, Seat]]
    root: Slot | None
    literals: dict[Span, Word] = field(default_factory=dict)
    any_order: bool = False  # even hard order constraints can be broken

    @property
    def in_pieces(self) -> set[int]:
        """The positions where a later piece of a discontinuous word could be."""
        pieces = (span for word in self.words for spans in word.later_pieces for span in spans)
        return {position for span in pieces for position in range(*span)}


def entry_of(source: Source) -> Entry:
    return source.entry if isinstance(source, Word) else source


def is_kind_for(entry: Entry, slot: Slot) -> bool:
    return entry.idiomatic == slot.declared.idiomatic and slot.takes(entry.kinds)


def cue(
    repertoire: Repertoire,
    utterance: Utterance,
    words: list[Word],
    leeway: Leeway,
    extra: Iterable[Entry] = (),
    has_chance: Callable[[Entry], bool] | None = None,
) -> Cued:
    tokens = utterance.tokens[: heard_length(repertoire, utterance)]
    cued = Cued(tokens, words, [], {}, repertoire.root, any_order=Leeway.ORDER in leeway)
    cues = [None, *(token.form for token in tokens), *(("word", word.entry.name) for word in cued.words)]
    called_up = {*extra, *(entry for cue in cues for entry in repertoire.phrases.get(cue, ()))}
    _Seater(repertoire, cued, leeway).seat(sorted(filter(has_chance, called_up), key=lambda entry: entry.key))
    narrow(cued)
    return cued


def narrow(cued: Cued) -> None:
    """Drop the seats that word order rules out, and then whatever can no longer be filled."""
    ordered = () if cued.any_order else (entry for entry in cued.entries if _is_fillable(entry, cued.seats))
    for chain in (chain for entry in ordered for chain in entry.hard_chains if chain[1:]):
        _apply_order(chain, 1, cued.seats)
        _apply_order(chain[::-1], -1, cued.seats)
    cued.entries = [entry for entry in cued.entries if _is_fillable(entry, cued.seats)]
    slots = [*(slot for entry in cued.entries for slot in entry.slots), *filter(None, [cued.root])]
    live = {*cued.words, *cued.literals.values(), *cued.entries}
    cued.seats = {
        slot: {source: seat for source, seat in cued.seats[slot].items() if source in live} for slot in slots
    }
    seated = {source for seats in cued.seats.values() for source in seats}
    cued.literals = {span: literal for span, literal in cued.literals.items() if literal in seated}


def _is_fillable(entry: Entry, seats: _Seats) -> bool:
    required = entry.required
    return all(map(seats.__getitem__, required)) if required else any(seats[slot] for slot in entry.slots)


def _apply_order(chain: tuple[Slot, ...], sign: int, seats: _Seats) -> None:
    """Drop the fillers that could not follow any filler of the slot before. A sign of -1 is for leftward."""
    bound = -inf
    for slot in chain:
        kept, nearest = {}, inf
        for source, seat in seats[slot].items():
            reach = sign * source.start if type(source) is Word else _reach(source, seats, sign, bound)
            if reach > bound:
                kept[source], nearest = seat, reach if reach < nearest else nearest
        seats[slot], bound = kept, nearest


def _reach(phrase: Any, seats: _Seats, sign: int, bound: float) -> float:
    """How far past the bound the phrase must reach for the words that it needs. If it cannot, `-inf`."""
    reach = nextafter(bound, inf)
    for slot in phrase.required:
        words: dict[Any, Seat] = seats[slot]
        if all(type(word) is Word for word in reversed(words)):  # phrases mostly come last
            beyond = [sign * word.start for word in words if sign * word.start > bound]
            if not beyond:
                return -inf
            reach = max(reach, min(beyond))
    return reach


class _Seater:
    def __init__(self, repertoire: Repertoire, cued: Cued, leeway: Leeway) -> None:
        self.repertoire = repertoire
        self.cued = cued
        self.any_type = Leeway.TYPES in leeway
        self.any_details = Leeway.DETAILS in leeway
        self.forms = tuple(token.form for token in cued.tokens)
        self._seats: dict[Demand, dict[Source, Seat]] = {}  # slots that ask for the same share their seats
        self._spelt: dict[tuple[str, ...], dict[Source, Seat]] = {}  # ... as do those for the same words
        self._by_kind: dict[str | None, list[Demand]] = defaultdict(list)

    def seat(self, called_up: list[Entry]) -> None:
        cued, layering = self.cued, self.repertoire.layering
        waiting = [entry for entry in called_up if self._seat_literals(entry)]
        for entry in waiting:
            for slot, demand in layering.of(entry, self.any_type).demands.items():
                self._open(slot, demand)
        if cued.root:
            self._open(cued.root, layering.root_demand(cued.root))
        for word in (word for word in cued.words if word.start < word.end):  # a silent one is in no phrase
            self._offer(word, word.entry)

        # Phrases fill slots too, and each one that becomes possible may make others so.
        unoffered = [entry for entry in waiting if not entry.head]
        projecting = [entry for entry in waiting if entry.head and not entry.kinds.isdisjoint(self._by_kind)]
        offered: set[tuple[Source, Entry]] = set()
        while offers := [offer for offer in self._offers(unoffered + projecting) if offer not in offered]:
            offered.update(offers)
            unoffered = [entry for entry in unoffered if (entry, entry) not in offered]
            for source, around in offers:
                self._offer(source, around)
        cued.entries = [entry for entry in waiting if _is_fillable(entry, cued.seats)]

    def _open(self, slot: Slot, demand: Demand) -> None:
        if demand not in self._seats:
            self._seats[demand] = {}
            named = [filler.constructions for filler in slot.fillers if filler.constructions]
            for kind in named[-1] if named else (None,):
                self._by_kind[kind].append(demand)
        self.cued.seats[slot] = self._seats[demand]

    def _offers(self, entries: list[Entry]) -> Iterator[tuple[Source, Entry]]:
        for entry in entries:
            if _is_fillable(entry, self.cued.seats):
                heads: Iterable[Source] = self.cued.seats[entry.head] if entry.head else [entry]
                yield from ((source, entry) for source in heads)

    def _offer(self, source: Source, around: Entry) -> None:
        """Seat the head wherever it, or the construction around it, is wanted."""
        entry = entry_of(source)
        own = self.repertoire.layering.of(entry, self.any_type).outlines[None]
        # With nothing but a label to go on, a meaning slot takes only a noun, as a participant.
        label = source.label if isinstance(source, Word) else None
        for kind in (None, *around.kinds):
            for demand in self._by_kind.get(kind, ()):
                seats, slot = self._seats[demand], demand.slot
                if source in seats or not demand.outline.fits(own, self.any_details):
                    continue
                by_head = is_kind_for(entry, slot)
                if not by_head and not is_kind_for(around, slot):
                    continue
                if demand.by_meaning and not entry.has_meaning:
                    continue
                by_meaning_alone = demand.by_meaning and not demand.by_form
                if label and by_meaning_alone and not (label == "noun" and demand.participant):
                    continue
                if (labels := _labels_needed(source, slot)) is not None:
                    seats[source] = Seat(by_head, labels)

    def _seat_literals(self, entry: Entry) -> bool:
        for slot in entry.slots:
            if texts := slot.literals:
                if texts not in self._spelt:
                    found = (
                        word for text in texts for word in self._literals(self.repertoire.spelling(text))
                    )
                    self._spelt[texts] = dict.fromkeys(found, Seat(True))
                if slot.required and not self._spelt[texts]:
                    return False
                self.cued.seats[slot] = self._spelt[texts]
        return True

    def _literals(self, spelling: Spelling) -> Iterator[Word]:
        for span in occurrences(self.forms, spelling) if spelling[0] in self.forms else ():
            if span not in self.cued.literals:
                name = '"' + " ".join(spelling) + '"'
                token = self.cued.tokens[span[0]]
                self.cued.literals[span] = Word(Entry(name, name), *span, token, literal=True)
            yield self.cued.literals[span]


def _labels_needed(source: Source, slot: Slot) -> tuple[str, ...] | None:
    """The labels that make up for classes which the entry lacks. None if the tagger gave no such label."""
    heard = source.token.labels if isinstance(source, Word) and not source.guess else ()
    needed = []
    for filler in slot.fillers:
        if filler.classes and set(filler.classes).isdisjoint(entry_of(source).classes):
            fitting = (label for label, chance in heard if label in filler.classes and chance >= LEAST_LABEL)
            needed.append(next(fitting, ""))
    return tuple(needed) if all(needed) else None
