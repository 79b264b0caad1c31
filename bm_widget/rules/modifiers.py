"""The dice that a charge, terrain and elite units add to an attack, or take from it."""

from functools import lru_cache

from bm_widget.core.state import State
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import Piece
from bm_widget.probability.attack import Modifier

CHARGE = Modifier("charge", 1, 0)


def base_modifiers(state: State, attacker: Piece, defender: Piece) -> list[Modifier]:
    card, grid, modifiers = state.card, state.grid, []
    if card and "charge" in card.effects and card.applies_to(attacker):
        modifiers.append(CHARGE)
    if attacker.hex in grid.tiles or defender.hex in grid.tiles:
        modifiers += _from_terrain(grid, attacker.hex, defender.hex, attacker.figures.missile)
    if attacker.elite or defender.elite:
        modifiers.append(Modifier("elite", int(attacker.elite), int(defender.elite)))
    return modifiers


@lru_cache(maxsize=1024)
def _from_terrain(
    grid: TerrainGrid, origin: str, target: str, missile: bool
) -> tuple[Modifier, ...]:
    """One for a fortified side between the hexes, and one for each kind of terrain on them."""
    modifiers = []
    if not missile and (tile := grid.fortification(origin, target)):
        kind = tile.terrain_kind
        modifiers.append(Modifier(tile.kind, kind.attack_across, kind.defence_across))
    own, enemy = grid.terrain_kind(origin), grid.terrain_kind(target)
    if grid.terrain(origin) == grid.terrain(target):
        modifiers.append(
            Modifier(grid.terrain(origin), own.attack + enemy.enemy_attack, enemy.defence)
        )
    else:
        modifiers.append(Modifier(grid.terrain(origin), own.attack, 0))
        modifiers.append(Modifier(grid.terrain(target), enemy.enemy_attack, enemy.defence))
    return tuple(each for each in modifiers if each.attack or each.defence)
