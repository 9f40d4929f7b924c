"""The types and notations of the inner packages that are public. Reach them as `blick.name`."""

from asp.results.analysis import Analysis
from grammar.errors import BlickError
from grammar.model.definitions import Grammar
from grammar.model.graph import Graph
from grammar.notation.penman import read_graph, write_graph
from grammar.notation.scenes import read_scene
from learner.pairs import Pair, read_pairs

__all__ = [
    "Analysis",
    "BlickError",
    "Grammar",
    "Graph",
    "Pair",
    "read_graph",
    "read_pairs",
    "read_scene",
    "write_graph",
]
