"""import-linter orders the layers. These tests order the files, and keep start-up light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import bm_widget as bm

PACKAGE = Path(bm.__file__).parent
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports_in(node):
    """Every import that can run, including those inside functions."""
    if isinstance(node, ast.ImportFrom):
        for alias in node.names:
            inner = f"{node.module}.{alias.name}"
            yield inner if inner in FILES else node.module
    elif isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


def import_graph():
    return {
        name: FILES.keys() & imports_in(ast.parse(path.read_text("utf-8")))
        for name, path in FILES.items()
    }


def test_no_files_import_each_other_in_a_cycle():
    graph = import_graph()
    order = list(
        TopologicalSorter(graph).static_order()
    )  # It raises an error that names any cycle.
    assert "bm_widget.core.hexes" in graph["bm_widget.core.maps"]
    assert "bm_widget.ui.editor.widget" in graph["bm_widget.api.scenario"]  # Inside a method.
    assert order.index("bm_widget.core.hexes") < order.index("bm_widget.api.game")


def test_no_file_imports_the_public_names():
    """They load on use, so they would be a way up that import-linter cannot see."""
    assert [name for name, imported in import_graph().items() if "bm_widget" in imported] == []


def test_a_plain_game_loads_no_widget_or_file_library():
    code = "import sys, bm_widget; bm_widget.Game(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "bm_widget.api.game" in loaded
    assert not loaded & {"anywidget", "ipywidgets", "traitlets", "json", "tomlkit", "cattrs"}
