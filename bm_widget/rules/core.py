"""The parts of the base game that sit on the same hooks as a module."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.model.events import RubbleAdded, TowerFell
from bm_widget.model.state import Outcome, State
from bm_widget.model.typed import Between, Hex
from bm_widget.rules.hooks import Module
from bm_widget.rules.reader import Position, Reader, table_of
from bm_widget.rules.table import Table
from bm_widget.rules.terms import Fight, Goal

RUBBLE_TO_FALL = 3


class Charge(Module):
    def attack_bonus(self, fight: Fight) -> int:
        card = table_of(fight.view).state.card
        return card is not None and card.effect == "charge" and fight.attacker.kind in card.commands


class Ditch(Module):
    def attack_bonus(self, fight: Fight) -> int:
        return -self.defence_bonus(fight)

    def defence_bonus(self, fight: Fight) -> int:
        ground = table_of(fight.view).state.ground
        across = ground.fortified(fight.attacker.hex, fight.defender.hex)
        return across and not fight.attacker.figures.missile


class TowerOpening(NamedTuple):
    rubble: Mapping[Hex, Annotated[int, Between(0, RUBBLE_TO_FALL - 1)]] = MappingProxyType({})


class Tower(Module):
    notes_type = Mapping[Hex, Annotated[int, Between(0, RUBBLE_TO_FALL)]]
    opening_type = TowerOpening

    def scenario_faults(self, view: Position) -> Iterator[str]:
        for hex in view.opening(self).rubble:
            if view.terrain_at(hex) != "tower":
                yield f"rubble, {hex}: There is no tower there."

    def current_opening(self, view: Position) -> TowerOpening:
        state = table_of(view).state
        towers = (hex for hex, tile in state.ground.tiles.items() if tile.kind == "tower")
        return TowerOpening({hex: n for hex in towers if (n := rubble_on(state, hex))})

    def attack_bonus(self, fight: Fight) -> int:
        ground = table_of(fight.view).state.ground
        return (ground.terrain(fight.attacker.hex) == "tower") - self.defence_bonus(fight)

    def defence_bonus(self, fight: Fight) -> int:
        return table_of(fight.view).state.ground.terrain(fight.defender.hex) == "tower"

    def on_cannon_tile(self, play: Reader, tile: str, hex: str) -> None:
        table = table_of(play)
        state = table.state
        if tile != "explosion" or state.ground.terrain(hex) != "tower":
            return
        rubble = rubble_on(state, hex) + 1
        state.notes = {**state.notes, self.name: {**state.notes.get(self.name, {}), hex: rubble}}
        table.tell(RubbleAdded(hex, rubble))
        if rubble >= RUBBLE_TO_FALL:
            state.ground = state.ground.cleared(hex)
            table.tell(TowerFell(hex))


def rubble_on(state: State, hex: str) -> int:
    rubble: int = state.notes.get(Tower.name, {}).get(hex, 0)
    return rubble


class Elite(Module):
    def attack_bonus(self, fight: Fight) -> int:
        return fight.attacker.elite

    def defence_bonus(self, fight: Fight) -> int:
        return fight.defender.elite


class Objectives(Module):
    def victory(self, view: Reader) -> Outcome | None:
        table = table_of(view)
        for side, hex in live_objectives(table):
            unit = table.state.occupants.get(hex)
            if unit and unit.side == side:
                return Outcome(side, f"the {unit.kind} took {objective_name(table, hex)}")
        return None

    def goals(self, view: Reader, side: str) -> Iterator[Goal]:
        return (
            Goal(hex, "take" if taker == side else "hold")
            for taker, hex in live_objectives(table_of(view))
        )


def live_objectives(table: Table) -> Iterator[tuple[str, str]]:
    """Each side and hex of an objective. A tower is one only for as long as it stands."""
    for side, hexes in table.scenario.objectives.items():
        for hex in hexes:
            if (
                table.scenario.terrain.get(hex) != "tower"
                or table.state.ground.terrain(hex) == "tower"
            ):
                yield side, hex


def objective_name(table: Table, hex: str) -> str:
    return f"the tower on {hex}" if table.state.ground.terrain(hex) == "tower" else hex


CORE_RULES = (Charge(), Ditch(), Tower(), Elite(), Objectives())
