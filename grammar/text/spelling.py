"""What a word that no entry lists probably means, judged by its spelling."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable

from grammar.model.utterance import Token
from grammar.text.endings import Endings
from grammar.text.inflections import inflection_of
from grammar.text.tokeniser import fold

_KNOWN = 1e-3  # what a concept adds to its chance by being known already
_ATTESTED = 4  # what multiplies its chance, for each of its other forms that raw speech has
# Ways to write a concept, given the word as it was written. The first is for names such as McCoy.
_CASES: tuple[Callable[[str, str], str], ...] = (
    lambda concept, written: written if fold(written) == concept else concept,
    lambda concept, _: concept.lower(),
    lambda concept, written: ("İ" + concept[1:] if written[0] == "İ" else concept).capitalize(),
    lambda concept, written: (concept.replace("i", "İ") if "İ" in written else concept).upper(),
)


class Speller:
    """Learns from known words how a spelling becomes a concept: `rolled` is `roll`, and `ball` is `Ball`.

    It is a noisy channel: a stem must look like other stems, and inflect as those with its last letters do.
    """

    def __init__(self, words: Iterable[tuple[str, str, Iterable[str]]]) -> None:
        """Each word as it is written, with its concept and its classes."""
        regular = []
        self._cases: dict[bool | None, Counter[int]] = defaultdict(Counter)
        for written, concept, classes in words:
            form, stem = fold(written), fold(concept)
            if (ending := inflection_of(form, stem)) is None:
                continue
            regular.append((stem, ending, classes))
            for number in (number for number, case in enumerate(_CASES) if case(stem, written) == concept):
                self._cases[None][number] += 1
                self._cases[written != form][number] += 1
        self.endings = Endings(regular)

    def concept(self, token: Token, word_class: str, known: Container[str]) -> str:
        """The likeliest one. One that is `known` is preferred."""
        form, written = token.form, token.written
        cases = self._cases.get(written != form) or self._cases.get(None)
        case = _CASES[min(cases, key=lambda number: (-cases[number], number))] if cases else _CASES[1]
        scores: dict[str, float] = defaultdict(float)
        for stem, chance in self.endings.stems_of(form, word_class):
            scores[stem] += chance * (
                self.endings.likeness.chance(stem) + _KNOWN * (case(stem, written) in known)
            )
        others = [each for each in token.relatives if each != token.form]
        for stem in scores:
            scores[stem] *= _ATTESTED ** sum(self.endings.is_form_of(stem, each) for each in others)
        return case(max(sorted(scores), key=scores.__getitem__, default=form), written)
