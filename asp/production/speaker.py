"""The search for one meaning: which programs are solved, and what their answers say."""

from bisect import insort
from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from heapq import merge
from itertools import chain, islice, permutations
from operator import attrgetter

from asp import tuning
from asp.analyser import MAX_WORDS, Analyser
from asp.constraints.conditions import faulty_nodes
from asp.costs.sequences import sequences_of
from asp.production.blame import Unexpressed, left_out, never_said
from asp.production.chart import Chart
from asp.production.clauses import clauses
from asp.production.facts import Request
from asp.production.lexicon import Vocabulary, is_sharing
from asp.production.prices import speaking_prices
from asp.production.target import Target
from asp.production.thinning import ever_wider
from asp.production.uses import Uses
from asp.production.wording import Style, is_discontinuous, pieces, word_orders
from asp.results.analysis import Analysis
from asp.results.constructs import Construct, read_constructs
from asp.results.meaning import Unified
from asp.solving.solver import MAX_CONFLICTS, Answer, GaveUp, solve
from grammar.errors import BlickError
from grammar.model.graph import Graph
from grammar.model.usage import BETWEEN, FRAGMENTS, PASSED, SKIPPED
from grammar.model.utterance import Utterance
from grammar.notation.penman import write_graph

MAX_NODES, MAX_RELATIONS = 100, 300
_FEW_CONFLICTS = 2000  # more go mostly on the proof
_MOST_IN_VAIN = 200  # answers in a row that give no new utterance
_PARATAXIS = 1.01  # fragments for each utterance heard
_MOST_PUT_OFF, _MOST_FAULTS = 12, 2  # such utterances in all, and with any one construction to blame
_MOST_ORDERS = 24  # of the parts that are said in turn
_COST = attrgetter("cost")


@dataclass(frozen=True)
class Wording:
    """One way to say a meaning."""

    utterance: str
    cost: int
    optimal: bool  # the solver proved that no later wording is cheaper
    trees: tuple[Construct, ...]  # one for each part that is said in turn
    words: tuple[str, ...]
    symbols: tuple[str, ...]  # its words, as the counts of sequences know them


class Speaker:
    def __init__(self, analyser: Analyser, hear: Callable[[str], Utterance]) -> None:
        self._analyser, self._hear = analyser, hear
        self._repertoire = repertoire = analyser.repertoire
        self._lexicon = Vocabulary(repertoire)
        usage = repertoire.grammar.usage
        self._sequences = repertoire.derived(sequences_of)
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
        may_mislead = self._repertoire.has_links or BETWEEN in self._repertoire.grammar.usage.tables
        return self._monitored(meaning) if may_mislead else self._wordings(meaning, ())

    def _monitored(self, meaning: Graph) -> Iterator[Wording]:
        """Links can say almost anything, so the speaker listens to itself and puts off what it mishears."""
        put_off: list[Wording] = []
        tried, faults, avoided = set[str](), Counter[str](), set[str]()
        wordings = self._wordings(meaning, avoided)
        while wording := next((each for each in wordings if each.utterance not in tried), None):
            tried.add(wording.utterance)
            while put_off and (put_off[0].cost <= wording.cost or len(put_off) >= _MOST_PUT_OFF):
                yield put_off.pop(0)
            analysis = self._analyse(wording.utterance)
            if (heard := (analysis and analysis.meaning) or Graph()).same_as(meaning):
                yield replace(wording, optimal=wording.optimal and not avoided)
                continue
            insort(put_off, replace(wording, cost=wording.cost + tuning.MISHEARD, optimal=False), key=_COST)
            # Another article will seldom help. So a construction whose roles keep being lost is given up.
            lost = {role for _, role, _ in meaning.bindings() - heard.bindings()}
            used = (part.entry for tree in wording.trees for part in tree.walk())
            faults.update({entry.name for entry in used for each in entry.bindings if each.role in lost})
            if (hopeless := {name for name in faults if faults[name] >= _MOST_FAULTS}) != avoided:
                wordings = self._wordings(meaning, avoided := hopeless)
        yield from put_off

    def _wordings(self, meaning: Graph, avoided: Container[str]) -> Iterator[Wording]:
        unique = self._repertoire.grammar.unique
        parts = clauses(meaning, unique, self._shared_roles) if self._is_paratactic else [meaning]
        is_split = parts[0] is not meaning
        whole = self._in_one_tree(meaning, avoided, widening=not is_split) if len(parts) == 1 else ()
        return merge(whole, self._in_turn(parts, avoided) if is_split else (), key=_COST)

    def _in_turn(self, parts: list[Graph], avoided: Container[str]) -> Iterator[Wording]:
        """The best way to say each part, in each order, or with one of them said in another way."""
        each_part = [self._in_one_tree(part, avoided) for part in parts]
        best = {ways: wording for ways in each_part for wording in islice(ways, 1)}
        if len(best) < len(parts):
            return
        orders = {
            order: self._join([best[each] for each in order])
            for order in islice(permutations(best), _MOST_ORDERS)
        }
        first, *others = sorted(orders, key=lambda order: orders[order].cost)

        def varied(ways: Iterator[Wording]) -> Iterator[Wording]:
            return (self._join([other if each is ways else best[each] for each in first]) for other in ways)

        yield orders[first]
        yield from merge((orders[order] for order in others), *map(varied, each_part), key=_COST)

    def _join(self, parts: list[Wording]) -> Wording:
        between, price = self._conjunction, self._sequences.of_utterance
        words = [word for each in parts for word in (*between, *each.words)][len(between) :]
        symbols = [symbol for each in parts for symbol in (*between, *each.symbols)][len(between) :]
        cost = price(symbols) + sum(each.cost - price(each.symbols) for each in parts)
        cost += self._prices.extra_fragment() * (len(parts) - 1)
        trees = tuple(tree for each in parts for tree in each.trees)
        return Wording(
            self._write(words, symbols, trees[-1]), cost, False, trees, tuple(words), tuple(symbols)
        )

    def _write(self, words: list[str], symbols: list[str], top: Construct) -> str:
        return self._style.write(list(self._sequences.filled(words, symbols)), top)

    def _in_one_tree(
        self, meaning: Graph, avoided: Container[str], widening: bool = True
    ) -> Iterator[Wording]:
        seen, in_vain = set[str](), 0
        charts = islice(ever_wider(self._uses(meaning, avoided), self._prices), None if widening else 1)
        try:
            for answer, tree, unified in chain.from_iterable(map(self._answers, charts)):
                in_vain += 1
                for words in islice(word_orders(tree, unified) if unified else (), _MOST_IN_VAIN):
                    entries = {text: part.entry for part in tree.walk() for text in pieces(part)}
                    symbols = [self._sequences.symbol(word, entries[word]) for word in words]
                    text = self._write(words, symbols, tree)
                    if text not in seen and (not is_discontinuous(tree) or self._is_heard_whole(text)):
                        seen.add(text)
                        in_vain = 0
                        cost = sum(amount for _, amount, _ in answer.atoms["cost"])
                        yield Wording(text, cost, answer.optimal, (tree,), tuple(words), tuple(symbols))
                if in_vain > _MOST_IN_VAIN + len(seen):  # a wider chart has those again
                    raise GaveUp(
                        f"the {_MOST_IN_VAIN} best ways to mention all of this meaning mean something else."
                    )
        except GaveUp:
            if not seen and not self._is_paratactic:
                raise

    def unexpressed(self, meaning: Graph) -> list[Unexpressed]:
        """For a meaning that has no utterance: the parts that are to blame."""
        uses = self._uses(meaning)
        if causes := list(never_said(uses)):
            return causes
        try:
            nearest = next((answer for answer, _, _ in self._answers(Chart(uses, partly=True))), None)
        except GaveUp:
            return [Unexpressed(write_graph(meaning), "the search for the part to blame gave up.")]
        return list(left_out(uses.target, nearest))

    def _uses(self, meaning: Graph, avoided: Container[str] = ()) -> Uses:
        sizes = (("nodes", len(meaning.concepts), MAX_NODES), ("roles", len(meaning.edges), MAX_RELATIONS))
        for what, size, limit in sizes:
            if size > limit:
                raise BlickError(f"this meaning has {size} {what}, and the limit is {limit}.")
        return Uses(self._lexicon, Target(meaning, self._repertoire.ontology), avoided)

    def _answers(self, chart: Chart) -> Iterator[tuple[Answer, Construct, Unified | None]]:
        """Each answer with its meaning, if that is the right one. The solver does not check every path."""
        if not chart.tops:
            return
        request = Request(chart, self._prices)
        program = request.program()
        # The parts of a meaning hardly bear on each other, unless prices for sequences tie them together.
        in_parts = "sequences" not in program.encodings
        for answer in solve(
            program, MAX_CONFLICTS if in_parts else _FEW_CONFLICTS, in_parts, only_trees=True
        ):
            (tree,) = read_constructs(answer, request.problem, program)
            unified = Unified([tree], self._repertoire.ontology)
            is_right = not faulty_nodes(unified) and unified.graph(None)[0].same_as(chart.uses.target.graph)
            yield answer, tree, unified if is_right else None

    def _is_heard_whole(self, text: str) -> bool:
        """Whether the pieces of words stand where the constructions around them leave room."""
        heard = self._analyse(text)
        return not heard or (len(heard.fragments) == 1 and not heard.skipped)

    def _analyse(self, text: str) -> Analysis | None:
        utterance = self._hear(text)
        return self._analyser.best(utterance) if len(utterance.tokens) <= MAX_WORDS else None
