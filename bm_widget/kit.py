"""All that a module is written with. The shipped modules import nothing else of the package.

docs/hooks.md is the manual of these names.
"""

from bm_widget.errors import IllegalActionError
from bm_widget.model.actions import PASS, Action, action
from bm_widget.model.cards import Card
from bm_widget.model.chance import LATER, Chance, Face, roll_of, without
from bm_widget.model.hexes import DIRECTIONS, coordinates, distance, neighbour
from bm_widget.model.state import Outcome
from bm_widget.model.terrain import TerrainKind
from bm_widget.model.typed import Between, Hex, Hexes, Side, check_options
from bm_widget.model.unit_names import UnitName
from bm_widget.model.units import CLASSES, SIDES, Piece, UnitKind, enemy_of, fixture, is_fixture
from bm_widget.model.words import counted, find_name, listing
from bm_widget.pages.figures import hexagon, icon
from bm_widget.pages.markup import Shape
from bm_widget.pages.markup import element as shape
from bm_widget.probability.attack import AttackOdds, Modifier
from bm_widget.probability.cannon import CannonOdds
from bm_widget.probability.distribution import Distribution
from bm_widget.probability.exact import Exact
from bm_widget.probability.prospects import Prospect, Trial
from bm_widget.rules.flow import Procedure
from bm_widget.rules.hooks import Module
from bm_widget.rules.reader import Position, Reader, position_of
from bm_widget.rules.referee import Referee
from bm_widget.rules.terms import (
    Advisor,
    Art,
    Blow,
    Fight,
    Goal,
    HandCard,
    Marker,
    Option,
    Overlay,
    Promise,
    Status,
    action_on,
)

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
    "Procedure",
    "Promise",
    "Prospect",
    "Reader",
    "Referee",
    "Shape",
    "Side",
    "Status",
    "TerrainKind",
    "Trial",
    "UnitKind",
    "UnitName",
    "action",
    "action_on",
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
