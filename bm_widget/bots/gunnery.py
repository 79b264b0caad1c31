"""Choosing a cannon's target, and where to lay each tile."""

from functools import lru_cache

from bm_widget.bots.worth import Appraiser
from bm_widget.model.actions import Action
from bm_widget.model.chance import Pile, without
from bm_widget.model.hexes import distance
from bm_widget.model.maps import steps_nearer
from bm_widget.model.units import Piece
from bm_widget.probability.cannon import clear_run, tile_chance
from bm_widget.rules.cannon import Placement


def shot_gain(appraiser: Appraiser, cannon: Piece, target: Piece) -> float:
    """The expected gain of a shot along its best path, misfire included."""
    pile = appraiser.table.figures.tiles
    gain = _flight_gain(appraiser, cannon.hex, target, pile)
    if distance(cannon.hex, target.hex) > 1 and "explosion" in pile:
        explosion, bounce = _tile_chances(without(pile, "explosion"), 0)
        recoil = explosion * appraiser.destruction(cannon) + bounce * appraiser.harm(cannon, 1)
        gain += _tile_chances(pile, 0)[0] * recoil
    return gain


def best_placement(appraiser: Appraiser, placement: Placement) -> Action:
    occupants = appraiser.table.state.occupants

    def gain(choice: Action) -> float:
        unit = occupants.get(choice.target)
        if placement.tile == "explosion":
            return appraiser.destruction(unit)
        now = appraiser.harm(unit, 1) if placement.tile == "bouncing" else 0.0
        return now + _flight_gain(appraiser, choice.target, placement.target, placement.pile)

    return max(placement.actions, key=gain)


def _flight_gain(appraiser: Appraiser, ball: str, target: Piece, pile: Pile) -> float:
    state = appraiser.table.state
    between = distance(ball, target.hex) - 1
    best_to = {ball: 0.0}
    for laid in range(min(between, len(pile))):
        explosion, bounce = _tile_chances(pile, laid)
        earlier, best_to = best_to, {}
        for hex, so_far in earlier.items():
            for step in steps_nearer(state.ground.map, hex, target.hex):
                unit = state.occupants.get(step)
                gain = (
                    so_far
                    + explosion * appraiser.destruction(unit)
                    + bounce * appraiser.harm(unit, 1)
                )
                best_to[step] = max(gain, best_to.get(step, gain))
    return max(best_to.values()) + _arrival(pile, between) * appraiser.destruction(target)


@lru_cache(maxsize=1024)
def _arrival(pile: Pile, tiles: int) -> float:
    return float(clear_run(pile, tiles))


@lru_cache(maxsize=1024)
def _tile_chances(pile: Pile, laid: int) -> tuple[float, float]:
    """The chances that `laid` tiles pass harmlessly and the next explodes, or bounces."""
    reached, passed = _arrival(pile, laid), _arrival(pile, laid + 1)
    harmless = tile_chance(pile, "flying", "bouncing")
    bouncing = float(tile_chance(pile, "bouncing") / harmless) if harmless else 0.0
    return (reached - passed if laid < len(pile) else 0.0), passed * bouncing
