"""What each stretch of an utterance could be: a lexical entry, a member of an open class, or a guess."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from asp.repertoire import Repertoire, Spelling
from grammar.constraints import SPELLING, Assign, Restrict, Value
from grammar.entries import SELF, Entry
from grammar.hierarchy import Rule, lineage
from grammar.model import CONTENT_LABELS, OpenClass
from grammar.spelling import as_constant, open_class
from grammar.usage import SKIPPED
from grammar.utterance import Token, Utterance

LEAST_LABEL = 0.05  # a label less probable than this is not tried
_OFTEN = 5

Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Word:
    entry: Entry
    start: int
    end: int
    token: Token
    later_pieces: tuple[
        tuple[Span, ...], ...
    ] = ()  # where each further piece of a discontinuous word could be
    literal: bool = False
    guess: str | None = None  # the concept that an unknown word's spelling suggests
    label: str | None = None  # the label that the guess rests on


def heard_length(repertoire: Repertoire, utterance: Utterance) -> int:
    """The number of tokens, without final punctuation that the grammar never mentions."""
    tokens = list(utterance.tokens)
    while tokens and tokens[-1].is_punctuation and not repertoire.mentioned[tokens[-1].form]:
        tokens.pop()
    return len(tokens)


def find_words(repertoire: Repertoire, tokens: tuple[Token, ...], guessing: bool) -> list[Word]:
    forms = tuple(token.form for token in tokens)
    words = [word for start in range(len(tokens)) for word in _listed(repertoire, tokens, forms, start)]
    known = {position for word in words for position in range(word.start, word.end)}
    for position, token in enumerate(tokens):
        if guessing and position not in known and not _is_function_word(repertoire, token):
            words += guesses(repertoire, token, position)
    return sorted(words, key=lambda word: (word.start, word.entry.key))


def _is_function_word(repertoire: Repertoire, token: Token) -> bool:
    """A form that the grammar spells out, or has often seen mean nothing, is familiar without an entry."""
    skips = repertoire.statistics.count(SKIPPED, token.form)
    return token.is_punctuation or repertoire.mentioned[token.form] > 0 or skips >= _OFTEN


def occurrences(forms: Spelling, spelling: Spelling, after: int = 0) -> tuple[Span, ...]:
    size = len(spelling)
    starts = range(after, len(forms) - size + 1)
    return tuple((start, start + size) for start in starts if forms[start : start + size] == spelling)


def _listed(repertoire: Repertoire, tokens: tuple[Token, ...], forms: Spelling, start: int) -> Iterator[Word]:
    token = tokens[start]
    for entry in repertoire.words.get(token.form, ()):
        assert isinstance(entry.form, tuple)
        first, *others = map(repertoire.spelling, entry.form)
        end = start + len(first)
        later = tuple(occurrences(forms, piece, end) for piece in others)
        if forms[start:end] == first and all(later):
            yield Word(entry, start, end, token, later)
    if kind := open_class(token):
        for entry in repertoire.words.get(kind, ()):
            meant = () if any(_is_about_meaning(rule) for rule in entry.rules) else (as_constant(token),)
            yield Word(_spelt(entry, token, start, meant), start, start + 1, token)


def guesses(repertoire: Repertoire, token: Token, start: int) -> Iterator[Word]:
    grammar = repertoire.grammar
    entries: list[tuple[Entry, str | None]] = [
        (entry, None) for entry in repertoire.words.get(OpenClass.UNKNOWN, ())
    ]
    for label, probability in token.labels:
        if probability >= LEAST_LABEL and (label in CONTENT_LABELS or repertoire.asked_for[label]):
            kinds = {
                kind
                for name in repertoire.abstract_in_class[label]
                for kind in lineage(name, grammar.constructions)
            }
            name = f"<{label}>"
            entries.append((Entry(name, name, frozenset(kinds), (label,), form=OpenClass.UNKNOWN), label))
    for entry, basis in entries:
        concept = repertoire.speller.concept(token, next(iter(entry.classes), ""), grammar.concepts)
        # A concept that the grammar knows brings its type with it. Any other is free to be what it must.
        fits = concept in grammar.concepts and all(
            repertoire.ontology.compatible((concept,), (wanted,)) for wanted in entry.means
        )
        spelt = _spelt(entry, token, start, (concept,) if fits else ())
        yield Word(replace(spelt, means=(concept,)), start, start + 1, token, guess=concept, label=basis)


def _is_about_meaning(rule: Rule) -> bool:
    return any(not path.features for path in rule.constraint.paths)


def _spelt(entry: Entry, token: Token, start: int, meant: tuple[Value, ...]) -> Entry:
    """An open-class entry, made particular to one token."""
    key = f"{entry.key}@{start}"
    rules = [Rule(key, "means", Assign(SELF, meant), defining=True)] if meant else []
    for rule in entry.rules:
        constraint = rule.constraint
        if isinstance(constraint, Restrict) and SPELLING in constraint.values:
            values = tuple(as_constant(token) if value == SPELLING else value for value in constraint.values)
            rule = replace(rule, constraint=replace(constraint, values=values))
        rules.append(rule)
    return replace(entry, key=key, rules=tuple(rules))
