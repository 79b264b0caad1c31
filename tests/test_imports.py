"""import-linter orders the layers. This orders the files within each."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import bm_widget as bm

PACKAGE = Path(bm.__file__).parent
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imported_on_loading(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in FILES else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_files_import_each_other_in_a_ring():
    graph = {name: FILES.keys() & imported_on_loading(path) for name, path in FILES.items()}
    order = list(TopologicalSorter(graph).static_order())  # It raises an error that names any ring.
    assert "bm_widget.core.hexes" in graph["bm_widget.core.maps"]
    assert order.index("bm_widget.core.hexes") < order.index("bm_widget.api.game")
