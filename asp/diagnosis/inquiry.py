"""Asking the solver what stands between an utterance and a complete analysis.

It first waives rules about meaning and agreement. If one is not enough, it is also given faulty copies of
constructions, a few at a time: with constituents out of order, missing, or of the wrong kind.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from asp.analyser import check_length
from asp.cueing.constructions import Cued, Leeway, Source, cue, entry_of
from asp.cueing.hearing import Hearing, hear
from asp.cueing.words import Word, find_words, heard_length
from asp.diagnosis.fault_search import FaultSearch
from asp.diagnosis.faults import Fault, Faulty, faulty_copies, keep_misfits
from asp.facts.constraints import breakable, rule_facts
from asp.repertoire import Repertoire
from asp.results.analysis import Analysis
from asp.results.reasons import unfilled
from asp.solving.program import Problem, Program, quote
from asp.solving.search import Goal, Search
from asp.solving.solver import MAX_CONFLICTS
from grammar.compiling.collector import in_bulk
from grammar.compiling.entries import Entry
from grammar.model.graph import Graph
from grammar.model.hierarchy import Rule
from grammar.model.utterance import Token, Utterance

MAX_FAULTS = 3  # of form, in one utterance
MAX_DIAGNOSES = 12
MAX_RULES_UNTYPED = 400  # once types too may be wrong, every value can flow everywhere
_FEW_PHRASES = 300  # so few that even those that no word cues can be blamed


@dataclass(frozen=True)
class Inquiry:
    repertoire: Repertoire
    utterance: Utterance
    scene: Graph | None = None
    forced: Collection[str] = ()  # constructions, of which one must be used
    may_break: Collection[str] = ()  # if any are named, nothing else may be wrong

    def complete(self) -> Iterator[Analysis]:
        """The complete analyses, best first."""
        return self._search(self.cued(Leeway.NONE), relaxed=False).connected()

    def usual(self) -> Analysis | None:
        """The best analysis that breaks no hard constraint, complete or not."""
        return next(self._search(self.cued(Leeway.NONE), relaxed=False).analyses(), None)

    @in_bulk()
    def nearest(self, most_faults: int = MAX_FAULTS) -> Analysis | None:
        """The connected analysis with the fewest things wrong. It is `optimal` if none can have fewer."""
        best: Analysis | None = None

        def worth_trying() -> int:
            return min(most_faults, distance(best) - 1) if best else most_faults

        for least, cued in self._attempts(worth_trying):
            search = self._search(cued, relaxed=True)
            search.fewer_than = distance(best) if best else None
            best = next(search.connected(), best)
            if best and distance(best) <= max(least, 1):
                break
        return best and replace(best, optimal=best.optimal and distance(best) <= 1)

    def unknown(self, guessing: bool) -> list[Token]:
        """The words that the grammar never mentions, and that no open class takes."""
        tokens = self.utterance.tokens[: heard_length(self.repertoire, self.utterance)]
        words = find_words(self.repertoire, tokens, guessing)
        return [tokens[position] for position in sorted(_unknown(self.repertoire, tokens, words))]

    def allows(self, rule: Rule) -> bool:
        return not self.may_break or not known_as(rule).isdisjoint(self.may_break)

    def cued(self, leeway: Leeway, extra: Iterable[Entry] = ()) -> Cued:
        return keep_misfits(cue(self.repertoire, self.utterance, self.hearing.words, leeway, extra))

    @cached_property
    def hearing(self) -> Hearing:
        return hear(self.repertoire, check_length(self.utterance), self.scene is not None)

    def _attempts(self, most_faults: Callable[[], int]) -> Iterator[tuple[int, Cued]]:
        """What to give the solver, each time with the number of faults that it has from the start."""
        yield 0, (typed := self.cued(Leeway.DETAILS))
        untyped = self.cued(Leeway.DETAILS | Leeway.TYPES)
        is_small = sum(len(entry.rules) for entry in untyped.entries) <= MAX_RULES_UNTYPED
        if is_small and sum(map(len, untyped.seats.values())) > sum(map(len, typed.seats.values())):
            yield 0, untyped
        if not most_faults():
            return
        copies, tried = list(self._copies(untyped)), {frozenset[Faulty]()}
        # In a long utterance, missing and misfit constituents can use up the chart's whole allowance.
        for chosen in (copies, [each for each in copies if each.fault is Fault.ORDER]):
            cued = self.cued(Leeway.DETAILS, chosen)
            passable = cued.in_pieces | _unknown(self.repertoire, cued.tokens, cued.words)
            diagnoses = FaultSearch(cued, passable, self.forced, most_faults())
            for faults in islice(
                (each for each in diagnoses if each not in tried), MAX_DIAGNOSES + 1 - len(tried)
            ):
                tried.add(faults)
                yield len(faults), self.cued(Leeway.DETAILS, faults)
                diagnoses.most_faults = most_faults()
            if not diagnoses.gave_up:
                return

    def _copies(self, cued: Cued) -> Iterator[Faulty]:
        phrases = self.repertoire.phrases
        forms = tuple(dict.fromkeys(token.form for token in cued.tokens))
        cues = [None, *forms, *(("word", word.entry.name) for word in cued.words)]
        is_small = sum(map(len, phrases.values())) <= _FEW_PHRASES
        entries = {entry for each in (phrases if is_small else cues) for entry in phrases.get(each, ())}
        entries.update(
            entry for name in self.forced for entry in self.repertoire.entries[name] if entry.slots
        )
        return (copy for entry in entries for copy in faulty_copies(entry, forms) if self.allows(copy.broken))

    def _search(self, cued: Cued, relaxed: bool) -> "_InquirySearch":
        problem = Problem(
            self.repertoire, cued, self.scene, relaxed, forced=self.forced, links=self.hearing.links
        )
        return _InquirySearch(self, problem)


def distance(analysis: Analysis) -> int:
    """How many hard constraints a connected analysis breaks. An unfilled gap counts as one."""
    return sum(each.weight is None for each in analysis.violations) + len(list(unfilled(analysis)))


def known_as(rule: Rule) -> set[str]:
    return {rule.name, rule.key, rule.owner}


def _unknown(repertoire: Repertoire, tokens: tuple[Token, ...], words: list[Word]) -> set[int]:
    strange = {position for position, token in enumerate(tokens) if not repertoire.mentioned[token.form]}
    return strange - {word.start for word in words}


class _InquirySearch(Search):
    def __init__(self, inquiry: Inquiry, problem: Problem) -> None:
        super().__init__(problem, inquiry.utterance, MAX_CONFLICTS)
        self._inquiry = inquiry
        self.fewer_than: int | None = None  # broken hard constraints
        self._excused = _unknown(inquiry.repertoire, problem.cued.tokens, problem.cued.words)

    def connected(self) -> Iterator[Analysis]:
        cued = self.problem.cued
        if self.problem.options:  # they join fragments, and a phrase may pass over a word that one takes
            return self.solutions(Goal(set(range(len(cued.tokens))), only_complete=True))
        return self.solutions(Goal(cued.in_pieces | self._excused, only_complete=True, one_tree=True))

    def _program(self, goal: Goal) -> Program:
        program, problem = super()._program(goal), self.problem
        facts = program.facts
        program.encodings.add("inquiry")
        facts += (f"excused({position})." for position in sorted(self._excused))
        facts += [f"fewer_than({self.fewer_than})."] if self.fewer_than else []
        if forced := self._inquiry.forced:
            sources: list[Source] = [*problem.cued.words, *problem.with_loose_constructions().cued.entries]
            terms = [problem.term(source) for source in sources if set(entry_of(source).names) & set(forced)]
            facts += (f"forced({term})." for term in terms or ["nothing"])
        for entry in problem.cued.entries:
            if isinstance(entry, Faulty):
                facts.append(f"faulty({quote(entry.key)},{breakable(program, entry.broken)}).")
                facts.append(rule_facts(entry.broken))
        facts += (
            f"kept({quote(key)})." for key, rule in program.rules.items() if not self._inquiry.allows(rule)
        )
        return program
