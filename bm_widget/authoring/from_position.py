"""The current position of a battle, written as a scenario."""

import warnings
from collections import Counter
from typing import Any

from bm_widget.authoring.edits import replace_parts
from bm_widget.core.events import CardTurned, Event, Moved
from bm_widget.core.ruleset import rules_of
from bm_widget.core.scenario import ScenarioData, Unit
from bm_widget.core.state import State
from bm_widget.core.typed import plain
from bm_widget.core.units import SIDES, Piece
from bm_widget.core.words import find_name
from bm_widget.core.zones import Zone
from bm_widget.rules.context import RuleContext
from bm_widget.rules.position import Position
from bm_widget.rules.setup.space import buyers, to_deploy
from bm_widget.rules.victory import live_objectives


def as_scenario(context: RuleContext) -> ScenarioData:
    """In the scenario, the current turn starts again as turn 1."""
    state, events = context.state.copy(), context.events
    context, objectives = RuleContext(context.config, state), live_objectives(context)
    state.zones = _zones_without_overlap(state)
    _undo_moves_onto(objectives, state, events)
    return replace_parts(
        context.scenario,
        units={unit.hex: _scenario_unit(unit) for unit in state.units.values()},
        terrain={hex: str(tile) for hex, tile in state.grid.tiles.items()},
        hedges=state.grid.hedges,
        objectives={side: [hex for its, hex in objectives if its == side] for side in SIDES},
        modules=context.config.modules,
        opening=_opening(context),
        rules=rules_of(context.ruleset),
        cards=[*(e.card for e in events if isinstance(e, CardTurned)), *state.script],
        played=state.played,
        **(_still_to_set_up(context) if state.step else _under_way(context)),
    )


def _zones_without_overlap(state: State) -> dict[str, Zone]:
    """A module may let zones overlap, but a scenario may not.

    Shared hexes go to a side that has units to bring on, and then to the smaller zone.
    """
    taken, zones = set[str](), {}
    for side in sorted(state.zones, key=lambda s: (not state.waiting(s), len(state.zones[s]))):
        zones[side] = tuple(hex for hex in state.zones[side] if hex not in taken)
        taken.update(zones[side])
    return {side: zone for side, zone in zones.items() if zone}


def _undo_moves_onto(objectives: list[tuple[str, str]], state: State, events: list[Event]) -> None:
    """Take back a move onto an objective, since a scenario may not start with it taken.

    A unit can be there without having won, as when it has yet to fight the Ruin Guards on that hex.
    """
    for move in (event for event in reversed(events) if isinstance(event, Moved)):
        unit = state.units.get(move.unit.id)
        if unit and (unit.side, unit.hex) in objectives and move.unit.hex not in state.occupants:
            state.put(unit.moved_to(move.unit.hex))


def _scenario_unit(unit: Piece) -> Unit:
    return Unit(unit.kind, unit.wounds, unit.elite, unit.side if unit.figures.borrowed else None)


def _still_to_set_up(context: RuleContext) -> dict[str, Any]:
    state, scenario, armies = context.state, context.scenario, []
    for side in SIDES:
        if units := to_deploy(context, side):
            counts = Counter(unit.kind for unit in units)
            elites = Counter(unit.kind for unit in units if unit.elite)
            armies.append({"side": side, "units": counts, "elites": elites})
    return {
        "armies": armies,
        "zones": state.zones,
        "max_points": scenario.max_points if buyers(context) else None,
        "lays_terrain": scenario.lays_terrain if state.step == "armies" else None,
    }


def _opening(context: RuleContext) -> dict[str, Any]:
    """The scenario's `opening`, with each module's current state in place of its first."""
    state = context.state
    opening: dict[str, Any] = plain(context.scenario.opening)
    for module in context.hooks.current_opening:
        opening.pop(find_name(module.name, opening) or "", None)
        now = module.current_opening(Position(context))
        defaults = now._field_defaults
        section = {k: v for k, v in now._asdict().items() if k not in defaults or v != defaults[k]}
        if section:
            opening[module.name] = plain(section)
    for module in () if state.step else context.config.modules:
        if state.notes.get(module.name) and module not in context.hooks.current_opening:
            lack = f"The module {module.name!r} has no current_opening hook"
            warnings.warn(f"{lack}, so the position lacks its state.", stacklevel=4)
    return opening


def _under_way(context: RuleContext) -> dict[str, Any]:
    state, scenario = context.state, context.scenario
    entering = scenario.deployment == "entering" and state.off_board
    return {
        "briefing": "",  # It described the start of the battle.
        "reserves": [*map(_scenario_unit, state.off_board)],
        "zones": state.zones if entering else {},
        "deployment": "entering" if entering else None,
        "turn_limit": scenario.turn_limit and scenario.turn_limit - Position(context).turns_played,
        "armies": [],
        "max_points": None,
        "lays_terrain": None,
    }
