"""Placing units in their zone: before the battle, or as their cards turn up."""

from collections.abc import Iterator
from dataclasses import dataclass

from bm_widget.errors import IllegalActionError
from bm_widget.model.actions import Action, action
from bm_widget.model.cards import Card
from bm_widget.model.events import Deployed, DeployedFaceDown, Revealed
from bm_widget.model.maps import read_hex
from bm_widget.model.matching import can_match
from bm_widget.model.units import SIDES, Piece, enemy_of, ranked_kind
from bm_widget.model.words import counted, find_name, listing
from bm_widget.rules.flow import Procedure
from bm_widget.rules.muster.room import free_hexes
from bm_widget.rules.muster.step import Step
from bm_widget.rules.refusals import barred
from bm_widget.rules.table import Table


def deploy_armies(table: Table) -> Procedure[None]:
    state, manner = table.state, table.scenario.deployment
    if manner == "entering":
        return
    placed: list[Piece] = []
    side = "chaos"
    while state.off_board:
        if waiting := state.waiting(side):
            unit = yield from _place_one(Deployment(side, table, waiting))
            placed.append(unit)
            table.tell(DeployedFaceDown(side, unit.hex) if manner == "hidden" else Deployed(unit))
        side = enemy_of(side)
    if manner == "hidden":
        for side in SIDES:
            if own := tuple(unit for unit in placed if unit.side == side):
                table.tell(Revealed(side, own))


def bring_on(table: Table, card: Card) -> Procedure[list[Piece]]:
    """The card's units that are off the board enter, as far as there is room."""
    entered = []
    while entry := entry_for(table, card):
        entered.append((yield from _place_one(entry)))
        table.tell(Deployed(entered[-1]))
    return entered


def entry_for(table: Table, card: Card) -> "Entry | None":
    waiting = [unit for unit in table.state.off_board if unit.kind in card.commands]
    entry = Entry(card.side, table, waiting) if waiting else None
    return entry if entry and entry.actions else None


def _place_one(decision: "Deployment") -> Procedure[Piece]:
    state = decision.table.state
    choice = yield decision
    unit = decision.by_name()[choice.piece]
    state.off_board = tuple(other for other in state.off_board if other is not unit)
    state.put(placed := unit.moved_to(choice.target))
    return placed


@dataclass
class Deployment(Step):
    """Which of `units` to place next, and where."""

    units: list[Piece]

    @property
    def zone(self) -> tuple[str, ...]:
        return self.table.state.zones.get(self.side, ())

    def by_name(self) -> dict[str, Piece]:
        """The first unit of each name that an action can give."""
        named: dict[str, Piece] = {}
        for unit in self.units:
            named.setdefault(ranked_kind(unit), unit)
        return named

    def offer(self) -> Iterator[Action]:
        free = free_hexes(self.table, self.side, self.zone)
        for name, unit in self.by_name().items():
            suitable = {
                admits
                for admits in set(free.values())
                if unit.figures.unit_class in admits
                and self._leaves_room(unit, admits, [*free.values()])
            }
            yield from (action("deploy", "", hex, name) for hex in free if free[hex] in suitable)

    def _leaves_room(
        self, unit: Piece, taken: tuple[str, ...], free: list[tuple[str, ...]]
    ) -> bool:
        free.remove(taken)
        return can_match((o.figures.unit_class for o in self.units if o is not unit), free)

    def prompt(self) -> str:
        manner = ", face down," * (self.table.scenario.deployment == "hidden")
        return f"Deploy a unit{manner} on a free hex of your zone. {len(self.units)} to go."

    def understand(self, action: Action) -> Action:
        """A kind's name alone will do where only its elites are left."""
        if action.verb == "deploy":
            names = self.by_name()
            name = find_name(action.piece, names) or find_name(f"elite {action.piece}", names)
            return Action("deploy", action.origin, action.target, name or action.piece)
        return action

    def refusal(self, action: Action) -> IllegalActionError:
        if action.verb != "deploy" or action.origin or not (action.target and action.piece):
            return super().refusal(action)
        try:
            hex = read_hex(action.target, self.table.scenario.map)
        except ValueError as error:
            return IllegalActionError("off_map", str(error))
        unit = self.by_name().get(action.piece)
        if unit is None:
            return IllegalActionError(
                "not_waiting",
                f"{self.side.title()} is to deploy, and has no {action.piece} to place now, "
                f"only {listing(self.by_name())}.",
            )
        return self._place_refusal(unit, hex)

    def _place_refusal(self, unit: Piece, hex: str) -> IllegalActionError:
        state, side = self.table.state, self.side.title()
        if hex not in self.zone:
            example = self.actions[0].target
            return IllegalActionError(
                "outside_zone",
                f"{side} deploys in its own zone, as on {example}, and not on {hex}.",
            )
        if hex in state.occupants:
            return IllegalActionError("occupied", f"A hex holds one unit, and {hex} has one.")
        if not state.ground.admits(unit.figures.unit_class, hex):
            return barred(state.ground.terrain(hex), hex)
        if hex in self.table.scenario.objectives.get(self.side, ()):
            return IllegalActionError(
                "outside_zone", f"{side} has to capture {hex}, not start on it."
            )
        return IllegalActionError(
            "no_room", f"With the {unit.kind} on {hex}, the rest of the army would have no room."
        )


@dataclass
class Entry(Deployment):
    """The same in a turn, for the units that its card brings on."""

    def _leaves_room(
        self, unit: Piece, taken: tuple[str, ...], free: list[tuple[str, ...]]
    ) -> bool:
        return True

    def prompt(self) -> str:
        units = counted(len(self.units), "unit")
        return f"The card brings on {units}. Deploy on a free hex of your zone."

    def rule(self) -> str:
        return "must_enter"
