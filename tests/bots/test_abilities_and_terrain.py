"""Both bots use long moves, flight, rerolls, a module's moves and the rules' terrain."""

import pytest

import bm_widget as bm

HOUSE = bm.Rules().replace(
    units={
        "eagles": {"side": "imperial", "combat": 4, "move": 3, "flying": True},
        "chariot": {"side": "imperial", "class": "cavalry", "combat": 5, "move": 2},
        "harpies": {"side": "chaos", "combat": 5, "move": 3, "flying": True, "points": 5},
        "brutes": {"side": "chaos", "combat": 5, "points": 5},
        "turtles": {"side": "chaos", "combat": 5, "defence": 9, "points": 5},
        "berserkers": {"side": "chaos", "combat": 5, "rerolls": 5, "defence": 5},
        "thugs": {"side": "chaos", "combat": 5},
        "dragon": {"side": "imperial", "class": "ogre", "combat": 4, "move": 2, "flying": True},
    },
    deck=dict.fromkeys(
        ("eagles", "chariot", "harpies", "brutes", "turtles", "berserkers", "thugs", "dragon"), 8
    ),
)
both_bots = pytest.mark.parametrize("bot", ["greedy", "expert"])


def game_on(map, units, cards, modules=(), **scenario):
    scenario = bm.Scenario(units, map=map, rules=HOUSE, **scenario)
    return bm.Game(scenario, cards=cards, modules=modules, seed=0)


def rows(row, count=5):
    return "\n".join([row] * count)


def until_attack(game, bot):
    """The bot's moves up to its first attack, and that attack."""
    moves = []
    while (action := game.hint(bot)).verb not in ("attack", "fire"):
        assert game.turn < 10, f"No attack after {moves}."
        if action.verb == "move":
            moves.append(action.target)
        game.act(action)
    return moves, action


@both_bots
@pytest.mark.parametrize("flier", ["eagles", "dragon"])
def test_a_flier_crosses_a_river_with_no_ford(bot, flier):
    game = game_on(rows(".....~......"), {"a3": flier, "l3": "goblins"}, [flier] * 10)
    moves, _ = until_attack(game, bot)
    # Ten hexes to go, at three or two a move.
    assert len(moves) == {"eagles": 4, "dragon": 5}[flier]


@both_bots
def test_a_flier_does_not_go_round_by_the_ford(bot):
    map = rows("...~~...", 8) + "\n...FF..."
    moves, _ = until_attack(game_on(map, {"a1": "eagles", "h1": "goblins"}, ["eagles"] * 10), bot)
    assert len(moves) == 3
    assert all(int(hex[1:]) < 4 for hex in moves)


@both_bots
def test_a_fast_unit_goes_round_forests_that_would_slow_it(bot):
    game = game_on(".*****...\n..........", {"a1": "chariot", "i1": "goblins"}, ["chariot"] * 10)
    moves, _ = until_attack(game, bot)
    assert len(moves) == 4  # Eight hexes at two a move. Through the forests it is six moves.


@both_bots
def test_a_charge_with_a_double_move_is_used_at_full_length(bot):
    game = game_on("......", {"a1": "chariot", "f1": "goblins"}, ["chariot: charge + double move"])
    assert until_attack(game, bot) == (["e1"], "attack e1 f1")


@both_bots
def test_it_attacks_the_weaker_defence(bot):
    for left, right, target in [("brutes", "turtles", "a1"), ("turtles", "brutes", "c1")]:
        game = game_on("...", {"a1": left, "b1": "chariot", "c1": right}, ["chariot"])
        assert game.hint(bot).target == target


@both_bots
def test_it_attacks_the_enemy_that_has_rerolls_first(bot):
    for left, right, target in [("berserkers", "thugs", "a1"), ("thugs", "berserkers", "c1")]:
        game = game_on("...", {"a1": left, "b1": "chariot", "c1": right}, ["chariot"])
        assert game.hint(bot).target == target


@both_bots
@pytest.mark.parametrize("letter", ["^", "*"])
@pytest.mark.parametrize(("map", "best"), [(".{}.\n...", "b1"), ("...\n.{}.", "b2")])
def test_it_attacks_from_a_hill_or_from_cover(bot, letter, map, best):
    game = game_on(map.format(letter), {"a1": "men-at-arms", "c2": "goblins"}, ["imperial army"])
    assert game.hint(bot) == f"move a1 {best}"


@both_bots
@pytest.mark.parametrize("shooter", ["crossbowmen", "cannon"])
def test_a_shooter_moves_to_a_line_of_sight(bot, shooter):
    map = "......\n......\n..^...\n......\n......"
    moves, shot = until_attack(game_on(map, {"b3": shooter, "e3": "goblins"}, [shooter] * 10), bot)
    assert (len(moves), shot.target) == (1, "e3")


class Tunnel(bm.Module):
    def destinations(self, view, unit, hexes, steps):
        return [*hexes, "g1"] if unit.hex == "a1" else hexes


class Minefield(bm.Module):
    def destinations(self, view, unit, hexes, steps):
        return [hex for hex in hexes if hex not in ("c1", "c2")]


@both_bots
def test_it_walks_back_to_a_modules_tunnel(bot):
    units = {"c1": "lord knights", "h1": "goblins"}
    game = game_on("....~...", units, ["lord knights"] * 10, [Tunnel()])
    assert until_attack(game, bot)[0] == ["b1", "a1", "g1"]


@both_bots
def test_it_goes_round_hexes_that_a_module_forbids(bot):
    units = {"b1": "lord knights", "e1": "goblins"}
    game = game_on(rows(".....", 3), units, ["lord knights"] * 10, [Minefield()])
    assert any(hex.endswith("3") for hex in until_attack(game, bot)[0])


@both_bots
@pytest.mark.parametrize(("enemy", "hex"), [("harpies", "a1"), ("brutes", "c1")])
def test_it_guards_an_objective_that_only_a_flier_could_reach(bot, enemy, hex):
    """With no flier to fear, it goes for an objective of its own."""
    units = {"b1": "lord knights", "j1": enemy}
    objectives = {"chaos": "a1", "imperial": "f1"}
    game = game_on("......~...", units, ["lord knights"], objectives=objectives)
    assert game.hint(bot) == f"move b1 {hex}"


@both_bots
def test_it_shoots_the_flier_that_is_one_move_from_winning(bot):
    for near, far in [("harpies", "brutes"), ("brutes", "harpies")]:
        units = {"e1": near, "e3": far, "f2": "crossbowmen", "a2": "men-at-arms"}
        game = game_on(
            rows("..~...", 3), units, ["crossbowmen"], objectives={"chaos": ["b1", "b3"]}
        )
        assert game.unit_at(game.hint(bot).target).kind == "harpies"


@pytest.mark.parametrize(("enemy", "advances"), [("harpies", False), ("brutes", True)])
def test_the_expert_keeps_a_weak_unit_out_of_a_fliers_reach(enemy, advances):
    """The harpies could fly three hexes to d1, and attack c1 but not b1."""
    units = {"b1": bm.Unit("men-at-arms", wounds=2), "g1": enemy}
    game = game_on(".......", units, ["imperial army"])
    assert (game.hint("expert") == "move b1 c1") == advances
