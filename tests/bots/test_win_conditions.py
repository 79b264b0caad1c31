"""The built-in bots play for whatever wins the battle, and not only for kills."""

import pytest

import bm_widget as bm

from helpers import FIELD

pytestmark = pytest.mark.parametrize("bot", ["easy", "greedy", "expert"])

OBJECTIVES = [
    (key, side, hex)
    for key in bm.scenarios()
    for side, hexes in bm.scenario(key).objectives.items()
    for hex in hexes
]


def castle(units, turns, **changes):
    """The castle with a gap where its gate was. The gap is inside."""
    built_in = bm.scenario("castle")
    courtyard = [*built_in.opening["siege"]["courtyard"], "g9"]
    return bm.Scenario(
        units,
        map=built_in.map,
        terrain={hex: tile for hex, tile in built_in.terrain.items() if hex != "g9"},
        opening={"siege": {"courtyard": courtyard, "siege_towers": []}},
        turn_limit=turns,
        **changes,
    )


def idle(view, actions):
    return actions[-1]


def winner(scenario, bot, *cards, **options):
    game = bm.Game(scenario, cards=cards, **{"imperial": bot, "chaos": bot, "seed": 0} | options)
    game.play()
    return game.outcome.winner


@pytest.mark.parametrize("modules", [(), ["hands"]])
def test_cavalry_that_can_reach_no_enemy_ride_into_the_castle(bot, modules):
    units = {"d9": "men-at-arms", "g8": "wolf riders", "h8": "wolf riders"}
    scenario = castle(units | {"g7": "champions of chaos"}, 150)
    assert winner(scenario, bot, modules=modules, imperial=idle) == "chaos"


def test_the_only_unit_inside_stays_there_on_the_last_turn(bot):
    scenario = castle({"g9": "lord knights", "g7": "goblins", "a1": "orcs"}, 1)
    assert winner(scenario, bot, "lord knights") == "imperial"


@pytest.mark.parametrize(
    ("card", "side", "weak"),
    [("lord knights", "imperial", "goblins"), ("ogre", "chaos", "archers")],
)
def test_it_steps_in_on_the_last_turn_rather_than_attack(bot, card, side, weak):
    far = "orcs" if side == "imperial" else "archers"
    assert winner(castle({"g8": card, "f7": weak, "a1": far}, 1), bot, card) == side


def test_the_unit_in_the_gap_makes_room_for_a_friend(bot):
    units = {"g9": "wolf riders", "g8": "wolf riders", "c12": "men-at-arms", "g6": "lord knights"}
    assert winner(castle(units, 1), bot, "wolf riders") == "chaos"


def test_it_makes_room_even_if_a_stronger_enemy_waits_inside(bot):
    units = {"g9": bm.Unit("goblins", wounds=2), "g8": "orcs", "e11": "lord knights"}
    assert winner(castle(units, 3), bot, "goblins + orcs", "goblins + orcs", "orcs") == "chaos"


def test_units_leave_a_fight_in_time_to_get_inside(bot):
    # The orcs have just the four cards that they need to reach the gap.
    scenario = castle({"g5": "orcs", "f5": "lord knights"}, 4)
    assert winner(scenario, bot, *["orcs"] * 4) == "chaos"


def test_it_plays_the_card_that_steps_into_the_castle(bot):
    units = {"g8": "goblins", "b2": "champions of chaos", "b3": bm.Unit("archers", wounds=2)}
    scenario = castle(units | {"l1": "archers"}, 1)
    hands = {"hands": {"first": "chaos", "chaos": ["goblins", "champions of chaos"]}}
    scenario = scenario.replace(opening={**scenario.opening, **hands})
    assert winner(scenario, bot, modules=["hands"]) == "chaos"


@pytest.mark.parametrize("modules", [(), ["hands"]])
@pytest.mark.parametrize(("key", "side", "hex"), OBJECTIVES)
def test_it_takes_each_battles_objective_rather_than_a_kill(bot, key, side, hex, modules):
    battle = bm.scenario(key)
    own, enemy = ("goblins", "cannon") if side == "chaos" else ("men-at-arms", "ogre")
    strong = "chaos warriors" if side == "chaos" else "lord knights"
    beside = next(h for h in battle.map.neighbours(hex) if battle.map[h] in ("open", "road"))
    scenario = bm.Scenario(
        {beside: own, "c6": strong, "d6": bm.Unit(enemy, wounds=2)},
        map=battle.map,
        terrain={hex: battle.terrain[hex]},
        objectives={side: [hex]},
        opening={"hands": {"first": side, side: [own, strong]}},
        turn_limit=1,
    )
    cards = [] if modules else [f"{side} army"]
    assert winner(scenario, bot, *cards, modules=modules) == side


def test_it_plays_the_card_that_fills_an_empty_tower(bot):
    units = {"b2": "men-at-arms", "d2": "wolf riders", "h8": "lord knights"}
    scenario = bm.Scenario(
        units | {"i8": bm.Unit("champions of chaos", wounds=2)},
        map=FIELD,
        objectives={"chaos": ["c2"]},
        opening={"hands": {"first": "imperial", "imperial": ["men-at-arms", "lord knights"]}},
    )
    game = bm.Game(scenario, modules=["hands"], imperial=bot, seed=0)
    assert game.unit_at("c2").kind == "men-at-arms"


def test_a_unit_takes_the_point_that_a_friend_as_near_has_no_card_to_take(bot):
    scenario = bm.Scenario(
        {"b5": "goblins", "d5": "chaos warriors", "k5": bm.Unit("archers", wounds=2)},
        map=FIELD,
        opening={"control_points": {"points": ["c5"], "elapsed": 5}},
        turn_limit=1,
    )
    # The round ends with this turn, so the point gives the archers their last wound.
    assert winner(scenario, bot, "chaos warriors", modules=["control_points"]) == "chaos"
