"""The ways to choose one line of each `either` group."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import prod

from grammar.errors import BlickError
from grammar.model.constraints import Either
from grammar.model.definitions import Construction
from grammar.model.hierarchy import Rule, as_rules

MAX_ALTERNATIVES = 1000


def alternatives(rules: list[Rule], construction: Construction) -> Iterator[tuple[Rule, ...]]:
    if not any(isinstance(rule.constraint, Either) for rule in rules):
        return iter([tuple(rules)])
    choices = [list(_options(rule)) for rule in rules]
    if prod(map(len, choices)) > MAX_ALTERNATIVES:
        cause = f"the `either` groups of {construction.name} combine in more than {MAX_ALTERNATIVES} ways."
        raise BlickError(cause, construction.place)
    return (tuple(rule for group in chosen for rule in group) for chosen in product(*choices))


def _options(rule: Rule) -> Iterator[list[Rule]]:
    either = rule.constraint
    if not isinstance(either, Either):
        yield [rule]
        return
    for option in either.options:
        yield as_rules(rule.owner, rule.block, (replace(each, name=either.name) for each in option))
