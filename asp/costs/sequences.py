"""Which words follow which: a trigram model, with absolute discounting (Ney, Essen and Kneser 1994).

A construction does not know what stands beside it, or how its neighbours are inflected. These counts do.
A common word stands in them for itself, and any other for its class and ending, as in `he 's <verb-g>`.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache, cached_property
from itertools import product

from asp.costs.prices import price
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry
from grammar.model.usage import SEQUENCES
from grammar.text.endings import change_of_ending
from grammar.text.tokeniser import fold

EDGE = "<edge>"
Ngram = tuple[str, ...]

_SAY = 0.6  # beside the constructions' counts, which foretell the same words
_REWARD = 1.3  # times the price of a word in a known triple, since those are the cheap ones
_DISCOUNT = 0.8
_UNHEARD = 1e-3  # the chance of a symbol, before any count


def symbol(form: str, entry: Entry | None, common: Container[str], state: str = "") -> str:
    """A rare word that was skipped has no entry, but may have a tagger's `state`."""
    if (form := fold(form).replace(" ", "_")) in common:
        return form
    if not entry or not entry.classes:
        return f"<like-{state}>" if state else "<other>"
    ending, _ = change_of_ending(form, entry.means[-1] if entry.means else "") or ("?", "")
    return f"<{entry.classes[0]}{ending and '-' + ending[-1]}>".replace(" ", "_")


def trigrams(symbols: Sequence[str]) -> Iterator[Ngram]:
    """Each symbol of an utterance, and then its end, with up to two that come before."""
    padded = (EDGE, *symbols, EDGE)
    return (padded[max(last - 2, 0) : last + 1] for last in range(1, len(padded)))


def sequences_of(repertoire: Repertoire) -> "Sequences":
    return Sequences(repertoire.grammar.usage.tables.get(SEQUENCES, Counter()))


class Sequences:
    def __init__(self, counts: Counter[str]) -> None:
        self.counts = counts
        self._after: dict[Ngram, Counter[str]] = defaultdict(Counter)
        for row, count in counts.items():
            *before, last = row.split(" ")
            self._after[tuple(before)][last] = count
        self._chance, self._history = cache(self._find_chance), cache(self._find_history)

    @cached_property
    def usual_price(self) -> int:
        triples = {tuple(row.split(" ")): count for row, count in self.counts.items() if row.count(" ") == 2}
        paid = sum(count * self._price(triple) for triple, count in triples.items())
        return round(_REWARD * paid / (sum(triples.values()) or 1))

    def symbols(self, word: Entry) -> tuple[str, ...]:
        """One for a word that is heard, and otherwise none."""
        return (symbol(word.form[0], word, self.counts),) if isinstance(word.form, tuple) else ()

    def of_utterance(self, symbols: Sequence[str]) -> int:
        return sum(map(self._price, trigrams(symbols))) if self.counts else 0

    def misfit(self, ngram: Ngram) -> int:
        """How much dearer its last symbol is here than it is in general. It is cheaper where it belongs."""
        return price(self._chance(ngram) / self._chance(ngram[-1:]))

    def facts(self, numbers: dict[str, int]) -> Iterator[str]:
        """The prices in sequences.lp, among these symbols."""
        for pair in product(numbers, repeat=2):
            both, (_, leftover) = f"{numbers[pair[0]]},{numbers[pair[1]]}", self._history(pair)
            yield f"pair({both},{self._price(pair)},{round(_SAY * price(leftover))})."
            for third in filter(numbers.__contains__, self._after[pair]):
                yield f"triple({both},{numbers[third]},{self._price((*pair, third))})."

    def _price(self, ngram: Ngram) -> int:
        """Of its last symbol, after the others."""
        return round(_SAY * price(self._chance(ngram)))

    def _find_chance(self, ngram: Ngram) -> float:
        total, leftover = self._history(ngram[:-1])
        own = max(self._after[ngram[:-1]][ngram[-1]] - _DISCOUNT, 0) / total
        return own + leftover * (self._chance(ngram[1:]) if ngram[1:] else _UNHEARD)

    def _find_history(self, before: Ngram) -> tuple[int, float]:
        """Its count, and the share of what followed it that is left for a shorter history."""
        listed = +self._after[before]
        total = max(self.counts[" ".join(before)], listed.total(), 1)
        return total, 1 - (listed.total() - _DISCOUNT * len(listed)) / total
