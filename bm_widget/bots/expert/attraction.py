"""Which enemies would come for a unit on a hex, since an enemy heads for its nearest target."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bm_widget.bots.expert.values import ExpertEvaluator
from bm_widget.core.distance_field import DistanceField
from bm_widget.core.hexes import distance
from bm_widget.core.units import Piece, enemy_of

# How much an enemy counts for, by its moves from the hex. From two it can attack with one card.
NEARNESS = (1.0, 1.0, 1.0, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 0.0)
TOO_FAR = len(NEARNESS) - 1
# A friend opposes an enemy that is no more than this many hexes away.
OPPOSING_RADIUS = 3


class Pursuer(NamedTuple):
    moves: DistanceField  # From its hex.
    to_another: int  # The moves to the nearest of the unit's friends.
    power: float
    overall_power: float
    unopposed: float


class Attraction:
    def __init__(self, evaluator: ExpertEvaluator, unit: Piece, furthest: int) -> None:
        """The unit may move up to `furthest` hexes."""
        self._evaluator, self._state = evaluator, evaluator.state
        self._friend_hexes = self._state.foes[enemy_of(unit.side)] - {unit.hex}
        self._unopposed: dict[str, float] = {}
        self._pursuers = [*self._find_pursuers(unit, furthest)]

    def unopposed(self, enemy: Piece) -> float:
        """1 if none of the unit's friends is near the enemy, and less the more power there is."""
        if enemy.hex not in self._unopposed:
            state, powers = self._state, self._evaluator.powers
            near = self._friend_hexes & state.grid.discs[OPPOSING_RADIUS][enemy.hex]
            friends = [state.occupants[hex] for hex in sorted(near)]
            power = sum([powers[f.id] for f in friends if not f.figures.traits.artillery])
            self._unopposed[enemy.hex] = 1 / (1 + power)
        return self._unopposed[enemy.hex]

    def _find_pursuers(self, unit: Piece, furthest: int) -> Iterable[Pursuer]:
        evaluator, grid = self._evaluator, self._state.grid
        for hex in sorted(self._state.foes[unit.side]):
            enemy = self._state.occupants[hex]
            fewest = (distance(unit.hex, hex) - furthest) / enemy.figures.move
            if fewest >= TOO_FAR or enemy.figures.traits.artillery:
                continue
            moves, to_another = grid.distances_to(enemy.figures.mobility, hex, 0), 1
            while to_another < TOO_FAR and self._friend_hexes.isdisjoint(moves.ring(to_another)):
                to_another += 1
            if fewest <= to_another:
                powers = evaluator.powers[enemy.id], evaluator.overall_power(enemy)
                yield Pursuer(moves, to_another, *powers, self.unopposed(enemy))

    def add_features(self, features: defaultdict[str, float], hex: str) -> None:
        """The `features` must have the hex's support already."""
        for moves, to_another, power, overall_power, unopposed in self._pursuers:
            # The search has gone as far as the nearest friend, and no hex beyond that matters.
            if (to_unit := moves.get(hex, TOO_FAR)) > to_another or to_unit == TOO_FAR:
                continue
            pull = NEARNESS[to_unit] / (2 if to_unit == to_another else 1)
            features["attracts"] += power * pull
            features["attracts the unopposed"] += power * pull * unopposed
            features["attracts at overall odds"] += overall_power * pull * unopposed
            features["attracts alone"] += power * pull * unopposed / (1 + features["support"])
            features["shortens their way"] += power * (NEARNESS[to_unit] - NEARNESS[to_another])
