"""Choosing a cannon's target, and where to lay each tile."""

from functools import lru_cache

from bm_widget.bots.worth import Appraiser
from bm_widget.model.actions import Action
from bm_widget.model.chance import Pile, without
from bm_widget.model.hexes import distance
from bm_widget.model.units import Piece
from bm_widget.probability.cannon import arrival, flight
from bm_widget.rules.aiming import layers_between
from bm_widget.rules.cannon import Placement


def shot_gain(appraiser: Appraiser, cannon: Piece, target: Piece) -> float:
    """The expected gain of a shot along its best path, misfire included."""
    pile = appraiser.table.figures.tiles
    gain = _flight_gain(appraiser, cannon.hex, target, pile)
    if distance(cannon.hex, target.hex) > 1 and "explosion" in pile:
        [(misfire, _)], _ = _chances(pile, 1)
        [recoil], _ = _chances(without(pile, "explosion"), 1)
        gain += misfire * _tile_gain(appraiser, cannon, *recoil)
    return gain


def best_placement(appraiser: Appraiser, placement: Placement) -> Action:
    occupants = appraiser.table.state.occupants

    def gain(choice: Action) -> float:
        unit = occupants.get(choice.target)
        if placement.tile == "explosion":
            return appraiser.under_fire(unit)[0] if unit else 0.0
        now = appraiser.harm(unit, 1) if placement.tile == "bouncing" else 0.0
        return now + _flight_gain(appraiser, choice.target, placement.target, placement.pile)

    return max(placement.actions, key=gain)


def _flight_gain(appraiser: Appraiser, ball: str, target: Piece, pile: Pile) -> float:
    state = appraiser.table.state
    chances, arrives = _chances(pile, distance(ball, target.hex) - 1)
    # As `aiming.best_path`, without the paths, which are half of its cost.
    best = {ball: 0.0}
    for layer, tile in zip(
        layers_between(state.ground.map, ball, target.hex), chances, strict=True
    ):
        earlier, best = best, {}
        for hex, before in layer:
            one, other = earlier[before[0]], earlier[before[-1]]  # There are two at most.
            gain = one if one > other else other
            if hex in state.occupants:
                gain += _tile_gain(appraiser, state.occupants[hex], *tile)
            best[hex] = gain
    return max(best.values()) + arrives * appraiser.under_fire(target)[0]


def _tile_gain(appraiser: Appraiser, unit: Piece, explodes: float, bounces: float) -> float:
    destroyed, wounded = appraiser.under_fire(unit)
    return explodes * destroyed + bounces * wounded


@lru_cache(maxsize=1024)
def _chances(pile: Pile, hexes: int) -> tuple[list[tuple[float, float]], float]:
    """A flight in floats: the chances to explode and to bounce on each hex, and to arrive."""
    steps = flight(pile, hexes)
    return [(float(step.explodes), float(step.bounces)) for step in steps], float(arrival(steps))
