"""From the links that a pair turned out to have, to its lesson for the cues."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import chain
from math import ceil
from random import Random
from typing import NamedTuple

from asp.cueing.words import find_words
from asp.linking.arcs import MEANT, Arc
from asp.linking.cues import Cues
from asp.linking.factor_graph import FIRST_ARC, MEANT_COLUMN, TOP_COLUMN
from asp.linking.linker import Linker
from asp.linking.value_cues import cues_of
from asp.linking.word_lattice import HEAD, NEW, UNTRIED, WordLattice
from grammar.compiling.collector import in_bulk
from learner.constructions.cues import tuning
from learner.constructions.cues.crf import CrfTrainer
from learner.constructions.knowledge.memory import Episode, Reading
from learner.constructions.knowledge.store import Knowledge

_Pairs = list[tuple[int, int]]


class _Draft(NamedTuple):
    """A lesson whose cues have no numbers yet."""

    cues: Cues
    pairs: _Pairs
    right: _Pairs  # rows and columns of scores


@in_bulk()
def trainer_for(
    knowledge: Knowledge, episodes: list[Episode], held: list[Episode], strength: float, random: Random
) -> CrfTrainer:
    """`strength` is the say that the grammar's present cues were given."""
    linker = Linker(knowledge.repertoire)
    links = sum(len(each.reading.links) for each in episodes if each.reading)
    trainer = CrfTrainer(linker, strength, links, random)
    size = min(len(episodes) // 20 + 1, tuning.STRETCH)
    stretches = [episodes[start : start + size] for start in range(0, len(episodes), size)]
    stride = ceil(len(episodes) / tuning.MOST_SEARCHED)
    held_back = {id(each.reading) for each in held}
    frames = Counter(frame for each in episodes for frame in _frames(knowledge, each.reading).values())

    def variants(stretch: list[Episode], disguising: bool) -> Iterator[tuple[Reading, list[WordLattice]]]:
        """For each pair, one as it was heard and perhaps one in disguise."""
        for reading, seen in _as_if_new(knowledge, linker, stretch):
            uses = {start: frames[frame] for start, frame in _frames(knowledge, reading).items()}
            other = _disguised(reading, seen, uses, random) if disguising else seen
            yield reading, [seen] if other == seen else [seen, other]

    searched = [each for stretch in stretches[::stride] for each in variants(stretch, True)]
    for reading, (*_, seen) in searched:
        cues, pairs, right = _draft(knowledge, linker, reading, seen)
        senses = len(seen.senses)
        for row in cues.rows(list(dict.fromkeys(pairs[row - senses] for row, _ in right if row >= senses))):
            trainer.notice(row)
    del stretches[::stride]
    # Word lattices take much memory, so each goes as soon as it can.
    rest = (each for stretch in stretches for each in variants(stretch, False))
    for reading, lattices in chain((searched.pop() for _ in range(len(searched))), rest):
        for seen in lattices:
            cues, pairs, right = _draft(knowledge, linker, reading, seen)
            trainer.add(linker.lay_out(seen, pairs), cues.rows(pairs), right, id(reading) in held_back)
    return trainer


def telling_cues(knowledge: Knowledge, episode: Episode) -> Iterator[tuple[str, str, int]]:
    """The outcomes that would settle one pair, each with a cue that few others have, and 1 or -1."""
    assert episode.reading is not None
    linker, tokens = knowledge.repertoire.derived(Linker), episode.utterance.tokens[: episode.reading.length]
    seen = linker.finder.find(tokens, find_words(knowledge.repertoire, tokens, guessing=False))
    cues, pairs, right = _draft(knowledge, linker, episode.reading, seen)
    for row, sense in enumerate(seen.senses):
        yield MEANT, cues.particular_to_word(sense), 1 if (row, MEANT_COLUMN) in right else -1
    for row, column in (each for each in right if each[1] >= FIRST_ARC):
        ends = pairs[row - len(seen.senses)] if row >= len(seen.senses) else (row,)
        senses = [seen.senses[each] for each in ends]
        cue = cues.particular_to_pair(*senses) if senses[1:] else cues.particular_to_word(*senses)
        yield from ((outcome, cue, 1) for outcome in linker.weights.arcs[column - FIRST_ARC].outcomes)


def _as_if_new(
    knowledge: Knowledge, linker: Linker, stretch: list[Episode]
) -> Iterator[tuple[Reading, WordLattice]]:
    """Cues must be learned for speech not yet heard. So each stretch is seen without its own counts."""
    with knowledge.memory.without(stretch):
        for episode in stretch:
            assert episode.reading is not None
            tokens = episode.utterance.tokens[: episode.reading.length]
            words = find_words(knowledge.repertoire, tokens, guessing=False)
            if (seen := linker.finder.find(tokens, words, learning=True)).senses:
                yield episode.reading, seen


def _frames(knowledge: Knowledge, reading: Reading | None) -> dict[int, Hashable]:
    """Each word's concept, with the roles that it has here and their sides."""
    assert reading is not None
    roles = defaultdict(list)
    for head, bond, dependent, _ in reading.links:
        roles[head].append((bond.role, (dependent or 0) > head))
    entries = knowledge.repertoire.entries
    return {at: (entries[name][0].means[-1:], frozenset(roles[at])) for name, at, _ in reading.words}


def _disguised(reading: Reading, seen: WordLattice, uses: dict[int, int], random: Random) -> WordLattice:
    """A known verb now and then passes for a new one, or its frames would be learned for it alone.

    New verbs are like rare ones, so the more `uses` a verb has in its frame, the less often it does.
    """
    meant, places = {(name, start) for name, start, _ in reading.words}, list(seen.places)
    if places and places[0].token.state and random.random() < tuning.UNTAGGED:
        places = [place._replace(token=replace(place.token, state="")) for place in places]
    senses = seen.senses
    for sense in seen.senses:
        word, at = sense.word, sense.place
        is_head = sense.habit == HEAD and (word.entry.name, word.start) in meant and at < len(places)
        if not is_head or places[at].label != "verb":
            continue
        if random.random() < tuning.DISGUISED + tuning.DISGUISED_IF_RARE / uses[word.start] ** 0.5:
            label = random.choices(*zip(*tuning.LABELS_OF_NEW_VERBS.items(), strict=True))[0]
            places[at] = places[at]._replace(form=NEW, heard=0, meant=0, usual=None, label=label)
            new = sense._replace(word=replace(word, guess=sense.concept), concept=NEW, used=0, habit=UNTRIED)
            senses = [new if each is sense else each for each in senses if each.place != at or each is sense]
    return replace(seen, places=places, senses=senses)


def _draft(knowledge: Knowledge, linker: Linker, reading: Reading, seen: WordLattice) -> _Draft:
    """A guess is right where it stands in for the word's entry."""
    rows: dict[int, int] = {}
    for name, start, end in reading.words:
        means = knowledge.repertoire.entries[name][0].means[-1:]
        here = [(row, sense) for row, sense in enumerate(seen.senses) if sense.word.start == start]
        here = [(row, sense) for row, sense in here if sense.word.end == end or not sense.is_value]
        fitting = [row for row, sense in here if sense.word.entry.name == name]
        fitting += (
            row for row, sense in here if sense.word.is_stretch and bool(sense.word.guess) == bool(means)
        )
        fitting += (row for row, sense in here if sense.word.guess in means)
        fitting += (row for row, sense in here if sense.word.guess and not sense.likeness)
        if fitting:
            rows[start] = fitting[0]
    pairs = (cues := cues_of(seen)).pairs()
    pair_rows = {pair: row for row, pair in enumerate(pairs, len(seen.senses))}
    right, tops = [], dict.fromkeys(rows)
    for head, bond, dependent, shared in reading.links:
        row, side = rows.get(head), None
        if dependent is not None:
            row = pair_rows.get((rows.get(head, -1), rows.get(dependent, -1)))
            side = 0 if head == reading.length else 1 if dependent > head else -1
        number = linker.numbers.get(arc := Arc.of(bond, side, shared))
        if number is None and side and linker.finder.is_flat:
            number = linker.numbers.get(arc._replace(side=0))
        if row is not None and number is not None:
            right.append((row, FIRST_ARC + number))
            if dependent is not None and not shared:
                del tops[dependent]
    # A constant is meant only as some word's dependent.
    stray = {start for start in tops if (sense := seen.senses[rows[start]]).is_constant or sense.is_value}
    right += ((row, MEANT_COLUMN) for start, row in rows.items() if start not in stray)
    right += ((rows[start], TOP_COLUMN) for start in tops if start not in stray)
    return _Draft(cues, pairs, right)
