"""The figures in the package, against the box."""

from collections import Counter

import pytest

import bm_widget as bm

from helpers import on_the_mat, reach

# side, in the box, dice, class, range, lives, points
UNITS = {
    "men-at-arms": ("imperial", 3, 3, "infantry", 1, 3, 4),
    "archers": ("imperial", 2, 3, "infantry", 2, 3, 6),
    "crossbowmen": ("imperial", 1, 3, "infantry", 3, 3, 5),
    "imperial knights": ("imperial", 3, 4, "cavalry", 1, 3, 8),
    "lord knights": ("imperial", 1, 5, "cavalry", 1, 3, 9),
    "cannon": ("imperial", 1, 2, "cannon", 1, 3, 10),
    "imperial lord": ("imperial", 0, 4, "cavalry", 1, 3, 8),
    "goblins": ("chaos", 2, 2, "infantry", 1, 3, 4),
    "orcs": ("chaos", 2, 3, "infantry", 1, 3, 5),
    "beastmen": ("chaos", 2, 3, "infantry", 1, 3, 4),
    "chaos bowmen": ("chaos", 2, 2, "infantry", 2, 3, 4),
    "chaos warriors": ("chaos", 2, 4, "infantry", 1, 3, 5),
    "wolf riders": ("chaos", 2, 2, "cavalry", 1, 3, 5),
    "champions of chaos": ("chaos", 1, 5, "cavalry", 1, 3, 9),
    "ogre": ("chaos", 1, 4, "ogre", 1, 6, 8),
    "chaos lord": ("chaos", 0, 4, "cavalry", 1, 3, 8),
}


def test_each_kind_has_its_printed_figures():
    columns = ("side", "in_box", "combat", "class", "range", "lives", "points")
    units = bm.Rules().units
    assert {kind: tuple(units[kind][column] for column in columns) for kind in units} == UNITS


def test_the_die_tiles_and_ogre_cards_are_those_of_the_box():
    rules = bm.Rules()
    assert rules.die == bm.Die(skull=3, shield=1, blank=2)
    assert rules.cannon_tiles == {"flying": 4, "bouncing": 3, "explosion": 3}
    assert rules.ogre_cards == {"move": 3, "attack": 3}


def test_the_deck_has_26_imperial_and_33_chaos_cards():
    game = bm.Game(seed=1)
    for _ in range(58):
        game.end_turn()
    assert Counter(event.side for event in game.log if event.kind == "card") == {
        "imperial": 26,
        "chaos": 33,
    }


@pytest.mark.parametrize(
    ("kind", "cards"),
    {
        "imperial knights": 11,
        "lord knights": 10,
        "archers": 7,
        "men-at-arms": 5,
        "crossbowmen": 4,
        "cannon": 4,
        "goblins": 10,
        "orcs": 6,
        "beastmen": 5,
        "chaos warriors": 5,
        "chaos bowmen": 6,
        "wolf riders": 13,
        "champions of chaos": 13,
        "ogre": 5,
    }.items(),
)
def test_each_kind_is_pictured_on_its_number_of_cards(kind, cards):
    deck = bm.Rules().deck
    assert sum(deck[card] for card in deck if kind in card.split(":")[0].split(" + ")) == cards


def test_the_mat_has_150_hexes_and_three_fords():
    mat = bm.scenario("borderlands").map
    assert len(mat) == 150
    assert [hex for hex in mat if mat[hex] == "ford"] == ["a3", "e3", "i3"]
    assert ("m2" in mat, "m3" in mat) == (True, False)


@pytest.mark.parametrize(
    ("hex", "neighbours"),
    [("c7", "d7 d8 c8 b7 c6 d6"), ("c8", "d8 c9 b9 b8 b7 c7"), ("a8", "b8 a9 a7")],
)
def test_odd_rows_sit_half_a_hex_to_the_right(hex, neighbours):
    assert reach(on_the_mat({hex: "orcs"}, "orcs"), "move", hex) == set(neighbours.split())


def test_there_are_two_sides_and_the_borderlands_gives_each_its_box_army():
    units = bm.Game(seed=0, cards=["cannon"]).units
    assert Counter(unit.kind for unit in units) == {k: row[1] for k, row in UNITS.items() if row[1]}
    assert Counter(unit.side for unit in units) == {"imperial": 11, "chaos": 14}
    points = Counter()
    for unit in units:
        points[unit.side] += UNITS[unit.kind][6]
    assert points == {"imperial": 72, "chaos": 71}


def test_the_borderlands_is_deployed_as_printed():
    printed = (
        "men-at-arms: b2 e4 i4; archers: d4 h4; crossbowmen: g2; imperial knights: i6 j6 k6; "
        "lord knights: f5; cannon: g6; goblins: h10 h11; orcs: g11 h12; beastmen: f10 f11; "
        "chaos bowmen: d12 e12; chaos warriors: d11 e11; wolf riders: d10 e10; "
        "champions of chaos: b11; ogre: b10"
    )
    groups = (group.split(": ") for group in printed.split("; "))
    battle = bm.scenario("borderlands")
    assert battle.units == {hex: bm.Unit(kind) for kind, hexes in groups for hex in hexes.split()}
    assert battle.terrain == {"f3": "tower", "b5": "marsh", "c6": "marsh", "g6": "ditch e se sw w"}
    assert {frozenset(hedge) for hedge in battle.hedges} == {
        frozenset(hedge.split("/")) for hedge in ("h8/g8", "h8/g9", "k8/j8", "k8/j9")
    }
