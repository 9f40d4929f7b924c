"""Which words follow which: a trigram model, with absolute discounting (Ney, Essen and Kneser 1994).

A construction does not know what stands beside it, or how its neighbours are inflected. These counts do.
A common word stands in them for itself, and any other for its class and ending, as in `he 's <verb-g>`.
A `+` marks one that takes function words, which tells "the boy" from "Mommy".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from asp import tuning
from asp.costs.prices import price
from asp.costs.statistics import MARKED, USES, Statistics, groups_of
from asp.repertoire import Repertoire
from grammar.compiling.entries import Entry
from grammar.model.usage import BETWEEN, SEQUENCES
from grammar.text.inflections import affixes_of
from grammar.text.tokeniser import fold

EDGE = "<edge>"
Ngram = tuple[str, ...]

_BETWEEN = re.compile(r"(.+) \[(\S+)\] (\S+)")


def symbols_for(form: str, entry: Entry | None, sums: Statistics, state: str = "") -> list[str]:
    """What a word may count as, from its own form on. A skipped word has no entry, but may have a `state`."""
    form = fold(form).replace(" ", "_")
    if not entry or not entry.classes:
        return [form, f"<like-{state}>" if state else "<other>"]
    prefix, ending = affixes_of(form, entry.means[-1] if entry.means else "", 1) or ("", "?")
    kind = f"{prefix and prefix + '-'}{entry.classes[0]}{ending and '-' + ending}".replace(" ", "_")
    return [form, *[f"<{kind}+>"] * takes_function_words(entry, sums), f"<{kind}>"]


def takes_function_words(word: Entry, sums: Statistics) -> bool:
    _, word_class, concept, _ = groups_of(word)
    peers = concept if sums.raw[USES, concept] else word_class
    return sums.damped[MARKED, peers] > tuning.OFTEN_MARKED * sums.damped[USES, peers]


def trigrams(symbols: Sequence[str]) -> Iterator[Ngram]:
    """Each symbol of an utterance, and then its end, with up to two that come before."""
    padded = (EDGE, *symbols, EDGE)
    return (padded[max(last - 2, 0) : last + 1] for last in range(1, len(padded)))


def rows_between(forms: Sequence[str], symbols: Sequence[str]) -> Iterator[list[str]]:
    """For the place after each word, its rows in `counts between`, with `[]` where a word would stand.

    A common word is no guide by itself: "want me [to] go", but "let me go".
    """
    for at, (form, after) in enumerate(zip(forms, (*symbols[1:], EDGE), strict=False)):
        is_telling = form != symbols[at] and after != EDGE
        yield [f"{forms[at - 1] if at else EDGE} {form} [] {after}", *[f"{form} [] {after}"] * is_telling]


def sequences_of(repertoire: Repertoire) -> "Sequences":
    counts, between = (repertoire.grammar.usage.tables.get(each, Counter()) for each in (SEQUENCES, BETWEEN))
    return Sequences(counts, between, repertoire.statistics)


class Sequences:
    def __init__(self, counts: Counter[str], between: Counter[str], sums: Statistics) -> None:
        self.counts, self._sums = counts, sums
        self._after: dict[Ngram, Counter[str]] = defaultdict(Counter)
        for row, count in counts.items():
            *before, last = row.split(" ")
            self._after[tuple(before)][last] = count
        self._between: dict[str, str] = {}
        for found in filter(None, map(_BETWEEN.fullmatch, sorted(between, key=between.__getitem__))):
            self._between[f"{found[1]} [] {found[3]}"] = found[2]
            # The speaker will put the word back, so it is as if the others had been heard together.
            self._after[tuple(found[1].split(" "))][found[3]] += between[found[0]]
        self._chance, self._history = cache(self._find_chance), cache(self._find_history)

    def symbol(self, form: str, entry: Entry | None, state: str = "") -> str:
        *narrow, widest = symbols_for(form, entry, self._sums, state)
        return next(filter(self.counts.__contains__, narrow), widest)

    def symbols(self, word: Entry) -> tuple[str, ...]:
        """One for a word that is heard, and otherwise none."""
        return (self.symbol(word.form[0], word),) if isinstance(word.form, tuple) else ()

    def filled(self, words: Sequence[str], symbols: Sequence[str]) -> Iterator[str]:
        """With the function words that no construction has but that are usual: "want you [to] come"."""
        forms = [fold(word).replace(" ", "_") for word in words]
        for word, rows in zip(words, rows_between(forms, symbols), strict=True):
            yield word
            yield from [self._between[row] for row in rows if row in self._between][:1]

    def of_utterance(self, symbols: Sequence[str]) -> int:
        return sum(map(self._price, trigrams(symbols))) if self.counts else 0

    def misfit(self, ngram: Ngram) -> int:
        """How much dearer its last symbol is here than it is in general. It is cheaper where it belongs."""
        return price(self._chance(ngram) / self._chance(ngram[-1:]))

    def facts(self, numbers: dict[str, int]) -> Iterator[str]:
        """The prices in sequences.lp, among these symbols."""
        for pair in product(numbers, repeat=2):
            both = f"{numbers[pair[0]]},{numbers[pair[1]]}"
            yield f"pair({both},{self._price(pair)},{self._leftover(pair)})."
            for third in filter(numbers.__contains__, self._after[pair]):
                yield f"triple({both},{numbers[third]},{self._price((*pair, third))})."

    def _price(self, ngram: Ngram) -> int:
        """Its slot has paid for the word itself. Paying twice would make the barest utterance the best."""
        if len(ngram) == 3 and not self._after[ngram[:2]][ngram[2]]:
            return self._leftover(ngram[:2]) + self._price(ngram[1:])
        misfit = self.misfit(ngram)
        return misfit if misfit > 0 else round(tuning.SEQUENCE_SAY * max(misfit, tuning.BEST_FIT))

    def _leftover(self, pair: Ngram) -> int:
        return price(self._history(pair)[1])

    def _find_chance(self, ngram: Ngram) -> float:
        total, leftover = self._history(ngram[:-1])
        own = max(self._after[ngram[:-1]][ngram[-1]] - tuning.SEQUENCE_DISCOUNT, 0) / total
        return own + leftover * (self._chance(ngram[1:]) if ngram[1:] else tuning.UNHEARD_SYMBOL)

    def _find_history(self, before: Ngram) -> tuple[int, float]:
        """Its count, and the share of what followed it that is left for a shorter history."""
        listed = +self._after[before]
        total = max(self.counts[" ".join(before)], listed.total(), 1)
        return total, 1 - (listed.total() - tuning.SEQUENCE_DISCOUNT * len(listed)) / total
