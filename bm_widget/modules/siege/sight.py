"""What blocks a line of sight in a siege."""

from bm_widget.kit import IllegalActionError, Piece, Position, blocked_sight
from bm_widget.modules.siege.castle import RAMPARTS, on_rampart


def sight_refusal(view: Position, shooter: Piece, target: Piece) -> IllegalActionError | None:
    """Why the shooter cannot see the target."""
    over_heads = shooter.figures.traits.artillery or on_rampart(view, shooter)

    def blocker(hex: str) -> str:
        if hex not in view.scenario.map:
            return ""
        terrain = view.terrain_at(hex)
        if terrain in (*RAMPARTS, "gate") or view.terrain_kind(hex).blocks_sight:
            return f"the {terrain} on {hex}"
        unit = None if over_heads else view.unit_at(hex)
        return f"the {unit}" if unit else ""

    return blocked_sight(shooter.hex, target.hex, blocker)
