"""Learning words, loose constructions and cues from a run of pairs, on top of what the grammar knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from asp.linking.cues import Cues
from asp.linking.lattice import FIRST_TIE, MEANT_COLUMN, TOP_COLUMN
from asp.linking.options import Linker
from asp.linking.sketch import Sketch
from asp.linking.ties import tie_of
from asp.words import find_words
from grammar.graph import Graph
from grammar.model import OpenClass, Role
from grammar.usage import ALONE, FRAGMENTS, SKIPPED, Table
from grammar.utterance import Utterance
from learner.constructions.knowledge import Knowledge
from learner.linking.alignment import Aligner
from learner.linking.lexicon import Heard, Lexicon, hear
from learner.linking.readings import Reading, read
from learner.linking.shapes import DEPENDENT, HEAD, Shapes
from learner.linking.weighing import Weigher

_USUAL = 0.4  # of a form's occurrences, for it to be taken as another mention of a thing
_STRETCH = 50  # pairs, about as many as stay with one topic


class _Link(NamedTuple):
    construction: str
    head: int
    dependent: int | None
    shared: bool


class _Account(NamedTuple):
    """A pair in the grammar's own terms."""

    heard: Heard
    things: dict[int, str]  # by place
    words: dict[int, str]  # entries by place
    links: list[_Link]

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


def learn_links(knowledge: Knowledge, pairs: Sequence[tuple[Utterance, Graph]], random: Random) -> None:
    lexicon = Lexicon(knowledge)
    lexicon.add_long_words(pairs)
    heard = [hear(knowledge.repertoire, *pair) for pair in pairs]
    texts = [utterance.text for (utterance, _), each in zip(pairs, heard, strict=True) if each.tokens]
    if not (heard := [each for each in heard if each.tokens]):
        return
    readings = _read(heard, lexicon)
    _note_repeats(knowledge, readings)
    senses = [
        [((*each.words, ())[place], thing) for place, thing in reading.senses.items()]
        for each, reading in zip(heard, readings, strict=True)
    ]
    named = [
        dict(zip(each.senses, names, strict=True))
        for each, names in zip(readings, lexicon.name_senses(senses), strict=True)
    ]
    lexicon.open_word(OpenClass.UNKNOWN)

    worded = [
        [
            (link, (words[link.head], None if link.dependent is None else words[link.dependent]))
            for link in reading.links
        ]
        for reading, words in zip(readings, named, strict=True)
    ]
    met = (
        (link.shape, words, text) for links, text in zip(worded, texts, strict=True) for link, words in links
    )
    constructions = Shapes(knowledge, lexicon).learn(met, len(heard))
    accounts = []
    for each, reading, words, links in zip(heard, readings, named, worded, strict=True):
        kept = ((constructions.get((link.shape, own)), link) for link, own in links)
        accounts.append(
            _Account(
                each,
                reading.senses,
                words,
                [_Link(name, link.head, link.dependent, link.shape.shared) for name, link in kept if name],
            )
        )
        _count(knowledge, accounts[-1], 1)
    knowledge.grammar.usage.cues = _weigher(knowledge, accounts).weigh(random)
    knowledge.repertoire.outdate()


def _read(heard: list[Heard], lexicon: Lexicon) -> list[Reading]:
    situations, known = [each.situation for each in heard], lexicon.experience()
    aligner = Aligner(situations, known)
    aligned = list(zip(situations, aligner.align(), strict=True))
    forms = known.idle + Counter(form for each in situations for form in each.forms)
    for (form, _), count in known.senses.items():
        forms[form] += count
    senses = known.senses + Counter(
        (each.forms[place], each.things[thing])
        for each, alignment in aligned
        for thing, place in alignment.places.items()
    )
    usual = {sense for sense, count in senses.items() if count > max(_USUAL * forms[sense[0]], 3)}
    return [read(situation, alignment, usual, aligner.suits) for situation, alignment in aligned]


def _note_repeats(knowledge: Knowledge, readings: list[Reading]) -> None:
    """Which concepts are one thing however often they are named, and which roles take several fillers."""
    grammar = knowledge.grammar
    one_thing, repeated, filled = Counter[str](), Counter[str](), Counter[str]()
    for reading in readings:
        one_thing.update(thing for thing, words in reading.mentions if words > 1)
        one_thing.subtract(
            thing for thing, count in Counter(thing for thing, _ in reading.mentions).items() if count > 1
        )
        roles = Counter((link.head, link.shape.role) for link in reading.links)
        filled.update(role for _, role in roles)
        repeated.update(role for (_, role), count in roles.items() if count > 1)
    grammar.unique.update(+one_thing)
    for role, count in repeated.items():
        if role in grammar.roles and 100 * count >= filled[role]:
            grammar.roles[role] = Role(role, many=True)


def _count(knowledge: Knowledge, account: _Account, change: int) -> None:
    for table, name in account.counts():
        knowledge.statistics.add(table, name, change)
    for name in (*account.words.values(), *(link.construction for link in account.links)):
        knowledge.grammar.usage.used[name] += change


def _weigher(knowledge: Knowledge, accounts: list[_Account]) -> Weigher:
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
    knowledge: Knowledge, linker: Linker, accounts: list[_Account]
) -> Iterator[tuple[_Account, Sketch]]:
    """Cues must be learned for speech not yet heard. So each stretch is seen without its own counts."""
    size = min(len(accounts) // 20 + 1, _STRETCH)
    for stretch in (accounts[start : start + size] for start in range(0, len(accounts), size)):
        for account in stretch:
            _count(knowledge, account, -1)
        for account in stretch:
            tokens = account.heard.tokens
            seen = linker.sketcher.sketch(
                tokens, find_words(knowledge.repertoire, tokens, guessing=False), learning=True
            )
            if seen.senses:
                yield account, seen
        for account in stretch:
            _count(knowledge, account, 1)


def _right_choices(
    account: _Account, seen: Sketch, pairs: list[tuple[int, int]], columns: dict[str, int]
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
