"""Reusing an analysis for a pair that differs from an earlier one only in interchangeable words."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from asp.analysis import Analysis
from asp.words import LEAST_LABEL, Word, find_words, heard_length
from grammar.entries import Entry
from grammar.graph import Graph
from grammar.utterance import Utterance
from learner.constructions.knowledge import Knowledge
from learner.constructions.memory import Parse

CAPACITY = 5000


class Case(NamedTuple):
    """A pair in which each word plainly names one thing or nothing."""

    key: Hashable  # all that the analyser could tell about it
    words: dict[int, str]  # the entries that name something, by position
    idle: set[str]  # the entries that name nothing


class Precedent(NamedTuple):
    parse: Parse
    phrases: tuple[Entry, ...]
    constructions: frozenset[str]
    idle: frozenset[str]  # cued in vain


class Precedents:
    def __init__(self, knowledge: Knowledge) -> None:
        self.repertoire = knowledge.repertoire
        self._analyses: dict[Hashable, Precedent] = {}

    def case(self, utterance: Utterance, scene: Graph) -> Case | None:
        """None if the pair takes some deciding: which word goes with which thing, for one."""
        repertoire = self.repertoire
        tokens = utterance.tokens[: heard_length(repertoire, utterance)]
        if any(len(repertoire.ontology.ancestors(concept)) > 1 for concept in scene.concepts):
            return None
        kinds: list[Hashable] = [token.form for token in tokens]
        case = Case(None, {}, set())
        positions: dict[int, int] = {}
        for word in find_words(repertoire, tokens, guessing=False):
            if not self._is_plain(word):
                return None
            nodes = [node for node, concept in enumerate(scene.concepts) if concept == word.entry.means[0]]
            if not nodes:
                case.idle.add(word.entry.name)
                continue
            if len(nodes) > 1 or nodes[0] in positions or word.start in case.words:
                return None
            positions[nodes[0]], case.words[word.start] = word.start, word.entry.name
            kinds[word.start] = self._kind(word)
        edges = (edge for edge in scene.edges if edge.source in positions)
        relations = frozenset(
            (positions[source], role, positions.get(target) if isinstance(target, int) else target)
            for source, role, target in edges
        )
        return case._replace(key=(tuple(kinds), relations))

    def get(self, case: Case) -> Precedent | None:
        found, current = self._analyses.get(case.key), self.repertoire.entries
        return found if found and all(each in current.get(each.name, ()) for each in found.phrases) else None

    def keep(self, case: Case, analysis: Analysis) -> None:
        if len(self._analyses) >= CAPACITY:
            del self._analyses[next(iter(self._analyses))]
        phrases = tuple(construct.entry for construct in analysis.constructs if not construct.word)
        used = frozenset(analysis.constructions)
        self._analyses[case.key] = Precedent(Parse.of(analysis), phrases, used, analysis.cued - used)

    def overrule(self, constructions: Iterable[str]) -> None:
        """Drop the analyses that use any of these, since a better way has been found."""
        names = set(constructions)
        self._analyses = {
            key: each for key, each in self._analyses.items() if names.isdisjoint(each.constructions)
        }

    def _is_plain(self, word: Word) -> bool:
        entry = word.entry
        simple = len(entry.means) == len(entry.rules) == len(entry.kinds) == word.end - word.start == 1
        return simple and not word.later_pieces and not self.repertoire.ontology.frame_rules(entry.means[0])

    def _kind(self, word: Word) -> Hashable:
        repertoire, entry, token = self.repertoire, word.entry, word.token
        if (
            repertoire.asked_for[entry.name]
            or repertoire.asked_for[entry.means[0]]
            or repertoire.literals[token.form]
        ):
            return (entry.name, token.form)
        return (entry.classes, *(label for label, chance in token.labels if chance >= LEAST_LABEL))
