"""What the expert reads from the log of the last few turns."""

from functools import cached_property

from bm_widget.bots.expert.values import to_nearest
from bm_widget.core.events import Attacked, CardTurned, Destroyed, Event, Moved, TurnBegun, Wounded
from bm_widget.core.units import Piece, enemy_of
from bm_widget.engine.view import View, recent_turns
from bm_widget.rules.position import context_of

# How many turns it looks back: for a unit's last move and the last attack, and for an advance.
MEMORY, SHORT_MEMORY = 30, 8
# The enemy is coming if at least this share of the units that it could move came nearer.
COMING = 0.7
# After this many turns in which no unit was harmed, it plays as greedy does, so it cannot stall.
MOST_QUIET_TURNS = 24


class RecentTurns:
    def __init__(self, view: View, side: str) -> None:
        self._view, self._side, self._context = view, side, context_of(view)
        self._state = self._context.state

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
    def should_open(self) -> bool:
        """Whether the battle will not begin unless the expert begins it."""
        return self.lull is None and not self._is_enemy_coming()

    def _is_enemy_coming(self) -> bool:
        own_hexes, commanded, advances = self._state.foes[enemy_of(self._side)], 0, 0
        for events in recent_turns(self._view, SHORT_MEMORY):
            moves = [e for e in events if type(e) is Moved and e.unit.side != self._side]
            commanded += sum(self._enemies_commanded(event, len(moves)) for event in events)
            for move in moves:
                before, after = (to_nearest(h, own_hexes) for h in (move.unit.hex, move.path[-1]))
                advances += after < before
        return advances >= max(1, COMING * commanded)

    def _enemies_commanded(self, event: Event, moves: int) -> int:
        """How many enemy units the event let move, in a turn in which they made that many moves."""
        if type(event) is CardTurned and event.side != self._side:
            ids = self._state.ids_of(self._context.ruleset.card(event.card))
            return sum(not self._state.units[id].figures.traits.artillery for id in ids)
        if type(event) is TurnBegun and event.side != self._side:
            return max(1, moves)  # No Battle card names them, but at least one could have moved.
        return 0


def has_stalled(view: View) -> bool:
    quiet = 0
    for events in recent_turns(view, MOST_QUIET_TURNS):
        for event in events:
            if isinstance(event, Wounded | Destroyed) or (type(event) is Attacked and event.hits):
                return False
        quiet += 1
    return quiet > MOST_QUIET_TURNS
