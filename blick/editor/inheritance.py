"""A definition with all that it inherits, as a hover and the prompt's `show` give it."""

from collections.abc import Iterator, Mapping
from itertools import islice

from rich.console import Console
from rich.text import Text

from blick.editor.definitions import COMMENT, KEYWORD, STRING, coloured
from blick.output.display import show_rows
from grammar.compiling.inheritance import make_entries
from grammar.compiling.rules import own_rules
from grammar.model.definitions import Concept, Construction, Grammar
from grammar.model.hierarchy import inherit, lineage
from grammar.morphology.building import affixes_of
from grammar.notation.cxg.writer import write_construction, write_grammar

_MOST_LISTED = 60
_MOST_BUILT = 1000  # forms of one stem
_STYLES = {KEYWORD: "bold", STRING: "green", COMMENT: "dim"}


def show_definition(name: str, grammar: Grammar, screen: Console) -> None:
    """The construction and the concept of that name, each with all that it inherits."""
    if name in grammar.constructions:
        _show_lineage(name, grammar.constructions, grammar, screen)
        forms = _forms(name, grammar)
        facts = {
            "forms": listed(forms) if len(forms) > 1 else "",
            "replaced": "; ".join(_replaced(name, grammar)),
            "subtypes": _subtypes(name, grammar.constructions),
        }
        show_rows(facts.items(), screen)
    if name in grammar.concepts:
        _show_lineage(name, grammar.concepts, grammar, screen)
        show_rows([("subtypes", _subtypes(name, grammar.concepts))], screen)


def _forms(name: str, grammar: Grammar) -> list[str]:
    entries = make_entries(grammar.constructions[name], grammar)
    if stems := [entry for entry in entries if entry.affixes and isinstance(entry.form, tuple)]:
        entries = [word for stem in stems for word in islice(affixes_of(grammar).paradigm(stem), _MOST_BUILT)]
    return list(dict.fromkeys(" ... ".join(each.form) for each in entries if isinstance(each.form, tuple)))


def listed(names: list[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f", and {more:,} more" if more > 0 else "")


def _subtypes(name: str, definitions: Mapping[str, Concept | Construction]) -> str:
    return listed([each.name for each in definitions.values() if name in each.parents])


def _show_lineage(
    name: str, definitions: Mapping[str, Concept | Construction], grammar: Grammar, screen: Console
) -> None:
    for member in reversed(lineage(name, definitions)):
        definition = definitions[member]
        if isinstance(definition, Construction):
            source = write_construction(definition, grammar.usage)
        else:  # as a grammar of its own, without the line that gives the format
            source = write_grammar(Grammar({member: definition})).partition("\n")[2].strip()
        place = definition.place
        notes = ["inherited" * (member != name), f"{place.file}:{place.line}" if place.line else ""]
        header, newline, body = source.partition("\n")
        note = f"  # {', '.join(filter(None, notes))}" if any(notes) else ""
        text = Text(header + note + newline + body)
        for start, end, kind in coloured(text.plain):
            text.stylize(_STYLES.get(kind, ""), start, end)
        screen.print(text, soft_wrap=True)


def _replaced(name: str, grammar: Grammar) -> Iterator[str]:
    """The ancestors' constraints that do not reach this construction."""
    family = lineage(name, grammar.constructions)
    rules = [rule for member in family for rule in own_rules(grammar.constructions[member])]
    kept = inherit(rules, grammar.constructions)
    return (rule.key for rule in rules if rule not in kept)
