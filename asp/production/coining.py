"""Words that a grammar does not list: for a concept that has none, and in forms that were never heard."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest

from asp import tuning
from asp.costs.prices import price
from asp.costs.statistics import USES
from asp.repertoire import Repertoire
from grammar.compiling.entries import SELF, Entry
from grammar.model.constraints import Assign
from grammar.model.definitions import OpenClass
from grammar.model.hierarchy import Rule
from grammar.model.usage import ENDINGS
from grammar.text.inflections import Affixation, inflection_of, read_row
from grammar.text.tokeniser import fold

_MOST_FORMS = 12  # of one stem


class Coiner:
    def __init__(self, repertoire: Repertoire) -> None:
        self._repertoire = repertoire
        self._endings: dict[str, list[Affixation]] = defaultdict(list)
        rows = repertoire.grammar.usage.tables.get(ENDINGS, ())
        for word_class, ending in filter(None, map(read_row, rows)):
            self._endings[word_class].append(ending)
        self._classes: dict[str, set[str]] = defaultdict(set)  # of the concepts that are spelt as stems
        for entry in (entry for own in repertoire.words.values() for entry in own if self._endings):
            form = fold(entry.form[0]) if isinstance(entry.form, tuple) else ""
            if entry.means and repertoire.is_learned(entry) and inflection_of(form, entry.means[-1]):
                self._classes[entry.means[-1]].update(entry.classes)

    def words(self, concept: str, has_word: bool) -> list[Entry]:
        """An open slot can spell any concept. So can a learned grammar, which takes new words to do that."""
        repertoire, words = self._repertoire, self._repertoire.words
        tokens = repertoire.tokeniser.tokenise(concept).tokens
        is_one_word = len(tokens) == 1 and not tokens[0].is_punctuation
        unknown = list(filter(repertoire.is_learned, words.get(OpenClass.UNKNOWN, ()) if is_one_word else ()))
        texts = (each for each in words.get(OpenClass.TEXT, ()) if tokens and not each.copies_spelling)
        forms = [] if has_word else [(each, concept, 0) for each in (*unknown, *texts)]
        for entry in unknown:
            for name in (name for name in entry.classes if not has_word or name in self._classes[concept]):
                forms += ((entry, *each) for each in self._inflected(concept, name, has_word))
        return [_coined(entry, concept, form, amount) for entry, form, amount in forms]

    def _inflected(self, concept: str, word_class: str, has_word: bool) -> Iterator[tuple[str, int]]:
        """Each form with its price."""
        repertoire, stem = self._repertoire, fold(concept)
        forms = repertoire.speller.endings.forms_of(stem, word_class, self._endings[word_class])
        uses = repertoire.statistics.raw[USES, ("concept", concept)]
        for form in nlargest(_MOST_FORMS, forms, forms.__getitem__):
            is_new = not repertoire.knows(form) and (has_word or form != stem)
            if is_new and uses * forms[form] < tuning.OVERDUE:
                yield form, tuning.UNHEARD_FORM * has_word + price(forms[form] / max(forms.values()))


def _coined(entry: Entry, concept: str, form: str, amount: int) -> Entry:
    means = Rule(concept, "means", Assign(SELF, (concept,)), defining=True)
    key, amount = f"{entry.key}={concept}={form}", entry.price + amount
    return replace(entry, key=key, form=(form,), means=(concept,), rules=(means,), price=amount)
