"""The rules that this battle uses, for people who have no other rulebook."""

from collections import Counter
from collections.abc import Iterator

from bm_widget.core.ruleset import changes_of, rules_of
from bm_widget.core.terrain import Tile
from bm_widget.core.words import listing, sentence
from bm_widget.reports.markup import Shape
from bm_widget.rules.victory import live_objectives
from bm_widget.ui.printing.battle import PrintedBattle, heading_of
from bm_widget.ui.printing.dice import how_to_roll, readings
from bm_widget.ui.printing.layout import named, picture, section
from bm_widget.ui.scene.pieces import module_pieces, tile_sprites
from bm_widget.ui.scene.scene import goal_of

_DECK = (
    "Turn the top Battle card. Its side plays this turn, so one side may have many turns in a "
    "row. Each unit of the kinds shown may move and then attack, in any order, and finishes "
    "before the next starts. A charge adds an attack die, and a double move goes twice as far.",
    "Then discard the card. A card whose units are all destroyed is put away, and is not a turn. "
    "When the deck is empty, shuffle the discards.",
)
_MOVING = (
    "A unit moves from hex to neighbouring hex, as far as its kind may move. A hex holds one "
    "unit, and no unit passes through another, or through terrain that it may not enter."
)
_ENTERING = (
    "Units off the map count as alive. When a card commands some, as many as fit must first be put "
    "on empty hexes of their zone. They do nothing more in that turn. A card whose units can "
    "neither act nor enter is discarded, and is not a turn."
)
_COMBAT = (
    "A unit attacks one enemy within its range. A range of 1 is melee, against a neighbour. A "
    "unit with a longer range is a missile unit, which may move or attack, but not both. Nothing "
    "blocks a shot unless these rules say so.",
    "The attacker rolls its attack dice and counts skulls. The defender rolls its defence dice "
    "and counts shields. Each shield cancels a skull, and each skull left is a wound. A unit is "
    "destroyed when it has as many wounds as lives. Extra and lost dice add up, but never take "
    "away a roll's last die.",
)
_FLYING = (
    "A flying unit passes over units, terrain, hedges and ditches, and nothing stops it on the "
    "way. It must land on an empty hex that it may enter."
)
_REROLLS = (
    "A unit with rerolls rolls up to that many of its attack dice that missed again, once each, "
    "taking shields last."
)
_SIGHT = (
    "A missile or a cannon's shot is blocked if the line between the centres of the two hexes "
    "crosses terrain that no unit shoots across. The two hexes themselves never block it, and a "
    "line along a border is blocked only if both hexes block."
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


def rules_in_force(battle: PrintedBattle, *pieces: Shape) -> Iterator[Shape]:
    """`pieces` are the sections about the dice and units, which differ on paper and on screen."""
    terrain = {tile.kind: tile for tile in (*battle.state.grid.tiles.values(), *battle.to_lay)}
    needed = {
        _ENTERING: battle.scenario.deployment == "entering",
        _FLYING: any(kind.flying for kind in battle.kinds),
        _REROLLS: any(kind.rerolls for kind in battle.kinds),
        _ELITE: any(unit.elite for unit in battle.units),
        _SIGHT: any(tile.terrain_kind.blocks_sight for tile in terrain.values()),
    }
    deck = () if battle.context.hooks.take_turn else _DECK
    yield section("A turn", *deck, _MOVING, *filter(needed.get, [_FLYING, _ENTERING]))
    yield section("Combat", *_COMBAT, *filter(needed.get, [_REROLLS, _ELITE, _SIGHT]))
    yield from pieces
    yield section("On the map", *_key(battle, terrain))
    if battle.has_cannon:
        tiles = (
            named(f"{copies} × {tile}", _note(battle, f"tile {tile}")[1], _tile_picture(tile))
            for tile, copies in Counter(battle.ruleset.tiles).items()
        )
        yield section("Cannon", *_CANNON, *tiles, *([_RUBBLE] if battle.towers else []))
    if any(kind.traits.own_cards for kind in battle.kinds):
        yield section("Ogre", _OGRE)
    if changes := [*_house_rules(battle)]:
        yield section("House rules", "These parts differ from the boxed game.", *changes)
    for heading, printout in battle.printouts.items():
        yield section(heading, *printout.rules)


def _note(battle: PrintedBattle, key: str) -> tuple[str, str]:
    note = battle.sheet["notes"][key]
    return note["title"], note["text"]


def _tile_picture(tile: str) -> Shape:
    return picture(6, f"tile {tile}", span=30)


def face_picture(battle: PrintedBattle, face: str) -> Shape:
    drawn = f"die {face}" if f"die {face}" in battle.sheet["sprites"] else "die blank"
    return picture(6, drawn, span=30)


def ordinary_dice(battle: PrintedBattle) -> Shape:
    faces = (
        named(sentence(face) or "Roll again", rolls, face_picture(battle, face))
        for face, rolls in readings(battle.faces)
    )
    return section("Dice", how_to_roll(battle.faces), *faces)


def _key(battle: PrintedBattle, terrain: dict[str, Tile]) -> Iterator[Shape]:
    map, laying = battle.scenario.map, battle.scenario.lays_terrain
    for printed in dict.fromkeys(["open", *(map[hex] for hex in map)]):
        if printed not in terrain:
            yield named(*_note(battle, printed))
    for name, tile in terrain.items():
        (heading, about), kind = _note(battle, name), tile.terrain_kind
        if name in battle.ruleset.terrain and kind.effects() not in about:
            about += f" {kind.effects()}"
        if laying:
            ground = listing(kind.laid_on, "or")
            about += f" It {kind.placement or f'goes on a hex that is {ground}'}."
        yield named(heading, about, picture(9, *tile_sprites(tile)))
    if battle.state.grid.hedges or (laying and battle.box.hedges):
        yield named(*_note(battle, "hedge"), picture(9, "bare hex", "hedge e", span=66))
    for name in battle.module_counters:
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
    if "deck" in changes:  # The whole deck is easier to read than its changes.
        changes["deck"] = battle.deck
    for part, heading in {
        "deck": "Battle cards",
        "cannon_tiles": "Cannon tiles",
        "ogre_cards": "Ogre cards",
        "die": "Die",
    }.items():
        if counts := changes.get(part):
            entries = (f"{n} × {battle.sides.card(name)}" for name, n in counts.items())
            yield named(heading, "; ".join(entries) + ".")
