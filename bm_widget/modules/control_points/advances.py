"""The start of a round: units go from their start zone to the points that their side holds."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from bm_widget.kit import (
    PASS,
    SIDES,
    Action,
    Advisor,
    Chance,
    Option,
    Piece,
    Position,
    Procedure,
    Referee,
    distance,
    enemy_of,
)
from bm_widget.modules.siege.castle import RAMPARTS, castle_of, on_rampart

Owners = Mapping[str, str | None]

MOST_ADVANCES = 3
ONLY = "A unit in your start zone with no enemy beside it may go to a free hex beside your point."
D20 = Chance("d20", tuple(range(1, 21)))


def advance_armies(play: Referee, owners: Callable[[], Owners]) -> Procedure[None]:
    able = [side for side in SIDES if _options(play, side, owners(), [])]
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
            chosen = yield from play.ask(side, question, [*options, stay], "advances", ONLY)
            if chosen is stay:
                break
            moved.append(chosen.value.id)
            yield from play.arrive(play.shift(chosen.value, [chosen.action.target]), "advance")
            yield from play.settle()


def _roll_initiative(play: Referee) -> Procedure[str]:
    while True:
        imperial, chaos = (yield D20), (yield D20)
        if imperial != chaos:
            first = "imperial" if imperial > chaos else "chaos"
            text = (
                f"Initiative: Imperial {imperial}, Chaos {chaos}. {first.title()} advances first."
            )
            play.tell("initiative", text, side=first, imperial=imperial, chaos=chaos)
            return first


def _options(view: Position, side: str, owners: Owners, moved: list[int]) -> list[Option]:
    castle, around = castle_of(view), view.scenario.map.neighbours

    def is_clear(hex: str) -> bool:
        return not (hex in owners or view.unit_at(hex) or view.terrain_at(hex) in RAMPARTS)

    def may_land(unit: Piece, hex: str, point: str) -> bool:
        across = castle and castle.holds(hex) not in (castle.holds(unit.hex), castle.holds(point))
        return view.admits(hex, unit) and not across

    held = [point for point, owner in owners.items() if owner == side]
    spots = [(hex, point) for point in held for hex in around(point) if is_clear(hex)]
    units = filter(None, map(view.unit_at, view.zones.get(side, ()) if held else ()))
    return [
        Option(
            Action("advance", unit.hex, hex),
            unit,
            hex=hex,
            gain=partial(_gain, unit, hex),
            reason="It brings a strong unit nearer the enemy.",
        )
        for unit in units
        if unit.side == side and unit.id not in moved and not _is_engaged(view, unit)
        for hex in dict.fromkeys(hex for hex, point in spots if may_land(unit, hex, point))
    ]


def _is_engaged(view: Position, unit: Piece) -> bool:
    others = filter(None, map(view.unit_at, view.scenario.map.neighbours(unit.hex)))
    return any(
        o.side != unit.side and on_rampart(view, o) == on_rampart(view, unit) for o in others
    )


def _gain(unit: Piece, hex: str, bot: Advisor) -> float:
    foes = tuple([other.hex for other in bot.view.units if other.side != unit.side])
    before, after = _gap(unit.hex, foes), _gap(hex, foes)
    wanted = 3 if unit.figures.unit_class == "cannon" else unit.figures.range
    return (abs(before - wanted) - abs(after - wanted) - 1) * unit.figures.combat


@lru_cache(maxsize=256)
def _gap(hex: str, foes: tuple[str, ...]) -> int:
    return min((distance(hex, foe) for foe in foes), default=0)
