"""The opponent for beginners."""

import pytest

import bm_widget as bm

from helpers import position


def wins(opponent, games):
    return sum(
        bm.simulate("borderlands", games // 2, n_jobs=1, progress=False, seed=0, **seats).wins[side]
        for side, seats in (
            ("imperial", {"imperial": "easy", "chaos": opponent}),
            ("chaos", {"imperial": opponent, "chaos": "easy"}),
        )
    )


def test_it_wins_about_a_quarter_against_greedy():
    # The standard deviation is 4.7 wins.
    assert 18 <= wins("greedy", 120) <= 42


def test_it_beats_random():
    assert wins("random", 20) >= 19


@pytest.mark.parametrize("seed", range(5))
def test_it_attacks_the_toughest_unit_in_reach(seed):
    units = {"c7": "archers", "e7": "chaos warriors", "c9": bm.Unit("goblins", wounds=2)}
    game = position(units, "archers", "archers", imperial="easy", chaos="easy", seed=seed)
    assert [event.defender.hex for event in game.step() if event.kind == "attack"] == ["e7"]


@pytest.mark.parametrize("key", bm.scenarios())
def test_it_plays_every_battle(key):
    game = bm.Game(key, imperial="easy", chaos="easy", seed=0)
    assert any(event.kind == "attack" for _ in range(60) for event in game.step())
