"""The learning loop: one pair at a time, and now and then a reorganisation of all that is known."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass

from asp.analyser import check_length
from asp.analysis import Analysis
from asp.contexts import drop_rare_contexts
from grammar.errors import BlickError
from grammar.graph import Graph
from grammar.model import Filler, Grammar, Role
from grammar.utterance import Utterance
from learner.constructions.bootstrapping import words_by_position
from learner.constructions.classes import admit_unknown_words, reorganise_classes, settle_classes
from learner.constructions.composition import compose
from learner.constructions.displacement import displace
from learner.constructions.forgetting import forget
from learner.constructions.hypothesis import hypothesise
from learner.constructions.knowledge import Event, Knowledge
from learner.constructions.memory import Episode, Parse
from learner.constructions.merging import merge
from learner.constructions.precedents import Precedents
from learner.constructions.tidiness import is_untidy
from learner.constructions.words import Markers, WordLearner

MIN_IMPROVEMENT = 50
OPERATORS = ("hypothesis", "merging", "composition", "forgetting", "displacement", "loosening")
# Reorganising reads the whole memory, so it comes more rarely as that grows: the cost of a pair levels off.
_GROWTH, _LEAST_INTERVAL, _MOST_INTERVAL = 0.3, 5, 5000
_REVISITS = 0.3  # old pairs that may be analysed again, for each new one
_LONGEST_RUN = 15_000  # pairs whose links are learned together
_EARLY_LOOKS = range(100, 400, 20)  # failing phrases soon grow slow, so these pairs bring a look at them too
_MOST_BOOTSTRAPPED = 2000  # pairs
_ROOT_EVIDENCE, _ROOT_SHARE = 200, 0.98


@dataclass(frozen=True)
class Step:
    """What one pair did."""

    analysis: Analysis | None  # before any hypothesis; None if the pair was just as expected
    events: tuple[Event, ...]


def check_operators(names: Iterable[str]) -> frozenset[str]:
    chosen = frozenset([names] if isinstance(names, str) else names)
    for name in sorted(chosen.difference(OPERATORS)):
        raise BlickError(f"there is no operator called {name}. They are {', '.join(OPERATORS)}.")
    return chosen


class Learner:
    """Changes `grammar` in place."""

    def __init__(
        self,
        grammar: Grammar,
        seed: int = 0,
        min_improvement: int = MIN_IMPROVEMENT,
        without: Iterable[str] = (),
    ) -> None:
        self.knowledge = Knowledge(grammar, check_operators(without))
        self.min_improvement = min_improvement
        self.unexplained: dict[Episode, None] = {}  # the pool of pairs with something left over
        self._words = WordLearner(self.knowledge)
        self._precedents = Precedents(self.knowledge)
        self._labels: dict[str, Counter[str]] = defaultdict(Counter)
        self.random = random.Random(seed)
        self._reorganised_at = 0
        # Somebody's own phrases are never given up, so only a grammar without any can be loosened.
        has_phrases = any(self.knowledge.repertoire.phrases.values())
        self._may_loosen = not has_phrases and "loosening" not in self.knowledge.without
        self.is_loose = self.knowledge.repertoire.is_loose
        self.waiting: list[tuple[Utterance, Graph]] = []  # for the next reorganisation, once it is loose

    def hear(self, utterance: Utterance, scene: Graph) -> Step:
        knowledge = self.knowledge
        logged, usage = len(knowledge.events), knowledge.grammar.usage
        check_length(utterance)
        knowledge.heard += 1
        usage.utterances += 1
        self._declare_roles(scene)
        if self.is_loose:
            self.waiting.append((utterance, scene))
            if len(self.waiting) >= _LONGEST_RUN:
                self.reorganise()
            return Step(None, tuple(knowledge.events[logged:]))
        episode = Episode(utterance, scene)
        markers = self._words.consider(utterance, scene, first_time=True)

        analysis, idle = self._understand(episode, markers)
        usage.unused.update(name for name in idle if name in knowledge.grammar.constructions)
        for head in episode.heads:
            self._labels[head.name].update(dict(utterance.tokens[head.start].labels))
        if oldest := knowledge.memory.add(episode):
            self.unexplained.pop(oldest, None)

        interval = min(max(_GROWTH * self._reorganised_at, _LEAST_INTERVAL), _MOST_INTERVAL)
        if is_due := knowledge.heard >= self._reorganised_at + interval:
            self._reorganise_phrases()
        if is_due or knowledge.heard in _EARLY_LOOKS:
            self._loosen_if_untidy(finishing=False)
        return Step(analysis, tuple(knowledge.events[logged:]))

    def reorganise(self) -> None:
        if not self.is_loose:
            self._reorganise_phrases()
        elif self.waiting:
            from learner.linking.loosening import learn_links  # numpy and scipy are slow to import

            learn_links(self.knowledge, self.waiting, self.random)
            self.waiting = []

    def _loosen_if_untidy(self, finishing: bool) -> None:
        """Give up the phrases and the words found through them. All the pairs are then learned from anew."""
        knowledge, episodes = self.knowledge, self.knowledge.memory.episodes
        if self._may_loosen and len(episodes) == knowledge.heard and is_untidy(knowledge, finishing):
            self.is_loose, self.waiting = True, [(episode.utterance, episode.scene) for episode in episodes]
            knowledge.log("loosening", f"all {len(knowledge.patterns)} phrases")
            knowledge.start_again()
            self.unexplained.clear()

    def _reorganise_phrases(self) -> None:
        knowledge = self.knowledge
        self._revisit(int(_REVISITS * (knowledge.heard - self._reorganised_at)) + 20)
        reorganise_classes(knowledge, self._labels)
        for name in list(knowledge.patterns):
            merge(knowledge, name)
        self._precedents.overrule(compose(knowledge))
        for episode in forget(knowledge):
            self._analyse(episode, markers=None)
            self.unexplained.pop(episode, None)  # a revisit would only bring the construction back
        self._reorganised_at = knowledge.heard

    def finish(self) -> Grammar:
        """Reorganise once more, and make the grammar ready for words and sentences that it has not met."""
        knowledge, grammar = self.knowledge, self.knowledge.grammar
        if not self.is_loose:
            self._reorganise_phrases()
            self._loosen_if_untidy(finishing=True)
        if self.is_loose:
            self.reorganise()
            return grammar
        admit_unknown_words(knowledge)
        self._bootstrap()
        for episode in dict.fromkeys((*displace(knowledge), *forget(knowledge))):
            self._analyse(episode, markers=None)
        knowledge.tidy_names()
        drop_rare_contexts(grammar.usage)
        self._words.respell()
        # Naming a root tells the analyser that a whole reading, however odd, beats a patchwork.
        recent = list(knowledge.memory.episodes)[len(knowledge.memory.episodes) // 2 :]
        whole = sum(len(episode.tops) == 1 and not episode.skipped for episode in recent)
        if not grammar.root and len(recent) >= _ROOT_EVIDENCE and whole >= _ROOT_SHARE * len(recent):
            grammar.root = Filler()
        return grammar

    def _bootstrap(self) -> None:
        knowledge = self.knowledge
        lacking = [each for each in knowledge.memory.episodes if each.unnamed and each.skipped]
        for episode in lacking[-_MOST_BOOTSTRAPPED:]:
            if found := list(words_by_position(knowledge, episode)):
                for token, concept in found:
                    if not knowledge.repertoire.mentioned[token.form]:
                        self._words.add_word(token, concept)
                self._analyse(episode, markers=None)

    def _understand(self, episode: Episode, markers: Markers) -> tuple[Analysis | None, Set[str]]:
        """Record a new pair. Return its first analysis, and the constructions that were cued in vain."""
        case = self._precedents.case(episode.utterance, episode.scene)
        if case and (precedent := self._precedents.get(case)):
            self._record(episode, precedent.parse, case.words)
            return None, case.idle | (precedent.idle & self.knowledge.patterns.keys())
        knowledge = self.knowledge
        is_tidy = knowledge.heard > _ROOT_EVIDENCE and knowledge.statistics.is_tidy()
        if is_tidy and (expected := knowledge.analyser.confirm(episode.utterance, episode.scene)):
            self._record(episode, Parse.of(expected))
            if case:
                self._precedents.keep(case, expected)
            return None, expected.cued - expected.constructions
        analysis, reanalysis = self._analyse(episode, markers)
        if case and not analysis.remaining_bindings:
            self._precedents.keep(case, analysis)
        return analysis, analysis.cued - reanalysis.constructions

    def _analyse(self, episode: Episode, markers: Markers | None) -> tuple[Analysis, Analysis]:
        """The analyses before and after hypothesis, which is left out if there are no `markers`."""
        knowledge = self.knowledge
        first = analysis = knowledge.analyser.explain_scene(episode.utterance, episode.scene)
        new: list[str] = []
        if markers is not None and "hypothesis" not in knowledge.without:
            analysis, new = hypothesise(knowledge, first, markers, self.min_improvement)
        self._record(episode, Parse.of(analysis))
        for name in new:
            merge(knowledge, name)
        return first, analysis

    def _record(self, episode: Episode, parse: Parse, words: dict[int, str] | None = None) -> None:
        knowledge = self.knowledge
        knowledge.memory.record(episode, parse, words)
        settle_classes(knowledge, episode)
        episode.analysed_at = knowledge.heard
        episode.open_bindings = parse.open_bindings
        episode.unnamed = len(episode.scene.concepts) - len(parse.named) if parse.saw_scene else 0
        named = parse.named
        if words:  # a precedent's numbers are those of another scene
            meant = {knowledge.repertoire.entries[name][0].means[0] for name in words.values()}
            named = frozenset(node for node, concept in enumerate(episode.scene.concepts) if concept in meant)
        ends = ({edge.source, edge.target} for edge in episode.scene.edges if isinstance(edge.target, int))
        episode.wordless = sum(len(both & named) == 1 < len(both) for both in ends)
        skipped = (episode.utterance.tokens[position].form for position in episode.skipped)
        unknown = not all(map(knowledge.repertoire.words.get, skipped))
        self.unexplained.pop(episode, None)
        if unknown or episode.open_bindings:
            self.unexplained[episode] = None

    def _revisit(self, most: int) -> None:
        """Look again at unexplained pairs, each time that the learner's experience has doubled since."""
        heard = self.knowledge.heard
        due = [
            each
            for each in self.unexplained
            if (each.open_bindings or each.unnamed) and 2 * each.analysed_at <= heard
        ]
        if self.knowledge.statistics.is_tidy():
            # Then an analysis with loose ends is likely to be an early mistake.
            untidy = (each for each in self.knowledge.memory.episodes if each.skipped or len(each.tops) > 1)
            settled = (each for each in untidy if each not in self.unexplained and not each.open_bindings)
            due += (each for each in settled if 2 * each.analysed_at <= heard)
        for episode in due if len(due) <= most else self.random.sample(due, most):
            self._analyse(episode, self._words.consider(episode.utterance, episode.scene, first_time=False))

    def _declare_roles(self, scene: Graph) -> None:
        ontology, roles = self.knowledge.repertoire.ontology, self.knowledge.grammar.roles
        for source, role, _ in scene.edges:
            if role not in roles and scene.concepts[source] not in ontology.allowed(ontology.bearers(role)):
                roles[role] = Role(role)
