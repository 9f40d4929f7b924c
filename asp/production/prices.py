"""What a speaker pays: the prices of analysis, with those of sequences of words and of pre-emption."""

from collections import Counter

from asp.costs.preemption import preemption
from asp.costs.prices import UNCOUNTED, LearnedPrices, Prices, prices_for
from asp.costs.sequences import Sequences
from asp.cueing.constructions import Source, entry_of
from asp.production.lexicon import NO_TOKENS
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry, Slot


def speaking_prices(repertoire: Repertoire, sequences: Sequences | None = None) -> Prices:
    prices = prices_for(repertoire, NO_TOKENS)
    return (
        Fluent(repertoire, sequences or Sequences(Counter())) if isinstance(prices, LearnedPrices) else prices
    )


class Fluent(LearnedPrices):
    """Where speech says much that meanings leave out, the barest utterance is the likeliest single one. Yet
    most are not bare. So each construction and function word gets back what a word usually costs."""

    def __init__(self, repertoire: Repertoire, sequences: Sequences) -> None:
        super().__init__(repertoire, NO_TOKENS)
        self.sequences = sequences

    def seat(self, entry: Entry, slot: Slot, source: Source) -> int:
        amount = super().seat(entry, slot, source)
        if slot is entry.head:
            amount += preemption(self.usage, entry, entry_of(source))
            amount -= self.for_function_words(entry) + self.sequences.usual_price * (not entry.loose)
        return amount

    def for_function_words(self, entry: Entry) -> int:
        return self.sequences.usual_price * sum(bool(slot.literals) for slot in entry.slots)

    def reward(self, entry: Entry, slot: Slot) -> int:
        """A construction that somebody wrote is no more likely to be said for that."""
        return 0

    def construction(self, entry: Entry) -> int:
        return 0 if self._is_counted(entry) else UNCOUNTED
