"""The parts of the base game that sit on the same hooks as a module."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, NamedTuple

from bm_widget.model.events import RubbleAdded, TowerFell
from bm_widget.model.state import Outcome, State
from bm_widget.model.typed import Between, Hex
from bm_widget.probability.attack import Modifier
from bm_widget.rules.hooks import Module
from bm_widget.rules.reader import Position, Reader, table_of
from bm_widget.rules.table import Table
from bm_widget.rules.terms import Fight, Goal

RUBBLE_TO_FALL = 3


class Charge(Module):
    def dice_modifiers(self, fight: Fight) -> Iterable[Modifier]:
        card = fight.view._read.state.card
        charging = card and card.effect == "charge" and fight.attacker.kind in card.commands
        return [Modifier(self.name, 1, 0)] if charging else ()


class Ditch(Module):
    def dice_modifiers(self, fight: Fight) -> Iterable[Modifier]:
        across = fight.view._read.state.ground.fortified(fight.attacker.hex, fight.defender.hex)
        return [Modifier(self.name, -1, 1)] if across and not fight.attacker.figures.missile else ()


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

    def dice_modifiers(self, fight: Fight) -> Iterable[Modifier]:
        terrains = fight.view._read.state.ground.terrains
        above, sheltered = (
            terrains[fight.attacker.hex] == "tower",
            terrains[fight.defender.hex] == "tower",
        )
        return (
            [Modifier(self.name, above - sheltered, int(sheltered))] if above or sheltered else ()
        )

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
    def dice_modifiers(self, fight: Fight) -> Iterable[Modifier]:
        attack, defence = fight.attacker.elite, fight.defender.elite
        return [Modifier(self.name, int(attack), int(defence))] if attack or defence else ()


class Objectives(Module):
    def victory(self, view: Position) -> Outcome | None:
        table = view._read
        for side, hex in table.setup.objectives:
            unit = table.state.occupants.get(hex)
            if unit and unit.side == side and (side, hex) in live_objectives(table):
                return Outcome(side, f"the {unit.kind} took {objective_name(table, hex)}")
        return None

    def goals(self, view: Position, side: str) -> list[Goal]:
        return [_goal(hex, taker == side) for taker, hex in live_objectives(view._read)]


@lru_cache(maxsize=256)
def _goal(hex: str, ours: bool) -> Goal:
    return Goal(hex, "take" if ours else "hold")


def live_objectives(table: Table) -> list[tuple[str, str]]:
    """Each side and hex of an objective. A tower is one only for as long as it stands."""
    now, at_first = table.state.ground.terrains, table.scenario.terrain
    return [
        (side, hex)
        for side, hex in table.setup.objectives
        if now[hex] == "tower" or at_first.get(hex) != "tower"
    ]


def objective_name(table: Table, hex: str) -> str:
    return f"the tower on {hex}" if table.state.ground.terrain(hex) == "tower" else hex


CORE_RULES = (Charge(), Ditch(), Tower(), Elite(), Objectives())
