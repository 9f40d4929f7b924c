"""Pictures of analyses and grammars: SVG, an HTML report, and their display in notebooks."""

from blick.pictures.figure import draw
from blick.pictures.page import report

__all__ = ["draw", "report"]
