"""The core's modules import in one direction."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from .conftest import ROOT

LAYERS = ["body", "model", "learning", "files", "run", "simulation", "studies", "classroom"]


def imports():
    """Return what each module of the core imports from it, wherever the import stands."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path
        for path in (ROOT / "cosmo_core").rglob("*.py")
    }
    graph = {}
    for module, path in paths.items():
        graph[module] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = resolve_name(
                    "." * node.level + (node.module or ""), module.rpartition(".")[0]
                )
                for name in node.names:
                    options = (f"{source}.{name.name}", source, f"{source}.__init__")
                    graph[module].add(next(one for one in options if one in paths))
    return graph


def test_there_is_no_import_cycle():
    graph = imports()
    assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_no_part_imports_a_later_one():
    for module, sources in imports().items():
        part = module.split(".")[1]
        if part in LAYERS:
            later = LAYERS[LAYERS.index(part) + 1 :]
            assert [source for source in sources if source.split(".")[1] in later] == [], module
