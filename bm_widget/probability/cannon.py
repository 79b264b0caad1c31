"""The odds of a cannon shot, before it is fired or while the ball is in the air."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from bm_widget.core.chance import Pile, tile_from, without
from bm_widget.core.optional import data_frame
from bm_widget.core.ruleset import RulesData, read_rules
from bm_widget.core.units import Piece
from bm_widget.core.words import counted, listing
from bm_widget.probability.arguments import count_of
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.exact import Exact
from bm_widget.probability.explained import explained
from bm_widget.probability.formatting import chance, chance_bars, fraction
from bm_widget.probability.prospects import OddsWithProspects, Prospect
from bm_widget.reports.blocks import Answer, Block, Branch, Heading, Inline, Table, Text, Tree
from bm_widget.reports.page import Page

MAX_DISTANCE = 200


def tile_chance(pile: Pile, *tiles: str) -> Exact:
    """The chance that the next tile is one of `tiles`."""
    weights = tile_from(pile).tally()
    return Exact(sum(weights.get(tile, 0) for tile in tiles), sum(weights.values()) or 1)


class ShotStep(NamedTuple):
    """For one hex of a path: the chances that the ball explodes, bounces, or goes on from it."""

    explodes: Exact
    bounces: Exact
    passes: Exact


@lru_cache(maxsize=1024)
def flight(pile: Pile, hexes: int, turned: str | None = None) -> tuple[ShotStep, ...]:
    """A step for each hex between ball and target. The first tile may already be `turned`."""
    known = flight((turned,), 1) if turned else ()
    steps, reached = list(known), arrival(known)
    # Harmless tiles are as likely in any order, so the same share of them bounces on every hex.
    harmless = tile_chance(pile, "flying", "bouncing")
    bouncing = harmless and tile_chance(pile, "bouncing") / harmless
    while len(steps) < hexes:
        passes = Exact(reached * tile_chance(pile, "flying", "bouncing"))
        explodes = Exact(reached * tile_chance(pile, "explosion"))
        steps.append(ShotStep(explodes, Exact(passes * bouncing), passes))
        if passes:
            pile = without(pile, "flying" if "flying" in pile else "bouncing")
        reached = passes
    return tuple(steps)


def arrival(steps: tuple[ShotStep, ...]) -> Exact:
    """The chance that the ball reaches its target."""
    return steps[-1].passes if steps else Exact(1)


class Risk(NamedTuple):
    """What a shot may do to a unit under its path. A wound that kills counts as `destroyed`."""

    unit: Piece
    destroyed: Exact
    wounded: Exact


@dataclass(frozen=True, repr=False)
class CannonOdds(OddsWithProspects):
    """The chances of a shot at a target `distance` hexes from the cannon."""

    distance: int
    _pile: Pile
    _cannon_lives: int
    path: tuple[str, ...] = ()
    """In a game, the hexes that the ball has still to cross."""
    _units_under: tuple[Piece | None, ...] = ()
    _turned_tile: str | None = None
    prospects: tuple[Prospect, ...] = ()

    @property
    def _steps(self) -> tuple[ShotStep, ...]:
        hexes = len(self.path) if self._turned_tile else self.distance - 1
        return flight(self._pile, hexes, self._turned_tile)

    @property
    def hit(self) -> Exact:
        return explained(arrival(self._steps), 1, self.explain, self._slips)

    def _slips(self) -> dict[str, Fraction]:
        return {"replacement": tile_chance(self._pile, "flying", "bouncing") ** len(self._steps)}

    @property
    def kill(self) -> Exact:
        """The same as `hit`, since a hit always destroys a unit."""
        corrected = self._prospect("kill")
        return self.hit if corrected is None else corrected

    @property
    def misfire(self) -> Exact:
        """The chance that the very first tile is an explosion."""
        steps = self._steps
        return steps[0].explodes if steps and len(steps) == self.distance - 1 else Exact(0)

    @property
    def cannon_destroyed(self) -> Exact:
        fatal = ("explosion", "bouncing") if self._cannon_lives == 1 else ("explosion",)
        return self.misfire and Exact(self.misfire * tile_chance(self._after_misfire(), *fatal))

    @property
    def risks(self) -> list[Risk]:
        """The units under the path, friend and foe, nearest first."""
        return [
            Risk(unit, Exact(step.explodes + step.bounces), Exact(0))
            if unit.lives == 1
            else Risk(unit, step.explodes, step.bounces)
            for unit, step in zip(self._units_under, self._steps, strict=False)
            if unit
        ]

    @property
    def ending(self) -> Distribution:
        """Where the shot ends: "hit", "falls short", or an explosion on a hex between."""
        ends = {
            f"explodes on {self._place(at)}": step.explodes for at, step in enumerate(self._steps)
        }
        return Distribution(
            ends | {"hit": self.hit, "falls short": 1 - self.hit - sum(ends.values())},
            "end of the shot",
        )

    def explain(self, answers: bool = True) -> Page:
        """The probability tree, or with `answers=False` a worksheet."""
        return Page(self._title(), self._working(), answers)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each event."""
        rows = [(event, exact, float(exact)) for event, exact in self._events().items()]
        return data_frame(rows, columns=["event", "exact", "probability"])

    def _events(self) -> dict[str, Exact]:
        events = {
            "destroys the target": self.hit,
            "misfires": self.misfire,
            "destroys the cannon": self.cannon_destroyed,
        }
        for risk in self.risks:
            events[f"destroys the {risk.unit}"] = risk.destroyed
            if risk.wounded:
                events[f"wounds the {risk.unit}"] = risk.wounded
        return events

    def _after_misfire(self) -> Pile:
        return self._pile if self._turned_tile else without(self._pile, "explosion")

    def _place(self, index: int) -> str:
        return self.path[index] if self.path else f"hex {index + 1}"

    def _title(self) -> str:
        turned = f", with the {self._turned_tile} tile just turned" if self._turned_tile else ""
        return f"A cannon shot at distance {self.distance}{turned}"

    def _page(self) -> Page:
        events = self._events()
        along = [Text(f"Along {listing(self.path)}.")] if self.path else []
        chart = chance_bars("The exact chance that the shot…", events)
        rows = [[event, chance(exact)] for event, exact in events.items()]
        return Page(self._title(), [*along, chart, Table(["the shot", "chance"], rows)])

    def _working(self) -> Iterator[Block]:
        if not self._steps:
            yield Text(
                "The target is adjacent, so no tile is drawn. P(hit) = ", Answer(chance(self.hit))
            )
            return
        pile = listing(f"{count} {tile}" for tile, count in tile_from(self._pile).tally().items())
        yield Text(
            f"Face down: {pile}. The ball has {counted(len(self._steps), 'hex', 'hexes')} to "
            "cross, with a tile for each, and a tile is not put back. "
            "Multiply the chances along a branch."
        )
        yield Tree(self._branches(0, Exact(1)))
        yield Heading("Results")
        for event, exact in self._events().items():
            yield Text(f"P(the shot {event}) = ", Answer(chance(exact)))

    def _branches(self, index: int, reached: Exact) -> list[Branch]:
        step, place = self._steps[index], self._place(index)
        if not (step.explodes or step.passes):
            return [
                Branch("1", "No tile is left, and the ball falls short", Answer(chance(reached)))
            ]

        def branch(part: Exact, event: str, onward: list[Branch]) -> list[Branch]:
            result: Inline = "" if onward else Answer(chance(part))
            return [Branch(Answer(fraction(part / reached)), event, result, onward)] if part else []

        last = index + 1 == len(self._steps)
        onward = [] if last or not step.passes else self._branches(index + 1, step.passes)
        misfire = self._misfire_branches() if index == 0 and self.misfire else []
        explodes = f"Explosion on {place}" + (", a misfire" if misfire else "")
        passes = f"Flies or bounces on {place}" + (", and hits the target" if last else "")
        return [*branch(step.explodes, explodes, misfire), *branch(step.passes, passes, onward)]

    def _misfire_branches(self) -> list[Branch]:
        wound = "destroyed" if self._cannon_lives == 1 else "wounded"
        effects = {"explosion": "destroyed", "bouncing": wound, "flying": "unharmed"}
        chances = {tile: tile_chance(self._after_misfire(), tile) for tile in effects}
        return [
            Branch(
                Answer(fraction(p)),
                f"{tile.title()}, and the cannon is {effects[tile]}",
                Answer(chance(self.misfire * p)),
            )
            for tile, p in chances.items()
            if p
        ]


def cannon_odds(distance: int, *, rules: RulesData | None = None) -> CannonOdds:
    """The exact odds of an unhurt cannon's shot over empty ground."""
    ruleset = read_rules(rules)
    distance = count_of(distance, "hexes", 1, MAX_DISTANCE)
    return CannonOdds(distance, ruleset.tiles, ruleset.kind("cannon").lives)
