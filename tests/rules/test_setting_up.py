"""Laying the terrain, picking the edge and deploying."""

from collections import Counter

import pytest

import bm_widget as bm

from helpers import kinds, refusal

PITCHED = bm.scenario("pitched")
MAT = PITCHED.map
SMALL = [bm.Army("imperial", {"archers": 1}), bm.Army("chaos", {"orcs": 3})]


def pitched(*actions, **changes):
    game = bm.Game(PITCHED.replace(**changes), seed=0)
    for action in actions:
        game.act(action)
    return game


def hexes_for(game, piece):
    return {action.target for action in game.actions if action.piece == piece}


def printed(*prints):
    return {hex for hex in MAT if MAT[hex] in prints}


def row(*numbers):
    return {hex for hex in MAT if int(hex[1:]) in numbers}


def test_one_side_lays_the_terrain_and_the_other_picks_the_edge():
    game = pitched()
    assert (game.turn, game.card, game.to_act, game.units) == (0, None, "imperial", [])
    game.act("end terrain")
    assert (game.to_act, game.actions) == (
        "chaos",
        [f"edge {e}" for e in ("north", "east", "south", "west")],
    )
    swapped = pitched("end terrain", "edge north", lays_terrain="chaos")
    assert swapped.log[0].side == "imperial"
    assert set(swapped.zones["imperial"]) == row(1, 2)


def test_each_tile_is_offered_only_where_it_may_go():
    game = pitched()
    assert hexes_for(game, "tower") == hexes_for(game, "ditch e se") == printed("open")
    assert hexes_for(game, "ford") == printed("river")
    assert hexes_for(game, "marsh") == printed("open", "river")


def test_a_hedge_goes_on_any_side_that_does_not_cut_a_road():
    roads = printed("road", "ford")
    sides = {frozenset((hex, other)) for hex in MAT for other in MAT.neighbours(hex)}
    offered = [frozenset((a.origin, a.target)) for a in pitched().actions if a.piece == "hedge"]
    assert Counter(offered) == Counter(side for side in sides if not side <= roads)


def test_a_ditch_has_two_three_or_four_adjoining_sides_turned_any_way():
    ring = ["e", "se", "sw", "w", "nw", "ne"] * 2
    expected = {frozenset(ring[first : first + n]) for n in (2, 3, 4) for first in range(6)}
    ditches = {frozenset(a.piece.split()[1:]) for a in pitched().actions if "ditch" in a.piece}
    assert ditches == expected


@pytest.mark.parametrize(
    ("laid", "left"),
    [
        (["tower a7"], {"marsh", "ford", "ditch"}),
        (["marsh a7", "marsh a8", "marsh a9"], {"tower", "ford", "ditch"}),
        (["marsh a7", "marsh a8", "marsh a9", "ford c3"], {"tower"}),
        (["ford c3", "ford d3"], {"tower", "marsh", "ditch"}),
        (["ford c3", "ford d3", "marsh a7", "ditch e se a8"], {"tower"}),
        (["ditch e se a7", "ditch e se sw a8", "ditch e se sw w a9"], {"tower", "marsh", "ford"}),
    ],
)
def test_a_two_faced_tile_shows_only_one_face(laid, left):
    game = pitched(*(f"lay {piece}" for piece in laid))
    assert {action.piece.split()[0] for action in game.actions[:-1]} == left | {"hedge"}


def test_the_terrain_of_each_of_the_five_battles_can_be_laid_from_the_box():
    for battle in map(bm.scenario, bm.scenarios()[:5]):
        tiles = [f"lay {tile} {hex}" for hex, tile in battle.terrain.items()]
        game = pitched(*tiles, *(f"lay hedge {one} {other}" for one, other in battle.hedges))
        assert {hex: game.terrain_at(hex) for hex in battle.terrain} == {
            hex: tile.split()[0] for hex, tile in battle.terrain.items()
        }


HEDGES = [f"lay hedge a{number} b{number}" for number in (7, 8, 9, 10)]


@pytest.mark.parametrize(
    ("laid", "attempt", "rule", "words"),
    [
        ([], "lay tower b7", "terrain_placement", "b7 is road"),
        ([], "lay marsh a3", "terrain_placement", "a3 is ford"),
        ([], "lay ford a7", "terrain_placement", "goes on a river hex"),
        ([], "lay hedge b7 c8", "terrain_placement", "cut a road"),
        ([], "lay hedge a7 c7", "terrain_placement", "neighbouring"),
        ([], "lay hedge w a7", "terrain_placement", "edge of the map"),
        ([], "lay towr a7", "terrain_placement", "Did you mean 'tower'"),
        ([], "lay tower z9", "terrain_placement", "no hex 'z9'"),
        ([], "lay ditch e w a7", "not_in_box", "adjoin"),
        ([], "end turn", "setting_up", "'end terrain'"),
        (["lay marsh a7"], "lay tower a7", "occupied", "a7 has a marsh"),
        (["lay tower a7"], "lay tower a9", "not_in_box", "no other tower"),
        (["lay ditch e se a7"], "lay ditch w nw a9", "not_in_box", "ditch of 2 sides"),
        (HEDGES[:1], "lay hedge b7 a7", "occupied", "already parts a7 and b7"),
        (HEDGES, "lay hedge a11 b11", "not_in_box", "4 hedges"),
        (["end terrain"], "edge up", "setting_up", "'edge north'"),
    ],
)
def test_a_piece_that_cannot_be_laid_says_why(laid, attempt, rule, words):
    error = refusal(pitched(*laid), attempt)
    assert error.rule == rule
    assert words in str(error)


def test_a_hedge_or_ditch_reads_however_it_is_spelt():
    spellings = ["lay hedge a7 b7", "Lay Hedge B7 A7", "lay hedge e a7", "lay hedge w b7"]
    assert {str(pitched(spelling).log) for spelling in spellings} == {
        "Imperial lays a hedge between a7 and b7."
    }
    assert pitched("lay ditch e ne a7").log == pitched("lay ditch NE E a7").log


def test_laid_terrain_has_its_effect_in_the_battle():
    game = bm.Game(PITCHED.replace(armies=SMALL), cards=["archers"])
    for action in [
        "lay hedge e d11",
        "lay ditch nw ne d11",
        "lay marsh d12",
        "end terrain",
        "edge north",
    ]:
        game.act(action)
    for kind, hex in [("orcs", "a1"), ("archers", "d11"), ("orcs", "b1"), ("orcs", "c1")]:
        game.deploy(kind, hex)
    assert game.actions == ["move d11 e12", "move d11 c11", "end turn"]


WEST = {f"{c}{r}" for r in range(1, 13) for c in ("ab" if r % 2 else "abc")}
EAST = {f"{c}{r}" for r in range(1, 13) for c in ("kl" if r % 2 else "klm")}


@pytest.mark.parametrize(
    ("edge", "chaos", "imperial"),
    [
        ("north", row(1, 2), row(11, 12)),
        ("south", row(11, 12), row(1, 2)),
        ("west", WEST, EAST),
        ("east", EAST, WEST),
    ],
)
def test_a_zone_is_two_rows_deep_with_the_half_hexes(edge, chaos, imperial):
    game = pitched("end terrain", f"edge {edge}")
    assert hexes_for(game, "orcs") == chaos - printed("river")
    game.act(game.actions[0])
    assert hexes_for(game, "cannon") == imperial - printed("river")


def test_chaos_deploys_first_then_they_alternate_and_the_rest_come_in_a_run():
    game = pitched("end terrain", "edge north")
    order = []
    while game.turn == 0:
        order.append(game.to_act)
        game.act(game.actions[0])
    assert order == ["chaos", "imperial"] * 11 + ["chaos"] * 3
    box = {kind: figures["in_box"] for kind, figures in game.rules.units.items()}
    assert Counter(unit.kind for unit in game.units) == +Counter(box)
    assert (game.off_board, kinds(game.log)[-1]) == ([], "card")


@pytest.mark.parametrize(
    ("attempt", "rule"),
    [
        ("deploy orcs a5", "outside_zone"),
        ("deploy orcs a1", "occupied"),
        ("deploy orcs c1", "marsh"),
        ("deploy wolf riders d1", "tower"),
        ("deploy ogre e1", "not_waiting"),
        ("deploy archers e1", "not_waiting"),
        ("deploy orcs z1", "off_map"),
        ("move a1 b1", "setting_up"),
    ],
)
def test_a_unit_goes_on_a_free_hex_of_its_zone_that_it_may_enter(attempt, rule):
    game = pitched("lay marsh c1", "lay tower d1", "end terrain", "edge north")
    game.deploy("ogre", "a1")
    game.deploy("cannon", "a12")
    assert refusal(game, attempt).rule == rule
    game.deploy("orcs", "d1")


def test_no_unit_may_take_the_last_hex_that_another_could_use():
    army = bm.Army("chaos", {"orcs": 1, "wolf riders": 1})
    tight = bm.Scenario(
        {"a12": "archers"}, armies=[army], zones={"chaos": ["c1", "d1"]}, terrain={"d1": "tower"}
    )
    game = bm.Game(tight)
    assert game.actions == ["deploy orcs d1", "deploy wolf riders c1"]
    assert refusal(game, "deploy orcs c1").rule == "no_room"


def test_terrain_and_edges_that_would_leave_an_army_no_room_are_refused():
    # The west and east edges have 27 or 28 hexes that are not river; north and south have 25.
    game = pitched("end terrain", armies=[bm.Army("chaos", {"orcs": 26})])
    assert game.actions == ["edge east", "edge west"]
    assert refusal(game, "edge north").rule == "no_room"
    game = pitched(
        armies=[bm.Army("chaos", {"orcs": 25})], zones={"chaos": "north", "imperial": "south"}
    )
    assert refusal(game, "lay marsh a1").rule == "no_room"
    game.act("lay tower a1")


def test_an_elite_is_deployed_by_that_name():
    army = bm.Army("chaos", {"orcs": 2}, elites={"orcs": 1})
    game = bm.Game(bm.Scenario({"a12": "archers"}, armies=army, zones={"chaos": "north"}))
    assert {action.piece for action in game.actions} == {"orcs", "elite orcs"}
    game.deploy("orcs", "a1")
    game.deploy("orcs", "b1")
    assert [game.unit_at(hex).elite for hex in ("a1", "b1")] == [False, True]


def test_a_unit_is_not_deployed_on_its_own_objective():
    battle = bm.Scenario({"a12": "archers"}, zones={"chaos": "north"}, objectives={"chaos": "a1"})
    assert "has to capture" in str(refusal(bm.Game(battle), "deploy orcs a1"))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"zones": {"chaos": "north"}}, "Imperial has an army to deploy, and no zone"),
        ({"zones": {"chaos": "north", "imperial": "a2:m3"}}, "both hold a2 and 12 more"),
        ({"zones": {"chaos": "a1-c3"}}, "blocks such as 'a1:e12'"),
        ({"deployment": "hiden"}, "Did you mean 'hidden'"),
        ({"lays_terrain": "both"}, "lays_terrain: There is no side"),
        ({"deployment": "hidden", "map": bm.Map.open(3, 3)}, "too big for its zone"),
        ({"armies": SMALL, "map": bm.Map.open(3, 3)}, "too small for two armies"),
        ({"armies": [SMALL[0], bm.Army("imperial")]}, "Imperial is given two"),
        ({"armies": ["chaos"]}, "Expected a bm.Army"),
    ],
)
def test_a_scenario_that_cannot_be_set_up_is_refused(parts, message):
    with pytest.raises(bm.ScenarioError, match=message):
        bm.Game(bm.Scenario(**parts))
