"""Control points: where the points and the start zones lie, and the units that wait."""

from collections import Counter

import pytest

import bm_widget as bm

from helpers import FIELD, kinds, refusal

ZONES = {"imperial": "north", "chaos": "south"}


def laid_out(opening=None, **parts):
    opening = {"control_points": opening or {}}
    return bm.Game(bm.Scenario(modules=["control_points"], opening=opening, **parts), seed=0)


def points(game):
    return [*game.module("control_points").owners(game)]


def besieged(units, *cards, owners=None, hands=None, **options):
    """Two archers and the crossbowmen wait for a1 and b1, which `units` must fill."""
    zones = {"imperial": "a1:b1", "chaos": "a12"}
    opening = {"points": ["c7", "f7"], "owners": owners or {}, "start_zones": zones}
    scenario = bm.Scenario(
        units,
        map=FIELD,
        armies=[bm.Army("imperial", {"archers": 2, "crossbowmen": 1})],
        zones={"imperial": "north"},
        modules=["control_points", *["hands"] * bool(hands)],
        opening={"control_points": opening, "hands": hands or {}},
    )
    return bm.Game(scenario, cards=cards, **{"seed": 0} | options)


GARRISON = {"a1": "men-at-arms", "b1": "men-at-arms", "l12": "chaos lord"}


def march_out(game):
    if "pass" in game.actions:
        game.act("pass")
    game.move("a1", "a2")
    game.move("b1", "b2")
    game.end_turn()


def wait_until(game, verb):
    while not game.actions[0].startswith(verb):
        assert game.turn < 7
        game.act(game.actions[-1])


def test_the_default_points_are_the_middle_hex_and_two_pairs_opposite_about_it():
    # Rows of 9 and 10 hexes, so that e5 is the very centre.
    rows = "\n".join(f"{n} {' ' * (n % 2)}{' .' * (10 - n % 2)}" for n in range(1, 10))
    game = laid_out(units={"a1": "archers", "i9": "orcs"}, map=rows)
    middle, *others = points(game)
    assert (middle, len(set(others))) == ("e5", 4)
    for one, other in (others[:2], others[2:]):
        assert game.distance(one, "e5") == game.distance(other, "e5")
        assert game.distance(one, other) == 2 * game.distance(one, "e5")


def test_on_the_mat_the_default_pairs_favour_neither_edge():
    middle, *others = points(laid_out(zones=ZONES))
    assert middle == "g6"
    assert sorted(int(hex[1:]) - 1 for hex in others) == sorted(12 - int(h[1:]) for h in others)


def test_a_default_point_avoids_start_zones_and_ground_that_some_unit_cannot_enter():
    usual = points(laid_out(units={"a1": "archers", "l12": "orcs"}, map=FIELD))
    game = laid_out(
        units={usual[0]: "archers", "l12": "orcs"},
        terrain={usual[1]: "marsh", usual[2]: "tower"},
        map=FIELD,
    )
    assert [*map(game.distance, usual, points(game))] == [1, 1, 1, 0, 0]


def test_a_named_point_moves_only_when_terrain_is_laid_on_it_and_keeps_its_owner():
    # Of the neighbours of f7, f6 is a point and g6 is in a start zone.
    opening = {"points": ["f7", "f6"], "owners": {"f7": "chaos"}, "start_zones": {"chaos": "g6"}}
    game = laid_out(opening, map=FIELD, zones=ZONES, lays_terrain="imperial")
    game.act("lay marsh f7")
    game.act(game.actions[-1])
    assert game.module("control_points").owners(game) == {"e7": "chaos", "f6": None}


def test_a_start_zone_is_the_eight_hexes_nearest_the_middle_of_the_edge():
    game = laid_out(zones=ZONES)
    assert set(game.zones["imperial"]) == {"e1", "f1", "g1", "h1", "e2", "f2", "g2", "h2"}
    assert set(game.zones["chaos"]) == {"e11", "f11", "g11", "h11", "e12", "f12", "g12", "h12"}


def test_a_start_zone_makes_up_for_a_point_or_a_marsh_in_its_way():
    zone = laid_out({"points": ["g2"]}, zones=ZONES, terrain={"g1": "marsh"}).zones["imperial"]
    assert len(set(zone) - {"g1", "g2"}) == 8


def test_a_fixed_deployment_stands_and_is_the_start_zone_but_for_its_points():
    units = {"a1": "archers", "c3": "archers", "e5": "archers", "l12": "orcs"}
    game = laid_out({"points": ["e5", "l12"]}, units=units, map=FIELD)
    assert {unit.hex: unit.kind for unit in game.units} == units
    assert game.zones == {"imperial": ("a1", "c3")}


def test_a_castle_has_one_point_in_its_courtyard_and_the_rest_of_that_is_the_start_zone():
    walls = {f"{x}9": "wall" for x in "defhij"} | {"g9": "open gate"}
    opening = {"siege": {"courtyard": "d10:j12"}}
    zones = {"imperial": "d9:j12", "chaos": "north"}
    scenario = bm.Scenario(map=FIELD, terrain=walls, zones=zones, opening=opening)
    game = bm.Game(scenario, modules=["control_points"], seed=0)
    courtyard = {f"{x}{row}" for x in "defghij" for row in (10, 11, 12)}
    assert (len(points(game)), len(courtyard & set(points(game)))) == (5, 1)
    assert not set(walls) & set(points(game))
    assert set(game.zones["imperial"]) == courtyard - set(points(game))


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        ({"points": ["z9"]}, "points.*z9"),
        ({"points": ["b5"]}, "b5: Every unit must be able to enter it"),
        ({"points": ["c5"]}, "c5: Every unit must be able to enter it"),
        ({"points": ["d5"]}, "d5: .*never in a gate"),
        ({"points": ["f7", "F7"]}, "f7: A point is named once"),
        ({"points": ["f7"], "owners": {"g7": "chaos"}}, "g7: It is not among the points"),
        ({"points": ["f7"], "owners": {"f7": "elves"}}, "no side 'elves'"),
        ({"start_zones": {"chaos": "b5"}}, "chaos: None of its units could stand"),
        ({"points": ["f7"], "start_zones": {"chaos": ["b5", "f7"]}}, "None of its units"),
        ({"start_zones": {"chaos": "a7:c7", "imperial": "c7:e7"}}, "both hold c7"),
        ({"owner": {}}, "Did you mean 'owners'"),
    ],
)
@pytest.mark.parametrize("max_points", [None, 30])
def test_a_bad_opening_is_refused(opening, message, max_points):
    terrain = {"b5": "marsh", "c5": "tower", "d5": "open gate", "e5": "wall"}
    with pytest.raises(bm.ScenarioError, match=message):
        laid_out(opening, map=FIELD, zones=ZONES, terrain=terrain, max_points=max_points)


def test_the_box_armies_fill_their_zones_with_the_units_that_they_choose_and_the_rest_wait():
    game = laid_out(zones=ZONES)
    assert len({action.piece for action in game.actions}) == 8
    while game.turn == 0:
        assert "pass" not in game.actions
        game.act(game.actions[-1])
    assert {unit.hex for unit in game.units} == {*game.zones["imperial"], *game.zones["chaos"]}
    assert Counter(unit.side for unit in game.off_board) == {"imperial": 3, "chaos": 6}


def test_the_hands_are_dealt_once_the_armies_are_deployed():
    game = bm.Game(bm.Scenario(zones=ZONES), modules=["control_points", "hands"], seed=0)
    while game.turn == 0:
        assert game.hand == []
        game.act(game.actions[0])
    assert len(game.hand) == {"imperial": 6, "chaos": 7}[game.to_act]
    assert all(game.unit_at(card) for card in game.hand)


def test_the_card_of_a_reserve_stays_in_the_deck_and_brings_nothing_on():
    game = besieged(GARRISON, "men-at-arms", "archers", "chaos lord")
    march_out(game)
    assert kinds(game.log)[-2:] == ["card passed", "card"]
    assert (game.turn, len(game.off_board)) == (2, 3)


def test_a_capture_lets_any_number_of_reserves_enter_before_the_wounds():
    game = besieged(GARRISON | {"c7": "cannon"}, *["men-at-arms"] * 7)
    march_out(game)
    wait_until(game, "deploy")
    assert (game.turn, game.log[-1].kind) == (6, "capture")
    assert refusal(game, "deploy archers c1").rule == "outside_zone"
    assert refusal(game, "end turn").rule == "must_enter"
    game.deploy("crossbowmen", "b1")
    assert game.actions == ["deploy archers a1", "pass"]
    assert kinds(game.act("pass")) == ["drain"]


def test_holding_a_point_brings_on_no_reserves_and_they_do_not_advance():
    game = besieged(GARRISON, *["men-at-arms"] * 7, owners={"c7": "imperial", "f7": "chaos"})
    march_out(game)
    for _ in range(5):
        game.end_turn()
    assert (game.turn, len(game.off_board)) == (7, 3)


def test_losing_a_point_lets_reserves_enter_at_once_in_the_enemys_turn():
    game = besieged(GARRISON | {"b7": "orcs"}, "men-at-arms", "orcs", owners={"c7": "imperial"})
    march_out(game)
    game.move("b7", "c7")
    assert game.to_act == "imperial"
    game.deploy("archers", "a1")
    game.deploy("archers", "b1")
    assert (game.turn, game.to_act, len(game.off_board)) == (2, "chaos", 1)


def test_an_enemy_that_starts_on_a_held_point_captures_it_and_the_losers_reserves_enter():
    game = besieged(GARRISON | {"c7": "orcs"}, *["men-at-arms"] * 7, owners={"c7": "imperial"})
    march_out(game)
    wait_until(game, "deploy")
    assert (game.log[-1].kind, game.log[-1].side, game.to_act) == ("capture", "chaos", "imperial")


def test_spoiling_a_point_brings_on_none_of_the_intruders_reserves():
    game = besieged(GARRISON | {"b7": "cannon"}, "men-at-arms", "cannon", owners={"c7": "chaos"})
    march_out(game)
    assert kinds(game.move("b7", "c7")) == ["move", "point lost"]
    assert game.actions == ["end turn"]


def test_a_side_whose_last_unit_on_the_board_falls_must_fill_its_zone_and_fights_on():
    game = besieged({"a1": "men-at-arms", "b1": "orcs"}, "orcs")
    game.move("b1", "b2")
    game.attack("b2", "a1", skulls=3, shields=0)
    for hex in ("a1", "b1"):
        assert refusal(game, "pass").rule == "must_enter"
        game.deploy("archers", hex)
    assert (game.outcome, game.to_act) == (None, "chaos")


def test_with_its_zone_overrun_a_side_wounds_its_reserves_and_enters_when_a_hex_is_free():
    game = besieged({"a1": "orcs", "b1": "orcs"}, *["orcs"] * 7, owners={"c7": "chaos"})
    wait_until(game, "wound")
    assert game.actions == ["wound archers", "wound crossbowmen"]
    game.act("wound crossbowmen")
    game.move("a1", "a2")
    assert game.actions == ["deploy archers a1", "deploy crossbowmen a1"]
    game.deploy("crossbowmen", "a1")
    assert game.unit_at("a1").wounds == 1


def test_of_reserves_that_are_alike_the_healthiest_takes_a_wound():
    held = {"c7": "chaos", "f7": "chaos"}
    game = besieged({"a1": "orcs", "b1": "orcs"}, *["orcs"] * 7, owners=held)
    wait_until(game, "wound")
    for _ in range(2):
        game.act("wound archers")
    assert [unit.wounds for unit in game.off_board if unit.kind == "archers"] == [1, 1]


def test_reserves_take_no_wound_while_a_unit_is_on_the_board():
    game = besieged(GARRISON, *["men-at-arms"] * 7, owners={"c7": "chaos"})
    wait_until(game, "wound")
    assert game.actions == ["wound a1", "wound b1"]


def test_a_side_loses_when_its_last_reserve_is_destroyed():
    held = {"c7": "chaos", "f7": "chaos"}
    game = besieged({"a1": "orcs", "b1": "orcs"}, *["orcs"] * 30, owners=held)
    while not game.outcome:
        game.act(game.actions[-1])
    # Nine lives, at two a round.
    assert (game.outcome.winner, game.turn) == ("chaos", 30)


def test_greedy_brings_on_its_reserves():
    game = besieged(GARRISON | {"c7": "cannon"}, *["men-at-arms"] * 7)
    game.play(turns=6)
    assert kinds(game.log).count("deploy") == 2


def test_reserves_count_towards_the_hand_size_and_their_cards_are_replaced():
    force = {"hand": ["crossbowmen", "a1", "archers", "a1", "b1"]}
    game = besieged(GARRISON, hands={"first": "imperial"}, force=force)
    assert game.hand == ["a1", "a1", "b1"]


def test_an_opening_hand_holds_no_card_of_a_reserve():
    hands = {"first": "imperial", "imperial": ["crossbowmen", "archers"]}
    game = besieged(GARRISON | {"e5": "archers"}, hands=hands, force={"hand": ["b1"]})
    assert game.hand == ["b1", "e5"]


def test_a_card_that_was_set_aside_joins_the_discards_when_its_unit_enters():
    game = besieged(
        GARRISON | {"b7": "orcs"},
        owners={"c7": "imperial"},
        hands={"first": "imperial", "chaos": ["b7"]},
        force={"hand": ["crossbowmen", "a1", "b1", "b1", "a1", "a1"]},
    )
    for action in ("pass", "play a1", "play b1", "move b1 b2", "end turn", "play b7", "move b7 c7"):
        game.act(action)
    before = game.notes("hands").imperial
    game.deploy("crossbowmen", "b1")
    after, card = game.notes("hands").imperial, game.unit_at("b1").id
    assert (before.aside, after.aside) == ((card,), ())
    assert Counter(after.discards) - Counter(before.discards) == {card: 1}


def test_a_scenarios_own_reserves_enter_where_their_side_stands():
    start = bm.Scenario(
        {"a1": "archers", "l12": "orcs"}, reserves=["ogre"], modules="control_points"
    )
    game = bm.Game(start, seed=0)
    assert ([unit.kind for unit in game.off_board], game.zones["chaos"]) == (["ogre"], ("l12",))
    with pytest.raises(bm.ScenarioError, match="start_zones, chaos: All its units are in reserve"):
        bm.Game(start.remove("l12"))
