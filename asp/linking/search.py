"""The search for one utterance under a grammar with loose constructions."""

from collections.abc import Iterator
from dataclasses import replace

from asp.analysis import Analysis
from asp.chart_facts import add_chart, add_prices
from asp.constraint_facts import add_constraints
from asp.constructs import Construct, read_constructs
from asp.cueing import Seat
from asp.gap_facts import possible_gaps
from asp.linking.joining import Joiner, merged
from asp.linking.options import Linker, Option
from asp.prices import SKIP, Prices
from asp.program import Problem, Program, quote
from asp.reasons import unfilled
from asp.scene_facts import add_scene
from asp.search import Search
from asp.solver import Answer
from asp.unification_facts import add_unification
from asp.words import Word
from grammar.entries import Entry
from grammar.utterance import Token, Utterance

# The least chance at which a link is given to the solver. A scene may vouch for a far less likely one.
_LIKELY, _CONCEIVABLE = 3e-3, 1e-5


class LinkSearch(Search):
    """`problem` comes with the listed words and the phrasal constructions that they cue."""

    def __init__(self, problem: Problem, utterance: Utterance, max_conflicts: int) -> None:
        cued, linker = problem.cued, problem.repertoire.derived(Linker)
        self.sketch = linker.sketcher.sketch(cued.tokens, cued.words)
        self.options = linker.options(self.sketch, _LIKELY if problem.scene is None else _CONCEIVABLE)
        seats = {slot: cued.seats[slot] for entry in cued.entries for slot in entry.slots}
        in_phrases = (source for each in seats.values() for source in each if source in cued.words)
        linked = (word for option in self.options for word in (option.head, option.dependent) if word)
        words = [word for word in dict.fromkeys((*linked, *in_phrases)) if isinstance(word, Word)]
        # A word that only a phrase wants must still be able to head a fragment.
        tops = {option.dependent for option in self.options if not option.entry}
        self.options += (
            Option(None, None, word, None, 0) for word in words if cued.entries and word not in tops
        )
        self.phrasal = replace(problem, cued=replace(cued, words=words, seats=dict(seats), root=None))

        for option in self.options:
            for slot, word in option.fillers:
                seats.setdefault(slot, {})[word] = Seat(True)
        entries = [*cued.entries, *dict.fromkeys(option.entry for option in self.options if option.entry)]
        everything = replace(self.phrasal.cued, entries=entries, seats=seats)
        super().__init__(replace(problem, cued=everything), utterance, max_conflicts)

    def analyses(self) -> Iterator[Analysis]:
        return self._solutions(set(range(len(self.problem.cued.tokens))))

    def _program(self, passable: set[int], only_complete: bool) -> Program:
        problem, program = self.problem, Program(encodings={"links", "costs"})
        program.facts += self._option_facts()
        if not (self.phrasal.cued.entries or self.watched or problem.scene is not None):
            return program
        program.encodings |= {"chart", "analysis", "fragments", "linked_phrases"}
        for number, option in enumerate(self.options):
            if option.entry and option.head:
                program.facts.append(
                    f"made_by({number},{quote(option.entry.key)},{problem.term(option.head)})."
                )
            program.facts += (
                f"holds_word({number},{quote(slot.key)},{problem.term(word)})."
                for slot, word in option.fillers
            )
        add_chart(program, self.phrasal, passable, possible_gaps(self.phrasal.cued, unfilled=False))
        add_prices(program, self.phrasal, _Free(problem.repertoire))
        add_unification(program, problem, self.watched)
        if problem.scene is not None:
            add_scene(program, problem, problem.scene)
        add_constraints(program, problem)
        return program

    def _option_facts(self) -> Iterator[str]:
        # Each place pays for exactly one of its options or for none, so the cheapest can be made free.
        least = dict.fromkeys((word.start for word in self.problem.cued.words), 0)
        for option in self.options:
            if word := option.placed:
                least[word.start] = min(least[word.start], option.price)
        yield from (f"idle_price({start},{-price})." for start, price in least.items())
        term = self.problem.term
        for number, option in enumerate(self.options):
            entry, head, dependent, role, price = option
            if placed := option.placed:
                price += bool(self.phrasal.cued.entries) - least[placed.start]  # a phrase wins a tie
            facts = [f"option({number},{price})."]
            if placed:
                facts.append(f"places({number},{term(placed)},{placed.start}).")
            if placed and head:
                facts.append(f"joins({number},{term(head)},{term(placed)}).")
            facts += (
                f"relies_on({number},{term(word)})."
                for word in (head, dependent)
                if word and word is not placed
            )
            if head and role:
                facts.append(f"takes_role({number},{term(head)},{quote(role)}).")
            names = (
                each.name for each in (entry, head and head.entry, dependent and dependent.entry) if each
            )
            yield f"{' '.join(facts)} % {quote(' '.join(names))}"

    def _constructs(self, answer: Answer, program: Program) -> list[Construct]:
        taken = {number.number: self.options[number.number] for (number,) in answer.atoms["taken"]}
        return read_constructs(answer, self.problem, program, Joiner(self.problem, taken).join)

    def _finished(self, analysis: Analysis) -> Analysis:
        """A familiar function word has done its work as a cue, and is not skipped."""
        idle = (place for place in self.sketch.places if place.is_function_word)
        meaning, referents = merged(analysis, self.problem.repertoire.grammar.unique)
        cue_words = frozenset(position for place in idle for position in range(place.start, place.end))
        analysis = replace(analysis, meaning=meaning, referents=referents, cue_words=cue_words)
        faults = analysis.skipped or analysis.violations or any(unfilled(analysis))
        return super()._finished(replace(analysis, complete=len(analysis.fragments) == 1 and not faults))


class _Free(Prices):
    """The cues pay for each word. A phrase that somebody wrote is as good as a word's best link."""

    def word(self, word: Word) -> int:
        return -word.entry.price

    def construction(self, entry: Entry) -> int:
        return 0

    def skip(self, token: Token) -> int:
        return SKIP if self.repertoire.literals[token.form] else 0

    def extra_fragment(self) -> int:
        return 0
