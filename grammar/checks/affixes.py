"""The mistakes that can be made with affixes: in their spellings, their places and irregular forms."""

import re
from collections.abc import Iterator
from dataclasses import replace

from grammar.checks.names import require
from grammar.errors import BlickError, Mistakes, Place
from grammar.model.definitions import Constituent, Construction, Filler, Grammar
from grammar.model.hierarchy import lineage

_LETTERS = r"[^\s\-](\S*[^\s\-])?"
_SHAPE = re.compile(rf"|-{_LETTERS}|{_LETTERS}-|{_LETTERS}- -{_LETTERS}")  # a space stands for `...`


def check_affixes(grammar: Grammar, mistakes: Mistakes) -> None:
    known = grammar.constructions
    kinds = {kind for name, each in known.items() if each.is_affix for kind in lineage(name, known)}
    for each in known.values():
        if each.is_affix or each.affixes:
            for cause, place in _faults(each, grammar, kinds):
                mistakes.add(BlickError(cause, place))
        if each.inflections and any(known[name].affixes for name in lineage(each.name, known)):
            for line in each.inflections:
                advice = " In a word that takes affixes, an inflection respells one of them."
                require(mistakes, [line.name], kinds, "affix", line.place, advice)


def _faults(construction: Construction, grammar: Grammar, kinds: set[str]) -> Iterator[tuple[str, Place]]:
    """`kinds` are the affixes and their ancestors."""
    for form in construction.forms if construction.is_affix else ():
        if not isinstance(form, tuple) or not _SHAPE.fullmatch(" ".join(form)):
            yield 'an affix is "-s", "un-", "ge-" ... "-t", or "" if it is not heard.', construction.place
    if construction.affixes and (construction.is_affix or construction.constituents):
        yield "only a word, or an abstract construction for words, takes affixes.", construction.place
    for number, stem in enumerate(construction.constituents if construction.is_affix else ()):
        if number or not stem.filler.constructions or stem != Constituent(stem.name, stem.filler):
            yield (
                "an affix has at most one constituent, which names a kind of word, as in: stem: Verb.",
                stem.place,
            )
    for slot in construction.affixes:
        named = slot.filler.constructions
        if not named or replace(slot, optional=False) != Constituent(slot.name, Filler(named)):
            yield "a place for an affix names its kind, as in: optional number: Plural.", slot.place
        for name in named:
            if name in grammar.constructions and name not in kinds:
                yield f"{name} is not an affix, and no affix inherits from it.", slot.place.at(name)
