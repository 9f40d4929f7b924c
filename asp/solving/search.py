"""The search for one utterance: which programs are solved, in what order, and what their answers mean."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from asp import tuning
from asp.constraints.conditions import faulty_nodes, unwatched_paths
from asp.costs.learned import LearnedPrices, prices_for
from asp.costs.surprisal import surprisal
from asp.cueing.salience import likely, salient
from asp.facts.chart import add_chart
from asp.facts.constraints import add_constraints
from asp.facts.gaps import displaced_prices, possible_gaps
from asp.facts.prices import add_prices
from asp.facts.scene import add_scene
from asp.facts.unification import add_unification, contested_paths
from asp.linking.facts import add_links
from asp.linking.joining import Joiner
from asp.repertoire import Repertoire
from asp.results.analysis import Analysis
from asp.results.constructs import read_constructs
from asp.results.meaning import Unified
from asp.results.reasons import reasons
from asp.solving.listing import listed
from asp.solving.program import Problem, Program
from asp.solving.solver import METERED, Answer, GaveUp, solve
from grammar.model.feature_structures import Steps
from grammar.model.graph import Edge
from grammar.model.usage import FULL_TRUST
from grammar.model.utterance import Utterance

# Letting any word be skipped makes the chart dense. Past this many seated words, only the rest may be.
MAX_FREELY_SKIPPED = 16
_MANY_RULES = 100
_ROOM = 600  # words times the width of a phrase, once a chart has proved too large
_IN_PARTS = 40  # words, from which a partial analysis has many parts
_LINKED_IN_PARTS = 12  # ... or one whose links the cues have all but settled
_METERED = 16  # words, from which grounding is watched, since watching has its price


def _trust(problem: Problem) -> int:
    """The say that the counts have beside the cues. A learner that trusts its scene uses no cues."""
    if problem.trusting:
        return FULL_TRUST
    trust = problem.repertoire.grammar.usage.trust
    # Without a tagger, most cues are about particular words, so around a new one the constructions know best.
    guessed = (word.token for word in problem.words if word.guess and not word.is_stretch)
    is_new = any(not token.labels and not problem.repertoire.knows(token.form) for token in guessed)
    is_surprising = is_new and problem.repertoire.derived(_rate_of_new_words) < tuning.OFTEN_NEW
    return max(trust, tuning.TRUST_WITH_NEW_WORDS) if is_surprising and trust else trust


def _rate_of_new_words(repertoire: Repertoire) -> float:
    """By the words that were used once (Good-Turing). Where it is high, the cues are used to them."""
    grammar = repertoire.grammar
    uses = [count for name, count in grammar.usage.used.items() if grammar.constructions[name].forms]
    return uses.count(1) / (sum(uses) + tuning.FEW_USES)


class Goal(NamedTuple):
    """Which analyses one program looks for."""

    passable: set[int]  # the positions that a phrase may pass over
    only_complete: bool = False
    one_tree: bool = False


class Search:
    def __init__(self, problem: Problem, utterance: Utterance, max_conflicts: int) -> None:
        self.problem = likely(problem)
        self.utterance = utterance
        tokens = problem.cued.tokens
        has_learned_links = problem.links and problem.links.linker.has_counts
        self.max_conflicts = min(max_conflicts, tuning.CUED_CONFLICTS) if has_learned_links else max_conflicts
        self.counts = prices_for(problem.repertoire, tokens)
        self.prices = self.counts.trusted(_trust(problem))
        self.width = len(tokens)  # of the widest phrase, which narrows if the chart is too large
        self.watched: set[Steps] = set()  # the paths on which the solver unifies
        self.may_list = len(tokens) < _METERED and not (problem.scene or problem.relaxed or problem.links)

    def analyses(self, partial_too: bool = True) -> Iterator[Analysis]:
        """Complete analyses are far quicker to find, so they come first while they are sure to be best.

        Unless `partial_too`, they are then the only ones.
        """
        problem, cued = self.problem, self.problem.cued
        passable = set(range(len(cued.tokens)))
        covered = {position for word in problem.words for position in range(word.start, word.end)}
        ceiling = float("inf") if cued.root else self._least_for_incomplete()
        is_ordinary = not problem.trusting and not problem.relaxed
        if ceiling and covered | cued.in_pieces == passable and is_ordinary and not problem.options:
            complete = self.solutions(Goal(cued.in_pieces, only_complete=True, one_tree=True))
            has_answered = yield from _any(takewhile(lambda analysis: analysis.cost <= ceiling, complete))
            if has_answered and not partial_too:
                return

        most_freely_skipped = MAX_FREELY_SKIPPED
        if isinstance(self.counts, LearnedPrices):
            if is_ordinary and not (problem.links and problem.links.linker.finder.is_flat):
                self.problem = salient(problem, self.counts)
        elif not problem.trusting and sum(len(each.rules) for each in cued.entries) > _MANY_RULES:
            # Without counts to thin it, the chart of a large grammar is as dense in half as many words.
            most_freely_skipped //= 2
        if problem.links and is_ordinary:  # no phrase need pass over these, unless a crossing link takes one
            linked = {option.placed.start for option in problem.options if option.placed}
            passable -= problem.links.surely_meant - linked - cued.in_pieces
        seated = passable.intersection(word.start for word in cued.words)
        if len(seated) > most_freely_skipped and cued.entries:
            narrowed = self.solutions(Goal(passable - seated | cued.in_pieces))
            yield from (replace(analysis, optimal=False) for analysis in narrowed)
            return
        trees = self.solutions(Goal(passable, one_tree=True)) if self._expects_one_tree() else iter(())
        if not (yield from _any(trees)):
            yield from self.solutions(Goal(passable))

    def _expects_one_tree(self) -> bool:
        """Whether the cues leave no fair chance of anything else. They cannot judge what somebody wrote."""
        problem, cued, links = self.problem, self.problem.cued, self.problem.links
        if not links or cued.root or problem.relaxed or any(option.placed for option in problem.options):
            return False
        is_learned = all(map(problem.repertoire.is_learned, cued.entries))
        return is_learned and all(word in links.rows for word in cued.words) and links.has_one_top()

    def _least_for_incomplete(self) -> int:
        if self.problem.links:
            return 0
        # A frame's weighted rule can come from anywhere in the ontology.
        rules = (rule for entry in self.problem.entries for rule in (*entry.orders, *entry.rules))
        weights = (rule.constraint.weight for rule in rules if rule.constraint.weight)
        return min([self.prices.least_for_incomplete(), *weights, *self.problem.repertoire.ontology.weights])

    def solutions(self, goal: Goal) -> Iterator[Analysis]:
        if goal.only_complete and self.may_list:
            # Unifying the few that the chart allows is quicker than grounding unification for all.
            program = self._program(goal)
            if (answers := listed(program, self.max_conflicts)) is not None:
                read = (self._read(answer, program) for answer in answers)
                yield from (each for each in read if isinstance(each, Analysis))
                return
        self.watched |= contested_paths(self.problem.with_loose_constructions())
        length, may_be_cut = len(self.problem.cued.tokens), not (goal.only_complete or goal.one_tree)
        in_parts = may_be_cut and length >= (_LINKED_IN_PARTS if self.problem.links else _IN_PARTS)
        while self.width == length or may_be_cut:
            program = self._program(goal)
            program.facts += (f"cut({position})." for position in range(self.width, length, self.width or 1))
            if length >= _METERED and self.width > 1:
                program.facts.append(METERED)
            try:
                for answer in solve(program, self.max_conflicts, in_parts):
                    analysis = self._read(answer, program)
                    if isinstance(analysis, Unified):
                        self.watched |= unwatched_paths(analysis, self.watched)
                        break
                    yield analysis if self.width == length else replace(analysis, optimal=False)
                else:
                    return
            except GaveUp:
                if self.width <= 1:
                    raise
                self.width = min(self.width // 2, _METERED, 1 + _ROOM // length)

    def _program(self, goal: Goal) -> Program:
        phrasal, program = self.problem, Program(["only_complete."] * goal.only_complete)
        problem = phrasal.with_loose_constructions()
        program.encodings.add("whole" if goal.one_tree else "fragments")
        skippable = goal.passable if goal.one_tree else range(len(problem.cued.tokens))
        # A learned grammar has small constructions for a partial analysis, and needs no unfilled gaps.
        # Nor is there room for them in a chart that has been cut.
        is_lean = isinstance(self.prices, LearnedPrices) or self.width < len(problem.cued.tokens)
        gaps = possible_gaps(phrasal.cued, unfilled=problem.relaxed or not (goal.only_complete or is_lean))
        add_chart(program, phrasal, goal.passable, gaps)
        if gaps.slots and isinstance(self.prices, LearnedPrices):
            program.facts += displaced_prices(phrasal, gaps, self.prices)
        add_prices(program, problem, self.prices, () if goal.one_tree and goal.only_complete else skippable)
        add_links(program, phrasal, skippable)
        add_unification(program, problem, self.watched)
        if problem.scene is not None:
            add_scene(program, problem, problem.scene)
        add_constraints(program, problem)
        return program

    def _read(self, answer: Answer, program: Program) -> Analysis | Unified:
        """No analysis comes of an answer that clashes on a path which was not watched."""
        problem = self.problem
        taken = {number: problem.options[number] for (number,) in answer.atoms["taken"]}
        fragments = read_constructs(answer, problem, program, Joiner(problem, taken).join if taken else None)
        unified = Unified(fragments, problem.repertoire.ontology)
        if faulty_nodes(unified):
            return unified
        meaning, referents = unified.graph(problem.scene, problem.repertoire.grammar.unique)
        costs: Counter[str] = Counter()
        for (criterion,), amount, _ in answer.atoms["cost"]:
            costs[criterion] += amount
        analysis = Analysis(
            self.utterance,
            problem.scene,
            tuple(fragments),
            meaning if meaning.concepts else None,
            referents,
            {criterion: amount for criterion, amount in sorted(costs.items()) if amount},
            complete=not answer.atoms["incomplete"],
            optimal=answer.optimal,
            explained=tuple(Edge(*each) for each in answer.atoms["explained"]),
            cued=frozenset(entry.name for entry in problem.entries),
            heard=len(problem.cued.tokens),
            program=program,
        )
        measure = (
            partial(surprisal, analysis, self.counts) if isinstance(self.counts, LearnedPrices) else None
        )
        return replace(analysis, reasons=tuple(reasons(analysis, problem.repertoire)), measure=measure)


def _any(analyses: Iterator[Analysis]) -> Generator[Analysis, None, bool]:
    """Passes them on, and then returns whether there were any."""
    analysis = None
    for analysis in analyses:
        yield analysis
    return analysis is not None
