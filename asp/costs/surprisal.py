"""How surprising an analysed utterance is, by the grammar's counts alone."""

from collections import Counter

from asp.costs.learned import MOST_CONSTRUCTIONS, LearnedPrices
from asp.costs.preemption import preemption
from asp.costs.sequences import Sequences, sequences_of, trigrams
from asp.cueing.constructions import Source
from asp.results.analysis import Analysis
from asp.results.constructs import Construct


def surprisal(analysis: Analysis, prices: LearnedPrices) -> float:
    """In bits. The speaker's choices are those that usage.lp and fragments.lp price."""
    heard = enumerate(analysis.utterance.tokens[: analysis.heard])
    total = sum(prices.skip(token) for position, token in heard if position not in analysis.used_positions)
    total += sum(prices.fragment(_source(fragment)) for fragment in analysis.fragments)
    total += (
        prices.extra_fragment() * (len(analysis.fragments) - 1)
        if analysis.fragments
        else prices.no_fragment()
    )
    headed: Counter[Construct] = Counter()
    for construct in analysis.constructs:
        entry = construct.entry
        only_adds_meaning = entry.loose and len(entry.slots) == 1
        headed[construct.head] += construct.head is not construct and not only_adds_meaning
        total += prices.construction(entry) if construct.parts else 0
        total += preemption(prices.usage, entry, construct.head.entry) if construct.parts else 0
        total += sum(prices.seat(entry, slot, _source(part)) for slot, part in construct.parts)
        total += sum(prices.gap(entry, slot) for slot, _ in construct.displaced if slot.declared.movable)
    for head, count in headed.items():
        if not (head.word and head.word.literal):
            alone, first, further = prices.valence(_source(head))
            total += first + further * (min(count, MOST_CONSTRUCTIONS) - 1) if count else alone
    return max(total + _unjoined(analysis, prices.repertoire.derived(sequences_of)), 0) / 10


def _unjoined(analysis: Analysis, sequences: Sequences) -> int:
    """No construction says where a skipped word or a fragment stands, but the words before it do."""
    if analysis.complete:
        return 0
    words = {each.start: each.word for each in analysis.constructs if each.word and each.start < each.end}
    forms, seams = analysis.utterance.forms[: analysis.heard], {each.start for each in analysis.fragments[1:]}
    skipped = set(range(len(forms))) - analysis.used_positions
    tokens, symbol = analysis.utterance.tokens, sequences.symbol
    heard = {at: symbol(forms[at], None, tokens[at].state) for at in skipped}
    heard |= {at: symbol(" ".join(forms[at : word.end]), word.entry) for at, word in words.items()}
    starts = sorted(heard)
    seams.update(skipped, (at + 1 for at in skipped))
    placed = zip((*starts, len(forms)), trigrams([heard[at] for at in starts]), strict=True)
    return sum(sequences.misfit(ngram) for at, ngram in placed if at in seams)


def _source(construct: Construct) -> Source:
    return construct.head.word or construct.head.entry
