"""What formats 1 and 2 left unsaid, so that a grammar saved in them behaves as it did."""

from collections.abc import Iterable
from dataclasses import replace

from grammar.model.definitions import UNDATED, Grammar


def migrate(grammar: Grammar, names: Iterable[str]) -> None:
    """`names` are the constructions that the old file defines."""
    usage = grammar.usage
    for name in names if usage.tables else ():
        construction = grammar.constructions[name]
        # The learner's only constructions without counts were guesses about displaced phrases.
        is_guess = any(each.extraposed for each in construction.constituents)
        if construction.constituents and (usage.used[name] or usage.unused[name] or is_guess):
            grammar.constructions[name] = replace(construction, since=UNDATED)
            if construction.loose:
                usage.trust = 0  # its cues were learned to decide alone
