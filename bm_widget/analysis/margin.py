"""How well a side did in a game, as a number with less noise than a win or a loss."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bm_widget.analysis.study_plan import Game
from bm_widget.core.chance import Pile
from bm_widget.core.events import Attacked, Event, Fired, TargetHit
from bm_widget.core.hexes import distance
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.units import Piece, is_fixture
from bm_widget.probability.attack import AttackOdds
from bm_widget.probability.cannon import arrival, flight
from bm_widget.probability.luck import odds_before


class Margin(NamedTuple):
    points: float  # The side's surviving points less the enemy's, with the side's luck taken off.
    survivors: float  # The units of the kind being priced that count in `points`.


def margin_of(side: str, kind: str, game: Game) -> Margin:
    """A side that has lost has no survivors, even if it lost with units still standing."""
    winner = game.outcome and game.outcome.winner
    standing = [
        (unit, _share_left(unit.lives, unit.figures.lives))
        for unit in game.units + game.off_board
        if winner in (None, unit.side)
    ]
    points = sum(_worth(unit, side) * share for unit, share in standing)
    survivors = sum(share for unit, share in standing if (unit.side, unit.kind) == (side, kind))
    return Margin(points - luck_of(side, game.log, game._engine.config.ruleset), survivors)


def luck_of(side: str, events: Iterable[Event], ruleset: Ruleset) -> float:
    """The points by which dice and cannon shots went better for the side than their exact odds.

    Its mean is zero whatever the players do, so taking it off a result removes only noise.
    """
    luck = target = 0.0
    for event in events:
        if type(event) is Attacked:
            unit, odds = event.defender, odds_before(event, ruleset.die)
            left = _share_left(unit.lives - event.hits, unit.figures.lives)
            luck += _worth(unit, side) * (left - _mean_share_left(odds, unit.figures.lives))
        elif type(event) is Fired:
            unit = event.defender
            target = _worth(unit, side) * _share_left(unit.lives, unit.figures.lives)
            luck += target * _hit_chance(ruleset.tiles, distance(event.attacker.hex, unit.hex))
        elif type(event) is TargetHit:
            luck -= target
    return luck


def _worth(unit: Piece, side: str) -> int:
    """Negative for an enemy. A kind with no price counts as two points for each die."""
    points = 0 if is_fixture(unit) else unit.figures.points or 2 * unit.figures.combat
    return points if unit.side == side else -points


def _share_left(lives: int, full_lives: int) -> float:
    """A wounded unit fights as well as a whole one, so it keeps half its worth until it dies."""
    return (1 + lives / full_lives) / 2 if lives > 0 else 0.0


@lru_cache(maxsize=4096)
def _mean_share_left(odds: AttackOdds, full_lives: int) -> float:
    hits = odds.hits
    return sum(float(hits.pmf(n)) * _share_left(odds.lives - n, full_lives) for n in hits.outcomes)


@lru_cache(maxsize=1024)
def _hit_chance(tiles: Pile, hexes: int) -> float:
    return float(arrival(flight(tiles, hexes - 1)))
