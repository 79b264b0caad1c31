"""Tournaments: who plays whom, the ratings and their intervals, and forfeits."""

import os
import pickle
import random
from collections import Counter
from itertools import combinations
from math import inf, log10

import pytest
from scipy.optimize import minimize
from scipy.stats import binomtest

import bm_widget as bm
from bm_widget.analysis.elo import lead_of

DUEL = bm.Scenario({"c7": "men-at-arms", "d7": "orcs"}, name="Duel")
# Imperial wins at once if it takes the step, and Chaos at the turn limit if it does not.
STEP = bm.Scenario(
    {"c7": "men-at-arms", "k1": "orcs"},
    objectives={"imperial": "b7"},
    turn_limit=1,
    cards=["men-at-arms"],
)


def play(bots, scenarios=DUEL, n=10, **options):
    return bm.tournament(bots, scenarios, n, **{"seed": 0, "n_jobs": 1} | options)


def idle(view, actions):
    return actions[-1]


def elo(share):
    return 400 * log10(share / (1 - share))


def test_each_pair_plays_each_seed_from_both_sides():
    bots = {"a": "greedy", "b": "random", "c": idle}
    table = play(bots, [DUEL, "quick"], n=3, max_turns=20)
    assert (table.n, len(table.games)) == (4, 3 * 2 * 4)
    seats = Counter((game.seed, game.imperial, game.chaos) for game in table.games)
    assert set(seats.values()) == {1}
    assert all((seed, chaos, imperial) in seats for seed, imperial, chaos in seats)
    for result in table.games:
        scenario = DUEL if result.scenario == "Duel" else "quick"
        players = {"imperial": bots[result.imperial], "chaos": bots[result.chaos]}
        game = bm.Game(scenario, seed=result.seed, **players)
        game.play(max_turns=20)
        assert result.winner == (game.outcome and getattr(result, game.outcome.winner))
        assert table.replay(result.number).log == game.log
    assert [*table.to_pandas()["turns"]] == [game.turns for game in table.games]


def test_two_bots_are_rated_by_their_share_of_the_points():
    table = play(["random", "greedy"], n=60, max_turns=12)
    winners = Counter(game.winner for game in table.games)
    wins, draws, losses = winners["random"], winners[None], winners["greedy"]
    assert wins
    assert draws
    assert table.cross_table["random"]["greedy"] == (wins, draws, losses)
    assert table.cross_table["greedy"]["random"] == (losses, draws, wins)
    assert table.ratings["random"].value == pytest.approx(elo((wins + draws / 2) / 60))
    assert (table.anchor, table.ratings["greedy"].value) == ("greedy", 0)
    assert table.difference("greedy", "random").low == pytest.approx(-table.ratings["random"].high)
    assert f"{wins}-{draws}-{losses}" in repr(table)
    assert "<svg" in table.to_svg()
    assert pickle.loads(pickle.dumps(table)).games == table.games


def test_several_ratings_are_the_likeliest_ones():
    points = {(0, 1): 7, (1, 0): 3, (0, 2): 10, (2, 0): 0, (1, 2): 5.5, (2, 1): 4.5}

    def surprise(free):
        ratings = [*(400 * free), 0]
        return sum(
            n * log10(1 + 10 ** ((ratings[b] - ratings[a]) / 400)) for (a, b), n in points.items()
        )

    found = [lead_of(player, 2, 3, [points], 0.95).value for player in (0, 1)]
    assert found == pytest.approx(400 * minimize(surprise, [0, 0]).x, abs=0.1)


def test_a_clean_sweep_has_a_least_gap_and_no_greatest():
    table = play(["greedy", idle], n=40)
    assert table.cross_table["greedy"]["idle"] == (40, 0, 0)
    lead = table.difference("greedy", "idle")
    # The two games of a seed may be as one, so there are 20 trials.
    assert 0 < lead.low < elo(binomtest(20, 20).proportion_ci().low) < lead.value < lead.high == inf
    assert "no limit" in repr(table)


def test_where_the_side_decides_the_game_swapping_narrows_the_interval_but_not_to_nothing():
    rating = play({"one": "greedy", "twin": "greedy"}, STEP, n=200).ratings["twin"]
    unpaired = elo(binomtest(100, 200).proportion_ci().high)
    assert rating.value == pytest.approx(0)
    assert 5 < rating.high == pytest.approx(-rating.low)
    assert rating.high < unpaired / 3


def test_bots_that_lose_every_game_hardly_change_the_interval_of_the_others():
    def lead(players):
        sweeps = dict.fromkeys(combinations(range(players), 2), 2)
        seeds = [sweeps | {(0, 1): won, (1, 0): 2 - won} for won in [2, 1, 2, 1, 0, 2, 1, 2] * 2]
        rating = lead_of(0, 1, players, seeds, 0.95)
        return rating.low, rating.high

    assert lead(4) == pytest.approx(lead(2), abs=15)


@pytest.mark.parametrize("alike", [0, 1])
@pytest.mark.parametrize(
    ("ratings", "seeds"),
    [([300, 0], 3), ([0, 0], 60), ([50, 0, -700], 20), ([-700, 0, 0, -800], 5)],
)
def test_the_interval_holds_the_true_lead(ratings, seeds, alike):
    """With `alike`, the two games of a seed always have the same winner."""
    chance, held = random.Random(0), 0

    def one_seed():
        points = {}
        for a, b in combinations(range(len(ratings)), 2):
            won = [
                chance.random() < 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400)) for _ in "12"
            ]
            points[a, b] = won[0] + won[not alike]
            points[b, a] = 2 - points[a, b]
        return points

    for _ in range(150):
        lead = lead_of(0, 1, len(ratings), [one_seed() for _ in range(seeds)], 0.95)
        held += lead.low <= ratings[0] <= lead.high
    assert held >= 139  # A true 95% falls below this one time in 14.


def raises(view, actions):
    return 1 / (view.turn < 2) and view.hint("greedy")


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (raises, "It raised ZeroDivisionError"),
        (lambda view, actions: "move a1 a2", "It chose 'move a1 a2'. There is no unit on a1"),
        (lambda view, actions: None, "It chose None"),
        (lambda view, actions: exit(), "It raised SystemExit"),
    ],
)
def test_a_bot_that_raises_or_answers_illegally_forfeits_that_game(bot, cause):
    with pytest.warns(UserWarning, match=f"'bad' forfeited 4 games, first game 0. {cause}"):
        table = play({"bad": bot, "good": "greedy"}, "borderlands", n=4)
    assert [(each.number, each.bot) for each in table.forfeits] == [(n, "bad") for n in range(4)]
    assert {(game.winner, game.reason) for game in table.games} == {("good", "forfeit")}
    assert "forfeited 4 games" in repr(table)
    assert table.replay(0).outcome.winner == "chaos"
    assert ("in raises" in table.forfeits[0].traceback) == (bot is raises)


def test_a_module_that_raises_is_no_forfeit():
    class Broken(bm.Module):
        name = "broken"

        def after_turn(self, play):
            raise KeyError("oops")

    with pytest.raises(bm.StudyError, match="oops") as failure:
        play(["greedy", "random"], modules=[Broken()])
    assert failure.value.replay().turn == 1


def test_workers_give_the_same_games_and_forfeits():
    with pytest.warns(UserWarning, match="forfeited") as warned:
        alone, shared = (play([raises, "greedy", "random"], n_jobs=n_jobs) for n_jobs in (1, 2))
    assert len(warned) == 2
    assert alone.games == shared.games
    assert [each[:3] for each in alone.forfeits] == [each[:3] for each in shared.forfeits]


def test_a_bot_that_fails_only_on_a_worker_does_not_forfeit():
    home = os.getpid()

    def homebound(view, actions):
        assert os.getpid() == home
        return view.hint("greedy")

    with pytest.warns(UserWarning, match="went differently on a worker"):
        assert not play(["greedy", "random", homebound], n_jobs=2).forfeits


def test_an_interrupt_keeps_the_seeds_that_every_pair_has_finished():
    calls = iter(range(3))

    def stops(view, actions):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return view.hint("greedy")

    table = play([stops, "greedy", "random"], STEP)
    assert (table.interrupted, table.n, len(table.games)) == (True, 2, 6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["greedy"],), "from 2 to 50 bots"),
        (("greedy",), "list"),
        ((["random", "greedy", "greedy"],), "Two bots are called 'greedy'"),
        ((["greedy", "human"],), "human"),
        (({"a": "greedy", "b": "gredy"},), "greedy"),
        ((["greedy", "random"], []), "needs a scenario"),
        ((["greedy", "random"], DUEL, 10**9), "10,?000,?000"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        play(*arguments)
