import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, kinds, reach, refusal, snapshot

POINTS = ["c7", "f7", "i7"]
# Where no unit stands, so that no advance interrupts a test.
NO_ZONES = {"imperial": "a1", "chaos": "a12"}


def field(units, *cards, owners=None, zones=NO_ZONES, terrain=None, more=None, **options):
    """Three points on open ground. After `cards`, every card is the Imperial Lord's."""
    opening = {"points": POINTS, "owners": owners or {}, "start_zones": zones}
    scenario = bm.Scenario(
        BYSTANDERS | units,
        map=FIELD,
        terrain=terrain or {},
        modules=["control_points"],
        opening={"control_points": opening, **(more or {})},
    )
    script = [] if "hands" in options.get("modules", ()) else [*cards, *["imperial lord"] * 20]
    return bm.Game(scenario, cards=script, **{"seed": 0} | options)


def owners(game):
    points = game.module("control_points").owners(game)
    return {hex: side for hex, side in points.items() if side}


def end_round(game):
    """Do nothing until the round's last turn is over. Gives what then happens."""
    while game.turn % 6 or "end turn" not in game.actions:
        game.act(game.actions[-1])
    return game.end_turn()


def test_a_unit_on_a_point_captures_it_as_the_sixth_turn_ends():
    game = field({"c7": "archers", "f7": "orcs"})
    for _ in range(5):
        game.end_turn()
    assert (game.turn, owners(game)) == (6, {})
    captures = [(e.side, e.hex) for e in game.end_turn() if e.kind == "capture"]
    assert captures == [("imperial", "c7"), ("chaos", "f7")]
    assert owners(game) == {"c7": "imperial", "f7": "chaos"}
    assert game.status == ["Control points: Imperial 1, Chaos 1. Scored after turn 12"]
    assert "capture" not in kinds(end_round(game))


def test_a_card_with_no_unit_does_not_bring_the_end_of_the_round_nearer():
    game = field({"c7": "archers", "f7": "orcs"}, *["goblins"] * 6)
    assert (game.turn, owners(game)) == (1, {})


def test_a_card_that_is_lost_still_counts_towards_the_round():
    class Mutiny(bm.Module):
        def cancels_card(self, play, card):
            return card.side == "chaos"

    game = field({"c7": "archers", "f7": "orcs"}, *["orcs"] * 6, modules=[Mutiny()])
    assert (game.turn, len(owners(game))) == (7, 2)


def test_a_point_needs_no_garrison():
    game = field({"c7": "archers"}, "archers", owners={"c7": "imperial", "f7": "chaos"})
    game.move("c7", "d7")
    end_round(game)
    assert owners(game) == {"c7": "imperial", "f7": "chaos"}


@pytest.mark.parametrize("stays", [True, False])
def test_an_intruder_makes_a_point_neutral_and_must_stay_to_capture_it(stays):
    game = field({"b7": "orcs"}, "orcs", "orcs", owners={"c7": "imperial"})
    _, lost = game.move("b7", "c7")
    assert (lost.kind, lost.side, lost.hex, owners(game)) == ("point lost", "imperial", "c7", {})
    game.end_turn()
    if not stays:
        game.move("c7", "d7")
    end_round(game)
    assert owners(game) == ({"c7": "chaos"} if stays else {})


def test_neither_passing_through_nor_a_friends_arrival_changes_a_point():
    held = {"c7": "imperial", "f7": "chaos"}
    game = field(
        {"b7": "wolf riders", "e7": "orcs"}, "wolf riders: double move", "orcs", owners=held
    )
    assert game.move("b7", "d7")[0].path == ("c7", "d7")
    game.end_turn()
    game.move("e7", "f7")
    assert owners(game) == held


def test_each_step_of_the_ogre_is_a_move_that_ends():
    game = field({"b7": "ogre"}, "ogre", owners={"c7": "imperial"}, force={"ogre": ["move"] * 2})
    game.move("b7", "c7")
    game.move("c7", "d7")
    assert owners(game) == {}


@pytest.mark.parametrize(("wounds", "left"), [(0, {}), (2, {"f7": "imperial"})])
def test_a_fall_onto_a_point_spoils_it_unless_it_kills(wounds, left):
    units = {"d7": "men-at-arms", "e7": bm.Unit("orcs", wounds=wounds)}
    walls = {"d7": "wall", "e7": "wall"}
    game = field(units, "men-at-arms", owners={"f7": "imperial"}, terrain=walls)
    assert "retreat" in kinds(game.attack("d7", "e7", skulls=0, retreats=2))
    assert owners(game) == left


@pytest.mark.parametrize(
    ("held", "max_drain", "drain"),
    [
        ("i--", None, ("chaos", 1)),
        ("ccc", None, ("imperial", 3)),
        ("icc", None, ("imperial", 1)),
        ("ic-", None, None),
        ("ccc", 2, ("imperial", 2)),
        ("ccc", 0, None),
    ],
)
def test_the_side_with_fewer_points_takes_the_difference_in_wounds(held, max_drain, drain):
    sides = {"i": "imperial", "c": "chaos"}
    game = field(
        {"a5": "archers"},
        owners={hex: sides[mark] for hex, mark in zip(POINTS, held, strict=True) if mark in sides},
        modules=[bm.ControlPoints(max_drain=max_drain)],
    )
    told = [(e.side, e.wounds) for e in end_round(game) if e.kind == "drain"]
    assert told == ([drain] if drain else [])
    for _ in range(drain[1] if drain else 0):
        assert (game.turn, game.to_act) == (6, drain[0])
        game.act(game.actions[0])
    assert game.turn == 7


def test_the_victim_gives_out_the_wounds_one_at_a_time_with_no_defence():
    game = field({"a5": bm.Unit("orcs", wounds=2)}, owners={"c7": "imperial", "f7": "imperial"})
    end_round(game)
    assert (game.to_act, game.actions) == ("chaos", ["wound a5", "wound l12"])
    for action in ("pass", "wound l1"):
        assert refusal(game, action).rule == "drain"
    assert kinds(game.act("wound a5")) == ["destroyed"]
    assert game.actions == ["wound l12"]
    game.act("wound l12")
    assert game.unit_at("l12").wounds == 1


def test_a_point_wounds_in_the_round_of_its_capture_and_can_win_the_battle():
    game = field({"c7": "archers", "f7": "archers", "l12": bm.Unit("orcs", wounds=2)})
    assert kinds(end_round(game)) == ["capture", "capture", "drain"]
    game.act("wound l12")
    assert game.outcome.winner == "imperial"


def test_with_hands_a_round_is_three_turns_each():
    game = field({"c7": "archers"}, modules=["hands"])
    assert "capture" in kinds(end_round(game))
    assert sorted(e.side for e in game.log if e.kind == "turn") == ["chaos"] * 3 + ["imperial"] * 3


CAMPS = {"imperial": "a1:f1", "chaos": "a12:e12"}
AROUND_C7 = {"b7", "d7", "c6", "d6", "c8", "d8"}


def test_up_to_three_units_advance_from_the_start_zone_to_hexes_beside_a_held_point():
    units = dict.fromkeys(["a1", "b1", "c1", "d1", "a3"], "archers") | {"f1": "orcs"}
    game = field(units, owners={"c7": "imperial", "f7": "chaos"}, zones=CAMPS)
    assert {action.origin for action in game.actions[:-1]} == {"a1", "b1", "c1", "d1"}
    assert reach(game, "advance", "a1") == AROUND_C7
    assert refusal(game, "advance a1 e7").rule == "advances"
    for action in ("advance a1 b7", "advance b1 d7"):
        game.act(action)
    assert reach(game, "advance", "c1") == AROUND_C7 - {"b7", "d7"}
    game.act("advance c1 c6")
    assert (game.turn, game.unit_at("c6").kind) == (1, "archers")
    assert "initiative" not in kinds(game.log)


def test_an_advance_is_logged_and_saved_as_an_advance_and_not_as_a_long_move(tmp_path):
    game = field({"a1": "archers"}, owners={"c7": "imperial"}, zones=CAMPS)
    event = game.act("advance a1 b7")[0]
    assert (event.kind, str(event)) == ("advance", "Archers advance from a1 straight to b7.")
    game.save(tmp_path / "game.json")
    assert bm.load(tmp_path / "game.json").log == game.log


def test_advances_follow_the_wounds_and_come_before_the_next_card():
    game = field({"a1": "archers", "c7": "archers"}, zones=CAMPS)
    end_round(game)
    game.act("wound l12")
    assert (game.turn, game.card, reach(game, "advance", "a1")) == (6, None, AROUND_C7)
    assert kinds(game.act("pass")) == ["card"]


def test_a_unit_advances_once_a_round_even_within_its_zone():
    game = field({"a1": "archers"}, owners={"c7": "imperial"}, zones={"imperial": ["a1", "b7"]})
    game.act("advance a1 b7")
    assert game.turn == 1


def test_an_advance_needs_a_hex_that_the_unit_may_enter_and_that_is_no_point():
    scenario = bm.Scenario(
        {"a1": "archers", "b1": "imperial knights", "l12": "orcs"},
        map=FIELD,
        terrain={"b7": "tower", "c6": "marsh", "d6": "wall"},
        opening={"control_points": {"points": ["c7", "d7"], "owners": {"c7": "imperial"}}},
    )
    game = bm.Game(scenario, modules=["control_points"], seed=0)
    assert reach(game, "advance", "a1") == {"b7", "c8", "d8"}
    assert reach(game, "advance", "b1") == {"c8", "d8"}


@pytest.mark.parametrize(
    ("walls", "free"), [([], False), (["a1"], True), (["a2"], True), (["a1", "a2"], False)]
)
def test_an_enemy_beside_a_unit_and_on_its_level_keeps_it_from_advancing(walls, free):
    units, terrain = {"a1": "archers", "a2": "orcs"}, dict.fromkeys(walls, "wall")
    game = field(units, owners={"c7": "imperial"}, zones=CAMPS, terrain=terrain)
    assert bool(reach(game, "advance", "a1")) == free


@pytest.mark.parametrize(
    ("courtyard", "hexes"),
    [
        (["c7", "b7"], AROUND_C7),
        (["b7"], AROUND_C7 - {"b7"}),
        (["a1"], AROUND_C7),
        (["a1", "c7", "b7"], {"b7"}),
    ],
)
def test_an_advance_crosses_the_castles_walls_only_to_the_side_of_its_point(courtyard, hexes):
    game = field(
        {"a1": "archers"},
        owners={"c7": "imperial"},
        more={"siege": {"courtyard": courtyard, "siege_towers": []}},
        modules=["siege"],
    )
    assert reach(game, "advance", "a1") == hexes


@pytest.mark.parametrize(
    ("d20", "order"), [([20, 1], ["imperial", "chaos"]), ([7, 7, 3, 4], ["chaos", "imperial"])]
)
def test_the_higher_d20_advances_first_and_a_tie_is_rolled_again(d20, order):
    held = {"c7": "imperial", "f7": "chaos"}
    game = field({"a1": "archers", "a12": "orcs"}, owners=held, force={"d20": d20})
    (roll,) = game.log
    assert (roll.kind, roll.side, [roll.imperial, roll.chaos]) == ("initiative", order[0], d20[-2:])
    for side in order:
        assert game.to_act == side
        game.act("pass")
    assert game.card == "imperial lord"


def test_initiative_does_not_disturb_the_alternation_of_hands():
    game = field(
        {"a1": "archers", "a12": "orcs"},
        owners={"c7": "imperial", "f7": "chaos"},
        modules=["hands"],
        force={"first": ["imperial"], "d20": [1, 20, 1, 20]},
    )
    while game.turn < 8:
        game.act(game.actions[-1])
    assert [e.side for e in game.log if e.kind == "initiative"] == ["chaos"] * 2
    assert [e.side for e in game.log if e.kind == "turn"] == ["imperial", "chaos"] * 4


@pytest.mark.parametrize("roll", [0, 21, "high"])
def test_a_d20_has_only_twenty_faces(roll):
    with pytest.raises(bm.IllegalActionError, match="from 1 to 20"):
        field({}, force={"d20": [roll]})


@pytest.mark.parametrize("max_drain", [-1, 1.5, "two", True])
def test_a_bad_cap_is_refused(max_drain):
    with pytest.raises(ValueError, match=r"max_drain.*whole number"):
        bm.ControlPoints(max_drain=max_drain)


def test_a_game_saved_between_rounds_goes_on_the_same(tmp_path):
    game = field({"a1": "archers", "c7": "archers", "f7": "archers"})
    end_round(game)
    game.save(tmp_path / "game.json")
    loaded = bm.load(tmp_path / "game.json")
    for each in (game, loaded):
        each.play(turns=8)
    assert (snapshot(loaded), owners(loaded)) == (snapshot(game), owners(game))


def test_greedy_walks_to_a_point_and_stays_to_capture_it():
    game = field({"a7": "men-at-arms"}, *["men-at-arms"] * 6)
    game.play(turns=6)
    assert owners(game) == {"c7": "imperial"}


def test_greedy_spoils_a_point_rather_than_fight():
    game = field({"b7": "orcs", "a7": "archers"}, "orcs", owners={"c7": "imperial"})
    assert "point lost" in kinds(game.step())


def test_greedy_gives_a_wound_to_a_unit_that_survives_it():
    units = {"a5": bm.Unit("goblins", wounds=2), "b5": "goblins"}
    end_round(game := field(units, owners={"c7": "imperial"}))
    assert game.hint("greedy") == "wound b5"


@pytest.mark.parametrize(("enemy", "verb"), [("c9", "advance"), ("a3", "pass")])
def test_greedy_advances_only_towards_the_enemy(enemy, verb):
    game = field({"a1": "men-at-arms", enemy: "orcs"}, owners={"c7": "imperial"})
    assert game.hint("greedy").split()[0] == verb
