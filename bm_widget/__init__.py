"""Battle Masters in a Jupyter notebook. Start with `bm.Game(chaos="greedy")`.

The names below are the public API. The modules behind them may change. Each is imported when it is
first used, so that a script pays only for what it needs, and the rules load no widget library.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bm_widget import kit as kit
    from bm_widget.campaign import Campaign as Campaign
    from bm_widget.display.lab import DiceLab as DiceLab
    from bm_widget.errors import FileFormatError as FileFormatError
    from bm_widget.errors import IllegalActionError as IllegalActionError
    from bm_widget.errors import ScenarioError as ScenarioError
    from bm_widget.files.builtin import scenario as scenario
    from bm_widget.files.builtin import scenarios as scenarios
    from bm_widget.game import Game as Game
    from bm_widget.loading import load as load
    from bm_widget.model.armies import Army as Army
    from bm_widget.model.chance import Die as Die
    from bm_widget.model.figures import Rules as Rules
    from bm_widget.model.maps import Map as Map
    from bm_widget.model.parts import Unit as Unit
    from bm_widget.model.scenario import Scenario as Scenario
    from bm_widget.model.state import Outcome as Outcome
    from bm_widget.modules.control_points.module import ControlPoints as ControlPoints
    from bm_widget.modules.hands.module import Hands as Hands
    from bm_widget.modules.ruin_guards.module import RuinGuards as RuinGuards
    from bm_widget.modules.siege.module import Siege as Siege
    from bm_widget.probability.attack import odds as odds
    from bm_widget.probability.cannon import cannon_odds as cannon_odds
    from bm_widget.probability.deck import Deck as Deck
    from bm_widget.probability.distribution import Distribution as Distribution
    from bm_widget.probability.duel import duel_odds as duel_odds
    from bm_widget.rules.hooks import Module as Module
    from bm_widget.storage.recovery import recent as recent
    from bm_widget.study.comparing import compare as compare
    from bm_widget.study.comparing import sweep as sweep
    from bm_widget.study.study import StudyError as StudyError
    from bm_widget.study.study import simulate as simulate

__version__ = "0.1.0"

_HOMES = {
    "Army": "model.armies",
    "Campaign": "campaign",
    "ControlPoints": "modules.control_points.module",
    "Deck": "probability.deck",
    "DiceLab": "display.lab",
    "Die": "model.chance",
    "Distribution": "probability.distribution",
    "FileFormatError": "errors",
    "Game": "game",
    "Hands": "modules.hands.module",
    "IllegalActionError": "errors",
    "Map": "model.maps",
    "Module": "rules.hooks",
    "Outcome": "model.state",
    "RuinGuards": "modules.ruin_guards.module",
    "Rules": "model.figures",
    "Scenario": "model.scenario",
    "ScenarioError": "errors",
    "Siege": "modules.siege.module",
    "StudyError": "study.study",
    "Unit": "model.parts",
    "cannon_odds": "probability.cannon",
    "compare": "study.comparing",
    "duel_odds": "probability.duel",
    "load": "loading",
    "odds": "probability.attack",
    "recent": "storage.recovery",
    "scenario": "files.builtin",
    "scenarios": "files.builtin",
    "simulate": "study.study",
    "sweep": "study.comparing",
}
__all__ = ["kit", *_HOMES]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "kit":
            return _import_module("bm_widget.kit")
        if name not in _HOMES:
            raise AttributeError(f"module 'bm_widget' has no attribute {name!r}")
        globals()[name] = found = getattr(_import_module(f"bm_widget.{_HOMES[name]}"), name)
        return found


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
