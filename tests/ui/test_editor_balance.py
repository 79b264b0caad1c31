"""The editor's Test button."""

import pytest
from editing import editing

import bm_widget as bm
from bm_widget.core.side_names import BOXED_NAMES
from bm_widget.ui.editor import balance_job

from helpers import strictly

SKIRMISH = bm.Scenario({"c7": "lord knights", "d7": "goblins"}, turn_limit=2)


@pytest.fixture(autouse=True)
def shortest_slices(monkeypatch):
    monkeypatch.setattr(balance_job, "SLICE_SECONDS", 0)
    monkeypatch.setattr(balance_job, "GAMES", 30)


def finished(hand):
    while (balance := hand.send("test", revision=hand.board.revision)["balance"])["played"] < 30:
        assert not balance["verdict"]
    strictly(balance)
    return balance


def test_it_gives_the_figures_of_a_study():
    scenario = SKIRMISH.replace(rules={"sides": {"imperial": "Wood Elves"}})
    balance, study = finished(editing(scenario)[1]), bm.simulate(scenario, 30, seed=0, n_jobs=1)
    assert [(row["label"], row["text"]) for row in balance["rows"]] == [
        ("Wood Elves", str(study.win_rate("imperial"))),
        ("Chaos", str(study.win_rate("chaos"))),
        ("Draw", str(study.win_rate("draw"))),
    ]
    assert balance["verdict"] == "Wood Elves are favoured."


# Of 200 fair tosses, 1.96 standard deviations are 13.9 heads.
@pytest.mark.parametrize(
    ("imperial", "chaos", "verdict"),
    [
        (0, 0, "Neither side won a game."),
        (87, 113, "Neither side is clearly favoured."),
        (86, 114, "Chaos is favoured."),
    ],
)
def test_it_names_a_favourite_only_with_evidence(imperial, chaos, verdict):
    assert balance_job.verdict({"imperial": imperial, "chaos": chaos}, BOXED_NAMES) == verdict


def test_a_change_ends_it_and_the_next_starts_afresh():
    editor, hand = editing(SKIRMISH)
    finished(hand)
    hand.use("unit ogre", "c8")
    assert hand.send("test", revision=0) == {"id": "1"}
    balance = hand.send("test", revision=1)["balance"]
    assert (balance["revision"], balance["played"], balance["rows"]) == (1, 0, [])
    editor.play()
    assert hand.send("test", revision=1) == {"id": "1"}


def test_a_position_with_a_fault_is_not_tested():
    _, hand = editing(bm.Scenario({"c7": "archers"}))
    assert hand.send("test")["refusal"] == "Fix the problem listed below first."
