"""What things cost. A price is in tenths of a bit: -log2 of a probability, where there is one."""

from math import log, log2

from asp.cueing.words import Word
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry, Slot
from grammar.model.utterance import Token

# A known word is better left as a fragment than skipped, and an unknown one better guessed into a slot.
GUESS, EXTRA_FRAGMENT, GAP, SKIP = 60, 100, 80, 150
HARD_RULE = 1000
_COPIED, _COPIED_KNOWN = 5, 20  # each token in an open slot, and one that the grammar has elsewhere
UNCOUNTED = 80  # a learned construction that has never been used

PER_NAT = 10 / log(2)  # prices, and the weights of cues, are in tenths of a bit


def price(probability: float) -> int:
    return round(-10 * log2(probability))


class Prices:
    """For a grammar that has at most a `used` and an `unused` count for each construction."""

    def __init__(self, repertoire: Repertoire) -> None:
        self.repertoire = repertoire
        self.usage = repertoire.grammar.usage

    def trusted(self, trust: int) -> "Prices":
        """With tables of counts weighing so many per cent."""
        return self

    def least_for_incomplete(self) -> int:
        """No incomplete analysis costs less, weighted constraints aside."""
        return min(EXTRA_FRAGMENT, GAP, SKIP)

    def word(self, word: Word) -> int:
        if word.is_stretch:  # fixed words and known names are the better account of a token
            return sum(
                _COPIED + _COPIED_KNOWN * self.repertoire.knows(form) for form in word.token.form.split()
            )
        if word.guess:
            return GUESS
        rivals = {entry.name for entry in self.repertoire.words.get(word.token.form, ())} | {word.entry.name}
        return self._against(word.entry.name, max(self.usage.used[name] for name in rivals))

    def construction(self, entry: Entry) -> int:
        return self._against(entry.name, self.repertoire.derived(most_used_phrase))

    def _against(self, name: str, most_used: int) -> int:
        used, unused = self.usage.used[name] + 1, self.usage.unused[name]
        return price(used / (most_used + 1) * used / (used + unused))

    def reward(self, entry: Entry, slot: Slot) -> int:
        return 0

    def context(self, position: int, is_meant: bool) -> int:
        return 0

    def surcharge(self, amount: int) -> int:
        """It makes up for a bias of tables of counts, so without them it is nothing."""
        return 0

    def skip(self, token: Token) -> int:
        return SKIP

    def passing(self, token: Token) -> tuple[int, int]:
        """What more it costs to skip the form outside a phrase, and inside one."""
        return 0, 0

    def extra_fragment(self) -> int:
        return EXTRA_FRAGMENT

    def no_fragment(self) -> int:
        return EXTRA_FRAGMENT


class WrittenPrices(Prices):
    """Where counts have no say, what a person wrote costs what it says. What was learned is a last resort."""

    def _against(self, name: str, most_used: int) -> int:
        return 0

    def construction(self, entry: Entry) -> int:
        return UNCOUNTED if self.repertoire.is_learned(entry) else 0


def most_used_phrase(repertoire: Repertoire) -> int:
    grammar = repertoire.grammar
    used = grammar.usage.used.items()
    return max((count for name, count in used if not grammar.constructions[name].forms), default=0)
