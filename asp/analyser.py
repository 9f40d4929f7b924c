"""Best-fit analysis (Chang and Maia, Figure 3): cue constructions, and let the solver choose among them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from asp.costs.prices import most_used_phrase
from asp.cueing.constructions import Leeway, cue
from asp.cueing.hearing import hear
from asp.cueing.words import find_words
from asp.facts.scene import keep_what_is_true
from asp.repertoire import Repertoire
from asp.results.analysis import Analysis
from asp.results.confidence import Judge
from asp.results.constructs import Construct
from asp.solving.program import Problem, Program
from asp.solving.search import Search
from asp.solving.solver import MAX_CONFLICTS
from grammar.compiling.collector import in_bulk
from grammar.errors import BlickError
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from grammar.model.utterance import Utterance

if TYPE_CHECKING:  # it needs numpy, which is slow to import
    from asp.linking.options import Links

MAX_WORDS = 200
_MOST_REPEATS = 200  # answer sets in a row that differ only in ways that an analysis does not show


class Analyser:
    def __init__(self, grammar: Grammar | Repertoire, max_conflicts: int = MAX_CONFLICTS) -> None:
        self.repertoire = grammar if isinstance(grammar, Repertoire) else Repertoire(grammar)
        self.max_conflicts = max_conflicts
        if isinstance(grammar, Grammar):
            self._prepare()

    @in_bulk()
    def _prepare(self) -> None:
        """Do now whatever takes longer with a larger lexicon, so that the first utterance need not."""
        _ = self.repertoire.speller
        self.repertoire.skipped_words()
        self.repertoire.derived(most_used_phrase)
        if self.repertoire.has_links:
            from asp.linking.linker import Linker  # needs numpy, which is slow to import

            self.repertoire.derived(Linker)

    def best(self, utterance: Utterance, scene: Graph | None = None) -> Analysis:
        return next(self.ranked(utterance, scene))

    def judged(self, utterance: Utterance, scene: Graph | None = None, least: float = 0) -> Analysis:
        """The best analysis with its confidence worked out, and no meaning if that is below `least`."""
        judge = self.judge(utterance, scene)
        best = replace(judge.analysis, judgement=judge.confidence())
        if least and best.complete and best.optimal and not best.guessed and not judge.goes_by_cues:
            best = replace(best, tie=judge.lead == 0)
        return best if best.confidence >= least else replace(best, meaning=None, referents={})

    def judge(self, utterance: Utterance, scene: Graph | None = None) -> Judge:
        """Of the best analysis."""
        search = self._search(utterance, scene)
        analyses = search.analyses(partial_too=False)
        return Judge(next(analyses), self.repertoire, search.problem.links, analyses)

    def ranked(self, utterance: Utterance, scene: Graph | None = None) -> Iterator[Analysis]:
        """Every analysis, best first."""
        search = self._search(utterance, scene)
        return (self.with_confidence(each, search.problem.links) for each in _distinct(search.analyses()))

    def program(self, utterance: Utterance, scene: Graph | None = None) -> Program:
        """One whose optimum is the best analysis, with as much of unification as that takes."""
        search = self._search(utterance, scene)
        search.may_list = False
        return next(search.analyses()).program

    def with_confidence(self, analysis: Analysis, links: "Links | None" = None) -> Analysis:
        """It is worked out only if it is asked for."""

        def rivals() -> Iterator[Analysis]:
            yield from self._search(analysis.utterance, analysis.scene).analyses(partial_too=False)

        return replace(
            analysis, judgement=lambda: Judge(analysis, self.repertoire, links, rivals()).confidence()
        )

    def _search(self, utterance: Utterance, scene: Graph | None) -> Search:
        words, links = hear(self.repertoire, check_length(utterance), scene is not None)
        cued = cue(self.repertoire, utterance, words, Leeway.NONE, (), links.has_chance if links else None)
        return Search(Problem(self.repertoire, cued, scene, links=links), utterance, self.max_conflicts)

    def explain_scene(self, utterance: Utterance, scene: Graph) -> Analysis:
        """The analysis by phrases that explains most of a scene that the utterance is surely true of."""
        words = find_words(self.repertoire, check_length(utterance).tokens, guessing=False)
        cued = cue(self.repertoire, utterance, words, Leeway.NONE)
        called_up = frozenset(entry.name for entry in (*cued.entries, *(word.entry for word in cued.words)))
        cued.root = None  # a learner must not stretch a construction merely to look complete
        keep_what_is_true(self.repertoire, cued, scene)
        problem = Problem(self.repertoire, cued, scene, trusting=True)
        return replace(next(Search(problem, utterance, self.max_conflicts).analyses()), cued=called_up)


def check_length(utterance: Utterance) -> Utterance:
    if len(utterance.tokens) > MAX_WORDS:
        raise BlickError(f"this utterance has {len(utterance.tokens)} words, and the limit is {MAX_WORDS}.")
    return utterance


def _distinct(analyses: Iterator[Analysis]) -> Iterator[Analysis]:
    seen: set[object] = set()
    repeats = 0
    for analysis in analyses:
        constructs = tuple(map(_outline, analysis.constructs))
        key = (constructs, frozenset(analysis.meaning.bindings().items()) if analysis.meaning else None)
        repeats = repeats + 1 if key in seen else 0
        if repeats > _MOST_REPEATS:
            return
        if not repeats:
            seen.add(key)
            yield analysis


def _outline(construct: Construct) -> object:
    fillers = tuple(
        (slot.name, part.start, part.end) for slot, part in (*construct.parts, *construct.displaced)
    )
    referents = frozenset(construct.referents.items())
    return construct.name, construct.start, construct.end, tuple(construct.later_pieces), fillers, referents
