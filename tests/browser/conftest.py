from contextlib import ExitStack

import pytest

from jupyter_lab import NO_BROWSER, find_chromium, open_chromium, open_lab
from needs import need


@pytest.fixture(scope="session")
def shared_chromium():
    """Only one Playwright can be open at a time."""
    need(find_chromium(), NO_BROWSER)
    with open_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(shared_chromium, tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("lab"), shared_chromium) as lab:
        yield lab


@pytest.fixture
def show(lab):
    """Opens a notebook whose first cell displays `game`, and gives the notebook and its board."""
    notebooks = []

    def show(game, *more_cells, speed="instant", **options):
        first = f"import bm_widget as bm; game = {game}; game.widget.speed = {speed!r}\ngame"
        notebook = windows.enter_context(lab.notebook(first, *more_cells, **options))
        notebooks.append(notebook)
        notebook.run(0)
        return notebook, notebook.board()

    with ExitStack() as windows:
        yield show
    # The bundle is loaded from a blob, which tells its errors from JupyterLab's own.
    assert [error for notebook in notebooks for error in notebook.errors if "blob:" in error] == []
