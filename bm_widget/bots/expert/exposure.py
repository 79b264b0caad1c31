"""What a unit on a hex risks, could attack and does for its friends, until its next card."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bm_widget.bots.evaluation.cannon import hit_chance
from bm_widget.bots.evaluation.paths import moves_specially
from bm_widget.bots.expert.attraction import Attraction
from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import USUAL_CARD_SHARE, ExpertEvaluator
from bm_widget.core.hexes import distance
from bm_widget.core.terrain import TERRAIN
from bm_widget.core.units import Piece

# A friend that is further away gives no support.
FRIEND_RADIUS = 3
TOWER_COVER = TERRAIN["tower"].cover


class Enemy(NamedTuple):
    piece: Piece
    reach: int  # On its next card.
    later_reach: int  # On its next two.
    first: float  # The chance that its card is turned before the unit's.
    soon: float  # The same, if the unit had a usual share of the cards.
    elsewhere: float  # The gain of its best attack on any other unit.


class Exposure:
    """Gives those features of a hex that depend on the units around it. features.py lists them."""

    def __init__(
        self,
        evaluator: ExpertEvaluator,
        threats: Threats,
        unit: Piece,
        hexes: Collection[str],
        ready: Collection[str],
    ) -> None:
        """The unit may go to the `hexes`. The friends on the `ready` hexes are still to act."""
        self._evaluator, self._threats, self._state = evaluator, threats, evaluator.state
        self._unit, self._ready = unit, ready
        self._card_share = evaluator.card_shares[unit.figures.label]
        self._soon = acts_first(self._card_share)
        self._overall = acts_first(evaluator.overall_shares[unit.figures.label])
        self._attacks_by_moves = threats.attacks_by_moves(unit)
        self._reach = threats.reach(unit)
        self._is_special = moves_specially(evaluator.context, unit)
        self._enemies: list[Enemy] = []
        self._friends: list[Piece] = []
        self._artillery: list[Piece] = []
        furthest = max((distance(unit.hex, hex) for hex in hexes), default=0)
        self._attraction = Attraction(evaluator, unit, furthest)
        own_later_reach = self._reach + unit.figures.move
        for other in self._state.units.values():
            gap, kind = distance(unit.hex, other.hex) - furthest, other.figures
            if other.side == unit.side:
                if gap <= FRIEND_RADIUS and other is not unit and not kind.traits.artillery:
                    self._friends.append(other)
                continue
            if kind.traits.artillery:
                self._artillery.append(other)
            if gap <= own_later_reach or gap <= threats.reach(other) + kind.move:
                self._enemies.append(self._enemy(other))
        followers = sum(friend.hex in ready for friend in self._friends)
        self._followed = followers / (followers + 1)

    def _enemy(self, piece: Piece) -> Enemy:
        share, reach = self._evaluator.card_shares[piece.figures.label], self._threats.reach(piece)
        return Enemy(
            piece,
            reach,
            reach + piece.figures.move if reach else 0,
            acts_first(share, self._card_share),
            acts_first(share),
            self._threats.best(piece.hex, self._unit.hex),
        )

    def at(self, hex: str) -> tuple[defaultdict[str, float], Piece | None]:
        """The features of the hex, and the enemy that is the worst threat there."""
        features = defaultdict[str, float](float)
        self._add_friends(features, hex)
        self._add_cannon_fire(features, hex)
        self._attraction.add_features(features, hex)
        if not self._enemies:
            return features, None
        worst = self._add_threats(features, hex)
        self._add_next_attacks(features, hex)
        if hex in self._state.grid.tiles:
            terrain = self._state.grid.terrain_kind(hex)
            features["cover"] = max(-1, min(1, terrain.cover / TOWER_COVER))
            features["high ground"] = max(-1, min(1, terrain.attack))
        return features, worst

    def _add_friends(self, features: defaultdict[str, float], hex: str) -> None:
        threats, start = self._threats, self._unit.hex
        for friend in self._friends:
            if (gap := distance(hex, friend.hex)) > FRIEND_RADIUS:
                continue
            power = self._evaluator.powers[friend.id]
            features["support"] += power / max(1, gap - friend.figures.range + 1)
            if gap == 1 and self._enemies and (loss := threats.best(friend.hex, start)):
                loss -= threats.best(friend.hex, start, hex)
                if friend.hex in self._ready:
                    features["blocks now"] += loss
                else:
                    share = self._evaluator.card_shares[friend.figures.label]
                    features["blocks later"] += loss * acts_first(share)

    def _add_cannon_fire(self, features: defaultdict[str, float], hex: str) -> None:
        evaluator, unit = self._evaluator, self._unit
        for cannon in self._artillery:
            first = acts_first(evaluator.card_shares[cannon.figures.label], self._card_share)
            hit = hit_chance(evaluator.context.ruleset.tiles, distance(hex, cannon.hex))
            features["cannon fire"] -= first * hit * evaluator.harm(unit, unit.lives)

    def _add_threats(self, features: defaultdict[str, float], hex: str) -> Piece | None:
        evaluator, threats, unit = self._evaluator, self._threats, self._unit
        worst, worst_threat = None, 0.0
        for enemy, reach, later_reach, first, soon, elsewhere in self._enemies:
            if (gap := distance(hex, enemy.hex)) > later_reach:
                continue
            if elsewhere and gap < reach:
                blocked = elsewhere - threats.best(enemy.hex, unit.hex, hex)
                features["blocks enemy"] += blocked * soon
                elsewhere -= blocked
            if not (harm := gap <= reach and self._harm_by(enemy, hex)):
                if not elsewhere:
                    harm = threats.gain(enemy, enemy.hex, unit, hex)
                    features["later threat"] += harm * first**2
                continue
            threat = harm * first
            features["threat"] += threat
            if (extra := harm - elsewhere) > 0:
                overall = acts_first(evaluator.overall_shares[enemy.figures.label])
                features["extra threat"] += extra * first
                features["extra threat at usual odds"] += extra * soon
                features["extra threat at overall odds"] += extra * overall
                features["unopposed threat"] += extra * first * self._attraction.unopposed(enemy)
            if not elsewhere:
                features["idle threat"] += threat
            if threat > worst_threat:
                worst, worst_threat = enemy, threat
        if worst:
            whole, support = -evaluator.harm(unit, unit.lives), features["support"]
            features["risk of death"] = min(whole, features["threat"]) ** 2 / whole
            features["threat among friends"] = features["extra threat"] * support / (support + 1)
            features["threat with friends to come"] = features["extra threat"] * self._followed
        return worst

    def _harm_by(self, enemy: Piece, hex: str) -> float:
        """What the enemy can expect to do with its next card to the unit on `hex`."""
        threats, unit, occupants = self._threats, self._unit, self._state.occupants
        origins, most = threats.attack_hexes[enemy.hex], 0.0
        for origin in origins.keys() & self._state.grid.around[enemy.figures.range][hex]:
            if origin != hex and (origin not in occupants or origin in (enemy.hex, unit.hex)):
                most = max(most, origins[origin] * threats.gain(enemy, origin, unit, hex))
        return most

    def _add_next_attacks(self, features: defaultdict[str, float], hex: str) -> None:
        threats, unit, soon = self._threats, self._unit, self._soon
        best = second = ahead = later = 0.0
        own = threats.attack_hexes_of(unit.moved_to(hex)) if self._is_special else None
        for enemy, _, _, first, _, _ in self._enemies:
            if (gap := distance(hex, enemy.hex)) > self._reach + unit.figures.move:
                continue
            gain = threats.gain(unit, hex, enemy, enemy.hex)
            if attacks := gap <= self._reach and self._attacks_on(enemy.hex, hex, gap, own):
                gain *= attacks
                best, second = max(best, gain), max(second, min(best, gain))
                ahead = max(ahead, gain * (1 - first))
            else:
                later = max(later, gain * soon)
        if best:
            features["next attack"] = ahead
            features["next attack at usual odds"] = best * soon
            features["next attack at overall odds"] = best * self._overall
            features["second target"] = second * soon
        if later:
            features["later attack"] = later * soon

    def _attacks_on(
        self, target: str, hex: str, gap: int, own: Mapping[str, float] | None
    ) -> float:
        """The attacks that the unit can expect to make from `hex` on a target `gap` hexes away.

        A unit with an unusual move has its `own` attack hexes. Others are judged by the distance.
        """
        kind, grid, by_moves = self._unit.figures, self._state.grid, self._attacks_by_moves
        if gap <= kind.range:
            return by_moves[0]
        if own is None:
            if gap > 2:
                return by_moves[gap - 1]
            own = dict.fromkeys(grid.exits[kind.unit_class][hex], by_moves[1])
        occupants, most = self._state.occupants, 0.0
        for origin in own.keys() & grid.around[1][target]:
            if origin not in occupants or origin == self._unit.hex:
                most = max(most, own[origin])
        return most


def acts_first(card_share: float, rival_share: float = USUAL_CARD_SHARE) -> float:
    """The chance that one unit's card is turned before another's."""
    return card_share / (card_share + rival_share)
