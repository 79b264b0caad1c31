"""The paths that a cannonball can take, and a shot's odds along one."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from bm_widget.core import checks
from bm_widget.core.chance import Pile
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.hexes import distance
from bm_widget.core.maps import Map, read_hex, steps_nearer
from bm_widget.core.units import Piece
from bm_widget.core.words import listing
from bm_widget.probability.cannon import CannonOdds, flight
from bm_widget.rules.context import RuleContext


class Ball(NamedTuple):
    """Where the ball is, the tiles still face down, and the one turned but not yet laid."""

    hex: str
    pile: Pile
    turned: str | None = None


def _best_path(
    map: Map, origin: str, target: str, gain: Callable[[int, str], float]
) -> tuple[float, tuple[str, ...]]:
    """Of the paths between two hexes, the one with the highest sum of `gain(step, hex)`."""
    best: dict[str, tuple[float, tuple[str, ...]]] = {origin: (0.0, ())}
    for step, layer in enumerate(layers_between(map, origin, target)):
        earlier, best = best, {}
        for hex, before in layer:
            so_far, path = max((earlier[each] for each in before), key=itemgetter(0))
            best[hex] = so_far + gain(step, hex), (*path, hex)
    return max(best.values(), key=itemgetter(0))


Layer = tuple[tuple[str, tuple[str, ...]], ...]


@lru_cache(maxsize=4096)
def layers_between(map: Map, origin: str, target: str) -> list[Layer]:
    """For each step of a flight, the hexes that the ball may be on, and those it may come from."""
    layers, hexes = [], [origin]
    for _ in range(distance(origin, target) - 1):
        before: dict[str, tuple[str, ...]] = {}
        for hex in hexes:
            for onward in steps_nearer(map, hex, target):
                before[onward] = (*before.get(onward, ()), hex)
        layers.append(tuple(before.items()))
        hexes = [*before]
    return layers


def shot_odds(
    context: RuleContext,
    cannon: Piece,
    target: Piece,
    path: object = None,
    ball: Ball | None = None,
) -> CannonOdds:
    """With no `path`, the ball takes the one that harms enemies most and friends least."""
    ball = ball or Ball(cannon.hex, context.ruleset.tiles)
    map, occupants = context.state.grid.map, context.state.occupants
    steps = flight(ball.pile, distance(ball.hex, target.hex) - 1, ball.turned)

    def lives_taken(step: int, hex: str) -> float:
        if unit := occupants.get(hex):
            lives = float(steps[step].explodes) * unit.lives + float(steps[step].bounces)
            return -lives if unit.side == cannon.side else lives
        return 0.0

    if path is None:
        _, hexes = _best_path(map, ball.hex, target.hex, lives_taken)
    else:
        hexes = tuple(read_path(map, ball.hex, target.hex, path))
    under = tuple(occupants.get(hex) for hex in hexes)
    return CannonOdds(
        distance(cannon.hex, target.hex), ball.pile, cannon.lives, hexes, under, ball.turned
    )


def read_path(map: Map, origin: str, target: str, given: object) -> list[str]:
    """Refuses a path that a ball could not take, before any tile is seen."""
    try:
        path = [read_hex(hex, map) for hex in checks.one_or_more(given)]
    except ValueError as error:
        raise IllegalActionError("off_map", str(error)) from None
    between = distance(origin, target) - 1
    if len(path) != between:
        raise IllegalActionError(
            "tile_path",
            f"A path lists the hexes between {origin} and {target}: {between}, not {len(path)}.",
        )
    for ball, hex in zip([origin, *path], path, strict=False):
        nearer = steps_nearer(map, ball, target)
        if hex not in nearer:
            raise IllegalActionError(
                "tile_path",
                f"Each tile goes one step nearer the target. After {ball} comes "
                f"{listing(nearer, 'or')}, not {hex}.",
            )
    return path
