"""What a word's neighbours say about whether it means anything here.

"that" names a thing in "I see that" and none in "I see that ball". No construction's counts can tell,
since the word that decides it may be skipped. A context is written as `[that] ball` or `on the [<noun>]`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, log

from asp import tuning
from grammar.model.usage import MEANT, UNMEANT, Usage
from grammar.model.utterance import Token


def contexts(tokens: Sequence[Token], position: int) -> Iterator[str]:
    for own in _views(tokens, position):
        yield f"[{own}]"
        for side in (-1, 1):
            yield from _beside(own, tokens, position, side)


def evidence(usage: Usage, tokens: Sequence[Token], position: int) -> float:
    """The change that the neighbours make to the log odds that the word here means something."""
    meant, unmeant = usage.tables.get(MEANT), usage.tables.get(UNMEANT)
    if not meant or not unmeant:
        return 0

    def updated(log_odds: float, context: str) -> float:
        expected = 1 / (1 + exp(-log_odds))
        return log(
            (meant[context] + tuning.CONTEXT_PRIOR * expected)
            / (unmeant[context] + tuning.CONTEXT_PRIOR * (1 - expected))
        )

    usual, shifts = 0.0, {-1: 0.0, 1: 0.0}
    for own in _views(tokens, position):
        usual = updated(usual, f"[{own}]")
        for side, shift in shifts.items():
            log_odds = usual + shift
            for context in _beside(own, tokens, position, side):
                log_odds = updated(log_odds, context)
            shifts[side] = log_odds - usual
    return sum(shifts.values())


def drop_idle_contexts(usage: Usage) -> None:
    """Keep the contexts that say more than the shorter ones inside them do, unless cues have most say."""
    if usage.cues and usage.trust < tuning.MOST_TRUST:  # they know the neighbours better
        usage.tables.pop(MEANT, None)
        usage.tables.pop(UNMEANT, None)
    meant, unmeant = (Counter(usage.tables.get(table, {})) for table in (MEANT, UNMEANT))
    for context in meant.keys() | unmeant.keys():
        parts = context.split()
        own = next(at for at, part in enumerate(parts) if len(part) > 2 and part[0] + part[-1] == "[]")
        shorter = " ".join(parts[1:] if own else parts[:-1])
        counts = (meant[context], unmeant[context])
        rate = (meant[shorter] + 0.5) / (meant[shorter] + unmeant[shorter] + 1)
        surprise = sum(
            count * log(count / sum(counts) / chance)
            for count, chance in zip(counts, (rate, 1 - rate), strict=True)
            if count
        )
        is_ambiguous = meant[parts[own]] and unmeant[parts[own]] >= tuning.LEAST_CONTEXT
        if (
            not is_ambiguous
            or sum(counts) < tuning.LEAST_CONTEXT
            or (shorter and surprise < tuning.TELLING_CONTEXT)
        ):
            usage.add(MEANT, context, -counts[0])
            usage.add(UNMEANT, context, -counts[1])


def _views(tokens: Sequence[Token], position: int) -> tuple[str, ...]:
    """From the general to the particular."""
    if not 0 <= position < len(tokens):
        return ("<edge>",)
    token = tokens[position]
    return (f"<{token.labels[0][0]}>", token.form) if token.labels else (token.form,)


def _beside(own: str, tokens: Sequence[Token], position: int, side: int) -> Iterator[str]:
    for neighbour in _views(tokens, position + side):
        yield f"[{own}] {neighbour}" if side > 0 else f"{neighbour} [{own}]"
    if 0 <= position + side < len(tokens):
        for further in _views(tokens, position + 2 * side):
            yield f"[{own}] {neighbour} {further}" if side > 0 else f"{further} {neighbour} [{own}]"
