"""The PettingZoo environment, in which each side is an agent."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from bm_widget.api.rules import Rules
from bm_widget.api.scenario import Scenario
from bm_widget.core.units import SIDES
from bm_widget.env.base import RENDER_MODES, GameByNumbers
from bm_widget.rules.hooks import Module
from bm_widget.session.match import MAX_TURNS
from bm_widget.storage.writer import PathLike


def aec_env(
    scenario: PathLike | Scenario = "borderlands",
    modules: Iterable[Module | str] = (),
    rules: Rules | None = None,
    max_turns: int = MAX_TURNS,
    *,
    render_mode: str | None = None,
) -> "AecEnv":
    """A PettingZoo environment with the agents "imperial" and "chaos"."""
    return AecEnv(scenario, modules, rules, max_turns, render_mode)


class AecEnv(GameByNumbers, AECEnv):  # type: ignore[misc]
    metadata = {"name": "battle_masters_v0", "render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.possible_agents = [*SIDES]
        count = len(self.encoding.actions)
        self.action_spaces = {side: spaces.Discrete(count) for side in SIDES}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=self.encoding.observation_space(),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for side in SIDES
        }
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._new_game(int(self._seeds.integers(1 << 53)) if seed is None else seed)
        self.agents, self.agent_selection = [*SIDES], self.game.to_act or SIDES[0]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(SIDES, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(SIDES, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in SIDES}

    def observe(self, agent: str) -> dict[str, Any]:
        return {"observation": self._observe(agent), "action_mask": self._mask(agent)}

    def step(self, action: SupportsIndex) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.infos[agent] = self._pick(action)
        self.agent_selection = self.game.to_act or agent
        if self._is_over:
            (self.terminations if self.game.outcome else self.truncations).update(
                dict.fromkeys(SIDES, True)
            )
            self.rewards = {side: self._reward(side) for side in SIDES}
            self._accumulate_rewards()
