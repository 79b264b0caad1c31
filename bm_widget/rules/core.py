"""The parts of the base game that sit on the same hooks as a module."""

from collections.abc import Iterator

from bm_widget.model.events import RubbleAdded, TowerFell
from bm_widget.model.state import Outcome, State
from bm_widget.rules.hooks import CoreRule, Fight, Goal
from bm_widget.rules.reader import Reader, table_of
from bm_widget.rules.table import Table

RUBBLE_TO_FALL = 3


class Charge(CoreRule):
    def attack_bonus(self, fight: Fight) -> int:
        card = table_of(fight.view).state.card
        return card is not None and card.effect == "charge" and fight.attacker.kind in card.commands


class Ditch(CoreRule):
    def attack_bonus(self, fight: Fight) -> int:
        return -self.defence_bonus(fight)

    def defence_bonus(self, fight: Fight) -> int:
        ground = table_of(fight.view).state.ground
        across = ground.fortified(fight.attacker.hex, fight.defender.hex)
        return across and not fight.attacker.figures.missile


class Tower(CoreRule):
    def attack_bonus(self, fight: Fight) -> int:
        ground = table_of(fight.view).state.ground
        return (ground.terrain(fight.attacker.hex) == "tower") - self.defence_bonus(fight)

    def defence_bonus(self, fight: Fight) -> int:
        return table_of(fight.view).state.ground.terrain(fight.defender.hex) == "tower"

    def exploded(self, table: Table, hex: str) -> None:
        state = table.state
        if state.ground.terrain(hex) != "tower":
            return
        rubble = rubble_on(state, hex) + 1
        state.notes = {**state.notes, self.name: {**state.notes.get(self.name, {}), hex: rubble}}
        table.tell(RubbleAdded(hex, rubble))
        if rubble >= RUBBLE_TO_FALL:
            state.ground = state.ground.cleared(hex)
            table.tell(TowerFell(hex))


def rubble_on(state: State, hex: str) -> int:
    return state.notes.get(Tower.name, {}).get(hex, 0)


class Elite(CoreRule):
    def attack_bonus(self, fight: Fight) -> int:
        return fight.attacker.elite

    def defence_bonus(self, fight: Fight) -> int:
        return fight.defender.elite


class Objectives(CoreRule):
    def victory(self, view: Reader) -> Outcome | None:
        table = table_of(view)
        for side, hex in live_objectives(table):
            unit = table.state.occupants.get(hex)
            if unit and unit.side == side:
                return Outcome(side, f"the {unit.kind} took {objective_name(table, hex)}")
        return None

    def goals(self, view: Reader, side: str) -> Iterator[Goal]:
        return (Goal(hex, take=taker == side) for taker, hex in live_objectives(table_of(view)))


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
