"""The review of a game."""

from xml.etree import ElementTree

import pytest

import bm_widget as bm
from bm_widget.analysis.rollouts import RolloutAnalysis

from helpers import Browser, snapshot, strictly

DUEL = bm.Scenario({"c7": "men-at-arms", "d7": "orcs"})


def review_of(game, n=60):
    return game.review(n, n_jobs=1, progress=False)


def lucky_blow():
    """Three wounds at one blow, which is 125 in 1,728."""
    game = bm.Game(DUEL, cards=["men-at-arms"], seed=0)
    game.attack("c7", "d7", skulls=3, shields=0)
    return game


def test_the_chances_hold_the_exact_one_and_end_on_the_result():
    game = bm.Game(DUEL.replace(turn_limit=1), cards=["men-at-arms"], seed=0)
    game.attack("c7", "d7", skulls=3, shields=0)
    before = snapshot(game)
    review = review_of(game, 600)
    chance = review.chance("imperial", 1)
    assert chance.low < 125 / 1728 < chance.high
    assert (review.chance("chaos", 1).value, review.chance("imperial", 2).low) == (0, 1)
    assert [*review.to_pandas().index] == review.turns == [1, 2]
    assert snapshot(game) == before


def test_a_lucky_blow_is_put_down_to_the_dice():
    (swing,) = review_of(lucky_blow()).swings
    assert (swing.turn, swing.side, swing.cause) == (1, "imperial", "dice")
    assert swing.text == "Orcs on d7 are destroyed."


RACE = bm.Scenario(
    {"c7": "men-at-arms", "h7": "orcs"}, objectives={"imperial": "b7", "chaos": "i7"}
)
EVEN = bm.Rules().replace(deck=dict.fromkeys(bm.Rules().deck, 0) | {"men-at-arms": 9, "orcs": 9})


def test_a_race_won_by_the_first_card_is_put_down_to_the_cards():
    game = bm.Game(RACE, rules=EVEN, force={"card": ["orcs"]}, seed=0)
    game.move("h7", "i7")
    (swing,) = review_of(game).swings
    assert (swing.side, swing.cause, swing.text) == (
        "chaos",
        "cards",
        'Chaos gets the card "orcs".',
    )


def test_with_hands_the_cards_of_a_turn_are_those_played():
    game = bm.Game(DUEL, modules=["hands"], seed=0)
    game.play()
    (played,) = RolloutAnalysis(game._engine, 1).cards_in(1)
    assert "card of the men-at-arms" in str(played)


def test_a_win_thrown_away_is_put_down_to_the_decision():
    game = bm.Game(RACE, rules=EVEN, cards=["men-at-arms", "orcs"], seed=0)
    game.move("c7", "d7")
    game.end_turn()
    game.move("h7", "i7")
    review = review_of(game)
    assert [(s.turn, s.side, s.cause) for s in review.swings] == [(1, "chaos", "decision")]
    assert review.board(review.swings[0]).timeline == 1


@pytest.mark.parametrize("key", ["generals", "plains"])
def test_a_battle_that_was_set_up_is_reviewed_the_same_on_any_number_of_cores(key):
    game = bm.Game(key, seed=0)
    game.play(turns=4)
    alone, shared = (game.review(2, n_jobs=n_jobs) for n_jobs in (1, 2))
    assert alone.turns == [1, 2, 3, 4]
    assert alone.to_pandas().equals(shared.to_pandas())


def test_it_displays():
    review = review_of(lucky_blow())
    ElementTree.fromstring(review.to_svg())
    assert "dice" in repr(review)
    assert "measured again on 120 fresh games" in " ".join(repr(review).split())
    assert review.plot().get_title()


def test_there_is_nothing_to_review_before_the_first_turn_is_over():
    with pytest.raises(bm.IllegalActionError, match="No turn"):
        bm.Game().review()


def test_the_board_makes_it_in_parts_once_the_battle_is_over():
    assert "until the battle is over" in Browser(bm.Game()).send("review")["refusal"]
    browser, replies = Browser(lucky_blow()), []
    while not replies or replies[-1]["progress"] < 1:
        replies.append(browser.send("review")["review"])
    strictly(replies)
    assert len(replies) > 3
    assert "to Imperial, by the dice" in replies[-1]["swings"][0]["heading"]
    assert "orange line marks a swing" in replies[-1]["key"]
    assert (replies[-1]["status"], "48 games" in replies[-1]["note"]) == ("", True)


def test_an_unfinished_chart_says_so_and_claims_only_the_games_played():
    first = Browser(lucky_blow()).send("review")["review"]
    assert "provisional, with 20 of 48 games" in first["status"]
    assert "share of 20 games" in first["note"]
