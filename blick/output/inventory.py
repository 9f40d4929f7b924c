"""A grammar's constructions at a glance, each as one line of pattern."""

from collections import Counter
from typing import NamedTuple

from blick.grammars import as_grammar
from grammar.compiling.entries import Slot
from grammar.compiling.inheritance import make_entries
from grammar.files.access import PathLike
from grammar.model.definitions import Construction, Grammar
from grammar.model.hierarchy import lineage

_MOST_SHOWN = 4  # alternatives for one constituent
_USUAL_CLASSES = {"noun", "entity", "value"}  # of a dependent, which go without saying


class Listed(NamedTuple):
    """`pattern` has a string for each constituent, in order. A fixed word is in double quotes."""

    name: str
    pattern: list[str]
    parents: list[str]
    used: int  # for an abstract construction, by all that inherit from it
    since: int | None  # the pair at which it formed
    example: str | None
    age: float | None = None  # of the child at that pair, in months


def constructions(grammar: Grammar | PathLike) -> list[Listed]:
    """Those that are not words, the most used first."""
    grammar = as_grammar(grammar)
    known, used = grammar.constructions, Counter(grammar.usage.used)
    for name, count in grammar.usage.used.items():
        used.update({each: count for each in lineage(name, known) if known[each].abstract})
    phrasal = (
        each for each in known.values() if any(known[name].constituents for name in lineage(each.name, known))
    )
    return [
        Listed(
            each.name,
            pattern(each, grammar),
            list(each.parents),
            used[each.name],
            each.since or None,
            each.example,
            grammar.usage.age_at(each.since or 0),
        )
        for each in sorted(phrasal, key=lambda each: (-used[each.name], each.name))
    ]


def pattern(construction: Construction, grammar: Grammar) -> list[str]:
    entry = next(iter(make_entries(construction, grammar)), None)
    is_learned = construction.since is not None
    slots = entry and (entry.fixed_order or entry.slots)
    return (
        [_shown(slot, is_learned and slot is not entry.head, grammar) for slot in slots]
        if entry and slots
        else []
    )


def _shown(slot: Slot, by_role: bool, grammar: Grammar) -> str:
    """A learned dependent goes by its role, as in ARG1 or ARG1:VERB. Any other slot goes by its type."""
    filler = slot.fillers[-1]
    named = [grammar.constructions[name] for name in filler.constructions]
    forms = slot.literals or [
        " ... ".join(each.forms[0]) for each in named if each.forms and isinstance(each.forms[0], tuple)
    ]
    if forms and len(forms) >= len(named):
        shown = [f'"{form}"' for form in forms]
        text = "|".join(shown[:_MOST_SHOWN] + ["…"] * (len(shown) > _MOST_SHOWN))
    else:
        types = [*filler.constructions, *filler.meanings, *map(str.upper, filler.classes)]
        if by_role:
            types = [each for each in types if each.lower() not in _USUAL_CLASSES]
        text = ":".join(filter(None, [slot.name * (by_role or not types), "|".join(types)]))
    return text + "?" * slot.declared.optional + "+" * slot.declared.repeated
