"""Knocking down the tower: each cannon explosion on it adds rubble, until it falls.

This is part of the base game, but is written as a module that is always on.
"""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.core.events import RubbleAdded, TowerFell
from bm_widget.core.state import State
from bm_widget.core.terrain import TERRAIN
from bm_widget.core.typed import Between, Hex
from bm_widget.rules.hooks import Module
from bm_widget.rules.position import Position, context_of

RUBBLE_TO_FALL = TERRAIN["tower"].falls_after


class TowerOpening(NamedTuple):
    """What a scenario may say under `opening.tower`."""

    rubble: Mapping[Hex, Annotated[int, Between(0, RUBBLE_TO_FALL - 1)]] = MappingProxyType({})


class Tower(Module):
    notes_type = Mapping[Hex, Annotated[int, Between(0, RUBBLE_TO_FALL)]]
    opening_type = TowerOpening

    def scenario_faults(self, view: Position) -> Iterator[str]:
        for hex in view.opening(self).rubble:
            if not view.terrain_kind(hex).falls_after:
                yield f"rubble, {hex}: There is no tower there."

    def current_opening(self, view: Position) -> TowerOpening:
        state = context_of(view).state
        towers = (hex for hex, tile in state.grid.tiles.items() if tile.terrain_kind.falls_after)
        return TowerOpening({hex: n for hex in towers if (n := rubble_on(state, hex))})

    def on_cannon_tile(self, play: Position, tile: str, hex: str) -> None:
        context = context_of(play)
        state = context.state
        falls_after = state.grid.terrain_kind(hex).falls_after
        if tile != "explosion" or not falls_after:
            return
        rubble = rubble_on(state, hex) + 1
        state.notes = {**state.notes, self.name: {**state.notes.get(self.name, {}), hex: rubble}}
        context.tell(RubbleAdded(hex, rubble))
        if rubble >= falls_after:
            state.grid = state.grid.cleared(hex)
            context.tell(TowerFell(hex))


def rubble_on(state: State, hex: str) -> int:
    rubble: int = state.notes.get(Tower.name, {}).get(hex, 0)
    return rubble
