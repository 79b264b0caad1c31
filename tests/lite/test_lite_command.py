"""What `python -m bm_widget.lite` refuses or keeps. The browser tests try the site itself."""

import json
import sys
from pathlib import Path

import pytest

from bm_widget.lite.__main__ import main
from bm_widget.ui import assets

from needs import need_module

NOTEBOOK = json.dumps({"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
EARLIER_SITE = {
    "site/static/pyodide/bm_widget-0-py3-none-any.whl": "",
    "site/files/old.ipynb": NOTEBOOK,
    "site/.git/HEAD": "main",
    "site/CNAME": "school.example",
}


@pytest.fixture(autouse=True)
def a_teachers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"week.ipynb": NOTEBOOK})


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, "weak.ipynb", "No file matches weak.ipynb"),
        ({"term/week.ipynb": NOTEBOOK}, "term", "term is a folder"),
        ({"term/week.ipynb": NOTEBOOK}, "*.ipynb term/*", "Two files are called week.ipynb"),
        ({".week.ipynb": NOTEBOOK}, ".week.ipynb", "would hide .week.ipynb"),
        ({"week.ipynb": "print(1)"}, "week.ipynb", "week.ipynb is not a Jupyter notebook"),
        ({"week.ipynb": "[]"}, "week.ipynb", "week.ipynb is not a Jupyter notebook"),
        ({"week.ipynb": '{"cells": [], "metadata": 3}'}, "week.ipynb", "not a Jupyter notebook"),
        ({"week.ipynb": NOTEBOOK.replace("[]", "[3]")}, "week.ipynb", "not a Jupyter notebook"),
        ({"site": ""}, "week.ipynb", "site is a file"),
        ({"site/files/marks.csv": ""}, "week.ipynb", "site holds other files"),
        ({}, "week.ipynb --out .", "holds other files"),
        (EARLIER_SITE, "site/files/old.ipynb", "inside the site, which is rebuilt"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(files, arguments, cause):
    write(files)
    before = contents()
    with pytest.raises(SystemExit, match=cause):
        main(arguments.split())
    assert contents() == before


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "bm_widget.lite.site", raising=False)
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel.constants", None)
    with pytest.raises(SystemExit, match=r'jupyterlite_pyodide_kernel.*pip install ".\[lite\]"'):
        main(["week.ipynb"])


def test_a_checkout_whose_board_is_not_built_is_refused(monkeypatch, tmp_path):
    need_module("jupyterlite_pyodide_kernel")
    monkeypatch.setattr(assets, "_STATIC", tmp_path)
    assets.asset.cache_clear()
    with pytest.raises(SystemExit, match="The board is not built"):
        main(["week.ipynb"])


def test_a_download_that_fails_is_reported_and_leaves_the_earlier_site(
    monkeypatch, tmp_path_factory
):
    need_module("jupyterlite_pyodide_kernel")
    write(EARLIER_SITE)
    before = contents()
    monkeypatch.setattr("shutil.which", lambda name: None)  # So the packaged npm is used.
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path_factory.mktemp("empty cache")))
    with pytest.raises(SystemExit, match=r"(?s)Could not fetch Pyodide with npm.*ENOTCACHED"):
        main(["week.ipynb"])
    assert contents() == before


def test_a_rebuild_drops_old_notebooks_and_keeps_what_is_the_teachers_own():
    need_module("jupyterlite_pyodide_kernel")
    write(EARLIER_SITE | {"ford.toml": "name = 'Ford'"})
    main(["week.ipynb", "ford.toml"])
    files = {path.name for path in Path("site/files").iterdir()}
    assert files == {"ford.toml", "week.ipynb", "tutorial.ipynb", "battle.ipynb", "puzzles.ipynb"}
    assert Path("site/.git/HEAD").read_text() == "main"
    assert Path("site/CNAME").read_text() == "school.example"
