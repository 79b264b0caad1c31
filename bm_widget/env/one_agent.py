"""The Gymnasium environment: one side learns, and a bot plays the other."""

from collections.abc import Iterable
from functools import partial
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from bm_widget.api.rules import Rules
from bm_widget.api.scenario import Scenario
from bm_widget.core import checks
from bm_widget.core.units import SIDES
from bm_widget.env.base import RENDER_MODES, GameByNumbers, read_bot
from bm_widget.env.encoding import Observation
from bm_widget.modules.registry import listed
from bm_widget.rules.hooks import Module
from bm_widget.session.match import MAX_TURNS
from bm_widget.session.seats import Seat
from bm_widget.storage.writer import PathLike

Info = dict[str, Any]


def gym_env(
    scenario: PathLike | Scenario = "borderlands",
    side: str = "imperial",
    opponent: Seat = "greedy",
    *,
    modules: Iterable[Module | str] = (),
    rules: Rules | None = None,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> "GymEnv":
    """A Gymnasium environment in which the agent plays `side` against a bot."""
    make = partial(GymEnv, scenario, side, opponent, listed(modules), rules, max_turns)
    env = make(render_mode=render_mode)
    env.spec = EnvSpec("BattleMasters-v0", make, kwargs={"render_mode": render_mode})
    return env


class GymEnv(GameByNumbers, gymnasium.Env[Observation, SupportsIndex]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        scenario: PathLike | Scenario,
        side: str,
        opponent: Seat,
        modules: Iterable[Module | str],
        rules: Rules | None,
        max_turns: int,
        render_mode: str | None = None,
    ) -> None:
        self.side, self._opponent = checks.one_of(side, SIDES, "side"), read_bot(opponent)
        super().__init__(scenario, modules, rules, max_turns, render_mode)
        self.observation_space = self.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))
        self._let_opponent_play()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._new_game(int(self.np_random.integers(1 << 53)) if seed is None else seed)
        self._let_opponent_play()
        return self._observe(self.side), {"action_mask": self._mask(self.side)}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        info = self._pick(action)
        self._let_opponent_play()
        terminated = bool(self.game.outcome)
        truncated = self._is_over and not terminated
        info["action_mask"] = self._mask(self.side)
        return self._observe(self.side), self._reward(self.side), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib looks for."""
        return self._mask(self.side).astype(bool)

    def _let_opponent_play(self) -> None:
        while not self._is_over and self.game.to_act != self.side:
            self.game.act(self.game.hint(self._opponent))
