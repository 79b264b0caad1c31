"""Siege and the Ruin Guards, with each other and with the other modules."""

from fractions import Fraction

import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, dice, kinds, reach

WORKS = {"e7": "wall", "f7": "turret", "g7": "gate", "h7": "turret", "f8": "stairs"}
CASTLE = {"courtyard": ["g8", "h8", "g9", "h9"], "siege_towers": []}
IDLE = ["imperial lord"] * 8


def battle(units, *cards, terrain=None, force=None, modules=(), parts=None, **opening):
    """Each module whose opening state is given is on."""
    parts = {"units": BYSTANDERS | units, "terrain": terrain or {}, "map": FIELD} | (parts or {})
    scenario = bm.Scenario(**parts, modules=list(opening), opening=opening)
    if "ruin_guards" in opening:
        modules = [bm.RuinGuards(heroes="all"), *modules]
        force = {"rally": 6, "blow": 0} | (force or {})
    return bm.Game(scenario, modules=modules, cards=cards, force=force, seed=0)


def wait(game, turns):
    return [event for _ in range(turns) for event in game.end_turn()]


def with_reserves(army, zone, units):
    """Scenario parts in which Chaos deploys `army` on `zone`, and the rest of it waits."""
    return {"units": units, "armies": [bm.Army("chaos", army)], "zones": {"chaos": zone}}


# Siege and control points.


def test_a_castle_has_one_point_in_its_courtyard_which_is_the_rest_of_the_defenders_zone():
    parts = {"units": {"l12": "orcs"}, "armies": [bm.Army("imperial", {"archers": 5})]}
    parts["zones"] = {"imperial": ["e7", "f7", "g8", "h8", "g9", "h9"]}
    game = battle(
        {}, terrain=WORKS | {"g7": "open gate"}, parts=parts, siege=CASTLE, control_points={}
    )
    points, court = set(game.notes("control_points").points), set(CASTLE["courtyard"])
    assert (len(points), len(points & court), points & set(WORKS)) == (5, 1, set())
    assert set(game.zones["imperial"]) == court - points


@pytest.mark.parametrize("hex", ["e7", "f7", "g7", "c7"])
def test_no_point_may_be_named_on_a_rampart_or_a_gate(hex):
    with pytest.raises(bm.ScenarioError, match=f"points, {hex}"):
        battle({}, terrain=WORKS | {"c7": "open gate"}, control_points={"points": [hex]})


@pytest.mark.parametrize(
    ("start", "point", "hexes"),
    [
        ("a1", "e8", {"d7", "d8", "d9", "e9"}),
        ("h9", "e8", {"d7", "d8", "d9", "e9", "f8"}),
        ("a1", "g8", {"f8", "f9", "g9", "h8"}),
        ("h9", "g8", {"f8", "g9", "h8"}),
    ],
)
def test_an_advance_lands_on_no_rampart_and_crosses_the_walls_only_to_its_point(
    start, point, hexes
):
    points = {"points": [point], "owners": {point: "chaos"}}
    game = battle({start: "orcs"}, terrain=WORKS, siege=CASTLE, control_points=points)
    assert reach(game, "advance", start) == hexes


@pytest.mark.parametrize(
    ("wounds", "retreats", "spoilt"),
    [(0, 2, True), (2, 2, False), (0, 3, False)],
    ids=["falls on it", "dies on it", "is driven past it"],
)
def test_a_fall_onto_a_point_spoils_it(wounds, retreats, spoilt):
    points = {"points": ["f7"], "owners": {"f7": "imperial"}, "start_zones": {"imperial": ["a1"]}}
    units = {"d7": "archers", "e7": bm.Unit("orcs", wounds=wounds)}
    game = battle(units, "archers", terrain={"e7": "wall"}, control_points=points)
    assert ("point lost" in kinds(game.attack("d7", "e7", skulls=0, retreats=retreats))) == spoilt


def test_reserves_do_not_make_a_lord_but_may_take_a_siege_tower():
    parts = with_reserves({"goblins": 1, "chaos warriors": 2}, ["g8"], {"h9": "archers"})
    siege, points = {"courtyard": CASTLE["courtyard"]}, {"points": ["a1"]}
    game = battle({}, "archers", terrain=WORKS, parts=parts, siege=siege, control_points=points)
    game.deploy("goblins", "g8")
    assert (game.actions, game.hint("greedy")) == (["equip g8", "equip chaos warriors"], "equip g8")
    assert "no Lord" in game.status[-1]


# Siege and the Guards.


def test_the_guards_drift_through_the_castle_and_a_rampart_adds_one_to_the_line():
    force = {"d4": [2], "d6": [6]}
    game = battle({"h7": "orcs"}, *IDLE, terrain=WORKS, force=force, ruin_guards={"guards": "d7"})
    walk, encounter = wait(game, 2)[-2:]
    assert (walk.path, encounter.hex) == (("e7", "f7", "g7", "h7"), "h7")
    ground = battle({"h7": "orcs"}, ruin_guards={})
    high, low = (bm.RuinGuards().fight_odds(each, "h7").total.mean() for each in (game, ground))
    assert high == low + 1


def test_artefact_dice_count_against_a_gate_and_the_breach_meets_the_guards():
    guards = {"guards": "g7", "artefacts": {"g6": 2}}
    game = battle({"g6": "orcs"}, "orcs", terrain=WORKS, ruin_guards=guards)
    assert dice(game, "g6", "g7") == (5, 0)
    assert kinds(game.attack("g6", "g7", strikes=5))[1:] == ["gate broken", "move", "encounter"]


def test_the_guards_end_a_retreat_and_the_odds_know_it():
    units, terrain = (
        {"d7": "archers", "e7": bm.Unit("orcs", wounds=1)},
        {"e7": "wall", "g7": "marsh"},
    )
    game = battle(units, "archers", terrain=terrain, ruin_guards={"guards": "f7"})
    unstopped = battle(units, terrain=terrain).odds("d7", "e7").kill
    assert game.odds("d7", "e7").kill == unstopped - Fraction(1, 6**3)
    assert game.attack("d7", "e7", retreats=3)[-1].kind == "encounter"
    assert (game.to_act, game.unit_at("f7").wounds) == ("chaos", 2)


def test_a_cursed_card_passes_with_no_gate_orders():
    guards = {"curses": {"imperial": 1}}
    game = battle({"g9": "archers"}, *IDLE, terrain=WORKS, siege=CASTLE, ruin_guards=guards)
    assert (game.turn, game.actions) == (2, ["open g7", "pass"])


# Control points and the Guards.


def test_the_guards_neither_take_nor_spoil_a_point_nor_keep_a_unit_from_advancing():
    points = {"points": ["c7", "e7"], "owners": {"c7": "chaos"}}
    force = {"d4": [4, 2, 2, 4, 2, 2], "d6": [1] * 6}
    game = battle(
        {"b8": "orcs"}, *IDLE, force=force, control_points=points, ruin_guards={"guards": "c7"}
    )
    assert "b7" in reach(game, "advance", "b8")
    game.act("pass")
    wait(game, 6)
    game.act("wound l1")
    assert game.notes("ruin_guards").guards == "e7"
    assert dict(game.notes("control_points").owners) == {"c7": "chaos"}


def test_a_unit_spoils_a_point_before_it_meets_the_guards_there():
    points = {"points": ["d7"], "owners": {"d7": "imperial"}, "start_zones": {"imperial": ["a1"]}}
    game = battle({"c7": "orcs"}, "orcs", control_points=points, ruin_guards={"guards": "d7"})
    assert kinds(game.move("c7", "d7")) == ["move", "point lost", "encounter"]


def test_an_advance_onto_the_guards_meets_them():
    points = {"points": ["c7"], "owners": {"c7": "chaos"}}
    game = battle({}, control_points=points, ruin_guards={"guards": "d7"})
    assert kinds(game.act("advance l12 d7")) == ["advance", "encounter"]


def test_reserves_give_their_strength_to_the_line_and_meet_the_guards_as_they_enter():
    army = {"goblins": 1, "champions of chaos": 1}
    parts = with_reserves(army, ["c7"], {"d7": "imperial knights"})
    game = battle(
        {},
        "imperial knights",
        parts=parts,
        control_points={"points": ["a1"]},
        ruin_guards={"guards": "c7"},
    )
    game.deploy("goblins", "c7")
    assert max(bm.RuinGuards().fight_odds(game, "c7").total.outcomes) == 10 * 4 + 1
    game.attack("d7", "c7", skulls=3, shields=0)
    assert kinds(game.deploy("champions of chaos", "c7")) == ["deploy", "encounter"]


def test_after_a_turn_come_the_round_the_guards_the_advances_the_card_and_the_gates():
    game = battle(
        {"c3": "orcs", "g9": "archers"},
        *["chaos lord"] * 6,
        "archers",
        terrain=WORKS,
        force={"d4": [2] * 6},
        siege=CASTLE,
        control_points={"points": ["c3"]},
        ruin_guards={"guards": "a5"},
    )
    wait(game, 5)
    assert kinds(game.end_turn()) == ["capture", "drain"]
    assert kinds(game.act("wound l1")) == ["wound", "guards walk", "guards walk"]
    assert game.actions[0].verb == "advance"
    assert (kinds(game.act("pass")), game.actions) == (["card"], ["open g7", "pass"])


def test_a_battle_that_the_drain_ends_is_over_before_the_guards_walk():
    parts = {"units": {"l1": bm.Unit("imperial lord", wounds=2), "c3": "orcs"}}
    guards, points = {"guards": "a5"}, {"points": ["c3"]}
    game = battle(
        {}, *IDLE, parts=parts, force={"d4": [2] * 4}, control_points=points, ruin_guards=guards
    )
    wait(game, 6)
    assert kinds(game.act("wound l1")) == ["destroyed", "outcome"]


# Card hands and siege.


def attacked(units, terrain, **forced):
    """Chaos attacks d7 from its first unit's hex, and Imperial holds the defender's card."""
    origin = next(iter(units))
    hands = {"first": "chaos", "chaos": [origin], "imperial": ["d7"]}
    game = battle(units, terrain=terrain, hands=hands, siege={})
    game.act(f"play {origin}")
    game.act("end moves")
    game.attack(origin, "d7", **{"skulls": 0, "strikes": 0, "retreats": 0} | forced)
    return game


def test_with_hands_the_gate_orders_come_before_the_cards():
    game = battle({"g9": "archers"}, terrain=WORKS, siege=CASTLE, hands={"first": "imperial"})
    assert game.actions == ["open g7", "pass"]
    game.act("pass")
    assert {action.verb for action in game.actions} == {"play"}


@pytest.mark.parametrize(
    ("units", "terrain", "counters"),
    [
        ({"c7": "orcs", "d7": "men-at-arms"}, {"c7": "wall"}, False),
        ({"c7": "orcs", "d7": "men-at-arms"}, {"c7": "wall", "d7": "stairs"}, True),
        ({"b7": "chaos bowmen", "d7": "archers"}, {"b7": "wall"}, True),
        ({"b7": "chaos bowmen", "d7": "archers", "c7": "orcs"}, {"b7": "wall"}, False),
    ],
)
def test_a_counter_attack_must_reach_the_rampart_and_see_its_target(units, terrain, counters):
    assert ("counter" in attacked(units, terrain).actions) == counters


def test_a_counter_attack_from_the_stairs_loses_a_die():
    game = attacked({"c7": "orcs", "d7": "men-at-arms"}, {"c7": "turret", "d7": "stairs"})
    assert len(game.act("counter")[1].attack_faces) == 2


def test_the_defender_counters_before_it_falls_and_then_the_attacker_falls():
    game = attacked({"c7": "orcs", "d7": "men-at-arms"}, {"c7": "wall", "d7": "wall"}, retreats=2)
    game.force(skulls=[0], retreats=[2])
    events = game.act("counter")
    assert kinds(events) == ["counter", "attack", *["retreat", "move", "wound"] * 2]
    assert [event.path for event in events if event.kind == "retreat"] == [("e7",), ("b7",)]


def test_an_ogre_who_breaks_a_gate_onto_the_guards_loses_his_move_cards():
    game = battle(
        {"c7": "ogre"},
        "ogre",
        terrain={"d7": "gate"},
        force={"ogre": ["attack", "move"]},
        siege={"damage": {"d7": 4}},
        ruin_guards={"guards": "d7"},
    )
    game.attack("c7", "d7", strikes=1)
    game.act("pass")
    assert (game.unit_at("d7").kind, game.actions) == ("ogre", ["pass", "end turn"])


def test_hands_are_dealt_before_a_first_advance_can_meet_the_guards():
    points = {"points": ["e7"], "owners": {"e7": "imperial"}, "start_zones": {"imperial": ["a7"]}}
    game = battle({"a7": "archers"}, hands={}, control_points=points, ruin_guards={"guards": "d7"})
    assert (game.turn, len(game.hand)) == (0, 1)
    game.act("advance a7 d7")
    assert "and the card of" in str(game.act("pass"))


def test_greedy_does_not_keep_going_back_for_a_raid_that_it_cannot_win():
    game = battle(
        {},
        parts={"units": {"a1": "men-at-arms", "h7": "beastmen"}},
        modules=[bm.Hands(2)],
        ruin_guards={"ruins": "j7"},
    )
    assert "raid" not in kinds(game.play())


def test_reserves_wait_while_their_zone_is_full():
    parts = with_reserves({"orcs": 2}, ["a1"], {"a1": "goblins", "l12": "archers"})
    game = battle({}, parts=parts, control_points={})
    assert (game.turn, len(game.off_board)) == (1, 2)
