"""The hooks through which a module changes the rules."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from bm_widget.model.state import Outcome
from bm_widget.model.units import Piece

if TYPE_CHECKING:
    from bm_widget.rules.reader import Reader
    from bm_widget.rules.table import Table

HOOKS = ("attack_bonus", "defence_bonus", "victory")


class Fight:
    """An attack before its roll: the `attacker`, the `defender` and a `view` of the battle."""

    __slots__ = ("attacker", "defender", "view")

    def __init__(self, attacker: Piece, defender: Piece, view: "Reader") -> None:
        self.attacker = attacker
        self.defender = defender
        self.view = view


class Goal(NamedTuple):
    """A hex that a bot should take, or else keep the enemy from."""

    hex: str
    take: bool


class Module:
    """A house rule. Override the hooks that it needs, and pass it to `Game(modules=[...])`.

    Hooks only answer questions. They are asked again for odds, undo and replay, so they must give
    the same answer each time and keep nothing on `self`.
    """

    name: str = "module"
    """Labels the module's dice and finds it in a save. By default, the class name in words."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        own = vars(cls)
        if "name" not in own:
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", cls.__name__).lower()
        if "defense_bonus" in own:
            cls.defence_bonus = own["defense_bonus"]  # type: ignore[method-assign]
        if cls.__module__.partition(".")[0] != "bm_widget":
            _refuse_misspelt_hooks(cls)

    def attack_bonus(self, fight: Fight) -> int:
        """Dice to add to the attacker's roll, or to take from it."""
        return 0

    def defence_bonus(self, fight: Fight) -> int:
        """Dice to add to the defender's roll, or to take from it."""
        return 0

    def victory(self, view: "Reader") -> Outcome | None:
        """The outcome, if this module ends the battle now. Asked after each card and action."""
        return None


class CoreRule(Module):
    """A part of the base game that sits on the hooks. The two below are not public."""

    def exploded(self, table: "Table", hex: str) -> None:
        """React to an explosion, once any unit on the hex has been removed."""

    def goals(self, view: "Reader", side: str) -> Iterable[Goal]:
        return ()


class Hooks:
    """For each hook, the modules that override it. The others are never called."""

    def __init__(self, modules: Iterable[Module]) -> None:
        modules = list(modules)
        core = [module for module in modules if isinstance(module, CoreRule)]
        self.dice = [
            m for m in modules if _overrides(m, "attack_bonus") or _overrides(m, "defence_bonus")
        ]
        self.victory = [module for module in modules if _overrides(module, "victory")]
        self.exploded = [module for module in core if _overrides(module, "exploded")]
        self.goals = [module for module in core if _overrides(module, "goals")]


def _overrides(module: Module, hook: str) -> bool:
    return getattr(type(module), hook) is not getattr(CoreRule, hook)


def _refuse_misspelt_hooks(module: type[Module]) -> None:
    from difflib import get_close_matches  # Slow to import, and only a user's module needs it.

    for name, value in vars(module).items():
        if callable(value) and not name.startswith("_") and name not in (*HOOKS, "defense_bonus"):
            for hook in get_close_matches(name.lower(), HOOKS, n=1, cutoff=0.8):
                raise TypeError(
                    f"{module.__name__}.{name} is not a hook. Did you mean {hook!r}? "
                    "If it is a helper, start its name with an underscore."
                )
