"""From the links that a pair turned out to have, to its counts and its lesson for the cues."""

from collections.abc import Iterator
from typing import NamedTuple

from asp.linking.cues import Cues
from asp.linking.lattice import FIRST_TIE, MEANT_COLUMN, TOP_COLUMN
from asp.linking.options import Linker
from asp.linking.sketch import Sketch
from asp.linking.ties import tie_of
from asp.words import find_words
from grammar.usage import ALONE, FRAGMENTS, SKIPPED, Table
from learner.constructions.knowledge import Knowledge
from learner.linking.lexicon import Heard
from learner.linking.shapes import DEPENDENT, HEAD
from learner.linking.weighing import Weigher

_STRETCH = 50  # pairs, about as many as stay with one topic


class Use(NamedTuple):
    construction: str
    head: int
    dependent: int | None
    shared: bool


class Account(NamedTuple):
    """A pair in the grammar's own terms."""

    heard: Heard
    things: dict[int, str]  # by place
    words: dict[int, str]  # entries by place
    links: list[Use]

    def tops(self) -> set[int]:
        return self.words.keys() - {link.dependent for link in self.links if not link.shared}

    def counts(self) -> Iterator[tuple[Table, str]]:
        words = self.words
        yield from ((SKIPPED, form) for at, form in enumerate(self.heard.situation.forms) if at not in words)
        yield from ((FRAGMENTS, words[place]) for place in sorted(self.tops()))
        yield from (
            (ALONE, words[place]) for place in sorted(words.keys() - {link.head for link in self.links})
        )
        for name, head, dependent, shared in self.links:
            yield (name, HEAD), words[head]
            if dependent is not None and not shared:
                yield (name, DEPENDENT), words[dependent]


def count(knowledge: Knowledge, account: Account, change: int) -> None:
    for table, name in account.counts():
        knowledge.statistics.add(table, name, change)
    for name in (*account.words.values(), *(link.construction for link in account.links)):
        knowledge.grammar.usage.used[name] += change


def weigher_for(knowledge: Knowledge, accounts: list[Account]) -> Weigher:
    repertoire = knowledge.repertoire
    linker = Linker(repertoire)
    weigher = Weigher(linker)
    columns = {
        entry.name: FIRST_TIE + linker.weights.ties.index(tie_of(entry))
        for entries in repertoire.loose.values()
        for entry in entries
    }
    lessons = []
    for account, seen in _as_if_new(knowledge, linker, accounts):
        cues = Cues(seen)
        right = _right_choices(account, seen, pairs := cues.pairs(), columns)
        linked = dict.fromkeys(pairs[row - len(seen.senses)] for row, _ in right if row >= len(seen.senses))
        for row in cues.rows(list(linked)):
            weigher.notice(row)
        lessons.append((seen, right))
    while lessons:
        seen, right = lessons.pop()
        cues = Cues(seen)
        weigher.add(linker.lay_out(seen, pairs := cues.pairs()), cues.rows(pairs), right)
    return weigher


def _as_if_new(
    knowledge: Knowledge, linker: Linker, accounts: list[Account]
) -> Iterator[tuple[Account, Sketch]]:
    """Cues must be learned for speech not yet heard. So each stretch is seen without its own counts."""
    size = min(len(accounts) // 20 + 1, _STRETCH)
    for stretch in (accounts[start : start + size] for start in range(0, len(accounts), size)):
        for account in stretch:
            count(knowledge, account, -1)
        for account in stretch:
            tokens = account.heard.tokens
            seen = linker.sketcher.sketch(
                tokens, find_words(knowledge.repertoire, tokens, guessing=False), learning=True
            )
            if seen.senses:
                yield account, seen
        for account in stretch:
            count(knowledge, account, 1)


def _right_choices(
    account: Account, seen: Sketch, pairs: list[tuple[int, int]], columns: dict[str, int]
) -> list[tuple[int, int]]:
    """As rows and columns of scores. A guess is right where it stands in for the word's entry."""
    guessed = {
        sense.place: row for row, sense in enumerate(seen.senses) if sense.word.guess and not sense.likeness
    }
    guessed |= {
        sense.place: row
        for row, sense in enumerate(seen.senses)
        if sense.word.guess == account.things.get(sense.place, "")
    }
    listed = {(sense.place, sense.word.entry.name): row for row, sense in enumerate(seen.senses)}
    found = {place: listed.get((place, name), guessed.get(place)) for place, name in account.words.items()}
    rows = {place: row for place, row in found.items() if row is not None}
    pair_rows = {pair: len(seen.senses) + number for number, pair in enumerate(pairs)}
    right, tops = [], dict.fromkeys(rows)
    for name, head, dependent, shared in account.links:
        row = (
            rows.get(head)
            if dependent is None
            else pair_rows.get((rows.get(head, -1), rows.get(dependent, -1)))
        )
        if row is not None:
            right.append((row, columns[name]))
            if dependent is not None and not shared:
                del tops[dependent]
    # A constant is meant only as some word's dependent.
    stray = {place for place in tops if seen.senses[rows[place]].is_constant}
    right += ((row, MEANT_COLUMN) for place, row in rows.items() if place not in stray)
    return right + [(rows[place], TOP_COLUMN) for place in tops if place not in stray]
