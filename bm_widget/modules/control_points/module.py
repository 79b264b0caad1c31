"""`ControlPoints`: hold points to wear the enemy down, and to bring on reserves."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Annotated, ClassVar

from bm_widget.kit import (
    SIDES,
    Action,
    Art,
    Between,
    Goal,
    HandCard,
    IllegalActionError,
    Marker,
    Module,
    Option,
    Piece,
    Position,
    Printout,
    Procedure,
    Referee,
    Shape,
    Status,
    action_on,
    check_options,
    counted,
    enemy_of,
    hexagon,
    icon,
    listing,
    shape,
)
from bm_widget.modules.control_points import printout
from bm_widget.modules.control_points.advances import Owners, advance_armies
from bm_widget.modules.control_points.layout import lay_out
from bm_widget.modules.control_points.state import ROUND, Notes, Opening
from bm_widget.modules.places import closed_hex_faults
from bm_widget.modules.siege.castle import GATES

_COLOURS = {None: "#f4f1e4", "imperial": "#2f6fd6", "chaos": "#c42a38"}

# By verb: the rule and the message that refuse an action which is tried at the wrong time.
_REFUSALS = {
    "wound": ("drain", "Wounds are shared out only as a round ends."),
    "advance": ("advances", "Units advance only as a round opens."),
    "deploy": ("not_waiting", "No unit may enter now. You are asked when one may."),
}


@dataclass(frozen=True)
class ControlPoints(Module):
    """Each round, the side with fewer points takes the difference in wounds, up to `max_drain`."""

    max_drain: Annotated[int, Between(0, 100)] | None = None

    name = "control_points"
    hook_order = -1  # A round ends, and a point turns neutral, before other modules react.
    notes_type = Notes
    opening_type = Opening
    opening_sprites: ClassVar = {"points": "point neutral"}
    chance_sources: ClassVar = {"d20": Annotated[int, Between(1, 20)]}
    keeps_reserves = True
    sets_stakes = False

    def __post_init__(self) -> None:
        check_options(self)

    def owners(self, view: Position) -> Owners:
        """The side that holds each point, or None."""
        notes = view.notes(self)
        return {point: notes.owners.get(point) for point in notes.points}

    # Setting up.

    def scenario_faults(self, view: Position) -> Iterator[str]:
        opening = view.opening(self)
        yield from closed_hex_faults(view, "points", opening.points)
        for hex, count in Counter(opening.points).items():
            if count > 1 or view.terrain_at(hex) == GATES[1]:
                yield f"points, {hex}: A point is named once, and never in a gate."
        for hex in sorted(opening.owners.keys() - set(opening.points)):
            yield f"owners, {hex}: It is not among the points that the scenario names."
        for side, zone in opening.start_zones.items():
            if not _has_room(view, side, zone, opening.points):
                yield f"start_zones, {side}: None of its units could stand there, off the points."
        for side in () if view.scenario.deployment else SIDES:
            army = view.living(side)
            if army and not any(unit.hex for unit in army) and side not in opening.start_zones:
                yield f"start_zones, {side}: All its units are in reserve, so it needs one."
        imperial, chaos = (opening.start_zones.get(side, ()) for side in SIDES)
        if shared := [hex for hex in imperial if hex in chaos]:
            yield f"start_zones: A hex is in one zone at most, and both hold {listing(shared)}."

    def first_notes(self, view: Position) -> Notes:
        return Notes(view.opening(self).points, view.opening(self).owners)

    def current_opening(self, view: Position) -> Opening:
        opening, notes = view.opening(self), view.notes(self)
        elapsed = (view.turns_played + opening.elapsed) % ROUND
        zones = opening.start_zones if view.setting_up else dict.fromkeys(SIDES, ()) | view.zones
        if view.setting_up and not all(map(view.admits, notes.points)):
            notes, _ = self._layout(view)  # The players have laid terrain on a point.
        return Opening(
            notes.points,
            notes.owners,
            {s: zone for s, zone in zones.items() if _has_room(view, s, zone, notes.points)},
            elapsed,
            bool(notes.owners) and not elapsed if view.turn else opening.advanced,
        )

    def before_deployment(self, play: Referee) -> None:
        notes, zones = self._layout(play)
        play.keep(self, notes)
        play.set_zones(zones)

    def _layout(self, view: Position) -> tuple[Notes, dict[str, list[str]]]:
        """The first notes and the start zones, for the terrain as it is now."""
        opening = view.opening(self)
        points, zones = lay_out(view, opening)
        moved = dict(zip(opening.points, points, strict=False))
        return Notes(points, {moved[hex]: side for hex, side in opening.owners.items()}), zones

    # The round.

    def _turn_count(self, view: Position) -> int:
        """The turn's number, counting those that the scenario says have `elapsed`."""
        elapsed: int = view.opening(self).elapsed
        return view.turn + elapsed

    def before_turn(self, play: Referee) -> Procedure[None] | None:
        if self._turn_count(play) % ROUND or (not play.turn and play.opening(self).advanced):
            return None
        return advance_armies(play, lambda: self.owners(play))

    def after_turn(self, play: Referee) -> Procedure[None] | None:
        return None if self._turn_count(play) % ROUND else self._end_round(play)

    def _end_round(self, play: Referee) -> Procedure[None]:
        affected = set()
        for hex, owner in self.owners(play).items():
            if (unit := play.unit_at(hex)) and unit.side != owner:
                self._set_owner(play, hex, unit.side)
                text = f"{play.side_name(unit.side).does('capture')} the point on {hex}."
                play.tell("capture", text, spot=hex, flash="Captured", side=unit.side, hex=hex)
                affected |= {unit.side, owner}
        for side in SIDES:
            if side in affected:
                yield from _call_reserves(
                    play, side, "A point has changed hands, so reserves may enter."
                )
        yield from self._drain(play)

    def _drain_due(self, view: Position) -> tuple[str, int]:
        """The side that holds fewer points, and the wounds that it would take for that."""
        held = Counter(self.owners(view).values())
        loser = min(SIDES, key=lambda side: held[side])
        wounds = held[enemy_of(loser)] - held[loser]
        return loser, wounds if self.max_drain is None else min(wounds, self.max_drain)

    def _drain(self, play: Referee) -> Procedure[None]:
        side, wounds = self._drain_due(play)
        if wounds:
            name = play.side_name(side)
            text = (
                f"Round {self._turn_count(play) // ROUND} ends. {name.does('hold')} fewer points, "
                f"and {name.agree('take', 'takes')} {counted(wounds, 'wound')}."
            )
            play.tell("drain", text, side=side, wounds=wounds)
        for left in range(wounds, 0, -1):
            army = play.living(side)
            # Of reserves that share a name, the one with the most lives takes the wound.
            units = [u for u in army if u.hex] or sorted(army, key=lambda unit: unit.lives)
            options = {option.action: option for option in map(_wound_option, units)}
            only = "The wound goes to one of your own units."
            question = f"The enemy holds more points. Pick a unit to take a wound: {left} to go."
            chosen = yield from play.ask(side, question, options.values(), "drain", only)
            play.wound(chosen.value, 1)
            yield from play.settle()

    def on_arrival(self, play: Referee, unit: Piece, cause: str) -> Procedure[None] | None:
        loser = play.notes(self).owners.get(unit.hex)
        return self._neutralise(play, unit.hex, loser) if loser and loser != unit.side else None

    def _neutralise(self, play: Referee, point: str, loser: str) -> Procedure[None]:
        self._set_owner(play, point, None)
        text = f"{play.side_name(loser).does('lose')} the point on {point}, which turns neutral."
        play.tell("point lost", text, spot=point, flash="Neutral", side=loser, hex=point)
        yield from _call_reserves(play, loser, "You have lost a point, so reserves may enter.")

    def after_action(self, play: Referee) -> Procedure[None] | None:
        return self._enter_if_board_is_empty(play) if play.off_board else None

    def _enter_if_board_is_empty(self, play: Referee) -> Procedure[None]:
        for side in SIDES:
            if not any(unit.hex for unit in play.living(side)):
                why = "With no unit on the board, reserves must enter."
                yield from _call_reserves(play, side, why, optional=False)

    def _set_owner(self, play: Referee, point: str, side: str | None) -> None:
        notes = play.notes(self)
        owners = {hex: owner for hex, owner in {**notes.owners, point: side}.items() if owner}
        play.keep(self, notes._replace(owners=owners))

    def action_refusal(self, view: Position, action: Action) -> IllegalActionError | None:
        refusal = _REFUSALS.get(action.verb)
        return IllegalActionError(*refusal) if refusal else None

    # What players and bots are shown.

    def goals(self, view: Position, side: str) -> list[Goal]:
        points, owners = view.notes(self)
        return [_goal(hex, hex in owners) for hex in points if owners.get(hex) != side]

    def sprite_art(self) -> dict[str, Art]:
        about = (
            "Stand on it as a round ends to capture it. An enemy that ends a move here makes it "
            "neutral. Each round, the side with fewer points takes the difference in wounds."
        )
        return {
            f"point {side or 'neutral'}": Art(
                shape(
                    "g",
                    hexagon(
                        26.6, fill=colour, fill_opacity=0.35, stroke="#2a2118", stroke_width=6.4
                    ),
                    hexagon(26.6, fill="none", stroke=colour, stroke_width=4.4),
                    _emblem(side),
                    icon("flag-objective", 21, fill="#fff" if side else "#2a2118"),
                ),
                "Captured point" if side else "Neutral point",
                about,
            )
            for side, colour in _COLOURS.items()
        } | {f"tool point {side}": Art(_counter(side)) for side in SIDES}

    def map_markers(self, view: Position) -> Iterator[Marker]:
        for hex, owner in self.owners(view).items():
            held = f"held by {view.side_name(owner)}" if owner else ""
            yield Marker(f"point {owner or 'neutral'}", hex, "ground", status=held)

    def printout(self, view: Position) -> Printout:
        opening = view.opening(self)
        points = view.notes(self).points or self._layout(view)[0].points
        counters = {f"point {side}": len(points) for side in SIDES}
        counters["point neutral"] = len(points if view.setting_up else opening.owners)
        return Printout(printout.table_rules(view, opening, points, self.max_drain), counters)

    def status_lines(self, view: Position) -> Iterator[Status]:
        held, (loser, wounds) = Counter(self.owners(view).values()), self._drain_due(view)
        ends = max(1, ceil(self._turn_count(view) / ROUND)) * ROUND - view.opening(self).elapsed
        points = ", ".join(f"{view.side_name(s)} {held[s]}" for s in SIDES)
        reserves = ", ".join(f"{view.side_name(s)} {len(_reserves(view, s))}" for s in SIDES)
        cost = (
            f"{view.side_name(loser)} would take {counted(wounds, 'wound')}"
            if wounds
            else "neither would be wounded"
        )
        yield Status(
            f"Control points: {points}. Scored after turn {ends}",
            f"The round ends after turn {ends}. Points are captured then. As they stand, {cost}.",
        )
        if any(_reserves(view, side) for side in SIDES) and view.turn:
            yield Status(f"Reserves: {reserves}", "They may enter when a point changes hands.")


def _has_room(view: Position, side: str, zone: Iterable[str], points: Iterable[str]) -> bool:
    """Whether a start zone could take any of the side's waiting units, if it has some."""
    army, room = view.living(side), set(zone) - set(points) or zone
    # An army that is still to be bought may be of any units.
    waiting = [unit for unit in army if not unit.hex] if army else [None]
    return not waiting or any(view.admits(hex, unit) for hex in room for unit in waiting)


def _emblem(side: str | None) -> Shape:
    """Round or square, as the side's units are."""
    if side == "chaos":
        return shape("rect", x=-14, y=-14, width=28, height=28, rx=4, fill=_COLOURS[side])
    return shape("circle", r=15, fill=_COLOURS[side]) if side else hexagon(17, fill=_COLOURS[side])


def _counter(side: str) -> Shape:
    """For paper, which may be grey: one is pale and the other dark, as the units' counters are."""
    if side == "imperial":
        base = shape("circle", r=15, fill="#fff", stroke=_COLOURS[side])
        flag = icon("flag-objective", 21, fill=_COLOURS[side])
    else:
        base, flag = _emblem(side), icon("flag-objective", 21, fill="#fff")
    return shape("g", base, flag, transform="scale(1.8)")


@lru_cache(maxsize=256)
def _goal(point: str, held: bool) -> Goal:
    reason = f"This heads for the point on {point}, to {'neutralise' if held else 'capture'} it."
    return Goal(point, reason=reason, suits=_is_mobile, urgent=True)


def _is_mobile(unit: Piece) -> bool:
    return not unit.figures.traits.artillery


def _reserves(view: Position, side: str) -> list[Piece]:
    """Units that enter by card are not reserves."""
    entering = view.scenario.deployment == "entering"
    return [] if entering else [unit for unit in view.off_board if unit.side == side]


def _call_reserves(play: Referee, side: str, why: str, optional: bool = True) -> Procedure[None]:
    if (yield from play.bring_on(side, _reserves(play, side), why, optional)):
        yield from play.settle()


def _wound_option(unit: Piece) -> Option:
    return Option(
        action_on("wound", unit),
        unit,
        label="" if unit.hex else HandCard(unit).title(),
        hex=unit.hex,
        gain=lambda bot: bot.harm(unit, 1),
        reason="This unit loses least by the wound.",
    )
