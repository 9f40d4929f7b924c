"""What is wrong with pairs as a whole: rows that contradict each other, and why nothing was learned."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence

import regex

from blick.analyzer import Analyzer
from grammar.errors import BlickError, Place
from grammar.model.definitions import Grammar, OpenClass
from grammar.model.graph import Graph
from grammar.text.tokeniser import Tokeniser
from learner.pairs import Pair

_log = logging.getLogger("blick")

_MOST_NAMED = 10  # utterances
_MOST_SHOWN = 3  # meanings of each
_SAMPLE = 100  # rows
_SPACELESS_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_UNSEGMENTED = (
    "most utterances have no spaces, and blick finds words only between spaces and punctuation. "
    "Segment the text first, so that each word stands apart."
)
_TOO_LITTLE = (
    "no word could be tied to a meaning. That takes words that come back in several pairs "
    "with different meanings, or that are spelt like their concepts."
)


def warn_of_contradictions(rows: Sequence[Pair], say: Callable[[str], None] = _log.warning) -> None:
    """Learning goes on, since an utterance may truly have two meanings."""
    conflicts = [listed for alike in _repeated(rows) if len(listed := _one_for_each_meaning(alike)) > 1]
    for listed in conflicts[:_MOST_NAMED]:
        where = f"{listed[0].place}: " if str(listed[0].place) else ""
        say(f"{where}rows contradict each other on what {listed[0].utterance!r} means:")
        for pair in listed:
            say(f"  line {pair.place.line}: {pair.meaning}" if pair.place.line else f"  {pair.meaning}")
    if len(conflicts) > _MOST_NAMED:
        say(f"In all, {len(conflicts):,} utterances have more than one meaning.")


def check_learned(grammar: Grammar, rows: Sequence[Pair]) -> None:
    """Refuse a grammar that understands none of the pairs, and warn of one that could only memorise them."""
    if not rows or (_understands_any(grammar, rows) and not _fails_for_want_of_spaces(grammar, rows)):
        return warn_if_unsegmented(rows)
    why = _UNSEGMENTED if _is_unsegmented(rows) else _TOO_LITTLE
    raise BlickError(f"nothing was learned: {why}", Place(rows[0].place.file))


def warn_if_unsegmented(rows: Sequence[Pair]) -> None:
    if _needs_segmenting(rows):
        _log.warning("%s", BlickError(_UNSEGMENTED, Place(rows[0].place.file)))


def _needs_segmenting(rows: Sequence[Pair]) -> bool:
    """In a script that has spaces, one inflected word may well be a whole utterance."""
    return _is_unsegmented(rows) and any(_SPACELESS_SCRIPT.search(pair.utterance) for pair in rows[:_SAMPLE])


def _fails_for_want_of_spaces(grammar: Grammar, rows: Sequence[Pair]) -> bool:
    """A whole utterance becomes a word for one of its concepts, and the rest of its meaning a mere guess."""
    sample = [pair for pair in rows[:: len(rows) // _SAMPLE + 1] if pair.meaning]
    if not sample or not _needs_segmenting(rows):
        return False
    analyzer = Analyzer(grammar)
    found = ((analyzer.analyze(pair.utterance).meaning or Graph(), pair.meaning_graph()) for pair in sample)
    return sum(own.same_as(meant) for own, meant in found) <= len(sample) / 2


def _is_unsegmented(rows: Sequence[Pair]) -> bool:
    sample = rows[:: len(rows) // _SAMPLE + 1]
    unspaced = [pair for pair in sample if len(pair.utterance.split()) == 1 and pair.perceived().edges]
    return len(unspaced) > len(sample) / 2


def _understands_any(grammar: Grammar, rows: Sequence[Pair]) -> bool:
    if not grammar.constructions:
        return False
    meant = {concept for pair in rows[:_SAMPLE] for concept in pair.perceived().concepts}
    spoken = (each for each in grammar.constructions.values() if OpenClass.SILENT not in each.forms)
    if any(each.means in meant and grammar.usage.used[each.name] for each in spoken):
        return True  # which spares making an analyser
    analyses = map(Analyzer(grammar).analyze, (pair.utterance for pair in rows))
    # A silent word gives its meaning to any utterance at all.
    return any(each.meaning and len(each.skipped) < each.heard for each in analyses)


def _repeated(rows: Sequence[Pair]) -> list[list[Pair]]:
    """Rows with the same words. A row with a scene is left out, since the scene may settle what is meant."""
    by_words: dict[tuple[str, ...], list[Pair]] = defaultdict(list)
    tokeniser = Tokeniser()
    for pair in rows:
        if pair.meaning and not pair.scene:
            by_words[tokeniser.forms(pair.utterance.rstrip(".!。！ "))].append(pair)
    return [alike for alike in by_words.values() if len({pair.meaning for pair in alike}) > 1]


def _one_for_each_meaning(alike: list[Pair]) -> list[Pair]:
    found: list[tuple[Graph, Pair]] = []
    for pair in alike:
        meaning = pair.meaning_graph()
        if len(found) < _MOST_SHOWN and not any(meaning.same_as(other) for other, _ in found):
            found.append((meaning, pair))
    return [pair for _, pair in found]
