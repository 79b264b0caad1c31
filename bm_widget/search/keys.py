"""When two points of a search are the same, so that one of them need not be searched.

A rule may remember anything in its local variables, which cannot be read. So equal states are not
enough. Two points have equal keys only in these cases:

- Both lie between turns, where no rule is running, and the states are equal.
- Both are decisions of one `Loop`, with equal states and equal loop variables. The rules that
  called the loop have stood still since it began, so whatever they remember is equal too.
- The same answers have led to both, from points with equal keys.
- They differ only in what cannot change which units are destroyed, and nothing else counts.
"""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from operator import attrgetter
from typing import Any

from bm_widget.core.state import State
from bm_widget.engine.engine import Redraw
from bm_widget.rules.context import Notes, RuleContext
from bm_widget.rules.decisions import Decision
from bm_widget.rules.orders import Orders
from bm_widget.search.explorer import Origin, Route

_HEX, _WOUNDS = attrgetter("hex"), attrgetter("wounds")
_PLAIN = (str, int, bool, float, Fraction, type(None))


class Keys:
    """Makes the keys of one search by `side`. In the `material_turn`, only losses count."""

    def __init__(self, side: str, material_turn: int | None) -> None:
        self._side, self._material_turn = side, material_turn
        self._numbers: dict[Hashable, int] = {}
        self._kept: dict[int, object] = {}  # So that no other object gets an id that is in a key.
        self._last: tuple[object, object, int] = None, None, 0

    def key(self, context: RuleContext, decision: Decision | None, route: Route) -> Hashable:
        state = context.state
        if decision is None:
            return self._state_key(state, state.notes)
        if decision.loop is None:
            return self._route_number(route)
        if decision.loop.origin is None:
            decision.loop.origin = Origin(route, self._route_number(route))
        is_material = state.turn == self._material_turn
        if is_material and type(decision) is Orders and (key := _material_key(decision)):
            return key
        # At its own decisions the side tries every secret, so the one in the state does not count.
        hides = decision.side == self._side and context.hooks.conceal_notes
        notes = context.notes_seen_by(self._side) if hides else state.notes
        return decision.loop.origin.number, decision.loop_key(), *self._state_key(state, notes)

    def number_of(self, value: object) -> int:
        """Equal for values that no code could tell apart."""
        return self._numbers.setdefault(self._frozen(value), len(self._numbers))

    def _route_number(self, route: Route) -> int:
        start, answers = route
        named = [(Redraw, id(each)) if type(each) is Redraw else each for each in answers]
        return self._numbers.setdefault((Route, start and start.key, *named), len(self._numbers))

    def _state_key(self, state: State, notes: Notes) -> tuple[Hashable, ...]:
        if self._last[0] is not notes or self._last[1] is not state.zones:
            self._last = notes, state.zones, self.number_of((notes, state.zones))
        units = state.units.values()
        return (
            *state.units,
            *map(_HEX, units),
            *map(_WOUNDS, units),
            state.off_board,
            state.grid,
            state.deck,
            state.played,
            state.script,
            state.turn,
            state.card,
            self._last[2],
        )

    def _frozen(self, value: Any) -> Hashable:
        kind: Any = type(value)
        if kind in _PLAIN:
            return kind, value
        if isinstance(value, tuple | list | frozenset):
            return kind, *map(self._frozen, value)
        if isinstance(value, Mapping):
            return kind, *map(self._frozen, value.items())
        self._kept[id(value)] = value  # Its `==` might overlook something.
        return id(value)


def _material_key(orders: Orders) -> Hashable:
    """For a search's last turn, with no module: leaves out what is beyond every unit yet to act.

    A friend matters only where it may be in the way, and an enemy only where it may be in the way
    or be attacked. Gives None if a unit yet to act, such as a cannon, has no such reach.
    """
    state = orders.context.state
    discs, foes = state.grid.discs, state.foes[orders.side]
    able, near = [], set[str]()
    for id, stage in orders.stages.items():
        if stage not in ("ready", "moved") or not (unit := state.units.get(id)):
            continue
        kind, steps = unit.figures, orders.steps[id] if stage == "ready" else 0
        if not kind.traits.needs_enemy_in_range:
            return None
        targets = foes & discs[steps + kind.range][unit.hex]
        if steps or (targets and not kind.moves_or_attacks):
            able.append((id, steps))
            near.update(targets, discs[steps][unit.hex])
    places = [(u.hex, u.wounds) if u.hex in near else None for u in state.units.values()]
    effects = state.card and state.card.effects
    return orders.side, effects, state.grid, state.off_board, *able, *state.units, *places
