"""The counters and terrain tiles to cut out."""

from collections import Counter
from collections.abc import Iterator

from bm_widget.core.units import Piece
from bm_widget.core.words import sentence
from bm_widget.reports.markup import Shape, element
from bm_widget.ui.printing.battle import PrintedBattle
from bm_widget.ui.printing.layout import SCALE, drawing, fitted, limit, picture, section
from bm_widget.ui.scene.pieces import tile_sprites, unit_sprites
from bm_widget.ui.scene.shapes import APOTHEM, corners, group, shape, sprite

MAX_COUNTERS = 3000
LARGE_WOUND = 5
TRACK, LONGEST_TRACK = 120, 300  # Boxes for counting turns, with no turn limit and with one.

Copies = tuple[Shape, int]


def counters(battle: PrintedBattle) -> Shape:
    limit(len(battle.units), MAX_COUNTERS, "counters for its units alone")
    groups = [
        [(_unit(battle, unit), 1) for unit in battle.units],
        [*_markers(battle)],
        [*_wounds(battle)],
        [*_tiles(battle)],
    ]
    limit(sum(copies for each in groups for _, copies in each), MAX_COUNTERS, "counters")
    rows = ([counter for counter, copies in each for _ in range(copies)] for each in groups)
    blocks = (shape("div", "cut-out", *row) for row in rows if row)
    return section("Counters", *blocks, *_turn_track(battle))


def _unit(battle: PrintedBattle, unit: Piece) -> Shape:
    token = picture(16, *unit_sprites(unit.with_wounds(0)), span=45)
    return shape("div", "counter unit", token, fitted(battle.labels[unit.id], 20.5, 5, 2.4))


def _marker(label: str, name: str, span: float) -> Shape:
    return shape("div", "counter marker", picture(12, name, span=span), fitted(label, 16.5, 5, 2.1))


def _markers(battle: PrintedBattle) -> Iterator[Copies]:
    if battle.has_cannon:
        for tile, copies in Counter(battle.ruleset.tiles).items():
            yield _marker(tile.title(), f"tile {tile}", 30), copies
        rubble = group(sprite("rubble 1"), transform="translate(20 -13)")
        counter = shape("div", "counter small", drawing(9, 9, (-7, -7, 14, 14), rubble))
        yield counter, sum(falls_after - 1 for falls_after in battle.towers)
    for name, copies in battle.module_counters.items():
        if name != "wound" and not name.startswith("terrain "):
            note = battle.sheet["notes"].get(name)
            drawn = f"tool {name}" if f"tool {name}" in battle.sheet["sprites"] else name
            yield _marker(note["title"] if note else sentence(name), drawn, 58), copies


def _wounds(battle: PrintedBattle) -> Iterator[Copies]:
    """Enough for every unit to be one wound from death."""
    wounds = [unit.figures.lives - 1 for unit in battle.state.living()]
    for side in battle.buyers:
        armies = (
            [kind.lives - 1] * copies for kind, copies in battle.kinds.items() if kind.side == side
        )
        wounds += max(armies, key=sum) * (2 if battle.cards_per_unit else 1)
    small = sum(min(each, LARGE_WOUND - 1) for each in wounds) + battle.module_counters["wound"]
    for value, copies in ((1, small), (LARGE_WOUND, sum(each // LARGE_WOUND for each in wounds))):
        drop = shape("path", "wound", d="M0,-12C3,-6 8,-2 8,4A8,8 0 0 1 -8,4C-8,-2 -3,-6 0,-12z")
        number = shape("text", "wound-text", str(value), y=8)
        yield shape("div", "counter small", drawing(9, 9, (-13, -13, 26, 26), drop, number)), copies


def _tiles(battle: PrintedBattle) -> Iterator[Copies]:
    for tile in battle.to_lay:
        yield _tile(*map(sprite, tile_sprites(tile))), battle.box.left(tile, [])
    for name, copies in battle.module_counters.items():
        if name.startswith("terrain "):
            yield _tile(sprite(name)), copies
    if battle.has_cannon:
        yield _tile(shape("text", "plain-name", "Fallen tower", y=3)), len(battle.towers)
    if battle.scenario.lays_terrain:
        hedge = drawing(12 * SCALE, 38 * SCALE, (APOTHEM - 6, -19, 12, 38), sprite("hedge e"))
        yield shape("div", "counter", hedge), battle.box.hedges


def _tile(*shapes: Shape) -> Shape:
    outline = shape("polygon", "cut", points=corners())
    return drawing(61 * SCALE, 64 * SCALE, (-30.5, -32, 61, 64), *shapes, outline)


def _turn_track(battle: PrintedBattle) -> list[Shape]:
    if not (battle.scenario.turn_limit or battle.printouts):
        return []
    turns = range(1, min(battle.scenario.turn_limit or TRACK, LONGEST_TRACK) + 1)
    boxes = shape("div", "track", *(element("span", str(turn)) for turn in turns))
    return [shape("div", "turns", element("p", "Cross off a box as each turn ends."), boxes)]
