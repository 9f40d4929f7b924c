"""What a speaker pays. The prices are those of analysis, but for a reward on function words."""

from asp.cueing import Source, entry_of
from asp.preemption import preemption
from asp.prices import UNCOUNTED, LearnedPrices, Prices, prices_for
from asp.production.lexicon import NO_TOKENS
from asp.repertoire import Repertoire
from asp.statistics import EVERYTHING, USES
from grammar.entries import Entry, Slot
from grammar.usage import SKIPPED

_REWARDS = (0, 22, 28, 34)  # by a construction's function words, in the untidiest speech
_LAYER = 60  # the counts do not say how constructions nest, so one that says it all is far safer than two
_UNTIDIEST = 0.15  # of all words are skipped


def speaking_prices(repertoire: Repertoire) -> Prices:
    prices = prices_for(repertoire, NO_TOKENS)
    return _Fluent(repertoire) if isinstance(prices, LearnedPrices) else prices


class _Fluent(LearnedPrices):
    """Where speech says much that meanings leave out, the barest utterance is the likeliest single one. Yet
    most are not bare: the rest of the chance is split among "will", "can", "did" and so on."""

    def __init__(self, repertoire: Repertoire) -> None:
        super().__init__(repertoire, NO_TOKENS)
        skips = self.raw[SKIPPED, EVERYTHING]
        self._untidiness = min(skips / (skips + self.raw[USES, EVERYTHING] + 1) / _UNTIDIEST, 1)

    def seat(self, entry: Entry, slot: Slot, source: Source) -> int:
        if slot is not entry.head:
            return super().seat(entry, slot, source)
        markers = min(sum(bool(each.literals) for each in entry.slots), len(_REWARDS) - 1)
        own = super().seat(entry, slot, source) + preemption(self.usage, entry, entry_of(source))
        return own + round(self._untidiness * (_LAYER - _REWARDS[markers]))

    def valence(self, source: Source) -> tuple[int, int, int]:
        """A word that heads nothing pays for one layer too, so that the first is in effect free."""
        alone, first, further = super().valence(source)
        return alone + round(self._untidiness * _LAYER), first, further

    def reward(self, entry: Entry, slot: Slot) -> int:
        """A construction that somebody wrote is no more likely to be said for that."""
        return 0

    def construction(self, entry: Entry) -> int:
        return 0 if self._is_counted(entry) else UNCOUNTED
