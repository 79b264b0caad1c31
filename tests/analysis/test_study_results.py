"""What a study says it measured, and which version it calls fairest."""

import itertools
import pickle
import random
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import bm_widget as bm
from bm_widget.probability.intervals import Difference

DUEL = bm.Scenario({"c7": "imperial knights", "d7": "orcs"}, name="Duel")


def study_of(scenario=DUEL, n=10, **options):
    return bm.simulate(scenario, n, **{"seed": 0, "n_jobs": 1} | options)


def idle(view, actions):
    return actions[-1]


def test_a_study_of_a_game_is_played_by_the_games_bots():
    game = bm.Game(DUEL, imperial=idle, chaos="random", seed=0)
    assert study_of(game).wins["imperial"] == 0
    assert "function idle against random" in repr(study_of(game))
    assert "expert against random" in repr(study_of(game, 1, imperial="expert"))
    game.seats["chaos"] = "human"
    assert "function idle against greedy" in repr(study_of(game, 1))


def test_the_title_shows_house_rules_and_options():
    house = bm.Rules().replace(units={"orcs": {"combat": 4}}, die={"skull": 2})
    rules = "house rules (orcs: combat 4; die: skull 2): 2 games"
    assert f"Duel, {rules}" in repr(study_of(n=2, rules=house))
    assert rules in repr(study_of(DUEL.replace(rules=house), 2))
    assert rules in repr(study_of(bm.Game(DUEL, rules=house), 2))
    assert "Duel, siege (gate_hp=2): " in repr(study_of(n=2, modules=[bm.Siege(gate_hp=2)]))
    assert "Duel: 2 games" in repr(study_of(n=2, rules=bm.Rules()))
    bog = bm.Rules().replace(terrain={"bog": {"admits": ["infantry", "ogre"], "icon": "waves"}})
    assert "(new bog: admits infantry and ogre): 2" in repr(study_of(n=2, rules=bog))


def scored(score):
    """The arguments for a study with so many Imperial wins, Chaos wins and draws."""
    winners = itertools.chain(*map(itertools.repeat, ("imperial", "chaos", None), score))

    class Decree(bm.Module):
        def victory(self, view):
            return bm.Outcome(next(winners))

    return {"scenario": DUEL, "n": sum(score), "modules": [Decree()], "n_jobs": 1}


def swept(**scores):
    return bm.sweep(lambda name: scored(scores[name]), [*scores], seed=0)


def compared(**scores):
    return bm.compare(**{name: bm.simulate(**scored(each)) for name, each in scores.items()})


def words(result):
    return " ".join(repr(result).split())


@pytest.mark.parametrize("studies", [swept, compared])
class TestFairest:
    def test_draws_are_no_sign_of_balance(self, studies):
        result = studies(a=(0, 0, 100), b=(1, 1, 98), c=(40, 35, 25), d=(70, 30, 0))
        assert (result.fairest, result.all_fairest) == ("c", ["c"])
        assert "is c (Imperial won 40 and Chaos 35; 25 games had no winner)." in words(result)
        assert "With a, no game had a winner." in words(result)

    def test_it_says_when_none_was_fair(self, studies):
        # The two-sided binomial p is 0.0009 for 67 of 100, and 0.37 for 55.
        result = studies(a=(90, 10, 0), b=(33, 67, 0))
        assert result.fairest == "b"
        assert "was fair: one side's lead is beyond chance" in words(result)
        result = studies(a=(90, 10, 0), b=(45, 55, 0))
        assert "was fair" not in words(result)
        assert "cannot tell b from an even fight" in words(result)

    def test_a_tie_names_each(self, studies):
        result = studies(a=(12, 8, 0), b=(20, 0, 0), c=(8, 12, 0))
        assert (result.fairest, result.all_fairest) == ("a", ["a", "c"])
        assert "equally, are a (Imperial won 12 and Chaos 8) and c (" in words(result)

    def test_with_no_winner_there_is_no_fairest(self, studies):
        result = studies(a=(0, 0, 5), b=(0, 0, 5))
        assert (result.fairest, result.all_fairest) == (None, [])
        assert "No game had a winner" in words(result)


@pytest.mark.parametrize("values", [range(10**7), itertools.count()])
def test_a_sweep_refuses_too_many_values_without_listing_them(values):
    sweep = bm.sweep
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="from 1 to 1,000 values"):
            sweep(dict, values)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_new_metrics_are_refused_when_the_games_cannot_be_played_again():
    chance = random.Random(0)
    study = study_of(chaos=lambda view, actions: chance.choice(actions))
    with pytest.raises(RuntimeError, match=r"ended differently.*give simulate the metrics"):
        study.to_pandas({"length": lambda game: len(game.log)})


def test_new_metrics_leave_the_first_ones_as_they_were_measured():
    count = itertools.count()
    study = study_of(n=3, metrics={"count": lambda game: next(count)})
    assert [*study.to_pandas({"seed again": lambda game: game.seed})["count"]] == [0, 1, 2]


def test_a_small_difference_is_not_rounded_to_none():
    assert str(Difference(1 / 4000, -1 / 40, 0.0, 0.95)) == "+0.03% (-2.5% to +0.0%)"


def fails_late(view, actions):
    return actions[0] if view.turn < 9 else 1 / 0


def test_every_result_can_be_pickled():
    def twin(result):
        return pickle.loads(pickle.dumps(result))

    house = bm.Rules().replace(units={"orcs": {"combat": 4}})
    study = study_of("castle", 2, rules=house, max_turns=30)
    game = bm.Game(DUEL, seed=1)
    game.play()
    review = game.review(4)
    for result in (study, study.by_kind, study.falls, bm.compare(a=study, b=study), review):
        assert repr(twin(result)) == repr(result)
        assert twin(result).to_svg() == result.to_svg()
        assert twin(result).to_pandas().equals(result.to_pandas())
    assert twin(review).board(1).timeline == 1

    with pytest.raises(bm.StudyError) as caught:
        bm.sweep(lambda _: {"scenario": DUEL, "chaos": fails_late}, [1], seed=3, n_jobs=1)
    error, other = caught.value, twin(caught.value)
    assert (str(other), other.__notes__, other.seed) == (str(error), error.__notes__, error.seed)
    assert (other.study.wins, other.replay().log) == (error.study.wins, error.replay().log)


def view_of(seed):
    views = []

    def bot(view, actions):
        views.append(view)
        return "end turn"

    bm.Game(DUEL, cards=["orcs", "imperial knights"], chaos=bot, seed=seed)
    return views[0]


@pytest.mark.parametrize(
    "kind", [np.array, lambda a: pd.Series(a, index=a[::-1]), iter, dict.fromkeys, set]
)
def test_a_bot_may_choose_from_any_collection(kind):
    for options in (["b"], ["a", "b", "c"], [0], [0, 1, 2]):
        for seed in range(4):
            assert view_of(seed).choice(kind(options)) == view_of(seed).choice(options)
    with pytest.raises(ValueError, match="nothing to choose"):
        view_of(0).choice(kind([]))


def test_arrays_serve_wherever_a_list_does():
    def bot(view, actions):
        return view.choice(np.array(actions))

    assert study_of(chaos=bot).to_pandas().equals(study_of(chaos="random").to_pandas())
    limits = bm.sweep(lambda n: {"scenario": DUEL.replace(turn_limit=n)}, np.arange(1, 3), n=2)
    assert [*limits] == [1, 2]
    assert view_of(0).sample(np.int64(3)).seed == view_of(0).sample(3).seed
    game = bm.Game(cards=np.array(["cannon", "orcs"]), force={"skulls": np.array([1, 2])})
    game.fire("g6", "f10", path=np.array(["g7", "g8", "f9"]), tiles=np.array(["flying"] * 3))
    assert game.unit_at("f10") is None


def test_unseeded_samples_all_differ_and_the_games_seed_repeats_them():
    # Among 4,096 worlds, 600 draws would all differ less than once in 10^19 times.
    view = view_of(0)
    seeds = [view.sample().seed for _ in range(600)]
    assert len(set(seeds)) == 600
    assert view_of(0).sample().seed == seeds[0]
