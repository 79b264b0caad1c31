"""Why an order to a unit is not on offer, and what would work instead."""

from bm_widget.core.actions import Action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.hexes import distance
from bm_widget.core.maps import read_hex
from bm_widget.core.state import State
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import Piece
from bm_widget.core.words import counted, listing
from bm_widget.rules.combat import targets
from bm_widget.rules.context import RuleContext
from bm_widget.rules.movement import routes
from bm_widget.rules.position import attack_veto, target_at
from bm_widget.rules.units.cannon import marks

_OBSTACLES = {
    "hedge": "A hedge parts {origin} from {target}, and no unit moves across a hedge.",
    "ditch": "The ditch is fortified between {origin} and {target}, and no unit crosses there.",
    "river": "No unit may enter the river on {target}. Cross at a ford.",
}


def is_order(action: Action) -> bool:
    return action.verb in ("move", "attack", "fire") and bool(action.origin) and not action.piece


def for_actor(state: State, side: str, action: Action) -> IllegalActionError | None:
    """Refuse an order whose hexes or whose unit are wrong, whatever it asks."""
    try:
        for hex in (action.origin, action.target):
            read_hex(hex, state.grid.map)
    except ValueError as error:
        return IllegalActionError("off_map", str(error))
    unit = state.occupants.get(action.origin)
    if unit is None:
        return IllegalActionError("no_unit", f"There is no unit on {action.origin}.")
    return for_enemy(unit, side) if unit.side != side else None


def for_enemy(unit: Piece, side: str) -> IllegalActionError:
    belong = unit.figures.agree("belong", "belongs")
    return IllegalActionError(
        "wrong_side", f"The {unit} {belong} to {unit.side.title()}, and {side.title()} is to play."
    )


def obstructed(grid: TerrainGrid, unit: Piece, target: str) -> tuple[str, str]:
    """The rule and the reason, where the terrain keeps a unit from `target`."""
    unit_class, origin = unit.figures.unit_class, unit.hex
    obstacle = grid.obstacle(unit_class, origin, target) or ""
    if obstacle in _OBSTACLES:
        return obstacle, _OBSTACLES[obstacle].format(origin=origin, target=target)
    rule, admitted = obstacle.replace(" ", "_"), grid.admitted[target]
    if unit_class not in admitted:
        who = f"Only {listing(admitted)}" if admitted else "No unit"
        return rule, f"{who} may enter the {obstacle} on {target}."
    hex = target if grid.terrain(target) == obstacle else origin
    return rule, f"The {obstacle} on {hex} does not allow it. {grid.rules(hex).about}".rstrip()


def for_target(context: RuleContext, unit: Piece, action: Action, steps: int) -> IllegalActionError:
    """Refuse an order that the unit could follow, but not to that hex."""
    if action.verb != "move":
        return IllegalActionError(*_attack_fault(context, unit, action))
    rule, reason = _move_fault(context.state, unit, action.target, steps)
    places = routes(context, unit, steps)
    instead = f"can move to {listing(places, 'or')}" if places else "cannot move at all"
    return IllegalActionError(rule, f"{reason} The {unit} {instead}.")


def _move_fault(state: State, unit: Piece, target: str, steps: int) -> tuple[str, str]:
    grid, gap = state.grid, distance(unit.hex, target)
    if other := state.occupants.get(target):
        return "occupied", f"A hex holds one unit, and {target} holds the {other.kind}."
    if gap == 1 or not grid.admits(unit.figures.unit_class, target):
        return obstructed(grid, unit, target)
    if gap > steps:
        return (
            "too_far",
            f"This move is {counted(steps, 'hex', 'hexes')} at most, and {target} is {gap} away.",
        )
    return "no_route", f"Every way to {target} is blocked by a unit or by terrain."


def _attack_fault(context: RuleContext, unit: Piece, action: Action) -> tuple[str, str]:
    is_cannon = unit.figures.unit_class == "cannon"
    if is_cannon and action.verb == "attack":
        return (
            "cannon_fires",
            f"A cannon never attacks with dice. Try 'fire {unit.hex} {action.target}'.",
        )
    if action.verb == "fire" and not is_cannon:
        return "not_a_cannon", f"Only a cannon fires. Try 'attack {unit.hex} {action.target}'."

    in_reach = listing((t.hex for t in (marks if is_cannon else targets)(context, unit)), "or")
    instead = f"The {unit} can {'fire at' if is_cannon else 'attack'} {in_reach}."
    other = target_at(context, unit.side, action.target)
    if other is None:
        return "no_target", f"There is no unit on {action.target}. {instead}"
    if other.side == unit.side:
        return "friendly_target", f"A unit cannot attack its own side. {instead}"
    if (is_cannon or distance(unit.hex, other.hex) <= unit.figures.range) and (
        refusal := attack_veto(context, unit, other)
    ):
        return refusal.rule, f"{refusal} {instead}"
    reach = (
        f"The range is {unit.figures.range}"
        if unit.figures.missile
        else "Melee reaches a neighbour only"
    )
    return (
        "out_of_range",
        f"{reach}, and {other.hex} is {distance(unit.hex, other.hex)} hexes away. {instead}",
    )
