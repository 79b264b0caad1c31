"""Being driven back. The attacker stands on c7, so the way back runs along row 7."""

from fractions import Fraction
from itertools import product

import pytest

import bm_widget as bm

from helpers import kinds, position, refusal

EVERYWHERE = bm.Siege(retreats="everywhere")


def assault(terrain, more=None, defender="orcs", module="siege", **options):
    units = {"c7": "crossbowmen", "d7": defender} | (more or {})
    return position(units, "crossbowmen", terrain=terrain, modules=[module], **options)


def driven(game, retreats, target="d7"):
    """Where the defender ends, and its wounds."""
    id = game.unit_at(target).id
    game.attack("c7", target, skulls=0, retreats=retreats, shields=0)
    return next(((unit.hex, unit.wounds) for unit in game.units if unit.id == id), None)


@pytest.mark.parametrize(
    ("terrain", "retreats", "end"),
    [
        ({"d7": "wall"}, 1, ("d7", 0)),
        ({"d7": "wall"}, 2, ("e7", 1)),
        ({"d7": "wall"}, 3, ("f7", 1)),
        ({"d7": "turret"}, 2, ("d7", 0)),
        ({"d7": "turret"}, 3, ("e7", 1)),
        ({"d7": "stairs"}, 3, ("d7", 0)),
        ({}, 3, ("d7", 0)),
    ],
)
def test_a_wall_ignores_one_retreat_a_turret_two_and_the_next_is_a_fall(terrain, retreats, end):
    assert driven(assault(terrain), retreats) == end


@pytest.mark.parametrize(
    ("behind", "end"),
    [
        ({"e7": "wall", "f7": "turret"}, ("f7", 0)),
        ({"e7": "turret"}, ("f7", 1)),
        ({"e7": "stairs"}, ("f7", 0)),
        ({"e7": "stairs", "f7": "turret"}, ("f7", 0)),
        ({"e7": "stairs", "f7": "wall"}, ("e7", 1)),
        ({"f7": "turret"}, ("e7", 2)),
        ({"f7": "marsh"}, ("e7", 2)),
        ({"e7": "open gate"}, ("f7", 1)),
        ({"e7": "tower"}, ("f7", 1)),
    ],
)
def test_each_step_back_is_safe_along_the_castle_and_a_fall_off_it(behind, end):
    assert driven(assault({"d7": "wall"} | behind), 3) == end


@pytest.mark.parametrize(
    ("terrain", "options"),
    [
        ({}, {"more": {"e7": "archers"}}),
        ({}, {"hedges": [("d7", "e7")]}),
        ({}, {"hedges": [("d7", "e7")], "more": {"e7": "goblins"}}),
        ({"e7": "ditch w"}, {}),
        ({"e7": "gate"}, {}),
        ({"e7": "marsh"}, {}),
        ({}, {"map": bm.Map.open(4, 8), "bystanders": False}),
    ],
    ids=["enemy", "hedge", "friend behind a hedge", "ditch", "gate", "marsh", "edge"],
)
def test_a_blocked_unit_takes_a_wound_for_each_retreat_left_and_does_not_fall(terrain, options):
    game = assault({"d7": "wall"} | terrain, **options)
    assert driven(game, 3) == ("d7", 2)
    assert [(e.path, e.wounds, e.falls) for e in game.log if e.kind == "retreat"] == [
        ((), 2, False)
    ]


@pytest.mark.parametrize(("friend", "end"), [("e7", ("d7", 0)), ("f7", ("e7", 1))])
def test_a_friend_ends_a_retreat_with_no_more_harm(friend, end):
    assert driven(assault({"d7": "wall"}, {friend: "goblins"}), 3) == end


def test_hits_come_first_and_the_defenders_shields_stop_no_retreat():
    game = assault({"d7": "wall"})
    events = game.attack("c7", "d7", skulls=1, retreats=2, shields=0)
    assert kinds(events) == ["attack", "wound", "retreat", "move", "wound"]
    assert (events[2].hex, events[2].path, events[2].falls) == ("d7", ("e7",), True)
    game.undo()
    game.attack("c7", "d7", skulls=1, retreats=2, shields=3)
    assert game.unit_at("e7").wounds == 1


def test_the_dead_do_not_retreat_and_a_fall_can_end_the_battle():
    game = assault({"d7": "wall"}, defender=bm.Unit("orcs", wounds=2), bystanders=False)
    assert "retreat" not in kinds(game.copy().attack("c7", "d7", skulls=1, retreats=2, shields=0))
    assert driven(game, 3) is None
    assert [event.path for event in game.log if event.kind == "retreat"] == [("e7",)]
    assert game.outcome.winner == "imperial"


@pytest.mark.parametrize(
    ("target", "end"),
    [
        *[("b7", "a7"), ("d8", "d9"), ("c8", "b9"), ("c6", "b5"), ("d6", "d5")],
        *[("e7", "f7"), ("f8", "g8"), ("d10", "d11")],
    ],
)
def test_the_way_back_is_the_one_most_nearly_straight_from_the_attacker(target, end):
    game = position({"c7": "crossbowmen", target: "orcs"}, "crossbowmen", terrain={target: "wall"})
    assert driven(game, 2, target) == (end, 1)


def two_ways(terrain=None, friends=()):
    """From c9 the ways back are c10 and d10."""
    units = {"c7": "crossbowmen", "c9": "orcs"} | dict.fromkeys(friends, "goblins")
    return position(units, "crossbowmen", terrain={"c9": "wall"} | (terrain or {}))


@pytest.mark.parametrize(("way", "hex", "wounds"), [("se", "d10", 0), ("sw", "c10", 1)])
def test_the_attacker_picks_where_two_ways_tie_and_greedy_picks_the_fall(way, hex, wounds):
    game = two_ways({"d10": "stairs"})
    game.attack("c7", "c9", skulls=0, retreats=2)
    assert (game.to_act, game.actions) == ("imperial", ["push se", "push sw"])
    assert refusal(game, "end turn").rule == "retreat"
    assert game.hint("greedy") == "push sw"
    game.act(f"push {way}")
    assert game.unit_at(hex).wounds == wounds


def test_two_ways_with_one_result_are_no_choice():
    game = two_ways(friends=["c10", "d10"])
    assert (driven(game, 2, "c9"), game.actions) == (("c9", 0), ["end turn"])


@pytest.mark.parametrize(
    ("defender", "terrain", "end"),
    [
        ("orcs", {}, ("f7", 0)),
        ("orcs", {"d7": "wall"}, ("e7", 1)),
        ("orcs", {"e7": "turret"}, ("d7", 2)),
        ("orcs", {"d7": "stairs", "e7": "turret", "f7": "wall"}, ("f7", 0)),
        ("wolf riders", {"d7": "stairs", "e7": "turret"}, ("d7", 2)),
        ("wolf riders", {"f7": "tower"}, ("e7", 1)),
        ("ogre", {"e7": "stairs"}, ("f7", 0)),
    ],
)
def test_retreats_may_apply_everywhere(defender, terrain, end):
    assert driven(assault(terrain, defender=defender, module=EVERYWHERE), 2) == end


def test_a_gate_is_never_driven_back():
    game = position({"c7": "orcs"}, "orcs", terrain={"d7": "gate"}, modules=[EVERYWHERE])
    assert kinds(game.attack("c7", "d7", retreats=3)) == ["attack"]


def enumerated(lives, ignored, harm):
    """The chances to destroy and to fall, 3 dice against 3. `harm` gives (wounds, falls)."""
    faces = ["skull"] * 3 + ["shield", "strike", "blank"]
    kills = falls = 0
    for attack, defence in product(product(faces, repeat=3), repeat=2):
        left = lives - max(0, attack.count("skull") - defence.count("shield"))
        retreats = attack.count("shield") - ignored
        wounds, fell = harm(retreats) if left > 0 and retreats > 0 else (0, False)
        kills, falls = kills + (wounds >= left), falls + fell
    return Fraction(kills, 6**6), Fraction(falls, 6**6)


@pytest.mark.parametrize("lives", [1, 2])
@pytest.mark.parametrize(
    ("terrain", "module", "ignored", "harm"),
    [
        ({"d7": "wall"}, "siege", 1, lambda retreats: (1, True)),
        ({"d7": "turret"}, "siege", 2, lambda retreats: (1, True)),
        ({"d7": "wall", "e7": "marsh"}, "siege", 1, lambda retreats: (retreats, False)),
        ({"d7": "wall", "f7": "marsh"}, "siege", 1, lambda retreats: (retreats, True)),
        ({"d7": "wall", "e7": "wall"}, "siege", 1, lambda retreats: (retreats - 1, retreats > 1)),
        ({"f7": "marsh"}, EVERYWHERE, 0, lambda retreats: (retreats - 1, False)),
    ],
)
def test_the_odds_to_destroy_and_to_fall_count_retreats(terrain, module, ignored, harm, lives):
    game = assault(terrain, defender=bm.Unit("orcs", wounds=3 - lives), module=module)
    odds = game.odds("c7", "d7")
    assert (odds.kill, odds.fall) == enumerated(lives, ignored, harm)


@pytest.mark.parametrize("friend", ["c10", "d10"])
def test_where_two_ways_tie_the_odds_take_the_worse_for_the_defender(friend):
    odds = two_ways(friends=[friend]).odds("c7", "c9")
    assert (odds.kill, odds.fall) == enumerated(3, 1, lambda retreats: (1, True))
