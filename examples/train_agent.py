"""Train a small agent with Stable-Baselines3 until it beats `random`.

pip install ".[rl]" sb3-contrib
python examples/train_agent.py
"""

import torch
from sb3_contrib import MaskablePPO

import bm_widget as bm
from bm_widget.env import gym_env

BATTLE, SIDE, MAX_TURNS = "quick", "chaos", 200
STEPS_PER_ROUND, MOST_ROUNDS = 4096, 30

torch.set_num_threads(1)  # A network this small gains nothing from more.
env = gym_env(BATTLE, SIDE, opponent="random", max_turns=MAX_TURNS)
model = MaskablePPO("MlpPolicy", env, n_steps=1024, batch_size=256, n_epochs=4, seed=0)


def policy(observation, mask):
    return model.predict(observation, action_masks=mask, deterministic=True)[0]


agent = env.encoding.bot(policy)


def win_rate(bot, n, seed):
    players = {"imperial": "random", "chaos": "random", SIDE: bot}
    study = bm.simulate(BATTLE, n, seed=seed, max_turns=MAX_TURNS, n_jobs=1, **players)
    return study.win_rate(SIDE)


print("Wins against random, as", SIDE)
print("random itself:", win_rate("random", 400, seed=0))
print("untrained:", win_rate(agent, 50, seed=0))
for number in range(1, MOST_ROUNDS + 1):
    model.learn(STEPS_PER_ROUND, reset_num_timesteps=False)
    print(f"after {model.num_timesteps:,} steps:", rate := win_rate(agent, 50, seed=number))
    if rate.low > 0.75:
        break

# The games above chose when to stop, so they flatter the agent. These are new.
print("trained:", win_rate(agent, 400, seed=0))
