"""The board with a panel of guidance, whatever the guide."""

import pytest

import bm_widget as bm
from bm_widget.reports.blocks import Text
from bm_widget.reports.page import Page
from bm_widget.storage.folders import state_folder
from bm_widget.ui.guide import Guide
from bm_widget.ui.widgets.board import Board

from helpers import Browser


def duel(kind):
    return bm.Game(bm.Scenario({"c7": kind, "g7": "orcs"}), cards=[kind], seed=0)


class Eastwards(Guide):
    """Two steps, in each of which only the move to d7 is played."""

    KINDS = ("archers", "lord knights")

    def __init__(self):
        super().__init__("eastwards", duel(self.KINDS[0])._match)
        self.index, self.verdict = 0, ""

    def panel(self):
        return {
            **dict.fromkeys(("label", "title", "text", "task", "tone"), ""),
            "verdict": self.verdict,
            "buttons": [{"key": key, "label": key, "primary": False} for key in ("why", "leave")],
            "steps": [{"title": kind, "done": False} for kind in self.KINDS],
            "current": self.index,
            "hexes": [],
        }

    def resume(self):
        self.go_to(self.progress.read().get("step", 0))

    def act(self, action, play):
        self.verdict = "Yes" if action.target == "d7" else "No"
        if action.target == "d7":
            play()

    def press(self, key):
        return Page("Why", [Text("Because.")])

    def go_to(self, index):
        self.index = index
        self.show(duel(self.KINDS[index])._match)
        self.progress.update({"step": index})


def visit(key="ann", own=None):
    browser = Browser(Board(own and own._match, guide=Eastwards()))
    browser.send("ping")
    browser.send("hello", key=key)
    return browser


def test_a_guide_judges_each_action_and_its_games_get_no_recovery_copy():
    browser = visit()
    before = browser.scene["revision"]
    browser.send("act", action="move c7 b7")
    assert (browser.scene["guide"]["verdict"], browser.scene["ready"]) == ("No", ["c7"])
    assert "moved on" in browser.send("press", key="why", revision=before)["refusal"]
    browser.send("act", action="move c7 d7")
    assert browser.scene["guide"]["verdict"] == "Yes"
    assert "d7" in [piece["hex"] for piece in browser.scene["pieces"]]
    assert "Because." in str(browser.send("press", key="why")["page"])
    assert bm.recent() == []


@pytest.mark.parametrize("command", ["restart", "step", "resign", "list files"])
def test_nothing_replaces_or_plays_the_game_behind_the_guide(command):
    browser = visit()
    assert browser.send(command)["refusal"] == "That is switched off here."
    assert command in browser.scene["forbidden"]


def test_leaving_shows_the_boards_own_game():
    browser = visit(own=bm.Game(seed=0))
    browser.send("press", key="leave")
    assert browser.scene["guide"] is None
    assert browser.state["_sheet"]["name"] == bm.scenario("borderlands").name


def test_on_a_shared_page_each_visitor_has_their_own_progress(monkeypatch):
    monkeypatch.setenv("VOILA_APP_PORT", "1")
    visit("ann").send("go to", step=1)
    assert [visit(key).scene["guide"]["current"] for key in ("bob", "ann")] == [0, 1]


@pytest.mark.parametrize("damage", ["", "[1]", '{"entries": 3}', "{}"])
def test_a_damaged_progress_file_starts_afresh(damage):
    visit().send("go to", step=1)
    next(state_folder().rglob("*.progress")).write_text(damage)
    assert visit().scene["guide"]["current"] == 0


def test_a_disk_that_fails_is_reported_and_play_goes_on():
    state_folder().parent.mkdir(parents=True, exist_ok=True)
    state_folder().write_text("a file in the folder's place")
    browser = visit()
    browser.send("go to", step=1)
    assert browser.scene["guide"]["current"] == 1
    assert "progress will be lost" in browser.state["_files"]["warning"]
