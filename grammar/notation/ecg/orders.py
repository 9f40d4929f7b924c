"""ECG orders constituents in pairs, and transitively. Our order is transitive only within a chain."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from grammar.errors import BlickError
from grammar.model.constraints import Order
from grammar.notation.ecg.parsing import Chain, Statement, chain

LINKS: dict[str, Literal["before", "meets"]] = {"BEFORE": "before", "MEETS": "meets"}


def chains(statements: Iterable[Statement]) -> list[Order]:
    """The longest chains that the pairs make."""
    pairs: dict[tuple[str, str], Statement] = {}
    for statement in (each for each in statements if each.operator in LINKS):
        pair = (_constituent(statement.left, statement), _constituent(chain(statement.right), statement))
        if pair not in pairs or statement.operator == "MEETS":
            pairs[pair] = statement

    def extend(order: Order) -> Iterator[Order]:
        onward = {
            right: statement for (left, right), statement in pairs.items() if left == order.constituents[-1]
        }
        if not onward:
            yield order
        for name, statement in onward.items():
            if name in order.constituents:
                raise BlickError(f"{name} would have to come before itself.", statement.place)
            links = (*order.links, LINKS[statement.operator])
            yield from extend(
                replace(order, constituents=(*order.constituents, name), links=links, place=statement.place)
            )

    # Starting from every constituent also finds a cycle that nothing leads into.
    found = [
        order for name in dict.fromkeys(left for left, _ in pairs) for order in extend(Order((name,), ()))
    ]
    preceded = {right for _, right in pairs}
    return [order for order in found if order.constituents[0] not in preceded]


def _constituent(side: Chain, statement: Statement) -> str:
    if not side or side[1:] not in ((), ("f",)):
        cause = "only a construction's own constituents can be ordered, as in `a.f before b.f`."
        raise BlickError(cause, statement.place)
    return side[0]
