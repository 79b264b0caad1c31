"""Ramparts, stairs, siege towers and sight."""

import math
from fractions import Fraction
from itertools import product

import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, Browser, dice, kinds, position, reach, refusal

# A front along row 7, with the stairs behind both e7 and f7.
FRONT = {"d7": "wall", "e7": "wall", "f7": "turret", "g7": "turret", "f8": "stairs"}
CASTLE = {"courtyard": ["d8", "e8", "g8"]}


def siege(units, *cards, terrain=FRONT, opening=None, modules=(), rules=None, **parts):
    scenario = bm.Scenario(
        BYSTANDERS | units, terrain=terrain, map=FIELD, opening={"siege": opening or {}}, **parts
    )
    return bm.Game(scenario, cards=cards, modules=modules, rules=rules, seed=0)


@pytest.mark.parametrize("terrain", ["turret", "wall", "stairs", "gate", "open gate"])
def test_castle_terrain_switches_siege_on(terrain):
    assert position({}, terrain={"c7": terrain}).modules == (bm.Siege(),)


@pytest.mark.parametrize(
    ("origin", "hexes"),
    [
        ("f6", {"e6", "g6", "e5", "f5"}),
        ("f8", {"e8", "g8", "e9", "f9", "f7"}),
        ("f7", {"e7", "g7", "f8"}),
        ("g7", {"f7"}),
        ("e7", {"d7", "f7"}),
    ],
    ids=["ground", "stairs", "turret by stairs", "lone turret", "wall by stairs"],
)
def test_infantry_go_from_ground_to_stairs_to_turret_to_wall_and_back(origin, hexes):
    assert reach(siege({origin: "men-at-arms"}, "men-at-arms"), "move", origin) == hexes


@pytest.mark.parametrize(
    ("origin", "target", "rule"),
    [("f6", "f7", "turret"), ("f7", "f6", "turret"), ("f8", "e7", "wall"), ("e7", "f8", "wall")],
)
def test_a_refused_step_names_the_rampart(origin, target, rule):
    game = siege({origin: "men-at-arms"}, "men-at-arms")
    assert refusal(game, f"move {origin} {target}").rule == rule


@pytest.mark.parametrize("kind", ["imperial knights", "cannon", "ogre"])
def test_other_classes_use_the_stairs_but_never_the_ramparts(kind):
    game = position({"f9": kind}, kind, kind, terrain=FRONT, force={"ogre": ["move"] * 2})
    game.move("f9", "f8")
    if kind != "ogre":
        game.end_turn()
    assert reach(game, "move", "f8") == {"e8", "g8", "e9", "f9"}
    with pytest.raises(bm.ScenarioError, match="e7"):
        siege({"e7": kind})


def test_only_infantry_deploy_straight_onto_ramparts():
    army = bm.Army("imperial", {"archers": 1, "imperial knights": 1})
    scenario = bm.Scenario(
        {"a1": "orcs"}, terrain=FRONT, map=FIELD, armies=[army], zones={"imperial": ["e7", "e8"]}
    )
    assert set(bm.Game(scenario).actions) == {"deploy archers e7", "deploy imperial knights e8"}


@pytest.mark.parametrize("target", ["e7", "f7"])
@pytest.mark.parametrize("kind", ["orcs", "champions of chaos"])
def test_melee_from_the_ground_cannot_reach_a_rampart_but_can_be_struck_from_it(kind, target):
    game = siege({"f6": kind, target: "men-at-arms"}, kind, "men-at-arms")
    assert refusal(game, f"attack f6 {target}").rule == "rampart"
    game.end_turn()
    assert reach(game, "attack", target) == {"f6"}


@pytest.mark.parametrize("target", ["wall", "turret"])
@pytest.mark.parametrize("footing", ["wall", "turret", "stairs", "tower"])
def test_melee_reaches_a_rampart_from_the_castle_or_the_tower(footing, target):
    game = siege({"c7": "orcs", "d7": "archers"}, "orcs", terrain={"c7": footing, "d7": target})
    assert reach(game, "attack", "c7") == {"d7"}


def test_the_ogre_and_missile_units_reach_a_rampart_from_the_ground():
    game = siege({"f6": "ogre", "e6": "chaos bowmen", "e7": "archers"}, "chaos bowmen", "ogre")
    assert reach(game, "attack", "e6") == {"e7"}
    game.force(ogre=["attack"])
    game.end_turn()
    assert reach(game, "attack", "f6") == {"e7"}


@pytest.mark.parametrize("trait", ["massive", "flying"])
def test_either_trait_is_enough_to_reach_a_rampart(trait):
    units = {"f6": "wolf riders", "e6": "orcs", "e7": "archers"}
    game = siege(units, "chaos army", modules=[bm.Siege(**{trait: ["Wolf_Riders"]})])
    assert (reach(game, "attack", "f6"), reach(game, "attack", "e6")) == ({"e7"}, set())
    assert refusal(game, "move f6 f7").rule == "turret"


@pytest.mark.parametrize(
    ("kind", "target", "rolled"),
    [("orcs", "f7", 2), ("ogre", "f7", 3), ("orcs", "e7", 3), ("chaos bowmen", "f7", 2)],
)
def test_only_melee_against_a_turret_loses_a_die_on_the_stairs(kind, target, rolled):
    game = siege({"f8": kind, target: "archers"})
    assert dice(game, "f8", target) == (rolled, 3)
    assert dice(game, target, "f8")[0] == 3


@pytest.mark.parametrize(
    ("kind", "footing", "target", "faces"),
    [
        ("archers", "wall", None, 4),
        ("crossbowmen", "turret", None, 4),
        ("archers", "wall", "stairs", 4),
        ("archers", "wall", "wall", 3),
        ("archers", "turret", "turret", 3),
        ("archers", "turret", "tower", 3),
        ("archers", "tower", None, 3),
        ("archers", "stairs", None, 3),
        ("men-at-arms", "wall", None, 3),
    ],
)
def test_a_strike_hits_only_for_a_shot_from_a_rampart_at_the_ground(kind, footing, target, faces):
    terrain = {"c7": footing} | ({"d7": target} if target else {})
    game = siege({"c7": kind, "d7": "goblins"}, kind, terrain=terrain, modules=["siege"])
    odds = game.odds("c7", "d7")
    attack, defence = odds.attack_dice, odds.defence_dice
    hits = [
        max(0, sum(face < faces for face in roll[:attack]) - roll[attack:].count(0))
        for roll in product(range(6), repeat=attack + defence)
    ]
    for number in range(attack + 1):
        assert odds.hits.pmf(number) == Fraction(hits.count(number), len(hits))
    game.attack("c7", "d7", skulls=1, strikes=1, retreats=0, shields=0)
    assert game.unit_at("d7").wounds == (2 if faces == 4 else 1)


def test_one_blank_of_a_custom_die_is_the_strike_and_a_die_needs_one():
    units = {"e7": "archers", "e6": "orcs"}
    game = siege(units, rules=bm.Rules().replace(die=bm.Die(skull=2, shield=1, blank=5)))
    assert game.odds("e7", "e6").skulls.mean() == 3 * Fraction(3, 8)
    with pytest.raises(bm.ScenarioError, match="strike"):
        siege(units, rules=bm.Rules().replace(die=bm.Die(skull=3, shield=3, blank=0)))


def test_away_from_a_castle_the_odds_are_the_base_games_and_strikes_need_siege():
    units = {"c7": "archers", "d7": "orcs"}
    game = position(units, "archers", modules=["siege"])
    assert (game.odds("c7", "d7").kill, game.odds("c7", "d7").fall) == (Fraction(125, 1728), 0)
    with pytest.raises(bm.IllegalActionError):
        game.attack("c7", "d7", skulls=2, strikes=1, retreats=1)
    assert kinds(game.attack("c7", "d7", skulls=0, strikes=1, retreats=2)) == ["attack"]
    with pytest.raises(bm.IllegalActionError, match="strikes"):
        position(units, "archers").attack("c7", "d7", strikes=1)


def test_the_besieger_gives_two_siege_towers_to_melee_infantry():
    units = {"a1": "orcs", "b1": "goblins", "c1": "beastmen", "d1": "chaos bowmen", "e1": "ogre"}
    game = siege(units | {"d7": "men-at-arms"}, opening=CASTLE)
    assert (game.turn, game.to_act) == (0, "chaos")
    assert game.actions == ["equip a1", "equip b1", "equip c1"]
    assert refusal(game, "equip d1").rule == "siege_towers"
    assert (game.act("equip b1")[0].hex, game.actions) == ("b1", ["equip a1", "equip c1"])
    game.act("equip a1")
    assert game.turn == 1


@pytest.mark.parametrize(
    ("opening", "towers", "given"),
    [
        (CASTLE, 1, ["a1"]),
        (CASTLE, 0, []),
        (CASTLE, 5, ["a1", "b1"]),
        ({}, 2, []),
        (CASTLE | {"siege_towers": []}, 2, []),
        (CASTLE | {"defender": "chaos"}, 2, ["d7"]),
    ],
)
def test_siege_towers_follow_the_castle_and_the_option(opening, towers, given):
    units = {"b1": "goblins", "a1": "chaos warriors", "d7": "men-at-arms"}
    game = siege(units, opening=opening, modules=[bm.Siege(siege_towers=towers)])
    game.play(turns=1)
    assert [event.hex for event in game.log if event.kind == "siege tower"] == given


def test_a_unit_that_has_yet_to_enter_may_take_a_siege_tower():
    scenario = bm.Scenario(
        {"e7": "archers"},
        terrain=FRONT,
        map=FIELD,
        armies=[bm.Army("chaos", {"orcs": 1})],
        zones={"chaos": ["e6"]},
        deployment="entering",
        opening={"siege": CASTLE},
    )
    game = bm.Game(scenario, cards=["orcs", "orcs"], seed=0)
    game.act("equip orcs")
    assert all(piece["hex"] for piece in Browser(game).scene["pieces"])
    game.deploy("orcs", "e6")
    game.end_turn()
    assert reach(game, "attack", "e6") == {"e7"}


def test_a_siege_tower_moves_with_its_unit_to_attack_but_not_to_board():
    units = {"e5": "orcs", "e6": "goblins", "e7": "archers"}
    game = siege(units, "chaos army", "orcs", opening=CASTLE | {"siege_towers": ["e5"]})
    assert refusal(game, "attack e6 e7").rule == "rampart"
    game.move("e5", "f6")
    game.attack("f6", "e7", skulls=3, shields=0)
    game.end_turn()
    assert not reach(game, "move", "f6") & {"e7", "f7"}


def test_a_siege_tower_dies_with_its_unit():
    units = {"e6": "orcs", "d6": "orcs", "e7": "archers"}
    game = siege(units, "archers", "orcs", opening=CASTLE | {"siege_towers": ["e6"]})
    game.attack("e7", "e6", skulls=3, shields=0)
    game.end_turn()
    game.move("d6", "e6")
    assert refusal(game, "attack e6 e7").rule == "rampart"


@pytest.mark.parametrize("shooter", ["archers", "cannon"])
@pytest.mark.parametrize("terrain", ["wall", "turret", "gate", "open gate", "stairs", "tower"])
def test_ramparts_and_closed_gates_block_sight(terrain, shooter):
    game = siege({"c7": shooter, "e7": "orcs"}, shooter, terrain={"d7": terrain, "a1": "wall"})
    order = f"{'fire' if shooter == 'cannon' else 'attack'} c7 e7"
    if terrain in ("wall", "turret", "gate"):
        error = refusal(game, order)
        assert (error.rule, f"the {terrain} on d7" in str(error)) == ("no_sight", True)
    else:
        assert order in game.actions


@pytest.mark.parametrize("between", ["men-at-arms", "goblins"])
def test_any_unit_blocks_a_shot_from_the_ground_but_not_the_cannons_aim(between):
    units = {"c7": "archers", "d7": between, "e7": "orcs"}
    assert "attack c7 e7" in position(units, "archers").actions
    assert refusal(position(units, "archers", modules=["siege"]), "attack c7 e7").rule == "no_sight"
    assert "fire c7 e7" in position(units | {"c7": "cannon"}, "cannon", modules=["siege"]).actions


@pytest.mark.parametrize("footing", ["wall", "turret"])
def test_a_shooter_on_a_rampart_sees_over_units_but_not_over_ramparts(footing):
    units = {"c7": "archers", "d7": "goblins", "e7": "orcs", "a7": "orcs"}
    game = siege(units, "archers", terrain={"c7": footing, "b7": "wall"})
    assert reach(game, "attack", "c7") == {"d7", "e7"}


@pytest.mark.parametrize(
    ("units", "walls", "clear"),
    [([], ["c8"], True), (["d8"], [], True), (["d8"], ["c8"], False), ([], ["c8", "d8"], False)],
)
def test_a_line_along_a_side_is_blocked_only_from_both_hexes(units, walls, clear):
    units = {"c7": "archers", "c9": "orcs"} | dict.fromkeys(units, "men-at-arms")
    game = siege(units, "archers", terrain=dict.fromkeys(walls, "wall"), modules=["siege"])
    assert ("attack c7 c9" in game.actions) == clear


def test_the_rim_of_the_map_blocks_nothing():
    game = siege({"a6": "archers", "a8": "orcs"}, "archers", terrain={"a7": "wall"})
    assert "attack a6 a8" in game.actions


def centre(hex):
    row = int(hex[1:])
    return complex(ord(hex[0]) - ord("a") + row % 2 / 2, row * math.sqrt(3) / 2)


def hexes_under(origin, target, nudge):
    """By walking a line a hair to one side of the true one, and taking the nearest centres."""
    start, end = centre(origin), centre(target)
    aside = (end - start) / abs(end - start) * 1j * nudge
    points = (start + (end - start) * step / 150 + aside for step in range(150))
    centres = {hex: centre(hex) for hex in FIELD if abs(centre(hex) - (start + end) / 2) < 4}
    return {min(centres, key=lambda hex: abs(centres[hex] - point)) for point in points}


def test_sight_agrees_with_a_line_drawn_on_the_board():
    walls = {"e5", "g5", "h6", "d7", "h7", "e8", "f8", "h9"}
    targets = [h for h in FIELD if 0 < abs(centre(h) - centre("f6")) < 4.5 and h not in walls]
    units = {"f6": "cannon"} | dict.fromkeys(targets, "orcs")
    game = siege(units, "cannon", terrain=dict.fromkeys(walls, "wall"))
    seen = {
        target
        for target in targets
        if any(not hexes_under("f6", target, nudge) & walls for nudge in (1e-6, -1e-6))
    }
    assert 10 < len(seen) < len(targets) - 10
    assert reach(game, "fire", "f6") - {"l12"} == seen


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"gate_hp": 0}, "gate_hp.*from 1 to 100"),
        ({"gate_hp": 2.5}, "gate_hp.*whole number"),
        ({"retreats": "everywere"}, "retreats.*Did you mean 'everywhere'"),
        ({"siege_towers": -1}, "siege_towers.*from 0 to 100"),
        ({"massive": 3}, "massive.*text"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        bm.Siege(**options)


@pytest.mark.parametrize(
    ("opening", "words"),
    [
        ({"courtyrd": ["e8"]}, "Did you mean 'courtyard'"),
        ({"courtyard": ["z40"]}, "z40"),
        ({"defender": "elves"}, "elves"),
        ({"damage": {"e7": 1}}, "e7: There is no gate"),
        ({"damage": {"h7": 5}}, "h7: A gate breaks at 5"),
        ({"damage": {"h7": -1}}, "damage, h7"),
        ({"siege_towers": ["a1"]}, "no castle"),
        *((CASTLE | {"siege_towers": [hex]}, f"{hex}.*melee") for hex in ("b1", "c1", "d1", "l12")),
    ],
)
def test_bad_opening_state_is_refused(opening, words):
    units = {"a1": "orcs", "b1": "chaos bowmen", "c1": "men-at-arms"}
    with pytest.raises(bm.ScenarioError, match=words):
        siege(units, terrain=FRONT | {"h7": "gate"}, opening=opening)


def test_a_trait_needs_a_kind_that_exists():
    with pytest.raises(bm.ScenarioError, match="dragons"):
        siege({}, modules=[bm.Siege(flying=["dragons"])])


def test_greedy_mans_the_ramparts_while_the_enemy_is_far_off():
    game = siege({"e9": "archers", "g9": "men-at-arms"}, *["imperial army"] * 6, opening=CASTLE)
    game.play(turns=7)
    posts = [unit.hex for unit in game.units if unit.kind in ("archers", "men-at-arms")]
    assert [game.terrain_at(hex) in ("wall", "turret") for hex in posts] == [True, True]
