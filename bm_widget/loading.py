"""`load`: whatever `save` wrote."""

from collections.abc import Iterable
from typing import Any

from bm_widget.campaign import campaign_of
from bm_widget.game import Game, game_of
from bm_widget.match.resuming import open_save, read_path
from bm_widget.match.seats import Seat
from bm_widget.match.series import Series
from bm_widget.rules.hooks import Module
from bm_widget.storage.writer import PathLike


def load(
    path: PathLike,
    *,
    modules: Iterable[Module | str] = (),
    imperial: Seat | None = None,
    chaos: Seat | None = None,
) -> Game | Any:  # Any for a Campaign, so that a caller who knows its file need not check.
    """Open a saved game or campaign. A file holds no code, so pass your own modules and bots."""
    seats = {"imperial": imperial, "chaos": chaos}
    match, progress, _ = open_save(read_path(path), modules, seats)
    return campaign_of(Series(progress, match)) if progress else game_of(match)
