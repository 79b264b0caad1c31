import json

import bm_widget as bm
from bm_widget.ui.scene.help import advice_for


def hint_in(units, card, **more):
    game = bm.Game(bm.Scenario(units, **more), cards=[card], seed=0)
    return game, advice_for(game._match)


def test_an_ending_gets_the_best_finish_and_a_comparison():
    units = {
        "c7": "imperial knights",
        "d8": "lord knights",
        "d7": bm.Unit("orcs", wounds=2),
        "e8": bm.Unit("goblins", wounds=1),
    }
    _, hint = hint_in(units, "imperial knights + lord knights")
    assert (hint["from"], hint["to"]) in [("c7", "d7"), ("d8", "e8")]
    assert hint["text"].endswith("to win in this turn, 57%. The next best gives 50%.")
    assert "989573/1990656" in json.dumps(hint["page"])


def test_with_no_win_in_reach_it_counts_points():
    units = {"c7": "archers", "d7": bm.Unit("orcs", wounds=2), "k2": "goblins"}
    _, hint = hint_in(units, "archers")
    # Three dice hit three 595 times in 864, and orcs cost 5 points.
    assert "most points in this turn, 3.4 on average. The next best gains 0.0." in hint["text"]


def test_a_quiet_or_large_turn_gets_the_experts_advice():
    for game, hint in (
        hint_in({"c2": "archers", "k9": "orcs"}, "archers"),
        (large := bm.Game(cards=["imperial army"], seed=0), advice_for(large._match)),
    ):
        assert hint["text"].endswith(game.hint().reason)
        assert hint["page"] is None
