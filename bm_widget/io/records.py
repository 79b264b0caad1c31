"""Scenarios, states, events and answers as JSON values, and back. Reading checks every value."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bm_widget.authoring.reading import read_scenario
from bm_widget.core import checks, events
from bm_widget.core.actions import Action, read_action
from bm_widget.core.armies import parts_of
from bm_widget.core.chance import FACES, MAX_SIDES, OGRE_CARDS, TILES, ChangedHits, Pile
from bm_widget.core.events import Attacked, Event, Reported, SideEvent, fields_of, recorded_fields
from bm_widget.core.maps import read_hex
from bm_widget.core.ruleset import changes_of
from bm_widget.core.scenario import SCENARIO_PARTS, ScenarioData, Unit
from bm_widget.core.state import Outcome, State
from bm_widget.core.terrain import Tile, read_hedge, read_tile
from bm_widget.core.terrain_grid import build_grid
from bm_widget.core.typed import at, frozen, plain, read_as
from bm_widget.core.units import MAX_STAT, SIDES, Piece, fixture, is_fixture
from bm_widget.core.zones import EDGES, Zone
from bm_widget.io.json_text import Json, each, read_count, read_keys, read_text, require_keys
from bm_widget.modules.registry import options_of, signature_of, with_options
from bm_widget.probability.arguments import MAX_DICE
from bm_widget.rules.context import GameConfig
from bm_widget.rules.hooks import Module
from bm_widget.rules.initial_state import initial_state


def _kind_in_file(event: type[Event]) -> str:
    return "report" if event is Reported else event.kind


_EVENTS = {
    _kind_in_file(value): value
    for value in vars(events).values()
    if isinstance(value, type) and issubclass(value, Event) and value not in (Event, SideEvent)
}
# The fields of an attack that a file leaves out when they are empty, as they nearly always are.
_UNUSUAL_ATTACK = ("blocking", "defence_sides", "rerolls", "rerolled", "changes")


def write_scenario(scenario: ScenarioData) -> Json:
    return {
        "name": scenario.name,
        "briefing": scenario.briefing,
        "map": str(scenario.map),
        "terrain": dict(scenario.terrain),
        "hedges": scenario.hedges,
        "units": {hex: write_unit(unit) for hex, unit in scenario.units.items()},
        "objectives": dict(scenario.objectives),
        "turn_limit": scenario.turn_limit,
        "armies": [parts_of(army) for army in scenario.armies],
        "zones": dict(scenario.zones),
        "deployment": scenario.deployment,
        "max_points": scenario.max_points,
        "lays_terrain": scenario.lays_terrain,
        "terrain_box": dict(scenario.terrain_box),
        "modules": write_modules(scenario.modules),
        "opening": plain(scenario.opening),
        "reserves": [write_unit(unit) for unit in scenario.reserves],
        "rules": changes_of(scenario.rules),
        "cards": scenario.cards,
        "played": scenario.played,
    }


def write_unit(unit: Unit) -> Json:
    return {key: value for key, value in vars(unit).items() if value is not None}


def write_modules(modules: Iterable[Module]) -> Json:
    return {module.name: options_of(module) or signature_of(module) for module in modules}


def read_whole_scenario(own: Mapping[str, Module], data: Json) -> ScenarioData:
    parts = require_keys({"terrain_box": {}, **checks.mapping(data, "a scenario")}, SCENARIO_PARTS)
    with at("modules"):
        parts["modules"] = find_modules(own, parts["modules"])
    return read_scenario(parts)


def find_modules(own: Mapping[str, Module], data: Json) -> list[Module]:
    """A shipped module is rebuilt from its options. A user's must be passed in."""
    modules = []
    for name, options in checks.mapping(data, "the modules").items():
        if not isinstance(options, str | None):
            modules.append(with_options(name, options))
        elif name in own and options in (None, signature_of(own[name])):
            modules.append(own[name])
        else:
            needed = f"{name!r} with {options}" if options else repr(name)
            raise ValueError(
                f"The game uses the module {needed}. Pass it: bm.load(path, modules=[...])."
            )
    return modules


def write_state(state: State) -> Json:
    return {
        "turn": state.turn,
        "terrain": {hex: str(tile) for hex, tile in state.grid.tiles.items()},
        "hedges": state.grid.hedges,
        "units": [_write_piece(unit) for unit in state.units.values()],
        "deck": Counter(state.deck),
        "played": Counter(sorted(state.played)),
        "script": state.script,
        "notes": plain(state.notes),
        "outcome": state.outcome and write_outcome(state.outcome),
        "off_board": [_write_piece(unit) for unit in state.off_board],
        "zones": dict(state.zones),
        "step": state.step,
    }


def check_own_notes(config: GameConfig, states: Iterable[State]) -> None:
    """Refuse to save the state of a user's module if it could not be read back."""
    own = [module for module in config.modules if options_of(module) is None]
    for state in states if own else ():
        for module in own:
            if module.name not in state.notes:
                continue
            try:
                if not module.notes_type:
                    raise ValueError("The module has no notes_type.")
                notes = plain(state.notes[module.name])
                read_as(module.notes_type, notes, config.scenario.map, whole=True)
            except (TypeError, ValueError) as error:
                raise ValueError(
                    f"The game cannot be saved, since the notes of the module {module.name!r} "
                    f"do not fit its notes_type. {error}"
                ) from None


def write_event(event: Event) -> Json:
    details = {"details": plain(event.details)} if isinstance(event, Reported) else {}
    fields = fields_of(event, _write_piece)
    for name in _UNUSUAL_ATTACK if isinstance(event, Attacked) else ():
        if not fields[name]:
            del fields[name]
    return {"kind": _kind_in_file(type(event)), **fields, **details}


def write_answer(answer: object) -> Json:
    if isinstance(answer, Action):
        return {"action": str(answer)}
    if isinstance(answer, tuple):
        return [*map(write_answer, answer)]
    if answer is None or isinstance(answer, str | int | float):
        return answer
    raise ValueError(
        f"The game cannot be saved: a module drew {answer!r:.60} by chance. "
        "An outcome must be a number, text, True, False, None or a tuple of those."
    )


def read_answer(data: Json) -> object:
    if isinstance(data, Mapping):
        return read_action(read_keys(data, action=read_text)["action"])
    return each(read_answer)(data) if isinstance(data, list) else data


def _write_piece(unit: Piece) -> Json:
    if is_fixture(unit):
        numbers = {"lives": unit.figures.lives, "wounds": unit.wounds, "worth": unit.figures.points}
        return {"name": unit.kind, "side": unit.side, "hex": unit.hex, **numbers}
    return {
        "id": unit.id,
        "kind": unit.kind,
        "hex": unit.hex,
        "wounds": unit.wounds,
        "elite": unit.elite,
        **({"side": unit.side} if unit.figures.borrowed else {}),
    }


class RecordReader:
    """Reads the records of one game, whose setup says which kinds, cards and hexes exist."""

    def __init__(self, config: GameConfig) -> None:
        self._config = config
        self._ruleset = config.ruleset
        self._map = config.scenario.map
        self._tile = partial(read_tile, added=config.added_terrain)

    def state(self, data: Json) -> State:
        parts = read_keys(
            data,
            turn=read_count,
            terrain=self._tiles,
            hedges=each(partial(read_hedge, map=self._map)),
            units=each(self._piece),
            deck=self._pile,
            played=self._pile,
            script=each(self._card),
            notes=self._notes,
            outcome=lambda value: (
                None if value is None else replace(read_outcome(value), names=self._ruleset.sides)
            ),
            off_board=each(partial(self._piece, on_board=False)),
            zones=self._zones,
            step=read_text,
        )
        # A module may lay any tile on any hex, and put any unit there.
        grid = build_grid(self._map, parts.pop("terrain"), sorted(parts.pop("hedges")))
        units = parts.pop("units")
        state = State(grid, {}, {}, **parts)
        for unit in units:
            if unit.id in state.units or unit.hex in state.occupants:
                raise ValueError(f"Two units share the id {unit.id} or the hex {unit.hex}.")
            state.put(unit)
        if len({unit.id for unit in state.living()}) < len(state.living()):
            raise ValueError("A unit off the board shares its id with another.")
        if state.step:
            initial = initial_state(self._config, state.script)
            if write_state(state) != write_state(initial):
                raise ValueError("Setting up does not start from the scenario.")
        return state

    def event(self, data: Json) -> Event:
        kind = checks.one_of(checks.mapping(data, "an event").get("kind"), _EVENTS, "kind of event")
        readers = {
            field.name: self._field_reader(kind, field.name, field.type)
            for field in recorded_fields(_EVENTS[kind])
            if field.name in data or field.name not in _UNUSUAL_ATTACK
        }
        values = read_keys({key: value for key, value in data.items() if key != "kind"}, **readers)
        if issubclass(_EVENTS[kind], SideEvent):
            values["names"] = self._ruleset.sides
        event: Event = _EVENTS[kind](**values)
        if isinstance(event, Attacked):
            _check_attack(event)
        return event

    def _field_reader(self, kind: str, name: str, annotation: object) -> Callable[[Json], Any]:
        """The reader for one field of an event of that `kind`."""
        if kind == "report":
            return self._report_reader(name)
        if annotation is Piece:
            if name == "defender":
                return self._target
            return self._any_piece if kind in ("wound", "heal", "destroyed") else self._piece
        if annotation is int:
            return read_count
        if annotation is bool:
            return lambda value: checks.flag(value, name)
        if name in ("hitting", "blocking"):
            return each(read_text)
        if name in ("attack_faces", "rerolled"):
            return each(read_text if self._config.hooks.attack_faces else _face)
        if name == "defence_faces":
            return each(read_text if self._config.hooks.defence_faces else _face)
        if name == "changes":
            return each(_changed_hits)
        if kind == "ogre card":
            return lambda card: checks.one_of(card, OGRE_CARDS, "Ogre card")
        by_name: dict[str, Callable[[Json], Any]] = {
            "card": self._card,
            "edge": lambda edge: checks.one_of(edge, EDGES, "edge"),
            "hex": self._hex,
            "hexes": lambda pair: read_hedge(pair, self._map),
            "path": self._path,
            "reason": read_text,
            "side": _side,
            "terrain": lambda tile: str(self._tile(tile)),
            "units": each(partial(self._piece, on_board=kind != "army")),
            "tile": lambda tile: checks.one_of(tile, TILES, "tile"),
            "winner": _winner,
        }
        return by_name[name]

    def _report_reader(self, name: str) -> Callable[[Json], Any]:
        def detail(pair: Json) -> tuple[str, Any]:
            key, value = checks.sequence(pair, "a detail")
            return read_text(key), frozen(value, depth=1)

        def glide(value: Json) -> tuple[str, ...]:
            marker, *path = each(read_text)(value) or [""]
            return (marker, *map(self._hex, path)) if marker else ()

        readers: dict[str, Callable[[Json], Any]] = {
            "details": each(detail),
            "spot": lambda hex: read_text(hex) and self._hex(hex),
            "tile": lambda tile: read_text(tile) and str(self._tile(tile)),
            "glide": glide,
        }
        return readers.get(name, read_text)

    def _notes(self, data: Json) -> dict[str, Any]:
        given, hooks, notes = checks.mapping(data, "the notes"), self._config.hooks, {}
        modules = {module.name: module for module in hooks.modules if module.notes_type}
        for name in [*given, *(module.name for module in hooks.first_notes)]:
            if name not in modules or name not in given:
                raise ValueError(f"The notes of {name!r} are missing, or belong to no module here.")
            with at(name):
                notes[name] = read_as(modules[name].notes_type, given[name], self._map, whole=True)
        return notes

    def _tiles(self, data: Json) -> Mapping[str, Tile]:
        tiles = read_keys(data, **dict.fromkeys(checks.mapping(data, "the terrain"), self._tile))
        return {self._hex(hex): tile for hex, tile in tiles.items()}

    def _zones(self, data: Json) -> dict[str, Zone]:
        """Unlike a scenario's zones, these may overlap, and a module may choose their order."""
        zones = checks.named(data, SIDES, "side")
        return read_keys(zones, **dict.fromkeys(zones, each(self._hex)))

    def _target(self, data: Json) -> Piece:
        if "name" not in checks.mapping(data, "a target"):
            return self._piece(data)
        numbers = dict.fromkeys(("lives", "wounds", "worth"), read_count)
        return fixture(**read_keys(data, name=read_text, side=_side, hex=self._hex, **numbers))

    def _any_piece(self, data: Json) -> Piece:
        """A unit that may be on the board or off it."""
        return self._piece(data, on_board=checks.mapping(data, "a unit").get("hex") != "")

    def _hex(self, value: Json) -> str:
        return read_hex(value, self._map)

    def _path(self, value: Json) -> tuple[str, ...]:
        if path := each(self._hex)(value):
            return path
        raise ValueError("A move enters at least one hex.")

    def _card(self, value: Json) -> str:
        return self._ruleset.card(read_text(value)).text

    def _pile(self, value: Json) -> Pile:
        pile = []
        for card, copies in checks.mapping(value, "a pile of cards").items():
            pile += [self._card(card)] * checks.whole_number(
                copies, f"the copies of {card!r}", 0, MAX_STAT
            )
        return tuple(sorted(pile))

    def _piece(self, data: Json, on_board: bool = True) -> Piece:
        parts = read_keys(
            data,
            id=read_count,
            kind=self._ruleset.kind,
            hex=self._hex if on_board else _no_hex,
            wounds=read_count,
            elite=lambda value: checks.flag(value, "elite"),
            **({"side": _side} if "side" in checks.mapping(data, "this place") else {}),
        )
        kind = parts.pop("kind").for_side(parts.pop("side", None))
        if kind.borrowed and kind not in self._ruleset.borrowed:
            raise ValueError(f"The scenario has no {kind.label}.")
        checks.whole_number(parts["wounds"], f"the wounds of the {kind.name}", 0, kind.lives - 1)
        return Piece(figures=kind, side=kind.side, **parts)


def write_outcome(outcome: Outcome) -> Json:
    return {"winner": outcome.winner, "reason": outcome.reason}


def _check_attack(attack: Attacked) -> None:
    for counting, sides in (attack.hitting, attack.sides), (attack.blocking, attack.defence_sides):
        if not len(counting) <= sides <= MAX_SIDES:
            raise ValueError(f"No die has {sides} faces, of which {len(counting)} hit.")
    most = min(attack.rerolls, len(attack.attack_faces))
    checks.whole_number(len(attack.rerolled), "the dice rolled again", 0, most)


def _changed_hits(data: Json) -> ChangedHits:
    skulls, shields, by, hits, weights = checks.sequence(data, "a change to a roll")
    change = ChangedHits(
        read_count(skulls),
        read_count(shields),
        each(read_text)(by),
        each(lambda value: checks.whole_number(value, "the hits", 0, MAX_DICE))(hits),
        each(lambda value: checks.whole_number(value, "a weight", 1))(weights),
    )
    if not 0 < len(change.hits) == len(change.weights):
        raise ValueError("A change to a roll has one weight for each number of hits.")
    return change


def read_outcome(data: Json) -> Outcome:
    return Outcome(**read_keys(data, winner=_winner, reason=read_text))


def _no_hex(value: Json) -> str:
    if value != "":
        raise ValueError(f"A unit off the board has no hex, but this one has {value!r}.")
    return ""


def _winner(value: Json) -> str | None:
    return None if value is None else _side(value)


def _side(value: Json) -> str:
    return checks.one_of(value, SIDES, "side")


def _face(value: Json) -> str:
    return checks.one_of(value, FACES, "face")
