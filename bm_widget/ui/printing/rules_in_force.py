"""The rules that this battle uses, for people who have no other rulebook."""

from collections import Counter
from collections.abc import Iterator

from bm_widget.core.ruleset import changes_of, rules_of
from bm_widget.core.terrain import Tile
from bm_widget.core.terrain_box import box
from bm_widget.core.words import listing, sentence
from bm_widget.reports.markup import Shape, element
from bm_widget.rules.victory import live_objectives
from bm_widget.ui.printing.battle import PrintedBattle, heading_of
from bm_widget.ui.printing.counters import has_cannon, module_counters
from bm_widget.ui.printing.dice import how_to_roll, readings
from bm_widget.ui.printing.layout import named, picture, section
from bm_widget.ui.scene.pieces import laid_tile, module_pieces
from bm_widget.ui.scene.scene import goal_of
from bm_widget.ui.scene.shapes import shape

TRACK, LONGEST_TRACK = 100, 200  # Boxes for counting turns, with no turn limit and with one.

_DECK = (
    "Turn the top Battle card. Its side plays this turn, so one side may have many turns in a "
    "row. Each unit of the kinds shown may move and then attack, in any order, and finishes "
    "before the next starts.",
    "Then discard the card. A card whose units are all destroyed is put away, and is not a turn. "
    "When the deck is empty, shuffle the discards.",
)
_MOVING = (
    "A unit moves from hex to neighbouring hex, as far as its unit card says. A hex holds one "
    "unit, and no unit passes through another, or through terrain that it may not enter."
)
_COMBAT = (
    "A unit attacks one enemy within its range. A range of 1 is melee, against a neighbour. A "
    "unit with a longer range is a missile unit, which may move or attack, but not both. Nothing "
    "blocks a shot unless this sheet says so.",
    "The attacker rolls its attack dice and counts skulls. The defender rolls its defence dice "
    "and counts shields. Each shield cancels a skull, and each skull left is a wound. A unit is "
    "destroyed when it has as many wounds as lives. Extra and lost dice add up, but a roll has "
    "at least one die.",
)
_ELITE = "An elite unit, marked with a star, rolls one more die in attack and in defence."
_CANNON = (
    "A cannon may fire at any enemy, and destroys a neighbour at once. Otherwise mix all the "
    "cannon tiles, and draw one unseen for each hex between. Look at it, and lay it next to the "
    "last, one step nearer the target. If every hex gets a tile and none explodes, the target is "
    "destroyed. If the tiles run out, the shot falls short.",
    "If the first tile is an explosion, the cannon also misfires: draw one more, for its own hex.",
)
_RUBBLE = (
    "A tower does not protect a unit from tiles. Each explosion on it, or hit on a unit in it, "
    "adds a rubble counter. A fallen tower is open ground, and no longer an objective."
)
_OGRE = (
    "When an ogre acts, shuffle the Ogre cards and turn them one at a time: all of them, less one "
    "for each of its wounds. Each lets it move or attack once, as the card says, or do nothing. "
    "It finishes before another unit acts."
)


def victory(battle: PrintedBattle) -> Shape:
    more = ["If both armies are destroyed at once, it is a draw."]
    if live_objectives(battle.context):
        more.insert(0, "A unit takes a flagged hex by ending a move on it.")
    hooks = battle.context.hooks
    at_limit = hooks.limit_outcome if battle.scenario.turn_limit else []
    if deciders := dict.fromkeys(map(heading_of, [*hooks.victory, *at_limit])):
        more.append(f"The rules under {listing(deciders)} may also decide the battle.")
    return section("Victory", " ".join([goal_of(battle.context), *more]))


def rules_in_force(battle: PrintedBattle) -> Iterator[Shape]:
    yield section("A turn", *(() if battle.context.hooks.take_turn else _DECK), _MOVING)
    elite = [_ELITE] if any(unit.elite for unit in battle.units) else []
    yield section("Combat", *_COMBAT, *elite)
    yield section("Dice", *_dice(battle))
    terrain = _terrain_in_play(battle)
    yield section("On the map", *_key(battle, terrain))
    if has_cannon(battle):
        tiles = (
            named(f"{copies} × {tile}", _note(battle, f"tile {tile}")[1], _tile_picture(tile))
            for tile, copies in Counter(battle.ruleset.tiles).items()
        )
        falls = any(tile.terrain_kind.falls_after for tile in terrain.values())
        yield section("Cannon", *_CANNON, *tiles, *([_RUBBLE] if falls else []))
    if any(kind.traits.own_cards for kind in battle.kinds):
        yield section("Ogre", _OGRE)
    if changes := [*_house_rules(battle)]:
        yield section("House rules", "The cards and counters already have these changes.", *changes)
    for heading, printout in battle.printouts.items():
        yield section(heading, *printout.rules)
    if battle.scenario.turn_limit or battle.printouts:
        turns = range(1, min(battle.scenario.turn_limit or TRACK, LONGEST_TRACK) + 1)
        boxes = shape("div", "track", *(element("span", str(turn)) for turn in turns))
        yield section("Turns", "Cross one off as each turn ends.", boxes)


def _note(battle: PrintedBattle, key: str) -> tuple[str, str]:
    note = battle.sheet["notes"][key]
    return note["title"], note["text"]


def _tile_picture(tile: str) -> Shape:
    return picture(6, f"tile {tile}", span=30)


def _dice(battle: PrintedBattle) -> Iterator[Shape | str]:
    die = battle.ruleset.die
    own = (each.faces for each in battle.printouts.values() if any(each.faces.values()))
    faces = next(own, {"blank": die.blank, "shield": die.shield, "skull": die.skull})
    yield how_to_roll(faces)
    for face, rolls in readings(faces):
        drawn = f"die {face}" if f"die {face}" in battle.sheet["sprites"] else "die blank"
        yield named(sentence(face) or "Roll again", rolls, picture(6, drawn, span=30))


def _terrain_in_play(battle: PrintedBattle) -> dict[str, Tile]:
    """A tile of each kind that is on the map or may come to be."""
    tiles = [*battle.state.grid.tiles.values()]
    if battle.scenario.lays_terrain:
        tiles += (tile for tile, *_ in box().pieces())
    return {tile.kind: tile for tile in tiles}


def _key(battle: PrintedBattle, terrain: dict[str, Tile]) -> Iterator[Shape]:
    map, laying = battle.scenario.map, battle.scenario.lays_terrain
    for printed in dict.fromkeys(["open", *(map[hex] for hex in map)]):
        if printed not in terrain:
            yield named(*_note(battle, printed))
    for name, tile in terrain.items():
        (heading, about), kind = _note(battle, name), tile.terrain_kind
        if name in battle.ruleset.terrain and kind.about:
            about += f" {kind.effects()}"
        if laying:
            ground = listing(kind.laid_on, "or")
            about += f" It {kind.placement or f'goes on a hex that is {ground}'}."
        sprites = (each for piece in laid_tile("a1", tile) for each in piece["sprites"])
        yield named(heading, about, picture(9, *sprites))
    if battle.state.grid.hedges or laying:
        yield named(*_note(battle, "hedge"), picture(9, "bare hex", "hedge e", span=66))
    for name in module_counters(battle):
        if name.startswith("terrain ") and (key := name.partition(" ")[2]) not in terrain:
            yield named(*_note(battle, key), picture(9, name))
    explained = set()
    for piece in module_pieces(battle.context):
        note = battle.sheet["notes"].get(piece["note"])
        if note and note["text"] not in explained:
            explained.add(note["text"])
            yield named(note["title"], note["text"], picture(9, *piece["sprites"]))


def _house_rules(battle: PrintedBattle) -> Iterator[Shape]:
    changes, present = changes_of(rules_of(battle.ruleset)), {kind.name for kind in battle.kinds}
    if kinds := [name for name in changes.get("units", ()) if name in present]:
        yield named("New or changed units", f"{sentence(listing(kinds))}.")
    for part, heading in {
        "deck": "Battle cards",
        "cannon_tiles": "Cannon tiles",
        "ogre_cards": "Ogre cards",
        "die": "Die",
    }.items():
        if counts := changes.get(part):
            entries = (f"{n} × {battle.sides.card(name)}" for name, n in counts.items())
            yield named(heading, "; ".join(entries) + ".")
