"""The rules of control points, for people at a table."""

from collections.abc import Iterator, Sequence

from bm_widget.kit import SIDES, Position, counted, listing
from bm_widget.modules.control_points.advances import MOST_ADVANCES
from bm_widget.modules.control_points.layout import ZONE_SIZE
from bm_widget.modules.control_points.state import ROUND, Opening
from bm_widget.modules.siege.castle import castle_of


def table_rules(
    view: Position, opening: Opening, points: Sequence[str], max_drain: int | None
) -> Iterator[str]:
    held = [f" {view.side_name(side).does('hold')} {hex}." for hex, side in opening.owners.items()]
    yield f"The control points are {listing(points)}.{''.join(held)}"
    if view.setting_up:
        yield from _start_zones(view, opening)
    ends = ROUND - opening.elapsed
    most = "" if max_drain is None else f", but at most {counted(max_drain, 'wound')}"
    yield (
        f"A round is {ROUND} turns, and rounds end after turns {ends}, {ends + ROUND}, "
        f"{ends + 2 * ROUND} and so on. A unit that is then on a control point captures it, and "
        "its side keeps it after the unit leaves. Next, reserves may enter. Then the side with "
        f"fewer points takes the difference in wounds{most}, with no defence. It shares them "
        "among its units on the map, or its reserves if it has none there."
    )
    yield (
        "An enemy that ends a move on your control point makes it neutral at once. Each move of "
        "an ogre counts, and so does a retreat."
    )
    if view.scenario.deployment != "entering":
        yield (
            "A side's zone is its start zone. Fill it when you deploy. Units that do not fit are "
            "reserves. A side that captures or loses a point may at once put any reserves on "
            f"empty hexes of its zone, {view.side_name(SIDES[0])} first. A side with no unit on "
            "the map must bring in as many as fit."
        )
    skipped = ", but not before turn 1" if opening.advanced else ""
    yield (
        f"As a round starts{skipped}, each side may advance up to {MOST_ADVANCES} units. Each goes "
        "straight from its zone to an empty hex that it may enter, next to a point of its side "
        "and not itself a point. A unit next to an enemy may not. If both sides can advance, each "
        "rolls a die, again on a tie, and the higher goes first. This comes after all else that "
        "happens between the two turns."
    )
    if castle_of(view):
        yield (
            "An advance never ends on a rampart, and crosses the walls only to a point beyond "
            "them. An enemy does not hold a unit back if just one of the two is on a rampart."
        )


def _start_zones(view: Position, opening: Opening) -> Iterator[str]:
    """For when they depend on what the players choose."""
    yield "A point that terrain closes to any unit moves to the nearest free hex outside the zones."
    for side, zone in opening.start_zones.items():
        whose = view.side_name(side).possessive
        yield f"{whose} zone is {listing(zone)}, whatever else this sheet says."
    if len(opening.start_zones) < len(SIDES) and view.scenario.deployment != "entering":
        yield (
            f"Before deployment, a zone shrinks to the {ZONE_SIZE} usable hexes nearest the middle "
            "of its edge, leaving out any control point. A castle's defender has the courtyard "
            "as its zone, and an army that starts on the map has the hexes that it starts on."
        )
