"""The units that a card commands: each gets one move, then one attack."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Literal

from bm_widget.core.actions import END_MOVES, END_TURN, Action, action, read_action
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.units import Piece
from bm_widget.core.words import counted, listing
from bm_widget.rules import refusals
from bm_widget.rules.context import RuleContext
from bm_widget.rules.decisions import Loop, Procedure
from bm_widget.rules.module_actions import do_extra
from bm_widget.rules.movement import end_of_move, move, moves
from bm_widget.rules.reactions import settle
from bm_widget.rules.unit_decision import ATTACKS_COME_LATER, NO_ACTIONS, UnitActions, UnitDecision
from bm_widget.rules.units.behaviours import behaviour_of
from bm_widget.rules.units.standard import Stage, unit_has

_CAN_ACT = {"ready", "moved"}
# With "moves" and then "attacks", every unit moves before any attacks.
Phase = Literal["all", "moves", "attacks"]
_ENDINGS = {"all": (END_TURN,), "moves": (END_MOVES, END_TURN), "attacks": (END_TURN,)}


def command_units(
    context: RuleContext,
    side: str,
    steps: Mapping[int, int],
    entered: list[Piece],
    phase: Phase = "all",
) -> Procedure[None]:
    """Let a side move and attack until it ends the turn.

    `steps` gives, by id, the units on the board that may act and how far each may move. The units
    that `entered` the board in this turn may do nothing more.
    """
    state = context.state
    stages: dict[int, Stage] = dict.fromkeys(steps, "ready")
    for newcomer in entered:
        stages[newcomer.id] = "entered"
    if phase == "all" and len(steps) == 1:
        unit = state.units.get(next(iter(steps)))
        if unit and unit.figures.traits.own_cards:  # The only choice would be to start them.
            stages[unit.id] = "attacked"
            order = action("activate", "", unit.hex)
            if (yield from behaviour_of(unit.figures).carry_out(context, unit, order)):
                return

    mover = None  # The id of the unit that has just moved, and may still attack.
    loop = Loop()
    while True:
        orders = Orders(side, context, steps, stages, phase, mover, _ENDINGS[phase], loop)
        order = yield orders
        stages, phase, mover = {**orders.stages}, orders.phase, orders.mover
        if order == END_TURN:
            return
        if order == END_MOVES:
            phase = "attacks"
            continue
        unit, verb = state.occupants[order.origin or order.target], order.verb
        if mover is not None and phase == "all":
            stages[mover] = "finished"
        stages[unit.id], mover = "attacked", None
        if verb == "move":
            stages[unit.id], mover = "moved", unit.id
            yield from move(context, unit, order.target, steps[unit.id])
        elif verb == (behaviour := behaviour_of(unit.figures)).order_verb:
            if (yield from behaviour.carry_out(context, unit, order)):
                return
        else:
            stages[unit.id] = "acted"
            yield from do_extra(context, unit, order)
        yield from settle(context)


@dataclass(eq=False, repr=False)
class Orders(UnitDecision):
    """Which of the turn's units acts next, and how."""

    side: str
    context: RuleContext
    steps: Mapping[int, int]
    stages: Mapping[int, Stage]
    phase: Phase
    mover: int | None
    endings: tuple[Action, ...]
    loop: Loop | None
    loop_variables = "stages", "phase", "mover"

    def loop_key(self) -> Hashable:
        """How a unit came to have no more to do makes no difference."""
        return self.phase, *[stage in _CAN_ACT and stage for stage in self.stages.values()]

    def find_by_unit(self) -> list[UnitActions]:
        context, phase = self.context, self.phase
        state = context.state
        units, foes, around = state.units, state.foes[self.side], state.grid.around
        usual_targets = not context.hooks.changes_targets
        by_unit: list[UnitActions] = []
        for id, stage in self.stages.items():
            if stage not in _CAN_ACT or id not in units:
                continue
            unit, its_moves = units[id], NO_ACTIONS
            kind = unit.figures
            if stage == "moved":
                if kind.moves_or_attacks:
                    continue
            elif phase != "attacks" and not kind.traits.own_cards:
                its_moves = moves(context, unit, self.steps[id])
            if phase == "moves":
                attacks = ATTACKS_COME_LATER
            elif (
                usual_targets
                and kind.traits.needs_enemy_in_range
                and foes.isdisjoint(around[kind.range][unit.hex])
            ):
                attacks = NO_ACTIONS  # By far the commonest case.
            else:
                attacks = behaviour_of(kind).attack_orders(context, unit)
            if its_moves or attacks:
                by_unit.append((unit, its_moves, attacks))
        return by_unit

    def attackers(self) -> list[Piece]:
        if self.phase == "moves":
            return []
        return [
            unit
            for id, stage in self.stages.items()
            if stage in _CAN_ACT
            and (unit := self.context.state.units.get(id))
            and not unit.figures.traits.own_cards
            and (stage == "ready" or not unit.figures.moves_or_attacks)
        ]

    def understand(self, action: Action) -> Action:
        """A move may name its route, as in "move a1 c1 via b1", and may be stopped on the way."""
        order, _, via = action.partition(" via ")
        wanted = read_action(order)
        unit = self.context.state.occupants.get(wanted.origin)
        if wanted.verb != "move" or wanted.piece or not unit or unit.id not in self.steps:
            return action
        end = end_of_move(self.context, unit, self.steps[unit.id], wanted.target, via)
        return Action("move", unit.hex, end) if end else action

    def _units_with_actions(self) -> list[Piece]:
        hexes = dict.fromkeys(order.origin or order.target for order in self.actions)
        return [self.context.state.occupants[hex] for hex in hexes if hex]

    def prompt(self) -> str:
        able = self._units_with_actions()
        if self.phase == "moves":
            first = (
                f"{counted(len(able), 'unit')} may move." if able else "No unit is left to move."
            )
            return f"{first} End the moves to go on to the attacks."
        if not able:
            return "Nothing is left to do. End the turn."
        if extras := self.options():
            labels = listing((option.label for option in extras.values()), "or")
            has_orders = len(self.actions) > len(extras) + 1
            others = " Or pick a unit, to move or attack." if has_orders else ""
            return f"{labels}, in place of that unit's attack.{others}"
        if self.phase == "attacks":
            return f"{counted(len(able), 'unit')} may attack. Pick one, and then its target."
        for unit in able:
            if self.stages[unit.id] == "moved":
                otherwise = "go on to another unit" if len(able) > 1 else "end the turn"
                return f"The {unit} may attack: pick a target, or {otherwise}."
        if len(able) > 1:
            return f"{len(able)} units are ready. Pick one, then a hex to move to or a target."
        has_target = any(order.verb == "attack" for order in self.actions)
        return behaviour_of(able[0].figures).prompt(able[0], has_target)

    def refusal(self, action: Action) -> IllegalActionError:
        if not refusals.is_order(action):
            return super().refusal(action)
        if refusal := refusals.for_actor(self.context, self.side, action):
            return refusal
        unit = self.context.state.occupants[action.origin]
        if refusal := self._timing_refusal(unit, moving=action.verb == "move"):
            return refusal
        if action.verb == "move":
            return refusals.for_move(self.context, unit, action.target, self.steps[unit.id])
        return behaviour_of(unit.figures).attack_refusal(self.context, unit, action)

    def why_cannot_attack(self, unit: Piece) -> IllegalActionError:
        return self._timing_refusal(unit, moving=False) or self.why_inactive(unit)

    def why_inactive(self, unit: Piece) -> IllegalActionError:
        if refusal := self._timing_refusal(unit, moving=self.phase == "moves"):
            return refusal
        has = unit.figures.agree("have", "has")
        if self.phase == "moves":
            reason = f"{has} no free hex to move to"
        elif self.phase == "attacks":
            reason = f"{has} no enemy in reach"
        elif self.stages[unit.id] == "moved":
            reason = f"{has} moved, and {has} no enemy in reach"
        else:
            reason = f"cannot move, and {has} no enemy in reach"
        return IllegalActionError("no_target", f"The {unit} {reason}.")

    def _timing_refusal(self, unit: Piece, moving: bool) -> IllegalActionError | None:
        """Refuse a unit that may not move, or attack, at this point of the turn."""
        behaviour, stage = behaviour_of(unit.figures), self.stages.get(unit.id)
        if stage is None:
            able = [other.hex for other in self._units_with_actions()]
            instead = f"Still to act: {listing(able)}." if able else "End the turn for a new card."
            cards = (
                "This card does not command" if self.phase == "all" else "No card was played for"
            )
            return IllegalActionError("not_commanded", f"{cards} the {unit}. {instead}")
        if stage == "entered":
            return IllegalActionError(
                "just_entered",
                f"{unit_has(unit)} just entered, and that is a unit's whole part in the turn.",
            )
        if self.phase == "moves" and (not moving or unit.figures.traits.own_cards):
            return IllegalActionError(
                "moves_first",
                f"{behaviour.attacks_are_called} come after all the moves, so end moves first.",
            )
        if self.phase == "attacks" and moving:
            return IllegalActionError("moves_over", "The moves are over. Attack, or end the turn.")
        return behaviour.stage_refusal(unit, stage, moving, self.steps[unit.id])
