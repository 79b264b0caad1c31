"""A seed and its negative are two seeds."""

from random import Random

import pytest

import bm_widget as bm

D6 = bm.Distribution(range(1, 7))


def lab_rolls(seed):
    lab = bm.DiceLab(seed=seed)
    lab.roll(1000)
    return lab.sample.counts


def story(game):
    game.play()
    return [*map(str, game.log)]


SEEDED = {
    "rvs": lambda seed: D6.rvs(30, seed=seed),
    "random_state": lambda seed: D6.rvs(30, random_state=seed),
    "simulate": lambda seed: D6.simulate(30, seed=seed).values,
    "lab": lab_rolls,
    "game": lambda seed: story(bm.Game(seed=seed)),
    "campaign": lambda seed: bm.Campaign(seed=seed).game.seed,
    "study": lambda seed: bm.simulate(n=2, seed=seed, n_jobs=1).to_pandas().to_csv(),
}


@pytest.mark.parametrize("run", SEEDED.values(), ids=SEEDED)
def test_a_negative_seed_repeats_and_differs_from_the_positive(run):
    assert run(-5) == run(-5) != run(5)


def test_a_positive_seed_gives_the_rolls_of_pythons_own_generator():
    random = Random(5)
    assert D6.rvs(30, seed=5) == [1 + int(6 * random.random()) for _ in range(30)]
