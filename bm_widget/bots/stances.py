"""The expert's judgement: what each unit could strike now, and would risk, on each hex."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import mul
from typing import NamedTuple

from bm_widget.bots.greedy import Counsel
from bm_widget.bots.gunnery import shot_gain
from bm_widget.bots.marching import destination, way_to
from bm_widget.bots.threats import long_stride, paces, reach_of
from bm_widget.bots.weights import Signs
from bm_widget.bots.worth import suits
from bm_widget.model.actions import Action
from bm_widget.model.hexes import distance
from bm_widget.model.memo import Memo
from bm_widget.model.units import Piece
from bm_widget.rules.cannon import marks
from bm_widget.rules.combat import targets
from bm_widget.rules.reader import objection
from bm_widget.rules.table import Table

# No enemy further off than this matters before a unit's next card.
HORIZON = 4
OGRE_STRIDE = 2.5
# The share of the cards that a usual unit has, which keeps the signs on one scale.
USUAL_PACE = 1 / 6


class Stance(NamedTuple):
    """A unit on a hex. The `action` takes it there or strikes, and is None for standing idle."""

    action: Action | None
    hex: str
    signs: Signs
    target: Piece | None
    menace: Piece | None  # The enemy that threatens it most.

    def worth(self, weights: Signs) -> float:
        return float(sum(map(mul, self.signs, weights)))


class Strategist(Counsel):
    def __init__(self, table: Table, side: str, orders: Mapping[str, list[Action]]) -> None:
        """`orders` holds the moves and blows on offer, by the hex of their unit."""
        super().__init__(table, side)
        state, self._orders = table.state, orders
        piles = ((), ()) if table.hooks["take_turn"] else (state.deck, state.played)
        self._paces = paces(table.figures, *piles)
        self._friends = state.occupants.keys() - state.foes[side]
        self._reaches = Memo[str, Mapping[str, float]](
            lambda h: reach_of(table, state.occupants[h])
        )
        self._prey = Memo[str, set[str]](lambda hex: self._friends.intersection(self._reaches[hex]))

    def stances(self, unit: Piece) -> list[Stance]:
        """Standing still comes first, with its best blow."""
        orders = {order.target: order for order in self._orders[unit.hex]}
        standing = self._stance(unit, None, {})
        if standing.target:
            standing = standing._replace(action=orders.get(standing.target.hex))
        shunned = [goal.hex for goal in self.shunned if suits(goal, unit)]
        moves = [o for o in orders.values() if o.verb == "move" and o.target not in shunned]
        place = destination(self, unit)
        has_duty = place and place.purpose in ("hold", "visit")
        if not moves or not place or (has_duty and not place.steps):
            return [standing]

        walks = self.state.ground.walks_to(unit.figures.unit_class, place.hex, place.reach)
        way, stances = way_to(self.state, unit, place), [standing]
        for move in moves:
            hex = move.target
            steps = way.index(hex) + 1 if hex in way else place.steps - walks[hex]
            if has_duty or unit.figures.moves_or_attacks:
                progress = {"duty_step" if has_duty else "missile_step": steps}
            else:
                strength = self._paces[unit.kind] / USUAL_PACE * unit.figures.combat / 4
                progress = {"melee_step": steps, "strong_step": steps * strength}
            stances.append(self._stance(unit, move, progress | {"clear_way": hex in way}))
        return stances

    def _stance(self, unit: Piece, move: Action | None, signs: dict[str, float]) -> Stance:
        there, around = unit.moved_to(move.target) if move else unit, self.state.ground.discs[1]
        friends = [self.state.occupants[h] for h in self._friends & around[there.hex] - {unit.hex}]
        friends.sort(key=lambda friend: friend.id)  # A set's order would change the sums' rounding.
        signs["friends"] = len(friends)
        signs["cover"] = self.state.ground.terrains[there.hex] in ("tower", "ditch")
        target = None if move and unit.figures.moves_or_attacks else self._blow(unit, there, signs)
        menace = self._exchanges(unit, there, signs)
        for name, amount in self._crowding(unit, there, friends):
            signs[name] = signs.get(name, 0) + amount
        return Stance(move, there.hex, Signs(**signs), target, menace)

    def _blow(self, unit: Piece, there: Piece, signs: dict[str, float]) -> Piece | None:
        fires = unit.figures.unit_class == "cannon"
        most, best = 0.0, None
        for target in (marks if fires else targets)(self.table, there):
            gain = shot_gain(self, there, target) if fires else self.attack(there, target)
            most, best = (gain, target) if gain > most else (most, best)
        if best:
            near = self._friends & self.state.ground.discs[2][best.hex] - {unit.hex}
            signs.update(blow=most, any_blow=1, fresh_blow=most * (not best.wounds))
            signs["shared_blow"] = most * min(2, len(near & self._orders.keys()))
            signs["backed_blow"] = most * min(2, len(near - self._orders.keys()))
        return best

    def _exchanges(self, unit: Piece, there: Piece, signs: dict[str, float]) -> Piece | None:
        """Adds the blows to come, each by the chance that its card is first. Gives the menace."""
        pace, hex = self._paces[unit.kind], there.hex
        found = defaultdict[str, float](float)
        worst, menace = 0.0, None
        for place in sorted(self.state.foes[self.side] & self.state.ground.discs[HORIZON][hex]):
            enemy = self.state.occupants[place]
            first = self._paces[enemy.kind] / (self._paces[enemy.kind] + pace)
            idle = self._prey[place] <= {unit.hex}
            if blows := self._reaches[place].get(hex):
                harm = -self._if_allowed(enemy, there) * blows * first
                found["idle_threat" if idle else "busy_threat"] += harm
                found["close_threat"] += harm * (distance(hex, place) == 1)
                found["ogre_threat"] += harm * (enemy.figures.unit_class == "ogre")
                worst, menace = (harm, enemy) if harm > worst else (worst, menace)
            elif idle and self._cards_short(enemy, hex) <= 1:
                found["looming_threat"] -= self._if_allowed(enemy, there) * first**2
            if (short := round(self._cards_short(there, place))) < 2:
                gain = self._if_allowed(there, enemy) * (1 - first) ** (1 + short)
                name = "later_blow" if short else "next_blow"
                found[name] = max(found[name], gain)
                found["in_reach"] = max(found["in_reach"], (gain and not short) * pace / USUAL_PACE)
        signs.update(found)
        return menace

    def _crowding(
        self, unit: Piece, there: Piece, friends: list[Piece]
    ) -> Iterator[tuple[str, float]]:
        occupants, foes, around = self.state.occupants, self.foes, self.state.ground.discs[1]
        beside = sorted(self.state.foes[self.side] & around[there.hex])
        for friend in friends if not foes.isdisjoint(around[there.hex]) else ():
            for enemy in map(occupants.__getitem__, beside):
                if distance(enemy.hex, friend.hex) == 2 and not enemy.figures.moves_or_attacks:
                    yield "screens", -self._if_allowed(enemy, friend)
            exits = self.state.ground.exits[friend.figures.unit_class][friend.hex]
            stands = (h for h in exits if h != there.hex and (h == unit.hex or h not in occupants))
            if friend.figures.moves_or_attacks or there.hex not in exits:
                continue
            if all(foes.isdisjoint(around[hex]) for hex in (friend.hex, *stands)):
                dice = friend.figures.combat / 3
                if friend.hex in self._orders:
                    yield "blocks_now", dice
                else:
                    yield "blocks_later", dice * self._paces[friend.kind] / USUAL_PACE

    def _cards_short(self, unit: Piece, hex: str) -> float:
        """The cards that it would spend before the one with which it struck the hex."""
        figures, gap = unit.figures, distance(unit.hex, hex)
        if figures.missile:
            return max(0, gap - figures.range)
        stride = (
            OGRE_STRIDE if figures.unit_class == "ogre" else 1 + long_stride(self.table, figures)
        )
        return max(0.0, (gap - 1) / stride - 1)

    def _if_allowed(self, attacker: Piece, defender: Piece) -> float:
        barred = attacker.figures.unit_class == "cannon" or (
            self.table.hooks["attack_refusal"] and objection(self.table, attacker, defender)
        )
        return 0.0 if barred else self.attack(attacker, defender)


def orders_by_unit(actions: list[Action]) -> dict[str, list[Action]]:
    orders: dict[str, list[Action]] = {}
    for action in actions:
        if action.verb in ("move", "attack", "fire"):
            orders.setdefault(action.origin, []).append(action)
    return orders
