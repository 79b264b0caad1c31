"""`Encoding`: one battle's observations and actions, as the arrays that a learner takes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bm_widget.core.actions import Action
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import SIDES, Piece
from bm_widget.engine.engine import Engine
from bm_widget.engine.view import Bot, View
from bm_widget.env.actions import Selection, Vocabulary
from bm_widget.env.features import (
    WHOLE_GAME,
    Features,
    decision_features,
    position_features,
    terrain_features,
)
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.secrets import HIDDEN, seen_by

LIMIT = 1000  # No feature is further from 0.
Observation = NDArray[np.float32]
Mask = NDArray[np.int8]


class Encoding:
    """An observation is a table of `places` by `place_features`, and then the `game_features`."""

    def __init__(self, engine: Engine) -> None:
        config, seen = engine.config, seen_by(engine.context, SIDES[0])
        self.vocabulary = Vocabulary(config)
        self.actions = self.vocabulary.names
        self._map = config.scenario.map
        waiting = [f"{side} {kind}" for side in SIDES for kind in (*config.ruleset.kinds, HIDDEN)]
        self.places = [*self._map, *(waiting if seen.state.off_board or seen.state.step else ())]
        features = [*self._features(seen, SIDES[0], None, ())]
        features[:0] = terrain_features(config, seen.state.grid)
        self.game_features = [*dict.fromkeys(name for name, at, _ in features if at == WHOLE_GAME)]
        names = dict.fromkeys(name for name, _, _ in features)
        self.place_features = [name for name in names if name not in self.game_features]
        self._rows, self._columns, self._game_columns = (
            {name: at for at, name in enumerate(each)}
            for each in (self.places, self.place_features, self.game_features)
        )
        self._size = len(self.places) * len(self.place_features) + len(self.game_features)
        self._terrain: tuple[TerrainGrid, Observation] | None = None

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-LIMIT, LIMIT, (self._size,), np.float32)

    def split(self, observation: Observation) -> tuple[Observation, Observation]:
        """The table and the game's features, of one observation or a batch of them."""
        end = self._size - len(self.game_features)
        table = observation[..., :end].reshape(*observation.shape[:-1], len(self.places), -1)
        return table, observation[..., end:]

    def observe(self, engine: Engine, side: str, selection: Selection | None) -> Observation:
        """`selection` is None unless that side is to act."""
        seen = seen_by(engine.context, side)
        if not self._terrain or self._terrain[0] is not seen.state.grid:
            terrain = np.zeros(self._size, np.float32)
            self._add(terrain_features(engine.config, seen.state.grid), seen, terrain)
            self._terrain = seen.state.grid, terrain
        observation = self._terrain[1].copy()
        decision, picked = (engine.decision, selection.picked) if selection else (None, [])
        self._add(self._features(seen, side, decision, picked), seen, observation)
        return observation.clip(-LIMIT, LIMIT, observation)

    def mask(self, numbers: Iterable[int]) -> Mask:
        mask = np.zeros(len(self.actions), np.int8)
        mask[[*numbers]] = 1
        return mask

    def bot(self, policy: Callable[[Observation, Mask], SupportsIndex]) -> Bot:
        """A bot for this battle, from a function that takes an observation and a mask."""

        def agent(view: View, actions: list[Action]) -> Action:
            if view.scenario.map != self._map:
                raise ValueError("This agent's environment has another map than this battle.")
            selection = Selection(self.vocabulary, actions)
            action = actions[0] if len(actions) == 1 else None
            while action is None:
                observation = self.observe(view._engine, str(view.to_act), selection)
                number = index(policy(observation, self.mask(selection.offered)))
                if number not in selection.offered:
                    raise ValueError(f"The policy chose {number}, which its mask forbids.")
                action = selection.pick(number)
            return action

        return agent

    def _features(
        self, seen: RuleContext, side: str, decision: Decision | None, picked: Sequence[int]
    ) -> Features:
        yield from chain(position_features(seen, side), decision_features(decision))
        hexes = len(self._map)
        yield "picked", None, 0
        yield from (("picked", self.actions[number], 1) for number in picked if number < hexes)
        for number, word in enumerate(self.actions[hexes:], hexes):
            yield f"picked {word}", WHOLE_GAME, number in picked

    def _add(self, features: Features, seen: RuleContext, observation: Observation) -> None:
        table, game = self.split(observation)
        units = {unit.id: unit for unit in seen.state.living()}
        for name, place, amount in features:
            if not amount:
                continue
            if name in self._game_columns:
                game[self._game_columns[name]] += amount
                continue
            at = units.get(place) if isinstance(place, int) else place
            if isinstance(at, Piece):
                at = at.hex or f"{at.side} {at.kind}"
            if at in self._rows and name in self._columns:
                table[self._rows[at], self._columns[name]] += amount

    def __getstate__(self) -> dict[str, object]:
        """Without the cache, which would look like a bot's changing state to a study."""
        return {**vars(self), "_terrain": None}
