"""Choosing pairs by age and speaker, and making their meanings uncertain."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, zip_longest
from random import Random

from grammar.errors import BlickError
from grammar.files.access import PathLike
from learner.pairs import Pair, read_pairs, read_utterances
from learner.pairs.ages import within
from learner.pairs.meanings import read_meanings

MOST_DISTRACTORS = 20
_FARTHEST = 200  # rows, at which an utterance is no neighbour


def select_pairs(
    pairs: PathLike | Iterable[Pair], age: str | None = None, speakers: str | Sequence[str] | None = None
) -> Iterator[Pair]:
    """The rows from a span of ages, such as "2;0-2;6", and from these speakers. None at all is an error."""
    rows = read_pairs(pairs) if isinstance(pairs, str | os.PathLike) else pairs
    chosen = within(age, rows, lambda pair: pair.age)
    listed = " ".join([speakers] if isinstance(speakers, str) else speakers or ()).replace(",", " ").split()
    return _by(listed, chosen) if listed and "all" not in listed else chosen


def select_input(
    file: PathLike | None,
    age: str | None,
    speakers: Sequence[str] | None,
    read: Callable[[PathLike], Iterable[Pair]] = read_utterances,
) -> Iterator[Pair] | None:
    """For `--input`, which may be lines of text."""
    if file is None and (age or speakers):
        raise BlickError("--age and --speakers choose among the rows of --input FILE.")
    return None if file is None else select_pairs(read(file), age, speakers)


def whole_meanings(file: PathLike) -> Iterator[Pair]:
    """A row that cannot be read has no age or speaker to go by, so it ends the batch."""
    for row in read_meanings(file):
        if isinstance(row, BlickError):
            raise row
        yield row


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


def in_order_of_age(pairs: list[Pair]) -> list[Pair]:
    """The same pairs, if each has an age, and none is younger than the one before."""
    latest = 0.0
    for pair in pairs:
        if pair.age is None or pair.age < latest:
            raise BlickError(
                "to go by age, each row needs one, and the youngest must come first.", pair.place
            )
        latest = pair.age
    return pairs


def shuffled_within_recordings(pairs: list[Pair], order: int) -> list[Pair]:
    """Order 0 is their own. In any other, each pair is still heard at its own age."""
    random, recordings = Random(order), (list(some) for _, some in groupby(pairs, lambda pair: pair.age))
    return [pair for some in recordings for pair in random.sample(some, len(some))] if order else pairs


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
    meanings = [pair.meaning or "" for pair in rows]

    def candidates(at: int) -> tuple[str, ...]:
        sides = zip_longest(
            reversed(meanings[max(at - _FARTHEST, 0) : at]), meanings[at + 1 : at + _FARTHEST]
        )
        nearest = dict.fromkeys([meanings[at], *(each for both in sides for each in both if each)])
        return tuple(sorted(islice(nearest, count + 1)))  # so that its place does not give the right one away

    return [
        replace(pair, candidates=candidates(at)) if pair.meaning else pair for at, pair in enumerate(rows)
    ]
