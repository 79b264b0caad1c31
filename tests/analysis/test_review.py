"""The review of a game."""

import random
from itertools import accumulate
from math import exp
from xml.etree import ElementTree

import pytest

import bm_widget as bm
from bm_widget.analysis.chance_curve import ChanceCurve
from bm_widget.analysis.rollouts import Rollouts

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


@pytest.mark.parametrize("name", ["Imperial", "Wood Elves"])
def test_resigning_with_a_win_in_reach_is_put_down_to_that_decision(name):
    rules = EVEN.replace(sides={"imperial": name})
    game = bm.Game(RACE, rules=rules, force={"card": ["men-at-arms"]}, seed=0)
    game.resign()
    (swing,) = review_of(game).swings
    assert (swing.side, swing.cause, swing.text) == ("chaos", "decision", f"{name} resigned.")


def test_resigning_a_battle_that_a_card_has_lost_is_put_down_to_the_cards():
    game = bm.Game(RACE, rules=EVEN, force={"card": ["orcs"]}, seed=0)
    game.resign("imperial")
    (swing,) = review_of(game).swings
    assert (swing.cause, swing.text) == ("cards", 'Chaos gets the card "orcs".')


def test_with_hands_the_cards_of_a_turn_are_those_played():
    game = bm.Game(DUEL, modules=["hands"], seed=0)
    game.play()
    (played,) = Rollouts(game._engine).cards_in(1)
    assert "card of the men-at-arms" in str(played)


def test_a_win_thrown_away_is_put_down_to_the_decision():
    game = bm.Game(RACE, rules=EVEN, cards=["men-at-arms", "orcs"], seed=0)
    game.move("c7", "d7")
    game.end_turn()
    game.move("h7", "i7")
    review = review_of(game)
    assert [(s.turn, s.side, s.cause) for s in review.swings] == [(1, "chaos", "decision")]
    assert review.board(review.swings[0]).timeline == 1
    better = review.swings[0].better
    assert better[:3] == ("imperial", "move c7 b7", "move c7 d7")
    assert better.gain.value == 1  # The one wins at once, and the other loses to the next card.
    assert '"move c7 b7" was better than "move c7 d7"' in " ".join(repr(review).split())


def test_of_several_decisions_in_a_turn_the_one_that_mattered_is_named():
    race = RACE.replace(units={**RACE.units, "a1": "men-at-arms"})
    game = bm.Game(race, rules=EVEN, cards=["men-at-arms", "orcs"], seed=0)
    for action in "move a1 b1", "move c7 d7", "end turn", "move h7 i7":
        game.act(action)
    (swing,) = review_of(game).swings
    assert (swing.better.action, swing.better.played) == ("move c7 b7", "move c7 d7")


def test_a_departure_that_cost_nothing_is_not_blamed():
    game = bm.Game(
        DUEL.replace(units={**DUEL.units, "a1": "men-at-arms"}), cards=["men-at-arms"], seed=0
    )
    game.move("a1", "a2")
    game.attack("c7", "d7", skulls=3, shields=0)
    assert Rollouts(game._engine).departures(1)
    assert [(swing.cause, swing.better) for swing in review_of(game, 200).swings] == [
        ("dice", None)
    ]


def test_a_win_missed_on_the_first_turn_of_a_long_battle_is_found():
    units = {"e3": "orcs", "a6": "goblins", "a1": "imperial knights", "b1": "lord knights"}
    game = bm.Game(bm.scenario("quick").replace(units=units), cards=["orcs"], seed=0)
    game.move("e3", "e4")
    game.play()
    swing = review_of(game, 32).swings[0]
    assert (swing.turn, swing.better.action) == (1, "move e3 e2")


def test_a_leap_that_no_loss_foretells_is_found_among_many_quiet_turns():
    """Imperial is sure to win, until it passes on turn 26."""
    cards = ["archers"] * 25 + ["men-at-arms", "orcs"]
    race = RACE.replace(units={**RACE.units, "a1": "archers"})
    game = bm.Game(race, cards=cards, seed=0)
    while not game.outcome:
        game.act("move h7 i7" if game.to_act == "chaos" else "end turn")
    review = review_of(game, 16)
    assert [(s.turn, s.cause, s.better.action) for s in review.swings] == [
        (26, "decision", "move c7 b7")
    ]
    assert review.chance("imperial", 26).low > 0.8
    assert review.chance("imperial", 27).high < 0.2


def test_a_review_plays_the_turns_of_fewer_than_20_times_n_battles(monkeypatch):
    played, play_out = [], Rollouts.play_out

    def counting(self, task):
        played.append((results := play_out(self, task)).turns)
        return results

    monkeypatch.setattr(Rollouts, "play_out", counting)
    game = bm.Game("quick", imperial="random", seed=2)
    game.play()
    review_of(game, 16)
    battle = bm.simulate("quick", 50, seed=0, n_jobs=1).to_pandas()["turns"].mean()
    assert 5 * 16 < sum(played) / battle < 20 * 16


def test_the_curves_intervals_hold_the_true_chances_and_beat_those_of_each_turn_alone():
    chance, held, widths = random.Random(0), [], []
    for _ in range(12):
        losses = [chance.gauss(0, 0.06) * (chance.random() < 0.5) for _ in range(30)]
        steps = [5 * loss + chance.gauss(0, 0.15) for loss in losses]
        steps[chance.randrange(30)] += chance.choice([-2, 2])
        truth = [1 / (1 + exp(-odds)) for odds in accumulate(steps)]
        won = [sum(chance.random() < share for _ in range(10)) for share in truth]
        curve = ChanceCurve([*accumulate(losses)], [(each, 10 - each) for each in won], {})
        rates = [*map(curve.chance, range(30))]
        held += [rate.low <= share <= rate.high for rate, share in zip(rates, truth, strict=True)]
        widths += [rate.high - rate.low for rate in rates]
    assert sum(held) / len(held) > 0.93
    assert sum(widths) / len(widths) < 0.3  # Ten games alone give from 0.28 to 0.53.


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
    assert "measured on 120 fresh games" in " ".join(repr(review).split())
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
    assert replies[-1]["status"] == ""
    assert [each["progress"] for each in replies] == sorted(each["progress"] for each in replies)
    assert all("provisional" in each["status"] for each in replies[:-1] if each["chart"])
    assert (
        f"{lucky_blow().review(n_jobs=1).swings[0].change:+.0%}"
        in replies[-1]["swings"][0]["heading"]
    )
