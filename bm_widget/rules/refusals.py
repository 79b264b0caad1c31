"""Why a unit cannot be given an order, or cannot make a move, and what would work instead."""

from bm_widget.core.actions import Action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.hexes import distance
from bm_widget.core.maps import read_hex
from bm_widget.core.state import State
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import Piece
from bm_widget.core.words import counted, listing
from bm_widget.rules.context import RuleContext
from bm_widget.rules.movement import routes
from bm_widget.rules.position import Position

MAX_HEXES_LISTED = 18


def is_order(action: Action) -> bool:
    """Whether it has the form of a move, an attack or a shot."""
    return action.verb in ("move", "attack", "fire") and bool(action.origin) and not action.piece


def for_actor(context: RuleContext, side: str, action: Action) -> IllegalActionError | None:
    """Refuse an order that names a hex off the map, or no unit of this side."""
    state = context.state
    try:
        for hex in (action.origin, action.target):
            read_hex(hex, state.grid.map)
    except ValueError as error:
        return IllegalActionError("off_map", str(error))
    unit = state.occupants.get(action.origin)
    if unit is None:
        return IllegalActionError("no_unit", f"There is no unit on {action.origin}.")
    return for_enemy(context, unit, side) if unit.side != side else None


def for_enemy(context: RuleContext, unit: Piece, side: str) -> IllegalActionError:
    belong, names = unit.figures.agree("belong", "belongs"), context.ruleset.sides
    return IllegalActionError(
        "wrong_side",
        f"The {unit} {belong} to {names[unit.side]}, and {names[side].does('be')} to play.",
    )


def obstructed(grid: TerrainGrid, unit: Piece, target: str) -> tuple[str, str]:
    """The name of the rule and a sentence, when terrain keeps a unit from entering `target`."""
    unit_class, origin = unit.figures.unit_class, unit.hex
    obstacle = grid.obstacle(unit_class, origin, target) or ""
    rule, terrain = obstacle.replace(" ", "_"), grid.terrain_kind(target)
    if unit_class not in terrain.admits:
        who = f"Only {listing(terrain.admits)}" if terrain.admits else "No unit"
        return rule, f"{who} may enter the {obstacle} on {target}. {terrain.detour}".rstrip()
    for hex in (target, origin):
        if grid.terrain(hex) == obstacle and (terrain := grid.terrain_kind(hex)).joins:
            return rule, f"The {obstacle} on {hex} does not allow it. {terrain.about}".rstrip()
    if grid.hedged(origin, target):
        return rule, f"A hedge parts {origin} from {target}, and no unit moves across a hedge."
    return (
        rule,
        f"The {obstacle} is fortified between {origin} and {target}, and no unit crosses there.",
    )


def for_move(context: RuleContext, unit: Piece, target: str, steps: int) -> IllegalActionError:
    """Refuse a move that is not on offer, though the unit is free to make one."""
    usual, places = Position(context).routes(unit, steps), routes(context, unit, steps)
    rule, reason = _move_fault(context.state, unit, target, steps)
    # Once a module has added hexes, the usual limit on the move is not the true one.
    if target in usual or (rule == "too_far" and places.keys() - usual):
        rule, reason = _forbidden_by_module(context, unit, target)
    instead = f"can move to {listing(places, 'or')}" if places else "cannot move at all"
    if len(places) > MAX_HEXES_LISTED:
        instead = f"can move to {len(places)} other hexes"
    return IllegalActionError(rule, f"{reason} The {unit} {instead}.")


def _forbidden_by_module(context: RuleContext, unit: Piece, target: str) -> tuple[str, str]:
    modules = context.hooks.destinations
    for module in modules:
        if refusal := module.action_refusal(Position(context), Action("move", unit.hex, target)):
            return refusal.rule, str(refusal)
    names = listing((repr(module.name) for module in modules), "or")
    return "forbidden_move", f"The module {names} does not allow a move to {target}."


def _move_fault(state: State, unit: Piece, target: str, steps: int) -> tuple[str, str]:
    grid, gap, kind = state.grid, distance(unit.hex, target), unit.figures
    landing = " A flying unit may pass over it, but cannot land there." if kind.flying else ""
    if other := state.occupants.get(target):
        return "occupied", f"A hex holds one unit, and {target} holds the {other.kind}.{landing}"
    if gap == 1 or not grid.admits(kind.unit_class, target):
        rule, reason = obstructed(grid, unit, target)
        return rule, reason + landing
    if gap > steps:
        limit = f"{counted(steps, 'hex', 'hexes')} at most, and {target} is {gap} away."
        if kind.move == 1:
            return "too_far", f"This move is {limit}"
        has = kind.agree("have", "has")
        return "too_far", f"The {kind.name} {has} a move of {kind.move}, so this move is {limit}"
    for hex, route in grid.routes(unit, steps, state.occupants).items():
        if hex in grid.stopping and len(route) + distance(hex, target) <= steps:
            terrain = grid.terrain(hex)
            return terrain.replace(" ", "_"), (
                f"Entering the {terrain} on {hex} ends a move, "
                f"and no other way to {target} is open and short enough."
            )
    return "no_route", f"Every way to {target} is blocked by a unit or by terrain."
