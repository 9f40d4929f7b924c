"""The learning loop: one pair at a time, and now and then a reorganisation of all that is remembered."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import normalize

from asp.analyser import check_length
from asp.costs.contexts import drop_idle_contexts
from asp.results.analysis import Analysis
from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError
from grammar.model.definitions import Filler, Grammar, Role
from grammar.model.graph import Graph
from grammar.model.usage import ENDINGS, FULL_TRUST
from grammar.model.utterance import Utterance
from grammar.notation.penman import write_graph
from learner.constructions import tuning
from learner.constructions.adoption import Adoption
from learner.constructions.alignment.reader import Reader
from learner.constructions.alignment.recognition import Boldness
from learner.constructions.cues.correction import Correction
from learner.constructions.knowledge.classes import Classes, admit_unknown_words
from learner.constructions.knowledge.hierarchy import arrange
from learner.constructions.knowledge.memory import Episode
from learner.constructions.knowledge.sequences import SequenceCounts
from learner.constructions.knowledge.store import Event, Knowledge
from learner.constructions.operators.composition import compose
from learner.constructions.operators.displacement import displace, let_gaps_spread
from learner.constructions.operators.entrenchment import entrench, fold
from learner.constructions.operators.forgetting import forget
from learner.constructions.operators.merging import merge
from learner.constructions.operators.opening import open_roles
from learner.constructions.operators.speaking import Speaking
from learner.constructions.parsing.parser import Evidence, Parser
from learner.constructions.parsing.written import Written

MIN_IMPROVEMENT = 50
OPERATORS = (
    *("hypothesis", "merging", "composition", "entrenchment", "forgetting"),
    *("displacement", "loosening", "speaking", "opening", "cues"),
)
MOST_KEPT = 2000  # pairs, which a grammar keeps in its file, since so few counts are a poor guide to them


@dataclass(frozen=True)
class Step:
    """What one pair did."""

    analysis: Analysis | None  # before any hypothesis, if phrases that a person wrote called for the solver
    events: tuple[Event, ...]


def check_operators(names: Iterable[str]) -> frozenset[str]:
    chosen = frozenset([names] if isinstance(names, str) else names)
    for name in sorted(chosen.difference(OPERATORS)):
        raise BlickError(f"there is no operator called {name}. They are {', '.join(OPERATORS)}.")
    return chosen


class LearningLoop:
    """Changes `grammar` in place. If it holds the pairs that it was learned from, `recall` those first."""

    def __init__(
        self,
        grammar: Grammar,
        seed: int = 0,
        min_improvement: int = MIN_IMPROVEMENT,
        without: Iterable[str] = (),
    ) -> None:
        usage = grammar.usage
        if len(usage.heard) != usage.utterances:  # some were deleted, so the counts must stand for them all
            usage.heard.clear()
        self._keeps_pairs = bool(usage.heard) or not (usage.utterances or usage.tables or usage.cues)
        if usage.heard:  # then the counts say nothing that the pairs do not, and are made anew from them
            usage.tables.clear()
            usage.used.clear()
        self.knowledge = knowledge = Knowledge(grammar, check_operators(without))
        self.seed = seed
        self.reader, self.classes = Reader(knowledge), Classes(knowledge)
        self.parser, self.written = Parser(knowledge, min_improvement), Written(knowledge)
        self.adoption, self.correction = Adoption(knowledge), Correction(knowledge)
        self.speaking, self.sequences = Speaking(knowledge), SequenceCounts(knowledge)
        # These count only this learner's own pairs.
        self.heard = self.recalled = self._reorganised_at = self._replayed_at = 0

    def recall(self, pairs: Iterable[tuple[Utterance, Graph]]) -> None:
        """Take the grammar's own pairs back into memory."""
        for pair in pairs:
            self.knowledge.memory.add(episode := Episode(*pair))
            if not self.written.settle(episode, self.written.analyse(episode), self.parser):
                episode.reading = self.reader.match(episode, Boldness.NONE)
        self.heard = self.recalled = self._reorganised_at = len(self.knowledge.memory.episodes)
        self._replay()
        for episode in self.knowledge.memory.episodes:
            self.speaking.repeat(episode)

    def hear(self, utterance: Utterance, scene: Graph) -> Step:
        knowledge = self.knowledge
        logged, usage = len(knowledge.events), knowledge.grammar.usage
        check_length(utterance)
        self.heard += 1
        usage.utterances += 1
        if not usage.cues:  # teaching may have kept the counts from having a say
            usage.trust = FULL_TRUST
        self._keep(utterance, scene)
        self._declare_roles(scene)
        knowledge.memory.add(episode := Episode(utterance, scene))
        if self.written.names:
            self.adoption.adopt(episode, self.reader.lexicon)
        episode.reading = self.reader.match(episode, Boldness.SURE)
        self.classes.place_new_words(episode)
        analysis = self.written.analyse(episode)
        if not self.written.settle(episode, analysis, self.parser):
            self.parser.parse(episode, Evidence.NEW)
        self.written.penalise(episode, analysis)
        self.speaking.repeat(episode)

        interval = min(max(tuning.GROWTH * self._reorganised_at, tuning.LEAST_INTERVAL), tuning.MOST_INTERVAL)
        if self.heard >= self._reorganised_at + interval:
            self._reorganise(
                self.heard < tuning.QUICKLY_REPLAYED or self.heard >= tuning.REPLAY_GROWTH * self._replayed_at
            )
        return Step(analysis, tuple(knowledge.events[logged:]))

    def insist(self, episode: Episode) -> None:
        """Account for all of a pair's meaning, on the strength of that pair alone."""
        episode.reading = self.reader.match(episode, Boldness.GUESSING)
        self.classes.place_new_words(episode)
        self.parser.parse(episode, Evidence.TAUGHT)

    def phrases_in(self, utterance: Utterance, scene: Graph) -> list[str]:
        """The constructions that account for a pair, from which nothing is learned."""
        episode = Episode(utterance, scene)
        episode.reading = self.reader.match(episode, Boldness.NONE)
        layers = map(self.parser.cover.layers, self.parser.frames(episode).items.values())
        return [name for each in layers for name, _ in each if name]

    def reorganise(self) -> None:
        """Reconsider everything, and arrange the grammar for use."""
        self._reorganise(replaying=True)
        self._weigh()

    def finish(self) -> Grammar:
        """Reorganise once more, and make the grammar ready for words that it has not met."""
        self._reorganise(replaying=True)
        admit_unknown_words(self.knowledge, for_cues=False)
        self._weigh()
        drop_idle_contexts(self.knowledge.grammar.usage)
        return self.knowledge.grammar

    @in_bulk()
    def _reorganise(self, replaying: bool) -> None:
        knowledge = self.knowledge
        fold(knowledge)
        if replaying:
            self._replay()
        for name in list(knowledge.patterns):
            merge(knowledge, name)
        framed = ((each, self.parser.frames(each)) for each in knowledge.memory.episodes if each.reading)
        displace(knowledge, framed, self.parser.parse, thorough=replaying)
        compose(knowledge)
        for episode in forget(knowledge):
            self._analyse_again(episode)
        entrench(knowledge)
        self.speaking.pardon()
        self.reader.lexicon.forget_unused()
        self._reorganised_at = self.heard

    def _replay(self) -> None:
        """Read and analyse every remembered pair anew, so that early mistakes leave nothing behind."""
        episodes = [episode for episode in self.knowledge.memory.episodes if episode.reading]
        self.reader.align(episodes)
        self.classes.reconsider(episodes, self.reader.lexicon.inherited)
        self.parser.survey(episodes)
        for episode in episodes:
            self.parser.parse(episode)
        self._replayed_at = self.heard

    def _analyse_again(self, episode: Episode) -> None:
        if episode.reading:
            self.parser.parse(episode)
        else:
            self.written.record(episode)

    def _weigh(self) -> None:
        knowledge, grammar = self.knowledge, self.knowledge.grammar
        let_gaps_spread(knowledge)
        by_values = open_roles(knowledge)
        arrange(knowledge)
        # Naming a root tells the analyser that a whole reading, however odd, beats a patchwork.
        recent = [each.parse for each in knowledge.memory.episodes][len(knowledge.memory.episodes) // 2 :]
        whole = sum(len(parse.tops) == 1 and not parse.skipped for parse in recent)
        if len(recent) >= tuning.ROOT_EVIDENCE and grammar.root in (None, Filler()):
            grammar.root = Filler() if whole >= tuning.ROOT_SHARE * len(recent) else None
        self.sequences.recount()
        if endings := knowledge.repertoire.speller.endings.productive():
            grammar.usage.tables[ENDINGS] = endings
        self.correction.refit(random.Random(self.seed), by_values)

    def _keep(self, utterance: Utterance, scene: Graph) -> None:
        usage = self.knowledge.grammar.usage
        if self._keeps_pairs and usage.utterances <= MOST_KEPT:
            usage.heard.append((normalize("NFC", utterance.text), " ".join(write_graph(scene).split("\n"))))
        else:
            usage.heard.clear()

    def _declare_roles(self, scene: Graph) -> None:
        ontology, roles = self.knowledge.repertoire.ontology, self.knowledge.grammar.roles
        for source, role, _ in scene.edges:
            if role not in roles and scene.concepts[source] not in ontology.allowed(ontology.bearers(role)):
                roles[role] = Role(role)
