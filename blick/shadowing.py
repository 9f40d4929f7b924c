"""blick's inner packages have everyday names, which a user's own file may have too."""

import os
import sys
from importlib.util import find_spec

_INNER = ("asp", "grammar", "learner")


def check_packages() -> None:
    """Python looks beside the script first, so such a file would be imported in place of ours."""
    home = os.path.dirname(os.path.dirname(__file__))
    for name in _INNER:
        own = os.path.join(home, name, "__init__.py")
        if name in sys.modules:
            found = getattr(sys.modules[name], "__file__", None)
        else:
            found = spec.origin if (spec := find_spec(name)) else None
        if found and os.path.realpath(found) != os.path.realpath(own):
            culprit = os.path.dirname(found) if found.endswith("__init__.py") else found
            cause = f"rename {culprit}: blick has a package called {name}, and Python finds yours first."
            raise SystemExit(cause) if sys.orig_argv[1:3] == ["-m", "blick"] else ImportError(cause)
