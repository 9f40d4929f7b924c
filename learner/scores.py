"""How well predicted meanings match gold ones."""

from dataclasses import astuple, dataclass

from grammar.graph import Graph


@dataclass
class Score:
    """Exact match ignores variable names and role order. F1 counts (concept, role, filler) triples."""

    rows: int = 0
    matches: int = 0
    shared_bindings: int = 0
    all_bindings: int = 0  # gold and predicted together

    def add(self, gold: Graph, predicted: Graph | None) -> bool:
        """Count one row, and say whether it matched."""
        predicted = predicted or Graph()
        wanted, found = gold.bindings(), predicted.bindings()
        matched = gold.same_as(predicted)
        self.rows += 1
        self.matches += matched
        self.shared_bindings += (wanted & found).total()
        self.all_bindings += wanted.total() + found.total()
        return matched

    def __add__(self, other: "Score") -> "Score":
        return Score(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def exact(self) -> float:
        return 100 * self.matches / max(self.rows, 1)

    @property
    def binding_f1(self) -> float:
        return 200 * self.shared_bindings / max(self.all_bindings, 1)
