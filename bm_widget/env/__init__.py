"""Environments for reinforcement learning. They need the `rl` extra."""

from importlib.util import find_spec

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ImportError(
        "bm_widget.env needs Gymnasium and PettingZoo. In a clone of this project, "
        'install them with: pip install ".[rl]"'
    )

from bm_widget.env.one_agent import gym_env
from bm_widget.env.two_agents import aec_env

__all__ = ["aec_env", "gym_env"]
