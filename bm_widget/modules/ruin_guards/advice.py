"""A hero's chances against the Guards, and what each outcome is worth to a bot, in points."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from bm_widget.kit import Chance, Goal, Piece, Position, Trial
from bm_widget.modules.ruin_guards.battle_lines import (
    FIGHT_RALLY,
    RAID_RALLY,
    line_chance,
    line_totals,
)
from bm_widget.modules.ruin_guards.heroes import Heroes, heroes_of
from bm_widget.modules.ruin_guards.penalties import blow
from bm_widget.modules.ruin_guards.state import Notes
from bm_widget.modules.ruin_guards.wandering import crossing_chances

CURSE_COST = 5.0
WORTH_A_DETOUR = 0.5
_DICE = {FIGHT_RALLY: "d4 + d6", RAID_RALLY: "d6"}


def bonuses(view: Position, notes: Notes, unit: Piece) -> dict[str, int]:
    around = filter(None, map(view.unit_at, view.scenario.map.neighbours(unit.hex)))
    return {
        "high ground": view.terrain_kind(unit.hex).high_ground,
        "unwounded": not unit.wounds,
        "elite": unit.elite,
        "artefacts": notes.artefacts.get(unit.id, 0),
        "a friend beside": any(other.side == unit.side and other.id != unit.id for other in around),
    }


def bonus_of(view: Position, notes: Notes, unit: Piece) -> int:
    return sum(bonuses(view, notes, unit).values())


def trial_of(view: Position, notes: Notes, unit: Piece, rally: Chance, needed: int) -> Trial:
    bonus = bonus_of(view, notes, unit)
    total = line_totals(view, unit.side, rally).map(
        lambda line: line + bonus, "battle line, with its bonus"
    )
    reasons = ", ".join(why for why, more in bonuses(view, notes, unit).items() if more)
    why = f" ({reasons})" if bonus else ""
    title = f"A line of {_DICE[rally]} cards, +{bonus} for the {unit}{why}, must make {needed}"
    return Trial(title, total, needed)


def artefact_worth(bearer: Piece) -> float:
    """The extra die is worth most on a valuable unit with many lives left."""
    return 0.5 + 0.4 * life_worth(bearer) * bearer.lives


def life_worth(unit: Piece) -> float:
    return unit.figures.points / unit.figures.lives


def gain_of(
    view: Position, notes: Notes, hero: Piece, rally: Chance, needed: int, later: bool = False
) -> float:
    """Of a fight or a raid. Either may end in wounds, and a fight in a forfeit too."""
    win = line_chance(view, hero.side, rally, needed - bonus_of(view, notes, hero), later)
    forfeit = max(_tolls(view, notes, hero.side)) if rally is FIGHT_RALLY else 0.0
    prizes = [life_worth(unit) for unit in view.living(hero.side) if unit.wounds]
    if notes.supply(view) > 0:
        prizes.append(artefact_worth(hero))
    ways = blow(view).tally()
    wounds = sum(min(count, hero.lives) * each for count, each in ways.items()) / sum(ways.values())
    return float(win * max(prizes, default=0) - (1 - win) * (forfeit + wounds * life_worth(hero)))


def _tolls(view: Position, notes: Notes, side: str) -> list[float]:
    """The cost of each thing that the Guards could take from the side."""
    return [*map(artefact_worth, notes.bearers(view, side))] or [CURSE_COST]


class Advice:
    """What one side's heroes stand to gain. Nothing is worked out until a bot asks about one."""

    def __init__(self, view: Position, notes: Notes, side: str, which: Heroes) -> None:
        self._view, self._notes, self._side, self._which = view, notes, side, which
        self._meetings: dict[int, float] = {}

    @cached_property
    def _heroes(self) -> set[int]:
        return {unit.id for unit in heroes_of(self._view, self._side, self._which)}

    def goals(self, strength: int, raid_total: int) -> Iterator[Goal]:
        notes, side = self._notes, self._side
        if (ruins := notes.ruins) and notes.raided.get(side) != notes.week:
            reason = "This heads for the Ruins, to raid them."
            yield Goal(ruins, "visit", reason, partial(self._should_raid, ruins, raid_total), 5)
        if not (guards := notes.guards):
            return
        gain = partial(self._gain_of_meeting, guards, strength)
        yield Goal(guards, "risk", cost=partial(self._risk, guards, gain))
        if notes.met.get(side) != notes.day and not self._view.unit_at(guards):
            yield Goal(guards, "avoid", "", lambda unit: gain(unit) < 0)
            reason = "The Guards can be beaten, for a prize."
            yield Goal(guards, "visit", reason, lambda unit: gain(unit) > WORTH_A_DETOUR, 2, True)

    def _should_raid(self, ruins: str, needed: int, unit: Piece) -> bool:
        if unit.id not in self._heroes or unit.figures.traits.artillery:
            return False
        there = unit.moved_to(ruins)
        return gain_of(self._view, self._notes, there, RAID_RALLY, needed, True) > WORTH_A_DETOUR

    def _gain_of_meeting(self, guards: str, strength: int, unit: Piece) -> float:
        """With the best answer."""
        if unit.id in self._heroes and unit.id not in self._meetings:
            view, notes = self._view, self._notes
            fight = gain_of(view, notes, unit.moved_to(guards), FIGHT_RALLY, strength, True)
            self._meetings[unit.id] = max(fight, -min(_tolls(view, notes, unit.side)))
        return self._meetings.get(unit.id, 0.0)

    def _risk(self, guards: str, gain: Callable[[Piece], float], unit: Piece) -> float:
        if (loss := -gain(unit)) <= 0:
            return 0.0
        return loss * crossing_chances(self._view.scenario.map, guards).get(unit.hex, 0.0)
