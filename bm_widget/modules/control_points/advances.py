"""The start of a round: units go from their start zone to the points that their side holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache, partial

from bm_widget.kit import (
    PASS,
    SIDES,
    Chance,
    Option,
    Piece,
    Position,
    Procedure,
    Referee,
    action,
    distance,
    enemy_of,
)
from bm_widget.modules.siege.castle import RAMPARTS, Castle, castle_of, on_rampart

Owners = Mapping[str, str | None]

MOST_ADVANCES = 3
_HELP = "A unit in your start zone with no enemy beside it may go to a free hex beside your point."
D20 = Chance("d20", tuple(range(1, 21)))


def advance_armies(play: Referee, owners: Callable[[], Owners]) -> Procedure[None]:
    able = [side for side in SIDES if any(_advances(play, side, owners(), []))]
    if len(able) == 2:
        first = yield from _roll_initiative(play)
        able = [first, enemy_of(first)]
    for side in able:
        moved: list[int] = []
        while len(moved) < MOST_ADVANCES and (options := _options(play, side, owners(), moved)):
            question = (
                "A new round. "
                f"Advance up to {MOST_ADVANCES - len(moved)} more from your start zone "
                "to a hex beside a point of yours, or pass."
            )
            stay = Option(PASS, label="Pass", reason="No unit would come nearer the enemy.")
            chosen = yield from play.ask(side, question, [*options, stay], "advances", _HELP)
            if chosen is stay:
                break
            moved.append(chosen.value.id)
            yield from play.arrive(play.advance(chosen.value, chosen.action.target), "advance")
            yield from play.settle()


def _roll_initiative(play: Referee) -> Procedure[str]:
    if play.solving:  # Ties could go on for ever, and favour neither side.
        first: str = yield Chance("d20", SIDES)
        play.tell("initiative", f"{play.side_name(first).does('advance')} first.", side=first)
        return first
    while True:
        imperial, chaos = (yield D20), (yield D20)
        if imperial != chaos:
            first = "imperial" if imperial > chaos else "chaos"
            name = play.side_name
            rolls = f"{name('imperial')} {imperial}, {name('chaos')} {chaos}"
            text = f"Initiative: {rolls}. {name(first).does('advance')} first."
            play.tell("initiative", text, side=first, imperial=imperial, chaos=chaos)
            return first


def _options(view: Position, side: str, owners: Owners, moved: list[int]) -> list[Option]:
    enemies = tuple(unit.hex for unit in view.living(enemy_of(side)) if unit.hex)
    to_enemy = _distance_to_nearest(enemies)
    return [
        Option(
            action("advance", unit.hex, hex),
            unit,
            hex=hex,
            gain=_gain(unit, to_enemy(unit.hex), to_enemy(hex)),
            reason="It brings a strong unit nearer the enemy.",
        )
        for unit, hex in _advances(view, side, owners, moved)
    ]


@lru_cache(maxsize=1)
def _distance_to_nearest(hexes: tuple[str, ...]) -> Callable[[str], int]:
    """Remembers each distance, since the enemy seldom moves between one advance and the next."""
    return cache(lambda origin: min(map(partial(distance, origin), hexes), default=0))


def _advances(
    view: Position, side: str, owners: Owners, moved: list[int]
) -> Iterator[tuple[Piece, str]]:
    """Each unit that may advance, with each hex that it may go to."""
    held = [point for point, owner in owners.items() if owner == side]
    if not held:
        return
    occupants = {unit.hex: unit for unit in view.living() if unit.hex}
    zone = filter(None, map(occupants.get, view.zones.get(side, ())))
    units = [unit for unit in zone if unit.side == side and unit.id not in moved]
    if not units:
        return
    castle, neighbours = castle_of(view), view.scenario.map.neighbours
    spots = [
        (hex, point)
        for point in held
        for hex in neighbours(point)
        if not (hex in owners or hex in occupants or view.terrain_at(hex) in RAMPARTS)
    ]
    destinations: dict[tuple[str, bool], Iterable[str]] = {}  # Shared by units of one class.
    for unit in units:
        if not _is_engaged(view, unit, map(occupants.get, neighbours(unit.hex))):
            key = unit.figures.unit_class, bool(castle and castle.contains(unit.hex))
            if key not in destinations:
                destinations[key] = _destinations(view, castle, unit, spots)
            for hex in destinations[key]:
                yield unit, hex


def _destinations(
    view: Position, castle: Castle | None, unit: Piece, spots: list[tuple[str, str]]
) -> Iterable[str]:
    """The hexes that the unit may advance to. Each spot is a free hex and the point beside it."""
    return {
        hex: None
        for hex, point in spots
        if view.admits(hex, unit)
        and (
            not castle
            or castle.contains(hex) in (castle.contains(unit.hex), castle.contains(point))
        )
    }


def _is_engaged(view: Position, unit: Piece, neighbours: Iterable[Piece | None]) -> bool:
    """Whether an enemy is beside the unit and at its level, on the ramparts or on the ground."""
    return any(
        other.side != unit.side and on_rampart(view, other) == on_rampart(view, unit)
        for other in filter(None, neighbours)
    )


def _gain(unit: Piece, before: int, after: int) -> float:
    """To a bot. `before` and `after` are the unit's distances from the nearest enemy."""
    wanted = 3 if unit.figures.traits.artillery else unit.figures.range
    return (abs(before - wanted) - abs(after - wanted) - 1) * unit.figures.combat
