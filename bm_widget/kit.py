"""All that a module is written with. The shipped modules import nothing else of the package.

docs/hooks.md is the manual of these names.
"""

from bm_widget.core.actions import PASS, Action, action
from bm_widget.core.cards import Card
from bm_widget.core.chance import LATER, Chance, Face, roll_of, without
from bm_widget.core.errors import IllegalActionError
from bm_widget.core.hexes import DIRECTIONS, coordinates, distance, neighbour
from bm_widget.core.sight import blocked_sight
from bm_widget.core.state import Outcome
from bm_widget.core.terrain import TerrainKind
from bm_widget.core.typed import Between, Hex, Hexes, Side, UnitName, check_options
from bm_widget.core.units import CLASSES, SIDES, Piece, UnitKind, enemy_of, fixture, is_fixture
from bm_widget.core.words import counted, find_name, listing
from bm_widget.probability.attack import AttackOdds, Modifier
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.exact import Exact
from bm_widget.probability.prospects import Prospect, Trial
from bm_widget.reports.markup import Shape, hexagon, icon
from bm_widget.reports.markup import element as shape
from bm_widget.rules.decisions import Procedure
from bm_widget.rules.hook_types import (
    Advisor,
    Art,
    Blow,
    Fight,
    Goal,
    HandCard,
    Marker,
    Option,
    Overlay,
    Printout,
    Promise,
    Roll,
    Status,
    action_on,
)
from bm_widget.rules.hooks import Module
from bm_widget.rules.position import Position, position_of
from bm_widget.rules.referee import Referee

Reader = Position  # The manual's name for a parameter that takes a game or a bot's view.

__all__ = [
    "CLASSES",
    "DIRECTIONS",
    "LATER",
    "PASS",
    "SIDES",
    "Action",
    "Advisor",
    "Art",
    "AttackOdds",
    "Between",
    "Blow",
    "CannonOdds",
    "Card",
    "Chance",
    "Distribution",
    "Exact",
    "Face",
    "Fight",
    "Goal",
    "HandCard",
    "Hex",
    "Hexes",
    "IllegalActionError",
    "Marker",
    "Modifier",
    "Module",
    "Option",
    "Outcome",
    "Overlay",
    "Piece",
    "Position",
    "Printout",
    "Procedure",
    "Promise",
    "Prospect",
    "Reader",
    "Referee",
    "Roll",
    "Shape",
    "Side",
    "Status",
    "TerrainKind",
    "Trial",
    "UnitKind",
    "UnitName",
    "action",
    "action_on",
    "blocked_sight",
    "check_options",
    "coordinates",
    "counted",
    "distance",
    "enemy_of",
    "find_name",
    "fixture",
    "hexagon",
    "icon",
    "is_fixture",
    "listing",
    "neighbour",
    "position_of",
    "roll_of",
    "shape",
    "without",
]
