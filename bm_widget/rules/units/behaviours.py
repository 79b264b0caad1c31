"""Which behaviour each class of unit has."""

from bm_widget.core.units import UnitKind
from bm_widget.rules.units.cannon import Cannon
from bm_widget.rules.units.ogre import OGRE
from bm_widget.rules.units.standard import Standard

_STANDARD = Standard()
_SPECIAL = {"cannon": Cannon(), "ogre": OGRE}


def behaviour_of(kind: UnitKind) -> Standard:
    return _SPECIAL.get(kind.unit_class, _STANDARD)
