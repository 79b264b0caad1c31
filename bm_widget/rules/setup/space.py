"""Whether the armies have room to deploy. Setting up offers no choice that would leave them none.

Several functions ask "what if": `terrain` holds tiles not yet laid, by hex, and `more` holds units
not yet bought.
"""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from bm_widget.core.matching import can_match
from bm_widget.core.terrain import TerrainKind
from bm_widget.core.units import SIDES, Piece, UnitKind, enemy_of
from bm_widget.core.zones import EDGES, OPPOSITE, Zone, edge_zone
from bm_widget.rules.context import RuleContext
from bm_widget.rules.hooks import Hooks

Zones = Mapping[str, Zone]
_NO_NEW_TERRAIN: Mapping[str, TerrainKind] = MappingProxyType({})


def edge_picker(context: RuleContext) -> str:
    """The side that picks its edge, which is the one that did not lay the terrain."""
    return enemy_of(context.scenario.lays_terrain or "imperial")


def zones_from(context: RuleContext, edge: str) -> Zones:
    """Each side's zone, if the side that picks were to pick that edge."""
    map, picker = context.scenario.map, edge_picker(context)
    return {side: edge_zone(map, edge if side == picker else OPPOSITE[edge]) for side in SIDES}


def fixed_units(context: RuleContext) -> int:
    """The number of the scenario's own units and reserves, which have the lowest ids."""
    return len(context.scenario.units) + len(context.scenario.reserves)


def to_deploy(context: RuleContext, side: str | None = None) -> list[Piece]:
    fixed = fixed_units(context)
    return [u for u in context.state.off_board if u.id >= fixed and side in (u.side, None)]


def buyers(context: RuleContext) -> list[str]:
    """The sides that have yet to buy an army."""
    if context.scenario.max_points is None:
        return []
    present = {unit.side for unit in context.state.living()}
    return [side for side in SIDES if side not in present]


def for_sale(context: RuleContext, side: str) -> list[UnitKind]:
    kinds = context.ruleset.kinds.values()
    return [k for k in kinds if k.side == side and k.points and takes_part(context.hooks, k)]


def takes_part(hooks: Hooks, kind: UnitKind) -> bool:
    return not any(module.excludes_kind(kind) for module in hooks.excludes_kind)


def free_hexes(
    context: RuleContext,
    side: str,
    zone: Zone,
    terrain: Mapping[str, TerrainKind] = _NO_NEW_TERRAIN,
) -> dict[str, tuple[str, ...]]:
    """The classes of unit that each free hex of the zone admits."""
    state, objectives = context.state, context.scenario.objectives.get(side, ())
    return {
        hex: admits
        for hex in zone
        if hex not in state.occupants
        and hex not in objectives
        and (admits := (terrain.get(hex) or state.grid.terrain_kind(hex)).admits)
    }


def fits(
    context: RuleContext,
    zones: Zones,
    terrain: Mapping[str, TerrainKind] = _NO_NEW_TERRAIN,
    more: Iterable[UnitKind] = (),
) -> bool:
    """Whether both armies could deploy there."""
    if not set(zones.get("imperial", ())).isdisjoint(zones.get("chaos", ())):
        return False
    return not sides_without_room(context, zones, terrain, more)


def sides_without_room(
    context: RuleContext,
    zones: Zones,
    terrain: Mapping[str, TerrainKind] = _NO_NEW_TERRAIN,
    more: Iterable[UnitKind] = (),
) -> list[str]:
    """A side yet to buy needs room for its cheapest unit. Units that enter by card need none."""
    if context.scenario.deployment == "entering":
        return []
    kinds = [*(unit.figures for unit in to_deploy(context)), *more]
    for side in set(buyers(context)) - {kind.side for kind in kinds}:
        kinds += sorted(for_sale(context, side), key=lambda kind: kind.points)[:1]
    if context.hooks.keeps_reserves:  # Room for one unit of each side is then enough.
        standing = {unit.side for unit in context.state.units.values()}
        kinds = [*{kind.side: kind for kind in kinds if kind.side not in standing}.values()]
    return [
        side
        for side in SIDES
        if not can_match(
            (kind.unit_class for kind in kinds if kind.side == side),
            free_hexes(context, side, zones.get(side, ()), terrain).values(),
        )
    ]


def zones_with_room(
    context: RuleContext,
    terrain: Mapping[str, TerrainKind] = _NO_NEW_TERRAIN,
    more: tuple[UnitKind, ...] = (),
) -> Zones | None:
    """The zones if they are settled, or else those of any edge, provided that both armies fit."""
    settled = context.state.zones or not (context.state.off_board or buyers(context))
    choices = [context.state.zones] if settled else [zones_from(context, edge) for edge in EDGES]
    return next((zones for zones in choices if fits(context, zones, terrain, more)), None)
