"""The Guards' clock, their walk, and what stops on their hex."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, kinds, reach, refusal

IDLE = ["imperial lord"] * 50
EVERYONE = bm.RuinGuards(heroes="all")
NORTH, EAST, SOUTH, WEST = 1, 2, 3, 4


def haunted(units=None, cards=IDLE, module=EVERYONE, force=None, scenario=None, **opening):
    parts = {"units": BYSTANDERS | (units or {}), "map": FIELD} | (scenario or {})
    scenario = bm.Scenario(**parts, opening={"ruin_guards": opening})
    return bm.Game(scenario, modules=[module], cards=cards, force=force, seed=0)


def wait(game, turns):
    return [event for _ in range(turns) for event in game.end_turn()]


def guards(game):
    return game.notes("ruin_guards").guards


def walked(game, *legs):
    """The hexes of each leg of the next walk."""
    game.force(d4=[way for way, _ in legs], d6=[steps for _, steps in legs])
    return [" ".join(event.path) for event in wait(game, 2) if event.kind == "guards walk"]


def test_the_guards_arrive_after_turn_fourteen_and_then_walk_every_second_turn():
    game, told = haunted(ruins="c7", force={"d4": [EAST] * 6}), {}
    for turn in range(1, 21):
        if events := kinds(game.end_turn())[:-1]:
            told[turn] = events
        assert (guards(game) is None) == (turn < 14)
    assert told == {14: ["guards arrive"]} | {turn: ["guards walk"] * 2 for turn in (16, 18, 20)}


def test_a_card_with_no_unit_is_no_turn_on_their_clock():
    game = haunted(cards=["imperial lord", "orcs", "goblins", *IDLE], guards="c7")
    assert "guards walk" not in kinds(wait(game, 1))
    assert "guards walk" in kinds(wait(game, 1))


def test_with_no_stormgate_they_arrive_on_the_ruins_and_catch_no_one_there():
    game = haunted({"c7": "orcs"}, ruins="c7", week=2)
    assert (kinds(wait(game, 2))[1:], guards(game)) == (["guards arrive", "card"], "c7")


@pytest.mark.parametrize(("rolls", "hex"), [([1], "a3"), ([3], "c5"), ([6, 4, 2], "b4")])
def test_a_die_picks_the_stormgate_and_is_rolled_again_for_one_not_in_play(rolls, hex):
    game = haunted(stormgates=["a3", "b4", "c5"], week=2, force={"d6": rolls})
    odds = game.module("ruin_guards").walk_odds(game)
    assert odds.pmf(hex) == Fraction(1, 3)
    assert [event.hex for event in wait(game, 2) if event.kind == "guards arrive"] == [hex]


@pytest.mark.parametrize(
    ("terrain", "hex"),
    [({}, "c3"), ({"c3": "tower"}, "b3"), ({"c3": "marsh", "b3": "tower"}, "c2")],
)
def test_the_ruins_lie_by_default_nearest_the_centre_where_any_unit_can_go(terrain, hex):
    # The centre of this map is a quarter of a hex west of c3's. Next come b3, then c2 and c4.
    units = {"a1": "imperial lord", "e5": "chaos lord"}
    game = haunted(scenario={"units": units, "map": bm.Map.open(5, 5), "terrain": terrain}, week=2)
    wait(game, 2)
    assert guards(game) == hex


@pytest.mark.parametrize(
    ("start", "legs", "paths"),
    [
        ("f7", [(NORTH, 3), (EAST, 2)], ["f6 f5 f4", "g4 h4"]),
        ("f7", [(SOUTH, 1), (WEST, 4)], ["f8", "e8 d8 c8 b8"]),
        ("b2", [(NORTH, 3), (WEST, 2)], ["b1 b12 b11", "a11 l11"]),
        ("k11", [(EAST, 2), (SOUTH, 2)], ["l11 a11", "a12 a1"]),
    ],
)
def test_they_walk_two_legs_along_a_column_or_a_row_and_wrap_round(start, legs, paths):
    game = haunted(guards=start)
    assert walked(game, *legs) == paths
    assert guards(game) == paths[1].split()[-1]


def test_on_the_mat_they_skip_the_rows_that_column_m_lacks():
    game = haunted(scenario={"map": None}, guards="m4")
    assert walked(game, (NORTH, 3), (EAST, 1)) == ["m2 m12 m10", "a10"]


def test_no_terrain_stops_them_and_they_harm_none():
    terrain = {"d7": "marsh", "e7": "tower", "f7": "ditch e w"}
    game = haunted(scenario={"terrain": terrain, "hedges": [("c7", "d7")]}, guards="c7")
    assert walked(game, (EAST, 4), (WEST, 3)) == ["d7 e7 f7 g7", "f7 e7 d7"]
    assert game.terrain_at("e7") == "tower"


@pytest.mark.parametrize(("kind", "side"), [("orcs", "chaos"), ("cannon", "imperial")])
def test_they_halt_at_the_first_unit_and_lose_the_rest_of_their_walk(kind, side):
    game = haunted({"e7": kind, "f7": "goblins"}, guards="c7")
    assert walked(game, (EAST, 6), (NORTH, 1)) == ["d7 e7"]
    assert (game.turn, game.to_act, game.actions) == (2, side, ["fight", "pass"])
    assert "guards walk" not in kinds(game.act("pass")[:2])


def test_they_leave_a_unit_behind_but_catch_it_if_they_come_back():
    game = haunted({"c7": "orcs"}, guards="c7")
    assert walked(game, (EAST, 2), (WEST, 5)) == ["d7 e7", "d7 c7"]
    assert game.log[-1].kind == "encounter"


def test_wrapping_round_onto_their_own_hex_is_entering_it():
    units = {"a1": "imperial lord", "b3": "chaos lord"}
    game = haunted(scenario={"units": units, "map": bm.Map.open(3, 3)}, guards="b3")
    assert walked(game, (EAST, 5)) == ["c3 a3 b3"]
    assert game.to_act == "chaos"


def test_the_odds_of_the_walk_agree_with_every_roll_of_the_dice():
    units = {"b2": "imperial lord", "d2": "orcs", "b5": "chaos lord"}
    game = haunted(scenario={"units": units, "map": bm.Map.open(5, 7)}, guards="b2")
    ends = Counter()
    for legs in product(product([(0, -1), (1, 0), (0, 1), (-1, 0)], range(1, 7)), repeat=2):
        column, row = 1, 1
        for across, down in [way for way, steps in legs for _ in range(steps)]:
            column, row = (column + across) % 5, (row + down) % 7
            if (hex := f"{'abcde'[column]}{row + 1}") in units:
                break
        ends[hex] += Fraction(1, 24**2)
    odds = game.module("ruin_guards").walk_odds(game)
    assert {hex: odds.pmf(hex) for hex in odds.outcomes} == ends


@pytest.mark.parametrize(
    ("options", "strengths"),
    [
        ({}, [12, 16, 20, 24]),
        ({"difficulty": "easy"}, [10, 14, 18, 22]),
        ({"difficulty": "hard", "growth": 2}, [14, 16, 18, 20]),
    ],
)
def test_their_strength_rises_each_week_from_the_second(options, strengths):
    module = bm.RuinGuards(**options)
    assert [module.strength(haunted(module=module, week=n)) for n in (2, 3, 4, 5)] == strengths


def test_a_new_week_strengthens_them_before_they_walk_and_the_status_foretells_it():
    force = {"d4": [EAST, WEST] * 6 + [SOUTH], "d6": [1] * 13}
    game = haunted({"c8": "orcs"}, ruins="c7", force=force)
    assert game.status == ["Guards arrive after turn 14"]
    wait(game, 27)
    assert game.status == ["Guards: strength 12, then 16 after turn 28"]
    week, _, encounter = game.end_turn()
    assert (week.kind, week.week, week.strength, encounter.strength) == ("week", 3, 16, 16)
    assert game.status == ["Guards: strength 16, then 20 after turn 42"]


def test_a_scenario_may_open_in_a_later_week():
    assert haunted(guards="c7", week=4).status == ["Guards: strength 20, then 24 after turn 14"]
    assert haunted(week=4).status == ["Guards arrive after turn 2"]


def test_they_are_no_unit_to_attack_and_block_no_shot():
    units = {"c7": "archers", "e7": "orcs"}
    game = haunted(units, ["archers"], scenario={"modules": ["siege"]}, guards="d7")
    assert (game.unit_at("d7"), reach(game, "attack", "c7")) == (None, {"e7"})


def test_a_unit_that_walks_into_them_meets_them_at_once_and_may_still_attack():
    game = haunted({"c7": "orcs", "e7": "archers"}, ["orcs"], guards="d7")
    _, event = game.move("c7", "d7")
    assert (event.kind, event.side, event.hex, event.strength) == ("encounter", "chaos", "d7", 12)
    assert refusal(game, "attack d7 e7").rule == "encounter"
    game.act("pass")
    assert game.actions == ["attack d7 e7", "end turn"]


@pytest.mark.parametrize(
    ("order", "end"),
    [("c7 e7", "d7"), ("c7 e8 via d7", "d7"), ("c7 e8 via d8", "e8"), ("c7 e8", "e8")],
)
def test_a_long_move_goes_round_them_or_is_stopped_short(order, end):
    game = haunted({"c7": "wolf riders"}, ["wolf riders: double move"], guards="d7")
    assert "e7" not in reach(game, "move", "c7")
    events = game.act(f"move {order}")
    assert game.unit_at(end).kind == "wolf riders"
    assert ("encounter" in kinds(events)) == (end == "d7")


def test_a_unit_on_their_hex_leaves_it_freely():
    game = haunted({"c7": "wolf riders"}, ["wolf riders: double move"], guards="c7")
    assert kinds(game.move("c7", "e7")) == ["move"]


def test_a_unit_that_enters_by_card_onto_them_is_caught():
    scenario = {
        "units": {"l1": "imperial lord"},
        "armies": [bm.Army("chaos", {"orcs": 1})],
        "zones": {"chaos": ["c7"]},
        "deployment": "entering",
    }
    game = haunted(cards=["orcs"], scenario=scenario, guards="c7")
    assert kinds(game.deploy("orcs", "c7")) == ["deploy", "encounter"]


def test_meeting_them_voids_the_ogres_move_cards_but_not_his_attacks():
    force = {"ogre": ["move", "move", "attack", "move"]}
    game = haunted({"c7": "ogre", "e7": "archers"}, ["ogre"], force=force, guards="d7")
    game.move("c7", "d7")
    game.act("pass")
    assert refusal(game, "move d7 c7").rule == "ogre_card"
    game.act("pass")
    game.attack("d7", "e7")
    assert game.actions == ["pass", "end turn"]


def test_each_side_has_one_encounter_a_day_and_later_contacts_only_stop_it():
    units, force = {"c7": "orcs", "e7": "wolf riders"}, {"d4": [SOUTH], "d6": [6]}
    game = haunted(units, ["orcs", "chaos army"], force=force, guards="d7", artefacts={"l12": 2})
    game.move("c7", "d7")
    game.act("return l12")
    game.end_turn()
    game.move("d7", "d8")
    assert kinds(game.move("e7", "d7")) == ["move", "contact"]
    assert kinds(game.end_turn()) == ["guards walk", "encounter"]


def test_an_encounter_as_they_walk_counts_for_the_day_that_begins_and_for_one_side():
    cards = [*IDLE[:2], "chaos army", "chaos army"]
    force = {"d4": [EAST], "d6": [1]}
    units = {"d7": "orcs", "e7": "goblins", "d6": "archers"}
    game = haunted(units, cards, force=force, guards="c7", artefacts={"l12": 2})
    wait(game, 2)
    game.act("return l12")
    game.move("d7", "d8")
    assert kinds(game.move("e7", "d7")) == ["move", "contact"]

    game = haunted(units, [*cards[:3], "archers"], force=force, guards="c7", artefacts={"l12": 2})
    wait(game, 2)
    game.act("return l12")
    game.move("d7", "d8")
    game.end_turn()
    assert kinds(game.move("d6", "d7")) == ["move", "encounter"]


@pytest.mark.parametrize(
    "leader", ["lord knights", "champions of chaos", "ogre", "imperial lord", "chaos lord"]
)
def test_they_may_heed_leaders_alone(leader):
    units = {"d7": "imperial knights", "e7": "chaos warriors", "f7": leader}
    game = haunted(units, module=bm.RuinGuards(heroes="leaders"), guards="c7")
    assert walked(game, (EAST, 6)) == ["d7 e7 f7"]


@pytest.mark.parametrize(
    ("units", "heroes"),
    [
        ({"d7": "archers", "e7": "lord knights", "f7": "cannon"}, ["e7"]),
        ({"d7": "archers", "e7": "men-at-arms", "f7": "archers"}, ["d7", "f7"]),
        ({"f7": "cannon"}, ["f7"]),
    ],
    ids=["not the cannon", "all that tie", "a cannon alone"],
)
def test_by_default_they_stop_only_each_sides_costliest_units(units, heroes):
    parts = {"units": units | {"a1": "goblins"}}
    game = haunted(None, ["goblins"] * 3, "ruin_guards", scenario=parts, guards="c7")
    assert game.module("ruin_guards").hero_hexes(game) == [*heroes, "a1"]
    assert walked(game, (EAST, 6))[0].endswith(heroes[0])


def test_when_a_hero_falls_the_next_costliest_takes_its_place():
    game = haunted({"k12": "lord knights", "a1": "orcs"}, ["lord knights"], "ruin_guards")
    assert game.module("ruin_guards").hero_hexes(game) == ["k12", "l12"]
    game.attack("k12", "l12", skulls=3, shields=0)
    assert game.module("ruin_guards").hero_hexes(game) == ["k12", "a1"]


def test_others_then_ride_through_them_and_cannot_raid():
    module, cards = bm.RuinGuards(heroes="leaders"), ["wolf riders: double move"]
    game = haunted({"c7": "wolf riders"}, cards, module, guards="d7", ruins="e7")
    assert (kinds(game.move("c7", "e7")), game.actions) == (["move"], ["end turn"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"difficulty": "hrad"}, "difficulty.*Did you mean 'hard'"),
        ({"growth": -1}, "growth.*from 0 to 100"),
        ({"heroes": "none"}, "heroes.*'costliest', 'leaders' or 'all'"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        bm.RuinGuards(**options)


@pytest.mark.parametrize(
    ("opening", "words"),
    [
        ({"ruins": "e7"}, "ruins, e7: Every unit must be able to enter"),
        ({"guards": "z40"}, "z40"),
        ({"stormgates": [f"a{row}" for row in range(1, 8)]}, "6 at most"),
        ({"week": 0}, "week"),
        ({"artefacts": {"c7": 1}}, "c7: There is no unit"),
        ({"artefacts": {"l1": 3, "l12": 3}}, "only 5"),
        ({"curses": {"elves": 2}}, "elves"),
        ({"curses": {"chaos": -1}}, "curses, chaos"),
    ],
)
def test_bad_opening_state_is_refused(opening, words):
    with pytest.raises(bm.ScenarioError, match=words):
        haunted(scenario={"terrain": {"e7": "tower"}}, **opening)


@pytest.mark.parametrize("force", [{"d4": [5]}, {"d6": [0]}, {"d6": [7]}])
def test_a_face_that_the_die_lacks_cannot_be_forced(force):
    with pytest.raises(bm.IllegalActionError, match="whole number from 1"):
        haunted(force=force)
