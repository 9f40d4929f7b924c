"""Aligning one pair by itself: by the words that are known, by spelling, and by elimination."""

from enum import IntEnum

from grammar.model.graph import parts_of
from learner.constructions import tuning
from learner.constructions.alignment.aligner import Alignment, is_spelt_like
from learner.constructions.alignment.lexicon import Lexicon
from learner.constructions.alignment.matching import Situation


class Boldness(IntEnum):
    """Which new words a single pair may add."""

    NONE = 0
    SURE = 1  # those spelt like their things, and the only new word for the only new thing
    GUESSING = 2  # for each new thing, the new word that stands nearest to those of its relatives


def recognise(lexicon: Lexicon, situation: Situation, boldness: Boldness) -> Alignment:
    forms, things, relations = situation
    fitting = [[at for at, form in enumerate(forms) if lexicon.names_thing(form, thing)] for thing in things]
    idle = [at for at in range(len(forms)) if not any(at in places for places in fitting)]
    for thing in (thing for thing, places in enumerate(fitting) if boldness and not places):
        fitting[thing] = [at for at in idle if is_spelt_like(forms[at], things[thing])]

    def place(thing: int, options: list[int], found: dict[int, int]) -> None:
        ends = (each for one, _, other in relations if thing in (one, other) for each in (one, other))
        relatives = [found[each] for each in ends if each in found]
        if free := [at for at in options if at not in found.values()]:
            found[thing] = min(free, key=lambda at: sum(abs(at - other) for other in relatives))

    places: dict[int, int] = {}
    spoken_of: set[int] = set()
    for part in sorted(_parts(situation), key=lambda part: -sum(1 if fitting[each] else -1 for each in part)):
        found = dict(places)
        for thing in sorted(part, key=lambda thing: len(fitting[thing])):
            place(thing, fitting[thing], found)
        # Beside the part that fits best, another is spoken of only if all of it has words.
        if not spoken_of or found.keys() >= set(part) or boldness is Boldness.GUESSING:
            places = found
            spoken_of.update(part)

    new_forms = [at for at in idle if at not in places.values() and lexicon.is_new_form(forms[at])]
    if boldness is Boldness.GUESSING and not new_forms:  # then a known word may have a new sense
        known = lexicon.knowledge.repertoire.words
        new_forms = [at for at in idle if at not in places.values() and known.get(forms[at])]
    new_things = [
        each
        for each in sorted(spoken_of - places.keys())
        if new_forms and not lexicon.goes_unsaid(things[each])
    ]
    is_sure = len(new_forms) == len(new_things) == 1 and lexicon.knowledge.heard > tuning.EXPERIENCED
    for thing in new_things if boldness >= (Boldness.SURE if is_sure else Boldness.GUESSING) else ():
        place(thing, new_forms, places)
    return Alignment(places, spoken_of, set())


def _parts(situation: Situation) -> list[list[int]]:
    """The things that relations connect."""
    part_of = parts_of(len(situation.things), ((holder, filler) for holder, _, filler in situation.relations))
    return [[thing for thing, own in enumerate(part_of) if own == part] for part in dict.fromkeys(part_of)]
