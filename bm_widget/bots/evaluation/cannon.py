"""Choosing a cannon's target, and where to lay each tile."""

from functools import lru_cache

from bm_widget.bots.evaluation.values import Evaluator
from bm_widget.core.actions import Action
from bm_widget.core.chance import Pile, without
from bm_widget.core.hexes import distance
from bm_widget.core.maps import Map
from bm_widget.core.units import Piece
from bm_widget.probability.cannon import arrival, flight
from bm_widget.rules.units.cannon import Placement
from bm_widget.rules.units.cannon_paths import layers_between


def shot_gain(evaluator: Evaluator, cannon: Piece, target: Piece) -> float:
    """The expected gain of a shot along its best path, misfire included."""
    pile = evaluator.context.ruleset.tiles
    gain = _flight_gain(evaluator, cannon.hex, target, pile)
    if distance(cannon.hex, target.hex) > 1 and "explosion" in pile:
        misfire, explodes, bounces = _misfire(pile)
        destroyed, wounded = evaluator.under_fire(cannon)
        gain += misfire * (explodes * destroyed + bounces * wounded)
    return gain


@lru_cache(maxsize=64)
def _misfire(pile: Pile) -> tuple[float, float, float]:
    """Its chance, and then the chances to explode and to bounce on the cannon."""
    [(misfire, _)], _ = _chances(pile, 1)
    [recoil], _ = _chances(without(pile, "explosion"), 1)
    return misfire, *recoil


def best_placement(evaluator: Evaluator, placement: Placement) -> Action:
    occupants = evaluator.context.state.occupants

    def gain(choice: Action) -> float:
        unit = occupants.get(choice.target)
        if placement.tile == "explosion":
            return evaluator.under_fire(unit)[0] if unit else 0.0
        now = evaluator.harm(unit, 1) if placement.tile == "bouncing" else 0.0
        return now + _flight_gain(evaluator, choice.target, placement.target, placement.pile)

    return max(placement.actions, key=gain)


def why_placed(evaluator: Evaluator, placement: Placement, choice: Action) -> str:
    unit = evaluator.state.occupants.get(choice.target)
    if unit is None or placement.tile == "flying":
        if placement.tile == "explosion":
            return "It can harm no enemy, and there it harms no friend."
        return "From there the rest of the ball's way promises most."
    if unit.side == evaluator.side:
        return "It hits a friend, but nowhere else is better."
    return "It destroys an enemy." if placement.tile == "explosion" else "It wounds an enemy."


def _flight_gain(evaluator: Evaluator, ball: str, target: Piece, pile: Pile) -> float:
    occupants, hexes = evaluator.state.occupants, distance(ball, target.hex) - 1
    chances, arrives = _chances(pile, hexes)
    # As `aiming.best_path`, without the paths. The best way to a hex is the same for any target.
    best = evaluator.flights.setdefault((ball, pile), {ball: 0.0})
    last, between = _cone(evaluator.state.grid.map, ball, target.hex)
    for hex, step, one, other in between:
        if hex not in best:
            gain = best[one] if best[one] > best[other] else best[other]
            if hex in occupants:
                explodes, bounces = chances[step]
                destroyed, wounded = evaluator.under_fire(occupants[hex])
                gain += explodes * destroyed + bounces * wounded
            best[hex] = gain
    return max(best[last[0]], best[last[-1]]) + arrives * evaluator.under_fire(target)[0]


@lru_cache(maxsize=4096)
def _cone(map: Map, ball: str, target: str) -> tuple[list[str], list[tuple[str, int, str, str]]]:
    """A flight's last hexes; and each hex of it, with its step and the two that it may follow."""
    layers = layers_between(map, ball, target)
    last = [hex for hex, _ in layers[-1]] if layers else [ball]
    return last, [
        (hex, step, before[0], before[-1])
        for step, layer in enumerate(layers)
        for hex, before in layer
    ]


@lru_cache(maxsize=1024)
def _chances(pile: Pile, hexes: int) -> tuple[list[tuple[float, float]], float]:
    """A flight in floats: the chances to explode and to bounce on each hex, and to arrive."""
    steps = flight(pile, hexes)
    return [(float(step.explodes), float(step.bounces)) for step in steps], float(arrival(steps))
