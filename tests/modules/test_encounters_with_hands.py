"""Meeting the Guards with a hand of cards."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, kinds, refusal

# A card for each is worth 2, 1, 3, 4, 1, 2, 2 and, for the Lord on l12, 3.
HORDE = {
    "c7": "orcs",
    "a1": "goblins",
    "a3": "chaos warriors",
    "a5": "champions of chaos",
    "a9": "wolf riders",
    "a11": "beastmen",
    "c11": "beastmen",
}


def battle(units, modules=(), **opening):
    scenario = bm.Scenario(BYSTANDERS | units, map=FIELD, modules=list(opening), opening=opening)
    return bm.Game(scenario, modules=modules, seed=0)


def caught(hand=("a1", "a3"), top_up=("a5", "a9", "a11", "l12"), **guards):
    """The orcs, with a bonus of 1, walk into the Guards. Two cards have been played."""
    hands = {"first": "chaos", "chaos": ["c7", "c11", *hand], "imperial": ["l1"]}
    game = battle(HORDE, hands=hands, ruin_guards={"guards": "d7"} | guards)
    game.act("play c7")
    game.act("play c11")
    game.force(hand=top_up)
    game.move("c7", "d7")
    return game


def test_the_hand_is_topped_up_to_six_and_the_cards_spent_are_replaced():
    game = caught()
    assert sorted(game.hand) == ["a1", "a11", "a3", "a5", "a9", "l12"]
    assert bm.RuinGuards().fight_odds(game, "d7").total.pmf(14 + 1) == 1
    game.act("fight")
    assert refusal(game, "spend c11").rule == "battle_line"
    for card in ("a5", "a3", "l12"):
        assert kinds(game.act(f"spend {card}")) == ["spend"]
    game.force(hand=["a1", "a1", "c11", "c11"])
    assert [(e.total, e.won) for e in game.act("spend a9")[1:]] == [(12, True)]
    assert sorted(game.hand) == ["a1", "a1", "a1", "a11", "c11", "c11"]
    assert len(game.notes("hands").chaos.discards) == 4
    game.act("take artefact")
    game.end_turn()
    assert game.status[0] == "Cards in hand: Imperial 1, Chaos 6"


@pytest.mark.parametrize("choice", ["pass", "fight"])
def test_without_a_battle_the_top_up_goes_back_and_the_curse_takes_two_cards_at_once(choice):
    game = caught(hand=["a1", "a3", "a3"], top_up=["a9", "a9", "a1"])
    game.force(curse=["goblins", "a3"])
    curse = game.act(choice)[-1]
    assert str(curse).endswith("the goblins on a1 and the card of the chaos warriors on a3.")
    piles = game.notes("hands").chaos
    assert (game.hand, len(piles.discards), len(piles.played)) == (["a3"], 2, 2)
    assert "move c11 d11" in game.actions
    game.end_turn()
    assert game.status[0] == "Cards in hand: Imperial 1, Chaos 4"


def test_a_card_that_is_not_in_the_hand_cannot_be_forced_on_the_curse():
    game = caught()
    game.force(curse=["l1", "c11"])
    assert refusal(game, "pass").rule == "impossible_outcome"


def test_the_curse_takes_fewer_cards_from_a_shorter_hand():
    game = caught(hand=["a1"])
    game.act("pass")
    assert (game.hand, len(game.notes("hands").chaos.discards)) == ([], 1)


def test_returning_an_artefact_costs_no_card():
    game = caught(artefacts={"a1": 1})
    game.act("return a1")
    assert sorted(game.hand) == ["a1", "a3"]


def test_cards_beyond_the_sixth_count():
    game = caught(hand=["a1"] * 3 + ["a9"] * 3 + ["a5", "a11"], top_up=[])
    game.act("fight")
    game.step()
    assert [(e.total, e.won) for e in game.log if e.kind == "battle line"] == [(12, True)]


def test_the_odds_of_a_fight_with_a_hand_agree_with_every_top_up():
    hands = {"first": "chaos", "chaos": ["a1", "a5"]}
    game = battle(HORDE, modules=[bm.Hands(method=2)], hands=hands, ruin_guards={})
    totals = Counter(1 + 4 + sum(cards) + 1 for cards in combinations([2, 3, 1, 2, 2, 3], 4))
    odds = bm.RuinGuards().fight_odds(game, "c7").total
    assert {n: odds.pmf(n) for n in odds.outcomes} == {n: Fraction(totals[n], 15) for n in totals}


def test_the_odds_reach_into_the_discards_when_the_draw_pile_is_short():
    hands = {"first": "chaos", "chaos": ["a1", "a5"], "imperial": ["l1"]}
    game = battle(HORDE, modules=[bm.Hands(method=2)], hands=hands, ruin_guards={})
    game.act("play a1")
    game.act("play a5")
    game.force(hand=["a3", "l12"])
    game.end_turn()
    game.act("play l1")
    game.end_turn()
    game.act("play a3")
    game.act("play l12")
    # The four cards left to draw come to 7, and both discards are needed.
    assert bm.RuinGuards().fight_odds(game, "c7").total.pmf(7 + 1 + 4 + 1) == 1


def test_the_cards_of_reserves_are_no_part_of_a_hands_line():
    scenario = bm.Scenario(
        {"l1": "archers"},
        map=FIELD,
        armies=[bm.Army("chaos", {"goblins": 1, "champions of chaos": 1})],
        zones={"chaos": ["c7"]},
        opening={"hands": {"chaos": []}},
    )
    game = bm.Game(scenario, modules=["hands", "control_points", "ruin_guards"], seed=0)
    game.deploy("goblins", "c7")
    assert bm.RuinGuards().fight_odds(game, "c7").total.pmf(3 * 1 + 1) == 1


def test_a_bots_odds_for_the_enemy_know_the_size_of_its_hand_and_not_the_cards():
    seen = []

    def spy(view, actions):
        seen.append(bm.RuinGuards().fight_odds(view, "c7").total)
        return actions[-1]

    hands = {"first": "imperial", "chaos": list(HORDE)}
    game = battle(HORDE, modules=[bm.Hands(method=2)], hands=hands, ruin_guards={})
    game.seats["imperial"] = spy
    # Seven of eight cards that come to 18, and a bonus of 1.
    assert seen[0].mean() == 18 * Fraction(7, 8) + 1


def test_a_raid_uses_the_hand_in_the_attacks_and_a_hopeless_one_costs_nothing():
    hands = {"first": "chaos", "chaos": ["c7", "c11", "a1"]}
    game = battle(HORDE, hands=hands, ruin_guards={"ruins": "c7"})
    game.act("play c7")
    game.act("play c11")
    assert "raid c7" not in game.actions
    game.act("end moves")
    game.force(hand=["a1", "a1", "a9", "a9", "a9"])
    assert [event.total for event in game.act("raid c7")[1:]] == [None]
    assert game.hand == ["a1"]


def test_with_hands_no_curse_can_be_pending():
    with pytest.raises(bm.ScenarioError, match="takes effect at once"):
        battle({}, hands={}, ruin_guards={"curses": {"chaos": 2}})
