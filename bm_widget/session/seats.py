"""Who plays a side: a person, a built-in bot or a function."""

from collections.abc import Mapping

from bm_widget.bots import BOTS
from bm_widget.core import checks
from bm_widget.core.errors import FileFormatError
from bm_widget.core.side_names import SideNames
from bm_widget.engine.view import Bot

HUMAN = "human"
SEAT_NAMES = (HUMAN, *BOTS)
Seat = str | Bot

_OWN_BOT = "function "


def read_seat(seat: Seat) -> Seat:
    return seat if callable(seat) else checks.one_of(seat, SEAT_NAMES, "player")


def bot_in(seat: Seat) -> Bot | None:
    """None for a human."""
    return seat if callable(seat) else BOTS.get(seat)


def seat_name(seat: Seat) -> str:
    return (
        seat if isinstance(seat, str) else _OWN_BOT + getattr(seat, "__name__", type(seat).__name__)
    )


def reseat(
    saved: Mapping[str, str], given: Mapping[str, Seat | None], source: str, names: SideNames
) -> dict[str, Seat]:
    """The seats of a saved game, with those `given` in their place. A user's bot must be given."""
    seats = {}
    for side, name in saved.items():
        seat = given[side]
        if seat is None and name not in SEAT_NAMES:
            raise FileFormatError(
                f"In {source}, {names[side].does('be')} played by {name!r}, "
                f"which a file cannot hold. Pass it, or another player: bm.load(path, {side}=...)."
            )
        seats[side] = read_seat(name if seat is None else seat)
    return seats
