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
    """The expected gain of a shot along its best path, counting the risk of a misfire."""
    pile = evaluator.context.ruleset.tiles
    gain = _flight_gain(evaluator, cannon.hex, target, pile)
    if distance(cannon.hex, target.hex) > 1 and "explosion" in pile:
        misfire, explodes, bounces = _misfire(pile)
        destroyed, wounded = evaluator.tile_harms(cannon)
        gain += misfire * (explodes * destroyed + bounces * wounded)
    return gain


def hit_chance(pile: Pile, gap: int) -> float:
    """The chance that a ball reaches a target that many hexes away."""
    return _chances(pile, gap - 1)[1]


@lru_cache(maxsize=64)
def _misfire(pile: Pile) -> tuple[float, float, float]:
    """The chance of a misfire, and then the chances that the ball explodes and that it bounces."""
    [(misfire, _)], _ = _chances(pile, 1)
    [on_cannon], _ = _chances(without(pile, "explosion"), 1)
    return misfire, *on_cannon


def best_placement(evaluator: Evaluator, placement: Placement) -> Action:
    occupants = evaluator.state.occupants

    def gain(choice: Action) -> float:
        unit = occupants.get(choice.target)
        if placement.tile == "explosion":
            return evaluator.tile_harms(unit)[0] if unit else 0.0
        now = evaluator.harm(unit, 1) if placement.tile == "bouncing" else 0.0
        return now + _flight_gain(evaluator, choice.target, placement.target, placement.pile)

    return max(placement.actions, key=gain)


def why_placed(evaluator: Evaluator, placement: Placement, choice: Action) -> str:
    unit = evaluator.state.occupants.get(choice.target)
    if unit is None or placement.tile == "flying":
        if placement.tile == "explosion":
            return "It can harm no enemy, and there it harms no friend."
        return "From there the ball has the best path to its target."
    if unit.side == evaluator.side:
        return "It hits a friend, but nowhere else is better."
    return "It destroys an enemy." if placement.tile == "explosion" else "It wounds an enemy."


def _flight_gain(evaluator: Evaluator, ball: str, target: Piece, pile: Pile) -> float:
    """The expected gain of the best path from `ball` to the target, with the tiles in `pile`."""
    occupants, hexes = evaluator.state.occupants, distance(ball, target.hex) - 1
    chances, arrives = _chances(pile, hexes)
    # By hex: the gain of the best path to it. That is the same for any target, so it is shared.
    best = evaluator.flight_gains.setdefault((ball, pile), {ball: 0.0})
    last, between = _hexes_between(evaluator.state.grid.map, ball, target.hex)
    for hex, step, one, other in between:
        if hex not in best:
            gain = best[one] if best[one] > best[other] else best[other]
            if hex in occupants:
                explodes, bounces = chances[step]
                destroyed, wounded = evaluator.tile_harms(occupants[hex])
                gain += explodes * destroyed + bounces * wounded
            best[hex] = gain
    return max(best[last[0]], best[last[-1]]) + arrives * evaluator.tile_harms(target)[0]


@lru_cache(maxsize=4096)
def _hexes_between(
    map: Map, ball: str, target: str
) -> tuple[list[str], list[tuple[str, int, str, str]]]:
    """The hexes that a ball may cross on a shortest path.

    First come those next to the target. Then comes every one, in order, with its place in the path
    and the two hexes that the ball may come from, which are the same if there is only one.
    """
    layers = layers_between(map, ball, target)
    last = [hex for hex, _ in layers[-1]] if layers else [ball]
    return last, [
        (hex, step, before[0], before[-1])
        for step, layer in enumerate(layers)
        for hex, before in layer
    ]


@lru_cache(maxsize=1024)
def _chances(pile: Pile, hexes: int) -> tuple[list[tuple[float, float]], float]:
    """The chances that a ball explodes and bounces on each hex of its path, and that it arrives."""
    steps = flight(pile, hexes)
    return [(float(step.explodes), float(step.bounces)) for step in steps], float(arrival(steps))
