"""Finding modules by name, and reading their options. A shipped one is imported only if used."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields, is_dataclass
from importlib import import_module
from typing import Any

from bm_widget.core import checks
from bm_widget.core.errors import ScenarioError
from bm_widget.core.faults import Faults
from bm_widget.core.maps import Map
from bm_widget.core.ruleset import Ruleset
from bm_widget.core.scenario import ScenarioData
from bm_widget.core.typed import hints_of, plain, read_as
from bm_widget.core.words import find_name, fold, nearest, suggest
from bm_widget.rules import initial_state
from bm_widget.rules.context import Factories, GameConfig
from bm_widget.rules.hooks import Module, in_order
from bm_widget.rules.tower import Tower

CLASS_NAMES = {
    "hands": "Hands",
    "siege": "Siege",
    "control_points": "ControlPoints",
    "ruin_guards": "RuinGuards",
}
NAMES = tuple(CLASS_NAMES)
TITLES = dict(zip(NAMES, ("Card hands", "Siege", "Control points", "Ruin Guards"), strict=True))


def shipped(name: str) -> Any:
    """The class of a shipped module."""
    return getattr(import_module(f"bm_widget.modules.{name}.module"), CLASS_NAMES[name])


def read_modules(given: object, present: Iterable[Module] = ()) -> tuple[Module, ...]:
    """The modules for a list of instances and names, or for a file's dict of options by name.

    If a module of that name is already `present`, a bare name means that one, with its options.
    """
    if isinstance(given, Mapping):
        return in_order(with_options(name, options) for name, options in given.items())
    return in_order(map(_read_module, checks.one_or_more(keeping_options(given, present))))


def keeping_options(given: object, present: Iterable[Module]) -> object:
    """The modules `given`, where a bare name stands for the one of that name that is `present`."""
    if isinstance(given, Mapping):
        return given
    by_name = {module.name: module for module in present}
    return [
        by_name[name] if isinstance(each, str) and (name := find_name(each, by_name)) else each
        for each in checks.one_or_more(given)
    ]


def listed(given: object) -> list[Module | str]:
    """What `read_modules` takes, as a list. Names stay names, since they may mean a scenario's."""
    if isinstance(given, Mapping):
        return [*read_modules(given)]
    return [e if isinstance(e, str) else _read_module(e) for e in checks.one_or_more(given)]


def instances(given: Iterable[Module | str]) -> tuple[Module, ...]:
    return tuple(each for each in given if isinstance(each, Module))


def one_by_one(given: object) -> list[object]:
    """What `read_modules` takes, split into single modules so that each can fail on its own."""
    if isinstance(given, Mapping):
        return [{name: options} for name, options in given.items()]
    return [[each] for each in checks.one_or_more(given)]


def section_name(name: str) -> str:
    """A module's key in a scenario's `opening`. A near miss of a shipped name is refused."""
    if known := find_name(name, NAMES):
        return known
    if guess := nearest(name, NAMES, closeness=0.8):
        raise ValueError(f"There is no such module. Did you mean {guess!r}?")
    return fold(name).replace(" ", "_")


def tidy_opening(name: str, section: Mapping[str, Any], map: Map) -> Mapping[str, Any]:
    """Check a shipped module's part of an `opening`, and put it in its standard spelling."""
    if name not in NAMES:
        return section
    kind = import_module(f"bm_widget.modules.{name}.state").Opening
    faults, tidy = Faults(), {}
    for key, value in checks.named(section, kind._fields, "key").items():
        with faults.at(key):
            tidy[key] = plain(read_as(hints_of(kind)[key], value, map))
    faults.raise_any()
    return tidy


def _read_module(module: object) -> Module:
    if isinstance(module, type) and issubclass(module, Module):
        raise TypeError(f"Pass an instance of the module: {module.__name__}(), with brackets.")
    if isinstance(module, str):
        return with_options(module, {})
    if not isinstance(module, Module):
        raise ValueError(
            f"There is no module {module!r}. Pass a name or an instance of a bm.Module."
        )
    return module


def with_options(name: object, options: object) -> Module:
    """The shipped module of that name, made with those options."""
    if isinstance(options, Module):
        return options
    if isinstance(name, str) and not nearest(name, NAMES):
        raise ValueError(
            f"There is no module {name!r:.60}. {suggest(name, NAMES)} "
            "One of your own is passed as an instance, in modules=."
        )
    kind = shipped(checks.one_of(name, NAMES, "module"))
    module: Module = kind(**checks.named(options, [field.name for field in fields(kind)], "option"))
    return module


def options_of(module: Any) -> dict[str, Any] | None:
    """A shipped module's options. None for a user's own module, which a file cannot rebuild."""
    return asdict(module) if module.name in NAMES and type(module) is shipped(module.name) else None


def signature_of(module: Any) -> str | None:
    """For a user's module: the options that a save can recognise it by, if it has any."""
    if not is_dataclass(module):
        return None
    values = {field.name: getattr(module, field.name) for field in fields(module)}
    options = (f"{k}={v!r}" for k, v in values.items() if isinstance(v, str | int | float))
    return ", ".join(options) or None


def changed_options(module: Any) -> dict[str, Any] | None:
    """Those of `options_of` that differ from their defaults."""
    options = options_of(module)
    return options and {
        field.name: plain(options[field.name])
        for field in fields(module)
        if options[field.name] != field.default
    }


def prepare(
    scenario: ScenarioData, ruleset: Ruleset, modules: Iterable[Module | str], factories: Factories
) -> GameConfig:
    """The fixed parts of a battle, with `modules` added to the scenario's own."""
    extra = read_modules(modules, scenario.modules)
    known = [*NAMES, Tower.name, *(module.name for module in (*scenario.modules, *extra))]
    if unknown := [name for name in scenario.opening if not find_name(name, known)]:
        raise ScenarioError(
            f"opening, {name}: There is no such module. {suggest(name, known)}" for name in unknown
        )
    return initial_state.prepare(scenario, ruleset, extra, factories)
