"""`python -m bm_widget examples`. tests/installing runs it from a wheel and from an sdist."""

from pathlib import Path

import pytest
from committed import FOLDER

from bm_widget.__main__ import main

NOTEBOOKS = {path.name: path.read_bytes() for path in FOLDER.glob("*.ipynb")}


@pytest.fixture(autouse=True)
def an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("given", "folder"), [([], "examples"), (["my term/bm"], "my term/bm")])
def test_it_copies_every_notebook_and_says_so(given, folder, capsys):
    main(["examples", *given])
    assert {path.name: path.read_bytes() for path in Path(folder).iterdir()} == NOTEBOOKS
    said = capsys.readouterr().out
    assert f"Copied {len(NOTEBOOKS)} notebooks to {Path(folder)}." in said
    assert "already there" not in said


def test_it_overwrites_nothing_and_names_what_it_left(capsys):
    Path("play.ipynb").write_text("my own notes")
    Path("design.ipynb").symlink_to("elsewhere")
    Path("modules.ipynb").touch()
    main(["examples", "."])
    assert Path("play.ipynb").read_text() == "my own notes"
    assert Path("modules.ipynb").read_text() == ""
    assert not Path("elsewhere").exists()
    copied, left = capsys.readouterr().out.split("already there")
    assert f"Copied {len(NOTEBOOKS) - 3} notebooks" in copied
    assert "\n  design.ipynb\n  modules.ipynb\n  play.ipynb\n" in left


def test_a_file_is_refused_as_the_folder():
    Path("examples").write_text("mine")
    with pytest.raises(SystemExit, match="examples is a file"):
        main(["examples"])
    assert Path("examples").read_text() == "mine"
