"""How a battle ends."""

from bm_widget.core.events import Ended
from bm_widget.core.state import Outcome
from bm_widget.core.terrain_grid import Ground
from bm_widget.core.units import ENEMIES, enemy_of
from bm_widget.core.words import counted
from bm_widget.rules.context import Objectives, Table
from bm_widget.rules.decisions import GameOver
from bm_widget.rules.reader import Position


def check_victory(table: Table) -> None:
    foes = table.state.foes
    if not (foes["imperial"] and foes["chaos"]):
        _check_armies(table)
    for side, hex, _ in table.setup.objectives:
        if hex in foes[ENEMIES[side]]:
            _check_objective(table, side, hex)
    for module in table.hooks.victory:
        if outcome := module.victory(Position(table)):
            if not isinstance(outcome, Outcome):
                raise TypeError(
                    f"victory() of the module {module.name!r} gave {outcome!r}. "
                    "It should give a bm.Outcome or None."
                )
            raise GameOver(outcome)


def _check_armies(table: Table) -> None:
    standing = {unit.side for unit in table.state.living()}
    if not standing:
        raise GameOver(Outcome(None, "both armies are destroyed"))
    if len(standing) == 1:
        winner = standing.pop()
        raise GameOver(Outcome(winner, f"the {enemy_of(winner).title()} army is destroyed"))


def _check_objective(table: Table, side: str, hex: str) -> None:
    if (side, hex) in live_objectives(table):
        taker = table.state.occupants[hex].kind
        raise GameOver(Outcome(side, f"the {taker} took {objective_name(table, hex)}"))


def end_at_limit(table: Table) -> None:
    raise GameOver(outcome_at_limit(table))


def outcome_at_limit(table: Table) -> Outcome:
    outcomes = (module.limit_outcome(Position(table)) for module in table.hooks.limit_outcome)
    draw = Outcome(None, f"the limit of {counted(table.state.turn, 'turn')} is reached")
    return next(filter(None, outcomes), draw)


def conclude(table: Table, outcome: Outcome) -> None:
    table.state.outcome = outcome
    table.state.card, table.state.step = None, ""
    table.tell(Ended(outcome.winner, outcome.reason))


def live_objectives(table: Table) -> list[tuple[str, str]]:
    return still_standing(table.state.ground, table.setup.objectives)


def still_standing(ground: Ground, objectives: Objectives) -> list[tuple[str, str]]:
    """Each side and hex of an objective. A tower is one only for as long as it stands."""
    return [
        (side, hex)
        for side, hex, tower in objectives
        if not tower or ground.terrains[hex] == "tower"
    ]


def objective_name(table: Table, hex: str) -> str:
    return f"the tower on {hex}" if table.state.ground.terrain(hex) == "tower" else hex
