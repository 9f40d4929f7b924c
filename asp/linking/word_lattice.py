"""What experience says of each word of an utterance, before anything is decided."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz import fuzz, process

from asp.costs.statistics import MARKED, USES, Group
from asp.cueing.fillers import marker_uses
from asp.cueing.words import Word, admitting, guessed_as
from asp.linking.arcs import MEANT
from asp.linking.bonds import constant_of
from asp.repertoire import Repertoire
from grammar.model.definitions import OpenClass
from grammar.model.usage import ALONE, FRAGMENTS, SKIPPED
from grammar.model.utterance import Token
from grammar.text.endings import ANY_CLASS
from grammar.text.inflections import change_of_ending
from grammar.text.values import open_class

NEW = "<new>"
HEAD, MIXED, LEAF, UNTRIED, IDLE = "head", "mixed", "leaf", "untried", "idle"  # how a word is usually linked
_FAMILIAR = 20  # a form heard this often is never guessed at
_OFTEN = 0.2  # of its uses
_LABELLED = re.compile(r"( label=|^kind=\S+/)(noun|verb)\b")  # a cue that was learned with a tagger
_ALIKE = 70  # per cent of their letters, for two forms


class Sense(NamedTuple):
    """One thing that a word may mean."""

    word: Word
    place: int
    concept: str  # NEW for a guess that is no known concept
    used: int
    habit: str
    is_constant: bool
    likeness: int = 0  # of a guess, to the known word that suggested it, out of 10
    roles: str = ""  # that its concept often fills, which is a sign of what kind of thing it is
    variants: tuple[Word, ...] = ()  # a guess, once for each class that it may be in
    is_value: bool = False  # it is only ever a dependent, and has the cues of value_cues.py

    @property
    def words(self) -> tuple[Word, ...]:
        return self.variants or (self.word,)


class Segment(NamedTuple):
    """A token, or the tokens of one word."""

    start: int
    end: int
    token: Token  # the last
    form: str  # NEW if it was never heard
    heard: int
    meant: int  # how often it meant anything
    usual: Sense | None  # its commonest sense
    label: str
    is_determiner: bool  # as a function word, it mostly belongs to one word, and marks no link


@dataclass
class WordLattice:
    places: list[Segment]
    senses: list[Sense]  # by place. Silent words come last, in a place past the end.
    frames_new_heads: bool = field(default=False, kw_only=True)  # their links have the few cues of a frame


def longest_words(words: list[Word], length: int) -> dict[tuple[int, int], list[Word]]:
    """The utterance cut into words, with the entries for each. A longer word hides those inside it."""
    ends = dict.fromkeys(range(length), 0)
    for word in words:
        ends[word.start] = max(ends[word.start], word.end)
    spans: dict[tuple[int, int], list[Word]] = {}
    start = 0
    while start < length:
        spans[start, end := max(ends[start], start + 1)] = []
        start = end
    for word in words:
        spans.get((word.start, word.end), []).append(word)
    return spans


class SenseFinder:
    is_flat = False  # whether every meaning is one head with its values, as in a sheet of slots

    def __init__(self, repertoire: Repertoire) -> None:
        self.repertoire = repertoire
        self._concepts: dict[str, list[str]] = defaultdict(list)  # by form
        for entry in (entry for entries in repertoire.words.values() for entry in entries):
            if isinstance(entry.form, tuple) and entry.means:
                self._concepts[" ".join(repertoire.spelling(entry.form[0]))].append(entry.means[-1])
        self._forms: dict[str, list[str]] = defaultdict(list)  # by first letter, so that few are compared
        for form in sorted(self._concepts):
            self._forms[form[0]].append(form)
        peers = set(repertoire.statistics.peers.values())
        self._roles = {each: role for each in peers if (role := each.role or each.added_role)}
        self._markers = marker_uses(repertoire)
        linking = marker_uses(repertoire, linking=True)
        self._determiners = {form for form, uses in self._markers.items() if uses > 2 * linking[form]}
        cues = repertoire.grammar.usage.cues
        meant = cues.get(MEANT)
        # Cues that were learned without those for a new head's frame cannot do with them alone.
        self._knows_frames = not cues or any(cue.startswith("new ") for cue in cues.get("link", ()))
        # Only cues that have learned to judge guesses are offered the bolder ones.
        self.guesses = any(cue.startswith("guess=") for cue in meant or ())
        self._expects_labels = any(map(_LABELLED.search, meant)) if meant else None

    def find(self, tokens: tuple[Token, ...], listed: list[Word], learning: bool = False) -> WordLattice:
        """While `learning`, a word that only this utterance has taught is guessed, as a new one must be."""
        found, spans = WordLattice([], []), longest_words(listed, len(tokens))
        for number, ((start, end), words) in enumerate(spans.items()):
            token, form = tokens[end - 1], " ".join(token.form for token in tokens[start:end])
            senses = [self._sense(word, number) for word in words if word.entry.has_meaning]
            meant = sum(sense.used for sense in senses)
            heard = meant + self.repertoire.statistics.count(SKIPPED, form) + self._markers[form]
            if heard < _FAMILIAR and not token.is_punctuation and (self.guesses or learning):
                counted = [sense for sense in senses if sense.used or not learning]
                guessed = [
                    self._sense(variants[0], number, like)._replace(variants=variants)
                    for variants, like in self._guesses(token, form, start, end, counted)
                ]
                senses = [
                    sense for sense in senses if sense.used or not _stands_in(guessed, form, sense)
                ] + guessed
            usual = max((sense for sense in senses if sense.used), key=lambda sense: sense.used, default=None)
            kind = open_class(token) if end - start == 1 else None
            seen_as = f"<{kind.value}>" if kind else form if heard else NEW
            label, is_determiner = self._label(token, heard, usual), form in self._determiners
            found.places.append(
                Segment(start, end, token, seen_as, heard, meant, usual, label, is_determiner)
            )
            found.frames_new_heads = self._knows_frames and bool(label)
            found.senses += senses
        for entry in self.repertoire.words.get(OpenClass.SILENT, ()):
            silent = Word(entry, len(tokens), len(tokens), Token("", ""))
            found.senses.append(self._sense(silent, len(spans)))
        return found

    def _label(self, token: Token, heard: int, usual: Sense | None) -> str:
        """Cues must meet what they were learned with, whether or not there is a tagger now."""
        if token.labels and self._expects_labels is not False:
            return token.labels[0][0]
        if not self._expects_labels:
            return ""
        if usual and usual.word.entry.classes:
            return usual.word.entry.classes[0]
        return "noun" if not heard else "function" if heard >= _FAMILIAR else "other"

    def _guesses(
        self, token: Token, form: str, start: int, end: int, listed: list[Sense]
    ) -> Iterator[tuple[tuple[Word, ...], int]]:
        """What else a rare word may mean, by its own spelling or by the words that are spelt like it."""
        for sense in listed:
            is_open = isinstance(sense.word.entry.form, OpenClass)
            if is_open or not sense.used or change_of_ending(form, sense.concept):
                return
        unlisted = [entry for entry, label in admitting(self.repertoire, token) if not label]
        if not unlisted:
            return
        found: dict[str, int] = {}
        if end - start == 1 and sum(sense.used for sense in listed) < 2:
            label = token.labels[0][0] if token.labels else ANY_CLASS
            found[self.repertoire.speller.concept(token, label, self.repertoire.grammar.concepts)] = 0
        nearest = process.extract(
            form, self._forms.get(form[0], ()), scorer=fuzz.ratio, limit=3, score_cutoff=_ALIKE
        )
        for other, likeness, _ in reversed(nearest):
            for concept in self._concepts[other] if other != form else ():
                # If "march" is just how `march` is spelt, it says nothing about "match".
                if not change_of_ending(other, concept):
                    found[concept] = int(likeness // 10)
        for concept, likeness in found.items():
            if all(concept != sense.concept for sense in listed):
                yield tuple(guessed_as(concept, entry, token, (start, end)) for entry in unlisted), likeness

    def _sense(self, word: Word, place: int, likeness: int = 0) -> Sense:
        entry, raw = word.entry, self.repertoire.statistics.raw
        group = ("concept", entry.means[-1] if entry.means else entry.name)
        uses = raw[USES, group]
        heading = max(uses - raw[ALONE, group] - raw[MARKED, group], 0)
        share = heading / linked if (linked := max(uses - raw[FRAGMENTS, group], heading)) else None
        habit = UNTRIED if share is None else HEAD if share > 0.7 else MIXED if share > 0.15 else LEAF
        if word.guess:
            return Sense(word, place, word.guess if uses else NEW, 0, habit, False, likeness)
        constant = None if entry.means else constant_of(entry)
        concept = constant if constant and isinstance(entry.form, tuple) else group[1]
        used = self.repertoire.grammar.usage.used[entry.name]
        return Sense(word, place, concept, used, habit, bool(constant), roles=self._usual_roles(group))

    def _usual_roles(self, concept: Group) -> str:
        raw, filled = self.repertoire.statistics.raw, Counter[str]()
        for peers, role in self._roles.items():
            filled[role] += raw.get((peers, concept), 0)
        total = filled.total()
        return "+".join(sorted(role for role in filled if filled[role] > _OFTEN * total)) + "?" * (total == 1)


def _stands_in(guessed: list[Sense], form: str, sense: Sense) -> bool:
    is_regular = change_of_ending(form, sense.concept) is not None
    return any(each.word.guess == sense.concept or (is_regular and not each.likeness) for each in guessed)
