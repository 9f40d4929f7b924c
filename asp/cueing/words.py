"""What each stretch of an utterance could be: a lexical entry, a member of an open class, or a guess."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from asp.repertoire import Repertoire, Spelling
from grammar.compiling.entries import SELF, Entry
from grammar.compiling.inheritance import make_entries
from grammar.model.constraints import SPELLING, Assign, Constant, Restrict, Value
from grammar.model.definitions import CONTENT_LABELS, Construction, Grammar, OpenClass
from grammar.model.hierarchy import Rule, lineage
from grammar.model.usage import SKIPPED
from grammar.model.utterance import Token, Utterance
from grammar.text.tokeniser import as_written, bare
from grammar.text.values import HALF_DAYS, MINUS_WORDS, as_constant, readings

LEAST_LABEL = 0.05  # a label less probable than this is not tried
_OFTEN = 5
_LONGEST_NAME = 8  # tokens, for one that is not punctuated as its entry is

Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Word:
    entry: Entry
    start: int
    end: int
    token: Token
    later_pieces: tuple[tuple[Span, ...], ...] = ()  # where each further piece of a word could be
    literal: bool = False
    guess: str | None = None  # the concept that an unknown word's spelling suggests
    label: str | None = None  # the label that the guess rests on

    @property
    def is_stretch(self) -> bool:
        """Whether it is copied into an open slot. Its `guess` is then its own text."""
        return self.entry.form is OpenClass.TEXT


def heard_length(repertoire: Repertoire, utterance: Utterance) -> int:
    """The number of tokens, without final punctuation that the grammar never mentions."""
    tokens = list(utterance.tokens)
    while tokens and tokens[-1].is_punctuation and not repertoire.mentioned[tokens[-1].form]:
        tokens.pop()
    return len(tokens)


def find_words(repertoire: Repertoire, tokens: tuple[Token, ...], guessing: bool) -> list[Word]:
    forms = tuple(token.form for token in tokens)
    words = [word for start in range(len(tokens)) for word in _listed(repertoire, tokens, forms, start)]
    if in_idioms := +repertoire.in_idioms:
        twins = (word for word in words if not word.entry.kinds.isdisjoint(in_idioms))
        words += [replace(word, entry=word.entry.in_idiom) for word in twins]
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


def _listed(repertoire: Repertoire, tokens: tuple[Token, ...], forms: Spelling, at: int) -> Iterator[Word]:
    token = tokens[at]
    for entry in (*repertoire.words.get(token.form, ()), *repertoire.morphology.words(token.form)):
        assert isinstance(entry.form, tuple)
        first = repertoire.spelling(entry.form[0])
        start = at + 1 - len(first) if entry.morphemes else at  # it was found by the token with its affixes
        end = start + len(first)
        if start < 0 or forms[start:end] != first:
            continue
        if all(later := tuple(occurrences(forms, repertoire.spelling(each), end) for each in entry.form[1:])):
            yield Word(_classed(repertoire, entry), start, end, tokens[start], later)
    if repertoire.punctuated:
        yield from _otherwise_punctuated(repertoire, tokens, forms, at)
    if token.form not in MINUS_WORDS or not repertoire.knows(token.form):
        for length, kind, constant in readings(tokens, at, repertoire.grammar.numerals):
            if forms[(end := at + length) - 1] in HALF_DAYS and repertoire.knows(forms[end - 1]):
                continue  # the grammar has its own use for that word
            whole = token if length == 1 else Token(as_written(tokens[at:end]), " ".join(forms[at:end]))
            for entry in repertoire.words.get(kind, ()):
                meant = () if any(_is_about_meaning(rule) for rule in entry.rules) else (constant,)
                yield Word(made_particular(entry, constant, (at, end), meant), at, end, whole)


def _otherwise_punctuated(
    repertoire: Repertoire, tokens: tuple[Token, ...], forms: Spelling, at: int
) -> Iterator[Word]:
    """A name is found without its hyphen or apostrophe, and with a hyphen for its space."""
    letters = ""
    for end in range(at + 1, min(at + _LONGEST_NAME, len(tokens)) + 1):
        if not (more := bare(forms[end - 1])):
            return
        letters += more
        for entry in repertoire.punctuated.get(letters, ()):
            assert isinstance(entry.form, tuple)
            own, said = repertoire.spelling(entry.form[0]), forms[at:end]
            is_other_word = end == at + 1 and repertoire.words.get(forms[at])
            if own != said and not is_other_word and not "".join((*own, *said)).isalnum():
                yield Word(_classed(repertoire, entry), at, end, tokens[at])


def _classed(repertoire: Repertoire, entry: Entry) -> Entry:
    """A word that was added to a learned grammar with no class fits wherever a learned word would."""
    if entry.classes or not entry.means or len(entry.kinds) > 1 or repertoire.is_learned(entry):
        return entry
    classes = repertoire.derived(_learned_classes)
    return replace(entry, classes=classes) if classes else entry


def _learned_classes(repertoire: Repertoire) -> tuple[str, ...]:
    words = (
        each for each in repertoire.grammar.constructions.values() if each.means and each.since is not None
    )
    found = {name for word in words if OpenClass.SILENT not in word.forms for name in word.classes}
    return tuple(sorted(found))


def guesses(repertoire: Repertoire, token: Token, start: int) -> Iterator[Word]:
    """An unknown word, with the concept that its spelling suggests."""
    for entry, label in admitting(repertoire, token):
        concepts, stem = repertoire.grammar.concepts, _stem(entry, token)
        concept = repertoire.speller.concept(stem, next(iter(entry.classes), ""), concepts)
        # A concept that the grammar knows brings its type with it. Any other is free to be what it must.
        fits = concept in concepts and all(
            repertoire.ontology.compatible((concept,), (wanted,)) for wanted in entry.means
        )
        spelt = made_particular(entry, as_constant(stem), (start, start + 1), (concept,) if fits else ())
        yield Word(replace(spelt, means=(concept,)), start, start + 1, token, guess=concept, label=label)


def guessed_as(concept: str, entry: Entry, token: Token, span: Span) -> Word:
    """For the cues to judge. It is free to be whatever it must."""
    spelt = made_particular(entry, as_constant(_stem(entry, token)), (span[0], span[0] + 1), ())
    rules = tuple(rule for rule in spelt.rules if rule.block != "means")
    meant = replace(spelt, key=f"{spelt.key}:{concept}", means=(concept,), rules=rules)
    return Word(meant, *span, token, guess=concept)


def admitting(repertoire: Repertoire, token: Token) -> Iterator[tuple[Entry, str | None]]:
    """An unknown word is let in by an `<unknown>` entry, by a tagger's label, or by its affixes."""
    grammar, stems = repertoire.grammar, repertoire.derived(_new_stems)
    patterns: list[tuple[Entry, str | None]] = [
        (entry, None) for entry in repertoire.words.get(OpenClass.UNKNOWN, ())
    ]
    labels = [
        label
        for label, probability in token.labels
        if probability >= LEAST_LABEL
        if label in CONTENT_LABELS or repertoire.asked_for[label] or repertoire.abstract_in_class[label]
    ]
    for label in labels:
        name, abstract = f"<{label}>", repertoire.abstract_in_class[label]
        patterns += ((replace(stem, name=name), label) for each in abstract for stem in stems.get(each, ()))
        if (plain := [each for each in abstract if each not in stems]) or not abstract:
            kinds = frozenset(kind for each in plain for kind in lineage(each, grammar.constructions))
            patterns.append((Entry(name, name, kinds, (label,), form=OpenClass.UNKNOWN), label))
    for pattern, basis in patterns:
        for entry in _segmented(repertoire, token, pattern) if pattern.affixes else [pattern]:
            yield entry, basis
    unlabelled = (stem for own in stems.values() for stem in own if set(labels).isdisjoint(stem.classes))
    marked = [
        entry
        for stem in unlabelled
        for entry in _segmented(repertoire, token, stem)
        if entry.morphemes and len(entry.morphemes.segments) > 1
    ]
    if marked and not repertoire.morphology.meant(token.form):  # a known word's wrong form is no new word
        yield from ((entry, None) for entry in marked)


def unspelt_words(kind: str, grammar: Grammar) -> list[Entry]:
    """The entries that a new word under this construction would have, but for its spelling."""
    return make_entries(Construction(kind, (kind,), forms=(OpenClass.UNKNOWN,)), grammar)


def _new_stems(repertoire: Repertoire) -> dict[str, list[Entry]]:
    """For each abstract construction that has a class and takes affixes, a stem with no spelling yet."""
    names = sorted({name for own in repertoire.abstract_in_class.values() for name in own})
    stems = {name: unspelt_words(name, repertoire.grammar) for name in names}
    return {name: own for name, own in stems.items() if own and own[0].affixes}


def _segmented(repertoire: Repertoire, token: Token, pattern: Entry) -> Iterator[Entry]:
    """One stem for each set of affixes. Each of its letters costs 1, so that what can be an affix is one."""
    best: dict[str, Entry] = {}
    for word in repertoire.morphology.guesses(token.form, pattern):
        if word.key not in best or len(_stem(word, token).form) < len(_stem(best[word.key], token).form):
            best[word.key] = word
    for word in best.values():
        yield replace(word, form=OpenClass.UNKNOWN, price=word.price + len(_stem(word, token).form))


def _stem(entry: Entry, token: Token) -> Token:
    if not entry.morphemes or not isinstance(entry.morphemes.stem.form, tuple):
        return token
    form = entry.morphemes.stem.form[0]
    return Token(token.written[: len(form)] if token.form.startswith(form) else form, form)


def _is_about_meaning(rule: Rule) -> bool:
    return any(not path.features for path in rule.constraint.paths)


def made_particular(entry: Entry, spelling: Constant, span: Span, meant: tuple[Value, ...]) -> Entry:
    """An open-class entry, for just these tokens."""
    key = f"{entry.key}@{span[0]}" + f"-{span[1]}" * (span[1] > span[0] + 1)
    rules = [Rule(key, "means", Assign(SELF, meant), defining=True)] if meant else []
    for rule in entry.rules:
        constraint = rule.constraint
        if isinstance(constraint, Restrict) and SPELLING in constraint.values:
            values = tuple(spelling if value == SPELLING else value for value in constraint.values)
            rule = replace(rule, constraint=replace(constraint, values=values))
        rules.append(rule)
    return replace(entry, key=key, rules=tuple(rules))
