"""One command language, for the prompt, for scene scripts and for Python. docs/workbench.md describes it."""

from blick.workbench.bench import Workbench
from blick.workbench.script import Outcome, run_script

__all__ = ["Outcome", "Workbench", "run_script"]
