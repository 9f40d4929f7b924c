"""Commands that look into the grammar."""

from typing import TYPE_CHECKING

from blick.editor.inheritance import listed, show_definition
from blick.output.display import show_rows
from blick.workbench.language import command
from blick.workbench.lookup import resolve, takers, uses_of_concept
from grammar.errors import did_you_mean
from grammar.text.tokeniser import fold

if TYPE_CHECKING:
    from blick.workbench.bench import Workbench


@command("show [NAME]", "Show a construction or frame with all that it inherits, or list them.")
def show(bench: "Workbench", name: str | None) -> None:
    grammar = bench.grammar
    if name is None:
        return _list(bench)
    name = resolve(name, {*grammar.constructions, *grammar.concepts}, "construction or frame")
    return show_definition(name, grammar, bench.screen)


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
    show_rows(((title, listed(names)) for title, names in groups.items()), bench.screen)
