"""How a battle ends."""

from dataclasses import replace

from bm_widget.core.events import Ended
from bm_widget.core.state import Outcome
from bm_widget.core.terrain_grid import TerrainGrid
from bm_widget.core.units import ENEMIES, SIDES, enemy_of
from bm_widget.core.words import counted
from bm_widget.rules.context import Objectives, RuleContext
from bm_widget.rules.decisions import GameOver
from bm_widget.rules.position import Position


def check_victory(context: RuleContext) -> None:
    """Raise `GameOver` if an army is destroyed, an objective is taken or a module says so."""
    foes = context.state.foes
    if not (foes["imperial"] and foes["chaos"]):
        _check_armies(context)
    for side, hex, _ in context.config.objectives:
        if hex in foes[ENEMIES[side]]:
            _check_objective(context, side, hex)
    for module in context.hooks.victory:
        if outcome := module.victory(Position(context)):
            if not isinstance(outcome, Outcome):
                raise TypeError(
                    f"victory() of the module {module.name!r} gave {outcome!r}. "
                    "It should give a bm.Outcome or None."
                )
            raise GameOver(outcome)


def _check_armies(context: RuleContext) -> None:
    standing = {unit.side for unit in context.state.living()}
    if not standing:
        raise GameOver(Outcome(None, "both armies are destroyed"))
    if len(standing) == 1:
        winner = standing.pop()
        loser = context.ruleset.sides[enemy_of(winner)]
        raise GameOver(Outcome(winner, f"the {loser.army} is destroyed"))


def _check_objective(context: RuleContext, side: str, hex: str) -> None:
    if (side, hex) in live_objectives(context):
        taker = context.state.occupants[hex].kind
        raise GameOver(Outcome(side, f"the {taker} took {objective_name(context, hex)}"))


def outcome_at_limit(context: RuleContext) -> Outcome:
    """The outcome if the turn limit were reached now: a draw, unless a module decides."""
    outcomes = (module.limit_outcome(Position(context)) for module in context.hooks.limit_outcome)
    draw = Outcome(None, f"the limit of {counted(context.state.turn, 'turn')} is reached")
    return next(filter(None, outcomes), draw)


def resignation(context: RuleContext, side: str) -> Outcome:
    return Outcome(enemy_of(side), f"{context.ruleset.sides[side]} resigned")


def who_resigned(context: RuleContext) -> str | None:
    outcome = context.state.outcome
    return next((side for side in SIDES if outcome == resignation(context, side)), None)


def conclude(context: RuleContext, outcome: Outcome) -> None:
    context.state.outcome = replace(outcome, names=context.ruleset.sides)
    context.state.card, context.state.step = None, ""
    context.tell(Ended(outcome.winner, outcome.reason, names=context.ruleset.sides))


def live_objectives(context: RuleContext) -> list[tuple[str, str]]:
    return still_standing(context.state.grid, context.config.objectives)


def still_standing(grid: TerrainGrid, objectives: Objectives) -> list[tuple[str, str]]:
    """The side and hex of each objective. A tower that has fallen is no longer one."""
    return [
        (side, hex)
        for side, hex, is_building in objectives
        if not is_building or grid.terrain_kind(hex).falls_after
    ]


def objective_name(context: RuleContext, hex: str) -> str:
    grid = context.state.grid
    return f"the {grid.terrain(hex)} on {hex}" if grid.terrain_kind(hex).falls_after else hex
