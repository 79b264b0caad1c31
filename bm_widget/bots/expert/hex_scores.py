"""The expert's score for each hex that a unit could stand on, and for its best attack there."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bm_widget.bots.evaluation.cannon import shot_gain
from bm_widget.bots.evaluation.movement import destination
from bm_widget.bots.evaluation.paths import next_hex, path_to
from bm_widget.bots.evaluation.values import Destination, suits
from bm_widget.bots.expert.exposure import Exposure
from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import USUAL_CARD_SHARE, ExpertEvaluator, attack_damage
from bm_widget.bots.expert.weights import Features, score
from bm_widget.core.distance_field import DistanceField
from bm_widget.core.hexes import distance
from bm_widget.core.memo import Memo
from bm_widget.core.units import Piece, enemy_of, is_fixture
from bm_widget.rules.context import RuleContext
from bm_widget.rules.movement import routes
from bm_widget.rules.units.behaviours import behaviour_of
from bm_widget.rules.victory import outcome_at_limit

# Distances from the nearest enemy.
NEAR, FAR = 3, 8
# A unit that is this many hexes further from the enemy than its army's average is fully "behind".
MOST_BEHIND = 3
# Of a very long move's hexes, only this many of those nearest to the enemy are scored.
MOST_HEXES = 64


class ScoredHex(NamedTuple):
    """A hex that a unit could stand on."""

    hex: str
    steps: int  # Gained towards the unit's destination.
    position_score: float
    features: Features  # Those that make up the position's score.
    worst_threat: Piece | None
    attack_score: float
    target: Piece | None  # Of its best attack from there.

    @property
    def score(self) -> float:
        return self.position_score + self.attack_score


class HexScorer(ExpertEvaluator):
    def __init__(self, context: RuleContext, side: str, ready: Iterable[str] = ()) -> None:
        """`ready` has the hexes of the units that may still act in this turn."""
        super().__init__(context, side)
        self._ready, self._threats = frozenset(ready), Threats(self)
        self._time_pressure = _time_pressure(context, side)
        enemy_hexes = self.state.foes[side]
        self._to_enemy = Memo[str, int](
            lambda hex: min((distance(hex, enemy) for enemy in enemy_hexes), default=FAR)
        )

    def score_hexes(self, unit: Piece, hexes: Collection[str]) -> list[ScoredHex]:
        """First the unit's own hex, and then those of `hexes` that it should consider moving to."""
        here, to = self._score_hex(unit, unit.hex, 0, {}), destination(self, unit, hexes)
        is_assigned = to is not None and to.purpose in ("hold", "visit", "occupy", "make room")
        can_fire = here.target and unit.figures.traits.artillery
        if to is None or can_fire or (is_assigned and not to.steps):
            return [here]

        distances = self.state.grid.distances_to(unit.figures.mobility, to.hex, to.reach)
        path, scored = path_to(self, unit, to), [here]
        avoided = [goal.hex for goal in self.goals("avoid") if suits(goal, unit)]
        one_step = {"assigned": 1.0} if is_assigned else self._step_features(unit, to)
        onward = next_hex(self, unit, to, path, hexes) if hexes else ""
        if len(hexes) > MOST_HEXES:
            hexes = sorted(hexes, key=lambda h: (h != onward, self._to_enemy[h]))[:MOST_HEXES]
        for hex in hexes:
            if hex not in avoided:
                steps = path.index(hex) + 1 if hex in path else _gained(distances, unit.hex, hex)
                if hex == onward or self._opens_a_shot(unit, to, hex):
                    steps = max(1, steps)
                advance = {name: steps * amount for name, amount in one_step.items()}
                advance["on the path"] = hex in path or hex == onward
                scored.append(self._score_hex(unit, hex, steps, advance))
        return scored

    def _opens_a_shot(self, unit: Piece, to: Destination, hex: str) -> bool:
        """Where terrain blocks sight, any hex with a target is as good a goal as the nearest."""
        if not (self.state.grid.opaque and to.purpose == "attack from" and to.steps):
            return False
        return bool(behaviour_of(unit.figures).targets(self.context, unit.moved_to(hex)))

    def promise(self, unit: Piece, steps: int) -> float:
        if not unit.hex or unit.figures.traits.own_cards:
            return super().promise(unit, steps)
        scored = self.score_hexes(unit, routes(self.context, unit, steps))
        gain = max(each.score for each in scored) - scored[0].position_score
        return max(gain, self.gain_by_arriving(unit, steps))

    def _score_hex(self, unit: Piece, hex: str, steps: int, advance: Features) -> ScoredHex:
        exposure = Exposure(self, self._threats, unit, hex, self._ready)
        features = {**exposure.features, **advance}
        may_attack = hex == unit.hex or not unit.figures.moves_or_attacks
        attack = self._best_attack(unit.moved_to(hex)) if may_attack else (0.0, None)
        return ScoredHex(hex, steps, score(features), features, exposure.worst_threat, *attack)

    def _step_features(self, unit: Piece, to: Destination) -> Features:
        """The features of one step towards the destination."""
        if self._time_pressure:
            return {"time pressure": self._time_pressure}
        kind, gap = unit.figures, self._to_enemy[unit.hex]
        army = [each for each in self.state.units.values() if each.side == self.side]
        front = [self._to_enemy[u.hex] for u in army if not u.figures.moves_or_attacks] or [gap]
        behind = (gap - sum(front) / len(front)) / MOST_BEHIND
        seeks_sight = kind.missile or (kind.traits.artillery and bool(self.state.grid.opaque))
        melee = "own cards" if kind.traits.own_cards else "melee"
        return {
            "missile" if kind.moves_or_attacks else melee: 1,
            "power": 0.0 if kind.moves_or_attacks else self.powers[unit.id],
            "far": min(gap, FAR) / FAR,
            "near": gap <= NEAR,
            "wounded": unit.wounds / kind.lives,
            "has artillery": any(each.figures.traits.artillery for each in army),
            "towards a clear shot": seeks_sight and to.purpose == "attack from",
            "behind the others": max(-1, min(1, behind)),
        }

    def _best_attack(self, unit: Piece) -> tuple[float, Piece | None]:
        most, best = 0.0, None
        for target in behaviour_of(unit.figures).targets(self.context, unit):
            if (gain := self._attack_score(unit, target)) > most:
                most, best = gain, target
        return most, best

    def _attack_score(self, unit: Piece, target: Piece) -> float:
        if unit.figures.traits.artillery:
            return shot_gain(self, unit, target)
        harm = self.attack(unit, target)
        if is_fixture(target):
            return score({"harm": harm})
        wounds, kill = attack_damage(self.context, unit, target)
        threat = (
            self._threats.best(target.hex)
            * self.card_shares[target.figures.label]
            / USUAL_CARD_SHARE
        )
        features = {
            "harm with own cards" if unit.figures.traits.own_cards else "harm": harm,
            "any harm": 1,
            "kills a threat": kill * threat,
            "wounds a threat": wounds * threat,
        }
        return score(features)


def _gained(distances: DistanceField, origin: str, hex: str) -> int:
    """It is 0 if a module or a double move takes the unit where its own steps could not."""
    before, after = distances[origin], distances[hex]
    return 0 if before is None or after is None else int(before - after)


def _time_pressure(context: RuleContext, side: str) -> float:
    """0 unless the side would lose at the turn limit. Then 1, and more after half the turns."""
    limit = context.scenario.turn_limit
    if limit is None or outcome_at_limit(context).winner != enemy_of(side):
        return 0.0
    return max(1.0, limit / 2 / max(1, limit - context.state.turn))
