"""The search for one meaning: which programs are solved, and what their answers say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from heapq import merge
from itertools import chain, islice
from operator import attrgetter

from asp.analyser import MAX_WORDS, Analyser
from asp.conditions import faulty_nodes
from asp.constructs import Construct, read_constructs
from asp.meaning import Unified
from asp.production.blame import Unexpressed, left_out, never_said
from asp.production.chart import Chart
from asp.production.clauses import clauses
from asp.production.facts import Request
from asp.production.lexicon import Lexicon, is_sharing
from asp.production.prices import speaking_prices
from asp.production.sequences import Sequences
from asp.production.solving import GaveUp, solve_for_trees
from asp.production.target import Target
from asp.production.thinning import ever_wider
from asp.production.uses import Uses
from asp.production.wording import Style, is_discontinuous, word_orders
from asp.search import MAX_PATH
from asp.solver import Answer
from asp.unification_facts import contested_paths
from grammar.errors import BlickError
from grammar.graph import Graph
from grammar.model import Grammar
from grammar.structure import Steps
from grammar.usage import FRAGMENTS, PASSED, SEQUENCES, SKIPPED

MAX_NODES, MAX_RELATIONS = 100, 300
_MOST_IN_VAIN = 200  # answers in a row that give no new utterance
_PARATAXIS = 1.01  # fragments for each utterance heard
_MISHEARD = 400  # the price of an utterance that would be misunderstood
_MOST_PUT_OFF = 6  # such utterances, while a better one is sought
_COST = attrgetter("cost")


@dataclass(frozen=True)
class Wording:
    """One way to say a meaning."""

    utterance: str
    cost: int
    optimal: bool  # the solver proved that no later wording is cheaper
    tree: Construct
    words: tuple[str, ...]
    symbols: tuple[str, ...]  # its words, as the counts of sequences know them


class Speaker:
    def __init__(self, grammar: Grammar) -> None:
        self._analyser = Analyser(grammar)
        self._repertoire = repertoire = self._analyser.repertoire
        self._lexicon = Lexicon(repertoire)
        usage = repertoire.grammar.usage
        self._sequences = Sequences(usage.tables.get(SEQUENCES, Counter()))
        self._prices = speaking_prices(repertoire, self._sequences)
        # A grammar that has often heard several things said in turn may do so too.
        self._is_paratactic = (
            usage.tables.get(FRAGMENTS, Counter()).total() > _PARATAXIS * usage.utterances > 0
        )
        # The form that is most often skipped outside any phrase is likely to stand between two.
        outside = usage.tables.get(SKIPPED, Counter()) - usage.tables.get(PASSED, Counter())
        self._conjunction = [
            form for form, _ in outside.most_common() if form.isalpha() and not repertoire.words.get(form)
        ][:1]
        loose = (entry for entries in repertoire.loose.values() for entry in entries)
        self._shared_roles = {each.role for entry in loose if is_sharing(entry) for each in entry.bindings}
        self._style = Style(repertoire)

    def ranked(self, meaning: Graph) -> Iterator[Wording]:
        """Each utterance that has exactly this meaning, cheapest first."""
        parts = (
            clauses(meaning, self._repertoire.grammar.unique, self._shared_roles)
            if self._is_paratactic
            else []
        )
        ways = [self._in_one_tree(meaning)] if len(parts) < 2 else []
        ways += [self._in_turn(parts)] if parts and parts[0] is not meaning else []
        wordings = merge(*ways, key=_COST)
        return self._monitored(wordings, meaning) if self._repertoire.has_links else wordings

    def _in_one_tree(self, meaning: Graph) -> Iterator[Wording]:
        seen: set[str] = set()
        try:
            yield from self._wordings(meaning, seen)
        except GaveUp:
            if not seen and not self._is_paratactic:
                raise

    def _in_turn(self, parts: list[Graph]) -> Iterator[Wording]:
        """The best way to say each part, and then with one of them said in its next best way."""
        each_part = [self._in_one_tree(part) for part in parts]
        best = [wording for ways in each_part for wording in islice(ways, 1)]

        def varied(index: int) -> Iterator[Wording]:
            return (
                reduce(self._join, [*best[:index], each, *best[index + 1 :]]) for each in each_part[index]
            )

        if len(best) == len(parts):
            yield reduce(self._join, best)
            yield from merge(*map(varied, range(len(parts))), key=_COST)

    def _join(self, one: Wording, other: Wording) -> Wording:
        """In the order that sounds the more familiar."""
        between, price = self._conjunction, self._sequences.of_utterance
        first, last = min(
            (one, other), (other, one), key=lambda both: price([*both[0].symbols, *between, *both[1].symbols])
        )
        words, symbols = [*first.words, *between, *last.words], (*first.symbols, *between, *last.symbols)
        cost = sum(each.cost - price(each.symbols) for each in (one, other)) + price(symbols)
        cost += self._prices.extra_fragment()
        return Wording(self._style.write(words, last.tree), cost, False, first.tree, tuple(words), symbols)

    def _monitored(self, wordings: Iterator[Wording], meaning: Graph) -> Iterator[Wording]:
        """Links can say almost anything, so the speaker listens to itself and puts off what it mishears."""
        put_off: list[Wording] = []
        for wording in wordings:
            while put_off and (put_off[0].cost <= wording.cost or len(put_off) >= _MOST_PUT_OFF):
                yield put_off.pop(0)
            utterance = self._repertoire.tokeniser.tokenise(wording.utterance)
            heard = self._analyser.best(utterance).meaning if len(utterance.tokens) <= MAX_WORDS else None
            if heard and heard.same_as(meaning):
                yield wording
            else:
                put_off.append(replace(wording, cost=wording.cost + _MISHEARD, optimal=False))
        yield from put_off

    def _wordings(self, meaning: Graph, seen: set[str]) -> Iterator[Wording]:
        in_vain, charts = 0, ever_wider(self._uses(meaning), self._prices)
        for answer, tree, unified in chain.from_iterable(map(self._answers, charts)):
            in_vain += 1
            orders = word_orders(tree, unified) if unified else ()
            for words in islice(orders, _MOST_IN_VAIN):
                text = self._style.write(words, tree)
                if text not in seen and (not is_discontinuous(tree) or self._is_heard_whole(text)):
                    seen.add(text)
                    in_vain = 0
                    cost = sum(amount.number for _, amount, _ in answer.atoms["cost"])
                    symbols = chain.from_iterable(self._sequences.symbols(each.entry) for each in tree.walk())
                    yield Wording(text, cost, answer.optimal, tree, tuple(words), tuple(symbols))
            if in_vain > _MOST_IN_VAIN + len(seen):  # a search that starts anew finds those again
                raise GaveUp(
                    f"the {_MOST_IN_VAIN} best ways to mention all of this meaning mean something else."
                )

    def unexpressed(self, meaning: Graph) -> list[Unexpressed]:
        """For a meaning that has no utterance: the parts that are to blame."""
        uses = self._uses(meaning)
        if causes := list(never_said(uses)):
            return causes
        nearest = next((answer for answer, _, _ in self._answers(Chart(uses, partly=True))), None)
        return list(left_out(uses.target, nearest))

    def _uses(self, meaning: Graph) -> Uses:
        sizes = (("nodes", len(meaning.concepts), MAX_NODES), ("roles", len(meaning.edges), MAX_RELATIONS))
        for what, size, limit in sizes:
            if size > limit:
                raise BlickError(f"this meaning has {size} {what}, and the limit is {limit}.")
        return Uses(self._lexicon, Target(meaning, self._repertoire.ontology))

    def _answers(self, chart: Chart) -> Iterator[tuple[Answer, Construct, Unified | None]]:
        """Each answer with its meaning, if that is the right one. As in analysis, the solver checks little
        at first. An answer that clashes, or means something else, starts the search anew with more checks."""
        request = Request(chart, self._prices)
        watched, tracing = contested_paths(request.problem), request.partly
        while request.tops:
            program = request.program(watched, tracing)
            for answer in solve_for_trees(program):
                (tree,) = read_constructs(answer, request.problem, program)
                unified = Unified([tree], self._repertoire.ontology)
                if clashes := faulty_nodes(unified):
                    watched |= _unwatched_paths(unified, clashes, watched)
                    break
                is_right = unified.graph(None)[0].same_as(request.target.graph)
                if not is_right and not tracing:
                    tracing = True
                    break
                yield answer, tree, unified if is_right else None
            else:
                return

    def _is_heard_whole(self, text: str) -> bool:
        """Whether the pieces of words stand where the constructions around them leave room."""
        utterance = self._repertoire.tokeniser.tokenise(text)
        if len(utterance.tokens) > MAX_WORDS:
            return True
        analysis = self._analyser.best(utterance)
        return len(analysis.fragments) == 1 and not analysis.skipped


def _unwatched_paths(unified: Unified, clashes: list[int], watched: set[Steps]) -> set[Steps]:
    for longest in range(3, MAX_PATH + 1):
        if unwatched := unified.paths_to(clashes, longest) - watched:
            return unwatched
    raise BlickError(f"two constraints clash deeper than the limit of {MAX_PATH} roles.")
