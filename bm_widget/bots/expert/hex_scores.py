"""The expert's score for each hex that a unit could stand on, and for its best attack there."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from bm_widget.bots.evaluation.cannon import shot_gain
from bm_widget.bots.evaluation.movement import destination
from bm_widget.bots.expert.advance import Advance
from bm_widget.bots.expert.exposure import Exposure, acts_first
from bm_widget.bots.expert.features import Features
from bm_widget.bots.expert.recent_turns import RecentTurns
from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import (
    ExpertEvaluator,
    attack_damage,
    to_nearest,
)
from bm_widget.bots.expert.weights import Weights
from bm_widget.core.hexes import distance
from bm_widget.core.units import Piece, is_fixture
from bm_widget.engine.view import View, decision_of
from bm_widget.rules.hook_types import Option, Promise
from bm_widget.rules.movement import routes
from bm_widget.rules.position import context_of
from bm_widget.rules.units.behaviours import behaviour_of

# Of a very long move's hexes, only this many of those nearest to the enemy are scored.
MOST_HEXES = 64
# A friend that is further from a target is unlikely to attack it with its next card.
FOLLOWING_RADIUS = 3


class Attack(NamedTuple):
    score: float
    features: Features
    target: Piece | None


NO_ATTACK = Attack(0.0, {}, None)


class ScoredHex(NamedTuple):
    """A hex that a unit could stand on."""

    hex: str
    steps: int  # Gained towards the unit's destination.
    position_score: float
    position_features: Features
    worst_threat: Piece | None
    attack: Attack  # Its best from there.

    @property
    def score(self) -> float:
        return self.position_score + self.attack.score

    @property
    def features(self) -> Features:
        return {**self.position_features, **self.attack.features}


class HexScorer(ExpertEvaluator):
    def __init__(self, view: View, weights: Weights, ready: Collection[str] = ()) -> None:
        """`ready` has the hexes of the units that may still act in this turn."""
        super().__init__(context_of(view), decision_of(view).side, weights)
        self.viewed, self._ready, self._threats = view, ready, Threats(self)
        self._recent = RecentTurns(view, self.side)

    def score_hexes(self, unit: Piece, hexes: Collection[str]) -> list[ScoredHex]:
        """First the unit's own hex, and then those of `hexes` that it should consider moving to."""
        kind, attack_here = unit.figures, self._best_attack(unit)
        can_fire = attack_here.target and kind.traits.artillery
        to = None if can_fire or not hexes else destination(self, unit, hexes)
        if to is None or (to.purpose in ("hold", "visit") and not to.steps):
            return [ScoredHex(unit.hex, 0, 0.0, {}, None, attack_here)]
        advance = Advance(self, unit, to, hexes, self._recent)
        came_from = self._recent.came_from(unit)
        if len(hexes) > MOST_HEXES:
            foes, onward = self.state.foes[self.side], advance.onward
            hexes = sorted(hexes, key=lambda h: (h != onward, to_nearest(h, foes)))[:MOST_HEXES]
        exposure, scored = Exposure(self, self._threats, unit, hexes, self._ready), []
        risks = self.goals("risk")
        for hex in (unit.hex, *hexes):
            features, worst_threat = exposure.at(hex)
            if self.key_hexes.all:
                self._add_objectives(features, unit, hex)
            for risk in risks:
                features["risk"] += risk.cost(unit.moved_to(hex))
            steps, attack = 0, attack_here
            if hex != unit.hex:
                steps = advance.steps(hex)
                features.update(advance.features(hex, steps))
                may_attack = not kind.moves_or_attacks and self.has_target_within(1, hex)
                attack = self._best_attack(unit.moved_to(hex)) if may_attack else NO_ATTACK
                features["turns back"] = hex == came_from and not attack.target
            position_score = self.weights.score(features)
            scored.append(ScoredHex(hex, steps, position_score, features, worst_threat, attack))
        return scored

    def _add_objectives(self, features: defaultdict[str, float], unit: Piece, hex: str) -> None:
        objective = self.key_hexes.nearest_to_take[unit.figures.mobility][hex]
        if objective and objective.steps == 1:
            features["beside a free objective"] = objective.hex not in self.state.occupants
        for held in self.key_hexes.to_hold:
            if distance(hex, held) == 1:
                features["guards an objective"] = 2 / to_nearest(held, self.state.foes[self.side])

    def gain_of(self, option: Option) -> float:
        if type(option.gain) is Promise:
            return option.gain.remembered(self.promise)
        return super().gain_of(option)

    def promise(self, unit: Piece, steps: int) -> float:
        if not unit.hex or unit.figures.traits.own_cards:
            return super().promise(unit, steps)
        scored = self.score_hexes(unit, routes(self.context, unit, steps))
        gain = max(each.score for each in scored) - scored[0].position_score
        return max(gain, self.gain_by_arriving(unit, steps))

    def _best_attack(self, unit: Piece) -> Attack:
        return max(self.attacks(unit), key=lambda each: each.score, default=NO_ATTACK)

    def attacks(self, unit: Piece) -> list[Attack]:
        """Those that the unit could make from its hex, without any that would do no good."""
        found = []
        for target in behaviour_of(unit.figures).targets(self.context, unit):
            if features := self._attack_features(unit, target):
                found.append(Attack(self.weights.score(features), features, target))
        return found

    def _attack_features(self, unit: Piece, target: Piece) -> Features:
        if (is_shot := unit.figures.traits.artillery) or is_fixture(target):
            gain = shot_gain(self, unit, target) if is_shot else self.attack(unit, target)
            return {"shot": gain} if gain > 0 else {}
        wounds, kill = attack_damage(self.context, unit, target)
        harm, kind = self.expected(target, wounds, kill), target.figures
        power, whole = self.powers[target.id], self.harm(target, target.lives)
        now, later = (min(whole, gain) for gain in self._gains_of_friends(unit, target))
        return {
            "harm": harm,
            "any attack": 1,
            "kill": kill,
            "kills power": kill * power,
            "wounds power": wounds * power,
            "friends to follow": harm * bool(now),
            "kill wastes friends": kill * now,
            "kill wastes friends later": kill * later,
            "wounds for friends later": wounds * (1 - kill) * later / whole,
            "harm to artillery": harm * kind.traits.artillery,
            "harm to own cards": harm * kind.traits.own_cards,
            "harm on an objective": harm * (target.hex in self.key_hexes.to_take),
            "opens the battle": self._recent.should_open,
        }

    def _gains_of_friends(self, unit: Piece, target: Piece) -> tuple[float, float]:
        """From attacking the target in this turn, and on later cards that come before its own."""
        state, shares, now, later = self.state, self.card_shares, 0.0, 0.0
        targets_share = shares[target.figures.label]
        for hex in sorted(state.foes[target.side] & state.grid.discs[FOLLOWING_RADIUS][target.hex]):
            if (friend := state.occupants[hex]).id == unit.id:
                continue
            gain = self._threats.best(hex, blocked=unit.hex, on=target.hex)
            if hex in self._ready:
                now += gain
            else:
                later += gain * acts_first(shares[friend.figures.label], targets_share)
        return now, later
