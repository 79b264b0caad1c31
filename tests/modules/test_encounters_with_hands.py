"""Meeting the Guards with a hand of cards."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

import bm_widget as bm

from helpers import BYSTANDERS, FIELD, kinds, pmf, refusal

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


RALLIES = [d4 + d6 for d4, d6 in product(range(1, 5), range(1, 7))]


def totals(hand, pile, more=0):
    """The chance of each best line, with a bonus of 1. `more` cards are held beyond the sixth."""
    chances = Counter()
    for length in (rally + more for rally in RALLIES):
        draws = [*combinations(pile, min(len(pile), max(6 + more, length) - len(hand)))]
        for drawn in draws:
            best = sorted([*hand, *drawn], reverse=True)[:length]
            chances[sum(best) + 1] += Fraction(1, 24 * len(draws))
    return chances


def odds(game):
    return pmf(bm.RuinGuards().fight_odds(game, "c7").total)


def battle(units, modules=(), rally=6, **opening):
    scenario = bm.Scenario(BYSTANDERS | units, map=FIELD, modules=list(opening), opening=opening)
    modules = [bm.RuinGuards(heroes="all"), *modules]
    return bm.Game(scenario, modules=modules, force={"rally": rally, "blow": 0}, seed=0)


def caught(hand=("a1", "a3"), top_up=("a5", "a9", "a11", "l12"), rally=6, **guards):
    """The orcs, with a bonus of 1, walk into the Guards. Two cards have been played."""
    hands = {"first": "chaos", "chaos": ["c7", "c11", *hand], "imperial": ["l1"]}
    game = battle(HORDE, rally=rally, hands=hands, ruin_guards={"guards": "d7"} | guards)
    game.act("play c7")
    game.act("play c11")
    game.force(hand=top_up)
    game.move("c7", "d7")
    return game


def test_the_hand_is_topped_up_to_six_and_the_cards_spent_are_replaced():
    game = caught()
    assert sorted(game.hand) == ["a1", "a11", "a3", "a5", "a9", "l12"]
    assert bm.RuinGuards().fight_odds(game, "d7").total.pmf(14 + 1) == Fraction(4, 24)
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
    assert odds(game) == totals([1, 4], [2, 3, 1, 2, 2, 3])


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
    # The four cards left are all drawn, and then both discards.
    assert odds(game) == totals([2, 1, 2, 2], [1, 4])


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
    assert odds(game) == totals([], [1, 1, 1])


def test_a_bots_odds_for_the_enemy_know_the_size_of_its_hand_and_not_the_cards():
    seen = []

    def spy(view, actions):
        seen.append(odds(view))
        return actions[-1]

    hands = {"first": "imperial", "chaos": list(HORDE)}
    game = battle(HORDE, modules=[bm.Hands(method=2)], hands=hands, ruin_guards={})
    game.seats["imperial"] = spy
    assert seen[0] == totals([], [2, 1, 3, 4, 1, 2, 2, 3], more=1)


def test_a_raid_uses_the_hand_in_the_attacks_and_a_hopeless_one_costs_no_card():
    hands = {"first": "chaos", "chaos": ["c7", "c11", "a1"]}
    game = battle(HORDE, hands=hands, ruin_guards={"ruins": "c7"})
    game.act("play c7")
    game.act("play c11")
    assert "raid c7" not in game.actions
    game.act("end moves")
    game.force(hand=["a1", "a1", "a9", "a9", "a9"])
    assert [event.total for event in game.act("raid c7")[1:]] == [None]
    assert game.hand == ["a1"]


@pytest.mark.parametrize(
    ("hand", "cost"),
    [
        (["a1", "a3", "a3"], "turns and 2 cards from your hand to"),
        (["a1"], "turns and 1 card from your hand to"),
        ([], "turns to"),
    ],
)
def test_the_question_says_what_the_curse_would_take_from_this_hand(hand, cost):
    game = caught(hand=hand, top_up=[])
    assert f"lose your next 2 {cost} a curse" in game._match.engine.decision.prompt()
    game.act("pass")
    assert len(game.hand) == max(0, len(hand) - 2)


def test_a_cursed_side_finishes_this_turn_and_loses_its_next_two():
    game = caught()
    game.act("pass")
    game.force(d4=[1] * 8, d6=[1] * 8)
    game.end_turn()
    assert game.status[2] == "Cursed: Chaos loses 2 turns"
    sides = []
    for _ in range(4):
        sides.append((game.turn, game.to_act))
        game.step()
    assert sides == [(2, "imperial"), (4, "imperial"), (6, "imperial"), (7, "chaos")]


def test_a_short_rally_offers_only_the_cards_that_leave_the_total_in_reach():
    game = caught(rally=4)
    game.act("fight")  # Of 4, 3, 3, 2, 1 and 1, four cards must make 11.
    game.act("spend a1")
    assert set(game.actions) == {"spend a5", "spend a3", "spend l12"}


def test_a_long_rally_draws_more_cards_and_they_go_back_if_it_fails():
    game = caught(rally=8, week=9)
    game.force(hand=["a1", "a1"], curse=["a1", "a3"])
    assert game.act("fight")[0].total is None
    piles = game.notes("hands").chaos
    assert (game.hand, len(piles.draw)) == ([], 3 * 8 - 2 - 2)

    game = caught(rally=8, week=3)  # Six cards make 14, and 15 is needed.
    game.force(hand=["a1", "a1"])
    game.act("fight")
    assert len(game.hand) == 8


def test_a_hero_does_not_wait_on_the_ruins_for_cards_that_it_must_play_to_raid():
    """All three of its cards would win a raid, but one of them is always played first."""
    scenario = bm.Scenario(
        {"g7": "chaos warriors", "a1": "men-at-arms"}, opening={"ruin_guards": {"ruins": "g7"}}
    )
    game = bm.Game(scenario, modules=["hands", "ruin_guards"], seed=0)
    game.play(turns=4)
    assert game.unit_at("g7") is None
