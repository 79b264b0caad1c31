"""What a unit on a hex risks, could attack and does for its friends, until its next card."""

from collections import defaultdict
from math import ceil

from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import USUAL_CARD_SHARE, ExpertEvaluator
from bm_widget.core.hexes import distance
from bm_widget.core.terrain import TERRAIN
from bm_widget.core.units import Piece

# Friends, and enemies with the usual move, do not matter before a unit's next card if further away.
ENEMY_RADIUS, FRIEND_RADIUS = 4, 3
# The chance that an Ogre's cards let him attack a target three hexes away.
OGRE_LONG_REACH = 0.5
TOWER_COVER = TERRAIN["tower"].cover


class Exposure:
    """The `features` of a unit that goes to a hex, and the enemy that is its `worst_threat` there.

    weights.py says what each feature means.
    """

    def __init__(
        self,
        evaluator: ExpertEvaluator,
        threats: Threats,
        unit: Piece,
        hex: str,
        ready: frozenset[str],
    ) -> None:
        """`ready` has the hexes of the friends that may still act in this turn."""
        self._evaluator, self._threats, self._state = evaluator, threats, evaluator.state
        self._from, self._unit = unit.hex, unit.moved_to(hex)
        self._card_share = evaluator.card_shares[unit.figures.label]
        self._acts_soon = _acts_first(self._card_share)
        self.features = features = defaultdict[str, float](float)
        self.worst_threat: Piece | None = None
        self._worst_harm = 0.0
        self._attack_gains = [0.0, 0.0]

        occupants, discs = self._state.occupants, self._state.grid.discs
        enemy_hexes = self._state.foes[unit.side]
        features["cover"] = self._state.grid.terrain_kind(hex).defence > 0
        # A fast unit's own reach is worked out, and any other's is judged from the distance.
        self._own_reach = threats.attack_hexes_of(self._unit) if unit.hex in threats.special else {}
        # Sorted, since a set's order would change the sums' rounding.
        for other in sorted(
            occupants.keys() & discs[FRIEND_RADIUS][hex] - enemy_hexes - {unit.hex}
        ):
            self._add_friend(occupants[other], other in ready)
        pressure = 0.0
        near = enemy_hexes & discs[ENEMY_RADIUS][hex]
        for other in sorted(
            enemy_hexes if self._own_reach else near | enemy_hexes & threats.special
        ):
            enemy, gap = occupants[other], distance(hex, other)
            self._add_enemy(enemy, gap)
            moves = ceil((gap - enemy.figures.range) / enemy.figures.move)
            if moves < ENEMY_RADIUS and not enemy.figures.traits.artillery:
                pressure += evaluator.powers[enemy.id] / max(1, moves)
        if cover := self._state.grid.added_cover.get(hex):
            # The one tower is always worth holding, but one forest of many only near the enemy.
            features["cover"] = max(-1, min(1, cover / TOWER_COVER)) if pressure else 0.0
        features["outnumbered"] = pressure**2 / (
            pressure + features["support"] + evaluator.powers[unit.id]
        )
        *_, features["second target"], best = sorted(self._attack_gains)
        features["next shot"] = best if unit.figures.missile else 0.0

    def _add_friend(self, friend: Piece, is_ready: bool) -> None:
        hex, gap = self._unit.hex, distance(self._unit.hex, friend.hex)
        if friend.figures.traits.artillery:
            return
        power = self._evaluator.powers[friend.id]
        self.features["support"] += power / max(1, gap - friend.figures.range + 1)
        if gap == 1 and (loss := self._threats.best(friend.hex, self._from)):
            loss -= self._threats.best(friend.hex, self._from, hex)
            if is_ready:
                self.features["blocks now"] += loss
            else:
                share = self._evaluator.card_shares[friend.figures.label]
                self.features["blocks later"] += loss * _acts_first(share)

    def _add_enemy(self, enemy: Piece, gap: int) -> None:
        features, threats, hex = self.features, self._threats, self._unit.hex
        share = self._evaluator.card_shares[enemy.figures.label]
        enemy_first, enemy_soon = _acts_first(share, self._card_share), _acts_first(share)
        unblocked = threats.best(enemy.hex, self._from)
        # Its gain from any other target.
        elsewhere = unblocked and threats.best(enemy.hex, self._from, hex)
        features["blocks enemy"] += (unblocked - elsewhere) * enemy_soon

        attacks = self._attacks_by(enemy)
        if attacks:
            harm = attacks * threats.gain(enemy, self._unit)
            features["idle threat"] += 0.0 if elsewhere else harm * enemy_first
            features["extra threat"] += max(0, harm - elsewhere) * enemy_first
            features["extra threat at usual odds"] += max(0, harm - elsewhere) * enemy_soon
            if harm * enemy_first > self._worst_harm:
                self._worst_harm, self.worst_threat = harm * enemy_first, enemy
        elif not elsewhere and gap <= self._range_in_two_cards(enemy):
            features["later threat"] += threats.gain(enemy, self._unit) * enemy_first**2

        kind, soon = self._unit.figures, self._acts_soon
        if chance := self._chance_to_attack(enemy.hex, gap):
            gain = chance * threats.gain(self._unit, enemy)
            self._attack_gains.append(gain * soon)
            self._raise("next attack", gain * (1 - enemy_first))
            self._raise("one-sided attack", 0.0 if attacks else gain * soon)
        elif not elsewhere and gap <= kind.range + (1 if kind.missile else 1 + kind.move):
            self._raise("ambush", threats.gain(self._unit, enemy) * enemy_first * soon)

    def _raise(self, feature: str, amount: float) -> None:
        self.features[feature] = max(self.features[feature], amount)

    def _attacks_by(self, enemy: Piece) -> float:
        """The attacks that the enemy can expect to make on the unit with its next card."""
        hex, attack_hexes = self._unit.hex, self._threats.attack_hexes[enemy.hex]
        near = attack_hexes.keys() & self._state.grid.discs[enemy.figures.range][hex] - {hex}
        if not near:
            return 0.0
        free = (each for each in near if self._threats.is_free(each, enemy.hex, self._from))
        return max((attack_hexes[each] for each in free), default=0.0)

    def _range_in_two_cards(self, enemy: Piece) -> int:
        kind = enemy.figures
        if kind.moves_or_attacks:
            return kind.range + kind.move
        moves = 3 if kind.traits.own_cards or self._threats.double_move_chance(kind) else 2
        return 1 + moves * kind.move

    def _chance_to_attack(self, target: str, gap: int) -> float:
        """The chance that the unit's next card lets it attack a hex that is `gap` hexes away."""
        kind, threats = self._unit.figures, self._threats
        if gap <= kind.range or kind.missile:
            return gap <= kind.range
        if self._own_reach:
            beside = self._own_reach.keys() & self._state.grid.map.neighbours(target)
            free = (self._own_reach[hex] for hex in beside if threats.is_free(hex, self._from))
            return min(1.0, max(free, default=0.0))
        if gap > 3:
            return 0.0
        if gap == 3:
            return OGRE_LONG_REACH if kind.traits.own_cards else threats.double_move_chance(kind)
        exits = self._state.grid.exits[kind.unit_class][self._unit.hex]
        return any(distance(hex, target) == 1 and threats.is_free(hex, self._from) for hex in exits)


def _acts_first(card_share: float, rival_share: float = USUAL_CARD_SHARE) -> float:
    """The chance that one unit's card is turned before another's."""
    return card_share / (card_share + rival_share)
