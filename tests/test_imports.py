"""import-linter sees cycles only between whole folders, so this looks at single modules."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                is_module = ROOT.joinpath(*node.module.split("."), f"{alias.name}.py").exists()
                yield f"{node.module}.{alias.name}" if is_module else node.module


def test_no_modules_import_one_another_in_a_circle():
    imports = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): {*imported_by(path)}
        for package in ("asp", "blick", "grammar", "learner")
        for path in (ROOT / package).rglob("*.py")
    }
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the modules
    assert order.index("grammar.errors") < order.index("blick.cli")
