"""Finds the weights in bm_widget/bots/weights.py: python benchmarks/fit_expert.py GAMES SCENARIO...

In games of the expert against greedy, a unit is tried on each of its hexes in turn, and greedy
plays on from there with the same cards. The weights are the least-squares fit of the signs to what
was gained. Play this short, and by greedy, cannot see all that marching and care are worth, so
those get a bonus, which was chosen by whole games on seeds from 500,000.
"""

import random
import sys

import numpy as np
from joblib import Parallel, delayed

import bm_widget as bm
from bm_widget.battle.view import decision_of
from bm_widget.bots.lookahead import advise, gain_in
from bm_widget.bots.stances import Strategist, orders_by_unit
from bm_widget.bots.weights import Signs
from bm_widget.rules.orders import Orders
from bm_widget.rules.reader import table_of

FIRST_SEED = 1_000_000  # Clear of the seeds that expert.py measures on.
NEAR, FAR, FAR_SHARE, SHRINKAGE = 7, 8, 0.5, 20
BONUS = Signs(
    idle_threat=-0.41, looming_threat=-0.22, melee_step=0.15, missile_step=0.12, duty_step=0.72
)


def trials_in(scenario, seed):
    chance, signs, gains = random.Random(seed), [], []

    def student(view, actions):
        orders, decision = orders_by_unit(actions), decision_of(view)
        if isinstance(decision, Orders) and orders and chance.random() < 0.5:
            strategist = Strategist(table_of(view), decision.side, orders)
            stances = strategist.stances(view.unit_at(chance.choice([*orders])))
            stances, number = [each for each in stances if each.action], chance.getrandbits(30)
            if len(stances := chance.sample(stances, min(5, len(stances)))) > 1:
                signs.append(centred([each.signs for each in stances]))
                gains.append(
                    centred([gain(view.sample(number), each, strategist) for each in stances])
                )
        return advise(view, budget=0)

    game = bm.Game(scenario, imperial="greedy", chaos="greedy", seed=seed)
    game.seats["imperial" if seed % 2 else "chaos"] = student
    game.play(max_turns=150)
    return signs, gains


def gain(sample, stance, strategist):
    soon = gain_in([*sample.act(stance.action), *sample.play(NEAR)], strategist)
    return soon + FAR_SHARE * gain_in(sample.play(FAR), strategist)


def centred(rows):
    return np.array(rows, float) - np.mean(rows, axis=0)


if __name__ == "__main__":
    games, scenarios = int(sys.argv[1]), sys.argv[2:]
    tasks = (
        delayed(trials_in)(scenarios[n // 2 % len(scenarios)], FIRST_SEED + n) for n in range(games)
    )
    found = Parallel(n_jobs=-1)(tasks)
    x, y = (np.concatenate([trial for game in found for trial in game[part]]) for part in (0, 1))
    inverse = np.linalg.inv(x.T @ x + SHRINKAGE * np.eye(len(Signs._fields)))
    weights = inverse @ x.T @ y
    errors = (y - x @ weights).std() * np.sqrt(inverse.diagonal())
    for name, weight, error in zip(Signs._fields, weights + BONUS, errors, strict=True):
        print(f"    {name}={weight:.2f},  # ± {error:.2f}")
