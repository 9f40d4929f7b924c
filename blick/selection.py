"""Choosing pairs by age and speaker, and making their meanings uncertain."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from grammar.errors import BlickError
from learner.pairs import Pair
from learner.pairs.ages import within

MOST_DISTRACTORS = 20
_FARTHEST = 200  # rows, at which an utterance is no neighbour


def select_pairs(
    pairs: Iterable[Pair], age: str | None = None, speakers: str | Sequence[str] | None = None
) -> Iterator[Pair]:
    """The rows from a span of ages, such as "2;0-2;6", and from these speakers. None at all is an error."""
    chosen = within(age, pairs, lambda pair: pair.age)
    listed = " ".join([speakers] if isinstance(speakers, str) else speakers or ()).replace(",", " ").split()
    return _by(listed, chosen) if listed and "all" not in listed else chosen


def _by(speakers: list[str], pairs: Iterable[Pair]) -> Iterator[Pair]:
    wanted, met = set(map(str.lower, speakers)), dict[str, str]()
    for pair in pairs:
        name = pair.speaker or ""
        met[name.lower()] = name
        if name.lower() in wanted:
            yield pair
    for speaker in (each for each in speakers if each.lower() not in met):
        known = ", ".join(sorted(filter(None, met.values()))) or "not named"
        raise BlickError(f"no row has the speaker {speaker}. The speakers are {known}.")


def with_distractors(pairs: Iterable[Pair], count: int) -> list[Pair]:
    """Each row with `candidates`: its own meaning, and the `count` nearest other ones before and after it."""
    if not 0 <= count <= MOST_DISTRACTORS:
        raise BlickError(f"the number of distractors runs from 0 to {MOST_DISTRACTORS}, not {count}.")
    rows = list(pairs)
    if not count:
        return rows
    for pair in rows:
        if pair.scene or pair.candidates:
            raise BlickError(
                "this row has a scene or candidates already, so it takes no distractors.", pair.place
            )
        pair.meaning_graph()
    meanings = [str(pair.meaning) for pair in rows]

    def candidates(at: int) -> tuple[str, ...]:
        sides = zip_longest(
            reversed(meanings[max(at - _FARTHEST, 0) : at]), meanings[at + 1 : at + _FARTHEST]
        )
        nearest = dict.fromkeys([meanings[at], *(each for both in sides for each in both if each)])
        return tuple(sorted(islice(nearest, count + 1)))  # so that its place does not give the right one away

    return [replace(pair, candidates=candidates(at)) for at, pair in enumerate(rows)]
