"""Varying a scenario, and turning a game back into a scenario or into code."""

import random
from dataclasses import dataclass

import pytest

import bm_widget as bm

from helpers import snapshot

PAIR = bm.Scenario({"c7": "archers", "d7": "orcs", "e7": "orcs"})


def kinds_in(scenario):
    return {hex: unit.kind for hex, unit in scenario.units.items()}


def test_a_unit_is_added_removed_or_swapped_by_hex_or_by_kind():
    assert kinds_in(PAIR.add("A1", "ogre"))["a1"] == "ogre"
    assert kinds_in(PAIR.remove("d7")) == {"c7": "archers", "e7": "orcs"}
    assert kinds_in(PAIR.remove("Orcs")) == {"c7": "archers"}
    assert PAIR.swap("d7", bm.Unit("goblins", 1)).units["d7"] == bm.Unit("goblins", 1)
    assert [*kinds_in(PAIR.swap("orcs", "ogre")).values()] == ["archers", "ogre", "ogre"]
    assert len(PAIR.units) == 3


def test_an_army_that_is_still_to_deploy_varies_too():
    pitched = bm.scenario("pitched")
    imperial, chaos = pitched.swap("cannon", "archers").remove("ogre").armies
    assert (imperial.units["archers"], imperial.points, chaos.points) == (3, 72 - 10 + 6, 71 - 8)
    assert len(bm.Game(pitched.add("g7", "imperial lord")).off_board) == 25


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda: PAIR.add("c7", "ogre"), "Use swap"),
        (lambda: PAIR.remove("a1"), "no unit on a1"),
        (lambda: PAIR.remove("orks"), "Did you mean 'orcs'"),
        (lambda: PAIR.add("c3", "ogre"), "river"),
        (lambda: bm.Game(PAIR.replace(reserves=["orcs"])), "could never enter"),
    ],
)
def test_a_variation_that_makes_no_sense_is_refused(change, words):
    with pytest.raises(bm.ScenarioError, match=words):
        change()


def test_a_built_in_scenario_can_move_to_another_map():
    bare = {"terrain": {}, "hedges": [], "objectives": {}, "units": {"a1": "orcs", "c3": "cannon"}}
    assert (
        len(bm.Game(bm.scenario("borderlands").replace(map=bm.Map.open(3, 3), **bare)).units) == 2
    )


def standing(game):
    units = sorted((u.hex, u.kind, u.wounds, u.elite) for u in game.units + game.off_board)
    return units, [game.terrain_at(hex) for hex in game.scenario.map]


@pytest.mark.parametrize("turns", [0, 7, 17, 27])
@pytest.mark.parametrize("key", bm.scenarios())
def test_a_position_starts_a_game_as_the_board_stood(key, turns):
    game = bm.Game(key, seed=turns)
    game.play(turns // 3 if key == "quick" else turns)  # Or it would be over.
    position = game.position
    assert bm.Scenario.loads(position.dumps()) == position
    again = bm.Game(position, seed=0)
    assert standing(again) == standing(game)
    if again.turn:
        assert again.position == position
    again.play()
    assert again.outcome


def test_a_position_keeps_each_modules_state_and_clock():
    units = {"c7": "lord knights", "a7": "cannon", "h7": "orcs", "h9": "ogre"}
    opening = {
        "siege": {"damage": {"f8": 2}},
        "control_points": {"points": ["c7", "k9"], "start_zones": {"chaos": ["h7"]}},
        "ruin_guards": {"guards": "m2", "artefacts": {"c7": 2}, "curses": {"chaos": 1}},
    }
    start = bm.Scenario(
        units,
        terrain={"f8": "gate", "e7": "tower"},
        modules=["control_points", "ruin_guards"],
        opening=opening | {"tower": {"rubble": {"e7": 2}}},
        reserves=[bm.Unit("goblins", wounds=1)],
        turn_limit=40,
    )
    game = bm.Game(start, cards=["lord knights"] * 12, force={"d4": [2] * 20, "d6": [1] * 20})
    while game.turn < 10:
        game.act("wound h9" if "wound h9" in game.actions else game.actions[-1])
    position = game.position
    assert position.reserves == (bm.Unit("goblins", wounds=1),)
    assert (position.turn_limit, position.units["h9"].wounds) == (31, 1)
    said = position.to_dict()["opening"]
    assert (said["siege"], said["tower"]) == ({"damage": {"f8": 2}}, {"rubble": {"e7": 2}})
    assert said["control_points"]["owners"] == {"c7": "imperial"}
    guards = said["ruin_guards"]
    assert (guards["guards"], guards["artefacts"], guards["curses"]) == (
        "h2",
        {"c7": 2},
        {"chaos": 1},
    )
    # Turn 10 is the new turn 1, so the round that ends on 12 ends on 3, and the week on 5.
    assert bm.Game(position, cards=["lord knights"]).status[:4] == [
        "Control points: Imperial 1, Chaos 0. Scored after turn 3",
        "Reserves: Imperial 0, Chaos 1",
        "Guards: strength 12, then 16 after turn 5",
        "Cursed: Chaos loses 1 card",
    ]


def test_a_position_keeps_the_hands_and_whose_turn_it_is():
    game = bm.Game(modules=[bm.Hands(2)], seed=0)
    game.play(turns=4)
    side, hand = game.to_act, sorted(game.hand)
    game.act(game.actions[0])
    again = bm.Game(game.position)
    assert (again.to_act, sorted(again.hand)) == (side, hand)
    for name in ("imperial", "chaos"):
        before, after = (getattr(each.notes("hands"), name) for each in (game, again))
        assert (len(after.discards), after.turns) == (len(before.discards), before.turns)


def run(code, **names):
    exec(code, names)
    return names


@pytest.mark.parametrize("key", bm.scenarios())
def test_the_code_of_a_game_plays_it_again(key):
    game, chance = bm.Game(key, chaos="random", seed=1), random.Random(key)
    while not game.outcome and game.turn < 20:
        game.act(chance.choice([game.hint("greedy"), chance.choice(game.actions)]))
    again = run(game.to_python())["game"]
    assert snapshot(again) == snapshot(game)
    assert again.play() == game.play()


def test_the_code_reads_as_a_person_would_write_it():
    game = bm.Game(PAIR, cards=["archers", "orcs"], seed=4)
    game.attack("c7", "d7", skulls=3, shields=1)
    game.end_turn()
    game.move("e7", "f7")
    game.resign()
    assert (
        game.to_python()
        == """import bm_widget as bm

scenario = bm.Scenario(units={"c7": "archers", "d7": "orcs", "e7": "orcs"})
game = bm.Game(scenario, seed=4, cards=["archers", "orcs"])

# Turn 1, Imperial: archers.
game.attack("c7", "d7", skulls=3, shields=1)
game.end_turn()

# Turn 2, Chaos: orcs.
game.move("e7", "f7")
game.resign("chaos")

game
"""
    )


@dataclass(frozen=True)
class Bonus(bm.Module):
    dice: int

    def attack_bonus(self, fight):
        return self.dice


@pytest.mark.parametrize("modules", [["siege", Bonus(2)], ["hands", "ruin_guards"]])
def test_the_code_keeps_forced_chance_house_rules_and_modules(modules):
    rules = bm.Rules().replace(units={"orcs": {"combat": 4}})
    forced = {"tiles": ["flying"], "ogre": ["move"] * 3, "skulls": [0] * 5}
    if "hands" in modules:
        forced |= {"hand": ["cannon", "ogre", "ogre"], "first": "chaos", "d4": [1] * 4}
    else:
        forced["card"] = ["ogre", "cannon", "cannon"]
    scenario = bm.scenario("borderlands").replace(name='A "name"\nraise SystemExit')
    game = bm.Game(scenario, modules=modules, rules=rules, seed=0, force=forced)
    game.play(turns=30)
    assert snapshot(run(game.to_python(), Bonus=Bonus)["game"]) == snapshot(game)


def test_the_code_of_a_studys_ending_plays_it_again():
    game = bm.Game(seed=0)
    game.play(turns=20)
    ending = bm.simulate(game, 1, seed=0).replay(0)
    again = run(ending.to_python())["game"]
    assert [*map(str, again.log)] == [*map(str, ending.log)]


def test_as_a_test_it_passes_and_can_fail():
    game = bm.Game(PAIR, cards=["archers"], seed=0)
    game.attack("c7", "d7", skulls=2, shields=0)
    code = game.to_python(test="Archers wound orcs")
    run(code)["test_archers_wound_orcs"]()
    with pytest.raises(AssertionError):
        run(code.replace("skulls=2", "skulls=1"))["test_archers_wound_orcs"]()


TROLLS = {"trolls": {"side": "chaos", "combat": 5}}


def test_a_new_kind_with_no_card_is_warned_of():
    with pytest.warns(UserWarning, match="commands the trolls.*whole-army"):
        house = bm.Rules().replace(units=TROLLS)
    field = PAIR.swap("orcs", "trolls")
    for start in (bm.Game, lambda *given, **options: bm.simulate(*given, 1, **options)):
        with pytest.warns(UserWarning, match="commands the trolls"):
            start(field, rules=house)


@pytest.mark.filterwarnings("error")
def test_a_new_kind_is_drawn_with_its_icon_or_its_letters():
    def picture(icon):
        house = bm.Rules().replace(
            units={"trolls": TROLLS["trolls"] | {"icon": icon}}, deck={"trolls": 1}
        )
        return bm.Game(PAIR.swap("orcs", "trolls"), rules=house).to_svg()

    assert ">Tr<" in picture("")
    assert ">Tr<" in PAIR.swap("orcs", "trolls").to_svg()
    assert ">🧌<" in picture("🧌")
    assert ">Tr<" not in picture("troll")
    with pytest.warns(UserWarning, match="Did you mean 'troll'"):
        assert ">Tr<" in picture("trol")


def test_cards_and_artefacts_leave_with_a_unit_that_is_removed():
    opening = {"hands": {"chaos": ["d7", "e7"]}, "ruin_guards": {"artefacts": {"d7": 1, "c7": 2}}}
    start = PAIR.add("a1", "ogre").replace(modules=[*opening], opening=opening)
    for less, hand in [(start.remove("d7"), ["e7"]), (start.remove("orcs"), [])]:
        assert less.to_dict()["opening"] == {
            "hands": {"chaos": hand},
            "ruin_guards": {"artefacts": {"c7": 2}},
        }
        bm.Game(less)


def test_a_shot_is_one_line_with_its_tiles():
    game = bm.Game(cards=["cannon"], seed=0)
    game.fire("g6", "f10", path=["g7", "g8", "f9"], tiles=["flying", "explosion"])
    line = 'game.fire("g6", "f10", path=["g7", "g8", "f9"], tiles=["flying", "explosion"])'
    assert line in game.to_python().splitlines()
    game.undo()
    game.act("fire g6 f10")
    assert snapshot(run(game.to_python())["game"]) == snapshot(game)


def test_a_users_module_comes_back_with_its_options_or_not_at_all(tmp_path):
    game = bm.Game(PAIR, modules=[Bonus(3)])
    game.save(tmp_path / "game.json")
    with pytest.raises(bm.FileFormatError, match="'bonus' with dice=3"):
        bm.load(tmp_path / "game.json", modules=[Bonus(1)])
    game.position.save(tmp_path / "position.toml")
    assert bm.Game(tmp_path / "position.toml", modules=[Bonus(3)]).modules == (Bonus(3),)
