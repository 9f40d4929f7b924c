"""A construction's order constraints, compiled into an automaton over its constituents.

A state is the set of constituents found so far, so free order and optional parts need no special rule.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from grammar.model.constraints import Order

MAX_STATES = 5000


class TooManyOrdersError(Exception):
    pass


class ConstituentShape(NamedTuple):
    """All that the automaton needs to know of a constituent."""

    name: str
    required: bool
    repeated: bool


class Transition(NamedTuple):
    source: int  # 0 is the start
    constituent: str
    target: int
    tight: bool  # no word may be skipped before the constituent
    broken: frozenset[int]  # positions in the list of orders
    broken_if_apart: frozenset[int]


@dataclass(frozen=True)
class Automaton:
    steps: tuple[Transition, ...]
    finals: frozenset[int]


class _OrderState(NamedTuple):
    found: frozenset[str]
    last: str | None  # kept only where something must meet it


@lru_cache(maxsize=4096)
def compile_order(
    shapes: tuple[ConstituentShape, ...], orders: tuple[Order, ...], breakable: frozenset[int]
) -> Automaton:
    required = {shape.name for shape in shapes if shape.required}
    meeting = {name for order in orders if "meets" in order.links for name in order.constituents}
    states = [_OrderState(frozenset(), None)]
    numbers = {states[0]: 0}
    steps = []
    for source, state in enumerate(states):
        for name, _, repeated in shapes:
            if name in state.found and not repeated:
                continue
            verdicts = [_judge(order, state, name, required) for order in orders]
            broken = frozenset(number for number, verdict in enumerate(verdicts) if verdict == "broken")
            touching = frozenset(number for number, verdict in enumerate(verdicts) if verdict == "touching")
            if not broken <= breakable:
                continue
            after = _OrderState(state.found | {name}, name if name in meeting else None)
            if numbers.setdefault(after, len(states)) == len(states):
                states.append(after)
            tight = not touching <= breakable
            steps.append(Transition(source, name, numbers[after], tight, broken, touching & breakable))
        if len(states) > MAX_STATES:
            raise TooManyOrdersError
    finals = frozenset(number for state, number in numbers.items() if state.found and required <= state.found)
    useful = set(finals)
    while more := {step.source for step in steps if step.target in useful} - useful:
        useful |= more
    return Automaton(tuple(step for step in steps if step.target in useful), finals)


def _judge(order: Order, state: _OrderState, name: str, required: set[str]) -> str:
    """Whether taking the constituent now breaks the chain, keeps it, or keeps it only by touching."""
    chain = order.constituents
    if name not in chain:
        return "kept"
    position = chain.index(name)
    if (
        state.found.intersection(chain[position + 1 :])
        or required.intersection(chain[:position]) - state.found
    ):
        return "broken"
    previous = max(
        (earlier for earlier in range(position + 1) if chain[earlier] in state.found), default=None
    )
    if previous is None:
        return "kept"
    if previous == position:  # a repeat touches the one before it if it touches a neighbour
        must_touch = "meets" in order.links[max(position - 1, 0) : position + 1]
    else:  # absent constituents drop out of the chain
        must_touch = "before" not in order.links[previous:position]
    if not must_touch:
        return "kept"
    return "touching" if state.last == chain[previous] else "broken"
