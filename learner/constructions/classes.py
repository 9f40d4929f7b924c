"""Keeping word classes true to use. With a tagger they are noun and verb; without, merging founds them."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import log2
from statistics import mean

from grammar.model import CONTENT_LABELS, Construction, OpenClass
from grammar.utterance import Token
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Episode
from learner.constructions.patterns import Pattern, unused_name

_SECOND_LABEL = 0.25  # the share of a word's labels that earns it another class
_USUAL = 0.1  # the share of a class's words that makes a role usual in it
_ALIKE = 0.5  # the overlap at which two classes are one
_LEAST_OPEN = 10  # members that a class needs before unknown words are tried in it

Profile = set[tuple[str, bool]]  # roles or function words, and whether the word has them or fills them


def reorganise_classes(knowledge: Knowledge, labels: dict[str, Counter[str]]) -> None:
    """`labels` sums what the tagger said of each word, wherever it was used."""
    survey = _Survey(knowledge, labels)
    survey.unite_alike()
    survey.move_words()
    _retype_slots(knowledge)


class _Survey:
    """The roles that the learned words of each class have been seen with."""

    def __init__(self, knowledge: Knowledge, labels: dict[str, Counter[str]]) -> None:
        self.knowledge = knowledge
        self.labels = labels
        self.profiles: dict[str, dict[str, Profile]] = defaultdict(dict)
        self.totals: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
        for name, word in knowledge.grammar.constructions.items():
            is_free = word.classes and word.classes[0] in (*knowledge.induced, *CONTENT_LABELS)
            if is_free and name not in knowledge.given and (profile := _profile(knowledge, name)):
                self.profiles[word.classes[0]][name] = profile
                self.totals[word.classes[0]].update(profile)

    def unite_alike(self) -> None:
        """Classes stay broad: counts say which words suit a role, and a class must not forbid others."""
        while len(induced := sorted(self.knowledge.induced & self.totals.keys())) > 1:
            pair = max(combinations(induced, 2), key=self._likeness)
            if self._likeness(pair) < _ALIKE:
                return
            kept, lost = sorted(pair, key=lambda name: -len(self.profiles[name]))
            self.totals[kept] += self.totals.pop(lost)
            self.profiles[kept] |= self.profiles.pop(lost)
            self.knowledge.log("class", kept, (kept, lost))
            _unite(self.knowledge, kept, lost)

    def move_words(self) -> None:
        for own, words in self.profiles.items():
            for word in words:
                best = max(sorted(self.totals), key=partial(self._fit, word, own))
                heard = self.labels[word]
                usual = (label for label in CONTENT_LABELS if heard[label] > _SECOND_LABEL * heard.total())
                self.knowledge.set_classes(word, tuple(dict.fromkeys((best, *usual))))
                if own in self.knowledge.induced and not self.knowledge.members[own]:
                    _unite(self.knowledge, best, own)
                    del self.totals[own]

    def _likeness(self, pair: tuple[str, str]) -> float:
        return min(self._overlap(*pair), self._overlap(*pair[::-1]))

    def _overlap(self, one: str, other: str) -> float:
        """The share of one class's words that have some role which is usual in the other."""
        least = _USUAL * len(self.profiles[other])
        usual = {role for role, words in self.totals[other].items() if words >= least}
        return mean(not usual.isdisjoint(profile) for profile in self.profiles[one].values())

    def _fit(self, word: str, own: str, word_class: str) -> float:
        """The log probability of the class and of the word's roles and labels, leaving the word out."""
        itself, heard = word_class == own, self.labels[word]
        others = len(self.profiles[word_class]) - itself
        alike = (self.totals[word_class][role] - itself for role in sorted(self.profiles[own][word]))
        roles = sum(log2((count + 0.1) / (others + 1)) for count in alike)
        return log2(others + 0.5) + roles + log2((heard[word_class] + 0.1) / (heard.total() + 1))


def first_classes(knowledge: Knowledge, token: Token) -> tuple[str, ...]:
    """The classes that a new word may be in, the likeliest first."""
    if not token.labels:
        return open_classes(knowledge)
    chances = dict(token.labels)
    ranked = tuple(sorted(CONTENT_LABELS, key=lambda label: -chances.get(label, 0)))
    return ranked[:1] if chances.get(ranked[0], 0) > 0.5 else ranked


def open_classes(knowledge: Knowledge) -> tuple[str, ...]:
    """The classes that a new word may belong to, the largest first."""
    large = {name for name in knowledge.induced if knowledge.members[name] >= _LEAST_OPEN}
    names = sorted(large | _with_unknown_words(knowledge))
    return tuple(sorted(names, key=lambda name: -knowledge.members[name]))


def admit_unknown_words(knowledge: Knowledge) -> None:
    for word_class in sorted(set(open_classes(knowledge)) - _with_unknown_words(knowledge)):
        name = unused_name(f"NEW-{word_class.upper()}", knowledge.grammar.constructions)
        knowledge.repertoire.add(Construction(name, forms=(OpenClass.UNKNOWN,), classes=(word_class,)))
    for name, word in list(knowledge.grammar.constructions.items()):
        if word.forms and not word.classes and name not in knowledge.given and not _profile(knowledge, name):
            knowledge.set_classes(name, open_classes(knowledge))


def settle_classes(knowledge: Knowledge, episode: Episode) -> None:
    """A new word starts in every open class, and keeps the one that it is first used in."""
    for use in filter(knowledge.is_plain, episode.uses()):
        for filler, (_, part) in zip(knowledge.patterns[use.construction].fillers, use.parts, strict=True):
            if filler.classes and part.name in knowledge.unsettled:
                knowledge.unsettled.remove(part.name)
                knowledge.set_classes(part.name, filler.classes[:1])


def _with_unknown_words(knowledge: Knowledge) -> set[str]:
    return {name for entry in knowledge.repertoire.words[OpenClass.UNKNOWN] for name in entry.classes}


def _profile(knowledge: Knowledge, word: str) -> Profile:
    profile: Profile = set()
    for name, slot in knowledge.statistics.tables_of.get(word, ()):
        if pattern := knowledge.patterns.get(name):
            index = knowledge.slot_names(name).index(slot)
            for link in pattern.links:
                if link.holder == index or (link.filler == index and not link.filler_role):
                    profile.add((link.role, link.holder == index))
            if not pattern.links:
                profile |= {(word, True) for filler in pattern.fillers for word in filler.words}
    return profile


def _retype_slots(knowledge: Knowledge) -> None:
    """A slot follows its words: it may have been given a class before theirs was known."""
    constructions = knowledge.grammar.constructions
    for name, pattern in list(knowledge.patterns.items()):
        fillers = list(pattern.fillers)
        for index, words in enumerate(knowledge.tables(name)):
            classes = Counter(constructions[word].classes[:1] for word in words)
            for usual, count in classes.most_common(1):
                is_free = (
                    usual
                    and fillers[index].classes
                    and knowledge.induced >= {*usual, *fillers[index].classes}
                )
                if is_free and 2 * count > len(words):
                    fillers[index] = replace(fillers[index], classes=usual)
        _replace(knowledge, name, pattern.with_fillers(fillers))


def _replace(knowledge: Knowledge, name: str, pattern: Pattern) -> None:
    if pattern != knowledge.patterns[name]:
        new = knowledge.incorporate(pattern, knowledge.grammar.constructions[name].example)
        knowledge.absorb(name, new)
        knowledge.log("merge", new, (name,))


def _unite(knowledge: Knowledge, kept: str, lost: str) -> None:
    def renamed(classes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kept if name == lost else name for name in classes))

    for name, construction in list(knowledge.grammar.constructions.items()):
        knowledge.set_classes(name, renamed(construction.classes))
    for name, pattern in list(knowledge.patterns.items()):
        fillers = [replace(filler, classes=renamed(filler.classes)) for filler in pattern.fillers]
        _replace(knowledge, name, pattern.with_fillers(fillers))
    knowledge.potential = {
        pattern: shown
        for pattern, shown in knowledge.potential.items()
        if all(lost not in each.classes for each in pattern.fillers)
    }
    knowledge.induced.discard(lost)
    if not knowledge.repertoire.asked_for[lost]:
        knowledge.grammar.classes.discard(lost)
