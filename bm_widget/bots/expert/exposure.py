"""What a unit on a hex risks, hopes for and does for its friends, before its next card."""

from collections import defaultdict

from bm_widget.bots.expert.threats import Threats
from bm_widget.bots.expert.values import USUAL_PACE, Pricer
from bm_widget.core.hexes import distance
from bm_widget.core.units import Piece

# No enemy and no friend further off than these matters before a unit's next card.
HORIZON, COMPANY = 4, 3
# The chance that an Ogre's cards bring him to a target three hexes off.
OGRE_LUNGE = 0.5


class Exposure:
    """`signs` for a `unit` that goes to a `hex`, and its `menace`, the enemy to fear most."""

    def __init__(
        self, pricer: Pricer, threats: Threats, unit: Piece, hex: str, ready: frozenset[str]
    ) -> None:
        """`ready` has the hexes of the friends that may still act in this turn."""
        self._pricer, self._threats, self._state = pricer, threats, pricer.state
        self._from, self._unit = unit.hex, unit.moved_to(hex)
        self._pace = pricer.paces[unit.kind]
        self.signs = signs = defaultdict[str, float](float)
        self.menace: Piece | None = None
        self._worst = 0.0
        self._blows = [0.0, 0.0]

        occupants, discs = self._state.occupants, self._state.ground.discs
        foes = self._state.foes[unit.side]
        signs["tower"] = self._state.ground.terrains[hex] == "tower"
        # Sorted, since a set's order would change the sums' rounding.
        for place in sorted(occupants.keys() & discs[COMPANY][hex] - foes - {unit.hex}):
            self._beside(occupants[place], place in ready)
        pressure = 0.0
        for place in sorted(foes & discs[HORIZON][hex]):
            enemy, gap = occupants[place], distance(hex, place)
            self._facing(enemy, gap)
            if enemy.figures.unit_class != "cannon":
                pressure += pricer.powers[enemy.id] / max(1, gap - enemy.figures.range)
        signs["outnumbered"] = pressure**2 / (pressure + signs["support"] + pricer.powers[unit.id])
        *_, signs["second blow"], best = sorted(self._blows)
        signs["next shot"] = best * unit.figures.missile

    def _beside(self, friend: Piece, is_ready: bool) -> None:
        hex, gap = self._unit.hex, distance(self._unit.hex, friend.hex)
        if friend.figures.unit_class == "cannon":
            return
        power = self._pricer.powers[friend.id]
        self.signs["support"] += power / max(1, gap - friend.figures.range + 1)
        if gap == 1:
            loss = self._threats.best(friend.hex, self._from)
            loss -= self._threats.best(friend.hex, self._from, hex)
            if is_ready:
                self.signs["blocks now"] += loss
            else:
                self.signs["blocks later"] += loss * _ahead(self._pricer.paces[friend.kind])

    def _facing(self, enemy: Piece, gap: int) -> None:
        signs, threats, hex = self.signs, self._threats, self._unit.hex
        pace = self._pricer.paces[enemy.kind]
        first = _ahead(pace, self._pace)
        otherwise = threats.best(enemy.hex, self._from, hex)
        signs["screens"] += (threats.best(enemy.hex, self._from) - otherwise) * _ahead(pace)

        blows = self._blows_of(enemy)
        if blows:
            harm = blows * threats.toll(enemy, self._unit)
            signs["idle threat"] += harm * first * (not otherwise)
            signs["extra threat"] += max(0, harm - otherwise) * first
            signs["extra threat, by pace"] += max(0, harm - otherwise) * _ahead(pace)
            if harm * first > self._worst:
                self._worst, self.menace = harm * first, enemy
        elif not otherwise and gap <= self._range_in_two_cards(enemy):
            signs["looming threat"] += threats.toll(enemy, self._unit) * first**2

        figures, own = self._unit.figures, _ahead(self._pace)
        if reach := self._reach(enemy.hex, gap):
            gain = reach * threats.toll(self._unit, enemy)
            self._blows.append(gain * own)
            signs["next blow"] = max(signs["next blow"], gain * (1 - first))
            signs["free blow"] = max(signs["free blow"], gain * own * (not blows))
        elif not otherwise and gap <= figures.range + 2 - figures.missile:
            signs["bait"] = max(signs["bait"], threats.toll(self._unit, enemy) * first * own)

    def _blows_of(self, enemy: Piece) -> float:
        hex, stands = self._unit.hex, self._threats.stands[enemy.hex]
        near = stands.keys() & self._state.ground.discs[enemy.figures.range][hex] - {hex}
        free = (each for each in near if self._threats.is_free(each, enemy.hex, self._from))
        return max(map(stands.__getitem__, free), default=0.0)

    def _range_in_two_cards(self, enemy: Piece) -> int:
        figures = enemy.figures
        if figures.moves_or_attacks:
            return figures.range + 1
        return 3 + (figures.unit_class == "ogre" or self._threats.long_stride(figures) > 0)

    def _reach(self, target: str, gap: int) -> float:
        """The chance that the unit's next card lets it attack there."""
        figures = self._unit.figures
        if gap <= figures.range or figures.missile or gap > 3:
            return gap <= figures.range
        if gap == 3:
            is_ogre = figures.unit_class == "ogre"
            return OGRE_LUNGE if is_ogre else self._threats.long_stride(figures)
        exits = self._state.ground.exits[figures.unit_class][self._unit.hex]
        return any(distance(h, target) == 1 and self._threats.is_free(h, self._from) for h in exits)


def _ahead(pace: float, rival: float = USUAL_PACE) -> float:
    """The chance that one unit's card comes before another's."""
    return pace / (pace + rival)
