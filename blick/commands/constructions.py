"""`blick constructions`: what a grammar has besides its words."""

import json
from typing import Annotated

import typer

from blick.commands.options import GrammarFile


def constructions(
    grammar: GrammarFile,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each construction.")] = False,
) -> None:
    """List the constructions that are not words, the most used first."""
    from blick.output import inventory
    from blick.output.display import console
    from learner.pairs.ages import at_age

    listed, screen = inventory.constructions(grammar), console()
    is_dated = any(each.age is not None for each in listed)
    if not listed and not as_json:
        screen.print("This grammar has only words.")
    for each in listed:
        if as_json:
            row = {name: value for name, value in each._asdict().items() if name != "age" or is_dated}
            print(json.dumps(row, ensure_ascii=False))
            continue
        facts = [
            f"used {each.used:,}" * bool(each.used),
            f"since pair {each.since or 0:,}{at_age(each.age)}" * bool(each.since),
        ]
        facts.append(f"a kind of {', '.join(each.parents)}" * bool(each.parents))
        screen.print(" ".join(each.pattern), style="bold", end="", soft_wrap=True)
        screen.print(f"   {each.example}" if each.example else "", style="italic", soft_wrap=True)
        screen.print("  " + ", ".join(filter(None, [each.name, *facts])), style="dim", soft_wrap=True)
