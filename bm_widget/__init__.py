"""Battle Masters in a Jupyter notebook. Start with `bm.Game(chaos="greedy")`.

The names below are the public API. The modules behind them may change.
"""

from typing import TYPE_CHECKING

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
from bm_widget.probability.attack import odds
from bm_widget.probability.cannon import cannon_odds
from bm_widget.probability.comparison import compare
from bm_widget.probability.deck import Deck
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.duel import duel_odds
from bm_widget.rules.hooks import Module

if TYPE_CHECKING:
    from bm_widget.display.lab import DiceLab

__version__ = "0.1.0"

__all__ = [
    "Army",
    "Campaign",
    "Deck",
    "DiceLab",
    "Die",
    "Distribution",
    "FileFormatError",
    "Game",
    "IllegalActionError",
    "Map",
    "Module",
    "Outcome",
    "Rules",
    "Scenario",
    "ScenarioError",
    "Unit",
    "cannon_odds",
    "compare",
    "duel_odds",
    "load",
    "odds",
    "scenario",
    "scenarios",
]


def __getattr__(name: str) -> "type[DiceLab]":
    # The lab is a widget, and the rules must import without a widget library.
    if name == "DiceLab":
        from bm_widget.display.lab import DiceLab

        return DiceLab
    raise AttributeError(f"module 'bm_widget' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
