"""The dice that the base game adds and takes away."""

from functools import lru_cache

from bm_widget.core.state import State
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import Piece
from bm_widget.probability.attack import Modifier

CHARGE, DITCH = Modifier("charge", 1, 0), Modifier("ditch", -1, 1)


def base_modifiers(state: State, attacker: Piece, defender: Piece) -> list[Modifier]:
    card, grid, modifiers = state.card, state.grid, []
    if card and card.effect == "charge" and attacker.figures.name in card.commands:
        modifiers.append(CHARGE)
    if attacker.hex in grid.tiles or defender.hex in grid.tiles:
        modifiers += _of_terrain(grid, attacker.hex, defender.hex, attacker.figures.missile)
    if attacker.elite or defender.elite:
        modifiers.append(Modifier("elite", int(attacker.elite), int(defender.elite)))
    return modifiers


@lru_cache(maxsize=1024)
def _of_terrain(grid: TerrainGrid, origin: str, target: str, missile: bool) -> tuple[Modifier, ...]:
    ditch = (DITCH,) if grid.fortified(origin, target) and not missile else ()
    above, sheltered = (grid.terrains[hex] == "tower" for hex in (origin, target))
    if above or sheltered:
        return *ditch, Modifier("tower", above - sheltered, int(sheltered))
    return ditch
