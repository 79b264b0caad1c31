"""The manual's Python runs, and what it lists is what there is."""

import re
from pathlib import Path

import pytest
from IPython.display import display

import bm_widget as bm
from bm_widget.core.events import Event, SideEvent, recorded_fields

ROOT = Path(__file__).parent.parent
PAGES = {
    page.relative_to(ROOT).as_posix().removeprefix("docs/"): page.read_text("utf-8")
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
}


@pytest.mark.parametrize("page", sorted(page for page in PAGES if "```python" in PAGES[page]))
def test_the_python_on_each_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"display": display}  # As in a notebook.
    for block in re.findall(r"```python\n(.*?)```", PAGES[page], re.S):
        exec(compile(block, page, "exec"), names)
    assert names["bm"] is bm


def test_every_public_name_is_in_the_manual():
    manual = "".join(text for page, text in PAGES.items() if page != "architecture.md")
    assert [name for name in bm.__all__ if f"bm.{name}" not in manual] == []
    assert [
        name
        for name in [*dir(bm.Game), *dir(bm.Campaign)]
        if name[0] != "_" and not re.search(rf"[`.]{name}\b", manual)
    ] == []


def test_every_event_and_field_is_in_the_manual():
    rows = PAGES["api.md"].partition("### Events")[2].partition("##")[0].splitlines()
    events = [*Event.__subclasses__(), *SideEvent.__subclasses__()]
    for event in (each for each in events if each.__name__ not in ("Reported", "SideEvent")):
        (row,) = [
            row for row in rows if row.startswith("|") and f"`{event.kind}`" in row.split("|")[1]
        ]
        assert all(f"`{field.name}`" in row for field in recorded_fields(event))


def test_all_that_a_module_can_use_is_in_the_manual():
    own = set(vars(bm.kit.Position)) | set(vars(bm.kit.Referee))
    names = [name for name in [*vars(bm.Module), *own, *bm.kit.__all__] if name[0] != "_"]
    assert [name for name in names if not re.search(rf"[`. ]{name}[`(\[]", PAGES["hooks.md"])] == []


def test_every_link_leads_to_a_page_and_its_heading():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for path, heading in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                slugs = [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
                assert heading in slugs, (page.name, path, heading)
