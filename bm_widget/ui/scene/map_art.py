"""The printed map: grass, roads, rivers and fords."""

from collections.abc import Iterable
from itertools import combinations
from math import atan2, degrees
from zlib import crc32

from bm_widget.core.hexes import neighbour
from bm_widget.core.maps import Map
from bm_widget.reports.markup import Shape
from bm_widget.ui.scene.shapes import (
    ANGLES,
    APOTHEM,
    centre,
    corners,
    group,
    pair,
    placed,
    shape,
    sprite,
    towards,
)

_ROAD = ("road", "ford")
_WATER = ("river", "ford")


def landscape(map: Map, part: Iterable[str] | None = None) -> Shape:
    """The whole map, or only the hexes of `part`."""
    hexes = [*(map if part is None else part)]
    road, river = _course(map, hexes, _ROAD), _course(map, hexes, _WATER)
    cells = (
        shape("polygon", f"hex grass-{_noise(hex) % 3}", points=corners(centre(hex)), data_hex=hex)
        for hex in hexes
    )
    scenery = group(
        shape("path", "tufts", d="".join(_tufts(hex) for hex in hexes if map[hex] == "open")),
        shape("path", "river-bank", d=river),
        shape("path", "road-verge", d=road),
        shape("path", "road", d=road),
        shape("path", "river", d=river),
        shape("path", "river-deep", d=river),
        shape(
            "path", "river-ripple", d="".join(_ripples(map, h) for h in hexes if map[h] == "river")
        ),
        *(_ford(map, hex) for hex in hexes if map[hex] == "ford"),
        shape("path", "grid", d="".join(f"M{corners(centre(hex))}z" for hex in hexes)),
        style="scenery",
    )
    return group(*cells, scenery)


def hex_names(hexes: Iterable[str]) -> Shape:
    labels = (
        shape("text", "", hex, x=round(x, 1), y=round(y - 19.6, 1))
        for hex in hexes
        for x, y in [centre(hex)]
    )
    return group(*labels, style="names")


def _noise(hex: str) -> int:
    return crc32(hex.encode()) >> 3


def _tufts(hex: str) -> str:
    noise = _noise(hex)
    spots = (
        towards(centre(hex), noise % 360 + 150 * index, 7 + (noise >> index) % 9)
        for index in range(noise // 7 % 3)
    )
    return "".join(f"M{pair(spot)}l-2,-3m3.2,3l0,-4m1.2,4l2,-3" for spot in spots)


def _ripples(map: Map, hex: str) -> str:
    marks = []
    for way, drift in zip(_crossings(map, hex, _WATER)[0], (-3, 3), strict=False):
        x, y = towards(centre(hex), ANGLES[way], 15)
        marks.append(f"M{pair((x - 5, y + drift))}q2.5,-2.6 5,0t5,0")
    return "".join(marks)


def _course(map: Map, hexes: list[str], prints: tuple[str, ...]) -> str:
    """One path through all such hexes, curving from side to side of each."""
    curves = []
    for hex in hexes:
        if map[hex] in prints:
            middle = centre(hex)
            for ways in _crossings(map, hex, prints):
                # A hair past the side, so that no seam shows between two hexes.
                ends = [pair(towards(middle, ANGLES[way], APOTHEM + 0.3)) for way in ways]
                start, end = [*ends, pair(towards(middle, 0, 8)), pair(towards(middle, 180, 8))][:2]
                curves.append(f"M{start}Q{pair(middle)} {end}")
    return "".join(curves)


def _crossings(map: Map, hex: str, prints: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The pairs of sides that a road or river joins in this hex."""

    def linked(way: str) -> bool:
        beyond = neighbour(hex, way)
        return beyond is not None and beyond in map and map[beyond] in prints

    ways = [way for way in ANGLES if linked(way)]
    # The two arms of a fork touch side by side, but nothing runs from one to the other.
    ways = [
        way for way in ways if way not in ("e", "w") or not (linked(f"n{way}") or linked(f"s{way}"))
    ]
    if len(ways) == 1:
        exits = [
            way for way in ANGLES if neighbour(hex, way) not in map and _bend(way, ways[0]) >= 120
        ]
        ways += sorted(exits, key=lambda way: -_bend(way, ways[0]))[:1]
    gentle: list[tuple[str, ...]] = [two for two in combinations(ways, 2) if _bend(*two) >= 120]
    return gentle or [tuple(ways[:2])]


def _bend(one: str, other: str) -> int:
    turn = abs(ANGLES[one] - ANGLES[other])
    return min(turn, 360 - turn)


def _ford(map: Map, hex: str) -> Shape:
    """The shallows, turned to lie along the road."""
    x, y = 0.0, 0.0
    for way, sign in zip(_crossings(map, hex, _ROAD)[0], (1, -1), strict=False):
        x, y = towards((x, y), ANGLES[way], sign)
    return placed(
        centre(hex), group(sprite("shallows"), transform=f"rotate({degrees(atan2(y, x)):.0f})")
    )
