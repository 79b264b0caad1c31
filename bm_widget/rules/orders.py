"""The units that a card commands: each gets one move, then one attack."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from bm_widget.errors import IllegalActionError
from bm_widget.model.actions import END_TURN, Action, action
from bm_widget.model.cards import Card
from bm_widget.model.state import State
from bm_widget.model.units import Piece
from bm_widget.model.words import listing, sentence
from bm_widget.rules import refusals
from bm_widget.rules.cannon import fire, shots
from bm_widget.rules.combat import attack, attacks
from bm_widget.rules.flow import Decision, Procedure
from bm_widget.rules.movement import move, moves
from bm_widget.rules.ogre import rampage
from bm_widget.rules.table import Table
from bm_widget.rules.victory import check_victory

# "moved" may still attack. "left" moved, and then another unit acted.
Stage = Literal["ready", "moved", "left", "attacked", "entered"]


def command_units(
    table: Table, card: Card, units: list[Piece], entered: list[Piece]
) -> Procedure[None]:
    state = table.state
    stages: dict[int, Stage] = {unit.id: "ready" for unit in units}
    stages |= {unit.id: "entered" for unit in entered}
    if len(units) == 1 and units[0].figures.unit_class == "ogre":
        stages[units[0].id] = "attacked"
        if not (yield from rampage(table, units[0])):
            return

    while (order := (yield Orders(card.side, state, card, stages))) != END_TURN:
        unit = state.occupants[order.origin or order.target]
        stages = {id: "left" if stage == "moved" else stage for id, stage in stages.items()}
        stages[unit.id] = "moved" if order.verb == "move" else "attacked"
        if order.verb == "move":
            move(table, unit, order.target, card.move_distance)
        elif order.verb == "attack":
            yield from attack(table, unit, state.occupants[order.target])
        elif order.verb == "fire":
            yield from fire(table, unit, state.occupants[order.target])
        elif not (yield from rampage(table, unit)):
            return
        check_victory(table)


@dataclass
class Orders(Decision):
    """Which of the card's units acts next, and how."""

    side: str
    state: State
    card: Card
    stages: Mapping[int, Stage]

    def offer(self) -> Iterable[Action]:
        offered = []
        for id, stage in self.stages.items():
            if stage in ("ready", "moved") and (unit := self.state.units.get(id)):
                offered += self._orders_for(unit, stage)
        offered.append(END_TURN)
        return offered

    def _orders_for(self, unit: Piece, stage: Stage) -> list[Action]:
        state, figures = self.state, unit.figures
        if stage == "moved":
            return [] if figures.moves_or_attacks else attacks(state, unit)
        if figures.unit_class == "ogre":
            return [action("activate", "", unit.hex)]
        blows = shots(state, unit) if figures.unit_class == "cannon" else attacks(state, unit)
        return moves(state, unit, self.card.move_distance) + blows

    def _able(self) -> list[Piece]:
        hexes = dict.fromkeys(order.origin or order.target for order in self.actions[:-1])
        return [self.state.occupants[hex] for hex in hexes]

    def prompt(self) -> str:
        able = self._able()
        if not able:
            return "Nothing is left to do. End the turn."
        for unit in able:
            if self.stages[unit.id] == "moved":
                otherwise = "go on to another unit" if len(able) > 1 else "end the turn"
                return f"The {unit} may attack: pick a target, or {otherwise}."
        if len(able) > 1:
            return f"{len(able)} units are ready. Pick one, then a hex to move to or a target."
        unit = able[0]
        if unit.figures.unit_class == "ogre":
            return f"Pick the {unit} to start turning his cards."
        if unit.figures.unit_class == "cannon":
            return f"Move the {unit}, or pick any enemy to fire at."
        if any(order.verb == "attack" for order in self.actions):
            return f"Move the {unit}, or pick a target."
        return f"Move the {unit} to a marked hex, or end the turn."

    def refusal(self, action: Action) -> IllegalActionError:
        if not refusals.is_order(action):
            return super().refusal(action)
        if refusal := refusals.for_actor(self.state, self.side, action):
            return refusal
        unit = self.state.occupants[action.origin]
        if refusal := self._out_of_order(unit, moving=action.verb == "move"):
            return refusal
        return refusals.for_target(self.state, unit, action, self.card.move_distance)

    def excuse(self, unit: Piece) -> IllegalActionError:
        if refusal := self._out_of_order(unit, moving=False):
            return refusal
        have = unit.figures.agree("have", "has")
        lack = f"{have} moved" if self.stages[unit.id] == "moved" else "cannot move"
        return IllegalActionError("no_target", f"The {unit} {lack}, and {have} no enemy in reach.")

    def _out_of_order(self, unit: Piece, moving: bool) -> IllegalActionError | None:
        """Refuse a unit that may not move, or attack, at this point of the turn."""
        figures, stage = unit.figures, self.stages.get(unit.id)
        has = f"The {unit} {figures.agree('have', 'has')}"
        if stage is None:
            able = listing(other.hex for other in self._able())
            instead = f"Still to act: {able}." if self._able() else "End the turn for a new card."
            return IllegalActionError(
                "not_commanded", f"This card does not command the {unit}. {instead}"
            )
        if stage == "entered":
            return IllegalActionError(
                "just_entered", f"{has} just entered, and that is a unit's whole part in the turn."
            )
        if figures.unit_class == "ogre":
            if stage == "ready":
                return IllegalActionError(
                    "ogre_card",
                    f"An Ogre acts by his own cards. Start them with 'activate {unit.hex}'.",
                )
            return IllegalActionError("unit_finished", f"{has} no Ogre card left this turn.")
        if stage == "ready":
            return None
        attacked = stage == "attacked"
        if figures.moves_or_attacks and attacked == moving:
            if figures.unit_class == "cannon":
                done, rule = "fired", "A cannon moves or fires"
            else:
                done, rule = (
                    "attacked",
                    f"{sentence(unit.kind)} {figures.agree('move or attack', 'moves or attacks')}",
                )
            return IllegalActionError(
                "move_or_attack", f"{has} {done if attacked else 'moved'}. {rule}, not both."
            )
        if attacked:
            return IllegalActionError(
                "already_attacked", f"{has} attacked, and that ends a unit's part in the turn."
            )
        if moving:
            whole = " Give a double move as one order, to its last hex." * (
                self.card.move_distance > 1
            )
            return IllegalActionError(
                "already_moved", f"{has} moved. A unit moves once on a card.{whole}"
            )
        if stage == "left":
            return IllegalActionError(
                "unit_finished", f"{has} finished. Each unit finishes before the next starts."
            )
        return None
