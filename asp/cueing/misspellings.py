"""Known words that an unknown one may be a slip for, in a learned grammar whose cues do not judge that."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from asp import tuning
from asp.cueing.words import Word
from asp.repertoire import Repertoire
from grammar.model.usage import SKIPPED
from grammar.model.utterance import Token

_SHORTEST, _LONG = 4, 9  # letters, for one slip and for two


def misspelt(repertoire: Repertoire, tokens: tuple[Token, ...], found: list[Word]) -> Iterator[Word]:
    covered = {at for word in found if not word.guess for at in range(word.start, word.end)}
    for at, token in enumerate(tokens if repertoire.grammar.usage.tables else ()):
        form = token.form
        if at in covered or len(form) < _SHORTEST or not form.isalpha():
            continue
        if token.relatives or repertoire.knows(form) or repertoire.statistics.count(SKIPPED, form):
            continue
        most = 1 + (len(form) >= _LONG)
        near = process.extract(form, repertoire.derived(_forms), scorer=OSA.distance, score_cutoff=most)
        for entry in (entry for other, _, _ in near for entry in repertoire.words[other]):
            if entry.means and isinstance(entry.form, tuple) and not repertoire.spelling(entry.form[0])[1:]:
                slip = replace(entry, key=f"{entry.key}@{at}", price=entry.price + tuning.SLIP)
                yield Word(slip, at, at + 1, token, guess=entry.means[-1])


def _forms(repertoire: Repertoire) -> list[str]:
    used = repertoire.grammar.usage.used
    listed = repertoire.words.items()
    return sorted(
        form for form, own in listed if isinstance(form, str) and any(used[each.name] for each in own)
    )
