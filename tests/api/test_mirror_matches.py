"""A side that fields the other side's kinds."""

from collections import Counter
from fractions import Fraction

import pytest

import bm_widget as bm

from helpers import commanded, refusal

SIDES = ("imperial", "chaos")
MODULES = ["hands", "siege", "control_points", "ruin_guards"]


def imperial(kind, **more):
    return bm.Unit(kind, side="imperial", **more)


ORCS = bm.Scenario({"c7": imperial("orcs"), "d7": "orcs"})
MIXED = {"orcs": 1, "ogre": 1, "cannon": 1, "lord knights": 1, "wolf riders": 1}


def mirror(key, units=MIXED):
    armies = [bm.Army(side, units) for side in SIDES]
    return bm.scenario(key).replace(units={}, armies=armies)


def test_a_side_gets_its_own_copy_of_each_card_that_shows_a_kind_that_it_borrows():
    shown = {
        "goblins + orcs": 3,
        "goblins + orcs + beastmen": 2,
        "goblins + orcs + beastmen + chaos warriors + chaos bowmen": 1,
    }
    copies = {f"{card} for imperial": number for card, number in shown.items()}
    game = bm.Game(ORCS)
    assert Counter(game.battle_deck) == shown | copies | {"imperial army": 1, "chaos army": 1}
    assert game.rules == bm.Rules()
    assert len(bm.Game(rules=game.rules).battle_deck) == len(bm.Deck(game.rules)) == 59


def test_a_follower_brings_the_cards_of_its_leader():
    game = bm.Game(bm.Scenario({"c7": imperial("chaos lord"), "d7": "ogre"}))
    assert game.battle_deck.count("champions of chaos for imperial: charge") == 2


def test_a_card_that_the_rules_list_for_a_side_keeps_its_number():
    rules = bm.Rules().replace(deck={"Orcs + Goblins For Imperial": 1})
    deck = bm.Game(ORCS, rules=rules).battle_deck
    assert deck.count("orcs + goblins for imperial") == 1
    assert "goblins + orcs for imperial" not in deck


@pytest.mark.parametrize(
    ("card", "side", "own", "other"),
    [
        ("orcs", "chaos", "d7", "c7"),
        ("chaos army", "chaos", "d7", "c7"),
        ("orcs for imperial", "imperial", "c7", "d7"),
        ("imperial army", "imperial", "c7", "d7"),
    ],
)
def test_a_card_commands_only_its_own_sides_units(card, side, own, other):
    game = bm.Game(ORCS, cards=[card])
    assert (game.to_act, set(commanded(game))) == (side, {own})
    assert refusal(game, f"attack {other} {own}").rule == "wrong_side"


def test_a_charge_adds_no_die_to_the_enemys_units_of_that_kind():
    game = bm.Game(ORCS, cards=["orcs for imperial: charge"])
    assert (game.odds("c7", "d7").attack_dice, game.odds("d7", "c7").attack_dice) == (4, 3)


def test_a_card_brings_on_only_its_own_sides_reserves():
    scenario = ORCS.replace(
        reserves=[imperial("goblins"), "goblins"],
        zones={"imperial": "west", "chaos": "east"},
        deployment="entering",
    )
    game = bm.Game(scenario, cards=["goblins for imperial"])
    game.act(game.actions[0])
    assert [unit.side for unit in game.off_board] == ["chaos"]


def test_card_odds_count_the_cards_of_the_sides_that_field_the_kind():
    game = bm.Game(ORCS, cards=["orcs"])
    assert game.card_odds("orcs") == 1
    assert game.card_odds("orcs", side="imperial") == game.card_odds("chaos") == Fraction(1, 2)
    # Seven cards for the orcs, against the Ogre's five. The whole-army card is not his.
    game = bm.Game(ORCS.swap("d7", "ogre"), cards=["ogre"])
    assert game.card_odds("orcs") == Fraction(7, 12)


def test_a_hand_that_names_a_kind_gets_its_own_sides_card():
    hands = {"hands": {"first": "chaos", "imperial": ["orcs"], "chaos": ["orcs"]}}
    scenario = ORCS.add("a1", "archers").add("l1", "goblins").replace(opening=hands)
    for seed in range(4):
        assert bm.Game(scenario, modules=["hands"], seed=seed).actions == ["play d7"]


def test_the_side_of_a_unit_is_kept_in_a_file_and_through_a_swap():
    assert (
        bm.Scenario.loads('[units]\nc7 = {kind = "orcs", Side = "Imperial"}\nd7 = "orcs"') == ORCS
    )
    assert bm.Scenario.loads(ORCS.dumps()) == ORCS
    assert dict(ORCS.swap("orcs", "ogre").units) == {"c7": imperial("ogre"), "d7": bm.Unit("ogre")}
    with pytest.raises(ValueError, match="There is no side 'elves'"):
        bm.Unit("orcs", side="elves")


def test_a_position_may_list_a_played_card_whose_units_are_gone():
    scenario = bm.Scenario({"c7": "archers", "d7": "orcs"}, played=["ogre for imperial"])
    assert len(bm.Game(scenario).battle_deck) == 59


@pytest.mark.parametrize("modules", [[], ["hands"], MODULES[1:], MODULES], ids="+".join)
def test_a_mirror_match_is_played_saved_and_written_as_python(modules, tmp_path):
    game = bm.Game(mirror("crossroads"), modules=modules, seed=1)
    while game.turn < 12:
        game.act(game.hint("greedy"))
    game.save(tmp_path / "mirror.json")
    exec(game.to_python(), script := {})
    living = Counter((unit.kind, unit.side, unit.hex) for unit in game.living())
    assert {side for _, side, _ in living} == set(SIDES)
    for other in (bm.load(tmp_path / "mirror.json"), script["game"]):
        assert (other.log, other.units) == (game.log, game.units)
    again = bm.Game(bm.Scenario.loads(game.position.dumps()))
    assert Counter((unit.kind, unit.side, unit.hex) for unit in again.living()) == living


def test_a_study_has_a_row_for_each_side_that_fields_a_kind():
    scenario = ORCS.add("c8", imperial("ogre")).add("d8", "orcs")
    by_kind = bm.simulate(scenario, 4, seed=0, imperial="expert", progress=False, n_jobs=1).by_kind
    assert {kind: (row.side, row.fielded) for kind, row in by_kind.items()} == {
        "orcs": ("chaos", 2),
        "ogre for imperial": ("imperial", 1),
        "orcs for imperial": ("imperial", 1),
    }
    assert by_kind["ogre"] is by_kind["ogre for imperial"]
    assert by_kind["orcs for chaos"] is by_kind["orcs"]


def test_a_borrowed_unit_has_the_token_of_the_side_that_fields_it():
    scenario = ORCS.add("c8", imperial("ogre"))
    for picture in (scenario.to_svg(), bm.Game(scenario).to_svg()):
        assert [picture.count(f'<g class="bm-{side}">') for side in SIDES] == [2, 1]
