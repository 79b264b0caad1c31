"""How a battle ends."""

from bm_widget.model.events import Ended
from bm_widget.model.state import Outcome
from bm_widget.model.units import enemy_of
from bm_widget.model.words import counted
from bm_widget.rules.flow import GameOver
from bm_widget.rules.reader import Position
from bm_widget.rules.table import Table


def check_victory(table: Table) -> None:
    # Two units of different sides prove that the battle goes on, and these two usually are.
    units = table.state.units
    if not units or next(iter(units.values())).side == next(reversed(units.values())).side:
        _check_armies(table)
    for module in table.hooks["victory"]:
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


def check_limit(table: Table) -> None:
    if (turn := table.state.turn) == table.scenario.turn_limit:
        outcomes = (
            module.limit_outcome(Position(table)) for module in table.hooks["limit_outcome"]
        )
        draw = Outcome(None, f"the limit of {counted(turn, 'turn')} is reached")
        raise GameOver(next(filter(None, outcomes), draw))


def conclude(table: Table, outcome: Outcome) -> None:
    table.state.outcome = outcome
    table.state.card, table.state.step = None, ""
    table.tell(Ended(outcome.winner, outcome.reason))
