"""Battle Masters in a Jupyter notebook. Start with `bm.Game(chaos="greedy")`.

The names below are the public API. The modules behind them may change. Each is imported when it is
first used, so that a script pays only for what it needs, and the rules load no widget library.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bm_widget import kit as kit
    from bm_widget.analysis.compare import compare as compare
    from bm_widget.analysis.study import StudyError as StudyError
    from bm_widget.api.campaign import Campaign as Campaign
    from bm_widget.api.game import Game as Game
    from bm_widget.api.load import load as load
    from bm_widget.api.printing import print_and_play as print_and_play
    from bm_widget.api.puzzle import Puzzle as Puzzle
    from bm_widget.api.puzzle import puzzles as puzzles
    from bm_widget.api.rules import Rules as Rules
    from bm_widget.api.scenario import Scenario as Scenario
    from bm_widget.api.scenario import scenario as scenario
    from bm_widget.api.studies import price as price
    from bm_widget.api.studies import simulate as simulate
    from bm_widget.api.studies import sweep as sweep
    from bm_widget.api.studies import tournament as tournament
    from bm_widget.api.tutorial import tutorial as tutorial
    from bm_widget.core.armies import Army as Army
    from bm_widget.core.chance import Die as Die
    from bm_widget.core.errors import FileFormatError as FileFormatError
    from bm_widget.core.errors import IllegalActionError as IllegalActionError
    from bm_widget.core.errors import ScenarioError as ScenarioError
    from bm_widget.core.errors import SolveError as SolveError
    from bm_widget.core.maps import Map as Map
    from bm_widget.core.scenario import Unit as Unit
    from bm_widget.core.state import Outcome as Outcome
    from bm_widget.exercises.exercise import Exercise as Exercise
    from bm_widget.exercises.worksheets import worksheets as worksheets
    from bm_widget.io.builtin import scenarios as scenarios
    from bm_widget.modules.control_points.module import ControlPoints as ControlPoints
    from bm_widget.modules.hands.module import Hands as Hands
    from bm_widget.modules.ruin_guards.module import RuinGuards as RuinGuards
    from bm_widget.modules.siege.module import Siege as Siege
    from bm_widget.probability.attack import odds as odds
    from bm_widget.probability.cannon import cannon_odds as cannon_odds
    from bm_widget.probability.deck import Deck as Deck
    from bm_widget.probability.distribution import Distribution as Distribution
    from bm_widget.probability.duel import duel_odds as duel_odds
    from bm_widget.probability.notation import dice as dice
    from bm_widget.rules.hooks import Module as Module
    from bm_widget.storage.recovery import recent as recent
    from bm_widget.ui.lab.widget import DiceLab as DiceLab

__version__ = "0.1.0"

_DEFINED_IN = {
    "Army": "core.armies",
    "Campaign": "api.campaign",
    "ControlPoints": "modules.control_points.module",
    "Deck": "probability.deck",
    "DiceLab": "ui.lab.widget",
    "Die": "core.chance",
    "Distribution": "probability.distribution",
    "Exercise": "exercises.exercise",
    "FileFormatError": "core.errors",
    "Game": "api.game",
    "Hands": "modules.hands.module",
    "IllegalActionError": "core.errors",
    "Map": "core.maps",
    "Module": "rules.hooks",
    "Outcome": "core.state",
    "Puzzle": "api.puzzle",
    "RuinGuards": "modules.ruin_guards.module",
    "Rules": "api.rules",
    "Scenario": "api.scenario",
    "ScenarioError": "core.errors",
    "Siege": "modules.siege.module",
    "SolveError": "core.errors",
    "StudyError": "analysis.study",
    "Unit": "core.scenario",
    "cannon_odds": "probability.cannon",
    "compare": "analysis.compare",
    "dice": "probability.notation",
    "duel_odds": "probability.duel",
    "load": "api.load",
    "odds": "probability.attack",
    "price": "api.studies",
    "print_and_play": "api.printing",
    "puzzles": "api.puzzle",
    "recent": "storage.recovery",
    "scenario": "api.scenario",
    "scenarios": "io.builtin",
    "simulate": "api.studies",
    "sweep": "api.studies",
    "tournament": "api.studies",
    "tutorial": "api.tutorial",
    "worksheets": "exercises.worksheets",
}
__all__ = ["kit", *_DEFINED_IN]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "kit":
            return _import_module("bm_widget.kit")
        if name not in _DEFINED_IN:
            raise AttributeError(f"module 'bm_widget' has no attribute {name!r}")
        globals()[name] = found = getattr(_import_module(f"bm_widget.{_DEFINED_IN[name]}"), name)
        return found


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
