"""What a construction pays for a word with which its order has lost to another's.

Only a speaker and a judge pay it: a listener still understands "don't giggle me".
"""

from functools import lru_cache
from itertools import pairwise

from asp import tuning
from asp.costs.statistics import groups_of
from grammar.compiling.entries import Entry, Slot
from grammar.model.usage import PREEMPTED, Usage


def joints(phrase: Entry) -> tuple[str, ...]:
    """Which parts it puts side by side, with no function word between: `head meets theme`.

    Losses go to these, so what is learned of "don't giggle me" holds for "giggle me" too.
    """
    return _joints(tuple(phrase.fixed_order))


@lru_cache(maxsize=1 << 12)
def _joints(slots: tuple[Slot, ...]) -> tuple[str, ...]:
    return tuple(
        f"{left.name} meets {right.name}"
        for left, right in pairwise(slots)
        if not left.literals + right.literals
    )


def loss_row(head: Entry, joint: str) -> str:
    """All the words for a concept share it."""
    _, _, (_, concept), _ = groups_of(head)
    return f"{concept}: {joint}"


def preemption(usage: Usage, phrase: Entry, head: Entry) -> int:
    losses = usage.tables.get(PREEMPTED)
    return tuning.PREEMPTION * sum(losses[loss_row(head, joint)] for joint in joints(phrase)) if losses else 0
