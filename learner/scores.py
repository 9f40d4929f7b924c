"""How well predicted meanings match gold ones."""

from dataclasses import astuple, dataclass

from grammar.model.graph import Graph
from learner.smatch_score import count_triples, shared_triples


@dataclass
class Score:
    """Exact match ignores variable names, role order and the top. F1 counts (concept, role, filler) triples.

    Smatch counts concepts, roles and tops, under the best mapping of one graph's nodes to the other's.
    """

    rows: int = 0
    matches: int = 0
    shared_bindings: int = 0
    all_bindings: int = 0  # gold and predicted together
    shared_triples: int = 0
    all_triples: int = 0

    def add(self, gold: Graph, predicted: Graph | None) -> bool:
        """Count one row, and say whether it matched."""
        gold, predicted = gold.normalised(), (predicted or Graph()).normalised()
        wanted, found = gold.bindings(), predicted.bindings()
        matched = gold.same_as(predicted)
        self.rows += 1
        self.matches += matched
        self.shared_bindings += (wanted & found).total()
        self.all_bindings += wanted.total() + found.total()
        is_identical = matched and gold.same_as(predicted, with_tops=True)
        self.shared_triples += count_triples(gold) if is_identical else shared_triples(gold, predicted)
        self.all_triples += count_triples(gold) + count_triples(predicted)
        return matched

    def __add__(self, other: "Score") -> "Score":
        return Score(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def exact(self) -> float:
        return 100 * self.matches / max(self.rows, 1)

    @property
    def binding_f1(self) -> float:
        return 200 * self.shared_bindings / max(self.all_bindings, 1)

    @property
    def smatch(self) -> float:
        return 200 * self.shared_triples / max(self.all_triples, 1)
