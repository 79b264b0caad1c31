"""Gates, and the Lord of the castle who works them."""

from fractions import Fraction
from itertools import product

import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, kinds, reach, refusal

# The gate's other neighbours are g6 and h6 outside, and g8 and h8 inside.
WORKS = {"e7": "wall", "f7": "turret", "g7": "gate", "h7": "turret", "f8": "stairs"}
OPEN = {"g7": "open gate"}
GARRISON = {"g9": "men-at-arms"}


def castle(units, *cards, works=None, damage=0, modules=(), force=None, **parts):
    opening = {"courtyard": ["g8", "h8", "g9", "h9"], "damage": {"g7": damage}, "siege_towers": []}
    terrain = WORKS | (works or {})
    scenario = bm.Scenario(
        BYSTANDERS | units, terrain=terrain, map=FIELD, opening={"siege": opening}, **parts
    )
    return bm.Game(scenario, cards=cards, modules=modules, force=force, seed=0)


def left(game):
    """The damage that the gate can still take."""
    return game.odds("l12", "g7").lives


def test_a_gate_is_entered_only_while_open():
    assert refusal(castle({"g6": "wolf riders"}, "wolf riders"), "move g6 g7").rule == "gate"
    game = castle({"g6": "wolf riders"}, "wolf riders: double move", works=OPEN)
    assert {"g7", "g8", "h8"} <= reach(game, "move", "g6")
    assert refusal(game, "attack g6 g7").rule == "no_target"


@pytest.mark.parametrize("hex", ["g8", "e7", "f7", "f8", "g7"])
def test_the_courtyard_ramparts_stairs_and_gates_are_all_inside(hex):
    assert "Chaos is Lord" in castle({hex: "orcs", "g6": "archers"}, works=OPEN).status[0]


def test_the_lord_is_counted_afresh_as_units_come_and_fall():
    units = GARRISON | {"g6": "orcs", "h6": "orcs", "e8": "orcs"}
    game = castle(units, "orcs", "orcs", works=OPEN)
    assert "Imperial is Lord" in game.status[0]
    game.move("g6", "g7")
    assert "no Lord" in game.status[0]
    game.move("e8", "f8")
    assert "Chaos is Lord" in game.status[0]


def test_the_lord_works_each_gate_once_before_his_units_act_and_for_free():
    game = castle(GARRISON, "men-at-arms", "men-at-arms", works={"c7": "open gate"})
    assert set(game.actions) == {"open g7", "close c7", "pass"}
    assert refusal(game, "move g9 g8").rule == "gate_orders"
    (event,) = game.act("open g7")
    assert (event.kind, event.hex, event.open) == ("gate", "g7", True)
    assert game.actions == ["close c7", "pass"]
    game.act("close c7")
    assert (game.terrain_at("g7"), game.terrain_at("c7")) == ("open gate", "gate")
    game.move("g9", "g8")
    game.end_turn()
    assert set(game.actions) == {"close g7", "open c7", "pass"}


@pytest.mark.parametrize(
    ("units", "card", "works"),
    [
        (GARRISON, "chaos lord", {}),
        (GARRISON | {"h8": "orcs"}, "men-at-arms", {}),
        (GARRISON | {"g7": "archers"}, "men-at-arms", OPEN),
    ],
    ids=["the other side's card", "no Lord", "an occupied gate"],
)
def test_no_gate_orders_are_asked_for(units, card, works):
    game = castle(units, card, works=works)
    assert {action.verb for action in game.actions} <= {"move", "attack", "end turn"}


def test_a_besieger_who_outnumbers_the_garrison_works_the_gates():
    game = castle({"g8": "orcs"}, "orcs")
    assert (game.to_act, game.actions) == ("chaos", ["open g7", "pass"])


def test_with_no_courtyard_there_is_no_lord_and_a_gate_can_still_be_broken():
    scenario = bm.Scenario(BYSTANDERS | {"f7": "men-at-arms"}, terrain=WORKS, map=FIELD)
    assert reach(bm.Game(scenario, cards=["men-at-arms"]), "attack", "f7") == {"g7"}


def test_only_strikes_damage_a_gate_and_it_rolls_no_defence():
    game = castle(GARRISON | {"g6": "chaos warriors"}, "chaos warriors")
    attack, damage = game.attack("g6", "g7", skulls=1, strikes=2, retreats=1)
    assert (len(attack.attack_faces), attack.defence_faces, attack.hits) == (4, (), 2)
    assert (damage.kind, damage.hex, damage.damage, left(game)) == ("gate damage", "g7", 2, 3)


def test_the_odds_against_a_gate_count_strikes_on_the_usual_dice():
    game = castle({"g6": bm.Unit("orcs", elite=True)}, "orcs: charge", damage=3)
    odds, strikes = game.odds("g6", "g7"), [roll.count(0) for roll in product(range(6), repeat=5)]
    for number in range(6):
        assert odds.hits.pmf(number) == Fraction(strikes.count(number), 6**5)
    assert odds.kill == Fraction(sum(number >= 2 for number in strikes), 6**5)


def test_missile_units_and_the_lord_cannot_attack_a_gate():
    game = castle({"g8": "men-at-arms", "g6": "chaos bowmen"}, "chaos bowmen", "men-at-arms")
    assert refusal(game, "attack g6 g7").rule == "gate"
    game.end_turn()
    game.act("pass")
    assert refusal(game, "attack g8 g7").rule == "gate"


def test_with_no_lord_only_the_besieger_may_attack_a_gate():
    game = castle({"g8": "men-at-arms", "h8": "orcs"}, "orcs", "men-at-arms")
    game.attack("h8", "g7", strikes=1)
    game.end_turn()
    assert (refusal(game, "attack g8 g7").rule, left(game)) == ("own_gate", 4)


@pytest.mark.parametrize(("inside", "allowed"), [({}, False), ({"g8": "orcs"}, True)])
def test_the_defender_may_fire_at_its_gate_only_once_it_has_lost_the_castle(inside, allowed):
    game = castle({"g4": "cannon"} | inside, "cannon")
    assert ("fire g4 g7" in game.actions) == allowed


@pytest.mark.parametrize(("modules", "last"), [([], 3), ([bm.Siege(gate_hp=3)], 1)])
def test_the_unit_that_breaks_a_gate_advances_into_it(modules, last):
    game = castle(GARRISON | {"g6": "orcs", "h6": "orcs"}, "orcs", modules=modules)
    game.attack("g6", "g7", strikes=2)
    assert game.terrain_at("g7") == "gate"
    assert kinds(game.attack("h6", "g7", strikes=last)) == ["attack", "gate broken", "move"]
    assert {unit.hex for unit in game.units if unit.kind == "orcs"} == {"g6", "g7"}
    assert game.actions == ["end turn"]


@pytest.mark.parametrize(
    ("hex", "parts"),
    [("f7", {}), ("g6", {"hedges": [("g6", "g7")]}), ("g6", {"works": {"g6": "ditch se"}})],
    ids=["rampart", "hedge", "ditch"],
)
def test_a_unit_that_could_not_step_into_the_broken_gate_stays(hex, parts):
    game = castle(GARRISON | {hex: "orcs"}, "orcs", damage=4, **parts)
    assert kinds(game.attack(hex, "g7", strikes=1)) == ["attack", "gate broken"]


def test_the_ogre_goes_on_with_his_cards_from_the_breach():
    force = {"ogre": ["attack", "attack"]}
    game = castle({"g6": "ogre", "g8": "archers"}, "ogre", damage=4, force=force)
    game.attack("g6", "g7", strikes=1)
    assert game.actions == ["attack g7 g8", "pass", "end turn"]


def test_an_open_gate_hides_its_damage_and_has_it_again_when_closed():
    game = castle(GARRISON, "men-at-arms", "men-at-arms", damage=2)
    game.act("open g7")
    assert game.status[0].endswith("gate g7 open")
    game.end_turn()
    game.act("close g7")
    assert (left(game), game.status[0].endswith("gate g7 3/5")) == (3, True)


@pytest.mark.parametrize(("works", "more"), [({}, {}), (OPEN, {}), (OPEN, {"g7": "orcs"})])
def test_infantry_cross_over_a_gate_in_one_move(works, more):
    game = castle({"f7": "archers", "h9": "orcs"} | more, "archers", works=works)
    assert reach(game, "move", "f7") == {"e7", "f8", "h7"}
    assert game.move("f7", "h7")[0].path == ("h7",)


def test_a_broken_gate_is_plain_ground_with_no_walkway_and_no_orders():
    units = GARRISON | {"f7": "archers", "g6": "crossbowmen", "h6": "orcs", "h8": "goblins"}
    game = castle(units, "orcs", "orcs", "imperial army", damage=4)
    game.attack("h6", "g7", strikes=1)
    game.end_turn()
    assert "no Lord" in game.status[0]
    game.move("g7", "h6")
    game.end_turn()
    assert (game.terrain_at("g7"), "Imperial is Lord" in game.status[0]) == ("open", True)
    assert reach(game, "move", "f7") == {"e7", "f8"}
    assert {"attack g6 h8", "move g6 g7"} <= set(game.actions)


def test_a_cannons_hit_does_three_damage_and_it_never_advances():
    game = castle({"g6": "cannon", "g9": "orcs"}, "cannon", "cannon")
    assert game.odds("g6", "g7").kill == 0
    game.fire("g6", "g7")
    game.end_turn()
    assert (left(game), game.odds("g6", "g7").kill) == (2, 1)
    assert kinds(game.fire("g6", "g7")) == ["fire", "hit", "gate broken"]


def test_a_cannons_odds_against_a_gate_are_those_of_its_ball_arriving():
    odds = castle({"f4": "cannon"}, damage=2).odds("f4", "g7")
    assert odds.damage == odds.kill == Fraction(7, 10) * Fraction(6, 9)


@pytest.mark.parametrize(("tile", "damage"), [("flying", 0), ("bouncing", 1), ("explosion", 3)])
@pytest.mark.parametrize("works", [{}, OPEN], ids=["closed", "open"])
def test_a_tile_on_the_way_damages_only_a_closed_gate(works, tile, damage):
    game = castle({"g6": "cannon", "g8": "orcs"}, "cannon", works=works | {"f7": "stairs"})
    events = game.fire("g6", "g8", path=["g7"], tiles=[tile, "flying"])
    assert sum(e.damage for e in events if e.kind == "gate damage") == (0 if works else damage)


def test_the_lords_cannon_may_not_aim_at_a_gate_and_no_ball_harms_a_rampart():
    game = castle(GARRISON | {"g6": "cannon"}, "cannon")
    game.act("pass")
    assert refusal(game, "fire g6 g7").rule == "gate"
    assert refusal(game, "fire g6 f7").rule == "no_target"
    game = castle({"g6": "cannon", "f7": "orcs"}, "cannon")
    game.fire("g6", "f7")
    assert (game.unit_at("f7"), game.terrain_at("f7")) == (None, "turret")


@pytest.mark.parametrize(
    ("units", "winner"),
    [(GARRISON, "imperial"), ({"g8": "orcs"}, "chaos"), (GARRISON | {"e7": "orcs"}, None)],
)
def test_the_lord_wins_at_the_turn_limit(units, winner):
    game = castle(units, "imperial lord", turn_limit=1)
    if "pass" in game.actions:
        game.act("pass")
    game.end_turn()
    assert game.outcome.winner == winner


def test_a_saved_game_keeps_its_gates(tmp_path):
    game = castle(GARRISON | {"g6": "orcs"}, "orcs", "men-at-arms", works={"c7": "gate"})
    game.attack("g6", "g7", strikes=2)
    game.end_turn()
    game.act("open c7")
    game.save(tmp_path / "siege.json")
    loaded = bm.load(tmp_path / "siege.json")
    assert (left(loaded), loaded.terrain_at("c7")) == (3, "open gate")
    assert loaded.actions == ["open g7", "pass"]


def test_greedy_marches_on_a_gate_and_breaks_it_to_get_at_the_garrison():
    front = {f"{letter}7": "wall" for letter in "abcdijkl"}
    units = {"g10": "archers", "l1": "goblins", "e4": "orcs", "a12": "archers"}
    game = castle(GARRISON | units, *["orcs"] * 4, works=front, force={"strikes": [3, 2]})
    game.play(turns=5)
    assert "gate broken" in kinds(game.log)


def test_greedy_leaves_its_own_gate_whole():
    game = castle({"g8": "men-at-arms", "e7": "orcs", "h7": "orcs"}, "men-at-arms", damage=4)
    assert "attack g8 g7" in game.actions
    assert not [e for e in game.step() if e.kind == "attack" and e.defender.hex == "g7"]


@pytest.mark.parametrize(
    ("units", "works", "order"),
    [
        (GARRISON | {"a1": "ogre"}, OPEN, "close g7"),
        (GARRISON | {"a1": "ogre"}, {}, "pass"),
        (GARRISON | {"h9": "lord knights"}, {}, "open g7"),
        ({"g9": "goblins", "a1": "lord knights"}, {}, "open g7"),
    ],
    ids=["shuts out the stronger", "keeps it shut", "rides out", "lets the besiegers in"],
)
def test_greedy_works_the_gate(units, works, order):
    assert castle(units, units["g9"], works=works).hint("greedy") == order


@pytest.mark.parametrize(
    ("enemy", "point", "order"),
    [("a1", "g5", "open g7"), ("f5", "g5", "pass"), ("a1", "g2", "pass"), ("a1", "h9", "pass")],
    ids=["a sally", "an enemy near", "a far point", "a point inside"],
)
def test_a_weaker_garrison_opens_a_gate_only_to_take_a_point_in_safety(enemy, point, order):
    opening = {
        "siege": {"courtyard": ["g8:h9"], "siege_towers": []},
        "control_points": {"points": [point]},
    }
    scenario = bm.Scenario(GARRISON | {enemy: "ogre"}, terrain=WORKS, map=FIELD, opening=opening)
    game = bm.Game(scenario, cards=["men-at-arms"], modules=["control_points"], seed=0)
    assert game.hint("greedy") == order
