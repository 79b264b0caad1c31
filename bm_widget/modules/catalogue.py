"""The shipped modules by name. Each is imported only when it is wanted."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from importlib import import_module
from typing import Any

from bm_widget.errors import ScenarioError
from bm_widget.model import checks
from bm_widget.model.figures import Figures
from bm_widget.model.scenario import Scenario
from bm_widget.model.words import find_name, suggest
from bm_widget.rules import setup
from bm_widget.rules.hooks import Module, in_order
from bm_widget.rules.table import Setup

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


def read_modules(given: object) -> tuple[Module, ...]:
    """Instances and names; or as a file has them, a dict of each name's options."""
    if isinstance(given, Mapping):
        return in_order(with_options(name, options) for name, options in given.items())
    return in_order(map(_read_module, checks.one_or_more(given)))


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
    kind = shipped(checks.one_of(name, NAMES, "module"))
    module: Module = kind(**checks.named(options, [field.name for field in fields(kind)], "option"))
    return module


def options_of(module: Any) -> dict[str, Any] | None:
    """None for a user's own module, which a file cannot rebuild."""
    return asdict(module) if module.name in NAMES and type(module) is shipped(module.name) else None


def prepare(scenario: Scenario, figures: Figures, modules: Iterable[Module | str]) -> Setup:
    guests = read_modules(modules)
    known = [*NAMES, *(module.name for module in (*scenario.modules, *guests))]
    if strays := [name for name in scenario.opening if not find_name(name, known)]:
        raise ScenarioError(
            f"opening, {name}: There is no such module. {suggest(name, known)}" for name in strays
        )
    return setup.prepare(scenario, figures, guests)
