"""Which behaviour each class of unit has."""

from bm_widget.core.units import UnitKind
from bm_widget.rules.units.cannon import Cannon
from bm_widget.rules.units.ogre import Ogre
from bm_widget.rules.units.standard import STANDARD, Standard

_SPECIAL = {"cannon": Cannon(), "ogre": Ogre()}


def behaviour_of(kind: UnitKind) -> Standard:
    return _SPECIAL.get(kind.unit_class, STANDARD)
