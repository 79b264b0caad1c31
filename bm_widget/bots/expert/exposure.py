"""What a unit on a hex risks, hopes for and does for its friends, before its next card."""

from collections import defaultdict

from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import USUAL_PACE, ExpertEvaluator
from bm_widget.core.hexes import distance
from bm_widget.core.units import Piece

# No enemy and no friend further off than these matters before a unit's next card.
HORIZON, COMPANY = 4, 3
# The chance that an Ogre's cards bring him to a target three hexes off.
OGRE_LUNGE = 0.5


class Exposure:
    """`features` for a `unit` that goes to a `hex`, and its `menace`, the enemy to fear most."""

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
        self._pace = evaluator.paces[unit.kind]
        self.features = features = defaultdict[str, float](float)
        self.menace: Piece | None = None
        self._worst = 0.0
        self._blows = [0.0, 0.0]

        occupants, discs = self._state.occupants, self._state.grid.discs
        foes = self._state.foes[unit.side]
        features["tower"] = self._state.grid.terrains[hex] == "tower"
        # Sorted, since a set's order would change the sums' rounding.
        for place in sorted(occupants.keys() & discs[COMPANY][hex] - foes - {unit.hex}):
            self._beside(occupants[place], place in ready)
        pressure = 0.0
        for place in sorted(foes & discs[HORIZON][hex]):
            enemy, gap = occupants[place], distance(hex, place)
            self._facing(enemy, gap)
            if enemy.figures.unit_class != "cannon":
                pressure += evaluator.powers[enemy.id] / max(1, gap - enemy.figures.range)
        features["outnumbered"] = pressure**2 / (
            pressure + features["support"] + evaluator.powers[unit.id]
        )
        *_, features["second blow"], best = sorted(self._blows)
        features["next shot"] = best * unit.figures.missile

    def _beside(self, friend: Piece, is_ready: bool) -> None:
        hex, gap = self._unit.hex, distance(self._unit.hex, friend.hex)
        if friend.figures.unit_class == "cannon":
            return
        power = self._evaluator.powers[friend.id]
        self.features["support"] += power / max(1, gap - friend.figures.range + 1)
        if gap == 1:
            loss = self._threats.best(friend.hex, self._from)
            loss -= self._threats.best(friend.hex, self._from, hex)
            if is_ready:
                self.features["blocks now"] += loss
            else:
                self.features["blocks later"] += loss * _ahead(self._evaluator.paces[friend.kind])

    def _facing(self, enemy: Piece, gap: int) -> None:
        features, threats, hex = self.features, self._threats, self._unit.hex
        pace = self._evaluator.paces[enemy.kind]
        first = _ahead(pace, self._pace)
        otherwise = threats.best(enemy.hex, self._from, hex)
        features["screens"] += (threats.best(enemy.hex, self._from) - otherwise) * _ahead(pace)

        blows = self._blows_of(enemy)
        if blows:
            harm = blows * threats.toll(enemy, self._unit)
            features["idle threat"] += harm * first * (not otherwise)
            features["extra threat"] += max(0, harm - otherwise) * first
            features["extra threat, by pace"] += max(0, harm - otherwise) * _ahead(pace)
            if harm * first > self._worst:
                self._worst, self.menace = harm * first, enemy
        elif not otherwise and gap <= self._range_in_two_cards(enemy):
            features["looming threat"] += threats.toll(enemy, self._unit) * first**2

        ruleset, own = self._unit.figures, _ahead(self._pace)
        if reach := self._reach(enemy.hex, gap):
            gain = reach * threats.toll(self._unit, enemy)
            self._blows.append(gain * own)
            features["next blow"] = max(features["next blow"], gain * (1 - first))
            features["free blow"] = max(features["free blow"], gain * own * (not blows))
        elif not otherwise and gap <= ruleset.range + 2 - ruleset.missile:
            features["bait"] = max(features["bait"], threats.toll(self._unit, enemy) * first * own)

    def _blows_of(self, enemy: Piece) -> float:
        hex, stands = self._unit.hex, self._threats.stands[enemy.hex]
        near = stands.keys() & self._state.grid.discs[enemy.figures.range][hex] - {hex}
        free = (each for each in near if self._threats.is_free(each, enemy.hex, self._from))
        return max(map(stands.__getitem__, free), default=0.0)

    def _range_in_two_cards(self, enemy: Piece) -> int:
        ruleset = enemy.figures
        if ruleset.moves_or_attacks:
            return ruleset.range + 1
        return 3 + (ruleset.unit_class == "ogre" or self._threats.long_stride(ruleset) > 0)

    def _reach(self, target: str, gap: int) -> float:
        """The chance that the unit's next card lets it attack there."""
        ruleset = self._unit.figures
        if gap <= ruleset.range or ruleset.missile or gap > 3:
            return gap <= ruleset.range
        if gap == 3:
            is_ogre = ruleset.unit_class == "ogre"
            return OGRE_LUNGE if is_ogre else self._threats.long_stride(ruleset)
        exits = self._state.grid.exits[ruleset.unit_class][self._unit.hex]
        return any(distance(h, target) == 1 and self._threats.is_free(h, self._from) for h in exits)


def _ahead(pace: float, rival: float = USUAL_PACE) -> float:
    """The chance that one unit's card comes before another's."""
    return pace / (pace + rival)
