"""What a module's reactions may do to a battle."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from bm_widget.core import checks
from bm_widget.core.actions import PASS
from bm_widget.core.events import Advanced, Fired, Healed, Moved, Reported, TurnBegun
from bm_widget.core.maps import read_hex
from bm_widget.core.terrain import read_tile
from bm_widget.core.typed import frozen
from bm_widget.core.units import SIDES, Piece, is_fixture
from bm_widget.rules import combat, reactions
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Choice, Procedure
from bm_widget.rules.hook_calls import Tracker, call_hook, tracked
from bm_widget.rules.hook_types import Blow, Option
from bm_widget.rules.hooks import Module
from bm_widget.rules.orders import command_units
from bm_widget.rules.position import Position
from bm_widget.rules.setup.deployment import bring_on


class Referee(Position, Tracker):
    """A position that a module may change, made for one call of one hook.

    Call a method that returns a `Procedure` with `yield from`.
    """

    def __init__(self, context: RuleContext, hook: str, arguments: tuple[Any, ...]) -> None:
        self._context, self._hook, self._arguments = context, hook, arguments
        self.made_procedures = []

    @property
    def solving(self) -> bool:
        """Whether `game.solve` is trying every outcome. One chance may then stand for several."""
        return self._context.lookahead is not None

    def keep(self, module: Module, notes: Any) -> None:
        """Replace the module's notes, which must be immutable."""
        state = self._context.state
        state.notes = {**state.notes, module.name: notes}

    def tell(
        self,
        kind: str,
        text: str,
        *,
        spot: str = "",
        flash: str = "",
        glide: Sequence[str] = (),
        **fields: Any,
    ) -> None:
        """Add an event to the log, which both sides read.

        The board redraws the terrain on the hex `spot`, and shows `flash` there. `glide` is a
        marker's id and the hexes that it passes.
        """
        for key, value in fields.items():
            if type(value) is not str and type(value) is not int:
                fields[key] = frozen(value, depth=1)
        context, details = self._context, tuple(fields.items())
        spot = spot and self._hex(spot)
        tile = context.state.grid.tiles.get(spot, "")
        route = (str(glide[0]), *map(self._hex, glide[1:])) if glide else ()
        context.tell(Reported(str(kind), str(text), details, spot, str(flash), str(tile), route))

    def _hex(self, name: str) -> str:
        return read_hex(name, self.scenario.map)

    @tracked
    def ask(
        self,
        side: str,
        question: str,
        options: Iterable[Option],
        rule: str,
        only: str = "",
        *,
        optional: bool = False,
    ) -> Procedure[Option]:
        """Let the side choose one of the options.

        `rule` is the `rule` of the error for any other action. `only` is what the board says after
        a click on something that is not on offer. If the usual answer is `PASS`, say that the
        question is `optional`: the board then passes, but keeps the other options as buttons
        until the side does something else.
        """
        choice = Choice(side, self.side_name(side), question, [*options], rule, only, optional)
        if not choice.choices:
            raise ValueError(f"A module asked {question!r}, and offered nothing.")
        if optional and PASS not in choice.options():
            raise ValueError(f"A module asked {question!r} as optional, and offered no PASS.")
        return choice.options()[(yield choice)]

    def lay(self, hex: str, terrain: str | None) -> None:
        """Put a tile on the hex, or with None take it off."""
        state, hex = self._context.state, self._hex(hex)
        if terrain is None:
            state.grid = state.grid.cleared(hex)
        else:
            tile = read_tile(terrain, self._context.config.added_terrain)
            state.grid = state.grid.with_tile(hex, tile)

    def set_zones(self, zones: Mapping[str, Iterable[str]]) -> None:
        self._context.state.zones = {
            side: tuple(map(self._hex, zone))
            for side, zone in checks.named(zones, SIDES, "side").items()
        }

    def wound(self, unit: Piece, wounds: int, by: Piece | None = None) -> None:
        """Wounds with no defence, which may destroy the unit.

        A study credits them to the unit `by`, or else to the one whose action called the hook.
        """
        if not isinstance(by, Piece | None):
            raise TypeError(f"by= takes the unit that deals the wounds, not {by!r:.60}.")
        if wounds := checks.whole_number(wounds, "the wounds"):
            combat.wound(self._context, unit, wounds, by or self._source_of_wounds(unit))

    def _source_of_wounds(self, victim: Piece) -> Piece | None:
        """The unit whose action called this hook, or its opponent if it is the victim itself."""
        match self._hook, self._arguments:
            case "on_blow" | "after_attack", (Blow(attacker=attacker, defender=defender),):
                if victim.id != attacker.id:
                    return attacker
                return None if is_fixture(defender) else defender
            case "on_cannon_tile", _:
                return next(e.attacker for e in reversed(self._context.events) if type(e) is Fired)
            case "on_extra_action" | "on_arrival", (Piece() as actor, _) if actor.id != victim.id:
                return actor
        return None

    def heal(self, unit: Piece, wounds: int) -> None:
        wounds = checks.whole_number(wounds, "the wounds to heal")
        self._context.state.put(healed := unit.with_wounds(max(0, unit.wounds - wounds)))
        self._context.tell(Healed(healed, unit.wounds - healed.wounds))

    def shift(self, unit: Piece, path: Sequence[str]) -> Piece:
        """Move a unit along free hexes, whatever the terrain. Then call `arrive`."""
        return self._put(Moved(unit, tuple(map(self._hex, path))))

    def advance(self, unit: Piece, hex: str) -> Piece:
        """Put a unit straight on a free hex, however far off. Then call `arrive`."""
        return self._put(Advanced(unit, (self._hex(hex),)))

    def _put(self, move: Moved) -> Piece:
        unit, end = move.unit, move.path[-1]
        if self.unit_at(end) not in (None, unit):
            raise ValueError(f"A module moved the {unit} onto the {self.unit_at(end)}.")
        self._context.tell(move)
        self._context.state.put(moved := unit.moved_to(end))
        return moved

    @tracked
    def arrive(self, unit: Piece, cause: str) -> Procedure[None]:
        return reactions.arrive(self._context, unit, cause)

    @tracked
    def strike(self, attacker: Piece, defender: Piece) -> Procedure[Blow]:
        """For `on_blow`: an attack with no counter-attack. Return its result from the hook."""
        return combat.strike(self._context, attacker, defender, self._hook != "on_blow")

    @tracked
    def bring_on(
        self, side: str, units: Iterable[Piece], why: str, optional: bool = False
    ) -> Procedure[list[Piece]]:
        """The side deploys units from off the board in its zone, as far as there is room."""
        return bring_on(self._context, side, [*units], why, optional)

    @tracked
    def settle(self) -> Procedure[None]:
        """End the battle if it is over, and otherwise call every module's `after_action`."""
        return reactions.settle(self._context)

    @tracked
    def begin_turn(self, side: str) -> Procedure[bool]:
        """For `take_turn`: count the turn, and let the modules start it. False if it is lost."""
        context = self._context
        context.state.turn += 1
        context.tell(TurnBegun(context.state.turn, side, names=context.ruleset.sides))
        yield from reactions.settle(context)
        for module in context.hooks.cancels_turn:
            if (yield from call_hook(context, module, "cancels_turn", side)):
                return False
        yield from reactions.react(context, "on_turn_start", side)
        return True

    @tracked
    def command(
        self, side: str, units: Iterable[Piece], steps: Callable[[Piece], int]
    ) -> Procedure[None]:
        """For `take_turn`: those of the units off the board enter; the rest move, then attack."""
        context, units = self._context, [*units]
        waiting = [unit for unit in units if not unit.hex]
        entered: list[Piece] = []
        if waiting:
            entered = yield from bring_on(context, side, waiting, "The cards bring their units on.")
            yield from reactions.settle(context)
        distances = {unit.id: steps(unit) for unit in units if unit.hex}
        yield from command_units(context, side, distances, entered, "moves")
