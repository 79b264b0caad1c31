"""The expert's judgement of each hex that a unit could stand on, and of each blow."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from bm_widget.bots.evaluation.cannon import shot_gain
from bm_widget.bots.evaluation.movement import destination, way_to
from bm_widget.bots.evaluation.values import Destination, suits
from bm_widget.bots.expert.exposure import Exposure
from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import USUAL_PACE, ExpertEvaluator, outlook
from bm_widget.bots.expert.weights import Features, worth
from bm_widget.core.hexes import distance
from bm_widget.core.memo import Memo
from bm_widget.core.units import Piece, enemy_of, is_fixture
from bm_widget.rules.combat import targets
from bm_widget.rules.context import RuleContext
from bm_widget.rules.movement import routes
from bm_widget.rules.units.cannon import marks
from bm_widget.rules.victory import outcome_at_limit

# Hexes from the nearest enemy, and from the army's mean of that.
NEAR, FAR, MOST_BEHIND = 3, 8, 3


class ScoredHex(NamedTuple):
    """A unit on a hex. `blow` is what its attack on the `target` is worth, and `place` the rest."""

    hex: str
    steps: int  # Towards its destination.
    place: float
    features: Features
    menace: Piece | None
    blow: float
    target: Piece | None

    @property
    def worth(self) -> float:
        return self.place + self.blow


class HexScorer(ExpertEvaluator):
    def __init__(self, context: RuleContext, side: str, ready: Iterable[str] = ()) -> None:
        """`ready` has the hexes of the units that may still act in this turn."""
        super().__init__(context, side)
        self._ready, self._threats = frozenset(ready), Threats(self)
        self._haste = _haste(context, side)
        foes = self.state.foes[side]
        self._gaps = Memo[str, int](lambda hex: min((distance(hex, f) for f in foes), default=FAR))

    def scored_hexes(self, unit: Piece, hexes: Iterable[str]) -> list[ScoredHex]:
        """Standing still, and then those of the hexes that it has any business on."""
        standing, place = self._scored_hex(unit, unit.hex, 0, {}), destination(self, unit)
        on_duty = place is not None and place.purpose in ("hold", "visit")
        is_firing = standing.target and unit.figures.unit_class == "cannon"
        if place is None or is_firing or (on_duty and not place.steps):
            return [standing]

        walks = self.state.grid.walks_to(unit.figures.unit_class, place.hex, place.reach)
        way, scored_hexes = way_to(self.state, unit, place), [standing]
        shunned = [goal.hex for goal in self.shunned if suits(goal, unit)]
        stride = {"duty": 1.0} if on_duty else self._stride(unit, place)
        for hex in hexes:
            if hex not in shunned:
                steps = way.index(hex) + 1 if hex in way else place.steps - walks[hex]
                advance = {name: steps * amount for name, amount in stride.items()}
                scored_hexes.append(
                    self._scored_hex(unit, hex, steps, advance | {"clear way": hex in way})
                )
        return scored_hexes

    def promise(self, unit: Piece, steps: int) -> float:
        if not unit.hex or unit.figures.unit_class == "ogre":
            return super().promise(unit, steps)
        scored_hexes = self.scored_hexes(unit, routes(self.context, unit, steps))
        return max(scored_hex.worth for scored_hex in scored_hexes) - scored_hexes[0].place

    def _scored_hex(self, unit: Piece, hex: str, steps: int, advance: Features) -> ScoredHex:
        exposure = Exposure(self, self._threats, unit, hex, self._ready)
        features = {**exposure.features, **advance}
        disarmed = unit.figures.moves_or_attacks and hex != unit.hex
        blow = (0.0, None) if disarmed else self._best_blow(unit.moved_to(hex))
        return ScoredHex(hex, steps, worth(features), features, exposure.menace, *blow)

    def _stride(self, unit: Piece, place: Destination) -> Features:
        """The signs of one step forward."""
        if self._haste:
            return {"against the clock": self._haste}
        ruleset, gap = unit.figures, self._gaps[unit.hex]
        army = [each for each in self.state.units.values() if each.side == self.side]
        line = [self._gaps[each.hex] for each in army if not each.figures.moves_or_attacks] or [gap]
        behind = (gap - sum(line) / len(line)) / MOST_BEHIND
        gait = "ogre" if ruleset.unit_class == "ogre" else "melee"
        return {
            "missile" if ruleset.moves_or_attacks else gait: 1,
            "power": self.powers[unit.id] * (not ruleset.moves_or_attacks),
            "far": min(gap, FAR) / FAR,
            "near": gap <= NEAR,
            "wounded": unit.wounds / ruleset.lives,
            "cannon on its side": any(each.figures.unit_class == "cannon" for each in army),
            "towards a clear shot": ruleset.missile and place.purpose == "close",
            "behind the others": max(-1, min(1, behind)),
        }

    def _best_blow(self, unit: Piece) -> tuple[float, Piece | None]:
        fires = unit.figures.unit_class == "cannon"
        judge: Callable[[Piece], float] = (
            (lambda target: shot_gain(self, unit, target))
            if fires
            else (lambda target: worth(self._blow(unit, target)))
        )
        most, best = 0.0, None
        for target in (marks if fires else targets)(self.context, unit):
            if (gain := judge(target)) > most:
                most, best = gain, target
        return most, best

    def _blow(self, unit: Piece, target: Piece) -> Mapping[str, float]:
        harm = self.attack(unit, target)
        if is_fixture(target):
            return {"harm": harm}
        wounds, kill = outlook(self.context, unit, target)
        danger = self._threats.best(target.hex) * self.paces[target.kind] / USUAL_PACE
        return {
            "ogre's harm" if unit.figures.unit_class == "ogre" else "harm": harm,
            "any harm": 1,
            "silences": kill * danger,
            "softens": wounds * danger,
        }


def _haste(context: RuleContext, side: str) -> float:
    """0 unless the side would lose at a turn limit. Then 1, and ever more after half time."""
    limit = context.scenario.turn_limit
    if limit is None or outcome_at_limit(context).winner != enemy_of(side):
        return 0.0
    return max(1.0, limit / 2 / max(1, limit - context.state.turn))
