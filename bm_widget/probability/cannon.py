"""The odds of a cannon shot."""

from dataclasses import dataclass

from bm_widget.model.chance import Pile, tile_from, without
from bm_widget.probability.exact import Exact, percent


def tile_chance(pile: Pile, *tiles: str) -> Exact:
    """The chance that the next tile is one of `tiles`."""
    weights = tile_from(pile).tally()
    return Exact(sum(weights.get(tile, 0) for tile in tiles), sum(weights.values()) or 1)


def clear_run(pile: Pile, draws: int) -> Exact:
    """The chance that the pile gives `draws` more tiles and none is an explosion."""
    chance = Exact(1)
    for _ in range(draws):
        chance = Exact(chance * tile_chance(pile, "flying", "bouncing"))
        if not chance:
            break
        # Which harmless tile went makes no difference to the chance of the next.
        pile = without(pile, "flying" if "flying" in pile else "bouncing")
    return chance


@dataclass(frozen=True, repr=False)
class CannonOdds:
    """The chances of a shot at a target `distance` hexes away."""

    distance: int
    hit: Exact
    misfire: Exact
    cannon_destroyed: Exact

    @property
    def kill(self) -> Exact:
        """The same as `hit`, since a hit always destroys the target."""
        return self.hit

    def __repr__(self) -> str:
        chances = {
            "Destroys the target": self.hit,
            "Misfires": self.misfire,
            "Destroys the cannon": self.cannon_destroyed,
        }
        lines = (f"{event}: {chance} ({percent(chance, 1)})" for event, chance in chances.items())
        return "\n".join([f"A shot at distance {self.distance}", *lines])


def shot_odds(pile: Pile, distance: int, cannon_lives: int) -> CannonOdds:
    misfire = tile_chance(pile, "explosion") if distance > 1 else Exact(0)
    fatal = ("explosion", "bouncing") if cannon_lives == 1 else ("explosion",)
    destroyed = misfire and Exact(misfire * tile_chance(without(pile, "explosion"), *fatal))
    return CannonOdds(distance, clear_run(pile, distance - 1), misfire, destroyed)
