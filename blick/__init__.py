"""blick learns construction grammars as children might, and lets you write, query and test them.

>>> import blick
>>> grammar = blick.loads('concept Ball\\nword BALL "ball" means Ball')
>>> blick.write_graph(blick.Analyzer(grammar).analyze("ball!").meaning)
'(x0 / Ball)'
"""

import sys

import lazy_loader

from blick.shadowing import check_packages

check_packages()

# Each name in __init__.pyi is imported on first use, so that the command line starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules:
    from blick.pictures.notebook import register

    register()
