"""The sheet: all that a board draws and explains that stays the same from turn to turn."""

from bm_widget.authoring.edits import replace_parts
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.side_names import SideNames
from bm_widget.core.terrain import HEDGE_ABOUT, TERRAIN
from bm_widget.core.words import sentence, title
from bm_widget.io.builtin import briefing_of, scenario, scenarios
from bm_widget.modules import registry
from bm_widget.rules.context import GameConfig
from bm_widget.rules.hook_types import Art
from bm_widget.rules.units.behaviours import behaviour_of
from bm_widget.rules.units.cannon import TILE_EFFECTS
from bm_widget.ui.protocol.scenes import BoardSheet, MenuEntry, Sheet
from bm_widget.ui.scene.map_art import hex_names, landscape
from bm_widget.ui.scene.overlays import overlays_of
from bm_widget.ui.scene.shapes import centre, group, size
from bm_widget.ui.scene.sprites import sprite_sheet
from bm_widget.ui.scene.terrain_art import terrain_badge, terrain_tile


def sheet_of(config: GameConfig) -> Sheet:
    map = config.scenario.map
    width, height = size(map)
    art = _art_of(config)
    return {
        "name": config.scenario.name or "A battle",
        "briefing": briefing_of(config.scenario, config.ruleset.sides),
        "sides": {
            side: {"name": str(name), "plural": name.plural}
            for side, name in config.ruleset.sides.items()
        },
        "maxPoints": config.scenario.max_points,
        "width": width,
        "height": height,
        "hexes": {
            hex: (round(x, 1), round(y, 1), map[hex]) for hex in map for x, y in [centre(hex)]
        },
        "overlays": [(key, overlay.name) for key, overlay in overlays_of(config).items()],
        "landscape": landscape(map),
        "names": hex_names(map),
        "sprites": sprite_sheet(config.ruleset, art),
        "notes": {
            key: {"title": heading, "text": text}
            for key, (heading, text) in (_notes(config) | _module_notes(config, art)).items()
        },
    }


def _art_of(config: GameConfig) -> dict[str, Art]:
    """The modules' art, and a look for each added terrain that no module draws."""
    art: dict[str, Art] = {}
    for module in config.hooks.sprite_art:
        art |= module.sprite_art()
    for name, kind in config.added_terrain.items():
        drawn = f"terrain {name}" in art and kind is not config.ruleset.terrain.get(name)
        art[f"badge {name}"] = Art(group() if drawn else terrain_badge(name, kind))
        if not drawn:
            art[f"terrain {name}"] = Art(terrain_tile(name, kind))
    return art


def _module_notes(config: GameConfig, art: dict[str, Art]) -> dict[str, tuple[str, str]]:
    terrain = {
        name: (title(name), kind.about or kind.effects())
        for name, kind in config.added_terrain.items()
    }
    return terrain | {name: (each.title, each.text) for name, each in art.items() if each.title}


def _notes(config: GameConfig) -> dict[str, tuple[str, str]]:
    """The title and text that explain each hex and piece, by its `note`."""
    notes = {name: (title(name), kind.about) for name, kind in TERRAIN.items()}
    notes["open"] = ("Open ground", TERRAIN["open"].about)
    notes["hedge"] = ("Hedge", HEDGE_ABOUT)
    notes["face down"] = ("Face-down unit", "Its kind is a secret until every unit is deployed.")
    for side, name in config.ruleset.sides.items():
        deploys, wins = name.does("deploy"), name.does("win")
        notes[f"zone {side}"] = (f"{name} zone", f"{deploys} {name.its} units here.")
        notes[f"objective {side}"] = (f"{name} objective", f"{wins} by moving a unit here.")
    for tile, effect in TILE_EFFECTS.items():
        notes[f"tile {tile}"] = (f"{tile.title()} tile", effect)
    for kind in config.ruleset.fielded:
        more = (module.describe_kind(kind) for module in config.hooks.describe_kind)
        about = " ".join([behaviour_of(kind).describe(kind, config.ruleset), *filter(None, more)])
        notes[f"unit {kind.label}"] = (title(kind.name), about)
    return notes


def board_sheet(config: GameConfig) -> BoardSheet:
    """The sheet, and the choices for a new game: its battle, and the modules to add."""
    added = [module.name for module in config.modules if module not in config.scenario.modules]
    return {
        **sheet_of(config),
        "menu": _battles(config.scenario, config.ruleset.sides),
        "modules": [
            {"key": key, "name": name, "on": key in added}
            for key, name in {**{key: sentence(key) for key in added}, **registry.TITLES}.items()
        ],
    }


def _battles(current: ScenarioData, names: SideNames) -> list[MenuEntry]:
    choices = {key: scenario(key) for key in scenarios()}
    own = replace_parts(current, max_points=None)
    if own not in choices.values():
        choices = {"": own, **choices}
    return [
        {
            "key": key,
            "name": battle.name or "This position",
            "briefing": briefing_of(battle, names),
            "modules": [module.name for module in battle.modules],
            "current": battle == own,
            "canBuy": bool(battle.deployment) and not battle.units and not battle.armies,
        }
        for key, battle in choices.items()
    ]
