"""Commands that look into the grammar."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from blick.editor.definitions import COMMENT, KEYWORD, STRING, coloured
from blick.output.display import show_rows
from blick.workbench.language import command
from blick.workbench.lookup import resolve, takers, uses_of_concept
from grammar.compiling.entries import make_entries
from grammar.compiling.rules import own_rules
from grammar.errors import did_you_mean
from grammar.model.definitions import Concept, Construction, Grammar
from grammar.model.hierarchy import inherit, lineage
from grammar.morphology.building import affixes_of
from grammar.notation.cxg.writer import write_construction, write_grammar
from grammar.text.tokeniser import fold

if TYPE_CHECKING:
    from blick.workbench.bench import Workbench

_MOST_LISTED = 60
_MOST_BUILT = 1000  # forms of one stem
_STYLES = {KEYWORD: "bold", STRING: "green", COMMENT: "dim"}


@command("show [NAME]", "Show a construction or frame with all that it inherits, or list them.")
def show(bench: "Workbench", name: str | None) -> None:
    grammar = bench.grammar
    if name is None:
        return _list(bench)
    name = resolve(name, {*grammar.constructions, *grammar.concepts}, "construction or frame")
    return show_definition(name, grammar, bench.screen)


def show_definition(name: str, grammar: Grammar, screen: Console) -> None:
    """The construction and the concept of that name, each with all that it inherits."""
    if name in grammar.constructions:
        _show_lineage(name, grammar.constructions, grammar, screen)
        forms = _forms(name, grammar)
        facts = {
            "forms": _listed(forms) if len(forms) > 1 else "",
            "replaced": "; ".join(_replaced(name, grammar)),
            "subtypes": _subtypes(name, grammar.constructions),
        }
        show_rows(facts.items(), screen)
    if name in grammar.concepts:
        _show_lineage(name, grammar.concepts, grammar, screen)
        show_rows([("subtypes", _subtypes(name, grammar.concepts))], screen)


@command("find WORD", "List the constructions for a word or a frame, or with that in their names.")
def find(bench: "Workbench", wanted: str) -> None:
    grammar, vocabulary = bench.grammar, bench.session.vocabulary
    forms = fold(wanted).split()
    spelt = bench.session.spelt(forms[0]) if forms else []
    spelt = [name for name in spelt if all(name in bench.session.spelt(form) for form in forms)]
    found = [(name, f'has "{wanted}"') for name in spelt]
    found += takers([name for name in spelt if grammar.constructions[name].forms], grammar)
    for concept in grammar.concepts:
        found += uses_of_concept(concept, grammar) if fold(concept) == fold(wanted) else ()
    ways: dict[str, list[str]] = {}
    for name, way in found:
        ways.setdefault(name, []).append(way)
    for name in grammar.constructions:
        if fold(wanted) in fold(name):
            ways.setdefault(name, ["by its name"])
    if not ways:
        hint = did_you_mean(wanted, [*vocabulary, *grammar.concepts, *grammar.constructions])
        bench.say(f"No construction has {wanted}.{hint}")
    show_rows(((name, "; ".join(how)) for name, how in ways.items()), bench.screen, "cyan")


def _forms(name: str, grammar: Grammar) -> list[str]:
    entries = make_entries(grammar.constructions[name], grammar)
    if stems := [entry for entry in entries if entry.affixes and isinstance(entry.form, tuple)]:
        entries = [word for stem in stems for word in islice(affixes_of(grammar).paradigm(stem), _MOST_BUILT)]
    return list(dict.fromkeys(" ... ".join(each.form) for each in entries if isinstance(each.form, tuple)))


def _list(bench: "Workbench") -> None:
    grammar = bench.grammar
    ranked = sorted(grammar.constructions.values(), key=lambda each: -grammar.usage.used[each.name])
    groups = {
        "phrases": [each.name for each in ranked if not each.forms and not each.abstract],
        "abstract": [each.name for each in ranked if each.abstract],
        "words": [each.name for each in ranked if each.forms],
        "frames": [each.name for each in grammar.concepts.values() if each.roles],
    }
    bench.say(bench.describe_grammar())
    show_rows(((title, _listed(names)) for title, names in groups.items()), bench.screen)


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f", and {more:,} more" if more > 0 else "")


def _subtypes(name: str, definitions: Mapping[str, Concept | Construction]) -> str:
    return _listed([each.name for each in definitions.values() if name in each.parents])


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
