"""The rules of a siege, for people at a table."""

from collections.abc import Iterator

from bm_widget.kit import Position, counted, enemy_of, listing
from bm_widget.modules.siege.state import Opening

SIGHT = (
    "A missile unit or a cannon needs a clear line from the centre of its hex to the centre of "
    "the target's. Ramparts, closed gates and units of either side block it. Units do not block "
    "a cannon, or a shot from a rampart. A line along a border is blocked only if both hexes block."
)


def rampart_rules(climbers: tuple[str, ...]) -> Iterator[str]:
    named = f" So can the {listing(climbers)}." if climbers else ""
    yield (
        "Walls and turrets are ramparts. A melee unit can attack a unit on one only from a "
        "rampart, stairs or the tower, or if it has a siege tower, flies or is an ogre."
        f"{named} A missile unit on a rampart hits with strikes as well as skulls, unless its "
        "target is on a rampart or in the tower. Any other strike against a unit is a blank."
    )
    yield "Flying infantry may land on a rampart, or leave it, without using the stairs."


def retreat_rules(everywhere: bool) -> Iterator[str]:
    yield (
        f"A unit {'' if everywhere else 'on a rampart '}that survives an attack retreats one hex "
        "for each shield that the attacker rolled, less one on a wall or two on a turret. It goes "
        "straight away from the attacker, who picks if two ways are equally straight. A step from "
        "a rampart to anything but a rampart or stairs is a fall, and gives a wound."
    )
    yield (
        "A retreat stops short of a friend, with no harm. It also stops at the map's edge, an "
        "enemy, a hedge, a fortified border, terrain that the unit cannot enter, or a rampart that "
        "it could not move onto. The unit then takes a wound for each hex that it had left to go."
    )


def gate_rules(opening: Opening, gate_hp: int, ball_damage: dict[str, int]) -> Iterator[str]:
    damaged = (f" The gate on {hex} starts with {n}." for hex, n in opening.damage.items())
    yield (
        f"A gate breaks at {gate_hp} damage. Mark damage with wound counters.{''.join(damaged)} A "
        "melee unit that is not the Lord's may attack a closed gate, which rolls no dice, and "
        "each strike does 1. A cannon that is not the Lord's may fire at one. In any shot, a hit "
        f"or an explosion does {ball_damage['explosion']} to a closed gate, and a bouncing tile "
        f"{ball_damage['bouncing']}. A broken gate is open ground. A melee unit that breaks it "
        "moves in, unless it is on a rampart, or behind a hedge or a fortified border."
    )


def castle_rules(view: Position, opening: Opening, siege_towers: int) -> Iterator[str]:
    limit = " The Lord wins at the turn limit, and with no Lord it is a draw."
    yield (
        "The side with more units in the castle (its courtyard, ramparts, stairs and gates) is "
        "its Lord. With equal numbers there is none. As its turn starts, the Lord may open or "
        "close each gate once, but not close one on a unit. With no Lord, "
        f"{view.side_name(opening.defender)} may not attack a gate."
        f"{limit if view.scenario.turn_limit else ''}"
    )
    stays = "A siege tower stays with its unit, which may attack ramparts but not climb them."
    if opening.siege_towers:
        yield f"Give a siege tower to each unit at {listing(opening.siege_towers)}. {stays}"
    elif opening.siege_towers is None and siege_towers:
        besieger = view.side_name(enemy_of(opening.defender))
        yield (
            f"After deployment, {besieger.does('give')} a siege tower each to "
            f"{counted(siege_towers, 'melee infantry unit')}. {stays}"
        )
