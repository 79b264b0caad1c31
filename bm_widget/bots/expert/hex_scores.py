"""The expert's score for each hex that a unit could stand on, and for its best attack there."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from bm_widget.bots.evaluation.cannon import shot_gain
from bm_widget.bots.evaluation.movement import destination
from bm_widget.bots.expert.advance import Advance
from bm_widget.bots.expert.exposure import Exposure, acts_first
from bm_widget.bots.expert.features import Features
from bm_widget.bots.expert.recent_turns import RecentTurns
from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import (
    USUAL_CARD_SHARE,
    ExpertEvaluator,
    attack_damage,
    to_nearest,
)
from bm_widget.bots.expert.weights import Weights, score
from bm_widget.core.hexes import distance
from bm_widget.core.units import Piece, is_fixture
from bm_widget.engine.view import View, decision_of
from bm_widget.rules.hook_types import Option, Promise
from bm_widget.rules.movement import routes
from bm_widget.rules.position import context_of
from bm_widget.rules.units.behaviours import behaviour_of

# Of a very long move's hexes, only this many of those nearest to the enemy are scored.
MOST_HEXES = 64
# An army is "ahead" with this many times the enemy's lives and dice.
CLEAR_LEAD = 1.25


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

    def traits(self, unit: Piece) -> tuple[bool, ...]:
        """Whether each of the `TRAITS` is true."""
        return (
            True,
            unit.figures.missile,
            self.dice(unit) > 1,
            self.card_shares[unit.figures.label] > USUAL_CARD_SHARE,
            unit.lives == 1,
            *self._army_traits,
        )

    @cached_property
    def _army_traits(self) -> tuple[bool, ...]:
        might, has_artillery = [0, 0], [False, False]
        for unit in self.state.units.values():
            kind, is_enemy = unit.figures, unit.side != self.side
            might[is_enemy] += (kind.lives - unit.wounds) * kind.combat
            has_artillery[is_enemy] |= kind.traits.artillery
        return (
            might[0] > CLEAR_LEAD * might[1],
            might[1] > CLEAR_LEAD * might[0],
            *has_artillery,
            bool(self.key_hexes.to_hold),
            bool(self.context.hooks.take_turn),
        )

    def weights_for(self, unit: Piece) -> Features:
        return self.weights.for_traits[self.traits(unit)]

    def score_hexes(self, unit: Piece, hexes: Collection[str]) -> list[ScoredHex]:
        """First the unit's own hex, and then those of `hexes` that it should consider moving to."""
        weights, kind = self.weights_for(unit), unit.figures
        attack_here = self._best_attack(unit, weights)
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
                attack = self._best_attack(unit.moved_to(hex), weights) if may_attack else NO_ATTACK
                features["turns back"] = hex == came_from and not attack.target
            position_score = score(features, weights)
            scored.append(ScoredHex(hex, steps, position_score, features, worst_threat, attack))
        return scored

    def _add_objectives(self, features: defaultdict[str, float], unit: Piece, hex: str) -> None:
        objective = self.key_hexes.nearest_to_take[unit.figures.mobility][hex]
        if objective and objective.steps == 1:
            features["beside an objective"] = 1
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

    def _best_attack(self, unit: Piece, weights: Features) -> Attack:
        return max(self.attacks(unit, weights), key=lambda each: each.score, default=NO_ATTACK)

    def attacks(self, unit: Piece, weights: Features) -> list[Attack]:
        """Those that the unit could make from its hex, without any that would do no good."""
        found = []
        for target in behaviour_of(unit.figures).targets(self.context, unit):
            if features := self._attack_features(unit, target):
                found.append(Attack(score(features, weights), features, target))
        return found

    def _attack_features(self, unit: Piece, target: Piece) -> Features:
        if (is_shot := unit.figures.traits.artillery) or is_fixture(target):
            gain = shot_gain(self, unit, target) if is_shot else self.attack(unit, target)
            return {"shot": gain} if gain > 0 else {}
        wounds, kill = attack_damage(self.context, unit, target)
        harm, kind = self.expected(target, wounds, kill), target.figures
        reply = self._threats.gain(target, target.hex, unit, unit.hex)
        threat = max(reply, self._threats.best(target.hex)) * acts_first(
            self.card_shares[kind.label]
        )
        now, later = self._friends_in_reach(unit, target)
        return {
            "harm": harm,
            "any attack": 1,
            "wounds": wounds,
            "kill": kill,
            "kills a threat": kill * threat,
            "wounds a threat": wounds * threat,
            "friends to follow": harm * now,
            "friends later": harm * later,
            "harm to artillery": harm * kind.traits.artillery,
            "harm to missiles": harm * kind.missile,
            "harm to own cards": harm * kind.traits.own_cards,
            "harm on an objective": harm * (target.hex in self.key_hexes.to_take),
        }

    def _friends_in_reach(self, unit: Piece, target: Piece) -> tuple[bool, bool]:
        """Whether one is near enough to attack the target in this turn, and one on a later card."""
        state, now, later = self.state, False, False
        for hex in state.foes[target.side] & state.grid.discs[3][target.hex]:
            friend = state.occupants[hex]
            if friend.id != unit.id and distance(hex, target.hex) <= max(2, friend.figures.range):
                now, later = now or hex in self._ready, later or hex not in self._ready
        return now, later
