"""Battle Masters in a Jupyter notebook. Start with `bm.Game(chaos="greedy")`.

The names below are the public API. The modules behind them may change.
"""

from bm_widget.errors import FileFormatError, IllegalActionError, ScenarioError
from bm_widget.files.builtin import scenario, scenarios
from bm_widget.game import Game, load
from bm_widget.model.chance import Die
from bm_widget.model.figures import Rules
from bm_widget.model.maps import Map
from bm_widget.model.scenario import Scenario, Unit
from bm_widget.model.state import Outcome
from bm_widget.rules.hooks import Module

__version__ = "0.1.0"

__all__ = [
    "Die",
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
    "load",
    "scenario",
    "scenarios",
]
