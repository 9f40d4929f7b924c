"""What a speaker pays: the prices of analysis, with those of sequences of words and of pre-emption."""

from functools import cached_property

from asp import tuning
from asp.costs.learned import LearnedPrices, prices_for
from asp.costs.preemption import preemption
from asp.costs.prices import UNCOUNTED, Prices
from asp.costs.sequences import Sequences, takes_function_words
from asp.costs.settings import Settings
from asp.cueing.constructions import Source, entry_of
from asp.production.lexicon import NO_TOKENS
from asp.production.target import Target
from asp.production.uses import Application
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry, Slot


def speaking_prices(repertoire: Repertoire, sequences: Sequences | None = None) -> Prices:
    prices = prices_for(repertoire, NO_TOKENS)
    return Fluent(repertoire, sequences) if isinstance(prices, LearnedPrices) else prices


class Fluent(LearnedPrices):
    def __init__(self, repertoire: Repertoire, sequences: Sequences | None) -> None:
        super().__init__(repertoire, NO_TOKENS)
        self.sequences = sequences if sequences and sequences.counts else None

    @cached_property
    def _settings(self) -> Settings:
        return Settings(self.usage)

    def setting(self, use: Application, target: Target) -> int:
        if not use.entry.head or use.entry.loose:
            return 0
        roles = {each.role for each in target.relations if each.holder == use.thing}
        return self._settings.price(use.entry.name, use.thing in target.fillers, roles)

    def seat(self, entry: Entry, slot: Slot, source: Source) -> int:
        amount = super().seat(entry, slot, source)
        if slot is entry.head:
            amount += preemption(self.usage, entry, entry_of(source))
            if self.sequences and not entry.loose:
                amount += self.for_function_words(entry) + tuning.SPOKEN_CONSTRUCTION
                if not entry.bindings and takes_function_words(entry_of(source), self.statistics):
                    amount += tuning.SPOKEN_MARKING
        return amount

    def for_function_words(self, entry: Entry) -> int:
        count = sum(bool(slot.literals) for slot in entry.slots)
        return tuning.SPOKEN_FUNCTION_WORD * count if self.sequences else 0

    def _unigram(self, form: str, uses: int) -> float:
        """A speaker has the stem, so a form that was never heard is as likely as one that was heard once."""
        return super()._unigram(form, max(uses, 1))

    def reward(self, entry: Entry, slot: Slot) -> int:
        """A construction that somebody wrote is no more likely to be said for that."""
        return 0

    def construction(self, entry: Entry) -> int:
        return 0 if self._is_counted(entry) else UNCOUNTED
