"""The manual's Python runs, and what it lists is what there is."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

import bm_widget as bm
from bm_widget.model.events import Event

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


@pytest.mark.parametrize("page", sorted(page for page in PAGES if "```python" in PAGES[page]))
def test_the_python_on_each_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", PAGES[page], re.S):
        exec(compile(block, page, "exec"), names)
    assert names["bm"] is bm


def test_every_public_name_is_in_the_manual():
    manual = "".join(PAGES[f"{page}.md"] for page in ("api", "battles", "files", "teaching"))
    assert [name for name in bm.__all__ if f"bm.{name}" not in manual] == []
    assert [
        name
        for name in [*dir(bm.Game), *dir(bm.Campaign)]
        if name[0] != "_" and not re.search(rf"[`.]{name}\b", manual)
    ] == []


def test_every_event_and_field_is_in_the_manual():
    rows = PAGES["api.md"].partition("### Events")[2].partition("##")[0].splitlines()
    for event in Event.__subclasses__():
        (row,) = [
            row for row in rows if row.startswith("|") and f"`{event.kind}`" in row.split("|")[1]
        ]
        assert all(f"`{field.name}`" in row for field in fields(event))
