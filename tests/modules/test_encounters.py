"""Meeting the Guards: the curse, the battle line, artefacts and raids."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

import bm_widget as bm

from helpers import FIELD, dice, kinds, refusal

# With the orcs and the champions alive, these cards are worth 2, 2, 2, 4, 4, 4 and 4.
DECK = {"orcs": 3, "champions of chaos": 3, "orcs + champions of chaos": 1, "archers": 9}
SMALL = bm.Rules().replace(deck=dict.fromkeys(bm.Rules().deck, 0) | DECK)
ARMIES = {"c7": "orcs", "l12": "champions of chaos", "l1": "archers"}
WEAKEST = ["orcs"] * 3 + ["champions of chaos"] * 3  # 18, with the unhurt orcs' bonus 19.


def field(units=None, cards=("orcs",), terrain=None, rules=SMALL, force=None, module=None, **state):
    """The Guards stand next to the orcs. Unless forced otherwise, lines are six and blows miss."""
    opening = {"ruin_guards": {"guards": "d7", "ruins": "a1"} | state}
    scenario = bm.Scenario(
        ARMIES | (units or {}), map=FIELD, terrain=terrain or {}, opening=opening
    )
    modules = [module or bm.RuinGuards(heroes="all")]
    force = {"rally": [6, 6], "blow": [0]} | (force or {})
    return bm.Game(scenario, modules=modules, rules=rules, cards=cards, force=force, seed=0)


def met(*arguments, strength=12, **options):
    game = field(
        *arguments, module=bm.RuinGuards(growth=strength - 12, heroes="all"), week=3, **options
    )
    game.move("c7", "d7")
    return game


def fight_odds(game, hex, **options):
    return game.module("ruin_guards").fight_odds(game, hex, **options)


def chances(distribution):
    return {total: distribution.pmf(total) for total in distribution.outcomes}


def test_a_curse_leaves_this_card_and_takes_the_sides_next_two_that_are_usable():
    cards = ["chaos army", "goblins", "orcs", "archers", "champions of chaos", "orcs"]
    game = met(cards=cards, force={"d4": [1, 2, 1, 2], "d6": [1] * 4})
    assert game.actions == ["fight", "pass"]
    assert [(event.kind, event.side) for event in game.act("pass")] == [("curse", "chaos")]
    game.move("l12", "k12")
    assert kinds(game.end_turn()).count("card cursed") == 1
    assert (game.turn, game.card, game.status[1]) == (3, "archers", "Cursed: Chaos loses 1 card")
    assert kinds(game.end_turn()).count("card cursed") == 1
    assert (game.turn, game.card, game.to_act) == (5, "orcs", "chaos")


def test_curses_add_up():
    force = {"d4": [4] + [1, 2] * 2, "d6": [1] * 5}
    game = field(cards=["archers", *["orcs"] * 5], curses={"chaos": 2}, force=force)
    game.end_turn()
    game.act("pass")
    assert (game.turn, kinds(game.log).count("card cursed")) == (6, 4)


def test_a_side_with_artefacts_fights_or_returns_one_from_any_bearer():
    game = met({"a12": "goblins"}, artefacts={"l12": 2, "a12": 1, "l1": 1})
    assert set(game.actions) == {"fight", "return l12", "return a12"}
    assert refusal(game, "pass").rule == "encounter"
    assert [(event.kind, event.hex) for event in game.act("return l12")] == [
        ("artefact lost", "l12")
    ]
    assert (dice(game, "l12", "l1"), dice(game, "a12", "l1")) == ((6, 4), (3, 4))


def test_a_line_that_equals_their_strength_wins_one_prize():
    game = met(strength=19, force={"line": WEAKEST})
    (line,) = game.act("fight")
    assert (line.kind, line.total, line.needed, line.won) == ("battle line", 19, 19, True)
    assert (game.actions, refusal(game, "pass").rule) == (["take artefact"], "prize")
    assert [(event.kind, event.hex) for event in game.act("take artefact")] == [("artefact", "d7")]
    assert game.actions == ["end turn"]
    assert (dice(game, "d7", "l1"), dice(game, "l1", "d7")) == ((4, 3), (3, 4))


def test_a_line_one_short_is_cursed():
    events = met(strength=20, force={"line": WEAKEST}).act("fight")
    assert (kinds(events), events[0].won) == (["battle line", "curse"], False)


@pytest.mark.parametrize(("rally", "total"), [(2, 4), (4, 10), (7, 22), (10, 22)])
def test_the_rally_is_the_number_of_cards_in_the_line(rally, total):
    line = met(force={"rally": rally, "line": WEAKEST[:rally]}).act("fight")[0]
    assert (line.rally, line.total) == (rally, total + 1)


def test_a_raid_rallies_on_one_die():
    game = field(ruins="c7", force={"rally": 7})
    assert refusal(game, "raid c7").rule == "impossible_outcome"


@pytest.mark.parametrize("skulls", [1, 2])
def test_a_defeat_brings_the_curse_and_a_wound_for_each_skull(skulls):
    game = met(strength=40, force={"blow": skulls})
    assert kinds(game.act("fight")) == ["battle line", "curse", "blow", "wound"]
    assert game.unit_at("d7").wounds == skulls


def test_a_failed_raid_brings_only_the_blow_which_may_destroy_the_hero():
    game = field(ruins="c7", force={"rally": 1, "blow": 3})
    assert kinds(game.act("raid c7")) == ["raid", "battle line", "blow", "destroyed"]
    assert game.actions == ["end turn"]


def test_the_blow_is_three_of_the_battles_dice_and_taking_the_curse_avoids_it():
    values = (
        met({"c7": bm.Unit("orcs", wounds=1)}, strength=40, force={"rally": [], "blow": []})
        .solve("points")
        .values
    )
    # Two or three skulls come half the time, and destroy orcs worth 5.
    assert values == {"fight": Fraction(-5, 2), "pass": 0}


def test_after_a_defeat_the_opponent_picks_the_artefact_and_there_is_no_curse():
    game = met({"a12": "goblins"}, strength=40, artefacts={"l12": 1, "a12": 1})
    game.act("fight")
    assert (game.to_act, set(game.actions)) == ("imperial", {"seize l12", "seize a12"})
    assert game.hint("greedy") == "seize l12"
    assert kinds(game.act("seize a12")) == ["artefact lost"]
    assert (game.to_act, dice(game, "a12", "l1"), dice(game, "l12", "l1")[0]) == (
        "chaos",
        (2, 3),
        6,
    )


def test_the_prize_may_be_to_heal_one_wound_of_any_friend():
    game = met({"l12": bm.Unit("champions of chaos", wounds=2), "l1": bm.Unit("archers", wounds=1)})
    game.act("fight")
    assert game.actions == ["take artefact", "heal l12"]
    game.act("heal l12")
    assert (game.unit_at("l12").wounds, dice(game, "d7", "l1")) == (1, (3, 3))


@pytest.mark.parametrize(("wounds", "actions"), [(1, ["heal d7"]), (0, ["end turn"])])
def test_with_the_supply_empty_only_healing_is_left(wounds, actions):
    game = met({"c7": bm.Unit("orcs", wounds=wounds)}, artefacts={"l1": 5})
    game.act("fight")
    assert game.actions == actions


def test_the_artefacts_of_the_dead_return_to_the_supply():
    game = field({"k12": "archers"}, ["chaos army"], artefacts={"k12": 5})
    game.attack("l12", "k12", skulls=3, shields=0)
    game.move("c7", "d7")
    game.act("fight")
    assert game.actions == ["take artefact"]


@pytest.mark.parametrize(
    ("units", "options", "bonus"),
    [
        ({"c7": bm.Unit("orcs", wounds=1)}, {}, 0),
        ({}, {}, 1),
        ({}, {"terrain": {"d7": "tower"}}, 2),
        ({}, {"terrain": {"d7": "ditch e"}}, 1),
        ({"c7": bm.Unit("orcs", elite=True)}, {}, 2),
        ({}, {"artefacts": {"c7": 2, "l12": 1}}, 3),
        ({"e7": "orcs", "d8": "orcs"}, {}, 2),
        ({"e7": "archers"}, {}, 1),
    ],
    ids=["hurt", "unhurt", "tower", "ditch", "elite", "artefacts", "friends", "enemy"],
)
def test_the_unit_that_is_caught_adds_its_bonus(units, options, bonus):
    assert met(units, force={"line": WEAKEST}, **options).act("fight")[0].total == 18 + bonus


def test_a_card_counts_for_its_best_living_unit_and_a_short_pile_is_used_whole():
    assert met({"l12": "goblins"}).act("fight")[0].total == 4 * 2 + 1


def test_the_whole_army_card_shows_all_but_the_ogre_and_the_cannon():
    rules = SMALL.replace(deck=dict.fromkeys(DECK, 0) | {"chaos army": 1, "archers": 1})
    assert met({"l12": "ogre"}, rules=rules).act("fight")[0].total == 2 + 1
    game = met({"l12": "chaos lord"}, rules=rules, force={"line": ["imperial army"]})
    assert refusal(game, "fight").rule == "impossible_outcome"
    assert game.act("fight")[0].total == 3 + 1


def test_the_line_leaves_the_battle_deck_as_it_was():
    game = met()
    before = game.card_odds("orcs")
    game.act("fight")
    assert before == game.card_odds("orcs") == Fraction(4, 16)


@pytest.mark.parametrize("line", [["elves"], ["archers"], ["orcs"] * 4])
def test_an_impossible_card_in_the_line_is_refused_once_and_dropped(line):
    game = met(force={"line": line})
    assert refusal(game, "fight").rule == "impossible_outcome"
    assert game.act("fight")[0].kind == "battle line"


def test_a_forced_card_may_list_its_units_in_any_order():
    line = ["Champions of Chaos + Orcs", *["champions of chaos"] * 3, "orcs", "orcs"]
    assert met(force={"line": line}).act("fight")[0].total == 21


def test_the_odds_of_a_fight_agree_with_every_line_from_the_boxed_deck():
    game = field({"k1": "imperial knights", "a3": "cannon"}, rules=None)
    # Knights are on 11 cards and the army's, archers on 7 more, and the cannon on 4.
    totals = Counter()
    for d4, d6, knights, archers in product(range(1, 5), range(1, 7), range(13), range(8)):
        if (cannons := d4 + d6 - knights - archers) >= 0:
            ways = comb(12, knights) * comb(7, archers) * comb(4, cannons)
            totals[3 * knights + 2 * archers + cannons + 2] += Fraction(
                ways, comb(23, d4 + d6) * 24
            )
    odds = fight_odds(game, "l1")
    assert chances(odds.total) == +totals
    assert odds.win == sum(chance for total, chance in totals.items() if total >= 12)
    with pytest.raises(ValueError, match="no unit on f5"):
        fight_odds(game, "f5")


@pytest.mark.parametrize("kind", ["archers", "cannon"])
def test_a_unit_with_no_attack_left_can_still_fight(kind):
    game = met({"c7": kind}, [kind])
    assert game.act("fight")[0].won


@pytest.mark.parametrize(
    ("difficulty", "total", "won"),
    [("easy", 9, True), ("moderate", 8, False), ("moderate", 9, True), ("hard", 10, False)],
)
def test_a_raid_spends_the_attack_must_exceed_the_ruins_and_brings_no_curse(difficulty, total, won):
    # The four cards left come to 8, and the wounded orcs add only their artefacts.
    units = {"c7": bm.Unit("orcs", wounds=1), "l12": "goblins", "b7": "archers"}
    module = bm.RuinGuards(difficulty=difficulty, heroes="all")
    game = field(units, module=module, ruins="c7", artefacts={"c7": total - 8})
    odds = fight_odds(game, "c7", raid=True)
    # It takes all four cards, so a rally of 4, 5 or 6.
    assert (odds.win, odds.needed) == (Fraction(won, 2), 11 if difficulty == "hard" else 9)
    raid, line = game.act("raid c7")
    assert (raid.kind, line.total, line.won) == ("raid", total, won)
    if won:
        game.act("take artefact")
    assert game.actions == ["end turn"]


@pytest.mark.parametrize(("kind", "raids"), [("orcs", True), ("chaos bowmen", False)])
def test_a_unit_may_raid_after_moving_only_if_it_could_attack(kind, raids):
    game = field({"c7": kind}, [kind], ruins="b7")
    assert "raid b7" not in game.actions
    game.move("c7", "b7")
    assert ("raid b7" in game.actions) == raids


def test_the_ogre_raids_on_an_attack_card():
    game = field({"c7": "ogre"}, ["ogre"], force={"ogre": ["move", "attack"]}, ruins="c7")
    assert "raid c7" not in game.actions
    game.act("pass")
    assert game.act("raid c7")[0].kind == "raid"


def test_each_side_raids_once_a_week():
    game = field({"b7": "archers"}, ["orcs"] * 15, ruins="c7", guards=None)
    game.act("raid c7")
    game.act("take artefact")
    for turn in range(2, 16):
        game.end_turn()
        assert ("raid c7" in game.actions) == (turn == 15)

    game = field({"b7": "men-at-arms"}, ["orcs", "orcs", "men-at-arms"], ruins="c7", guards=None)
    game.act("raid c7")
    game.act("take artefact")
    game.end_turn()
    game.move("c7", "d7")
    game.end_turn()
    game.move("b7", "c7")
    assert "raid c7" in game.actions


def test_a_unit_caught_on_the_ruins_meets_the_roaming_strength_and_may_raid_after():
    game = met(strength=16, ruins="d7")
    assert game.act("fight")[0].needed == 16
    game.act("take artefact")
    assert game.act("raid d7")[1].needed == 9


def test_a_game_saved_in_an_encounter_goes_on_alike(tmp_path):
    game = met(artefacts={"c7": 1}, curses={"imperial": 1})
    game.save(tmp_path / "ruins.json")
    loaded = bm.load(tmp_path / "ruins.json")
    assert loaded.actions == ["fight", "return d7"]
    assert str(loaded.play(turns=6)) == str(game.play(turns=6))


@pytest.mark.parametrize(
    ("strength", "artefacts", "choice"),
    [
        (12, {}, "fight"),
        (12, {"l12": 1}, "fight"),
        (24, {}, "pass"),
        (40, {"l12": 1, "c7": 1}, "return d7"),
    ],
)
def test_greedy_fights_unless_a_defeat_would_cost_more(strength, artefacts, choice):
    assert met(strength=strength, artefacts=artefacts).hint("greedy") == choice


def test_greedy_goes_to_meet_weak_guards_and_walks_round_strong_ones():
    assert field({"a7": "archers"}).hint("greedy") == "move c7 d7"
    units = {"e7": "archers"}
    assert field(units, week=2).hint("greedy") == "move c7 d7"
    assert field(units, week=9).hint("greedy") != "move c7 d7"


@pytest.mark.parametrize(("week", "fears"), [(2, False), (9, True)])
def test_a_bot_is_told_the_risk_of_standing_in_the_way_of_strong_guards(week, fears):
    game = field(module=bm.RuinGuards(), week=week)
    (risk,) = (g for g in game.module("ruin_guards").goals(game, "chaos") if g.purpose == "risk")
    hero, other = game.unit_at("l12"), game.unit_at("c7")
    beside, in_line, aside = (risk.cost(hero.moved_to(hex)) for hex in ("e7", "h7", "h3"))
    assert (beside > in_line > aside > 0) if fears else (beside == in_line == aside == 0)
    assert risk.cost(other) == 0


def test_greedy_makes_for_the_ruins_and_raids_them():
    game = field(cards=["orcs"] * 2, ruins="a7", guards=None)
    game.play(turns=3)
    assert [event.hex for event in game.log if event.kind == "artefact"] == ["a7"]
