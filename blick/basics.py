"""The types and notations of the inner packages that are public. Reach them as `blick.name`."""

from asp.analysis import Analysis
from grammar.errors import BlickError
from grammar.graph import Graph
from grammar.model import Grammar
from grammar.penman_notation import read_graph, write_graph
from grammar.scene_notation import read_scene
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
