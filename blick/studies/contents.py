"""What a month's grammar holds: its words and constructions, and how far those are tied to single verbs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from scipy.stats import spearmanr

from blick.output.inventory import constructions
from blick.studies.measures import Measure, average
from grammar.compiling.inheritance import make_entries
from grammar.model.definitions import Grammar
from learner.constructions.knowledge.patterns import ENTITY, HEAD, PREDICATE

_CLASSES = {"nouns": ("noun", ENTITY), "verbs": ("verb", PREDICATE)}  # with an HMM, and without
_TAGS = {"nouns": ("NOUN", "PROPN"), "verbs": ("VERB",)}
_WORDS_SHOWN = 60
_LEAST_RANKED = 5


class Contents:
    def __init__(self, grammar: Grammar, tags: dict[str, str]) -> None:
        """Nouns and verbs go by the corpus's `tags`, or else by the learner's classes, which are wider."""
        self.grammar = grammar
        words = (each for each in grammar.constructions.values() if each.forms and each.classes)
        entries = [entry for each in words for entry in make_entries(each, grammar) if entry.means]
        # The forms of one word are counted once, by their concept.
        self.words = {
            kind: {
                entry.name: entry.means[-1]
                for entry in entries
                if (tags.get(entry.means[-1]) in _TAGS[kind] if tags else entry.classes[0] in classes)
            }
            for kind, classes in _CLASSES.items()
        }
        self.phrases = [
            each for each in constructions(grammar) if not grammar.constructions[each.name].abstract
        ]

    def measures(self) -> Iterator[Measure]:
        for kind, words in self.words.items():
            yield Measure(kind, len(set(words.values())))
        yield Measure("constructions", len(self.phrases))
        uses = Counter({each.name: each.used for each in self.phrases})
        yield Measure("item_based_uses", _share(uses, {name for name in uses if self._fixed(name)}))
        verbs = {name: own for name in uses if (own := self._verbs(name))}
        uses = Counter({name: own.total() for name, own in verbs.items()})
        yield Measure("verb_island_uses", _share(uses, {name for name in uses if HEAD in self._fixed(name)}))
        yield Measure("verbs_per_construction", average(map(len, verbs.values())))
        yield from (Measure("construction_verbs", len(own), name) for name, own in verbs.items())

    def emergence(self, first_uses: dict[str, float]) -> Iterator[Measure]:
        """Of the last month's constructions. Frequency is the control: it may foretell the child as well."""
        dated = [each for each in self.phrases if each.age is not None]
        shared = [each for each in dated if each.name in first_uses]
        yield from (Measure("emerged", each.age, each.name) for each in dated)
        yield from (Measure("child_first_use", first_uses[each.name], each.name) for each in shared)
        if first_uses:
            child = [first_uses[each.name] for each in shared]
            yield Measure("constructions_child_uses", len(shared))
            yield Measure("emergence_correlation", _correlation([each.since or 0 for each in shared], child))
            yield Measure("rarity_correlation", _correlation([-each.used for each in shared], child))

    def shown(self) -> dict[str, Any]:
        """For the report."""
        listed: dict[str, Any] = {
            "constructions": [
                [" ".join(each.pattern), each.used, each.age, len(self._verbs(each.name)), each.example]
                for each in self.phrases
            ]
        }
        for kind, words in self.words.items():
            uses = Counter[str]()
            for name, concept in words.items():
                uses[concept] += self.grammar.usage.used[name]
            listed[kind] = [concept for concept, _ in uses.most_common(_WORDS_SHOWN)]
        return listed

    def _fixed(self, name: str) -> set[str]:
        """The constituents that take one particular content word."""
        return {
            each.name for each in self.grammar.constructions[name].constituents if each.filler.constructions
        }

    def _verbs(self, name: str) -> Counter[str]:
        verbs, found = self.words["verbs"], Counter[str]()
        for word, count in self.grammar.usage.tables.get((name, HEAD), {}).items():
            if word in verbs:
                found[verbs[word]] += count
        return found


def _share(uses: Counter[str], names: set[str]) -> float | None:
    return round(100 * sum(uses[name] for name in names) / uses.total(), 2) if uses.total() else None


def _correlation(first: list[int], second: list[float]) -> float | None:
    if len(first) < _LEAST_RANKED or len(set(first)) == 1 or len(set(second)) == 1:
        return None
    return round(float(spearmanr(first, second).statistic), 3)
