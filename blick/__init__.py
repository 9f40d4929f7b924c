"""blick learns construction grammars as children might, and lets you write, query and test them.

>>> import blick
>>> grammar = blick.loads('concept Ball\\nword BALL "ball" means Ball')
>>> blick.write_graph(blick.Analyzer(grammar).analyze("ball!").meaning)
'(x0 / Ball)'
"""

from importlib import import_module
from typing import TYPE_CHECKING

_LAZY = {
    "workbench": ("Workbench", "run_script"),
    "checking": ("check_grammar", "diff"),
    "production": ("Producer",),
    "pictures": ("draw", "report"),
    "folds": ("cross_validate",),
    "sweeps": ("sweep",),
}

if TYPE_CHECKING:
    from blick.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The API is imported on first use, so that the command line starts quickly."""
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"blick.{module}"), name)
        api = None if name.startswith("_") and name != "__all__" else import_module("blick.api")
        if api is None or name not in (*api.__all__, "__all__"):
            raise AttributeError(f"module 'blick' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return list(import_module("blick.api").__all__)
