"""The shape of the package: imports point one way, and the public names are all there."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

from support import ROOT

import pysolve

PACKAGE = ROOT / "pysolve"
TABLE = (ROOT / "docs" / "architecture.md").read_text().partition("## Glossary")[0]
ROWS = [re.findall(r"`(\w+)`", row) for row in re.findall(r"^\| (`.*?`) \|", TABLE, re.M)]
DEPTH = {name: depth for depth, row in enumerate(ROWS) for name in row}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pysolve"):
            yield from (f"{node.module}.{alias.name}".split(".")[1:] for alias in node.names)


def test_imports_point_downwards():
    upwards = set()
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        targets = {parts[0] for parts in imports(path)} - {layer, "__version__"}
        upwards |= {(layer, other) for other in targets if not layer.startswith("__") and DEPTH[other] <= DEPTH[layer]}
    assert upwards == set()


def test_no_modules_import_each_other():
    modules = {path.relative_to(PACKAGE).with_suffix("").parts: path for path in PACKAGE.rglob("*.py")}
    modules = {parts[:-1] if parts[-1] == "__init__" else parts: path for parts, path in modules.items()}

    def home(parts):
        return parts if parts in modules else home(parts[:-1])

    graph = {name: {home(tuple(parts)) for parts in imports(path)} - {name, ()} for name, path in modules.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(modules)


def test_only_the_api_names_a_puzzle():
    puzzles = {"snakes", "hashi", "castles"}
    for path in PACKAGE.rglob("*.py"):
        named = {parts[1] for parts in imports(path) if parts[0] == "puzzles"} & puzzles
        assert path.parent.name == "api" or named <= set(path.parts), path


def test_dps_and_checkers_never_ground():
    paths = [*PACKAGE.glob("puzzles/*/dp.py"), *PACKAGE.glob("puzzles/*/checker.py")]
    assert len(paths) == 6
    assert not any("clingo" in path.read_text() or "grounding" in path.read_text() for path in paths)


def test_public_names():
    assert all(getattr(pysolve, name).__name__ == name and getattr(pysolve, name).__doc__ for name in pysolve.__all__)


def test_slow_libraries_are_imported_only_when_needed():
    code = "import sys, pysolve; pysolve.solve(pysolve.parse('..#/...')); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout.split()
    assert "pysat" in modules and not {"numpy", "highspy", "flint"} & set(modules)
