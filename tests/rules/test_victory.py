import pytest

import bm_widget as bm
from bm_widget.rules.decisions import GameOver
from bm_widget.rules.position import context_of
from bm_widget.rules.victory import check_victory

from helpers import position, refusal

BORDERLANDS = bm.scenario("borderlands")


@pytest.mark.parametrize(
    ("kind", "enemy", "winner"), [("orcs", "archers", "chaos"), ("archers", "orcs", "imperial")]
)
def test_a_side_with_no_units_left_loses_at_once(kind, enemy, winner):
    game = position({"c7": kind, "d7": enemy}, kind, bystanders=False)
    game.attack("c7", "d7", skulls=3, shields=0)
    assert (game.outcome.winner, game.to_act, game.actions, game.turn) == (winner, None, [], 1)
    assert refusal(game, "end turn").rule == "game_over"


def test_losing_the_last_unit_loses_whatever_else_the_battle_asks():
    class ImperialOutlasts(bm.Module):
        def victory(self, view):
            return bm.Outcome("imperial") if len(view.units) == 1 else None

    game = position(
        {"c7": "orcs", "d7": "archers"}, "orcs", bystanders=False, modules=[ImperialOutlasts()]
    )
    game.attack("c7", "d7", skulls=3, shields=0)
    assert game.outcome.winner == "chaos"


def test_it_is_a_draw_if_both_armies_go_at_once():
    # No action of the base game does this, so the units are lifted by hand.
    table = context_of(position({}, "lord knights"))
    for unit in [*table.state.units.values()]:
        table.state.remove(unit)
    with pytest.raises(GameOver) as caught:
        check_victory(table)
    assert caught.value.outcome.winner is None


def test_chaos_wins_the_borderlands_the_moment_it_enters_the_tower():
    game = bm.Game(
        BORDERLANDS.replace(units={"f2": "goblins", "a12": "archers"}), cards=["goblins"]
    )
    game.move("f2", "f3")
    assert game.outcome == bm.Outcome("chaos", "the goblins took the tower on f3")


def test_imperial_wins_nothing_by_entering_its_own_tower():
    game = bm.Game(cards=["crossbowmen"])
    game.move("g2", "f3")
    assert game.outcome is None


def test_the_tower_is_an_objective_only_while_it_stands():
    units = {"f1": "cannon", "f5": "orcs", "e3": "goblins"}
    game = bm.Game(BORDERLANDS.replace(units=units), cards=["cannon"] * 3 + ["goblins"])
    for _ in range(3):
        game.fire("f1", "f5", path=["f2", "f3", "f4"], tiles=["flying", "explosion"])
        game.end_turn()
    game.move("e3", "f3")
    assert game.outcome is None


def test_a_turn_limit_ends_in_a_draw_once_that_turn_is_played():
    game = bm.Game(BORDERLANDS.replace(turn_limit=2), seed=0)
    game.end_turn()
    assert game.outcome is None
    game.end_turn()
    assert (game.outcome.winner, game.turn) == (None, 2)
