"""Cutting an utterance into words, with the help of its scene."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from asp.cueing.words import Span, find_words
from asp.linking.bonds import CONSTANT, constant_of
from asp.repertoire import Repertoire
from grammar.model.definitions import Numerals
from grammar.model.utterance import Token
from grammar.notation.atoms import text_of
from grammar.text.tokeniser import as_written, bare, fold
from grammar.text.values import LANGUAGES, candidates, readings
from learner.constructions.knowledge.memory import Episode

Tokens = tuple[Token, ...]
_LEAST_SPELT_OUT = 2  # different numbers, since a word such as "one" may go with its number by chance


def segment(repertoire: Repertoire, tokens: Tokens, things: Iterable[str]) -> dict[Span, str | None]:
    """Each word, with its constant if it is a value of the scene's.

    A longer word hides those inside it, unless the scene has one of them and not it.
    """
    things = set(things)
    has_constants = any(thing.startswith(CONSTANT) for thing in things)
    values = {
        (at, at + each.length): each.constant.text
        for at in range(len(tokens) * has_constants)
        for each in readings(tokens, at, repertoire.grammar.numerals)
        if CONSTANT + each.constant.text in things
    }
    words = find_words(repertoire, tokens, guessing=False)
    long = {(word.start, word.end) for word in words if word.end > word.start + 1}
    named = set(values)
    for word in words if long else ():
        meant = repertoire.ontology.allowed(word.entry.means[-1:]) or [f"{CONSTANT}{constant_of(word.entry)}"]
        if not things.isdisjoint(meant):
            named.add((word.start, word.end))
    free, spans = set(range(len(tokens))), []
    for start, end in sorted(named | long, key=lambda span: (span not in named, span[0] - span[1], span)):
        if free.issuperset(range(start, end)):
            free.difference_update(range(start, end))
            spans.append((start, end))
    return {span: values.get(span) for span in sorted([*spans, *((at, at + 1) for at in free)])}


def spellings_of(thing: str, tokens: Tokens) -> Iterator[Tokens]:
    """The runs of several tokens that spell a concept or a string, whatever their punctuation."""
    text = text_of(thing.removeprefix(CONSTANT))
    letters, parts = bare(text), [bare(token.form) for token in tokens]
    for start in (at for at, part in enumerate(parts) if part and letters.startswith(part)):
        end, found = start, ""
        while end < len(parts) and len(found) < len(letters):
            end, found = end + 1, found + parts[end]
        wider = (tokens[max(start - left, 0) : end + right] for left in range(3) for right in range(4))
        if found == letters:
            run = next((each for each in wider if fold(as_written(each)) == fold(text)), tokens[start:end])
            yield from [run] * (len(run) > 1)


def find_numerals(episodes: list[Episode], known: Numerals) -> Numerals:
    """The language of number words and the decimal mark, as far as the pairs show them."""
    marks, spelt_out = Counter[str](), {language: set[str]() for language in LANGUAGES}
    for episode in episodes:
        tokens, targets = episode.utterance.tokens, (edge.target for edge in episode.scene.edges)
        numbers = {each.lstrip("-") for each in targets if isinstance(each, str) and each[-1].isdigit()}
        for figures in (token.form.lstrip("+-–—") for token in tokens if numbers):
            for number in numbers.intersection(candidates(figures)):
                numbers.remove(number)
                if mark := next((letter for letter in reversed(figures) if letter in ".,"), None):
                    marks[mark if "." in number else ".,".replace(mark, "")] += 1
        for language in LANGUAGES if numbers and not known.language else ():
            starts = (at for at, token in enumerate(tokens) if token.form[0].isalpha())
            found = (each.constant.text for at in starts for each in readings(tokens, at, Numerals(language)))
            spelt_out[language] |= numbers.intersection(found)
    best = max(LANGUAGES, key=lambda language: len(spelt_out[language]))
    if len(spelt_out[best]) >= _LEAST_SPELT_OUT:
        known = replace(known, language=best)
    return replace(
        known, decimal_mark=known.decimal_mark or max(sorted(marks), key=marks.__getitem__, default=None)
    )
