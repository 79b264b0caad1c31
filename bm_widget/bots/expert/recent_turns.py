"""What the expert reads from the log of the last few turns."""

from functools import cached_property

from bm_widget.bots.expert.values import to_nearest
from bm_widget.core.events import Attacked, Destroyed, Moved, Wounded
from bm_widget.core.units import Piece, enemy_of
from bm_widget.engine.view import View, recent_turns
from bm_widget.rules.position import context_of

# How many turns it looks back: for a unit's last move and the last attack, and for an advance.
MEMORY, SHORT_MEMORY = 30, 5
# After this many turns in which no unit was harmed, it plays as greedy does, so it cannot stall.
MOST_QUIET_TURNS = 24


class RecentTurns:
    def __init__(self, view: View, side: str) -> None:
        self._view, self._side, self._state = view, side, context_of(view).state

    def came_from(self, unit: Piece) -> str:
        """The hex that it last left, if any."""
        for events in recent_turns(self._view, MEMORY):
            for event in reversed(events):
                if type(event) is Moved and event.unit.id == unit.id:
                    return event.unit.hex
        return ""

    @cached_property
    def lull(self) -> int | None:
        """The turns since the last attack with dice, or None if the battle has had none."""
        for turns, events in enumerate(recent_turns(self._view, MEMORY)):
            if Attacked in map(type, events):
                return turns
        return None if self._state.turn < MEMORY else MEMORY

    @cached_property
    def is_enemy_coming(self) -> bool:
        own_hexes = self._state.foes[enemy_of(self._side)]
        return any(
            type(event) is Moved
            and event.unit.side != self._side
            and to_nearest(event.path[-1], own_hexes) < to_nearest(event.unit.hex, own_hexes)
            for events in recent_turns(self._view, SHORT_MEMORY)
            for event in events
        )


def has_stalled(view: View) -> bool:
    quiet = 0
    for events in recent_turns(view, MOST_QUIET_TURNS):
        for event in events:
            if isinstance(event, Wounded | Destroyed) or (type(event) is Attacked and event.hits):
                return False
        quiet += 1
    return quiet > MOST_QUIET_TURNS
