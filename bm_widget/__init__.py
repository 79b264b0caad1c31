"""Battle Masters in a Jupyter notebook. Start with `bm.Game(chaos="greedy")`.

The names below are the public API. The modules behind them may change.
"""

from typing import TYPE_CHECKING

from bm_widget import kit
from bm_widget.campaign import Campaign
from bm_widget.errors import FileFormatError, IllegalActionError, ScenarioError
from bm_widget.files.builtin import scenario, scenarios
from bm_widget.game import Game
from bm_widget.loading import load
from bm_widget.model.armies import Army
from bm_widget.model.chance import Die
from bm_widget.model.figures import Rules
from bm_widget.model.maps import Map
from bm_widget.model.scenario import Scenario, Unit
from bm_widget.model.state import Outcome
from bm_widget.modules import catalogue as _catalogue
from bm_widget.probability.attack import odds
from bm_widget.probability.cannon import cannon_odds
from bm_widget.probability.comparison import compare
from bm_widget.probability.deck import Deck
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.duel import duel_odds
from bm_widget.rules.hooks import Module

if TYPE_CHECKING:
    from bm_widget.display.lab import DiceLab
    from bm_widget.modules.control_points.module import ControlPoints
    from bm_widget.modules.hands.module import Hands
    from bm_widget.modules.ruin_guards.module import RuinGuards
    from bm_widget.modules.siege.module import Siege

__version__ = "0.1.0"

__all__ = [
    "Army",
    "Campaign",
    "ControlPoints",
    "Deck",
    "DiceLab",
    "Die",
    "Distribution",
    "FileFormatError",
    "Game",
    "Hands",
    "IllegalActionError",
    "Map",
    "Module",
    "Outcome",
    "RuinGuards",
    "Rules",
    "Scenario",
    "ScenarioError",
    "Siege",
    "Unit",
    "cannon_odds",
    "compare",
    "duel_odds",
    "kit",
    "load",
    "odds",
    "scenario",
    "scenarios",
]


def __getattr__(name: str) -> type:
    # The lab is a widget, and the rules must import without a widget library.
    if name == "DiceLab":
        from bm_widget.display.lab import DiceLab

        return DiceLab
    for key, class_name in _catalogue.CLASS_NAMES.items():
        if name == class_name:
            module: type = _catalogue.shipped(key)
            return module
    raise AttributeError(f"module 'bm_widget' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
