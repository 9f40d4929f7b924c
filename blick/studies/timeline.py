"""A corpus as a study sees it: what the adults said, month by month, and what is kept to test each month."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from random import Random

from asp.analyser import MAX_WORDS
from blick.corpora import read_corpus
from blick.hearing import as_pairs
from blick.selection import select_pairs
from blick.studies.bigrams import forms_of
from grammar.errors import BlickError
from grammar.files.access import PathLike
from grammar.text.tokeniser import Tokeniser
from learner.corpora.meanings import DEFAULT_ROLE_MAP, RoleMap
from learner.corpora.pair_writing import derive_rows
from learner.corpora.speakers import ADULT, TARGET, standing
from learner.pairs import Pair

_PAIR_FILES = (".jsonl", ".json", ".ndjson", ".csv", ".tsv", ".xlsx", ".amr", ".penman")
_KEPT_BACK = 0.2  # of the last month, at most: no later recording can test it


@dataclass(frozen=True)
class Month:
    age: int  # in completed months
    heard: int  # pairs, by its end
    unheard: list[Pair]  # a sample of the adults' next recording
    child: list[Pair]  # a sample of what the child said in it


@dataclass(frozen=True)
class Timeline:
    pairs: list[Pair]  # those to learn from, youngest first
    months: list[Month]
    child: list[Pair]  # all that the child said
    overheard: list[str]  # the adults' speech, with or without a meaning, but for the months' tests
    parts_of_speech: dict[str, str]  # each concept's usual tag, if the corpus has tags


def up_to(longest: int, timeline: Timeline) -> Timeline:
    """With only the tests of at most so many words. The few long utterances would take most of the time."""

    def short(pairs: list[Pair]) -> list[Pair]:
        return [pair for pair in pairs if len(forms_of(pair.utterance, tokeniser)) <= longest]

    tokeniser = Tokeniser()
    months = [replace(each, unheard=short(each.unheard), child=short(each.child)) for each in timeline.months]
    return replace(timeline, months=months)


def read_timeline(
    paths: Sequence[PathLike],
    speakers: Sequence[str] | None,
    age: str | None,
    maps: tuple[PathLike | None, PathLike | None],
    sample: int,
    say: Callable[[str], None],
) -> Timeline:
    """`speakers` are those whom the learner hears. `maps` are the user's tag map and role map."""
    spoken, child, tags = _read(paths, speakers, age, *maps, say)
    _check(spoken)
    spoken, child = _usable(spoken, "adults", say), _usable(child, "child", say)
    pairs = [pair for pair in spoken if _has_meaning(pair)]
    child = [pair for pair in child if pair.meaning]
    if not pairs:
        raise BlickError(f"every utterance that has a meaning is over the limit of {MAX_WORDS} words.")
    sizes = [(month, len(list(some))) for month, some in groupby(pairs, _month)]
    learned = len(pairs) - min(sample, int(_KEPT_BACK * sizes[-1][1]))
    months, heard = [], 0
    for month, size in sizes:
        heard = min(heard + size, learned)
        unheard = _drawn(
            [pair for pair in pairs[heard:] if pair.age == pairs[heard].age and pair.meaning], sample
        )
        months.append(
            Month(month, heard, unheard, _drawn([each for each in child if _month(each) == month], sample))
        )
    tests = {id(pair) for month in months for pair in month.unheard}
    overheard = [pair.utterance for pair in spoken if id(pair) not in tests]
    return Timeline(pairs[:learned], months, child, overheard, tags)


def _read(
    paths: Sequence[PathLike],
    speakers: Sequence[str] | None,
    age: str | None,
    tag_map: PathLike | None,
    role_map: PathLike | None,
    say: Callable[[str], None],
) -> tuple[list[Pair], list[Pair], dict[str, str]]:
    """What the learner hears, what the child says, and each lemma's usual tag. It never hears the child."""
    if all(Path(str(path).lower().removesuffix(".gz")).suffix in _PAIR_FILES for path in paths):
        rows = list(select_pairs([pair for path in paths for pair in as_pairs(path)], age))
        for pair in rows:
            pair.perceived()
        chosen = list(select_pairs(rows, speakers=speakers))
        heard = [
            pair
            for pair in chosen
            if (who := standing(pair.speaker)) == ADULT or (speakers and who != TARGET)
        ]
        return heard, [pair for pair in rows if standing(pair.speaker) == TARGET], {}
    everyone = list(read_corpus(paths, speakers="all", age=age, tag_map=tag_map))
    if len(names := sorted({each.child.title() for each in everyone if each.child})) > 1:
        say(
            f"These transcripts name {len(names)} children: {', '.join(names)}. They are pooled by age, "
            "as if they were one. To study one child, give only that child's files."
        )
    adults = [each for each in everyone if each.standing == ADULT]
    if speakers:
        named = read_corpus(paths, speakers=speakers, age=age, tag_map=tag_map)
        adults = [each for each in named if each.standing != TARGET]
    child = [each for each in everyone if each.standing == TARGET]
    rows = derive_rows([*adults, *child], RoleMap(role_map or DEFAULT_ROLE_MAP))
    rows = [replace(pair, kind=None) for pair in rows]
    tagged = Counter((word.lemma, word.tag) for each in adults for word in each.tree or ())
    tags = dict(both for both, _ in reversed(tagged.most_common()))
    return rows[: len(adults)], rows[len(adults) :], tags


def _check(spoken: list[Pair]) -> None:
    """Say which of the things that a study needs is missing."""
    dated = [pair for pair in spoken if pair.age is not None]
    if not spoken:
        raise BlickError("a study learns from adults, and none speaks here. Choose others with --speakers.")
    if not dated:
        raise BlickError(
            "a study needs the child's age, and this corpus gives none. In CHAT it goes in the child's @ID "
            "line, in CoNLL-U in a comment such as `# age = 2;3`, and in a pair file in the field `age`."
        )
    if not any(map(_has_meaning, dated)):
        raise BlickError(
            "a study needs meanings, and no utterance that has an age has a parse to read one from: %mor "
            "with %gra in CHAT, or dependencies in CoNLL-U. `blick pairs` makes a sheet to type them in."
        )


def _has_meaning(pair: Pair) -> bool:
    return bool(pair.meaning or pair.scene or pair.candidates)


def _usable(pairs: list[Pair], who: str, say: Callable[[str], None]) -> list[Pair]:
    tokeniser = Tokeniser()
    dated = [pair for pair in pairs if pair.age is not None]
    kept = [
        pair
        for pair in dated
        if len(pair.utterance) <= MAX_WORDS or len(tokeniser.tokenise(pair.utterance).tokens) <= MAX_WORDS
    ]
    for count, fault in (
        (len(pairs) - len(dated), "no age"),
        (len(dated) - len(kept), f"over {MAX_WORDS} words"),
    ):
        if count and dated:
            say(f"Utterances of the {who} with {fault}, left out: {count:,}.")
    return sorted(kept, key=lambda pair: pair.age or 0)


def _month(pair: Pair) -> int:
    return int(pair.age or 0)


def _drawn(pairs: list[Pair], count: int) -> list[Pair]:
    return Random(0).sample(pairs, min(count, len(pairs)))
