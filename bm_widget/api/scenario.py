"""`Scenario`: a position to play from, with its map, terrain, units and ways to win."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from bm_widget.api.rules import Rules, public_rules
from bm_widget.authoring import edits
from bm_widget.authoring.reading import read_scenario
from bm_widget.core.armies import Army
from bm_widget.core.maps import Map
from bm_widget.core.ruleset import read_rules
from bm_widget.core.scenario import ScenarioData, Unit, parts_of_scenario
from bm_widget.io import builtin
from bm_widget.modules.registry import instances
from bm_widget.rules.context import Factories
from bm_widget.rules.hooks import Module
from bm_widget.storage.writer import PathLike

if TYPE_CHECKING:
    from bm_widget.ui.editor.widget import Editor


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Scenario(ScenarioData):
    """A position to play from. It is on the boxed game's mat unless it is given a `map`.

    `units` and `terrain` are dicts keyed by hex. A hedge is the pair of hexes that it separates.
    `objectives` gives, for a side, the hexes that it wins by taking. After `turn_limit` turns the
    battle is a draw.

    The next arguments are for a battle that the players set up. `armies` are deployed in their
    side's `zones`, or along an edge that the players choose. `deployment` is "alternating",
    "hidden" or "entering". A side with neither units nor an army brings its army from the box, or
    buys one if `max_points` is given. `lays_terrain` names the side that places the terrain,
    and `terrain_box` changes how many it has of each piece, as in `{"forest": 3, "tower": 0}`.

    `modules` are always on. `opening` holds each module's hexes and starting state, by the module's
    name, for whenever that module is on. `reserves` start off the board, and enter by card or as a
    module allows.

    `rules` are its house rules, and `cards` are played in order before the shuffled deck. Rules or
    cards given to `Game` replace them. The cards `played` are out of the deck until its next
    shuffle.

    One ScenarioError lists every fault. A fault that other rules could put right, such as an
    unknown kind of unit, is left for `Game` to report, unless there are other faults too.
    """

    modules: tuple[Module, ...]
    rules: Rules
    # Set by api/game.py. The editor starts a `Game`, and that file imports this one.
    _factories: ClassVar[Factories]

    def __init__(
        self,
        units: Mapping[str, str | Unit] = MappingProxyType({}),
        *,
        terrain: Mapping[str, str] = MappingProxyType({}),
        hedges: Iterable[Iterable[str]] = (),
        map: Map | str | None = None,
        name: str = "",
        briefing: str = "",
        objectives: Mapping[str, str | Iterable[str]] = MappingProxyType({}),
        turn_limit: int | None = None,
        armies: Iterable[Army] = (),
        zones: Mapping[str, str | Iterable[str]] = MappingProxyType({}),
        deployment: str | None = None,
        max_points: int | None = None,
        lays_terrain: str | None = None,
        terrain_box: Mapping[str, int] = MappingProxyType({}),
        modules: Iterable[Module | str] = (),
        opening: Mapping[str, Mapping[str, Any]] = MappingProxyType({}),
        reserves: Iterable[str | Unit] = (),
        rules: Rules | Mapping[str, Any] | None = None,
        cards: Iterable[str] = (),
        played: Iterable[str] = (),
    ) -> None:
        arguments = {key: value for key, value in locals().items() if key != "self"}
        self._fill(read_scenario(arguments))

    def _fill(self, data: ScenarioData) -> None:
        vars(self).update(parts_of_scenario(data), rules=public_rules(read_rules(data.rules)))

    def replace(self, **changes: Any) -> "Scenario":
        """A copy with some parts replaced. A new map drops the openings of modules that are off."""
        return public_scenario(edits.replace_parts(self, **changes))

    def add(self, hex: str, unit: str | Unit) -> "Scenario":
        """A copy with one more unit."""
        return public_scenario(edits.add_unit(self, hex, unit))

    def remove(self, which: str) -> "Scenario":
        """A copy without the unit on a hex, or without every unit of a kind."""
        return public_scenario(edits.remove_units(self, which))

    def swap(self, which: str, unit: str | Unit) -> "Scenario":
        """A copy with `unit` in place of the one on a hex, or of every unit of a kind."""
        return public_scenario(edits.swap_units(self, which, unit))

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Scenario":
        """A scenario from a dict of this class's arguments, such as `to_dict` gives."""
        return public_scenario(read_scenario(data))

    # The rest import their code when called, so that a plain game starts quickly.

    def to_dict(self) -> dict[str, Any]:
        """As plain data, without the parts that are at their defaults."""
        from bm_widget.io.toml_files import scenario_data

        return scenario_data(self)

    @staticmethod
    def loads(text: str | bytes, *, modules: Iterable[Module] = ()) -> "Scenario":
        """Read TOML. A file holds no code, so pass any of your own `modules` that it names."""
        from bm_widget.io.toml_files import read_scenario_text

        return public_scenario(read_scenario_text(text, modules, "The text"))

    def dumps(self) -> str:
        """The scenario as TOML."""
        from bm_widget.io.toml_files import scenario_text

        return scenario_text(self)

    @staticmethod
    def load(path: PathLike, *, modules: Iterable[Module] = ()) -> "Scenario":
        from bm_widget.io.toml_files import read_bytes, read_scenario_text

        return public_scenario(read_scenario_text(read_bytes(path), modules, os.fspath(path)))

    def save(self, path: PathLike) -> None:
        from bm_widget.io.toml_files import save_scenario

        save_scenario(self, path)

    def to_python(self, rules: Rules | None = None) -> str:
        """Code that makes this scenario. Any `rules` replace its own."""
        from bm_widget.io.python_scripts import scenario_script

        return scenario_script(self._with_rules(rules))

    def to_svg(self, rules: Rules | None = None) -> str:
        """A picture. Any `rules` replace its own."""
        from bm_widget.ui.scene.svg import scenario_svg

        return scenario_svg(self._with_rules(rules), self._factories)

    def edit(self, rules: Rules | None = None, *, autosave: PathLike | None = None) -> "Editor":
        """A board on which anything can be placed. Its `scenario` is the result.

        This scenario does not change. With `autosave`, the draft is kept in that file and resumed
        from it.
        """
        from bm_widget.ui.editor.widget import Editor

        return Editor(self._with_rules(rules), self._factories, autosave)

    def _with_rules(self, rules: Rules | None) -> "Scenario":
        return self if rules is None else self.replace(rules=rules)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        from bm_widget.reports.markup import image_html

        return image_html(self.to_svg(), "The map of the battle")

    def __str__(self) -> str:
        try:
            return self.dumps()
        except ValueError:
            return repr(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario.from_dict, (edits.arguments_of(self),)


def public_scenario(data: ScenarioData) -> Scenario:
    """The same scenario, as an instance of the public class."""
    if isinstance(data, Scenario):
        return data
    scenario = Scenario.__new__(Scenario)
    scenario._fill(data)
    return scenario


def scenario(key: str) -> Scenario:
    """A built-in scenario, by its key or its name."""
    return _public_builtin(builtin.scenario(key))


_public_builtin = cache(public_scenario)


def find_scenario(given: object, modules: Iterable[Module | str] = ()) -> Scenario:
    """Takes a scenario, the key of a built-in one, or the path of a TOML file."""
    if isinstance(given, os.PathLike) or (
        isinstance(given, str) and given.lower().endswith(".toml")
    ):
        return Scenario.load(given, modules=instances(modules))
    if not isinstance(given, str | Scenario):
        raise TypeError(f"A scenario is a bm.Scenario or one of bm.scenarios(), not {given!r}.")
    return scenario(given) if isinstance(given, str) else given
